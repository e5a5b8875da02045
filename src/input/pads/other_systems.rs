//! Pads on Windows and macOS, where gilrs misses none and so is never reopened.

use std::time::Duration;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Gamepad, GamepadId, Gilrs};

pub const RUMBLES_THROUGH_GILRS: bool = true;

pub fn address_of(pad: &Gamepad) -> String {
    pad.id().to_string()
}

/// An effect for each motor at its full power, which is turned down and played again as needed.
pub struct Motors {
    heavy: Effect,
    light: Effect,
}

impl Motors {
    /// The motors of the pad whose gilrs id is `slot`, if it has any.
    pub fn open(gilrs: &mut Gilrs, slot: GamepadId) -> Option<Motors> {
        let magnitude = u16::MAX;
        Some(Motors {
            heavy: effect(gilrs, slot, BaseEffectType::Strong { magnitude })?,
            light: effect(gilrs, slot, BaseEffectType::Weak { magnitude })?,
        })
    }

    /// Runs each motor at a share of its full power, for `length`.
    pub fn run(&mut self, heavy: f32, light: f32, length: Duration) {
        let length = Ticks::from_ms(length.as_millis() as u32);
        for (effect, share) in [(&self.heavy, heavy), (&self.light, light)] {
            // A rumble that fails is only not felt.
            let _ = effect.set_gain(share);
            let _ = effect.set_repeat(Repeat::For(length));
            let _ = effect.play();
        }
    }
}

fn effect(gilrs: &mut Gilrs, slot: GamepadId, motor: BaseEffectType) -> Option<Effect> {
    EffectBuilder::new()
        .add_effect(BaseEffect {
            kind: motor,
            ..BaseEffect::default()
        })
        .gamepads(&[slot])
        .finish(gilrs)
        .ok()
}

pub struct DeviceList;

impl DeviceList {
    pub fn now() -> DeviceList {
        DeviceList
    }

    pub fn disagrees_with(&mut self, _known_pads: &[&str]) -> bool {
        false
    }
}
