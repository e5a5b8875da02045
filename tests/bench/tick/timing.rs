//! Timing the ticks of one game, with the recorder running as it does in real play.

use rolly::grid::{Vec2, heading};
use rolly::mode::GameData;
use rolly::replay::Recorder;
use rolly::round::Round;
use rolly::sim::{Control, Tick};
use rolly::storage::LoadedLevel;

use super::bare::BareWorld;
use crate::measure::{mean, time_in_micros};

pub const PLAYERS: usize = 1;
const SEED: u64 = 1;
/// 15 seconds of play.
const MAX_TICKS: Tick = 1800;
/// How many times each game is played.
const REPEATS: usize = 3;

/// For each tick, the fewest microseconds that it took in any playing. The game is the same each
/// time, so this keeps its own spikes and drops the system's interruptions.
#[derive(Default)]
pub struct Times {
    bare_steps: Vec<f64>,
    whole_ticks: Vec<f64>,
    /// How many balls there had been by the end.
    pub balls: usize,
    /// Whether a gate opened or a ball was born.
    pub had_upheaval: bool,
}

impl Times {
    pub fn of(loaded: &LoadedLevel, data: &GameData) -> Times {
        let mut times = Times::default();
        for _ in 0..REPEATS {
            times.play(loaded, data);
        }
        times
    }

    /// Plays the level, timing each whole tick and a physics-only step of the same balls. The two
    /// alternate, so that other load on the computer slows both alike.
    fn play(&mut self, loaded: &LoadedLevel, data: &GameData) {
        let mut round = Round::new(&loaded.level, data, PLAYERS, SEED);
        let mut recorder = Recorder::new(&loaded.source, &loaded.level, data, &round);
        let mut bare = BareWorld::new(&loaded.level);
        let balls_at_start = round.world.balls().len();
        for tick in 0..MAX_TICKS {
            bare.sync_bodies(&round.world);
            let controls = [Control::push(turning_stick(tick)).rounded(); PLAYERS];
            let whole_tick = time_in_micros(|| {
                round.tick(&controls);
                recorder.record(&round, &controls);
            });
            let impulses = bare.impulses_from(&round.world);
            let bare_step = time_in_micros(|| bare.step(&impulses));
            keep_least(&mut self.whole_ticks, tick, whole_tick);
            keep_least(&mut self.bare_steps, tick, bare_step);
            if round.is_over() {
                break;
            }
        }
        self.balls = round.world.balls().len();
        self.had_upheaval = self.balls > balls_at_start || !round.world.board().opened().is_empty();
    }

    pub fn bare_step(&self) -> f64 {
        mean(&self.bare_steps)
    }

    pub fn whole_tick(&self) -> f64 {
        mean(&self.whole_ticks)
    }

    pub fn ratio(&self) -> f64 {
        self.whole_tick() / self.bare_step()
    }

    /// The slowest tick after the first, in which Rapier meets every collider for the first time.
    pub fn worst_tick(&self) -> f64 {
        self.whole_ticks[1..].iter().copied().fold(0.0, f64::max)
    }
}

/// Sets the time for `tick`, unless an earlier playing took less.
fn keep_least(times: &mut Vec<f64>, tick: Tick, micros: f64) {
    match times.get_mut(tick as usize) {
        Some(least) => *least = least.min(micros),
        None => times.push(micros),
    }
}

/// The scripted player's stick at `tick`: at full tilt, and rotating at an uneven rate.
fn turning_stick(tick: Tick) -> Vec2 {
    // The angle is a steady turn plus a sine-wave wobble.
    const TURN_TICKS_PER_RADIAN: f32 = 70.0;
    const WOBBLE_TICKS_PER_RADIAN: f32 = 45.0;
    heading(tick as f32 / TURN_TICKS_PER_RADIAN + (tick as f32 / WOBBLE_TICKS_PER_RADIAN).sin())
}
