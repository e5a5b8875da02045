//! One computer ball: it decides now and then, plans a way, and steers every tick.

mod decide;
mod drive;
mod jam;
mod plan;
mod pursue;
mod stroll;

use std::sync::Arc;

use super::abilities::Triggers;
use super::actions::ActionStyle;
use super::aim::Aim;
use super::awareness::Awareness;
use super::blackboard::Blackboard;
use super::routes::{Routes, Way};
use crate::grid::{Vec2, ZERO};
use crate::sim::{Ball, BallId, Control, Tick, World};
use crate::tuning::{Action, AimKind, Aiming, BallSpec, Brain, Driver, Wits};
use jam::JamDetector;

/// How free a mind is to change what it is doing.
#[derive(Clone, Copy)]
enum Phase {
    /// Its next decision may pick any action.
    Free,
    /// It still looks and plans, but keeps to its action unless its foe leaves the board.
    Committed { until: Tick },
    /// It has locked a target and does not think until the strike is over. `line` is the direction
    /// of the lunge.
    Attacking { line: Vec2 },
}

/// What becomes of the goal between one plan and the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GoalKind {
    Fixed,
    /// It is the aim's own target, and moves with that.
    FollowsAim,
}

pub struct Mind {
    brain: Arc<Brain>,
    wits: Wits,
    aim_kind: AimKind,
    aiming: Aiming,
    /// From 0 to 1, drawn at its first decision: its taste among places that are otherwise alike.
    preference_seed: Option<f32>,

    phase: Phase,
    next_decision: Tick,
    /// From 0 to 1, drawn afresh for each decision.
    noise: f32,
    /// The brain's choice that it is following.
    pub choice: Option<usize>,
    pub action: Action,

    /// Where it is aiming, while it hunts or attacks a player.
    pub aim: Option<Aim>,
    /// Seconds of its own velocity that it allows for when it steers by the aim.
    drift: f32,
    /// Where it is making for: its target, moved out of any wall or pit.
    pub goal: Vec2,
    goal_kind: GoalKind,
    way: Way,
    /// When the present stroll, or the pause between two, is over. This runs on beside any phase,
    /// and even beside another goal, until a decision changes the action.
    stroll_ends: Option<Tick>,

    awareness: Awareness,
    triggers: Triggers,
    jam: JamDetector,
}

impl Mind {
    /// A mind for a ball made from `spec`, or `None` if no brain drives that ball. `wits` are the
    /// spec's settings for senses and timing, adjusted for the difficulty.
    pub(super) fn new(spec: &BallSpec, wits: Wits) -> Option<Mind> {
        let Driver::Brain(brain) = spec.driver() else {
            return None;
        };
        Some(Mind {
            brain: brain.clone(),
            wits,
            aim_kind: spec.aim,
            aiming: spec.aiming,
            preference_seed: None,
            phase: Phase::Free,
            next_decision: 0,
            noise: 0.0,
            choice: None,
            action: Action::Rest,
            aim: None,
            drift: 0.0,
            goal: ZERO,
            goal_kind: GoalKind::Fixed,
            way: Way::Lost,
            stroll_ends: None,
            awareness: Awareness::default(),
            triggers: Triggers::default(),
            jam: JamDetector::default(),
        })
    }

    /// The ball's control for the next tick. An attack that is under way plays out with no
    /// thinking; otherwise the mind thinks, and then steers or begins an attack.
    pub(super) fn control(
        &mut self,
        ball: &Ball,
        world: &World,
        blackboard: &mut Blackboard,
    ) -> Control {
        match self.phase {
            Phase::Free => {}
            Phase::Committed { until } => {
                if world.now() >= until {
                    self.phase = Phase::Free;
                }
            }
            Phase::Attacking { line } => {
                if let Some(control) = self.continue_attack(ball, line, world.now()) {
                    return control;
                }
                // The attack is over: choose a new action at once.
                self.phase = Phase::Free;
                self.next_decision = world.now();
            }
        }

        self.think(ball, world, blackboard);

        match self.phase {
            Phase::Free | Phase::Committed { .. } => self.drive(ball, world, blackboard),
            Phase::Attacking { line } => self.begin_attack(ball, line),
        }
    }

    /// Does whichever is due: choosing an action and planning for it, finding the next waypoint, or
    /// picking a new goal. On most ticks nothing is due.
    fn think(&mut self, ball: &Ball, world: &World, blackboard: &mut Blackboard) {
        if world.now() >= self.next_decision || self.has_lost_foe(world) {
            self.decide(ball, world, blackboard);
            self.plan(ball, world, blackboard);
        } else if self.needs_new_waypoint(ball) {
            self.way = blackboard.routes.way(ball, self.goal, self.hunted_player());
        } else if self.needs_new_goal(ball, world.now()) {
            self.plan(ball, world, blackboard);
        }
    }

    /// Whether the player that this ball is hunting has left the board.
    fn has_lost_foe(&self, world: &World) -> bool {
        self.hunted_player()
            .is_some_and(|player| !world.ball(player).on_board())
    }

    pub fn brain_name(&self) -> &str {
        &self.brain.file.name
    }

    /// How the current action is carried out.
    fn style(&self) -> &'static ActionStyle {
        ActionStyle::of(self.action)
    }

    /// The player that this ball is hunting or attacking. `None` while it is not aiming at anyone,
    /// even if it knows of a foe.
    pub fn hunted_player(&self) -> Option<BallId> {
        match self.aim {
            Some(_) => self.awareness.foe.map(|foe| foe.ball),
            None => None,
        }
    }

    /// Whether the ball is in an attack, and so can no longer change its target.
    pub fn is_locked(&self) -> bool {
        matches!(self.phase, Phase::Attacking { .. })
    }

    /// How imminent an attack is: it rises from 0 to 1 as the ball closes the last few tiles to its
    /// attack range. It is 0 if the ball is not aiming at a player, or its dash is not ready.
    pub fn attack_warning(&self, ball: &Ball) -> f32 {
        /// Tiles beyond its range at which the warning begins.
        const WARNING_DISTANCE: f32 = 2.5;
        let Some(aim) = self.aim else {
            return 0.0;
        };
        if !ball.can_dash() {
            return 0.0;
        }
        let player_pos = aim.origin;
        let beyond_range = ball.distance_to(player_pos) - self.wits.range;
        (1.0 - beyond_range / WARNING_DISTANCE).clamp(0.0, 1.0)
    }

    /// Applies the debug overlay's adjustment to how far ahead of a player this ball aims, and
    /// re-aims at once, so that the change shows while the game is paused.
    pub(super) fn retune(&mut self, ball: &Ball, world: &World, blackboard: &mut Blackboard) {
        self.aiming = ball.spec.aiming.offset_by(blackboard.aim_offset);
        // Planning an attack would start it, which must not happen outside a tick of play.
        if self.aim.is_some() && !self.is_locked() && self.action != Action::Attack {
            self.plan(ball, world, blackboard);
        }
    }

    /// The corners of the route that the ball is following, ending at its goal. Empty if it has
    /// none.
    pub(super) fn route(&self, ball: &Ball, routes: &mut Routes) -> Vec<Vec2> {
        match self.way {
            Way::Straight => vec![self.goal],
            Way::Via(_) => routes.corners(ball, self.goal, self.hunted_player()),
            Way::Lost => Vec::new(),
        }
    }
}
