//! How a ball moves over each surface. The world and every prediction share this model.

use super::Control;
use crate::grid::{Vec2, ZERO};
use crate::tuning::{Rules, Stats, Tile};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The share of thrust and brake that works.
    pub grip: f32,
    /// Damping, as a multiple of the ball's own.
    pub drag: f32,
    /// The velocity of the ground itself.
    pub belt: Vec2,
}

impl Surface {
    pub const FIRM: Surface = Surface {
        grip: 1.0,
        drag: 1.0,
        belt: ZERO,
    };

    pub fn of(tile: Tile, rules: &Rules) -> Surface {
        match tile {
            Tile::Ice => Surface {
                grip: rules.ice_grip,
                drag: rules.ice_drag,
                belt: ZERO,
            },
            Tile::Tar => Surface {
                drag: rules.tar_drag,
                ..Surface::FIRM
            },
            Tile::Conveyor(way) => Surface {
                belt: way.step().corner() * rules.conveyor_speed,
                ..Surface::FIRM
            },
            _ => Surface::FIRM,
        }
    }

    /// The share of its speed over the ground that a ball loses a second.
    pub fn damping(&self, stats: &Stats, brake: f32) -> f32 {
        stats.damping * self.drag + stats.brake * brake * self.grip
    }

    /// A ball's acceleration is this, less `damping` times its velocity.
    pub fn drive(&self, stats: &Stats, control: &Control) -> Vec2 {
        control.stick * (stats.thrust * self.grip) + self.belt * self.damping(stats, control.brake)
    }
}

/// Motion under a steady drive for some time t with damping d, solved exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glide {
    /// e^(−dt): the share of velocity that is left.
    pub decay: f32,
    /// Tiles gone for each tile a second of velocity at the start.
    pub k: f32,
    /// Tiles gone for each tile a second squared of drive.
    pub m: f32,
}

impl Glide {
    pub const NONE: Glide = Glide {
        decay: 1.0,
        k: 0.0,
        m: 0.0,
    };

    pub fn new(damping: f32, t: f32) -> Glide {
        let x = damping * t;
        if x < 0.02 {
            // The exact form loses all its digits as the damping nears zero.
            let (k, m) = (t * (1.0 - x / 2.0), t * t * (0.5 - x / 6.0));
            return Glide {
                decay: 1.0 - damping * k,
                k,
                m,
            };
        }
        let decay = libm::expf(-x);
        let k = (1.0 - decay) / damping;
        Glide {
            decay,
            k,
            m: (t - k) / damping,
        }
    }

    /// This glide followed by `next`.
    pub fn then(self, next: Glide) -> Glide {
        Glide {
            decay: self.decay * next.decay,
            k: self.k + self.decay * next.k,
            m: self.m + self.k * next.k + next.m,
        }
    }

    /// Position and velocity at the end.
    pub fn carry(self, pos: Vec2, vel: Vec2, drive: Vec2) -> (Vec2, Vec2) {
        (
            pos + vel * self.k + drive * self.m,
            vel * self.decay + drive * self.k,
        )
    }
}
