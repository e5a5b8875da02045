//! One computer ball: it decides now and then, plans a way, and steers every tick.

mod drive;
mod plan;

use std::sync::Arc;

use rand::RngExt;

use super::arms::Arms;
use super::awareness::Awareness;
use super::choose::choose;
use super::quarry::Quarry;
use super::routes::Way;
use super::senses::Senses;
use super::{Aim, GameRng, Routes};
use crate::grid::{Cell, Vec2, ZERO};
use crate::sim::{Ball, BallId, Control, Strike, Tick, World, ticks};
use crate::tuning::{Action, AimKind, AimOffset, Aiming, BallSpec, Brain};

/// What all minds have in common.
pub struct Shared {
    pub routes: Routes,
    pub quarries: Vec<Quarry>,
    pub trim: AimOffset,
    pub dice: GameRng,
}

impl Shared {
    pub fn observe(&mut self, world: &World, minds: &[Option<Mind>]) {
        self.routes.update(world);
        self.quarries.extend(
            world.painters[self.quarries.len()..]
                .iter()
                .copied()
                .map(Quarry::new),
        );
        self.quarries
            .iter_mut()
            .for_each(|quarry| quarry.observe(world, minds));
    }
}

pub struct Mind {
    pub(super) brain: Arc<Brain>,
    /// The brain's choice that it is following.
    pub choice: Option<usize>,
    pub action: Action,
    /// What it steers by, while it hunts or attacks.
    pub aim: Option<Aim>,
    /// Where it is making for: its target, moved out of any wall or pit.
    pub goal: Vec2,
    /// The line of an attack, fixed as the target is locked.
    lock: Option<Vec2>,
    way: Way,
    /// Whether `goal` is the target itself, and so moves with it between decisions.
    tracking: bool,
    /// Seconds of its own velocity that it allows for.
    drift: f32,
    watch: Awareness,
    arms: Arms,
    /// From 0 to 1, drawn once: its taste among errands that are otherwise alike.
    whim: Option<f32>,
    kind: AimKind,
    aiming: Aiming,
    luck: f32,
    thinks_at: Tick,
    held_until: Tick,
    /// When a stroll or a rest is over.
    idles_until: Tick,
    /// Where it last was a tile or more from here, and when.
    anchor: (Vec2, Tick),
    /// Until when it is dashing out of a jam.
    breaking_out: Tick,
}

impl Mind {
    pub(super) fn new(spec: &BallSpec) -> Option<Mind> {
        Some(Mind {
            brain: spec.brain.clone()?,
            choice: None,
            action: Action::Rest,
            aim: None,
            goal: ZERO,
            lock: None,
            way: Way::Lost,
            tracking: false,
            drift: 0.0,
            watch: Awareness::default(),
            arms: Arms::default(),
            whim: None,
            kind: spec.aim,
            aiming: spec.aiming,
            luck: 0.0,
            thinks_at: 0,
            held_until: 0,
            idles_until: 0,
            anchor: (ZERO, 0),
            breaking_out: 0,
        })
    }

    /// The player that it is after.
    pub fn hunts(&self) -> Option<BallId> {
        self.aim.and(self.watch.quarry).map(|(_, player)| player)
    }

    pub fn is_locked(&self) -> bool {
        self.lock.is_some()
    }

    /// From 0 to 1 as a ball that is ready to attack closes the last few tiles to its range.
    pub fn menace(&self, ball: &Ball) -> f32 {
        const WARNING: f32 = 2.5;
        let beyond = |aim: Aim| ((aim.origin - ball.pos).norm() - ball.stats.range) / WARNING;
        self.aim
            .filter(|_| ball.can_dash())
            .map_or(0.0, |aim| (1.0 - beyond(aim)).clamp(0.0, 1.0))
    }

    pub(super) fn control(&mut self, ball: &Ball, world: &World, shared: &mut Shared) -> Control {
        if let Some(line) = self.lock {
            match ball.strike {
                // The last tick of a wind-up sets the direction of the lunge.
                Strike::WindingUp if world.tick + 1 < ball.strike_until => return Control::stop(),
                Strike::WindingUp | Strike::Striking => return self.lunge(ball, line),
                _ => (self.lock, self.thinks_at, self.held_until) = (None, 0, 0),
            }
        }
        let lost_quarry = self
            .hunts()
            .is_some_and(|player| !world.balls[player].on_board());
        if world.tick >= self.thinks_at || lost_quarry {
            self.decide(ball, world, shared, lost_quarry);
            self.plan(ball, world, shared);
        } else if matches!(self.way, Way::Via(point) if ball.cell() == Cell::at(point) || ball.was == ball.pos)
        {
            self.way = shared.routes.way(ball, self.goal, self.hunts());
        } else if self.needs_new_plan(ball, world) {
            self.plan(ball, world, shared);
        }
        if let Some(line) = self.lock {
            let opening = if ball.stats.windup > 0.0 {
                Control::stop()
            } else {
                self.lunge(ball, line)
            };
            return Control {
                dash: true,
                ..opening
            };
        }
        self.follow_target(ball, world, shared);
        let mut control = self.steer(ball, world, &shared.routes);
        control.dash |= world.tick < self.breaking_out
            && control.brake == 0.0
            && !shared.routes.terrain.is_risky(ball);
        if ball.spec.is_armed() {
            let at_will = matches!(
                self.action,
                Action::Fight | Action::BackOff | Action::Exit | Action::Unlock
            );
            self.arms
                .operate(&mut control, at_will, ball, &self.watch, world, shared);
        }
        control
    }

    /// Whether the errand has moved on sooner than the next decision.
    fn needs_new_plan(&self, ball: &Ball, world: &World) -> bool {
        let entered = || ball.cell() != Cell::at(ball.was);
        match self.action {
            Action::Collect | Action::Paint => (self.goal - ball.pos).norm() < 0.45 && entered(),
            Action::Claim => entered(),
            Action::Fight | Action::BackOff => world.tick.is_multiple_of(24),
            _ => false,
        }
    }

    fn decide(&mut self, ball: &Ball, world: &World, shared: &mut Shared, forced: bool) {
        // Balls think on different ticks, so that no tick bears them all.
        let interval = ticks(ball.stats.think).max(1);
        self.thinks_at = world.tick + interval - (world.tick + ball.id as Tick) % interval;
        if ball.born == world.tick {
            self.aiming = ball.spec.aiming.trimmed(shared.trim);
        }
        self.watch.look(ball, world, &shared.quarries);
        if self.is_jammed(ball, world) {
            (self.action, self.held_until, self.breaking_out) = (
                Action::Flee,
                world.tick + ticks(0.6),
                world.tick + ticks(0.6),
            );
        }
        if world.tick < self.breaking_out {
            // Away from whoever is in the way or, with nobody there, on the way that it is rolling.
            self.watch.threat = Some(
                world
                    .neighbour(ball, 3.0)
                    .map_or(ball.pos - ball.vel, |other| other.pos),
            );
        }
        if world.tick < self.held_until && !forced {
            return;
        }
        let roll;
        (self.luck, roll) = shared.dice.random();
        self.whim.get_or_insert(self.luck);
        let choice = choose(&self.brain, &mut self.senses(ball, world, shared), roll);
        let (action, commit) = choice
            .map(|index| &self.brain.choices[index])
            .map_or((Action::Rest, 0.0), |it| (it.action, it.commit));
        // An ability is used in passing: the errand goes on.
        if let Some(slot) = [Action::UseFirst, Action::UseSecond]
            .iter()
            .position(|&it| it == action)
        {
            (self.choice, self.arms.called) = (choice, Some((slot, world.tick + ticks(0.5))));
            self.action = if self.action == Action::Attack {
                Action::Hunt
            } else {
                self.action
            };
            return;
        }
        if action != self.action {
            self.idles_until = 0;
        }
        (self.choice, self.action, self.held_until) = (choice, action, world.tick + ticks(commit));
    }

    /// Whether an errand has got nowhere for a while, as when two balls push for the same tile.
    fn is_jammed(&mut self, ball: &Ball, world: &World) -> bool {
        // Painting a patch means staying near it.
        let patience = if self.action == Action::Claim {
            2.5
        } else {
            1.0
        };
        let on_errand = ball.paints()
            && matches!(
                self.action,
                Action::Paint | Action::Collect | Action::Flee | Action::Hunt | Action::Claim
            );
        let moved = (ball.pos - self.anchor.0).norm_squared() > 1.5;
        let jammed = on_errand && !moved && world.tick > self.anchor.1 + ticks(patience);
        if jammed || moved || !on_errand {
            self.anchor = (ball.pos, world.tick);
        }
        jammed
    }

    pub(super) fn senses<'a>(
        &self,
        ball: &'a Ball,
        world: &'a World,
        shared: &'a mut Shared,
    ) -> Senses<'a> {
        let quarry = self.watch.quarry.map(|(index, _)| &shared.quarries[index]);
        Senses {
            ball,
            world,
            routes: &mut shared.routes,
            quarry,
            watch: self.watch,
            luck: self.luck,
            whim: self.whim.unwrap_or(0.0),
        }
    }
}
