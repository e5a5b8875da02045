//! Pads, keyboard and mouse, gathered once a frame and asked about by [`Command`].

mod bindings;
mod pads;
mod stick;

pub use bindings::{Bindings, Button, Command};
use pads::{PadEvent, PadId, Pads};
pub use stick::Response;

use crate::grid::{Cell, Vec2, ZERO, cell, unit};
use crate::sim::Control;

/// The mouse counts as part of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Pad(PadId),
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub device: Device,
    pub button: Button,
    /// Whether it comes of holding the button down.
    pub repeat: bool,
}

struct Held {
    device: Device,
    button: Button,
    /// Seconds until it repeats.
    repeats_in: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// In points, like everything that is drawn.
    pub pos: Vec2,
    /// Where a button last went down, which a quick hand has left by the time of the frame.
    pub pressed_at: Vec2,
    pub moved: Vec2,
    pub wheel: f32,
}

/// What happened since the last frame.
#[derive(Default)]
pub struct Happened {
    pub presses: Vec<Press>,
    pub typed: String,
    pub plugged: Vec<Device>,
    pub unplugged: Vec<Device>,
    pub lost_focus: bool,
}

pub struct Input {
    pub now: Happened,
    pub pointer: Pointer,
    /// The device last touched, which prompts follow.
    pub last: Device,
    pub bindings: Bindings,
    pub response: Response,
    /// The share of each rumble that the player wants.
    pub rumble: f32,
    held: Vec<Held>,
    queued: Vec<Press>,
    pads: Pads,
}

impl Input {
    /// Seconds until a held button first repeats, and between later repeats.
    const REPEAT: [f32; 2] = [0.35, 0.08];
    /// The share of full stick that the keyboard gives with Shift held.
    const GENTLE: f32 = 0.4;

    pub fn open() -> Input {
        let pads = Pads::open();
        let last = pads
            .connected()
            .next()
            .map_or(Device::Keyboard, Device::Pad);
        let (now, pointer, bindings, response) = Default::default();
        Input {
            now,
            pointer,
            last,
            bindings,
            response,
            rumble: 1.0,
            held: Vec::new(),
            queued: Vec::new(),
            pads,
        }
    }

    /// Reads the pads and repeats held buttons, `dt` seconds after the last call.
    pub fn gather(&mut self, dt: f32) {
        for held in &mut self.held {
            held.repeats_in -= dt;
            if held.repeats_in <= 0.0 {
                held.repeats_in = Self::REPEAT[1];
                self.now.presses.push(Press {
                    device: held.device,
                    button: held.button,
                    repeat: true,
                });
            }
        }
        for (id, event) in self.pads.events() {
            let device = Device::Pad(id);
            match event {
                PadEvent::Button(button, down) => self.set(device, Button::Pad(button), down),
                PadEvent::Moved(stick) => self.flick(device, stick),
                PadEvent::Plugged => self.now.plugged.push(device),
                PadEvent::Unplugged => {
                    self.held.retain(|held| held.device != device);
                    self.now.unplugged.push(device);
                }
            }
        }
    }

    /// Forgets what this frame has dealt with.
    pub fn finish_frame(&mut self) {
        if self.now.unplugged.contains(&self.last) {
            self.last = Device::Keyboard;
        }
        self.now = Happened {
            presses: std::mem::take(&mut self.queued),
            ..Happened::default()
        };
        self.pointer = Pointer {
            moved: ZERO,
            wheel: 0.0,
            ..self.pointer
        };
    }

    /// Acts as if `action`'s button had been pressed.
    pub fn press_next_frame(&mut self, action: Command) {
        self.queued.push(Press {
            device: Device::Keyboard,
            button: Button::OnScreen(action),
            repeat: false,
        });
    }

    pub fn set(&mut self, device: Device, button: Button, down: bool) {
        let known = self
            .held
            .iter()
            .position(|held| (held.device, held.button) == (device, button));
        match known {
            None if down => {
                self.held.push(Held {
                    device,
                    button,
                    repeats_in: Self::REPEAT[0],
                });
                self.now.presses.push(Press {
                    device,
                    button,
                    repeat: false,
                });
                self.last = device;
            }
            Some(index) if !down => drop(self.held.swap_remove(index)),
            _ => {}
        }
    }

    /// Treats the left stick as four buttons, for menus. One must spring well back to be pressed again.
    fn flick(&mut self, device: Device, stick: Vec2) {
        if self.response.shape(stick) != ZERO {
            self.last = device;
        }
        for side in Cell::SIDES {
            let (push, button) = (stick.dot(&side.corner()), Button::Flick(side));
            let needed = if self.is_down(device, button) {
                0.35
            } else {
                0.6
            };
            self.set(device, button, push > needed && push >= stick.amax());
        }
    }

    pub fn command(&mut self, letter: char, repeat: bool) {
        self.now.presses.push(Press {
            device: Device::Keyboard,
            button: Button::Shortcut(letter),
            repeat,
        });
    }

    /// Moves the pointer to `pos`.
    pub fn point(&mut self, pos: Vec2) {
        // The first report only says where the mouse happened to be lying.
        if self.pointer.pos != ZERO {
            self.pointer.moved += pos - self.pointer.pos;
        }
        self.pointer.pos = pos;
    }

    /// Stops some of the buttons that are down from repeating, so that a thumb left over from one
    /// thing does not run through the menu that follows it.
    pub fn hush(&mut self, which: impl Fn(Button) -> bool) {
        self.held
            .iter_mut()
            .filter(|held| which(held.button))
            .for_each(|held| held.repeats_in = f32::INFINITY);
    }

    pub fn lose_focus(&mut self) {
        self.now.lost_focus = true;
        self.held.retain(|held| held.device != Device::Keyboard);
    }

    pub fn devices(&self) -> impl Iterator<Item = Device> {
        self.pads
            .connected()
            .map(Device::Pad)
            .chain([Device::Keyboard])
    }

    pub fn is_down(&self, device: Device, button: Button) -> bool {
        self.held
            .iter()
            .any(|held| (held.device, held.button) == (device, button))
    }

    /// Whether `button` went down since the last frame.
    pub fn went_down(&self, button: Button) -> bool {
        self.now
            .presses
            .iter()
            .any(|press| press.button == button && !press.repeat)
    }

    fn presses(&self, action: Command) -> impl Iterator<Item = &Press> {
        self.now
            .presses
            .iter()
            .filter(move |press| self.bindings.means(press.button, action))
    }

    /// The devices on which `action` went down since the last frame.
    pub fn pressed_on(&self, action: Command) -> impl Iterator<Item = Device> {
        self.presses(action)
            .filter(|press| !press.repeat)
            .map(|press| press.device)
    }

    pub fn pressed(&self, action: Command) -> bool {
        self.pressed_on(action).next().is_some()
    }

    /// Like [`Input::pressed`], unless the player has bound it to a button that menus need.
    pub fn pressed_beside_menu(&self, action: Command) -> bool {
        use Command::*;
        self.pressed(action)
            && [MenuUp, MenuDown, MenuLeft, MenuRight, Confirm, Back]
                .iter()
                .all(|&menu| self.taps(menu) == 0)
    }

    /// How often `action` was pressed since the last frame, counting repeats while it is held.
    pub fn taps(&self, action: Command) -> i32 {
        self.presses(action).count() as i32
    }

    pub fn held_on(&self, device: Device, action: Command) -> bool {
        self.held
            .iter()
            .any(|held| held.device == device && self.bindings.means(held.button, action))
    }

    pub fn held(&self, action: Command) -> bool {
        self.devices().any(|device| self.held_on(device, action))
    }

    /// Whether a letter has just been pressed with Ctrl or Cmd.
    pub fn is_commanding(&self) -> bool {
        self.now
            .presses
            .iter()
            .any(|press| matches!(press.button, Button::Shortcut(_)))
    }

    /// The steps through a menu asked for since the last frame.
    pub fn steps(&self) -> Cell {
        let axis = |back, on| self.taps(on) - self.taps(back);
        // The S of Ctrl+S is not a step down.
        if self.is_commanding() {
            return Cell::default();
        }
        cell(
            axis(Command::MenuLeft, Command::MenuRight),
            axis(Command::MenuUp, Command::MenuDown),
        )
    }

    /// A pad's left stick before the dead zone, with y down.
    pub fn raw_stick(&self, device: Device) -> Vec2 {
        if let Device::Pad(id) = device {
            self.pads.stick(id, false)
        } else {
            ZERO
        }
    }

    pub fn right_stick(&self, device: Device) -> Vec2 {
        if let Device::Pad(id) = device {
            self.response.shape(self.pads.stick(id, true))
        } else {
            ZERO
        }
    }

    /// How far the button for `action` is pressed, from 0 to 1. Only triggers give more than the two ends.
    pub fn pressure(&self, device: Device, action: Command) -> f32 {
        /// A resting finger must not drag on the brake.
        const SLACK: f32 = 0.06;
        let Device::Pad(id) = device else {
            return self.held_on(device, action).into();
        };
        let pressure = |button| {
            if let Button::Pad(button) = button {
                self.pads.pressure(id, button)
            } else {
                0.0
            }
        };
        let most = self
            .bindings
            .buttons(action)
            .map(pressure)
            .fold(0.0, f32::max);
        ((most - SLACK) / (1.0 - SLACK)).max(0.0)
    }

    /// What a device asks of its ball.
    pub fn control(&self, device: Device) -> Control {
        let stick = if device == Device::Keyboard {
            let ways = [Command::Right, Command::Down, Command::Left, Command::Up]
                .into_iter()
                .zip(Cell::SIDES);
            let sum: Vec2 = ways
                .filter(|(way, _)| self.held_on(device, *way))
                .map(|(_, side)| side.corner())
                .sum();
            unit(sum)
                * if self.held_on(device, Command::Gentle) {
                    Self::GENTLE
                } else {
                    1.0
                }
        } else {
            self.response.shape(self.raw_stick(device))
        };
        let dash = self.pressed_on(Command::Dash).any(|on| on == device);
        Control {
            stick,
            brake: self.pressure(device, Command::Brake),
            dash,
            ..Control::default()
        }
        .rounded()
    }

    /// The same for a ball with abilities, which is drawn at `on_screen`. The right stick or the mouse aims.
    pub fn armed_control(&self, device: Device, on_screen: Vec2) -> Control {
        let by_mouse = device == Device::Keyboard && self.pointer.pos != ZERO;
        let aim = unit(if by_mouse {
            self.pointer.pos - on_screen
        } else {
            self.right_stick(device)
        });
        let used =
            |action| self.held_on(device, action) || self.pressed_on(action).any(|on| on == device);
        Control {
            abilities: [Command::First, Command::Second].map(used),
            aim,
            ..self.control(device)
        }
        .rounded()
    }

    /// Shakes a pad, with a `strength` from 0 to 1.
    pub fn rumble(&mut self, device: Device, strength: f32) {
        if let Device::Pad(id) = device {
            self.pads.rumble(id, strength * self.rumble);
        }
    }
}
