//! Which of a pad's parts each of gilrs's events is about.

use gilrs::{Axis, Button, EventType, Gamepad, MappingSource};

use crate::input::PadAxis;

/// Linux's codes for parts that gilrs has no name for, as gilrs packs them: a type and a number.
const ABS_GAS: u32 = 0x3_0009;
const ABS_BRAKE: u32 = 0x3_000a;
const KEY_BACK: u32 = 0x1_009e;

/// The USB ids of Sony and Nintendo, whose Linux drivers name the face buttons by their places.
const VENDORS_THAT_NAME_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// From 0 to 1. A trigger is one too.
    Button(Button),
    /// From −1 to 1, with y down, like the other axes.
    LeftStickX,
    LeftStickY,
    Axis(PadAxis),
}

/// Where one of a pad's parts has moved to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub part: Part,
    pub value: f32,
}

/// How a pad differs from what gilrs says of it.
///
/// gilrs lists pads by their exact firmware. On Linux, one that it does not list keeps its driver's
/// names, and drivers follow a few conventions that tell what those mean.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    z_axes: ZAxes,
    /// Most drivers send an Xbox pad's X, on the left, as the code that gilrs calls north.
    swaps_west_and_north: bool,
}

/// What the axes that Linux calls Z and RZ are.
#[derive(Clone, Copy, Default, PartialEq)]
enum ZAxes {
    #[default]
    Unknown,
    /// As on wired Xbox pads and on PlayStation pads.
    Triggers,
    /// As on Bluetooth Xbox pads, whose triggers are called the brake and the gas.
    RightStick,
}

impl Layout {
    pub fn of(pad: &Gamepad) -> Layout {
        if !cfg!(target_os = "linux") || pad.mapping_source() != MappingSource::Driver {
            return Layout::default();
        }
        let z_axes = match pad.axis_code(Axis::RightStickX) {
            Some(_) => ZAxes::Triggers,
            None => ZAxes::RightStick,
        };
        let names_by_place = pad
            .vendor_id()
            .is_some_and(|vendor| VENDORS_THAT_NAME_BY_PLACE.contains(&vendor));
        Layout {
            z_axes,
            swaps_west_and_north: !names_by_place,
        }
    }

    /// The parts that `event` moves. gilrs follows each press and release with a `ButtonChanged`.
    pub fn read(self, event: EventType) -> Vec<Reading> {
        match event {
            EventType::ButtonChanged(button, pressure, code) => {
                vec![pressed(self.button(button, code.into_u32()), pressure)]
            }
            EventType::AxisChanged(axis, value, code) => self.axis(axis, code.into_u32(), value),
            _ => Vec::new(),
        }
    }

    fn button(self, button: Button, code: u32) -> Button {
        match button {
            Button::West if self.swaps_west_and_north => Button::North,
            Button::North if self.swaps_west_and_north => Button::West,
            Button::Unknown if code == KEY_BACK && self.z_axes == ZAxes::RightStick => {
                Button::Select
            }
            _ => button,
        }
    }

    /// gilrs has y up on the sticks and the D-pad, and passes other axes on as they come.
    fn axis(self, axis: Axis, code: u32, value: f32) -> Vec<Reading> {
        let right_x = Part::Axis(PadAxis::RightStickX);
        let right_y = Part::Axis(PadAxis::RightStickY);
        let left_trigger = pressed(Button::LeftTrigger2, (value + 1.0) / 2.0);
        let right_trigger = pressed(Button::RightTrigger2, (value + 1.0) / 2.0);
        let reading = match (axis, self.z_axes) {
            (Axis::DPadX, _) => return d_pad(Button::DPadLeft, Button::DPadRight, value),
            (Axis::DPadY, _) => return d_pad(Button::DPadDown, Button::DPadUp, value),
            (Axis::LeftStickX, _) => moved(Part::LeftStickX, value),
            (Axis::LeftStickY, _) => moved(Part::LeftStickY, -value),
            (Axis::RightStickX, _) => moved(right_x, value),
            (Axis::RightStickY, _) => moved(right_y, -value),
            (Axis::LeftZ, ZAxes::Triggers) => left_trigger,
            (Axis::RightZ, ZAxes::Triggers) => right_trigger,
            (Axis::LeftZ, ZAxes::RightStick) => moved(right_x, value),
            (Axis::RightZ, ZAxes::RightStick) => moved(right_y, value),
            (_, ZAxes::RightStick) if code == ABS_BRAKE => left_trigger,
            (_, ZAxes::RightStick) if code == ABS_GAS => right_trigger,
            _ => moved(Part::Axis(PadAxis::Other(code)), value),
        };
        vec![reading]
    }
}

fn moved(part: Part, value: f32) -> Reading {
    Reading { part, value }
}

fn pressed(button: Button, pressure: f32) -> Reading {
    moved(Part::Button(button), pressure)
}

/// The two buttons at the ends of one of a D-pad's axes.
fn d_pad(negative: Button, positive: Button, value: f32) -> Vec<Reading> {
    vec![
        pressed(negative, (-value).max(0.0)),
        pressed(positive, value.max(0.0)),
    ]
}
