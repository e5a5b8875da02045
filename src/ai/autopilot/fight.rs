//! Ramming and dodging, by what the autopilot saw a moment ago.

use std::collections::VecDeque;

use rand::RngExt;

use crate::ai::terrain::Terrain;
use crate::ai::{GameRng, Minds};
use crate::grid::{Cell, Vec2, across, unit};
use crate::sim::{Ball, Control, Tick, World, seconds, ticks};
use crate::tuning::Skill;

/// An enemy as it looked at one tick.
#[derive(Clone, Copy)]
struct Sighting {
    pos: Vec2,
    vel: Vec2,
    /// The mark on the floor, if it has locked an attack.
    mark: Option<Vec2>,
    crackable: bool,
}

#[derive(Default)]
pub struct Fighter {
    /// For each look, the nearest enemy and where the nearest that unpaints is. The oldest is acted on.
    looks: VecDeque<(Tick, Option<Sighting>, Option<Vec2>)>,
    /// Whether it is alive to what is round it. This is drawn again every so often.
    alert: bool,
    drawn_at: Tick,
}

impl Fighter {
    pub fn watch(
        &mut self,
        ball: &Ball,
        world: &World,
        minds: &Minds,
        skill: &Skill,
        dice: &mut GameRng,
    ) {
        const ATTENTION_SPAN: f32 = 0.7;
        let distance = |other: &&Ball| ((other.pos - ball.pos).norm_squared() * 100.0) as u32;
        let foes = || world.on_board().filter(|other| other.side != ball.side);
        let nearest = foes().min_by_key(distance).map(|foe| Sighting {
            pos: foe.pos,
            vel: foe.vel,
            mark: minds
                .get(foe.id)
                .filter(|mind| mind.is_locked())
                .map(|mind| mind.goal),
            crackable: world.tick >= foe.immune_until && !foe.paints(),
        });
        let pest = foes()
            .filter(|foe| foe.stats.unpaints > 0.0)
            .min_by_key(distance)
            .map(|foe| foe.pos);
        self.looks.push_back((world.tick, nearest, pest));
        while self
            .looks
            .get(1)
            .is_some_and(|(seen, ..)| seen + ticks(skill.reaction) <= world.tick)
        {
            self.looks.pop_front();
        }
        if world.tick >= self.drawn_at + ticks(ATTENTION_SPAN) {
            (self.alert, self.drawn_at) = (dice.random_bool(skill.nerve.into()), world.tick);
        }
    }

    /// Where to go after a ball that unpaints. It is worth the trip only once it could hold up the finish.
    pub fn prey(&self, world: &World) -> Option<Cell> {
        let left = world.board.paintable() - world.board.painted();
        // With only a tile or two left, finishing is quicker than fighting.
        let worth = left > 2 && (world.board.progress() > 0.75 || world.paint.is_puzzle());
        self.looks
            .front()?
            .2
            .filter(|_| worth && self.alert)
            .map(Cell::at)
    }

    /// A ram or a dodge, if one is called for.
    pub fn control(&self, ball: &Ball, world: &World, terrain: &Terrain) -> Option<Control> {
        /// Tiles within which a dash lands before its time is up.
        const REACH: f32 = 2.1;
        let &(seen, foe, _) = self.looks.front().filter(|_| self.alert)?;
        let foe = foe?;
        let (at, stats) = (foe.pos + foe.vel * seconds(world.tick - seen), &ball.stats);
        let gap = (at - ball.pos).norm();

        if gap < REACH
            && foe.crackable
            && ball.can_dash()
            && terrain.is_clear(ball.pos, at, stats.radius)
        {
            // Aims so that the burst and the present roll add up to a line through the enemy.
            let (line, closing) = (unit(at - ball.pos), ball.vel - foe.vel);
            let slide = across(line) * closing.dot(&across(line));
            let forward = (stats.burst * stats.burst - slide.norm_squared())
                .max(0.0)
                .sqrt();
            if (forward + closing.dot(&line)) * stats.commit * 0.8 > gap - 2.0 * stats.radius
                && forward > 0.0
            {
                return Some(Control {
                    dash: true,
                    ..Control::push(unit(line * forward - slide))
                });
            }
        }
        // Steps off the line of a locked attack, to whichever side it is nearer already.
        let side = across(unit(foe.mark? - foe.pos));
        let off = (ball.pos + ball.vel * 0.25 - at).dot(&side);
        let ahead = (ball.pos - at).dot(&(foe.mark? - foe.pos)) > 0.0;
        (ahead && gap < 4.5 && off.abs() < 1.1).then(|| Control::push(side * off.signum()))
    }
}
