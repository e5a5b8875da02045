//! What makes the autopilot as fallible as a person: a thumb that wanders, and freezes
//! after a knock.

use rand::RngExt;

use crate::ai::GameRng;
use crate::grid::{Vec2, ZERO, vec2};
use crate::sim::{Ball, Control, Event, Tick, World, seconds, ticks};
use crate::tuning::Skill;

/// Ticks between movements of the simulated thumb.
pub const THUMB_TICKS: Tick = 4;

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

    /// If the ball took a hard knock in the last tick, stuns the autopilot's simulated hand, which
    /// then keeps to its last control for its reaction time.
    pub fn feel_knocks(&mut self, ball: &Ball, world: &World) {
        if world.events().iter().any(|event| stuns(event, ball)) {
            self.stunned_until = world.now() + ticks(self.skill.reaction);
        }
    }

    pub fn is_stunned(&self, now: Tick) -> bool {
        now < self.stunned_until
    }

    /// Advances the tremor, the error added to the stick, by `THUMB_TICKS` ticks. It is a random
    /// walk that decays towards zero: part of the old tremor is kept, and a random slip is added.
    pub fn tremble(&mut self) {
        /// Seconds for which a slip lasts.
        const SLIP_SECONDS: f32 = 0.25;
        let kept = 1.0 - seconds(THUMB_TICKS) / SLIP_SECONDS;
        let slip = vec2(
            self.rng.random_range(-1.0..1.0),
            self.rng.random_range(-1.0..1.0),
        );
        // Scale the slip so that the tremor's standard deviation on each axis settles at `shake`.
        // The slip has variance 1/3, and must make up the 1 - kept² of the variance that decays.
        let scale = (3.0 * (1.0 - kept * kept)).sqrt();
        self.tremor = self.tremor * kept + slip * self.skill.shake * scale;
    }

    /// Returns `wanted` with the random error (tremor) added to its stick, and remembers it as the
    /// control to hold. It is rounded, so that a replay stores it in less space.
    pub fn send(&mut self, wanted: Control) -> Control {
        let stick = (wanted.stick + self.tremor).cap_magnitude(1.0);
        self.held = Control { stick, ..wanted }.rounded();
        self.held
    }

    /// Repeats the last control sent, without its dash, which is a single press.
    pub fn hold(&self) -> Control {
        Control {
            dash: false,
            ..self.held
        }
    }

    /// Releases the stick and every button.
    pub fn let_go(&mut self) {
        self.held = Control::default();
    }
}

/// Whether `event` jolts `ball` (by another ball, a shot or pulse, or a bumper) hard enough that
/// the autopilot's simulated hand briefly stops reacting, as a startled person's would.
fn stuns(event: &Event, ball: &Ball) -> bool {
    /// An event's force runs from 0 to 1.
    const STUNNING_FORCE: f32 = 0.25;
    let is_jolt = matches!(
        event,
        Event::Hit { .. } | Event::Knocked { .. } | Event::Bumped { .. }
    );
    is_jolt && event.force() > STUNNING_FORCE && event.felt_by().any(|id| id == ball.id)
}
