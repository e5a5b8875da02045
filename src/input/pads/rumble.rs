//! Shaking a pad.

use std::time::{Duration, Instant};

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{GamepadId, Gilrs};

/// A rumble stops when it is dropped, so each must be kept until it is over.
pub struct Rumble {
    _effect: Effect,
    keep_until: Instant,
}

impl Rumble {
    /// Starts shaking the pad whose gilrs id is `slot`, or returns `None` if it has no motors.
    /// `strength` runs from 0 to 1; a stronger rumble also lasts longer, and uses more of the heavy
    /// motor.
    pub fn start(gilrs: &mut Gilrs, slot: GamepadId, strength: f32) -> Option<Rumble> {
        /// Milliseconds that the weakest rumble lasts.
        const SHORTEST_MILLIS: u32 = 100;
        /// Milliseconds more that the strongest lasts.
        const EXTRA_MILLIS: f32 = 250.0;
        /// How long a rumble is kept past its end, in case it started late.
        const GRACE: Duration = Duration::from_millis(100);

        let started = Instant::now();
        let millis = SHORTEST_MILLIS + (strength * EXTRA_MILLIS) as u32;
        let length = Ticks::from_ms(millis);
        let heavy_motor = BaseEffectType::Strong {
            magnitude: magnitude(strength * strength),
        };
        let light_motor = BaseEffectType::Weak {
            magnitude: magnitude(strength),
        };
        let effect = EffectBuilder::new()
            .add_effect(motor_effect(heavy_motor, length))
            .add_effect(motor_effect(light_motor, length))
            .repeat(Repeat::For(length))
            .gamepads(&[slot])
            .finish(gilrs)
            .ok()?;
        effect.play().ok()?;
        Some(Rumble {
            _effect: effect,
            keep_until: started + Duration::from_millis(millis.into()) + GRACE,
        })
    }

    pub fn is_over(&self) -> bool {
        self.keep_until <= Instant::now()
    }
}

/// A force-feedback effect that runs one of a pad's motors for `length`.
fn motor_effect(motor: BaseEffectType, length: Ticks) -> BaseEffect {
    BaseEffect {
        kind: motor,
        scheduling: Replay {
            play_for: length,
            ..Replay::default()
        },
        ..BaseEffect::default()
    }
}

/// Converts a share of a motor's full power, from 0 to 1, into gilrs's units.
fn magnitude(share: f32) -> u16 {
    (share * f32::from(u16::MAX)) as u16
}
