//! What the enemies know of one player: the past of the stick, and who else is closing in.

use super::Mind;
use super::forecast::Forecast;
use crate::grid::{Vec2, ZERO, unit};
use crate::sim::{Ball, BallId, DT, Tick, World};

/// Ticks of the stick that are remembered; more than the longest `reaction`.
const MEMORY: usize = 1024;

pub struct Quarry {
    pub id: BallId,
    /// The stick at each recent tick, as a ring.
    sticks: Vec<Vec2>,
    now: Tick,
    /// This tick's forecasts, by reaction delay. Entries from earlier ticks keep their storage.
    forecasts: Vec<(Tick, Forecast)>,
    /// Where the nearest hunters are, seen from the player.
    pack: Vec<(BallId, Vec2)>,
}

impl Quarry {
    pub fn new(id: BallId) -> Quarry {
        Quarry { id, sticks: vec![ZERO; MEMORY], now: 0, forecasts: Vec::new(), pack: Vec::new() }
    }

    pub fn observe(&mut self, world: &World, minds: &[Option<Mind>]) {
        /// Ticks between counts of the pack, which look at every ball.
        const ROLL_CALL: Tick = 24;
        /// Hunters beyond this many, or this many tiles, are too far to matter yet.
        const PACK: usize = 8;
        const CLOSE: f32 = 16.0;
        let player = &world.balls[self.id];
        self.now = world.tick;
        self.sticks[world.tick as usize % MEMORY] = if player.on_board() { player.stick } else { ZERO };
        if world.tick % ROLL_CALL == 1 {
            self.pack.clear();
            let near = world.on_board().map(|ball| (ball.id, ball.pos - player.pos));
            let hunts = |id: BallId| minds[id].as_ref().is_some_and(|mind| mind.hunts() == Some(self.id));
            self.pack.extend(near.filter(|&(id, offset)| offset.norm_squared() < CLOSE * CLOSE && hunts(id)));
            self.pack.sort_by(|a, b| a.1.norm_squared().total_cmp(&b.1.norm_squared()));
            self.pack.truncate(PACK);
        }
    }

    /// The stick as it was `age` ticks ago.
    pub fn stick(&self, age: Tick) -> Vec2 {
        self.now.checked_sub(age).map_or(ZERO, |tick| self.sticks[tick as usize % MEMORY])
    }

    /// Radians a second at which the stick was turning `age` ticks ago. A flick is not a turn: the
    /// stick must have moved the same way, about as fast, in each of the last few moments.
    fn turn(&self, age: Tick) -> f32 {
        const MOMENT: Tick = 4;
        let rate = |moment: Tick| {
            let (before, after) =
                (self.stick(age + (moment + 1) * MOMENT), self.stick(age + moment * MOMENT));
            libm::atan2f(before.perp(&after), before.dot(&after)) / (MOMENT as f32 * DT)
        };
        let rates = [0, 1, 2].map(rate);
        let slowest = rates.into_iter().fold(rates[0], |a, b| if b.abs() < a.abs() { b } else { a });
        if rates.iter().all(|rate| rate * slowest > 0.0) { slowest } else { 0.0 }
    }

    /// Where the player will go, for a ball that sees the stick `delay` ticks late.
    pub fn forecast(&mut self, world: &World, delay: Tick) -> &mut Forecast {
        let player = &world.balls[self.id];
        let index = self.forecasts.iter().position(|(known, _)| *known == delay).unwrap_or_else(|| {
            self.forecasts.push((delay, Forecast::new(player, &world.rules)));
            self.forecasts.len() - 1
        });
        if self.forecasts[index].1.made != Some(world.tick) {
            let (stick, turn) = (self.stick(delay), self.turn(delay));
            self.forecasts[index].1.restart(player, world.tick, stick, turn, delay);
        }
        &mut self.forecasts[index].1
    }

    /// The offsets from the player of the hunters that are ahead of `ball` on much the same bearing.
    pub fn ahead_of<'a>(&'a self, ball: &Ball) -> impl Iterator<Item = Vec2> + 'a {
        /// The cosine of the widest angle that still counts as the same bearing.
        const SAME: f32 = 0.55;
        let place = self.pack.iter().position(|(id, _)| *id == ball.id).unwrap_or(0);
        let ahead = self.pack[..place].iter().map(|(_, offset)| *offset);
        ahead.filter(move |offset| unit(*offset).dot(&unit(self.pack[place].1)) > SAME)
    }
}
