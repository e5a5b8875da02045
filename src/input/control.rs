//! Turning a device's buttons and sticks into the [`Control`] for its ball.

use super::{Command, Device, Input};
use crate::grid::{Vec2, unit, vec2};
use crate::sim::Control;
use crate::tuning::PerSlot;

/// The share of full stick that the keyboard gives with [`Command::Gentle`] held.
const GENTLE_PUSH: f32 = 0.4;

impl Input {
    /// Reads a device's stick, brake and dash for its ball, rounded to the precision that replays
    /// store.
    pub fn control(&self, device: Device) -> Control {
        let stick = match device {
            Device::Keyboard => self.keyboard_stick(),
            Device::Pad(_) => self.stick_response.shape(self.raw_stick(device)),
        };
        let control = Control {
            stick,
            brake: self.pressure(device, Command::Brake),
            dash: self.was_pressed_on(device, Command::Dash),
            ..Control::default()
        };
        control.rounded()
    }

    /// Like [`Input::control`], but also reads the ability buttons and the aim. The mouse aims from
    /// `ball_on_screen`, where the ball is drawn.
    pub fn control_with_abilities(&self, device: Device, ball_on_screen: Vec2) -> Control {
        let control = Control {
            abilities: PerSlot {
                first: self.wants_ability(device, Command::FirstAbility),
                second: self.wants_ability(device, Command::SecondAbility),
            },
            aim: self.aim(device, ball_on_screen),
            ..self.control(device)
        };
        control.rounded()
    }

    /// The direction keys as a stick: at full tilt, or at part tilt while [`Command::Gentle`] is
    /// held.
    fn keyboard_stick(&self) -> Vec2 {
        let x = self.keyboard_axis(Command::Left, Command::Right);
        let y = self.keyboard_axis(Command::Up, Command::Down);
        let direction = unit(vec2(x, y));
        if self.held_on(Device::Keyboard, Command::Gentle) {
            direction * GENTLE_PUSH
        } else {
            direction
        }
    }

    /// One axis from two opposite keys: −1 or 1 if only that key is held, and otherwise 0.
    fn keyboard_axis(&self, negative: Command, positive: Command) -> f32 {
        self.pressure(Device::Keyboard, positive) - self.pressure(Device::Keyboard, negative)
    }

    /// The unit direction of aim: from the ball to the mouse, or along a pad's right stick. Zero if
    /// the stick is at rest or the mouse's position is not yet known.
    fn aim(&self, device: Device, ball_on_screen: Vec2) -> Vec2 {
        if device == Device::Keyboard && self.pointer.has_been_seen() {
            unit(self.pointer.pos - ball_on_screen)
        } else {
            unit(self.right_stick(device))
        }
    }

    /// Whether an ability's button is held, or was tapped and released since the last frame.
    fn wants_ability(&self, device: Device, command: Command) -> bool {
        self.held_on(device, command) || self.was_pressed_on(device, command)
    }

    fn was_pressed_on(&self, device: Device, command: Command) -> bool {
        self.pressed_on(command).any(|presser| presser == device)
    }
}
