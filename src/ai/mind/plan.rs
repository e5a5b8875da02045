//! From a mind's action to a goal, and a way there.

use super::{GoalKind, Mind};
use crate::ai::abilities::{FIGHTING_RANGE, LONGEST_RANGE, firing_spot};
use crate::ai::actions::Replan;
use crate::ai::awareness::Observer;
use crate::ai::blackboard::Blackboard;
use crate::ai::routes::{Routes, Way};
use crate::ai::{destinations, sites};
use crate::grid::{Cell, Vec2};
use crate::sim::{Ball, Tick, World};
use crate::tuning::Action;

impl Mind {
    /// Turns the action into a goal, and finds the way there.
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
            Action::Fight => self.fighting_spot(ball, FIGHTING_RANGE, world, routes),
            Action::BackOff => self.fighting_spot(ball, LONGEST_RANGE, world, routes),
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
            // These are done in passing, and never become the mind's action.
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

    fn make_for(&mut self, goal: Vec2, ball: &Ball, routes: &mut Routes) {
        self.goal = goal;
        self.way = if self.is_locked() {
            Way::Straight
        } else {
            routes.way(ball, goal, self.hunted_player())
        };
    }

    fn refuge(&self, ball: &Ball, routes: &Routes) -> Option<Vec2> {
        let threat = self.awareness.threat?;
        Some(destinations::refuge(ball, threat, routes.terrain()))
    }

    /// Where to shoot at the foe from or, with a wall in between, the foe itself.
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

    fn tile_to_claim(&self, ball: &Ball, world: &World, routes: &mut Routes) -> Option<Vec2> {
        let seed = self.preference_seed.unwrap_or_default();
        let site = sites::best_to_claim(ball, seed, world, routes)?;
        sites::tile_to_claim(&site, ball, world)
    }

    /// Whether it has reached its waypoint, or has not rolled at all, as after a jump.
    pub(super) fn needs_new_waypoint(&self, ball: &Ball) -> bool {
        match self.way {
            Way::Via(waypoint) => ball.cell() == Cell::at(waypoint) || ball.last_pos == ball.pos,
            Way::Straight | Way::Lost => false,
        }
    }

    /// Whether the action has moved on sooner than the next decision.
    pub(super) fn needs_new_goal(&self, ball: &Ball, now: Tick) -> bool {
        /// Tiles within which a goal is reached.
        const REACHED: f32 = 0.45;
        /// Ticks between periodic plans.
        const PERIOD: Tick = 24;
        match self.style().replan {
            Replan::Never => false,
            Replan::OnReachingGoal => {
                (self.goal - ball.pos).norm() < REACHED && has_entered_tile(ball)
            }
            Replan::OnEachTile => has_entered_tile(ball),
            Replan::Periodically => now.is_multiple_of(PERIOD),
        }
    }
}

fn has_entered_tile(ball: &Ball) -> bool {
    ball.cell() != Cell::at(ball.last_pos)
}
