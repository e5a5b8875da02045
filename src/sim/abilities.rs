//! The mechanisms behind every ability, and shots in flight.

use super::{BallId, Control, DT, Event, Tick, World, ticks};
use crate::grid::{Cell, Vec2, ZERO, heading, turned, unit};
use crate::level::Side;
use crate::tuning::{Effect, Mechanism};

/// How far one of a ball's two abilities is from its next use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Charge {
    pub ready_at: Tick,
    /// Rounds fired since the last reload.
    pub fired: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub pos: Vec2,
    pub vel: Vec2,
    pub side: Side,
    owner: BallId,
    lands_at: Tick,
    effect: Effect,
}

impl World {
    /// Uses whichever abilities a ball asks for and has ready.
    pub(super) fn use_abilities(&mut self, id: BallId, control: &Control) {
        for slot in (0..2).filter(|&slot| control.abilities[slot]) {
            let (ball, now) = (&mut self.balls[id], self.tick);
            let charge = &mut ball.charges[slot];
            let Some(ability) = ball.spec.abilities[slot]
                .as_ref()
                .filter(|_| now >= charge.ready_at)
            else {
                continue;
            };
            let (mechanism, effect, pos) = (ability.mechanism, ability.effect, ball.pos);
            // A pause as long as a reload is one.
            let fired = 1 + if now - charge.ready_at >= ticks(effect.cooldown) {
                0
            } else {
                charge.fired
            };
            let reloads = fired as f32 >= effect.rounds;
            let wait = ticks(if reloads { effect.cooldown } else { effect.gap }).max(1);
            *charge = Charge {
                ready_at: now + wait,
                fired: if reloads { 0 } else { fired },
            };
            self.events.push(Event::Used {
                ball: id,
                slot,
                mechanism,
                pos,
                reach: effect.reach,
            });
            self.unleash(id, mechanism, effect);
        }
    }

    pub(super) fn unleash(&mut self, id: BallId, mechanism: Mechanism, effect: Effect) {
        let (pos, side, facing) = (
            self.balls[id].pos,
            self.balls[id].side,
            self.balls[id].facing,
        );
        match mechanism {
            Mechanism::Dash => self.knock(id, facing * effect.power),
            Mechanism::Anchor => self.balls[id].anchored_until = self.tick + ticks(effect.lasts),
            Mechanism::Shot => {
                let pellets = effect.pellets.max(1.0);
                for pellet in 0..pellets as u32 {
                    // A fan for many pellets; for one, a stray that needs no dice.
                    let place = if pellets > 1.0 {
                        pellet as f32 / (pellets - 1.0)
                    } else {
                        (self.tick as f32 * 0.618).fract()
                    };
                    let vel = turned(
                        facing,
                        heading((2.0 * place - 1.0) * effect.spread.to_radians()),
                    ) * effect.speed.max(1.0);
                    let lands_at = self.tick + ticks(effect.reach / effect.speed.max(1.0));
                    self.shots.push(Shot {
                        pos,
                        vel,
                        side,
                        owner: id,
                        lands_at,
                        effect,
                    });
                }
            }
            Mechanism::Mend => {
                for friend in self.within_reach(id, effect.reach, true) {
                    self.balls[friend].mend(effect.power);
                }
            }
            Mechanism::Pulse | Mechanism::Splash => {
                if mechanism == Mechanism::Pulse {
                    self.events.push(Event::Pulse {
                        ball: id,
                        pos,
                        radius: effect.reach,
                    });
                } else {
                    self.splash(id, pos, effect.reach);
                }
                for foe in self.within_reach(id, effect.reach, false) {
                    // Hardest when closest.
                    let away = self.balls[foe].pos - pos;
                    let speed = effect.power
                        * (1.0 - 0.5 * away.norm() / (effect.reach + self.balls[foe].radius()));
                    self.strike_with(id, foe, unit(away), speed, effect.damage);
                }
            }
        }
    }

    /// A ball's friends, itself included, or else its foes, that are in reach and in sight.
    fn within_reach(&self, id: BallId, reach: f32, friends: bool) -> Vec<BallId> {
        let source = &self.balls[id];
        let all = if source.paints() || friends {
            (0..self.balls.len()).collect()
        } else {
            self.painters.clone()
        };
        let reached = |other: &BallId| {
            let ball = &self.balls[*other];
            let near = (ball.pos - source.pos).norm() < reach + ball.radius();
            near && ball.on_board()
                && (ball.side == source.side) == friends
                && self.in_sight(source.pos, ball.pos)
        };
        all.into_iter().filter(reached).collect()
    }

    fn strike_with(&mut self, by: BallId, victim: BallId, way: Vec2, speed: f32, damage: f32) {
        if self.tick >= self.balls[victim].shielded_until {
            self.knock(victim, way * speed);
            self.events.push(Event::Knocked {
                ball: victim,
                speed,
            });
            self.wound(by, victim, damage);
        }
    }

    /// Moves each shot on. One paints the tile where it stops: at a foe, a wall, or the end of its reach.
    pub(super) fn fly_shots(&mut self) {
        /// Tiles.
        const RADIUS: f32 = 0.12;
        for mut shot in std::mem::take(&mut self.shots) {
            let next = shot.pos + shot.vel * DT;
            let hits = |ball: &&super::Ball| {
                ball.side != shot.side
                    && (ball.pos - next).norm_squared() < (ball.radius() + RADIUS).powi(2)
            };
            let victim = self.on_board().find(hits).map(|ball| ball.id);
            if let Some(victim) = victim {
                self.strike_with(
                    shot.owner,
                    victim,
                    unit(shot.vel),
                    shot.effect.power,
                    shot.effect.damage,
                );
            } else if self.tick < shot.lands_at && !self.board.tile(Cell::at(next)).is_solid() {
                shot.pos = next;
                self.shots.push(shot);
                continue;
            }
            self.coat(shot.owner, Cell::at(shot.pos));
            self.events.push(Event::Landed {
                ball: shot.owner,
                pos: shot.pos,
            });
        }
    }

    /// Turns a ball to its aim or, with none, the way that it is rolling.
    pub(super) fn face(&mut self, id: BallId, aim: Vec2) {
        let ball = &mut self.balls[id];
        let way = if aim == ZERO && ball.vel.norm_squared() > 0.25 {
            ball.vel
        } else {
            aim
        };
        ball.facing = way
            .try_normalize(1e-3)
            .filter(|way| way.x.is_finite())
            .unwrap_or(ball.facing);
    }
}
