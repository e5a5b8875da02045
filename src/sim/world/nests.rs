//! Hatching enemies from nests.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::World;
use crate::grid::{Cell, Vec2};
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
    /// with no room waits for some.
    pub(super) fn hatch_from_nests(&mut self) {
        for _ in 0..MAX_NESTS_A_TICK {
            let Some(index) = self.nests.take_due(self.tick) else {
                return;
            };
            let mut wait = RETRY_SECONDS;
            if let Some(place) = self.place_to_hatch(&self.nests.all[index]) {
                let nest = &mut self.nests.all[index];
                wait = nest.brood.every;
                nest.brood.count -= 1;
                let spec = nest.ball.clone();
                self.give_birth(spec, Side::Wild, place.centre());
            }
            self.nests.schedule(index, self.tick + ticks(wait));
        }
    }

    /// The nest's own tile if it is clear, or else clear floor beside it, since a guard stays where
    /// it hatched. There is none while a team's ball sits on the nest.
    fn place_to_hatch(&self, nest: &Nest) -> Option<Cell> {
        let radius = nest.ball.stats.radius;
        let centre = nest.cell.centre();
        if self
            .painters_on_board()
            .any(|ball| ball.touches(centre, radius))
        {
            return None;
        }
        if self.is_clear(centre, radius) {
            return Some(nest.cell);
        }
        Cell::AROUND
            .into_iter()
            .map(|step| nest.cell + step)
            .find(|&at| {
                self.board.tile(at).is_ordinary_floor()
                    && self.board.is_in_sight(centre, at.centre())
                    && self.is_clear(at.centre(), radius)
            })
    }

    /// Whether no ball overlaps the circle of `radius` tiles about `centre`.
    fn is_clear(&self, centre: Vec2, radius: f32) -> bool {
        // The physics does not yet know of the balls that were born in this tick.
        let mut newborn = self
            .balls
            .iter()
            .rev()
            .take_while(|ball| ball.born_at == self.tick);
        !newborn.any(|ball| ball.touches(centre, radius))
            && !self.physics.is_occupied(centre, radius)
    }
}
