//! What all minds know of one ball that can be hunted: the past of its stick, its likely future,
//! and who is closing in on it.

use super::forecast::Forecast;
use super::pack::Pack;
use super::stick_history::StickHistory;
use crate::sim::{BallId, Tick, World};

pub struct FoeTracker {
    pub ball: BallId,
    pub sticks: StickHistory,
    pub pack: Pack,
    /// One for each reaction delay that has been asked for. A stale one keeps its storage.
    forecasts: Vec<Forecast>,
}

impl FoeTracker {
    pub fn new(ball: BallId) -> FoeTracker {
        FoeTracker {
            ball,
            sticks: StickHistory::new(),
            pack: Pack::default(),
            forecasts: Vec::new(),
        }
    }

    /// Call once a tick. `hunted_by` says whom a ball is after.
    pub fn observe(&mut self, world: &World, hunted_by: impl Fn(BallId) -> Option<BallId>) {
        /// Ticks between counts of the pack, which look at every ball.
        const RECOUNT_TICKS: Tick = 24;
        let player = world.ball(self.ball);
        if !player.on_board() {
            self.sticks.record_absence(world.tick());
            return;
        }
        self.sticks.record(world.tick(), player.stick);
        // The first count comes just after the first decisions, when there are hunters to count.
        if world.tick() % RECOUNT_TICKS == 1 {
            self.pack.recount(player, world, hunted_by);
        }
    }

    /// Where the ball will go, as it seems to a hunter that sees the stick `delay` ticks late.
    pub fn forecast(&mut self, world: &World, delay: Tick) -> &mut Forecast {
        let player = world.ball(self.ball);
        let known = self
            .forecasts
            .iter()
            .position(|forecast| forecast.delay() == delay);
        let index = known.unwrap_or(self.forecasts.len());
        if known.is_none() {
            self.forecasts.push(Forecast::new(player, delay));
        }
        let forecast = &mut self.forecasts[index];
        if !forecast.starts_at(world.tick()) {
            forecast.restart(player, world.tick(), self.sticks.reading(delay));
        }
        forecast
    }
}
