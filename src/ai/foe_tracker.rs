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
    /// One for each reaction delay that has been asked for. Each is reused from tick to tick.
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

    /// Records the tracked ball's stick, and now and then lists again the nearby balls that are
    /// hunting it (its pack). Call it once a tick. `prey_of` returns the ball that a given ball is
    /// hunting.
    pub fn observe(&mut self, world: &World, prey_of: impl Fn(BallId) -> Option<BallId>) {
        /// Ticks between counts of the pack, which look at every ball.
        const RECOUNT_TICKS: Tick = 24;
        let player = world.ball(self.ball);
        if !player.on_board() {
            self.sticks.record_absence(world.now());
            return;
        }
        self.sticks.record(world.now(), player.stick);
        // At 1 rather than 0, so that the first count follows the first decisions and finds
        // hunters.
        if world.now() % RECOUNT_TICKS == 1 {
            self.pack.recount(player, world, prey_of);
        }
    }

    /// Where the tracked player will go, as it seems to a hunter that sees the stick `delay` ticks
    /// late. Hunters with the same delay share one forecast, which is restarted once a tick. It is
    /// mutable because it works out only as much of the future as it is asked for.
    pub fn forecast(&mut self, world: &World, delay: Tick) -> &mut Forecast {
        let player = world.ball(self.ball);
        let known = self
            .forecasts
            .iter()
            .position(|forecast| forecast.delay() == delay);
        let index = known.unwrap_or_else(|| {
            self.forecasts.push(Forecast::new(player, delay));
            self.forecasts.len() - 1
        });
        let forecast = &mut self.forecasts[index];
        if !forecast.starts_at(world.now()) {
            forecast.restart(player, world.now(), self.sticks.reading(delay));
        }
        forecast
    }
}
