//! A ball as a lit sphere that rolls.

use nalgebra::{UnitQuaternion, Vector3};

use super::instance::BallInstance;
use super::{Ink, Painter};
use crate::grid::{Vec2, vec2};
use crate::tuning::Look;

/// One ball, ready to draw.
#[derive(Clone, Copy)]
pub struct Sphere<'a> {
    pub look: &'a Look,
    /// In points.
    pub centre: Vec2,
    /// In points.
    pub radius: f32,
    pub spin: UnitQuaternion<f32>,
    pub cracks: u32,
    /// From 0 to 1: how far it has flashed white.
    pub flash: f32,
    pub opacity: f32,
}

impl<'a> Sphere<'a> {
    /// A sphere with no cracks and no flash, fully opaque and in its resting orientation.
    pub fn new(look: &'a Look, centre: Vec2, radius: f32) -> Sphere<'a> {
        Sphere {
            look,
            centre,
            radius,
            spin: Sphere::at_rest(),
            cracks: 0,
            flash: 0.0,
            opacity: 1.0,
        }
    }

    /// The orientation of a ball that has not rolled yet, chosen to show its marking well.
    pub fn at_rest() -> UnitQuaternion<f32> {
        UnitQuaternion::from_euler_angles(-0.35, 0.3, 0.5)
    }

    /// The orientation `spin` after the ball has rolled across the floor by `travel`, which is
    /// measured in the ball's radii (and so is also the angle in radians).
    pub fn rolled(spin: UnitQuaternion<f32>, travel: Vec2) -> UnitQuaternion<f32> {
        // A ball turns about the axis that lies flat on the floor, at right angles to its travel.
        let roll = UnitQuaternion::from_scaled_axis(Vector3::new(-travel.y, travel.x, 0.0));
        let mut spin = roll * spin;
        // Rounding errors would otherwise build up from frame to frame.
        spin.renormalize_fast();
        spin
    }

    /// Draws the ball with no shadow.
    pub fn draw(self, painter: &mut Painter) {
        let instance = BallInstance {
            ink: Ink::from(self.look.colour).with_opacity(self.opacity),
            centre: self.centre * painter.scale,
            radius: self.radius * painter.scale,
            flash: self.flash,
            marking: self.look.marking,
            trim: self.look.trim,
            cracks: self.cracks,
            rotation: self.spin,
        };
        painter.top_layer().balls.push(instance);
    }

    /// Draws the ball with a soft shadow under it.
    pub fn draw_on_floor(self, painter: &mut Painter) {
        /// Where a ball's shadow lies, in radii. It falls away from `LIGHT` in `ball.wgsl`.
        const SHADOW_OFFSET: Vec2 = vec2(0.2, 0.38);
        let centre = self.centre + SHADOW_OFFSET * self.radius;
        let ink = Ink::BLACK.with_opacity(0.72 * self.opacity);
        let blur = self.radius * 0.4;
        painter.glow(centre, self.radius * 0.95, blur, ink);
        self.draw(painter);
    }
}
