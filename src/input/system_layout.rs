//! Asking the system what each key types, which winit tells only of a key that is pressed.

#[cfg(not(target_os = "linux"))]
pub use other_systems::SystemLayout;
#[cfg(target_os = "linux")]
pub use x11::SystemLayout;

/// Asks the X server. A Wayland desktop has one too, with the same layout.
#[cfg(target_os = "linux")]
mod x11 {
    use ggez::input::keyboard::KeyCode;
    use ggez::winit::keyboard::PhysicalKey;
    use ggez::winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::connection::Connection;
    use x11rb::protocol::Event;
    use x11rb::protocol::xproto::ConnectionExt;
    use x11rb::rust_connection::RustConnection;

    /// X's number for the key that the kernel calls 0.
    const FIRST_KEYCODE: u8 = 8;
    /// Enough to reach past the last key that types a character.
    const KEY_COUNT: u8 = 64;
    /// X numbers the keys that put an accent on the next letter from here, in this order.
    const FIRST_DEAD_KEYSYM: u32 = 0xfe50;
    const DEAD_KEY_MARKS: &str = "`´^~¯˘˙¨";

    pub struct SystemLayout {
        connection: RustConnection,
        has_changed: bool,
    }

    impl SystemLayout {
        pub fn open() -> Option<SystemLayout> {
            let (connection, _screen) = RustConnection::connect(None).ok()?;
            Some(SystemLayout {
                connection,
                has_changed: true,
            })
        }

        /// What each key types by itself, if that has changed since the last call.
        pub fn read_if_changed(&mut self) -> Option<Vec<(KeyCode, char)>> {
            while let Some(event) = self.connection.poll_for_event().ok()? {
                self.has_changed |= matches!(event, Event::MappingNotify(_));
            }
            if !self.has_changed {
                return None;
            }
            self.has_changed = false;
            let request = self
                .connection
                .get_keyboard_mapping(FIRST_KEYCODE, KEY_COUNT);
            let mapping = request.ok()?.reply().ok()?;
            let per_key = usize::from(mapping.keysyms_per_keycode).max(1);
            let mut keys = Vec::new();
            for (scancode, &keysym) in (0..).zip(mapping.keysyms.iter().step_by(per_key)) {
                if let PhysicalKey::Code(key) = PhysicalKey::from_scancode(scancode)
                    && let Some(character) = latin_character(keysym)
                {
                    keys.push((key, character));
                }
            }
            Some(keys)
        }
    }

    /// X's first 256 symbols are Unicode's.
    fn latin_character(keysym: u32) -> Option<char> {
        match u8::try_from(keysym) {
            Ok(0) => None,
            Ok(latin) => Some(char::from(latin)),
            Err(_) => {
                let index = keysym.checked_sub(FIRST_DEAD_KEYSYM)?;
                DEAD_KEY_MARKS.chars().nth(index as usize)
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod other_systems {
    use ggez::input::keyboard::KeyCode;

    pub struct SystemLayout;

    impl SystemLayout {
        pub fn open() -> Option<SystemLayout> {
            None
        }

        pub fn read_if_changed(&mut self) -> Option<Vec<(KeyCode, char)>> {
            None
        }
    }
}
