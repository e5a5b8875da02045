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

    /// Hunts, but swings wide of the hunters ahead.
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

    /// Locks the target, or hunts until the ball is ready to strike.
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
        // A target right under the ball gives no direction.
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

    /// Keeps the aim true between decisions.
    pub(super) fn follow_target(&mut self, world: &World, blackboard: &mut Blackboard) {
        let Some(aim) = &mut self.aim else {
            return;
        };
        let Some(foe) = self.awareness.foe else {
            return;
        };
        let player = world.ball(foe.ball);
        match self.aim_kind {
            // An intercept is too costly to solve every tick: its two vectors ride along.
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

    /// Sets the aim and returns it, if there is a foe to aim at.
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
        // A forecast has already been round the walls, so its end need only be somewhere to roll.
        if self.aim_kind == AimKind::Intercept && terrain.landing(Cell::at(target)).is_some() {
            return target;
        }
        terrain.clip(aim.origin, target)
    }
}

fn goal_kind(goal: Vec2, aim: Aim) -> GoalKind {
    if goal == aim.target() {
        GoalKind::FollowsAim
    } else {
        GoalKind::Fixed
    }
}
