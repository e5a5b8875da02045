//! Hatching enemies from nests.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::World;
use crate::level::{Nest, Side};
use crate::sim::{Tick, ticks};

/// The most nests that are seen to in one tick. Any more wait for the next, so that no tick stalls.
const MAX_NESTS_A_TICK: usize = 16;
/// Seconds after which a nest that had no room tries again.
const RETRY_SECONDS: f32 = 0.25;

pub(super) struct Nests {
    all: Vec<Nest>,
    /// A turn for each nest that has any enemy left, the soonest on top.
    turns: BinaryHeap<Reverse<Turn>>,
}

/// A nest's next chance to hatch.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    due: Tick,
    /// An index into the nests.
    nest: usize,
}

impl Nests {
    pub(super) fn new(all: Vec<Nest>) -> Nests {
        let mut nests = Nests {
            all,
            turns: BinaryHeap::new(),
        };
        for nest in 0..nests.all.len() {
            nests.schedule(nest, ticks(nests.all[nest].brood.every));
        }
        nests
    }

    /// Gives a nest a turn at the tick `due`, unless it is empty.
    fn schedule(&mut self, nest: usize, due: Tick) {
        if self.all[nest].brood.count > 0 {
            self.turns.push(Reverse(Turn { due, nest }));
        }
    }

    /// Takes the soonest turn if it is due by `now`, and returns the index of its nest.
    fn take_due(&mut self, now: Tick) -> Option<usize> {
        let Reverse(Turn { due, nest }) = *self.turns.peek()?;
        if due > now {
            return None;
        }
        self.turns.pop();
        Some(nest)
    }
}

impl World {
    /// Spawns an enemy from each nest that has any left, once every `brood.every` seconds. A nest
    /// with a ball on it waits for room.
    pub(super) fn hatch_from_nests(&mut self) {
        for _ in 0..MAX_NESTS_A_TICK {
            let Some(index) = self.nests.take_due(self.tick) else {
                return;
            };
            let nest = &mut self.nests.all[index];
            let pos = nest.cell.centre();
            let mut wait = RETRY_SECONDS;
            if !self.physics.is_occupied(pos, nest.ball.stats.radius) {
                wait = nest.brood.every;
                nest.brood.count -= 1;
                let spec = nest.ball.clone();
                self.give_birth(spec, Side::Wild, pos);
            }
            self.nests.schedule(index, self.tick + ticks(wait));
        }
    }
}
