//! A match of Conquest in progress: wells growing and spending, and leaders coming back.

use std::sync::Arc;

use super::tuning::ConquestRules;
use super::{hud, well_count, wells_held_by};
use crate::ai::GameRng;
use crate::level::Side;
use crate::mode::game::Mode;
use crate::mode::status::{Outcome, Status, Wording};
use crate::sim::{BallId, DT, Schedule, SiteId, World, ticks};
use crate::tuning::BallSpec;

pub struct Conquest {
    rules: ConquestRules,
    armies: Vec<Army>,
    /// Lost leaders, by when they come back. A lost follower is gone for good.
    returns: Schedule<BallId>,
    is_teaching: bool,
    stand_in: Arc<BallSpec>,
}

/// One of the two sides.
pub struct Army {
    pub side: Side,
    pub leader: BallId,
    /// What its wells send out.
    pub follower: Arc<BallSpec>,
}

impl Army {
    fn follower_count(&self, world: &World) -> usize {
        world
            .painters_on_board()
            .filter(|ball| ball.side == self.side && ball.id != self.leader)
            .count()
    }

    fn holds_every_well(&self, world: &World) -> bool {
        // A half-built map in the editor may have none.
        let wells = well_count(world);
        wells > 0 && wells_held_by(self.side, world).count() == wells
    }
}

impl Conquest {
    /// A match between `armies`. `is_teaching` turns on the hints for a newcomer, and `stand_in` is
    /// the kind of ball whose brain the autopilot uses.
    pub(super) fn new(
        rules: ConquestRules,
        armies: Vec<Army>,
        is_teaching: bool,
        stand_in: Arc<BallSpec>,
    ) -> Conquest {
        Conquest {
            rules,
            armies,
            returns: Schedule::default(),
            is_teaching,
            stand_in,
        }
    }

    /// Runs one tick of a well (a base), if it has an owner: its population grows, and every
    /// `repaint_every` seconds it may spend some on repainting its ring or on a follower.
    fn update_well(&self, well_id: SiteId, world: &mut World) {
        let Some(well) = world.site(well_id).as_well() else {
            return;
        };
        let Some(army) = self
            .armies
            .iter()
            .find(|army| well.owner == Some(army.side))
        else {
            return;
        };
        let mut population =
            (well.population + self.rules.growth * DT).min(self.rules.most_population);
        if world.now().is_multiple_of(ticks(self.rules.repaint_every)) {
            population -= self.spend_population(well_id, population, army, world);
        }
        world.set_population(well_id, population);
    }

    /// Has a well (a base) repaint one lost tile of the ring round it, or else spawn a follower for
    /// `army`, if its `population` can pay for that. Returns the population spent, for the caller
    /// to deduct.
    fn spend_population(
        &self,
        well_id: SiteId,
        population: f32,
        army: &Army,
        world: &mut World,
    ) -> f32 {
        /// The population that a well spends to take back one tile of its ring.
        const REPAINT_COST: f32 = 1.0;

        let site = world.site(well_id);
        let lost_tile = site
            .tiles()
            .iter()
            .find(|&&tile| !world.board().is_held_by(tile, army.side));
        if let Some(&tile) = lost_tile
            && population >= REPAINT_COST
        {
            // Paint is always laid by a ball, so this is credited to the leader.
            world.coat(army.leader, tile);
            return REPAINT_COST;
        }
        // A well saves up to `follower_from` first, and never spends more than it has.
        let can_afford_follower =
            population >= self.rules.follower_from.max(self.rules.follower_cost);
        if can_afford_follower && army.follower_count(world) < self.rules.most_followers as usize {
            world.give_birth(army.follower.clone(), army.side, site.pos);
            return self.rules.follower_cost;
        }
        0.0
    }

    /// Schedules a respawn for each leader just lost, and respawns at their starting cells those
    /// whose wait is over.
    fn return_lost_leaders(&mut self, world: &mut World) {
        for ball in world.painters_just_lost() {
            if self.armies.iter().any(|army| army.leader == ball) {
                self.returns
                    .add(world.now() + ticks(self.rules.respawn), ball);
            }
        }
        while let Some(ball) = self.returns.take_due(world.now()) {
            world.respawn(ball, world.ball(ball).home);
        }
    }
}

impl Mode for Conquest {
    /// Updates the wells and respawns leaders. The match ends when one side holds every well, or
    /// time runs out.
    fn apply(&mut self, world: &mut World, _: &mut GameRng) -> Outcome {
        for index in 0..world.sites().count() {
            self.update_well(SiteId(index), world);
        }
        self.return_lost_leaders(world);

        let one_side_holds_all = self.armies.iter().any(|army| army.holds_every_well(world));
        if one_side_holds_all || world.now() >= ticks(self.rules.seconds) {
            self.status(world, Wording::ForHud).match_outcome()
        } else {
            Outcome::Running
        }
    }

    /// The two sides' standings, the gauges of each human leader, and any hint for the first seat.
    fn status(&self, world: &World, wording: Wording) -> Status {
        let leaders: Vec<_> = self
            .armies
            .iter()
            .map(|army| world.ball(army.leader))
            .collect();
        let standings = leaders
            .iter()
            .map(|leader| hud::standing(leader, world, wording))
            .collect();
        let mut status = Status::ranked(standings, self.rules.seconds, wording);
        for leader in &leaders {
            if leader.spec.is_player() {
                status.gauges.extend(hud::gauges(leader, world));
            }
        }
        if self.is_teaching {
            status.hint = hud::hint(leaders[0], world).map(String::from);
        }
        status
    }

    /// The autopilot plays for a person with a computer commander's brain.
    fn stand_in(&self) -> Option<&BallSpec> {
        Some(&self.stand_in)
    }
}
