//! Driving over hard ground without a stop: the same steering serves a rehearsal and the real
//! thing.

use super::hand::THUMB_TICKS;
use super::hard_steps::is_restful;
use crate::ai::motion::{Motion, surface_at};
use crate::grid::{Cell, HALF_TILE, Vec2, perpendicular, unit};
use crate::sim::{Control, World, seconds};
use crate::tuning::Stats;

/// One way of going about a charge.
#[derive(Clone, Copy)]
pub struct Style {
    /// Tiles a second to aim for.
    pub speed: f32,
    /// The most of the stick that goes to keeping the line. The rest drives the ball on.
    pub steering: f32,
    /// Seconds by which it turns early.
    pub lead: f32,
    pub dashing: Dashing,
}

/// When a charge dashes, once it has come to the hard ground.
#[derive(Clone, Copy, PartialEq)]
pub enum Dashing {
    Never,
    /// Only when the ball has almost been brought to a halt, which overshoots the least.
    WhenStalled,
    WhenReady,
}

#[derive(Clone)]
pub struct Charge {
    /// The cell to take off from, the hard ground, and the cell to land on.
    course: Vec<Cell>,
    pub style: Style,
    /// The index in `course` of the cell that the ball is making for.
    next: usize,
    has_landed: bool,
}

impl Charge {
    /// A charge along `course`, which has at least two cells.
    pub fn new(course: Vec<Cell>, style: Style) -> Charge {
        Charge {
            course,
            style,
            next: 1,
            has_landed: false,
        }
    }

    pub fn course(&self) -> &[Cell] {
        &self.course
    }

    /// Whether the ball has landed, and slowed enough to be driven as usual.
    pub fn is_done(&self, motion: Motion) -> bool {
        /// Tiles a second.
        const SLOW: f32 = 1.0;
        self.has_landed && motion.vel.norm() < SLOW
    }

    /// How far along the course `pos` is, in tiles.
    pub fn progress(&self, pos: Vec2) -> f32 {
        self.next as f32 + self.tiles_past_next(pos)
    }

    /// The control for a ball with `motion`, to be held for `THUMB_TICKS` ticks.
    pub fn control(&mut self, motion: Motion, stats: &Stats, world: &World) -> Control {
        self.keep_place(motion, world);
        if self.has_landed {
            return Control {
                brake: 1.0,
                ..Control::push(-motion.vel.cap_magnitude(1.0))
            };
        }
        Control::push(self.stick(motion, stats, world))
    }

    /// A dash along the course, if the style calls for one now.
    pub fn dash(&self, motion: Motion) -> Option<Control> {
        /// Tiles a second along the course.
        const STALLED: f32 = 1.0;
        let is_wanted = match self.style.dashing {
            Dashing::Never => false,
            Dashing::WhenStalled => motion.vel.dot(&self.direction()) < STALLED,
            Dashing::WhenReady => true,
        };
        let soon = motion.pos + motion.vel * seconds(THUMB_TICKS);
        let has_taken_off = self.progress(soon) > HALF_TILE;
        if !is_wanted || !has_taken_off || self.has_landed {
            return None;
        }
        Some(Control {
            dash: true,
            ..Control::push(self.direction())
        })
    }

    /// The direction of the step that the ball is on.
    fn direction(&self) -> Vec2 {
        unit((self.course[self.next] - self.course[self.next - 1]).corner())
    }

    /// How far `pos` is beyond the middle of the next cell. It is negative short of that.
    fn tiles_past_next(&self, pos: Vec2) -> f32 {
        (pos - self.course[self.next].centre()).dot(&self.direction())
    }

    /// Moves on to the step that the ball has come to, or back if it is losing ground, and notes
    /// its landing.
    fn keep_place(&mut self, motion: Motion, world: &World) {
        /// Tiles short of the next cell's middle at which the ball has been carried back a cell.
        const CARRIED_BACK: f32 = 1.6;
        let last = self.course.len() - 1;
        let soon = motion.pos + motion.vel * self.style.lead;
        while self.next > 1 && self.tiles_past_next(soon) < -CARRIED_BACK {
            self.next -= 1;
        }
        while self.next < last && self.has_finished_step(motion.pos, soon) {
            self.next += 1;
        }
        if self.next == last
            && self.tiles_past_next(motion.pos) > -HALF_TILE
            && is_restful(Cell::at(motion.pos), world.board())
        {
            self.has_landed = true;
        }
    }

    /// Whether a ball that is at `pos`, and will be at `soon`, should start on the next step.
    fn has_finished_step(&self, pos: Vec2, soon: Vec2) -> bool {
        /// Tiles into a cell at which a ball has clearly left the last one, and can enter it again.
        const CLEAR: f32 = 0.25;
        let turns_back = self.course[self.next + 1] == self.course[self.next - 1];
        if turns_back {
            self.tiles_past_next(pos) > CLEAR - HALF_TILE
        } else {
            self.tiles_past_next(soon) > -HALF_TILE
        }
    }

    /// The stick that first keeps the ball on the line of its step, against any belt, and with what
    /// is left brings it to the style's speed.
    fn stick(&self, motion: Motion, stats: &Stats, world: &World) -> Vec2 {
        /// A spring that pulls the ball to the line without overshooting: per second squared, and
        /// per second.
        const STIFFNESS: f32 = 30.0;
        const DAMPER: f32 = 11.0;
        /// The rate at which an error in speed is closed, per second.
        const GAIN: f32 = 14.0;
        /// Keeps a ball with no thrust from dividing by zero.
        const TINY: f32 = 1e-3;
        let ground = surface_at(Cell::at(motion.pos), world);
        let thrust = (stats.thrust * ground.grip).max(TINY);
        let drag = (motion.vel - ground.belt) * ground.damping(stats, 0.0);
        let along = self.direction();
        let across = perpendicular(along);

        let off_line = motion.pos - self.course[self.next].centre();
        let to_line = (drag - off_line * STIFFNESS - motion.vel * DAMPER).dot(&across);
        let sideways = (to_line / thrust).clamp(-self.style.steering, self.style.steering);
        let to_speed = (self.style.speed - motion.vel.dot(&along)) * GAIN + drag.dot(&along);
        let stick_left = (1.0 - sideways * sideways).sqrt();
        let forward = (to_speed / thrust).clamp(-stick_left, stick_left);
        along * forward + across * sideways
    }
}
