//! From a mind's action to a goal, and a way there.

use std::f32::consts::TAU;

use rand::RngExt;

use super::{Mind, Shared};
use crate::ai::aim::{Approach, Intercept};
use crate::ai::arms::firing_spot;
use crate::ai::errands::refuge;
use crate::ai::quarry::Quarry;
use crate::ai::{Aim, Way};
use crate::grid::{Cell, Vec2, ZERO, across, heading, unit};
use crate::sim::{Ball, Role, World, ticks};
use crate::tuning::{Action, AimKind, Tile};

impl Mind {
    /// Turns the action into a goal, and finds the way there.
    pub(super) fn plan(&mut self, ball: &Ball, world: &World, shared: &mut Shared) {
        (self.aim, self.tracking) = (None, false);
        let player = self.watch.quarry.map(|(_, player)| &world.balls[player]);
        let goal = match self.action {
            Action::Rest | Action::UseFirst | Action::UseSecond => None,
            Action::Meander | Action::Wander => return self.stroll(ball, world, shared),
            Action::Hunt | Action::CutOff | Action::Attack => self.pursue(ball, world, shared),
            Action::Flee => self
                .watch
                .threat
                .map(|threat| refuge(ball, threat, &shared.routes)),
            Action::Fight | Action::BackOff => {
                player.map(|foe| match world.in_sight(ball.pos, foe.pos) {
                    true => shared.routes.clip(
                        ball.pos,
                        firing_spot(ball, foe, self.action == Action::BackOff, world.tick),
                    ),
                    false => foe.pos,
                })
            }
            Action::Claim => self.senses(ball, world, shared).tile_to_claim(),
            Action::Exit => self
                .senses(ball, world, shared)
                .zone(|zone| zone.role == Role::Exit)
                .map(|(_, zone)| zone.pos),
            Action::Unlock => self
                .senses(ball, world, shared)
                .zone(|zone| zone.role == Role::Lock)
                .map(|(_, zone)| zone.pos),
            Action::Shelter => self
                .senses(ball, world, shared)
                .shelter()
                .map(|(_, zone)| zone.pos),
            Action::Collect => self
                .senses(ball, world, shared)
                .best_loot()
                .map(|(_, pos)| pos),
            Action::Paint => self.senses(ball, world, shared).fresh_floor(),
            Action::Guard => Some(ball.home.centre()),
            Action::Forage => self
                .senses(ball, world, shared)
                .nearest_paint()
                .map(|(at, _)| at.centre()),
            Action::Mate => self
                .senses(ball, world, shared)
                .nearest_mate()
                .map(|mate| mate.pos),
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
            self.lock = Some(unit(
                if target == ball.pos {
                    aim.origin
                } else {
                    target
                } - ball.pos,
            ));
            return Some(target);
        }
        // A forecast has already been round the walls, so its end need only be somewhere to roll.
        let sound = self.kind == AimKind::Intercept && terrain.enter(Cell::at(target)).is_some();
        let mut goal = if sound {
            target
        } else {
            terrain.clip(aim.origin, target)
        };
        if self.action == Action::CutOff {
            goal = terrain.clip(
                goal,
                goal + flank(ball, aim.origin, &shared.quarries[self.watch.quarry?.0]),
            );
        }
        self.tracking = goal == target;
        Some(goal)
    }

    fn take_aim(
        &mut self,
        ball: &Ball,
        attacks: bool,
        world: &World,
        shared: &mut Shared,
    ) -> Option<Aim> {
        let (index, player) = self.watch.quarry?;
        let (quarry, player, delay) = (
            &mut shared.quarries[index],
            &world.balls[player],
            ticks(ball.stats.reaction),
        );
        self.aim = Some(match self.kind {
            AimKind::Direct => Aim::direct(player),
            AimKind::Lead => Aim::lead(player, quarry.thumb(delay).stick, &self.aiming),
            AimKind::Intercept => {
                let (forecast, approach) = (
                    quarry.forecast(world, delay),
                    if attacks {
                        Approach::Strike
                    } else {
                        Approach::Roll
                    },
                );
                let met = Intercept::solve(
                    ball,
                    player,
                    approach,
                    &self.aiming,
                    forecast,
                    world,
                    &shared.routes,
                );
                self.drift = met.drift;
                met.aim
            }
        });
        self.aim
    }

    /// Keeps the aim true between decisions. Only `intercept` is too costly to solve every tick:
    /// its two vectors ride along with the player.
    pub(super) fn follow_target(&mut self, ball: &Ball, world: &World, shared: &mut Shared) {
        let (Some(aim), Some((_, player))) = (&mut self.aim, self.watch.quarry) else {
            return;
        };
        aim.origin = world.balls[player].pos;
        let aim = if self.kind == AimKind::Lead {
            self.take_aim(ball, false, world, shared)
        } else {
            self.aim
        };
        if let Some(aim) = aim.filter(|_| self.tracking) {
            self.goal = aim.target();
        }
    }

    /// Takes up new intensities at once, so that a paused game shows them.
    pub(in crate::ai) fn retune(&mut self, ball: &Ball, world: &World, shared: &mut Shared) {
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
                ball.pos + heading(dice.random_range(0.0..TAU)) * dice.random_range(1.0..4.5f32),
            )
        };
        let good = |at: &Cell| {
            let still = !matches!(world.board.tile(*at), Tile::Conveyor(_));
            still
                && *at != ball.cell()
                && routes
                    .terrain
                    .is_clear(ball.pos, at.centre(), ball.stats.radius)
        };
        match (0..4).map(spot).find(good) {
            Some(at) => (self.goal, self.way) = (at.centre(), Way::Straight),
            None => self.idles_until = 0,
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
    let (count, lean) = quarry.ahead_of(ball).fold((0, 0.0), |(count, lean), ally| {
        (count + 1, lean + ally.dot(&side))
    });
    // In single file there is no telling which side is free, so they take turns.
    let left = if lean.abs() > 0.5 {
        lean < 0.0
    } else {
        count % 2 == 0
    };
    let width = (offset.norm() - CLOSE).clamp(0.0, 4.0 + count as f32);
    if count == 0 {
        ZERO
    } else {
        side * if left { width } else { -width }
    }
}
