//! Imagining a charge, to see whether it would work.

use super::charge::Charge;
use super::hand::THUMB_TICKS;
use super::hard_steps::is_corner;
use crate::ai::drops::is_crumbling;
use crate::ai::motion::{Motion, surface_at};
use crate::grid::{Cell, Vec2, ZERO, unit};
use crate::sim::{Ball, Control, DT, Glide, Tick, World, ticks};
use crate::tuning::{Stats, TileForm};

/// A ball as it would go, alone on the board.
pub struct Trial<'a> {
    charge: Charge,
    stats: &'a Stats,
    world: &'a World,
    motion: Motion,
    now: Tick,
    /// `None` if there is no dash to count on.
    dash_ready_at: Option<Tick>,
    entered_cell_at: Tick,
}

impl<'a> Trial<'a> {
    /// A trial of `charge` that starts from how `ball` is now.
    pub fn at_once(charge: &Charge, ball: &'a Ball, world: &'a World) -> Trial<'a> {
        Trial {
            charge: charge.clone(),
            stats: &ball.stats,
            world,
            motion: Motion::of(ball),
            now: 0,
            dash_ready_at: ball.can_dash().then_some(0),
            entered_cell_at: 0,
        }
    }

    /// A trial of `charge` that starts once `ball` has waited at `start` for its dash.
    pub fn from_rest(charge: &Charge, start: Cell, ball: &'a Ball, world: &'a World) -> Trial<'a> {
        Trial {
            motion: Motion {
                pos: start.centre(),
                vel: ZERO,
            },
            dash_ready_at: ball.stats.has_strike().then_some(0),
            ..Trial::at_once(charge, ball, world)
        }
    }

    /// The ticks that the charge would take. `None` if the ball would fall, or not get across.
    pub fn run(mut self) -> Option<Tick> {
        /// It has failed after this many seconds without gaining `HEADWAY` tiles.
        const PATIENCE: f32 = 4.0;
        const HEADWAY: f32 = 0.1;
        let mut farthest = f32::MIN;
        let mut farthest_at = 0;
        while !self.charge.is_done(self.motion) {
            let control = self.next_control();
            for _ in 0..THUMB_TICKS {
                self.roll(&control);
                if self.has_reached_teleporter() {
                    return Some(self.now);
                }
                if self.has_come_to_grief() {
                    return None;
                }
            }
            let progress = self.charge.progress(self.motion.pos);
            if progress > farthest + HEADWAY {
                farthest = progress;
                farthest_at = self.now;
            } else if self.now - farthest_at > ticks(PATIENCE) {
                return None;
            }
        }
        Some(self.now)
    }

    /// The charge's next control. If that is a dash, the ball is given its burst of speed.
    fn next_control(&mut self) -> Control {
        let control = self.charge.control(self.motion, self.stats, self.world);
        if self.dash_ready_at.is_some_and(|ready| self.now >= ready)
            && let Some(dash) = self.charge.dash(self.motion)
        {
            let stats = self.stats;
            self.motion.vel += unit(dash.stick) * stats.burst;
            self.dash_ready_at = Some(self.now + ticks(stats.commit + stats.cooldown) + 1);
            return dash;
        }
        control
    }

    /// Moves the ball on by one tick, bouncing it off any wall.
    fn roll(&mut self, control: &Control) {
        let from = self.motion;
        let ground = surface_at(Cell::at(from.pos), self.world);
        let glide = Glide::new(ground.damping(self.stats, control.brake), DT);
        let mut to = from.after(glide, ground.drive(self.stats, control));
        for axis in 0..2 {
            let mut front = to.pos;
            front[axis] += self.stats.radius.copysign(to.vel[axis]);
            if self.world.board().tile(Cell::at(front)).is_solid() {
                to.pos[axis] = from.pos[axis];
                to.vel[axis] *= -self.stats.bounce;
            }
        }
        self.now += 1;
        if Cell::at(to.pos) != Cell::at(from.pos) {
            self.entered_cell_at = self.now;
        }
        self.motion = to;
    }

    /// Whether the course ends in a teleporter, and the ball has got to it.
    fn has_reached_teleporter(&self) -> bool {
        let here = Cell::at(self.motion.pos);
        self.charge.course().last() == Some(&here)
            && self.world.board().tile(here).form() == TileForm::Teleporter
    }

    /// Whether the ball has fallen, or come too near to it, or been thrown off course.
    fn has_come_to_grief(&self) -> bool {
        /// The share of a tile's time to crumble that is counted on.
        const SURE_SHARE: f32 = 0.9;
        let board = self.world.board();
        let here = Cell::at(self.motion.pos);
        let time_on_cell = self.now - self.entered_cell_at;
        let is_too_late = time_on_cell >= ticks(self.world.rules().crumble * SURE_SHARE);
        let is_stray_teleporter =
            board.teleport_destination(here) != here && here != self.charge.course()[0];
        (is_crumbling(here, board) && is_too_late)
            || is_stray_teleporter
            || board.tile(here).form() == TileForm::Bumper
            || self.is_at_brink(self.motion.pos)
    }

    /// Whether `pos` is over a hole, or so near one that the real ball might be.
    fn is_at_brink(&self, pos: Vec2) -> bool {
        /// Tiles by which the real ball may stray from this one.
        const MARGIN: f32 = 0.1;
        let board = self.world.board();
        let course = self.charge.course();
        // There is no room to spare at a corner.
        let margin = if is_corner(course[0], course[1]) {
            0.0
        } else {
            MARGIN
        };
        let mut probes = Cell::SIDES.iter().map(|side| pos + side.corner() * margin);
        probes.any(|probe| board.is_hole(Cell::at(probe)))
    }
}
