//! One computer ball: it decides now and then, plans a way, and steers every tick.

use std::f32::consts::TAU;
use std::sync::Arc;

use rand::RngExt;

use super::aim::{Approach, Intercept};
use super::arms::{Arms, firing_spot};
use super::choose::choose;
use super::errands::refuge;
use super::quarry::Quarry;
use super::routes::Way;
use super::senses::Senses;
use super::watch::Watch;
use super::{Aim, Dice, Routes, steer};
use crate::grid::{Cell, Vec2, ZERO, across, heading, unit};
use crate::sim::{Ball, BallId, Control, Need, Role, Strike, Tick, World, ticks};
use crate::tuning::{Action, AimKind, Aiming, BallSpec, Brain, Tile, Trim};

/// What all minds have in common.
pub struct Shared {
    pub routes: Routes,
    pub quarries: Vec<Quarry>,
    pub trim: Trim,
    pub dice: Dice,
}

impl Shared {
    pub fn observe(&mut self, world: &World, minds: &[Option<Mind>]) {
        self.routes.update(world);
        self.quarries.extend(world.painters[self.quarries.len()..].iter().copied().map(Quarry::new));
        self.quarries.iter_mut().for_each(|quarry| quarry.observe(world, minds));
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
    watch: Watch,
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
            watch: Watch::default(),
            arms: Arms::default(),
            whim: None,
            kind: spec.aim,
            aiming: spec.aiming,
            luck: 0.0,
            thinks_at: 0,
            held_until: 0,
            idles_until: 0,
            anchor: (ZERO, 0),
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
        self.aim.filter(|_| ball.can_dash()).map_or(0.0, |aim| (1.0 - beyond(aim)).clamp(0.0, 1.0))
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
        let lost_quarry = self.hunts().is_some_and(|player| !world.balls[player].on_board());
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
            let opening = if ball.stats.windup > 0.0 { Control::stop() } else { self.lunge(ball, line) };
            return Control { dash: true, ..opening };
        }
        self.follow_target(ball, world, shared);
        let mut control = self.steer(ball, world, &shared.routes);
        if ball.spec.is_armed() {
            let at_will =
                matches!(self.action, Action::Fight | Action::BackOff | Action::Exit | Action::Unlock);
            self.arms.operate(&mut control, at_will, ball, &self.watch, world, shared);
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
            (self.action, self.idles_until, self.held_until) = (Action::Meander, 0, world.tick + ticks(0.6));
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
        if let Some(slot) = [Action::UseFirst, Action::UseSecond].iter().position(|&it| it == action) {
            (self.choice, self.arms.called) = (choice, Some((slot, world.tick + ticks(0.5))));
            self.action = if self.action == Action::Attack { Action::Hunt } else { self.action };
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
        let patience = if self.action == Action::Claim { 2.5 } else { 0.6 };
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

    pub(super) fn senses<'a>(&self, ball: &'a Ball, world: &'a World, shared: &'a mut Shared) -> Senses<'a> {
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

    /// Turns the action into a goal, and finds the way there.
    fn plan(&mut self, ball: &Ball, world: &World, shared: &mut Shared) {
        (self.aim, self.tracking) = (None, false);
        let player = self.watch.quarry.map(|(_, player)| &world.balls[player]);
        let goal = match self.action {
            Action::Rest | Action::UseFirst | Action::UseSecond => None,
            Action::Meander | Action::Wander => return self.stroll(ball, world, shared),
            Action::Hunt | Action::CutOff | Action::Attack => self.pursue(ball, world, shared),
            Action::Flee => self.watch.threat.map(|threat| refuge(ball, threat, &shared.routes)),
            Action::Fight | Action::BackOff => player.map(|foe| match world.in_sight(ball.pos, foe.pos) {
                true => shared
                    .routes
                    .clip(ball.pos, firing_spot(ball, foe, self.action == Action::BackOff, world.tick)),
                false => foe.pos,
            }),
            Action::Claim => self.senses(ball, world, shared).tile_to_claim(),
            Action::Exit => self
                .senses(ball, world, shared)
                .zone(|zone| zone.role == Role::Exit)
                .map(|(_, zone)| zone.pos),
            Action::Unlock => self
                .senses(ball, world, shared)
                .zone(|zone| zone.role == Role::Lock)
                .map(|(_, zone)| zone.pos),
            Action::Shelter => self.senses(ball, world, shared).shelter().map(|(_, zone)| zone.pos),
            Action::Collect => self.senses(ball, world, shared).best_loot().map(|(_, pos)| pos),
            Action::Paint => self.senses(ball, world, shared).fresh_floor(),
            Action::Guard => Some(ball.home.centre()),
            Action::Forage => self.senses(ball, world, shared).nearest_paint().map(|(at, _)| at.centre()),
            Action::Mate => self.senses(ball, world, shared).nearest_mate().map(|mate| mate.pos),
        };
        self.goal = goal.unwrap_or(ball.pos);
        self.way = match goal {
            Some(_) if self.is_locked() => Way::Straight,
            Some(goal) => shared.routes.way(ball, goal, self.hunts()),
            // With nothing to go to, looking about is better than waiting.
            None if self.action != Action::Rest => return self.stroll(ball, world, shared),
            None => Way::Lost,
        };
    }

    /// Takes aim, locks it if this is an attack, and returns the point to make for.
    fn pursue(&mut self, ball: &Ball, world: &World, shared: &mut Shared) -> Option<Vec2> {
        let attacks = self.action == Action::Attack && ball.can_dash();
        let aim = self.take_aim(ball, attacks, world, shared)?;
        let (target, terrain) = (aim.target(), &shared.routes.terrain);
        if attacks {
            self.lock = Some(unit(if target == ball.pos { aim.origin } else { target } - ball.pos));
            return Some(target);
        }
        // A forecast has already been round the walls, so its end need only be somewhere to roll.
        let sound = self.kind == AimKind::Intercept && terrain.enter(Cell::at(target)).is_some();
        let mut goal = if sound { target } else { terrain.clip(aim.origin, target) };
        if self.action == Action::CutOff {
            goal = terrain.clip(goal, goal + flank(ball, aim.origin, &shared.quarries[self.watch.quarry?.0]));
        }
        self.tracking = goal == target;
        Some(goal)
    }

    fn take_aim(&mut self, ball: &Ball, attacks: bool, world: &World, shared: &mut Shared) -> Option<Aim> {
        let (index, player) = self.watch.quarry?;
        let (quarry, player, delay) =
            (&mut shared.quarries[index], &world.balls[player], ticks(ball.stats.reaction));
        self.aim = Some(match self.kind {
            AimKind::Direct => Aim::direct(player),
            AimKind::Lead => Aim::lead(player, quarry.thumb(delay).stick, &self.aiming),
            AimKind::Intercept => {
                let (forecast, approach) =
                    (quarry.forecast(world, delay), if attacks { Approach::Strike } else { Approach::Roll });
                let met =
                    Intercept::solve(ball, player, approach, &self.aiming, forecast, world, &shared.routes);
                self.drift = met.drift;
                met.aim
            }
        });
        self.aim
    }

    /// Keeps the aim true between decisions. Only `intercept` is too costly to solve every tick:
    /// its two vectors ride along with the player.
    fn follow_target(&mut self, ball: &Ball, world: &World, shared: &mut Shared) {
        let (Some(aim), Some((_, player))) = (&mut self.aim, self.watch.quarry) else { return };
        aim.origin = world.balls[player].pos;
        let aim =
            if self.kind == AimKind::Lead { self.take_aim(ball, false, world, shared) } else { self.aim };
        if let Some(aim) = aim.filter(|_| self.tracking) {
            self.goal = aim.target();
        }
    }

    /// Takes up new intensities at once, so that a paused game shows them.
    pub(super) fn retune(&mut self, ball: &Ball, world: &World, shared: &mut Shared) {
        self.aiming = ball.spec.aiming.trimmed(shared.trim);
        if self.aim.is_some() && !self.is_locked() && self.action != Action::Attack {
            self.plan(ball, world, shared);
        }
    }

    /// Picks a nearby spot to roll to or, every other time when wandering, a rest.
    fn stroll(&mut self, ball: &Ball, world: &World, shared: &mut Shared) {
        let rolling = self.way == Way::Straight;
        let arrived = rolling && (self.goal - ball.pos).norm_squared() < 0.4;
        if world.tick < self.idles_until && !arrived {
            return;
        }
        let Shared { dice, routes, .. } = shared;
        self.idles_until = world.tick + ticks(dice.random_range(1.5..3.5));
        self.way = Way::Lost;
        if self.action == Action::Wander && rolling {
            self.idles_until = world.tick + ticks(dice.random_range(0.4..1.2));
            return;
        }
        let spot = |_| {
            Cell::at(
                ball.pos
                    + heading(dice.random_range(0.0..TAU))
                        * dice.random_range(1.0..4.5f32).max(if ball.paints() { 3.0 } else { 0.0 }),
            )
        };
        let good = |at: &Cell| {
            let still = !matches!(world.board.tile(*at), Tile::Conveyor(_));
            still && *at != ball.cell() && routes.terrain.is_clear(ball.pos, at.centre(), ball.stats.radius)
        };
        let tries = if ball.paints() { 24 } else { 4 };
        match (0..tries).map(spot).find(good) {
            Some(at) => (self.goal, self.way) = (at.centre(), Way::Straight),
            None => self.idles_until = 0,
        }
    }

    /// Drives at the locked target, and on along the same line once past it.
    fn lunge(&self, ball: &Ball, line: Vec2) -> Control {
        let left = self.goal - ball.pos;
        Control::push(if left.dot(&line) > ball.stats.radius { unit(left) } else { line })
    }

    fn steer(&self, ball: &Ball, world: &World, routes: &Routes) -> Control {
        let mut control = match (self.way, self.action) {
            (Way::Via(point), _) => steer::along(ball, point),
            (
                Way::Straight,
                Action::Guard | Action::Forage | Action::Exit | Action::Unlock | Action::Shelter,
            ) => steer::onto(ball, self.goal),
            (Way::Straight, _) if self.aim.is_none() => steer::along(ball, self.goal),
            // With no route to the player, it comes as near as the board lets it.
            (_, _) if self.aim.is_some() => steer::at(ball, self.goal, self.drift),
            (_, _) => Control { brake: 0.3, ..steer::onto(ball, ball.cell().centre()) },
        };
        if let Some(player) =
            self.hunts().map(|player| &world.balls[player]).filter(|_| self.menace(ball) > 0.0)
        {
            let closing = (ball.vel - player.vel).dot(&unit(player.pos - ball.pos));
            control.brake = f32::from(closing > ball.stats.stalk && ball.vel.dot(&control.stick) > 1.0);
        }
        control.tend = match self.action {
            Action::Wander => Some(Need::Play),
            Action::Forage => Some(Need::Food),
            Action::Mate => Some(Need::Breeding),
            _ => None,
        };

        if !routes.terrain.is_risky(ball) {
            return control;
        }
        let on_crumble = world.board.tile(ball.cell()) == Tile::Crumble;
        let drop = |at: Cell| match world.board.tile(at) {
            Tile::Crumble => !on_crumble || world.board.is_open(at),
            tile => matches!(tile, Tile::Void | Tile::Bumper),
        };
        steer::short_of(drop, ball, control, world)
    }

    pub(super) fn route(&self, ball: &Ball, routes: &mut Routes) -> Vec<Vec2> {
        match self.way {
            Way::Straight => vec![self.goal],
            Way::Via(_) => routes.corners(ball, self.goal, self.hunts()),
            Way::Lost => Vec::new(),
        }
    }
}

/// How far to the side of its target a ball should head, to come at the player from where the
/// hunters ahead of it do not. It closes in as it nears.
fn flank(ball: &Ball, player: Vec2, quarry: &Quarry) -> Vec2 {
    /// Tiles from the player at which the swing is over.
    const CLOSE: f32 = 2.0;
    let offset = ball.pos - player;
    let side = across(unit(offset));
    let (count, lean) =
        quarry.ahead_of(ball).fold((0, 0.0), |(count, lean), ally| (count + 1, lean + ally.dot(&side)));
    // In single file there is no telling which side is free, so they take turns.
    let left = if lean.abs() > 0.5 { lean < 0.0 } else { count % 2 == 0 };
    let width = (offset.norm() - CLOSE).clamp(0.0, 4.0 + count as f32);
    if count == 0 { ZERO } else { side * if left { width } else { -width } }
}
