//! What is special about pads on Linux.
//!
//! When several pads come or go together, as on a hub, gilrs reports one and leaves the others in a
//! queue until the next change. Only reopening it finds them. Its thread for rumble never ends, and
//! would go on stopping the motors from then on, so the kernel is asked for rumble directly.

use std::collections::BTreeSet;
use std::time::Duration;

use gilrs::{Gamepad, GamepadId, Gilrs, LinuxGamepadExt};
use gilrs_core::FfDevice;

pub const RUMBLES_THROUGH_GILRS: bool = false;

/// What identifies a pad even after gilrs is reopened: the path of its device file.
pub fn address_of(pad: &Gamepad) -> String {
    pad.devpath().display().to_string()
}

pub struct Motors {
    device: FfDevice,
}

impl Motors {
    /// The motors of the pad whose gilrs id is `slot`, if it has any.
    pub fn open(gilrs: &mut Gilrs, slot: GamepadId) -> Option<Motors> {
        let address = address_of(&gilrs.gamepad(slot));
        let device = ask_about_pad(&address, gilrs_core::Gamepad::ff_device)??;
        Some(Motors { device })
    }

    /// Runs each motor at a share of its full power. The kernel stops them after `length`.
    pub fn run(&mut self, heavy: f32, light: f32, length: Duration) {
        let [heavy, light] = [heavy, light].map(|share| (share * f32::from(u16::MAX)) as u16);
        self.device.set_ff_state(heavy, light, length);
    }
}

/// The path of every input device file: pads, but also keyboards, mice and a pad's motion sensors.
pub struct DeviceList {
    paths: BTreeSet<String>,
}

impl DeviceList {
    pub fn now() -> DeviceList {
        let entries = std::fs::read_dir("/dev/input").into_iter().flatten();
        let paths = entries
            .filter_map(Result::ok)
            .map(|entry| entry.path().display().to_string())
            .filter(|path| path.contains("/event"))
            .collect();
        DeviceList { paths }
    }

    /// Brings the list up to date. Returns whether one of `known_pads` has gone, or a pad has come
    /// that is not among them.
    pub fn disagrees_with(&mut self, known_pads: &[&str]) -> bool {
        let before = std::mem::replace(self, DeviceList::now());
        let pad_went = known_pads.iter().any(|&pad| !self.paths.contains(pad));
        let mut new_paths = self.paths.difference(&before.paths);
        pad_went || new_paths.any(|path| !known_pads.contains(&path.as_str()) && is_pad(path))
    }
}

fn is_pad(address: &str) -> bool {
    is_joystick(address) && ask_about_pad(address, |_| ()).is_some()
}

/// Whether udev calls the device a joystick. A pad is one, but so are some of its motion sensors.
fn is_joystick(address: &str) -> bool {
    let Some((_folder, name)) = address.rsplit_once('/') else {
        return false;
    };
    udev::Device::from_subsystem_sysname("input".into(), name.into())
        .is_ok_and(|device| device.property_value("ID_INPUT_JOYSTICK").is_some())
}

/// Lists the pads afresh, and returns what `question` says of the one at `address`, if it is there.
/// That starts a thread which sleeps until a joystick next comes or goes, so ask only when one has.
fn ask_about_pad<T>(address: &str, question: impl Fn(&gilrs_core::Gamepad) -> T) -> Option<T> {
    let system = gilrs_core::Gilrs::new().ok()?;
    (0..system.last_gamepad_hint())
        .filter_map(|index| system.gamepad(index))
        .find(|pad| pad.devpath().as_os_str() == address)
        .map(question)
}
