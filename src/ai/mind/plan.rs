//! From a mind's action to a goal, and a way there.

use super::{GoalKind, Mind};
use crate::ai::abilities::{BACK_OFF_RANGE_SHARE, FIGHT_RANGE_SHARE, firing_spot};
use crate::ai::actions::Replan;
use crate::ai::awareness::Observer;
use crate::ai::blackboard::Blackboard;
use crate::ai::routes::{Routes, Way};
use crate::ai::{destinations, sites};
use crate::grid::{Cell, Vec2};
use crate::sim::{Ball, Tick, World};
use crate::tuning::Action;

impl Mind {
    /// Picks a goal for the current action, and finds the way there. If the action has nothing to
    /// go to, the ball strolls.
    pub(super) fn plan(&mut self, ball: &Ball, world: &World, blackboard: &mut Blackboard) {
        self.aim = None;
        self.goal_kind = GoalKind::Fixed;
        let routes = &mut blackboard.routes;
        let goal = match self.action {
            Action::Rest => {
                self.goal = ball.pos;
                self.way = Way::Lost;
                return;
            }
            Action::Meander | Action::Wander => {
                self.stroll(ball, world, blackboard);
                return;
            }
            Action::Hunt => self.hunt(ball, world, blackboard),
            Action::CutOff => self.cut_off(ball, world, blackboard),
            Action::Attack => self.attack(ball, world, blackboard),
            Action::Flee => self.refuge(ball, routes),
            Action::Fight => self.fighting_spot(ball, FIGHT_RANGE_SHARE, world, routes),
            Action::BackOff => self.fighting_spot(ball, BACK_OFF_RANGE_SHARE, world, routes),
            Action::Claim => self.tile_to_claim(ball, world, routes),
            Action::Exit => sites::nearest_portal(ball, world, routes).map(|site| site.pos()),
            Action::Unlock => sites::nearest_lock(ball, world, routes).map(|site| site.pos()),
            Action::Shelter => sites::nearest_shelter(ball, world, routes).map(|site| site.pos()),
            Action::Collect => {
                destinations::best_loot(ball, &self.wits, world).map(|loot| loot.pos)
            }
            Action::Paint => destinations::fresh_floor(ball, self.noise, world, routes),
            Action::Guard => Some(ball.home.centre()),
            Action::Forage => {
                destinations::nearest_paint(ball, world, routes).map(|paint| paint.cell.centre())
            }
            Action::Mate => destinations::nearest_mate(ball, world).map(|mate| mate.pos),
            // These only press a button, and never become the mind's action.
            Action::UseFirst | Action::UseSecond => None,
        };
        match goal {
            Some(goal) => self.make_for(goal, ball, &mut blackboard.routes),
            None => {
                // With nothing to go to, looking about is better than waiting.
                self.goal = ball.pos;
                self.stroll(ball, world, blackboard);
            }
        }
    }

    /// Sets the goal and finds the way to it. An attack goes straight, whatever is in between.
    fn make_for(&mut self, goal: Vec2, ball: &Ball, routes: &mut Routes) {
        self.goal = goal;
        self.way = if self.is_locked() {
            Way::Straight
        } else {
            routes.way(ball, goal, self.hunted_player())
        };
    }

    /// A nearby spot to flee to, if the ball knows of a threat.
    fn refuge(&self, ball: &Ball, routes: &Routes) -> Option<Vec2> {
        let threat = self.awareness.threat?;
        Some(destinations::refuge(ball, threat, routes.terrain()))
    }

    /// Where to move in a gunfight: a spot at `range_share` of the gun's range from the foe or, if
    /// a wall hides the foe, the foe's own position. `None` if there is no foe.
    fn fighting_spot(
        &self,
        ball: &Ball,
        range_share: f32,
        world: &World,
        routes: &Routes,
    ) -> Option<Vec2> {
        let foe = world.ball(self.awareness.foe?.ball);
        if !world.board().is_in_sight(ball.pos, foe.pos) {
            return Some(foe.pos);
        }
        let shooter = Observer {
            ball,
            wits: &self.wits,
            world,
        };
        Some(routes.clip(ball.pos, firing_spot(shooter, foe, range_share)))
    }

    /// The centre of the next tile to paint in order to claim a site: whichever cache of treasure
    /// or well is best for this ball. `None` if there is none to claim.
    fn tile_to_claim(&self, ball: &Ball, world: &World, routes: &mut Routes) -> Option<Vec2> {
        let seed = self.preference_seed.unwrap_or_default();
        let site = sites::best_to_claim(ball, seed, world, routes)?;
        sites::tile_to_claim(&site, ball, world)
    }

    /// Whether to look for the next waypoint: the ball has reached the current one, or has not
    /// rolled since the last tick, because it is stuck or has just been teleported.
    pub(super) fn needs_new_waypoint(&self, ball: &Ball) -> bool {
        match self.way {
            Way::Via(waypoint) => ball.cell() == Cell::at(waypoint) || ball.last_pos == ball.pos,
            Way::Straight | Way::Lost => false,
        }
    }

    /// Whether the current action wants a new goal now, without waiting for the next decision.
    pub(super) fn needs_new_goal(&self, ball: &Ball, now: Tick) -> bool {
        /// Tiles within which a goal is reached.
        const REACHED_TILES: f32 = 0.45;
        /// A fifth of a second.
        const REPLAN_TICKS: Tick = 24;
        match self.style().replan {
            Replan::Never => false,
            // Only as it enters a tile, not on every tick that it spends near the goal.
            Replan::OnReachingGoal => {
                ball.distance_to(self.goal) < REACHED_TILES && ball.has_changed_cell()
            }
            Replan::OnEachTile => ball.has_changed_cell(),
            Replan::Periodically => now.is_multiple_of(REPLAN_TICKS),
        }
    }
}
