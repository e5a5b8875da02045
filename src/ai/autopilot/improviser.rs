//! Trial and error, for when plans fail: short spells of holding the stick some way or other.

use std::f32::consts::TAU;
use std::ops::Range;

use rand::RngExt;

use crate::ai::GameRng;
use crate::ai::drops::{Caution, stop_short};
use crate::grid::{Cell, heading, unit};
use crate::sim::{Ball, Control, Tick, World, ticks};

#[derive(Default)]
pub struct Improviser {
    /// What it is trying. `None` in a spell of keeping to the plan.
    whim: Option<Whim>,
    spell_ends_at: Tick,
    has_improvised: bool,
}

/// A control to hold for one spell.
struct Whim {
    control: Control,
    /// Whether it will risk a fall, which may be the only way out of a trap.
    is_reckless: bool,
}

impl Whim {
    /// A random whim. Half of them head for `next`, the next cell of the plan, if there is one.
    fn draw(ball: &Ball, next: Option<Cell>, rng: &mut GameRng) -> Whim {
        /// The shares of whims that dash, that brake, and that risk a fall.
        const DASHING: f64 = 0.5;
        const BRAKING: f64 = 0.25;
        const RECKLESS: f64 = 0.15;
        let stick = match next {
            Some(next) if rng.random() => unit(next.centre() - ball.pos),
            Some(_) | None => heading(rng.random_range(0.0..TAU)),
        };
        let control = Control {
            dash: rng.random_bool(DASHING),
            brake: f32::from(rng.random_bool(BRAKING)),
            ..Control::push(stick)
        };
        Whim {
            control,
            is_reckless: rng.random_bool(RECKLESS),
        }
    }
}

impl Improviser {
    pub fn has_improvised(&self) -> bool {
        self.has_improvised
    }

    /// Begins a new spell if the last is over. With probability `restlessness` it is one of
    /// following a whim. `next` is the next cell of the plan.
    pub fn reconsider(
        &mut self,
        restlessness: f64,
        next: Option<Cell>,
        ball: &Ball,
        now: Tick,
        rng: &mut GameRng,
    ) {
        /// Seconds, from a nudge to a run of a few tiles.
        const SPELL: Range<f32> = 0.1..0.8;
        if now < self.spell_ends_at {
            return;
        }
        self.whim = None;
        if restlessness == 0.0 {
            return;
        }
        self.spell_ends_at = now + ticks(rng.random_range(SPELL));
        if rng.random_bool(restlessness) {
            self.whim = Some(Whim::draw(ball, next, rng));
            self.has_improvised = true;
        }
    }

    /// The ideal control for the present whim, if there is one.
    pub fn control(&self, ball: &Ball, world: &World) -> Option<Control> {
        let whim = self.whim.as_ref()?;
        let control = Control {
            dash: whim.control.dash && ball.can_dash(),
            ..whim.control
        };
        if whim.is_reckless {
            Some(control)
        } else {
            Some(stop_short(control, ball, Caution::Bold, world))
        }
    }
}
