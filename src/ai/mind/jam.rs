//! Noticing that a ball has got nowhere for a while, as when two push for the same tile.

use crate::grid::Vec2;
use crate::sim::{Ball, Tick, ticks};

/// Seconds for which a ball dashes out of a jam.
pub const BREAK_OUT_SECONDS: f32 = 0.6;

#[derive(Default)]
pub struct JamDetector {
    /// Where the ball was when it last made headway, and when.
    last_pos: Vec2,
    last_headway: Tick,
    /// When its dash out of a jam ends. This is separate from `Phase`, because a mind that loses
    /// its foe may choose anew, and even attack, while the dash goes on.
    break_out_ends: Option<Tick>,
}

impl JamDetector {
    /// Returns whether the ball is jammed, having stayed near one spot for over `patience` seconds,
    /// and if so starts its break-out, a short dash to get free. Only a team's ball (one that
    /// paints) can jam, and never when `patience` is `None`.
    pub fn detect(&mut self, ball: &Ball, patience: Option<f32>, now: Tick) -> bool {
        /// The square of the tiles that a ball must move to be making headway.
        const HEADWAY_SQUARED: f32 = 1.5;
        let mut jammed = false;
        if let Some(patience) = patience
            && ball.paints()
            && (ball.pos - self.last_pos).norm_squared() <= HEADWAY_SQUARED
        {
            if now <= self.last_headway + ticks(patience) {
                return false;
            }
            jammed = true;
            self.break_out_ends = Some(now + ticks(BREAK_OUT_SECONDS));
        }
        // Time the next jam from here.
        self.last_pos = ball.pos;
        self.last_headway = now;
        jammed
    }

    pub fn is_breaking_out(&self, now: Tick) -> bool {
        self.break_out_ends.is_some_and(|end| now < end)
    }
}
