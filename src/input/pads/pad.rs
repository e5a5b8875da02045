//! The state of one pad.

use gilrs::{Axis, Button, EventType, GamepadId};

use crate::grid::{Vec2, ZERO};

/// One pad, for as long as it stays plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub(super) usize);

pub enum PadEvent {
    Pressed(Button),
    Released(Button),
    /// Either stick moved. This gives the left stick's position after the move.
    Moved {
        left_stick: Vec2,
    },
    Plugged,
    Unplugged,
}

pub struct Pad {
    pub id: PadId,
    /// gilrs's id for the pad.
    pub slot: GamepadId,
    /// The system's name for the device, which stays the same when gilrs is reopened.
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

    /// How far `button` is pressed, from 0 to 1. A button that has never moved gives 0.
    pub fn pressure(&self, button: Button) -> f32 {
        let known = self.pressures.iter().find(|known| known.button == button);
        known.map_or(0.0, |known| known.pressure)
    }

    /// Updates the sticks and button pressures from a gilrs event. Returns a press, a release or a
    /// stick movement for the game to handle, if the event is one of those.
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

    /// Stores a stick axis's new value, and reports the move. Other axes are ignored. The event
    /// always carries the left stick, which is the only one that menus follow.
    fn move_axis(&mut self, axis: Axis, value: f32) -> Option<PadEvent> {
        // gilrs has y up, and the game has y down.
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
