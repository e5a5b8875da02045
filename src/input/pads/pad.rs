//! The state of one pad.

use gilrs::{Axis, Button, EventType, GamepadId};

use crate::grid::{Vec2, ZERO};

/// One pad, for as long as it stays plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub(super) usize);

pub enum PadEvent {
    Pressed(Button),
    Released(Button),
    /// Either stick moved, and the left was then here.
    Moved {
        left_stick: Vec2,
    },
    Plugged,
    Unplugged,
}

pub struct Pad {
    pub id: PadId,
    /// What gilrs knows it by.
    pub slot: GamepadId,
    /// Where the system has it, which outlasts its slot in any one [`gilrs::Gilrs`].
    pub address: String,
    /// With y down.
    pub left_stick: Vec2,
    /// With y down.
    pub right_stick: Vec2,
    /// How far each button that has ever moved is pressed, from 0 to 1.
    pressures: Vec<ButtonPressure>,
}

struct ButtonPressure {
    button: Button,
    pressure: f32,
}

impl Pad {
    pub fn new(id: PadId, slot: GamepadId, address: String) -> Pad {
        Pad {
            id,
            slot,
            address,
            left_stick: ZERO,
            right_stick: ZERO,
            pressures: Vec::new(),
        }
    }

    pub fn pressure(&self, button: Button) -> f32 {
        let known = self.pressures.iter().find(|known| known.button == button);
        known.map_or(0.0, |known| known.pressure)
    }

    /// Takes in one of gilrs's events, and returns what the game needs to hear of it.
    pub fn apply(&mut self, event: EventType) -> Option<PadEvent> {
        match event {
            EventType::ButtonPressed(button, _) => Some(PadEvent::Pressed(button)),
            EventType::ButtonReleased(button, _) => Some(PadEvent::Released(button)),
            EventType::ButtonChanged(button, pressure, _) => {
                self.pressures.retain(|known| known.button != button);
                self.pressures.push(ButtonPressure { button, pressure });
                None
            }
            EventType::AxisChanged(axis, value, _) => self.move_axis(axis, value),
            _ => None,
        }
    }

    fn move_axis(&mut self, axis: Axis, value: f32) -> Option<PadEvent> {
        // gilrs has y up.
        match axis {
            Axis::LeftStickX => self.left_stick.x = value,
            Axis::LeftStickY => self.left_stick.y = -value,
            Axis::RightStickX => self.right_stick.x = value,
            Axis::RightStickY => self.right_stick.y = -value,
            _ => return None,
        }
        Some(PadEvent::Moved {
            left_stick: self.left_stick,
        })
    }
}
