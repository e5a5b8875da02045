//! The past of a player's stick, and what it says of the stick's future.

use crate::grid::{Vec2, ZERO, heading, rotated, unit};
use crate::sim::{TICK_RATE, Tick, seconds};
use crate::tuning::DifficultyScale;

/// Ticks of the stick that are remembered; more than the longest `reaction`.
const HISTORY_TICKS: usize = 1024;
const _: () =
    assert!(DifficultyScale::SLOWEST_REACTION * (TICK_RATE as f32) < HISTORY_TICKS as f32);
/// Ticks over which the stick's movement is measured.
const SWING_TICKS: Tick = 4;
/// How many ticks ahead the stick is guessed, to measure how predictable the player is.
const GUESS_TICKS: Tick = 36;

/// A player's stick at one tick, and what could be told from its past.
#[derive(Clone, Copy, Default)]
pub struct StickReading {
    pub stick: Vec2,
    /// Radians a second at which it has just moved.
    swing_rate: f32,
    /// Radians a second at which it is steadily turning.
    pub turn_rate: f32,
    /// How unpredictable the player's stick has been: the mean error of recent guesses, for each
    /// second guessed ahead.
    pub doubt: f32,
}

pub struct StickHistory {
    /// A ring, by tick.
    readings: Box<[StickReading; HISTORY_TICKS]>,
    now: Tick,
    /// The sum of recent errors in guessing the stick, fading with age.
    guess_errors: f32,
    /// The number of those guesses, fading likewise.
    guess_count: f32,
}

impl StickHistory {
    pub fn new() -> StickHistory {
        StickHistory {
            readings: Box::new([StickReading::default(); HISTORY_TICKS]),
            now: 0,
            guess_errors: 0.0,
            guess_count: 0.0,
        }
    }

    /// The reading of `age` ticks ago, or a centred stick if that is before the round began. The
    /// history is a ring, so `age` must be under `HISTORY_TICKS`.
    pub fn reading(&self, age: Tick) -> StickReading {
        match self.now.checked_sub(age) {
            Some(tick) => self.readings[tick as usize % HISTORY_TICKS],
            None => StickReading::default(),
        }
    }

    /// Records a centred stick for a tick in which the player is off the board.
    pub fn record_absence(&mut self, now: Tick) {
        self.now = now;
        self.readings[now as usize % HISTORY_TICKS] = StickReading::default();
    }

    /// Records this tick's stick, with how fast it is turning and how unpredictable it has lately
    /// been (`doubt`), overwriting the oldest reading.
    pub fn record(&mut self, now: Tick, stick: Vec2) {
        /// Perfect guesses that pad the count, so that a player's first errors weigh little.
        const INITIAL_TRUST: f32 = 60.0;
        self.now = now;
        let before = self.reading(SWING_TICKS).stick;
        // The signed angle from the earlier stick to this one.
        let angle = libm::atan2f(before.perp(&stick), before.dot(&stick));
        let swing_rate = angle / seconds(SWING_TICKS);
        self.score_old_guess(stick);
        let mean_error = self.guess_errors / (self.guess_count + INITIAL_TRUST);
        self.readings[now as usize % HISTORY_TICKS] = StickReading {
            stick,
            swing_rate,
            turn_rate: self.steady_turn_rate(swing_rate),
            doubt: mean_error / seconds(GUESS_TICKS),
        };
    }

    /// The rate, in radians a second, at which the stick is steadily turning: the slowest of its
    /// last three measured rates (swings). It is zero unless all three go the same way, so that a
    /// single flick does not count as a turn.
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

    /// Measures how predictable the player is. It extrapolates the stick of `GUESS_TICKS` ago at
    /// its turn rate, compares that with the actual `stick`, and adds the error to a fading
    /// average.
    fn score_old_guess(&mut self, stick: Vec2) {
        /// Ticks after which an error in guessing counts for about a third.
        const ERROR_FADE_TICKS: f32 = 480.0;
        let then = self.reading(GUESS_TICKS);
        // A centred stick has no direction to guess from.
        if then.stick == ZERO {
            return;
        }
        let guess = rotated(then.stick, heading(then.turn_rate * seconds(GUESS_TICKS)));
        // 0 if the guess points the right way, up to 2 if it points the opposite way.
        let error = 1.0 - unit(guess).dot(&unit(stick));
        let kept = 1.0 - 1.0 / ERROR_FADE_TICKS;
        self.guess_errors = (self.guess_errors + error) * kept;
        self.guess_count = (self.guess_count + 1.0) * kept;
    }
}
