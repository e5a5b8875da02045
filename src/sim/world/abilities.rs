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
    pub(super) fn use_abilities(&mut self, id: BallId, asked_for: PerSlot<bool>) {
        for slot in Slot::BOTH {
            if asked_for[slot] {
                self.use_ability(id, slot);
            }
        }
    }

    fn use_ability(&mut self, id: BallId, slot: Slot) {
        let ball = &mut self.balls[id.index()];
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
            ball: id,
            slot,
            mechanism,
            pos,
            reach: effect.reach,
        });

        match mechanism {
            Mechanism::Dash => self.knock(id, self.ball(id).facing * effect.power),
            Mechanism::Pulse => self.pulse(id, effect),
            Mechanism::Shot => self.shoot(id, effect),
            Mechanism::Splash => {
                self.splash_paint(id, pos, effect.reach);
                self.blast_foes(id, effect);
            }
            Mechanism::Anchor => self.ball_mut(id).anchored_until = self.tick + ticks(effect.lasts),
            Mechanism::Mend => self.mend_friends(id, effect),
        }
    }

    pub(super) fn pulse(&mut self, id: BallId, effect: Effect) {
        let pos = self.ball(id).pos;
        self.events.push(Event::Pulse {
            ball: id,
            pos,
            radius: effect.reach,
        });
        self.blast_foes(id, effect);
    }

    /// Knocks away and hurts every foe in reach, the closest hardest.
    fn blast_foes(&mut self, id: BallId, effect: Effect) {
        /// The share of the shove that is lost by the edge of the blast.
        const FALLOFF: f32 = 0.5;

        let pos = self.ball(id).pos;
        for foe in self.foes_in_reach(self.ball(id), effect.reach) {
            let away = self.ball(foe).pos - pos;
            let edge = effect.reach + self.ball(foe).radius();
            let speed = effect.power * (1.0 - FALLOFF * away.norm() / edge);
            self.shove_and_wound(id, foe, unit(away), speed, effect.damage);
        }
    }

    fn foes_in_reach(&self, source: &Ball, reach: f32) -> Vec<BallId> {
        let is_hit =
            |ball: &&Ball| ball.side != source.side && self.is_in_reach(source, ball, reach);
        if source.paints() {
            self.on_board().filter(is_hit).map(|ball| ball.id).collect()
        } else {
            // An enemy's foes are all painters, so there is no need to go through the crowd.
            self.painters_on_board()
                .filter(is_hit)
                .map(|ball| ball.id)
                .collect()
        }
    }

    /// Heals every ball of its own side in reach, itself included.
    fn mend_friends(&mut self, id: BallId, effect: Effect) {
        let source = self.ball(id);
        let friends: Vec<BallId> = self
            .on_board()
            .filter(|ball| ball.side == source.side && self.is_in_reach(source, ball, effect.reach))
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

    /// Adds `speed` tiles a second to a ball along `direction` and hurts it, unless it is shielded.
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

    /// Fires one round, the way that the ball faces.
    fn shoot(&mut self, id: BallId, effect: Effect) {
        let ball = &self.balls[id.index()];
        let speed = effect.speed.max(Shot::LEAST_SPEED);
        let pellets = effect.pellets.max(1);
        for pellet in 0..pellets {
            let angle = place_in_spread(pellet, pellets, self.tick) * effect.spread.to_radians();
            self.shots.push(Shot {
                pos: ball.pos,
                vel: rotated(ball.facing, heading(angle)) * speed,
                side: ball.side,
                owner: id,
                lands_at: self.tick + ticks(effect.reach / speed),
                effect,
            });
        }
    }

    /// Moves each shot on, until it meets a foe or a wall or comes to the end of its reach.
    pub(super) fn fly_shots(&mut self) {
        for shot in std::mem::take(&mut self.shots) {
            let next = shot.pos + shot.vel * DT;
            let victim = self
                .on_board()
                .find(|ball| ball.side != shot.side && ball.touches(next, Shot::RADIUS))
                .map(|ball| ball.id);
            if let Some(victim) = victim {
                let Effect { power, damage, .. } = shot.effect;
                self.shove_and_wound(shot.owner, victim, unit(shot.vel), power, damage);
                self.land(shot);
            } else if self.tick >= shot.lands_at || self.board.tile(Cell::at(next)).is_solid() {
                self.land(shot);
            } else {
                self.shots.push(Shot { pos: next, ..shot });
            }
        }
    }

    /// A shot paints the tile where it stops.
    fn land(&mut self, shot: Shot) {
        self.coat(shot.owner, Cell::at(shot.pos));
        self.events.push(Event::Landed {
            ball: shot.owner,
            pos: shot.pos,
        });
    }
}

/// From -1 to 1 across a gun's spread. Several pellets fan out evenly, and a single one strays.
fn place_in_spread(pellet: u32, pellets: u32, now: Tick) -> f32 {
    /// Multiples of the golden ratio's fraction scatter evenly, so a stray needs no random draw.
    const GOLDEN_FRACTION: f32 = 0.618;

    let share = if pellets > 1 {
        pellet as f32 / (pellets - 1) as f32
    } else {
        (now as f32 * GOLDEN_FRACTION).fract()
    };
    2.0 * share - 1.0
}
