//! The past of a player's stick, and what it says of the stick's future.

use crate::grid::{Vec2, ZERO, heading, rotated, unit};
use crate::sim::{Tick, seconds};

/// Ticks of the stick that are remembered; more than the longest `reaction`.
const LENGTH: usize = 1024;
/// Ticks over which the stick's movement is measured.
const SWING_TICKS: Tick = 4;
/// Ticks ahead of which a guess about the stick is tested.
const GUESS_TICKS: Tick = 36;
/// Ticks after which an error in guessing counts for about a third.
const ERROR_FADE_TICKS: f32 = 480.0;
/// Ticks' worth of right guesses with which a player is credited to begin with.
const INITIAL_TRUST: f32 = 60.0;

/// A player's stick at one tick, and what could be told from its past.
#[derive(Clone, Copy, Default)]
pub struct StickReading {
    pub stick: Vec2,
    /// Radians a second at which it has just moved.
    swing_rate: f32,
    /// Radians a second at which it is steadily turning.
    pub turn_rate: f32,
    /// The rate at which guesses about this player have been going stale, per second.
    pub doubt: f32,
}

pub struct StickHistory {
    /// A ring, by tick.
    readings: Vec<StickReading>,
    now: Tick,
    /// The sum of recent errors in guessing the stick, fading with age.
    guess_errors: f32,
    /// The number of those guesses, fading likewise.
    guess_count: f32,
}

impl StickHistory {
    pub fn new() -> StickHistory {
        StickHistory {
            readings: vec![StickReading::default(); LENGTH],
            now: 0,
            guess_errors: 0.0,
            guess_count: 0.0,
        }
    }

    /// The reading of `age` ticks ago.
    pub fn reading(&self, age: Tick) -> StickReading {
        match self.now.checked_sub(age) {
            Some(tick) => self.readings[tick as usize % LENGTH],
            None => StickReading::default(),
        }
    }

    /// Records a tick in which the player is off the board.
    pub fn record_absence(&mut self, now: Tick) {
        self.now = now;
        self.readings[now as usize % LENGTH] = StickReading::default();
    }

    pub fn record(&mut self, now: Tick, stick: Vec2) {
        self.now = now;
        let before = self.reading(SWING_TICKS).stick;
        let angle = libm::atan2f(before.perp(&stick), before.dot(&stick));
        let swing_rate = angle / seconds(SWING_TICKS);
        self.test_old_guess(stick);
        self.readings[now as usize % LENGTH] = StickReading {
            stick,
            swing_rate,
            turn_rate: self.steady_turn_rate(swing_rate),
            doubt: self.guess_errors / (self.guess_count + INITIAL_TRUST) / seconds(GUESS_TICKS),
        };
    }

    /// The slowest of the last three swings. A flick is not a turn, so all must go the same way.
    fn steady_turn_rate(&self, latest_swing: f32) -> f32 {
        let swings = [
            latest_swing,
            self.reading(SWING_TICKS).swing_rate,
            self.reading(2 * SWING_TICKS).swing_rate,
        ];
        let mut slowest = latest_swing;
        for swing in swings {
            if swing.abs() < slowest.abs() {
                slowest = swing;
            }
        }
        let same_way = swings.iter().all(|swing| swing * slowest > 0.0);
        if same_way { slowest } else { 0.0 }
    }

    /// Compares the stick with what would have been guessed for it a little while ago.
    fn test_old_guess(&mut self, stick: Vec2) {
        let then = self.reading(GUESS_TICKS);
        if then.stick == ZERO {
            return;
        }
        let guess = rotated(then.stick, heading(then.turn_rate * seconds(GUESS_TICKS)));
        let error = 1.0 - unit(guess).dot(&unit(stick));
        let kept = 1.0 - 1.0 / ERROR_FADE_TICKS;
        self.guess_errors = (self.guess_errors + error) * kept;
        self.guess_count = (self.guess_count + 1.0) * kept;
    }
}
