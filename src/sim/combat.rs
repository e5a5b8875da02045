//! Dashes, attacks, pulses and what comes of a collision.

use super::physics::Touch;
use super::{BallId, Control, Event, Need, Strike, Tick, World, ticks};
use crate::grid::{Cell, Vec2, ZERO, crossings, unit};
use crate::tuning::{Effect, Mechanism};

/// Tiles a second. A slower meeting is a touch, and not worth an event.
const AUDIBLE: f32 = 1.0;

impl World {
    /// Moves a ball's strike along, and returns the velocity that it adds in this tick.
    pub(super) fn strike(&mut self, id: BallId, asked: bool) -> Vec2 {
        let (ball, now) = (&mut self.balls[id], self.tick);
        let (stats, pos) = (ball.stats, ball.pos);
        // With the stick at rest, a dash follows the roll; with no roll either, it is not spent.
        let way = unit(if ball.stick == ZERO {
            ball.vel
        } else {
            ball.stick
        });
        let (next, lasts) = match ball.strike {
            Strike::Ready if !asked || !ball.can_dash() => return ZERO,
            Strike::Ready if stats.windup > 0.0 => (Strike::WindingUp, stats.windup),
            Strike::Ready if way == ZERO => return ZERO,
            Strike::Ready => (Strike::Striking, stats.commit),
            _ if now < ball.strike_until => return ZERO,
            Strike::WindingUp => (Strike::Striking, stats.commit),
            Strike::Striking => (Strike::Recovering, stats.cooldown),
            Strike::Recovering => (Strike::Ready, 0.0),
        };
        (ball.strike, ball.strike_until) = (next, now + ticks(lasts));
        match next {
            Strike::WindingUp => self.events.push(Event::WoundUp { ball: id, pos }),
            Strike::Striking => {
                self.events.push(Event::Dashed { ball: id, pos });
                return way * stats.burst;
            }
            Strike::Recovering if stats.pulse > 0.0 => {
                self.unleash(
                    id,
                    Mechanism::Pulse,
                    Effect {
                        power: stats.pulse,
                        reach: stats.pulse_radius,
                        ..Effect::default()
                    },
                );
            }
            _ => {}
        }
        ZERO
    }

    /// Whether no wall stands between two points.
    pub fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        !crossings(from, to).any(|(at, _)| self.board.tile(at).is_solid())
    }

    /// Deals with everything that a ball pressed on in this tick.
    pub(super) fn collide(&mut self, id: BallId, control: &impl Fn(BallId) -> Control) {
        let Some(body) = self.balls[id].body else {
            return;
        };
        for touch in self.physics.touches(body).collect::<Vec<_>>() {
            let ball = &self.balls[id];
            match touch {
                Touch::Wall(towards) => {
                    let (pos, speed) = (
                        ball.pos + towards * ball.stats.radius,
                        ball.approach.dot(&towards),
                    );
                    self.events
                        .extend((speed > AUDIBLE).then_some(Event::Bounced {
                            ball: id,
                            pos,
                            speed,
                        }));
                }
                Touch::Bumper(cell) => {
                    let away = unit(ball.pos - cell.centre());
                    self.knock(
                        id,
                        away * (self.rules.bumper_speed - ball.vel.dot(&away)).max(0.0),
                    );
                    self.events.push(Event::Bumped { ball: id, cell });
                }
                Touch::Ball(other) => {
                    // Each pair is met from both ends: a player speaks for it, or else the elder.
                    let rank = |id: BallId| (!self.balls[id].paints(), id);
                    if rank(id) < rank(other) && ball.on_board() && self.balls[other].on_board() {
                        self.meet(id, other);
                    }
                    if control(id).tend == Some(Need::Breeding) {
                        self.breed(id, other);
                    }
                }
            }
        }
    }

    fn meet(&mut self, a: BallId, b: BallId) {
        let (first, second) = (&self.balls[a], &self.balls[b]);
        let normal = unit(second.pos - first.pos);
        let speeds = [first.approach.dot(&normal), -second.approach.dot(&normal)];
        let (pos, speed) = (first.pos + normal * first.radius(), speeds[0] + speeds[1]);
        let foes = first.side != second.side;
        let first_contact = foes && self.first_contact.is_none();
        if speed > AUDIBLE || first_contact {
            self.events.push(Event::Hit {
                ball: a,
                other: b,
                pos,
                speed,
            });
        }
        if foes {
            self.first_contact.get_or_insert(self.tick);
            for (by, ball) in [(a, b), (b, a)]
                .into_iter()
                .filter(|&(by, ball)| self.could_swallow(by, ball))
                .collect::<Vec<_>>()
            {
                self.remove(ball, Event::Swallowed { ball, by, pos });
            }
            self.ram(a, b, speeds[0], pos);
            self.ram(b, a, speeds[1], pos);
        }
    }

    /// Cracks `victim` if `rammer`, driving into it at `speed`, has earned that.
    fn ram(&mut self, rammer: BallId, victim: BallId, speed: f32, pos: Vec2) {
        let (by, ball) = (&self.balls[rammer], &self.balls[victim]);
        let striking = by.strike == Strike::Striking;
        let cracks = match by.paints() {
            true => striking || speed >= self.rules.ram_speed,
            // A dash beats an attack that it meets, which rewards nerve.
            false => striking && speed > 0.0 && ball.strike != Strike::Striking,
        };
        let outright = striking && ball.stats.fragile > 0.0;
        if !cracks || !ball.on_board() || (self.tick < ball.immune_until && !outright) {
            return;
        }
        let damage = if outright {
            ball.stats.toughness / by.stats.might
        } else {
            1.0
        };
        self.balls[victim].immune_until = self.tick + ticks(self.rules.immunity);
        self.events.push(Event::Cracked {
            ball: victim,
            by: rammer,
            pos,
        });
        self.wound(rammer, victim, damage);
    }

    /// Takes health from `victim`. If that breaks it, it bursts into the breaker's paint.
    pub(super) fn wound(&mut self, by: BallId, victim: BallId, damage: f32) {
        let sheltered = self
            .zones
            .iter()
            .any(|zone| zone.shelters(&self.balls[victim]));
        let damage = damage * self.balls[by].stats.might * if sheltered { 0.5 } else { 1.0 };
        let ball = &mut self.balls[victim];
        if damage == 0.0 || self.tick < ball.anchored_until || ball.immune_until == Tick::MAX {
            return;
        }
        (ball.damage, ball.hurt_at) = (ball.damage + damage, Some(self.tick));
        if ball.health() < 1e-4 && ball.on_board() {
            let pos = ball.pos;
            self.remove(victim, Event::Broke { ball: victim, pos });
            self.splash(by, pos, self.rules.splash);
        }
    }

    /// Covers the floor within `reach` of `pos` in a ball's paint.
    pub(super) fn splash(&mut self, ball: BallId, pos: Vec2, reach: f32) {
        for cell in Cell::at(pos).within(reach as i32 + 1) {
            if (cell.centre() - pos).norm() <= reach && self.in_sight(pos, cell.centre()) {
                self.coat(ball, cell);
            }
        }
    }
}
