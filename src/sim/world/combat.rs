//! Dashes and attacks, and what comes of a collision.

use super::{ContactRule, World};
use crate::grid::{Cell, Vec2, ZERO, unit};
use crate::sim::physics::Touch;
use crate::sim::{Ball, BallId, Event, Need, Strike, Tick, ticks};
use crate::tuning::Effect;

/// Tiles a second. A slower collision is not reported as an event.
const AUDIBLE_SPEED: f32 = 1.0;

impl World {
    pub fn set_contact_rule(&mut self, rule: ContactRule) {
        self.contact_rule = rule;
    }

    /// The tick on which balls of two different sides first touched, if any have.
    pub fn first_contact(&self) -> Option<Tick> {
        self.first_contact
    }

    /// Whether `eater` is big enough to swallow `victim`. Only balls of teams swallow or are
    /// swallowed, and only in a mode that allows it. The caller checks that they are foes.
    pub fn could_swallow(&self, eater: &Ball, victim: &Ball) -> bool {
        match self.contact_rule {
            ContactRule::Crack => false,
            ContactRule::Swallow { ratio } => {
                eater.paints() && victim.paints() && eater.size >= ratio * victim.size
            }
        }
    }

    /// Whether a ball takes no damage, and instead swallows smaller balls and is swallowed by
    /// bigger ones. That is true of the teams' balls in Turf.
    pub fn plays_by_size(&self, ball: &Ball) -> bool {
        match self.contact_rule {
            ContactRule::Crack => false,
            ContactRule::Swallow { .. } => ball.paints(),
        }
    }

    /// Moves a ball's strike (its dash or attack) to the next phase, if that is due. Returns the
    /// velocity to add in this tick, which is zero except as the strike launches.
    pub(super) fn advance_strike(&mut self, striker: BallId, wants_to_dash: bool) -> Vec2 {
        let ball = self.ball(striker);
        // With the stick at rest, a dash follows the roll.
        let direction = unit(if ball.stick == ZERO {
            ball.vel
        } else {
            ball.stick
        });
        let next_phase = match ball.strike {
            Strike::Ready if !wants_to_dash || !ball.can_dash() => return ZERO,
            Strike::Ready if ball.stats.windup > 0.0 => Strike::WindingUp,
            // With no direction to dash in, the dash stays ready.
            Strike::Ready if direction == ZERO => return ZERO,
            Strike::Ready => Strike::Striking,
            _ if self.tick < ball.strike_until => return ZERO,
            Strike::WindingUp => Strike::Striking,
            Strike::Striking => Strike::Recovering,
            Strike::Recovering => Strike::Ready,
        };
        let burst = if next_phase == Strike::Striking {
            direction * ball.stats.burst
        } else {
            ZERO
        };
        self.begin_strike_phase(striker, next_phase);
        burst
    }

    /// Puts a ball's strike (its dash or attack) into `phase`, and starts that phase's timer.
    /// Winding up and striking are reported. A ball with a pulse (a shock wave that shoves its foes
    /// away) releases it as it starts to recover.
    fn begin_strike_phase(&mut self, striker: BallId, phase: Strike) {
        let ball = &mut self.balls[striker.index()];
        ball.strike = phase;
        ball.strike_until = self.tick + ticks(phase.seconds(&ball.stats));
        let pos = ball.pos;
        match phase {
            Strike::Ready => {}
            Strike::WindingUp => self.events.push(Event::WoundUp { ball: striker, pos }),
            Strike::Striking => self.events.push(Event::Dashed { ball: striker, pos }),
            Strike::Recovering => {
                if let Some(power) = ball.stats.pulse {
                    let reach = ball.stats.pulse_radius;
                    self.pulse(
                        striker,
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

    /// Applies the game's rules to each wall, bumper and ball that a ball pressed on in the last
    /// physics step. If the need that it is `tending` is breeding, it tries to breed with those
    /// balls.
    pub(super) fn resolve_collisions(&mut self, id: BallId, tending: Option<Need>) {
        let Some(body) = self.ball(id).body else {
            return;
        };
        for touch in self.physics.touches(body) {
            match touch {
                Touch::Wall(towards) => self.hit_wall(id, towards),
                Touch::Bumper(cell) => self.hit_bumper(id, cell),
                Touch::Ball(other) => {
                    if self.handles_collision_with(id, other) {
                        self.resolve_ball_collision(id, other);
                    }
                    if tending == Some(Need::Breeding) {
                        self.breed(id, other);
                    }
                }
            }
        }
    }

    /// Reports a bounce if the ball hit the wall fast enough to hear. `towards` is the unit vector
    /// from the ball to the wall. The physics has already made the ball rebound.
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

    /// Whether ball `id` is the one that resolves its collision with `other`. Both balls detect the
    /// contact, so just one is chosen: a team's ball before a wild enemy, and otherwise the lower
    /// id. Neither is chosen if one has left the board.
    fn handles_collision_with(&self, id: BallId, other: BallId) -> bool {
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

    /// Applies the game's rules to a collision between two balls, which the physics has already
    /// bounced apart. Reports the hit, records the game's first contact between foes, and lets each
    /// of two foes swallow or crack the other.
    fn resolve_ball_collision(&mut self, ball_id: BallId, other_id: BallId) {
        let ball = self.ball(ball_id);
        let other = self.ball(other_id);
        let normal = unit(other.pos - ball.pos);
        let pos = ball.pos + normal * ball.radius();
        // How fast each was driving into the other.
        let ball_speed = ball.vel_before_collision.dot(&normal);
        let other_speed = -other.vel_before_collision.dot(&normal);
        let closing_speed = ball_speed + other_speed;
        let are_foes = ball.side != other.side;

        let is_first_contact = are_foes && self.first_contact.is_none();
        if is_first_contact {
            self.first_contact = Some(self.tick);
        }
        // The game's first contact is reported however gentle it is, so the tick in `first_contact`
        // always has a `Hit` to match.
        if closing_speed > AUDIBLE_SPEED || is_first_contact {
            self.events.push(Event::Hit {
                ball: ball_id,
                other: other_id,
                pos,
                speed: closing_speed,
            });
        }
        if are_foes {
            self.try_to_swallow(ball_id, other_id, pos);
            self.try_to_swallow(other_id, ball_id, pos);
            // After a swallow neither ram does anything, since balls that can swallow or be
            // swallowed take no damage. A ball that the first ram breaks still rams back.
            self.ram(ball_id, other_id, ball_speed, pos);
            self.ram(other_id, ball_id, other_speed, pos);
        }
    }

    /// Takes `victim` off the board if `eater` can swallow it. `pos` is where they touched.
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

    /// Cracks (damages) the victim if the rammer, driving into it at `speed` tiles a second, hit
    /// hard enough. A crack leaves the victim briefly immune to more, but a dash or an attack
    /// breaks a fragile victim even then. `pos` is where they touched.
    fn ram(&mut self, rammer_id: BallId, victim_id: BallId, speed: f32, pos: Vec2) {
        /// The damage of an ordinary crack.
        const ONE_CRACK: f32 = 1.0;

        let rammer = self.ball(rammer_id);
        let victim = self.ball(victim_id);
        if !victim.on_board()
            || self.plays_by_size(victim)
            || !self.earns_crack(rammer, victim, speed)
        {
            return;
        }
        let breaks_outright = rammer.strike == Strike::Striking && victim.stats.fragile;
        let damage = if breaks_outright {
            // `wound` multiplies by the might again, giving the victim's whole toughness.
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

    /// Whether `rammer`, driving into `victim` at `speed` tiles a second, cracks it. A team's ball
    /// must be dashing or fast enough. A wild enemy must be attacking, and moving towards the
    /// victim.
    fn earns_crack(&self, rammer: &Ball, victim: &Ball, speed: f32) -> bool {
        let is_striking = rammer.strike == Strike::Striking;
        if rammer.paints() {
            return is_striking || speed >= self.rules.ram_speed;
        }
        // A victim that is dashing parries an enemy's attack.
        let is_parried = victim.strike == Strike::Striking;
        is_striking && speed > 0.0 && !is_parried
    }

    /// Deals `damage`, multiplied by the attacker's might, to the victim. If that breaks the
    /// victim, it leaves the board in a splash of the attacker's paint. No damage is done to a
    /// victim that is anchored by its ability, or that can only be swallowed, as in Turf.
    pub(super) fn wound(&mut self, attacker: BallId, victim_id: BallId, damage: f32) {
        /// The share of damage that a ball takes inside one of its side's wells (bases).
        const SHELTERED_SHARE: f32 = 0.5;
        /// A share of health below this counts as none, to allow for rounding.
        const BROKEN_HEALTH: f32 = 1e-4;

        let victim = self.ball(victim_id);
        let mut damage = damage * self.ball(attacker).stats.might;
        if self.wells_sheltering(victim).next().is_some() {
            damage *= SHELTERED_SHARE;
        }
        if damage == 0.0 || self.tick < victim.anchored_until || self.plays_by_size(victim) {
            return;
        }

        let victim = &mut self.balls[victim_id.index()];
        victim.damage += damage;
        victim.hurt_at = Some(self.tick);
        if victim.health() < BROKEN_HEALTH && victim.on_board() {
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
