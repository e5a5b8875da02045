//! Dashes and attacks, and what comes of a collision.

use super::{Contact, World};
use crate::grid::{Cell, Vec2, ZERO, unit};
use crate::sim::physics::Touch;
use crate::sim::{Ball, BallId, Event, Need, Strike, Tick, ticks};
use crate::tuning::Effect;

/// Tiles a second. A slower meeting is a touch, and not worth an event.
const AUDIBLE_SPEED: f32 = 1.0;

impl World {
    pub fn contact(&self) -> Contact {
        self.contact
    }

    pub fn set_contact(&mut self, contact: Contact) {
        self.contact = contact;
    }

    /// When balls of two sides first touched.
    pub fn first_contact(&self) -> Option<Tick> {
        self.first_contact
    }

    pub fn could_swallow(&self, eater: &Ball, victim: &Ball) -> bool {
        match self.contact {
            Contact::Crack => false,
            Contact::Swallow { ratio } => {
                eater.paints() && victim.paints() && eater.size >= ratio * victim.size
            }
        }
    }

    fn can_be_hurt(&self, ball: &Ball) -> bool {
        match self.contact {
            Contact::Crack => true,
            Contact::Swallow { .. } => !ball.paints(),
        }
    }

    /// Moves a ball's strike along, and returns the velocity that it adds in this tick.
    pub(super) fn advance_strike(&mut self, id: BallId, wants_to_dash: bool) -> Vec2 {
        let ball = self.ball(id);
        // With the stick at rest, a dash follows the roll.
        let direction = unit(if ball.stick == ZERO {
            ball.vel
        } else {
            ball.stick
        });
        let next = match ball.strike {
            Strike::Ready if !wants_to_dash || !ball.can_dash() => return ZERO,
            Strike::Ready if ball.stats.windup > 0.0 => Strike::WindingUp,
            // With nowhere to go, the dash is not spent.
            Strike::Ready if direction == ZERO => return ZERO,
            Strike::Ready => Strike::Striking,
            _ if self.tick < ball.strike_until => return ZERO,
            Strike::WindingUp => Strike::Striking,
            Strike::Striking => Strike::Recovering,
            Strike::Recovering => Strike::Ready,
        };
        let burst = if next == Strike::Striking {
            direction * ball.stats.burst
        } else {
            ZERO
        };
        self.begin_strike_phase(id, next);
        burst
    }

    fn begin_strike_phase(&mut self, id: BallId, phase: Strike) {
        let ball = &mut self.balls[id.index()];
        ball.strike = phase;
        ball.strike_until = self.tick + ticks(phase.seconds(&ball.stats));
        let pos = ball.pos;
        match phase {
            Strike::Ready => {}
            Strike::WindingUp => self.events.push(Event::WoundUp { ball: id, pos }),
            Strike::Striking => self.events.push(Event::Dashed { ball: id, pos }),
            Strike::Recovering => {
                if let Some(power) = ball.stats.pulse {
                    let reach = ball.stats.pulse_radius;
                    self.pulse(
                        id,
                        Effect {
                            power,
                            reach,
                            ..Effect::default()
                        },
                    );
                }
            }
        }
    }

    /// Deals with everything that a ball pressed on in this tick.
    pub(super) fn collide(&mut self, id: BallId, tending: Option<Need>) {
        let Some(body) = self.ball(id).body else {
            return;
        };
        for touch in self.physics.touches(body) {
            match touch {
                Touch::Wall(towards) => self.hit_wall(id, towards),
                Touch::Bumper(cell) => self.hit_bumper(id, cell),
                Touch::Ball(other) => {
                    if self.speaks_for_pair(id, other) {
                        self.meet(id, other);
                    }
                    if tending == Some(Need::Breeding) {
                        self.breed(id, other);
                    }
                }
            }
        }
    }

    fn hit_wall(&mut self, id: BallId, towards: Vec2) {
        let ball = self.ball(id);
        let speed = ball.vel_before_collision.dot(&towards);
        if speed > AUDIBLE_SPEED {
            let pos = ball.pos + towards * ball.stats.radius;
            self.events.push(Event::Bounced {
                ball: id,
                pos,
                speed,
            });
        }
    }

    /// Sends a ball away from a bumper at no less than the bumper's speed.
    fn hit_bumper(&mut self, id: BallId, cell: Cell) {
        let ball = self.ball(id);
        let away = unit(ball.pos - cell.centre());
        let shortfall = (self.rules.bumper_speed - ball.vel.dot(&away)).max(0.0);
        self.knock(id, away * shortfall);
        self.events.push(Event::Bumped { ball: id, cell });
    }

    /// Two balls each find that they touch, so only one deals with it: a team's ball before an
    /// enemy, and otherwise the elder.
    fn speaks_for_pair(&self, id: BallId, other: BallId) -> bool {
        let ball = self.ball(id);
        let other = self.ball(other);
        if !ball.on_board() || !other.on_board() {
            return false;
        }
        if ball.paints() == other.paints() {
            ball.id < other.id
        } else {
            ball.paints()
        }
    }

    /// Reports a collision between two balls, in which foes may swallow or crack each other.
    fn meet(&mut self, first_id: BallId, second_id: BallId) {
        let first = self.ball(first_id);
        let second = self.ball(second_id);
        let normal = unit(second.pos - first.pos);
        let pos = first.pos + normal * first.radius();
        // How fast each was driving into the other.
        let first_speed = first.vel_before_collision.dot(&normal);
        let second_speed = -second.vel_before_collision.dot(&normal);
        let speed = first_speed + second_speed;
        let are_foes = first.side != second.side;

        let is_first_contact = are_foes && self.first_contact.is_none();
        if is_first_contact {
            self.first_contact = Some(self.tick);
        }
        if speed > AUDIBLE_SPEED || is_first_contact {
            self.events.push(Event::Hit {
                ball: first_id,
                other: second_id,
                pos,
                speed,
            });
        }
        if are_foes {
            self.try_to_swallow(first_id, second_id, pos);
            self.try_to_swallow(second_id, first_id, pos);
            self.ram(first_id, second_id, first_speed, pos);
            self.ram(second_id, first_id, second_speed, pos);
        }
    }

    fn try_to_swallow(&mut self, eater: BallId, victim: BallId, pos: Vec2) {
        if self.could_swallow(self.ball(eater), self.ball(victim)) {
            self.remove(
                victim,
                Event::Swallowed {
                    ball: victim,
                    by: eater,
                    pos,
                },
            );
        }
    }

    /// Cracks the victim if the rammer, driving into it at `speed`, has earned that.
    fn ram(&mut self, rammer_id: BallId, victim_id: BallId, speed: f32, pos: Vec2) {
        /// The damage of an ordinary crack.
        const ONE_CRACK: f32 = 1.0;

        let rammer = self.ball(rammer_id);
        let victim = self.ball(victim_id);
        if !victim.on_board()
            || !self.can_be_hurt(victim)
            || !self.earns_crack(rammer, victim, speed)
        {
            return;
        }
        let breaks_outright = rammer.strike == Strike::Striking && victim.stats.fragile;
        let damage = if breaks_outright {
            victim.stats.toughness / rammer.stats.might
        } else if self.tick < victim.immune_until {
            return;
        } else {
            ONE_CRACK
        };
        self.ball_mut(victim_id).immune_until = self.tick + ticks(self.rules.immunity);
        self.events.push(Event::Cracked {
            ball: victim_id,
            by: rammer_id,
            pos,
        });
        self.wound(rammer_id, victim_id, damage);
    }

    /// A team's ball cracks another with a dash or with speed, and an enemy only with its attack.
    fn earns_crack(&self, rammer: &Ball, victim: &Ball, speed: f32) -> bool {
        let is_striking = rammer.strike == Strike::Striking;
        if rammer.paints() {
            return is_striking || speed >= self.rules.ram_speed;
        }
        // A dash beats an attack that it meets, which rewards nerve.
        let is_parried = victim.strike == Strike::Striking;
        is_striking && speed > 0.0 && !is_parried
    }

    /// Takes health from the victim. If that breaks it, it bursts into the attacker's paint.
    pub(super) fn wound(&mut self, attacker: BallId, victim_id: BallId, damage: f32) {
        /// The share of any harm that reaches a ball in its own well.
        const SHELTERED_SHARE: f32 = 0.5;
        /// Less health than this is none, whatever rounding has left.
        const BROKEN: f32 = 1e-4;

        let victim = self.ball(victim_id);
        let mut damage = damage * self.ball(attacker).stats.might;
        if self.wells_sheltering(victim).next().is_some() {
            damage *= SHELTERED_SHARE;
        }
        if damage == 0.0 || self.tick < victim.anchored_until || !self.can_be_hurt(victim) {
            return;
        }

        let victim = &mut self.balls[victim_id.index()];
        victim.damage += damage;
        victim.hurt_at = Some(self.tick);
        if victim.health() < BROKEN && victim.on_board() {
            let pos = victim.pos;
            self.remove(
                victim_id,
                Event::Broke {
                    ball: victim_id,
                    pos,
                },
            );
            self.splash_paint(attacker, pos, self.rules.splash);
        }
    }
}
