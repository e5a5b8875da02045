//! Ramming and dodging, by what the autopilot saw a moment ago.

use std::collections::VecDeque;

use rand::RngExt;

use crate::ai::GameRng;
use crate::ai::minds::Minds;
use crate::ai::nearest::least_by;
use crate::ai::terrain::Terrain;
use crate::grid::{Cell, Vec2, perpendicular, unit};
use crate::sim::{Ball, Control, Tick, World, seconds, ticks};
use crate::tuning::Skill;

#[derive(Default)]
pub struct Fighter {
    /// Its looks over the last reaction time. The oldest, at the front, is the one acted on.
    glances: VecDeque<Glance>,
    /// Whether it is paying attention to enemies. This is drawn at random every so often.
    alert: bool,
    alertness_drawn_at: Tick,
}

/// What one look at the enemies showed.
struct Glance {
    tick: Tick,
    nearest: Option<Sighting>,
    /// Where the nearest enemy that unpaints was.
    unpainter: Option<Vec2>,
}

/// An enemy as it looked at one tick.
#[derive(Clone, Copy)]
struct Sighting {
    pos: Vec2,
    vel: Vec2,
    /// The point that it is attacking, which is marked on the floor for a person to see.
    attack_target: Option<Vec2>,
    crackable: bool,
}

impl Glance {
    /// A snapshot of the nearest enemy, and of the position of the nearest enemy that removes
    /// paint.
    fn take(ball: &Ball, world: &World, minds: &Minds) -> Glance {
        let unpainters = enemies(ball, world).filter(|enemy| enemy.stats.unpaints.is_some());
        let nearest = roughly_nearest(ball.pos, enemies(ball, world));
        Glance {
            tick: world.now(),
            nearest: nearest.map(|enemy| Sighting::of(enemy, world, minds)),
            unpainter: roughly_nearest(ball.pos, unpainters).map(|enemy| enemy.pos),
        }
    }
}

impl Sighting {
    /// What a person could see of `enemy` now: its motion, the target of any attack, and whether a
    /// ram would crack it.
    fn of(enemy: &Ball, world: &World, minds: &Minds) -> Sighting {
        let attacker = minds.get(enemy.id).filter(|mind| mind.is_locked());
        Sighting {
            pos: enemy.pos,
            vel: enemy.vel,
            attack_target: attacker.map(|mind| mind.goal),
            // A ball that paints is on a team, and is never picked for a ram.
            crackable: world.now() >= enemy.immune_until && !enemy.paints(),
        }
    }
}

fn enemies<'a>(ball: &Ball, world: &'a World) -> impl Iterator<Item = &'a Ball> {
    world
        .balls_on_board()
        .filter(|other| other.side != ball.side)
}

/// The ball nearest to `point`, judged by eye: balls that are almost equally near count as equal,
/// and the first of those is taken.
fn roughly_nearest<'a>(point: Vec2, balls: impl Iterator<Item = &'a Ball>) -> Option<&'a Ball> {
    /// Squared distances are compared in whole hundredths of a square tile.
    const STEPS_PER_SQUARE_TILE: f32 = 100.0;
    least_by(balls, |ball| {
        let distance_squared = (ball.pos - point).norm_squared();
        (distance_squared * STEPS_PER_SQUARE_TILE).trunc()
    })
}

impl Fighter {
    /// Records a snapshot of the enemies, to be acted on once the reaction time has passed. Now and
    /// then it also draws whether the autopilot is paying attention, with probability
    /// `skill.nerve`.
    pub fn watch(
        &mut self,
        ball: &Ball,
        world: &World,
        minds: &Minds,
        skill: &Skill,
        rng: &mut GameRng,
    ) {
        /// Seconds for which it stays alert, or not.
        const ATTENTION_SPAN: f32 = 0.7;
        self.glances.push_back(Glance::take(ball, world, minds));
        // Keep at the front the newest glance that is at least a reaction time old.
        while let Some(newer) = self.glances.get(1)
            && newer.tick + ticks(skill.reaction) <= world.now()
        {
            self.glances.pop_front();
        }
        if world.now() >= self.alertness_drawn_at + ticks(ATTENTION_SPAN) {
            self.alert = rng.random_bool(skill.nerve.into());
            self.alertness_drawn_at = world.now();
        }
    }

    /// The snapshot of the enemies from a reaction time ago, or `None` if the autopilot is not
    /// paying attention.
    fn noticed(&self) -> Option<&Glance> {
        if self.alert {
            self.glances.front()
        } else {
            None
        }
    }

    /// The cell of an enemy that removes paint, if it is worth chasing: only in a puzzle or when
    /// the board is nearly painted, and not when just the last few tiles are left.
    pub fn prey(&self, world: &World) -> Option<Cell> {
        /// With no more tiles than this left, finishing is quicker than fighting.
        const LAST_TILES: usize = 2;
        /// The share of the floor beyond which the finish is in sight.
        const NEARLY_DONE: f32 = 0.75;
        let board = world.board();
        let tiles_left = board.paintable() - board.painted();
        let could_delay_finish = board.progress() > NEARLY_DONE || world.paint_rule().is_puzzle();
        if tiles_left <= LAST_TILES || !could_delay_finish {
            return None;
        }
        // Where it was a reaction time ago, if the autopilot is paying attention.
        self.noticed()?.unpainter.map(Cell::at)
    }

    /// A ram at the nearest enemy, or else a dodge of its attack, if either is called for. The
    /// enemy's position is extrapolated from a sighting that is a reaction time old.
    pub fn control(&self, ball: &Ball, world: &World, terrain: &Terrain) -> Option<Control> {
        let glance = self.noticed()?;
        let enemy = glance.nearest?;
        let likely_pos = enemy.pos + enemy.vel * seconds(world.now() - glance.tick);
        ram(ball, &enemy, likely_pos, terrain).or_else(|| dodge(ball, &enemy, likely_pos))
    }
}

/// A dash aimed to hit and crack the enemy, which by now should be at `likely_pos`. `None` if the
/// ball has no opening, or the dash would miss or fall short.
fn ram(ball: &Ball, enemy: &Sighting, likely_pos: Vec2, terrain: &Terrain) -> Option<Control> {
    /// Tiles within which a dash lands before its time is up.
    const RAM_REACH: f32 = 2.1;
    /// The share of a dash's length that is counted on, since it slows as it goes.
    const SURE_SHARE: f32 = 0.8;
    let stats = &ball.stats;
    let gap = ball.distance_to(likely_pos);
    let has_opening = gap < RAM_REACH
        && enemy.crackable
        && ball.can_dash()
        && terrain.is_clear(ball.pos, likely_pos, stats.radius);
    if !has_opening {
        return None;
    }

    // Split the dash's burst of speed in two: one part cancels the sideways slide relative to the
    // enemy, and what is left, by Pythagoras, goes forward along the line to it.
    let line = unit(likely_pos - ball.pos);
    let closing = ball.vel - enemy.vel;
    let slide = perpendicular(line) * closing.dot(&perpendicular(line));
    let forward_squared = stats.burst * stats.burst - slide.norm_squared();
    if forward_squared <= 0.0 {
        return None;
    }
    let forward = forward_squared.sqrt();
    // The dash lasts `commit` seconds, and must close the gap between the two surfaces. The enemy
    // is taken to have this ball's radius.
    let length = (forward + closing.dot(&line)) * stats.commit * SURE_SHARE;
    if length <= gap - 2.0 * stats.radius {
        return None;
    }
    Some(Control {
        dash: true,
        ..Control::push(unit(line * forward - slide))
    })
}

/// Full stick sideways, out of the path of the enemy's attack, towards the side that the ball is
/// already heading for. `None` unless the enemy, now at `likely_pos`, is attacking and the ball is
/// in its way.
fn dodge(ball: &Ball, enemy: &Sighting, likely_pos: Vec2) -> Option<Control> {
    const LOOK_AHEAD_SECONDS: f32 = 0.25;
    /// Tiles from the enemy, and to either side of its line, within which an attack is a danger.
    const DANGER_LENGTH: f32 = 4.5;
    const DANGER_WIDTH: f32 = 1.1;
    let attack = enemy.attack_target? - enemy.pos;
    let side = perpendicular(unit(attack));
    let off_line = (ball.pos + ball.vel * LOOK_AHEAD_SECONDS - likely_pos).dot(&side);
    let from_enemy = ball.pos - likely_pos;
    let in_danger = from_enemy.dot(&attack) > 0.0
        && from_enemy.norm() < DANGER_LENGTH
        && off_line.abs() < DANGER_WIDTH;
    if !in_danger {
        return None;
    }
    Some(Control::push(side * off_line.signum()))
}
