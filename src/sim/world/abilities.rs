//! The mechanisms behind every ability, and shots in flight.

use super::World;
use crate::grid::{Cell, Vec2, heading, rotated, unit};
use crate::sim::{Ball, BallId, DT, Event, Shot, Tick, ticks};
use crate::tuning::{Effect, Mechanism, PerSlot, Slot};

impl World {
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Uses whichever abilities a ball asks for and has ready.
    pub(super) fn use_abilities(&mut self, user: BallId, asked_for: PerSlot<bool>) {
        for slot in Slot::BOTH {
            if asked_for[slot] {
                self.use_ability(user, slot);
            }
        }
    }

    /// Uses the ability in a ball's `slot`, if it has one and it is ready: starts the wait for its
    /// next use, reports this one, and applies the effect.
    fn use_ability(&mut self, user: BallId, slot: Slot) {
        let ball = &mut self.balls[user.index()];
        let Some(ability) = &ball.spec.abilities[slot] else {
            return;
        };
        if self.tick < ball.charges[slot].ready_at {
            return;
        }
        let mechanism = ability.mechanism;
        let effect = ability.effect;
        let pos = ball.pos;
        ball.charges[slot].spend(&effect, self.tick);
        self.events.push(Event::Used {
            ball: user,
            slot,
            mechanism,
            pos,
            reach: effect.reach,
        });

        match mechanism {
            Mechanism::Dash => self.knock(user, self.ball(user).facing * effect.power),
            Mechanism::Pulse => self.pulse(user, effect),
            Mechanism::Shot => self.shoot(user, effect),
            Mechanism::Splash => {
                self.splash_paint(user, pos, effect.reach);
                self.blast_foes(user, effect);
            }
            Mechanism::Anchor => {
                self.ball_mut(user).anchored_until = self.tick + ticks(effect.lasts)
            }
            Mechanism::Mend => self.mend_friends(user, effect),
        }
    }

    /// Sends a shock wave out from `source`, which knocks away and hurts its foes within
    /// `effect.reach` tiles.
    pub(super) fn pulse(&mut self, source: BallId, effect: Effect) {
        let pos = self.ball(source).pos;
        self.events.push(Event::Pulse {
            ball: source,
            pos,
            radius: effect.reach,
        });
        self.blast_foes(source, effect);
    }

    /// Knocks away and hurts every foe within `effect.reach` tiles of `source`. The shove is
    /// `effect.power` tiles a second at the centre and weakens with distance; the damage does not.
    fn blast_foes(&mut self, source: BallId, effect: Effect) {
        /// The share of the shove that is lost by the edge of the blast.
        const FALLOFF: f32 = 0.5;

        let pos = self.ball(source).pos;
        for foe in self.foes_in_reach(self.ball(source), effect.reach) {
            let away = self.ball(foe).pos - pos;
            let edge = effect.reach + self.ball(foe).radius();
            let speed = effect.power * (1.0 - FALLOFF * away.norm() / edge);
            self.shove_and_wound(source, foe, unit(away), speed, effect.damage);
        }
    }

    /// The balls of other sides within `reach` tiles of `source`, with no wall between.
    fn foes_in_reach(&self, source: &Ball, reach: f32) -> Vec<BallId> {
        let is_hit =
            |ball: &&Ball| ball.side != source.side && self.is_in_reach(source, ball, reach);
        if source.paints() {
            self.balls_on_board()
                .filter(is_hit)
                .map(|ball| ball.id)
                .collect()
        } else {
            // A wild enemy's foes all belong to teams, so search only that short list.
            self.painters_on_board()
                .filter(is_hit)
                .map(|ball| ball.id)
                .collect()
        }
    }

    /// Mends every ball of the mender's side within `effect.reach` tiles and not behind a wall, the
    /// mender included. Each loses up to `effect.power` of its damage, where one crack is 1.
    fn mend_friends(&mut self, mender_id: BallId, effect: Effect) {
        let mender = self.ball(mender_id);
        let friends: Vec<BallId> = self
            .balls_on_board()
            .filter(|ball| ball.side == mender.side && self.is_in_reach(mender, ball, effect.reach))
            .map(|ball| ball.id)
            .collect();
        for friend in friends {
            self.ball_mut(friend).mend(effect.power);
        }
    }

    /// Whether any part of `other` is within `reach` tiles of the middle of `source`, with no wall
    /// between.
    fn is_in_reach(&self, source: &Ball, other: &Ball, reach: f32) -> bool {
        source.distance_to(other.pos) < reach + other.radius()
            && self.board.is_in_sight(source.pos, other.pos)
    }

    /// Adds `speed` tiles a second to `victim` along `direction`, and deals it `damage`. Does
    /// nothing while the victim is shielded after a respawn.
    fn shove_and_wound(
        &mut self,
        attacker: BallId,
        victim: BallId,
        direction: Vec2,
        speed: f32,
        damage: f32,
    ) {
        if self.tick < self.ball(victim).shielded_until {
            return;
        }
        self.knock(victim, direction * speed);
        self.events.push(Event::Knocked {
            ball: victim,
            speed,
        });
        self.wound(attacker, victim, damage);
    }

    /// Fires one round of the shooter's gun: one or more pellets, spread about the way that it
    /// faces.
    fn shoot(&mut self, shooter: BallId, effect: Effect) {
        let ball = &self.balls[shooter.index()];
        let speed = effect.speed.max(Shot::MIN_SPEED);
        let pellets = effect.pellets.max(1);
        for pellet in 0..pellets {
            let angle = place_in_spread(pellet, pellets, self.tick) * effect.spread.to_radians();
            self.shots.push(Shot {
                pos: ball.pos,
                vel: rotated(ball.facing, heading(angle)) * speed,
                side: ball.side,
                owner: shooter,
                lands_at: self.tick + ticks(effect.reach / speed),
                effect,
            });
        }
    }

    /// Moves each shot on by one tick. A shot lands when it hits a foe, which it shoves and hurts,
    /// or meets a wall, or comes to the end of its reach.
    pub(super) fn fly_shots(&mut self) {
        for shot in std::mem::take(&mut self.shots) {
            let next = shot.pos + shot.vel * DT;
            let victim = self
                .balls_on_board()
                .find(|ball| ball.side != shot.side && ball.touches(next, Shot::RADIUS))
                .map(|ball| ball.id);
            if let Some(victim) = victim {
                let Effect { power, damage, .. } = shot.effect;
                self.shove_and_wound(shot.owner, victim, unit(shot.vel), power, damage);
                self.land_shot(shot);
            } else if self.tick >= shot.lands_at || self.board.tile(Cell::at(next)).is_solid() {
                self.land_shot(shot);
            } else {
                self.shots.push(Shot { pos: next, ..shot });
            }
        }
    }

    /// Ends a shot's flight: paints the tile under it for its owner, and reports the landing.
    fn land_shot(&mut self, shot: Shot) {
        self.coat(shot.owner, Cell::at(shot.pos));
        self.events.push(Event::Landed {
            ball: shot.owner,
            pos: shot.pos,
        });
    }
}

/// Where pellet number `pellet` of `pellets` goes in a gun's spread, from -1 at one edge to 1 at
/// the other. Several pellets fan out evenly. A lone pellet's place varies with the tick.
fn place_in_spread(pellet: u32, pellets: u32, now: Tick) -> f32 {
    /// Multiples of the golden ratio's fraction scatter evenly, so no random draw is needed.
    const GOLDEN_FRACTION: f32 = 0.618;

    let share = if pellets > 1 {
        pellet as f32 / (pellets - 1) as f32
    } else {
        (now as f32 * GOLDEN_FRACTION).fract()
    };
    2.0 * share - 1.0
}
