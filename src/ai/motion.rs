//! A ball's position and velocity in an imagined future.

use crate::grid::{Cell, Vec2};
use crate::sim::{Ball, Glide, Surface, World};

#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub pos: Vec2,
    pub vel: Vec2,
}

impl Motion {
    pub fn of(ball: &Ball) -> Motion {
        Motion {
            pos: ball.pos,
            vel: ball.vel,
        }
    }

    /// The motion after the time that `glide` covers, under the constant acceleration `drive`,
    /// ignoring obstacles.
    pub fn after(self, glide: Glide, drive: Vec2) -> Motion {
        let (pos, vel) = glide.carry(self.pos, self.vel, drive);
        Motion { pos, vel }
    }
}

/// How the ground at `cell` moves a ball: its grip, its drag and any conveyor belt.
pub fn surface_at(cell: Cell, world: &World) -> Surface {
    Surface::of(world.board().tile(cell), world.rules())
}
