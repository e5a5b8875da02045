//! How a ball moves over each surface. The world and every prediction share this model.

use super::control::Control;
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

    /// How `tile` changes the motion of a ball on it.
    pub fn of(tile: Tile, rules: &Rules) -> Surface {
        match tile {
            Tile::Ice => Surface {
                grip: rules.ice_grip,
                drag: rules.ice_drag,
                ..Surface::FIRM
            },
            Tile::Tar => Surface {
                drag: rules.tar_drag,
                ..Surface::FIRM
            },
            Tile::Conveyor(direction) => {
                // `corner` turns the step of one cell into a unit vector.
                let belt = direction.step().corner() * rules.conveyor_speed;
                Surface {
                    belt,
                    ..Surface::FIRM
                }
            }
            Tile::Void
            | Tile::Wall
            | Tile::Floor
            | Tile::Plain
            | Tile::Bumper
            | Tile::Crumble
            | Tile::Teleporter(_)
            | Tile::Gate(_)
            | Tile::Nest
            | Tile::Portal
            | Tile::Door
            | Tile::Well => Surface::FIRM,
        }
    }

    /// The share of its speed relative to the ground that a ball loses a second on this surface,
    /// with `brake` from 0 to 1.
    pub fn damping(&self, stats: &Stats, brake: f32) -> f32 {
        stats.damping * self.drag + stats.brake * brake * self.grip
    }

    /// The part of a ball's acceleration that does not depend on its velocity, in tiles a second
    /// squared: the stick's thrust plus a conveyor's pull. The whole acceleration is
    /// `drive - damping * velocity`.
    pub fn drive(&self, stats: &Stats, control: &Control) -> Vec2 {
        control.stick * (stats.thrust * self.grip) + self.belt * self.damping(stats, control.brake)
    }
}

/// The coefficients that give a ball's motion over some time under a constant damping and a
/// constant acceleration, called the drive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glide {
    /// The share of the starting velocity that is left at the end.
    pub decay: f32,
    /// Tiles gone for each tile a second of starting velocity. It is also the velocity gained for
    /// each unit of drive.
    pub distance_per_velocity: f32,
    /// Tiles gone for each tile a second squared of drive.
    pub distance_per_drive: f32,
}

impl Glide {
    /// The glide that takes no time.
    pub const NONE: Glide = Glide {
        decay: 1.0,
        distance_per_velocity: 0.0,
        distance_per_drive: 0.0,
    };

    /// Solves `dv/dt = drive - damping * v` over `seconds`. The drive is a constant acceleration,
    /// and `damping` is the share of speed lost a second. The result holds for any starting
    /// velocity `v` and any drive:
    ///
    /// `end velocity = v * decay + drive * distance_per_velocity`
    ///
    /// `distance = v * distance_per_velocity + drive * distance_per_drive`
    pub fn new(damping: f32, seconds: f32) -> Glide {
        /// Below this exponent the exact formulas lose precision, and at zero damping they divide
        /// by zero, so the first two terms of their Taylor series are used.
        const SMALL_EXPONENT: f32 = 0.02;

        let exponent = damping * seconds;
        if exponent < SMALL_EXPONENT {
            let distance_per_velocity = seconds * (1.0 - exponent / 2.0);
            let distance_per_drive = seconds * seconds * (0.5 - exponent / 6.0);
            return Glide {
                decay: 1.0 - damping * distance_per_velocity,
                distance_per_velocity,
                distance_per_drive,
            };
        }
        let decay = libm::expf(-exponent);
        let distance_per_velocity = (1.0 - decay) / damping;
        let distance_per_drive = (seconds - distance_per_velocity) / damping;
        Glide {
            decay,
            distance_per_velocity,
            distance_per_drive,
        }
    }

    /// The single glide (the coefficients of a ball's motion over some time) that equals this one
    /// followed by `next`, under the same constant acceleration. It comes from feeding this glide's
    /// end velocity into `next`, by the formulas at [`Glide::new`].
    pub fn then(self, next: Glide) -> Glide {
        Glide {
            decay: self.decay * next.decay,
            distance_per_velocity: self.distance_per_velocity
                + self.decay * next.distance_per_velocity,
            distance_per_drive: self.distance_per_drive
                + self.distance_per_velocity * next.distance_per_velocity
                + next.distance_per_drive,
        }
    }

    /// The position and velocity at the end of this glide, for a ball that starts at `pos` and
    /// `vel` under the constant acceleration `drive`.
    pub fn carry(self, pos: Vec2, vel: Vec2, drive: Vec2) -> (Vec2, Vec2) {
        let end_pos = pos + vel * self.distance_per_velocity + drive * self.distance_per_drive;
        // The velocity gained for each unit of drive is the same number as `distance_per_velocity`.
        let end_vel = vel * self.decay + drive * self.distance_per_velocity;
        (end_pos, end_vel)
    }
}
