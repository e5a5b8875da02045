//! Ramming and dodging, by what the autopilot saw a moment ago.

use std::collections::VecDeque;

use rand::RngExt;

use crate::ai::GameRng;
use crate::ai::minds::Minds;
use crate::ai::nearest::nearest_ball;
use crate::ai::terrain::Terrain;
use crate::grid::{Cell, Vec2, perpendicular, unit};
use crate::sim::{Ball, Control, Tick, World, seconds, ticks};
use crate::tuning::Skill;

#[derive(Default)]
pub struct Fighter {
    /// Its looks over the last reaction time. The oldest, at the front, is the one acted on.
    glances: VecDeque<Glance>,
    /// Whether it is alive to what is round it. This is drawn again every so often.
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
    /// The mark on the floor, if it has locked an attack.
    mark: Option<Vec2>,
    crackable: bool,
}

impl Glance {
    fn take(ball: &Ball, world: &World, minds: &Minds) -> Glance {
        let unpainters = enemies(ball, world).filter(|enemy| enemy.stats.unpaints.is_some());
        let nearest = nearest_ball(ball.pos, enemies(ball, world));
        Glance {
            tick: world.tick(),
            nearest: nearest.map(|enemy| Sighting::of(enemy, world, minds)),
            unpainter: nearest_ball(ball.pos, unpainters).map(|enemy| enemy.pos),
        }
    }
}

impl Sighting {
    fn of(enemy: &Ball, world: &World, minds: &Minds) -> Sighting {
        let attacker = minds.get(enemy.id).filter(|mind| mind.is_locked());
        Sighting {
            pos: enemy.pos,
            vel: enemy.vel,
            mark: attacker.map(|mind| mind.goal),
            crackable: world.tick() >= enemy.immune_until && !enemy.paints(),
        }
    }
}

fn enemies<'a>(ball: &Ball, world: &'a World) -> impl Iterator<Item = &'a Ball> {
    world.on_board().filter(|other| other.side != ball.side)
}

impl Fighter {
    /// Takes a look at the enemies, which it will act on once its reaction time has passed.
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
        while let Some(newer) = self.glances.get(1)
            && newer.tick + ticks(skill.reaction) <= world.tick()
        {
            self.glances.pop_front();
        }
        if world.tick() >= self.alertness_drawn_at + ticks(ATTENTION_SPAN) {
            self.alert = rng.random_bool(skill.nerve.into());
            self.alertness_drawn_at = world.tick();
        }
    }

    /// The glance to act on, if it is paying attention.
    fn noticed(&self) -> Option<&Glance> {
        if self.alert {
            self.glances.front()
        } else {
            None
        }
    }

    /// Where to go after a ball that unpaints. It is worth the trip only once it could hold up the
    /// finish.
    pub fn prey(&self, world: &World) -> Option<Cell> {
        /// With no more tiles than this left, finishing is quicker than fighting.
        const LAST_TILES: usize = 2;
        /// The share of the floor beyond which the finish is in sight.
        const NEARLY_DONE: f32 = 0.75;
        let board = world.board();
        let tiles_left = board.paintable() - board.painted();
        let could_hold_up = board.progress() > NEARLY_DONE || world.paint_rule().is_puzzle();
        if tiles_left <= LAST_TILES || !could_hold_up {
            return None;
        }
        self.noticed()?.unpainter.map(Cell::at)
    }

    /// A ram or a dodge, if one is called for.
    pub fn control(&self, ball: &Ball, world: &World, terrain: &Terrain) -> Option<Control> {
        let glance = self.noticed()?;
        let enemy = glance.nearest?;
        let likely_pos = enemy.pos + enemy.vel * seconds(world.tick() - glance.tick);
        ram(ball, &enemy, likely_pos, terrain).or_else(|| dodge(ball, &enemy, likely_pos))
    }
}

/// A dash that would crack the enemy, which by now should be at `likely_pos`.
fn ram(ball: &Ball, enemy: &Sighting, likely_pos: Vec2, terrain: &Terrain) -> Option<Control> {
    /// Tiles within which a dash lands before its time is up.
    const REACH: f32 = 2.1;
    /// The share of a dash's length that is counted on, since it slows as it goes.
    const SURE_SHARE: f32 = 0.8;
    let stats = &ball.stats;
    let gap = (likely_pos - ball.pos).norm();
    let has_opening = gap < REACH
        && enemy.crackable
        && ball.can_dash()
        && terrain.is_clear(ball.pos, likely_pos, stats.radius);
    if !has_opening {
        return None;
    }

    // Aims so that the burst and the present roll add up to a line through the enemy.
    let line = unit(likely_pos - ball.pos);
    let closing = ball.vel - enemy.vel;
    let slide = perpendicular(line) * closing.dot(&perpendicular(line));
    let forward_squared = stats.burst * stats.burst - slide.norm_squared();
    if forward_squared <= 0.0 {
        return None;
    }
    let forward = forward_squared.sqrt();
    let length = (forward + closing.dot(&line)) * stats.commit * SURE_SHARE;
    if length <= gap - 2.0 * stats.radius {
        return None;
    }
    Some(Control {
        dash: true,
        ..Control::push(unit(line * forward - slide))
    })
}

/// A step off the line of a locked attack, to whichever side the ball is nearer already.
fn dodge(ball: &Ball, enemy: &Sighting, likely_pos: Vec2) -> Option<Control> {
    /// Seconds of its own velocity that it allows for.
    const LOOK_AHEAD: f32 = 0.25;
    /// Tiles from the enemy, and to either side of its line, within which an attack is a danger.
    const DANGER_LENGTH: f32 = 4.5;
    const DANGER_WIDTH: f32 = 1.1;
    let attack = enemy.mark? - enemy.pos;
    let side = perpendicular(unit(attack));
    let off_line = (ball.pos + ball.vel * LOOK_AHEAD - likely_pos).dot(&side);
    let from_enemy = ball.pos - likely_pos;
    let in_danger = from_enemy.dot(&attack) > 0.0
        && from_enemy.norm() < DANGER_LENGTH
        && off_line.abs() < DANGER_WIDTH;
    if !in_danger {
        return None;
    }
    Some(Control::push(side * off_line.signum()))
}
