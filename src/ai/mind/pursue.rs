//! The goals of the actions that take aim at a player: hunting, cutting off and attacking.

use super::{GoalKind, Mind, Phase};
use crate::ai::aim::Aim;
use crate::ai::blackboard::Blackboard;
use crate::ai::intercept::Pursuer;
use crate::ai::terrain::Terrain;
use crate::grid::{Cell, Vec2, unit};
use crate::sim::{Ball, World, ticks};
use crate::tuning::AimKind;

/// How a ball means to reach the player.
#[derive(Clone, Copy)]
enum Approach {
    Roll,
    Strike,
}

impl Mind {
    /// Aims at the foe and returns the goal to roll to: the aim's target, moved out of any wall or
    /// pit. `None` if there is no foe.
    pub(super) fn hunt(
        &mut self,
        ball: &Ball,
        world: &World,
        blackboard: &mut Blackboard,
    ) -> Option<Vec2> {
        let aim = self.take_aim(ball, Approach::Roll, world, blackboard)?;
        let goal = self.reachable_target(aim, blackboard.routes.terrain());
        self.goal_kind = goal_kind(goal, aim);
        Some(goal)
    }

    /// Aims at the foe and returns a goal to one side of the target, so that the ball flanks the
    /// foe rather than following the hunters ahead of it. `None` if there is no foe.
    pub(super) fn cut_off(
        &mut self,
        ball: &Ball,
        world: &World,
        blackboard: &mut Blackboard,
    ) -> Option<Vec2> {
        let aim = self.take_aim(ball, Approach::Roll, world, blackboard)?;
        let terrain = blackboard.routes.terrain();
        let pack = &blackboard.trackers[self.awareness.foe?.tracker].pack;
        let target = self.reachable_target(aim, terrain);
        let goal = terrain.clip(target, target + pack.flanking_offset(ball, aim.origin));
        self.goal_kind = goal_kind(goal, aim);
        Some(goal)
    }

    /// Starts an attack: aims at the foe, locks the direction of the lunge, and returns the target.
    /// If the ball's dash is not ready, it hunts instead. `None` if there is no foe.
    pub(super) fn attack(
        &mut self,
        ball: &Ball,
        world: &World,
        blackboard: &mut Blackboard,
    ) -> Option<Vec2> {
        if !ball.can_dash() {
            return self.hunt(ball, world, blackboard);
        }
        let aim = self.take_aim(ball, Approach::Strike, world, blackboard)?;
        let target = aim.target();
        // A target right under the ball gives no direction, so use the player's position.
        let towards = if target == ball.pos {
            aim.origin
        } else {
            target
        };
        self.phase = Phase::Attacking {
            line: unit(towards - ball.pos),
        };
        Some(target)
    }

    /// Moves the aim with the player on the ticks between decisions, and the goal too if it is the
    /// aim's target.
    pub(super) fn follow_target(&mut self, world: &World, blackboard: &mut Blackboard) {
        let Some(aim) = &mut self.aim else {
            return;
        };
        let Some(foe) = self.awareness.foe else {
            return;
        };
        let player = world.ball(foe.ball);
        match self.aim_kind {
            // An intercept is too costly to solve every tick, so keep its offsets and move its
            // origin.
            AimKind::Direct | AimKind::Intercept => aim.origin = player.pos,
            AimKind::Lead => {
                let sticks = &blackboard.trackers[foe.tracker].sticks;
                let stick = sticks.reading(ticks(self.wits.reaction)).stick;
                *aim = Aim::lead(player, stick, &self.aiming);
            }
        }
        if self.goal_kind == GoalKind::FollowsAim {
            self.goal = aim.target();
        }
    }

    /// Aims at the foe as this ball's `aim_kind` says: straight at it, ahead of it, or at the point
    /// where the two can meet. Stores the aim and returns it, or `None` if there is no foe.
    fn take_aim(
        &mut self,
        ball: &Ball,
        approach: Approach,
        world: &World,
        blackboard: &mut Blackboard,
    ) -> Option<Aim> {
        let foe = self.awareness.foe?;
        let player = world.ball(foe.ball);
        let tracker = &mut blackboard.trackers[foe.tracker];
        // The ball knows the player's stick only as it was this many ticks ago.
        let delay = ticks(self.wits.reaction);
        let aim = match self.aim_kind {
            AimKind::Direct => Aim::direct(player),
            AimKind::Lead => Aim::lead(player, tracker.sticks.reading(delay).stick, &self.aiming),
            AimKind::Intercept => {
                let terrain = blackboard.routes.terrain();
                let pursuer = match approach {
                    Approach::Roll => Pursuer::rolling(ball, player, world, terrain),
                    Approach::Strike => Pursuer::striking(ball, player, world),
                };
                let meeting = pursuer.meet(tracker.forecast(world, delay), world);
                // Kept so that steering can allow for the ball's own momentum until the meeting.
                self.drift = meeting.drift;
                Aim::intercept(player, meeting.point).scaled(&self.aiming)
            }
        };
        self.aim = Some(aim);
        self.aim
    }

    /// The aim's target, moved out of any wall or pit.
    fn reachable_target(&self, aim: Aim, terrain: &Terrain) -> Vec2 {
        let target = aim.target();
        // An intercept's forecast already allows for walls, so any open cell will do as it is.
        if self.aim_kind == AimKind::Intercept && terrain.is_open(Cell::at(target)) {
            return target;
        }
        // Go from the player towards the target, and stop before the first obstacle.
        terrain.clip(aim.origin, target)
    }
}

/// Whether `goal` should move with the aim between decisions. It does only if it is exactly the
/// aim's target, and was not shifted to avoid a wall or to flank.
fn goal_kind(goal: Vec2, aim: Aim) -> GoalKind {
    if goal == aim.target() {
        GoalKind::FollowsAim
    } else {
        GoalKind::Fixed
    }
}
