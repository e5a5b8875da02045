//! What makes the autopilot as fallible as a person: a thumb that wanders, and freezes
//! after a knock.

use rand::RngExt;

use crate::ai::GameRng;
use crate::grid::{Vec2, ZERO, vec2};
use crate::sim::{Ball, Control, Event, Tick, World, seconds, ticks};
use crate::tuning::Skill;

/// Ticks between movements of its thumb.
pub const BEAT: Tick = 4;

pub struct Hand {
    pub skill: Skill,
    pub rng: GameRng,
    /// The control that it last sent.
    held: Control,
    /// How far the stick is from where it is meant to be.
    tremor: Vec2,
    stunned_until: Tick,
}

impl Hand {
    pub fn new(skill: Skill, rng: GameRng) -> Hand {
        Hand {
            skill,
            rng,
            held: Control::default(),
            tremor: ZERO,
            stunned_until: 0,
        }
    }

    /// Is stunned for its reaction time, if the ball took a hard knock in the last tick.
    pub fn feel_knocks(&mut self, ball: &Ball, world: &World) {
        if world.events().iter().any(|event| stuns(event, ball)) {
            self.stunned_until = world.tick() + ticks(self.skill.reaction);
        }
    }

    pub fn is_stunned(&self, now: Tick) -> bool {
        now < self.stunned_until
    }

    /// Moves the tremor on by one beat. It wanders, and drifts back to rest.
    pub fn tremble(&mut self) {
        /// Seconds for which a slip lasts.
        const SLIP_SECONDS: f32 = 0.25;
        let kept = 1.0 - seconds(BEAT) / SLIP_SECONDS;
        let slip = vec2(
            self.rng.random_range(-1.0..1.0),
            self.rng.random_range(-1.0..1.0),
        );
        // Scaled so that the wander's standard deviation on each axis is `shake`.
        let scale = (3.0 * (1.0 - kept * kept)).sqrt();
        self.tremor = self.tremor * kept + slip * self.skill.shake * scale;
    }

    /// What comes out when it means to send `wanted`.
    pub fn send(&mut self, wanted: Control) -> Control {
        let stick = (wanted.stick + self.tremor).cap_magnitude(1.0);
        self.held = Control { stick, ..wanted }.rounded();
        self.held
    }

    /// The last control again. A dash is a press, and is not held.
    pub fn hold(&self) -> Control {
        Control {
            dash: false,
            ..self.held
        }
    }

    pub fn let_go(&mut self) {
        self.held = Control::default();
    }
}

fn stuns(event: &Event, ball: &Ball) -> bool {
    /// Of an event's force, from 0 to 1.
    const STUNNING_FORCE: f32 = 0.25;
    let is_knock = matches!(
        event,
        Event::Hit { .. } | Event::Knocked { .. } | Event::Bumped { .. }
    );
    is_knock && event.force() > STUNNING_FORCE && event.felt_by().any(|id| id == ball.id)
}
