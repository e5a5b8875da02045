//! A frame as lists of boards, shapes, balls and text, all placed in pixels.

use crevice::std140::AsStd140;
use ggez::glam;

use super::board_texture::TextureSnapshot;
use super::instance::{BallInstance, ShapeInstance};
use super::{Area, TextStyle};
use crate::grid::Vec2;

/// A finished frame. One that equals the last need not be drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub(super) size: Vec2,
    /// From the back to the front.
    pub(super) layers: Vec<Layer>,
}

impl Picture {
    /// Every line of text in the picture, from the back to the front.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.layers
            .iter()
            .flat_map(|layer| &layer.texts)
            .map(|line| line.text.as_str())
    }
}

/// Drawn in the order of its fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Layer {
    pub boards: Vec<BoardDraw>,
    pub shapes: Vec<ShapeInstance>,
    pub balls: Vec<BallInstance>,
    pub texts: Vec<TextDraw>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct TextDraw {
    pub text: String,
    pub top_left: Vec2,
    pub style: TextStyle,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct BoardDraw {
    pub texture: TextureSnapshot,
    pub area: Area,
    pub uniforms: BoardUniforms,
}

/// `Board` in `board.wgsl`, which says what each field means.
#[derive(AsStd140, Clone, Debug, PartialEq)]
pub(super) struct BoardUniforms {
    pub view_corner: glam::Vec2,
    pub view_size: glam::Vec2,
    pub pixels_per_tile: f32,
    pub time: f32,
    pub beacon: f32,
    pub flashes: f32,
    pub sky: glam::Vec4,
    pub floor: glam::Vec4,
    pub wall: glam::Vec4,
    pub paints: glam::Mat4,
}
