//! Telling an autopilot that is stuck from one that has far to go.

use crate::grid::{Cell, Grid};
use crate::level::Paint;
use crate::sim::{BallId, Event, Tick, World, ticks};

/// The time that has been wasted since the paint last reached a new high. Rolling over new ground
/// is not waste, however long it goes on.
pub struct Patience {
    wasted: Tick,
    /// The most tiles that have been finished at once.
    most_painted: usize,
    /// The tiles that have ever had a first coat.
    primed: Grid<bool>,
    /// How many new highs there have been, so that a new one makes every crossing stale.
    highs: u32,
    crossings: Grid<Crossings>,
    travellers: Vec<Traveller>,
}

/// How often a tile has been rolled onto since the high numbered `high`.
#[derive(Clone, Copy, Default)]
struct Crossings {
    high: u32,
    count: u32,
}

/// A player's ball, and the cell that it was last seen on.
struct Traveller {
    ball: BallId,
    cell: Cell,
    entered_at: Tick,
}

impl Patience {
    pub fn new(world: &World, seats: &[BallId]) -> Patience {
        let travellers = seats.iter().map(|&ball| Traveller {
            ball,
            cell: world.ball(ball).cell(),
            entered_at: world.now(),
        });
        let tiles = world.board().tiles();
        Patience {
            wasted: 0,
            most_painted: 0,
            primed: tiles.map(|_| false),
            highs: 0,
            crossings: tiles.map(|_| Crossings::default()),
            travellers: travellers.collect(),
        }
    }

    pub fn has_wasted(&self, seconds: f32) -> bool {
        self.wasted > ticks(seconds)
    }

    /// Takes account of the tick that `world` has just run.
    pub fn observe(&mut self, world: &World) {
        self.wasted += 1;
        for index in 0..self.travellers.len() {
            self.excuse_travel(index, world);
        }
        let has_primed = self.note_first_coats(world);
        let painted = world.board().painted();
        if has_primed || painted > self.most_painted {
            self.most_painted = self.most_painted.max(painted);
            self.highs += 1;
            self.wasted = 0;
        }
    }

    /// Whether any tile has just been primed for the first time.
    fn note_first_coats(&mut self, world: &World) -> bool {
        let mut is_any_new = false;
        for event in world.events() {
            if let Event::Painted { cell, paint, .. } = *event
                && paint == Paint::Primed
                && !self.primed[cell]
            {
                self.primed[cell] = true;
                is_any_new = true;
            }
        }
        is_any_new
    }

    /// If the traveller numbered `index` has just come to new ground, takes the time that it spent
    /// on its last tile off the waste.
    fn excuse_travel(&mut self, index: usize, world: &World) {
        /// There and back again.
        const USEFUL_CROSSINGS: u32 = 2;
        /// Seconds. A ball that is longer on a tile is not on its way anywhere.
        const SLOWEST_CROSSING: f32 = 10.0;
        let traveller = &mut self.travellers[index];
        let cell = world.ball(traveller.ball).cell();
        if cell == traveller.cell {
            return;
        }
        let took = world.now() - traveller.entered_at;
        traveller.cell = cell;
        traveller.entered_at = world.now();

        let Some(crossings) = self.crossings.get_mut(cell) else {
            return;
        };
        if crossings.high != self.highs {
            crossings.high = self.highs;
            crossings.count = 0;
        }
        if crossings.count < USEFUL_CROSSINGS {
            crossings.count += 1;
            let excused = took.min(ticks(SLOWEST_CROSSING));
            self.wasted = self.wasted.saturating_sub(excused);
        }
    }
}
