//! What counts as a drop, and stopping short of one.

use super::motion::{Motion, surface_at};
use super::steer::brake_helps;
use crate::grid::{Cell, crossings, unit};
use crate::sim::{Ball, Board, Control, Footing, Glide, Surface, World};
use crate::tuning::TileForm;

/// Tiles to spare at the brink.
const MARGIN: f32 = 0.22;

/// How much a ball keeps away from, besides pits.
#[derive(Clone, Copy)]
pub enum Caution {
    /// Bumpers too, which may kick it anywhere, and all crumbling floor.
    Wary,
    /// Only the crumbling floor that is already shaking.
    Bold,
}

/// Guards against falling: returns `control` if the ball could still stop short of a pit or other
/// hazard after it. Otherwise replaces the stick and the brake with an emergency stop, and cancels
/// any dash.
pub fn stop_short(control: Control, ball: &Ball, caution: Caution, world: &World) -> Control {
    let rehearsal = Rehearsal {
        ball,
        caution,
        world,
    };
    if !world.board().has_hazards() || rehearsal.can_stop_after(control) {
        return control;
    }
    let stop = hardest_stop(Motion::of(ball), world);
    Control {
        stick: stop.stick,
        brake: stop.brake,
        dash: false,
        ..control
    }
}

/// Whether the cell `at` is a hazard that `ball` must keep out of: a pit or, depending on
/// `caution`, a bumper or crumbling floor.
fn is_drop(at: Cell, ball: &Ball, caution: Caution, board: &Board) -> bool {
    match board.tile(at).form() {
        TileForm::Pit => true,
        TileForm::Ground | TileForm::Teleporter | TileForm::Block => false,
        TileForm::Bumper => match caution {
            Caution::Wary => true,
            Caution::Bold => false,
        },
        TileForm::Crumbling => {
            // A ball that is on crumbling floor already has to cross more of it to get off.
            let on_solid_ground = !is_crumbling(ball.cell(), board);
            match (board.spot(at).footing, caution) {
                (Footing::Gone, _) => true,
                (Footing::Shaking, _) | (Footing::Firm, Caution::Wary) => on_solid_ground,
                (Footing::Firm, Caution::Bold) => false,
            }
        }
    }
}

/// Whether the cell is crumbling floor in any state: firm, shaking or gone.
pub fn is_crumbling(at: Cell, board: &Board) -> bool {
    board.tile(at).form() == TileForm::Crumbling
}

/// The control for an emergency stop: it pushes against the velocity and towards the middle of the
/// tile, and brakes fully unless on a conveyor belt.
fn hardest_stop(motion: Motion, world: &World) -> Control {
    /// How far to push the stick, where 1 is full, for each tile from the middle.
    const PULL: f32 = 3.0;
    /// How far to push it back for each tile a second of speed.
    const DAMPING: f32 = 1.5;
    let here = Cell::at(motion.pos);
    let stick = (here.centre() - motion.pos) * PULL - motion.vel * DAMPING;
    let mut control = Control::push(stick.cap_magnitude(1.0));
    if brake_helps(surface_at(here, world)) {
        control.brake = 1.0;
    }
    control
}

/// A rough simulation of a ball's next few seconds, to see whether it would fall.
struct Rehearsal<'a> {
    ball: &'a Ball,
    caution: Caution,
    world: &'a World,
}

impl Rehearsal<'_> {
    /// Simulates one step of `control` and then an emergency stop, and returns whether the ball
    /// stays clear of every pit and other hazard.
    fn can_stop_after(&self, control: Control) -> bool {
        /// A ball that is still rolling after this many steps (4 seconds) counts as safe.
        const MAX_STEPS: usize = 80;
        /// The square of the speed, in tiles a second, below which the ball has as good as stopped.
        const STOPPED_SQUARED: f32 = 0.1;
        let mut start = Motion::of(self.ball);
        if control.dash && self.ball.can_dash() {
            start.vel += unit(control.stick) * self.ball.stats.burst;
        }
        let Some(mut motion) = self.step(start, &control) else {
            return false;
        };
        if self.has_room_to_stop(motion) {
            return true;
        }
        for _ in 1..MAX_STEPS {
            let Some(next) = self.step(motion, &hardest_stop(motion, self.world)) else {
                return false;
            };
            motion = next;
            if motion.vel.norm_squared() < STOPPED_SQUARED {
                break;
            }
        }
        true
    }

    /// Whether the brake alone would stop the ball with nothing but firm ground round its path, so
    /// that there is no need to simulate the rest.
    fn has_room_to_stop(&self, motion: Motion) -> bool {
        /// Tiles. A longer way is quicker to simulate than to look over.
        const MAX_WAY: f32 = 2.0;

        let way = motion.vel / Surface::FIRM.damping(&self.ball.stats, 1.0);
        let is_short = way.norm_squared() < MAX_WAY * MAX_WAY;
        if !is_short {
            return false;
        }
        let end = motion.pos + way;
        let top_left = Cell::at(motion.pos.inf(&end).add_scalar(-MARGIN));
        let bottom_right = Cell::at(motion.pos.sup(&end).add_scalar(MARGIN));
        top_left.rect_to(bottom_right).all(|at| {
            self.world.board().tile(at).form() == TileForm::Ground
                && surface_at(at, self.world) == Surface::FIRM
        })
    }

    /// Simulates one step under `control`, bouncing off walls and passing through teleporters.
    /// `None` if the ball would come within `MARGIN` of rolling into a pit or other hazard.
    fn step(&self, from: Motion, control: &Control) -> Option<Motion> {
        const STEP_SECONDS: f32 = 0.05;
        let board = self.world.board();
        let stats = &self.ball.stats;
        let mut last_cell = Cell::at(from.pos);
        let ground = surface_at(last_cell, self.world);
        let glide = Glide::new(ground.damping(stats, control.brake), STEP_SECONDS);
        let mut to = from.after(glide, ground.drive(stats, control));

        for (at, _) in crossings(from.pos, to.pos + unit(to.vel) * MARGIN) {
            if is_drop(at, self.ball, self.caution, board) {
                return None;
            }
            match board.tile(at).form() {
                // The wall is in the same column, so above or below: bounce vertically.
                TileForm::Block if at.x == last_cell.x => {
                    to.pos.y = from.pos.y;
                    to.vel.y = -to.vel.y * stats.bounce;
                    break;
                }
                TileForm::Block => {
                    to.pos.x = from.pos.x;
                    to.vel.x = -to.vel.x * stats.bounce;
                    break;
                }
                // Only if the step ends on it, and not if just the margin reaches it.
                TileForm::Teleporter if at == Cell::at(to.pos) => {
                    to.pos = board.teleport_destination(at).centre();
                    break;
                }
                TileForm::Ground
                | TileForm::Crumbling
                | TileForm::Teleporter
                | TileForm::Pit
                | TileForm::Bumper => last_cell = at,
            }
        }
        Some(to)
    }
}
