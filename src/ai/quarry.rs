//! What the enemies know of one player: the past of the stick, and who else is closing in.

use super::Mind;
use super::forecast::Forecast;
use crate::grid::{Vec2, ZERO, heading, turned, unit};
use crate::sim::{Ball, BallId, Tick, World, seconds};

/// Ticks of the stick that are remembered; more than the longest `reaction`.
const MEMORY: usize = 1024;

/// A player's stick at one tick, and what its past says of its future.
#[derive(Clone, Copy, Default)]
pub struct Thumb {
    pub stick: Vec2,
    /// Radians a second: how fast it has just moved, and how fast it is steadily turning.
    swing: f32,
    pub turn: f32,
    /// The rate at which guesses about this player have been going stale, per second.
    pub doubt: f32,
}

pub struct Quarry {
    pub id: BallId,
    /// What could be told of the stick at each recent tick, as a ring.
    thumbs: Vec<Thumb>,
    /// Recent errors in guessing the stick, and the weight of the guesses, both fading with age.
    surprise: [f32; 2],
    now: Tick,
    /// This tick's forecasts, by reaction delay. Entries from earlier ticks keep their storage.
    forecasts: Vec<(Tick, Forecast)>,
    /// Where the nearest hunters are, seen from the player.
    pack: Vec<(BallId, Vec2)>,
}

impl Quarry {
    pub fn new(id: BallId) -> Quarry {
        Quarry {
            id,
            thumbs: vec![Thumb::default(); MEMORY],
            surprise: [0.0; 2],
            now: 0,
            forecasts: Vec::new(),
            pack: Vec::new(),
        }
    }

    pub fn observe(&mut self, world: &World, minds: &[Option<Mind>]) {
        /// Ticks between counts of the pack, which look at every ball.
        const ROLL_CALL: Tick = 24;
        /// Hunters beyond this many, or this many tiles, are too far to matter yet.
        const PACK: usize = 8;
        const CLOSE: f32 = 16.0;
        let player = &world.balls[self.id];
        self.now = world.tick;
        if !player.on_board() {
            self.thumbs[self.now as usize % MEMORY] = Thumb::default();
            return;
        }
        self.remember(player.stick);
        if world.tick % ROLL_CALL == 1 {
            self.pack.clear();
            let near = world
                .on_board()
                .map(|ball| (ball.id, ball.pos - player.pos));
            let hunts = |id: BallId| {
                minds[id]
                    .as_ref()
                    .is_some_and(|mind| mind.hunts() == Some(self.id))
            };
            self.pack.extend(
                near.filter(|&(id, offset)| offset.norm_squared() < CLOSE * CLOSE && hunts(id)),
            );
            self.pack
                .sort_by(|a, b| a.1.norm_squared().total_cmp(&b.1.norm_squared()));
            self.pack.truncate(PACK);
        }
    }

    /// The stick as it was `age` ticks ago.
    pub fn thumb(&self, age: Tick) -> Thumb {
        self.now
            .checked_sub(age)
            .map(|tick| self.thumbs[tick as usize % MEMORY])
            .unwrap_or_default()
    }

    fn remember(&mut self, stick: Vec2) {
        /// Ticks over which a turn is measured, and ahead of which a guess is tested.
        const MOMENT: Tick = 4;
        const TEST: Tick = 36;
        /// Ticks after which an error counts for about a third, and ticks' worth of trust to begin with.
        const MEMORY_OF_ERRORS: f32 = 480.0;
        const TRUST: f32 = 60.0;
        let before = self.thumb(MOMENT).stick;
        let swing = libm::atan2f(before.perp(&stick), before.dot(&stick)) / seconds(MOMENT);
        // A flick is not a turn: the stick must have moved the same way in each of the last moments.
        let swings = [
            swing,
            self.thumb(MOMENT).swing,
            self.thumb(2 * MOMENT).swing,
        ];
        let slowest = swings
            .into_iter()
            .fold(swing, |a, b| if b.abs() < a.abs() { b } else { a });
        let turn = if swings.iter().all(|swing| swing * slowest > 0.0) {
            slowest
        } else {
            0.0
        };

        let then = self.thumb(TEST);
        if then.stick != ZERO {
            let guess = turned(then.stick, heading(then.turn * seconds(TEST)));
            let error = 1.0 - unit(guess).dot(&unit(stick));
            self.surprise = [self.surprise[0] + error, self.surprise[1] + 1.0]
                .map(|it| it * (1.0 - 1.0 / MEMORY_OF_ERRORS));
        }
        let doubt = self.surprise[0] / (self.surprise[1] + TRUST) / seconds(TEST);
        self.thumbs[self.now as usize % MEMORY] = Thumb {
            stick,
            swing,
            turn,
            doubt,
        };
    }

    /// Where the player will go, for a ball that sees the stick `delay` ticks late.
    pub fn forecast(&mut self, world: &World, delay: Tick) -> &mut Forecast {
        let player = &world.balls[self.id];
        let index = self
            .forecasts
            .iter()
            .position(|(known, _)| *known == delay)
            .unwrap_or_else(|| {
                self.forecasts
                    .push((delay, Forecast::new(player, &world.rules)));
                self.forecasts.len() - 1
            });
        if self.forecasts[index].1.made != Some(world.tick) {
            let thumb = self.thumb(delay);
            self.forecasts[index]
                .1
                .restart(player, world.tick, thumb, delay);
        }
        &mut self.forecasts[index].1
    }

    /// The offsets from the player of the hunters that are ahead of `ball` on much the same bearing.
    pub fn ahead_of<'a>(&'a self, ball: &Ball) -> impl Iterator<Item = Vec2> + 'a {
        /// The cosine of the widest angle that still counts as the same bearing.
        const SAME: f32 = 0.55;
        let place = self
            .pack
            .iter()
            .position(|(id, _)| *id == ball.id)
            .unwrap_or(0);
        let ahead = self.pack[..place].iter().map(|(_, offset)| *offset);
        ahead.filter(move |offset| unit(*offset).dot(&unit(self.pack[place].1)) > SAME)
    }
}
