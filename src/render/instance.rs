//! Shapes and balls as their shaders read them.
//!
//! ggez gives an instance a colour and a transform, and nothing else. So the other fields travel
//! as the sixteen numbers of the transform, in the order of the shader's `Instance` struct.

use ggez::glam::Mat4;
use ggez::graphics::DrawParam;
use nalgebra::UnitQuaternion;

use super::Ink;
use crate::grid::Vec2;
use crate::tuning::{Colour, Marking};

/// Fills the part of the transform that a shader does not read.
const UNUSED: f32 = 0.0;

/// The numbers are the `SHAPE_` constants of `shape.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub(super) enum ShapeKind {
    Box = 0,
    Dashes = 1,
    Arc = 2,
    Streak = 3,
    Arrow = 4,
}

/// `Instance` in `shape.wgsl`. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ShapeInstance {
    pub ink: Ink,
    pub centre: Vec2,
    pub half_size: Vec2,
    pub kind: ShapeKind,
    pub corner_radius: f32,
    /// The width of the outline. With none, the shape is filled.
    pub stroke: f32,
    pub blur: f32,
    /// The unit vector that the shape's width lies along.
    pub axis: Vec2,
    /// From the start of one dash to the start of the next.
    pub dash_period: f32,
    /// How much of a full turn an arc covers.
    pub arc_share: f32,
}

impl ShapeInstance {
    /// Packs the fields into a `DrawParam`'s transform, in the order of `Instance` in `shape.wgsl`.
    pub fn pack(&self) -> DrawParam {
        let kind = f32::from(self.kind as u8);
        let columns = [
            [
                self.centre.x,
                self.centre.y,
                self.half_size.x,
                self.half_size.y,
            ],
            [kind, self.corner_radius, self.stroke, self.blur],
            [self.axis.x, self.axis.y, self.dash_period, self.arc_share],
            [UNUSED; 4],
        ];
        draw_param(self.ink, columns)
    }
}

/// `Instance` in `ball.wgsl`. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BallInstance {
    pub ink: Ink,
    pub centre: Vec2,
    pub radius: f32,
    /// From 0 to 1: how far it has flashed white.
    pub flash: f32,
    pub marking: Marking,
    pub trim: Colour,
    pub cracks: u32,
    pub rotation: UnitQuaternion<f32>,
}

impl BallInstance {
    /// Packs the fields into a `DrawParam`'s transform, in the order of `Instance` in `ball.wgsl`.
    pub fn pack(&self) -> DrawParam {
        let marking = f32::from(marking_code(self.marking));
        // An f32 holds all 24 bits of a colour exactly.
        let Colour(trim) = self.trim;
        let columns = [
            [self.centre.x, self.centre.y, self.radius, self.flash],
            [marking, trim as f32, self.cracks as f32, UNUSED],
            self.rotation.coords.into(),
            [UNUSED; 4],
        ];
        draw_param(self.ink, columns)
    }
}

/// The shader's number for a ball's pattern. It must match the `MARKING_` constants in `ball.wgsl`.
pub(super) fn marking_code(marking: Marking) -> u8 {
    match marking {
        Marking::Stripe => 0,
        Marking::Dots => 1,
        Marking::Bands => 2,
        Marking::Eye => 3,
        Marking::Spikes => 4,
        Marking::Checks => 5,
    }
}

/// A `DrawParam` whose transform is not a real one: it carries the sixteen numbers of `columns` to
/// the shader, since ggez has no other place for an instance's data.
fn draw_param(ink: Ink, columns: [[f32; 4]; 4]) -> DrawParam {
    DrawParam::new()
        .color(ink.rgba())
        .transform(Mat4::from_cols_array_2d(&columns))
}
