//! The state of one pad.

use super::layout::{Part, Reading};
use super::rumble::Rumbler;
use super::system::Motors;
use crate::grid::{Vec2, ZERO};
use crate::input::{AxisEnd, Button, PadAxis};

/// The share of its travel at which a trigger or an axis counts as pressed.
const PRESS_AT: f32 = 0.75;
/// The share that it must come back to before it can be pressed again.
const RELEASE_AT: f32 = 0.65;
/// The share of an axis's travel, each way from the middle, that presses nothing.
const AXIS_DEAD_ZONE: f32 = 0.2;

/// One pad, for as long as it stays plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub(super) usize);

#[derive(Debug, PartialEq)]
pub enum PadEvent {
    Pressed(Button),
    Released(Button),
    /// Either stick moved. This gives where both are after the move.
    Moved {
        left_stick: Vec2,
        right_stick: Vec2,
    },
    Plugged,
    Unplugged,
}

pub struct Pad {
    pub id: PadId,
    /// With y down.
    pub left_stick: Vec2,
    /// With y down.
    pub right_stick: Vec2,
    /// Each button that has ever moved.
    buttons: Vec<ButtonState>,
    /// `None` if the pad has no motors.
    rumbler: Option<Rumbler>,
}

struct ButtonState {
    button: Button,
    /// From 0 to 1.
    pressure: f32,
    is_down: bool,
}

impl Pad {
    pub(super) fn new(id: PadId, motors: Option<Motors>) -> Pad {
        Pad {
            id,
            left_stick: ZERO,
            right_stick: ZERO,
            buttons: Vec::new(),
            rumbler: motors.map(Rumbler::new),
        }
    }

    /// How far `button` is pressed, from 0 to 1. A button that has never moved gives 0.
    pub fn pressure(&self, button: Button) -> f32 {
        self.state_of(button).map_or(0.0, |state| state.pressure)
    }

    /// Shakes the pad, with a `strength` from 0 to 1. Does nothing if it has no motors.
    pub fn rumble(&mut self, strength: f32) {
        if let Some(rumbler) = &mut self.rumbler {
            rumbler.shake(strength);
        }
    }

    /// Stores a part's new position, and returns the presses, releases and moves that it makes.
    pub(super) fn apply(&mut self, Reading { part, value }: Reading) -> Vec<PadEvent> {
        let mut events = Vec::new();
        match part {
            Part::Button(button) => events.extend(self.set_pressure(Button::Pad(button), value)),
            Part::Axis(axis) => events.extend(self.press_ends(axis, value)),
            Part::LeftStickX | Part::LeftStickY => {}
        }
        match part {
            Part::LeftStickX => self.left_stick.x = value,
            Part::LeftStickY => self.left_stick.y = value,
            Part::Axis(PadAxis::RightStickX) => self.right_stick.x = value,
            Part::Axis(PadAxis::RightStickY) => self.right_stick.y = value,
            Part::Axis(PadAxis::Other(_)) | Part::Button(_) => return events,
        }
        events.push(PadEvent::Moved {
            left_stick: self.left_stick,
            right_stick: self.right_stick,
        });
        events
    }

    /// Treats the two ends of an axis as buttons, so that they can be bound.
    fn press_ends(&mut self, axis: PadAxis, value: f32) -> Vec<PadEvent> {
        let low = Button::Axis(axis, AxisEnd::Low);
        let high = Button::Axis(axis, AxisEnd::High);
        // An unknown axis may be a trigger, which rests at its low end. That end is no button
        // until the axis has been seen away from it.
        let may_be_resting = matches!(axis, PadAxis::Other(_))
            && self.state_of(low).is_none()
            && value < -RELEASE_AT;
        let mut events = Vec::new();
        if !may_be_resting {
            events.extend(self.set_pressure(low, past_dead_zone(-value)));
        }
        events.extend(self.set_pressure(high, past_dead_zone(value)));
        events
    }

    fn set_pressure(&mut self, button: Button, pressure: f32) -> Option<PadEvent> {
        let was_down = self.state_of(button).is_some_and(|state| state.is_down);
        let threshold = if was_down { RELEASE_AT } else { PRESS_AT };
        let is_down = pressure >= threshold;
        self.buttons.retain(|state| state.button != button);
        self.buttons.push(ButtonState {
            button,
            pressure,
            is_down,
        });
        match (was_down, is_down) {
            (false, true) => Some(PadEvent::Pressed(button)),
            (true, false) => Some(PadEvent::Released(button)),
            _ => None,
        }
    }

    fn state_of(&self, button: Button) -> Option<&ButtonState> {
        self.buttons.iter().find(|state| state.button == button)
    }
}

/// The travel of an axis beyond its dead zone, stretched back over 0 to 1.
fn past_dead_zone(travel: f32) -> f32 {
    ((travel - AXIS_DEAD_ZONE) / (1.0 - AXIS_DEAD_ZONE)).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNKNOWN_AXIS: PadAxis = PadAxis::Other(7);

    /// The events of moving an axis that gilrs cannot name through `values`.
    fn events_of(values: &[f32]) -> Vec<PadEvent> {
        let mut pad = Pad::new(PadId(1), None);
        let part = Part::Axis(UNKNOWN_AXIS);
        let mut events = Vec::new();
        for &value in values {
            events.extend(pad.apply(Reading { part, value }));
        }
        events
    }

    #[test]
    fn an_unknown_trigger_presses_the_end_that_it_is_pulled_to() {
        let high = Button::Axis(UNKNOWN_AXIS, AxisEnd::High);
        let events = events_of(&[-0.98, -0.9, -0.5, 0.3, 1.0]);
        assert_eq!(events, [PadEvent::Pressed(high)]);
    }

    #[test]
    fn an_unknown_stick_presses_either_end() {
        let low = Button::Axis(UNKNOWN_AXIS, AxisEnd::Low);
        let events = events_of(&[-0.1, -1.0, 0.0]);
        assert_eq!(events, [PadEvent::Pressed(low), PadEvent::Released(low)]);
    }
}
