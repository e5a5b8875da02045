//! A frame as a list of shapes, balls, boards and text. Everything is placed in points, which the
//! window's size turns into pixels, so that nothing is ever a scaled picture.

use ggez::graphics::{GraphicsContext, Text, TextLayout};

use super::board::BoardDraw;
use super::gpu::FONTS;
use super::{Area, Ink};
use crate::grid::{Vec2, across, heading, turned, vec2};

/// One instance for `shape.wgsl` or `ball.wgsl`, which say what the numbers mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Instance {
    pub ink: Ink,
    pub data: [[f32; 4]; 4],
}

/// In the order of `shape.wgsl`.
#[derive(Clone, Copy)]
enum Shape {
    Box,
    Dashes,
    Arc,
    Streak,
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A style of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The height of a line, in points.
    pub size: f32,
    pub bold: bool,
    pub ink: Ink,
    pub align: Align,
}

impl TextStyle {
    pub const fn plain(size: f32, ink: Ink) -> TextStyle {
        TextStyle {
            size,
            bold: false,
            ink,
            align: Align::Left,
        }
    }

    pub const fn bold(size: f32, ink: Ink) -> TextStyle {
        TextStyle {
            bold: true,
            ..TextStyle::plain(size, ink)
        }
    }

    pub const fn centred(self) -> TextStyle {
        TextStyle {
            align: Align::Centre,
            ..self
        }
    }

    pub const fn right(self) -> TextStyle {
        TextStyle {
            align: Align::Right,
            ..self
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Words {
    pub text: String,
    /// The top left corner and the style, in pixels.
    pub corner: Vec2,
    pub style: TextStyle,
}

/// Drawn in the order of its fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Layer {
    pub boards: Vec<BoardDraw>,
    pub shapes: Vec<Instance>,
    pub balls: Vec<Instance>,
    pub words: Vec<Words>,
}

/// A finished frame. One that equals the last need not be drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub(super) pixels: Vec2,
    pub(super) layers: Vec<Layer>,
}

pub struct Painter<'a> {
    pub(super) gfx: &'a GraphicsContext,
    /// Pixels to a point.
    pub scale: f32,
    /// The whole window. It is never smaller than 960 × 540 points.
    pub screen: Area,
    picture: Picture,
}

impl<'a> Painter<'a> {
    pub fn new(gfx: &'a GraphicsContext) -> Painter<'a> {
        let (width, height) = gfx.drawable_size();
        let scale = Painter::scale_for(gfx);
        let picture = Picture {
            pixels: vec2(width, height),
            layers: vec![Layer::default()],
        };
        Painter {
            gfx,
            scale,
            screen: Area::new(0.0, 0.0, width / scale, height / scale),
            picture,
        }
    }

    /// Pixels to a point. A small window gives up room before it gives up legibility.
    pub fn scale_for(gfx: &GraphicsContext) -> f32 {
        let (width, height) = gfx.drawable_size();
        let fit = (width / 1280.0).min(height / 720.0).max(0.01);
        fit.max((fit * 4.0 / 3.0).min(0.85))
    }

    pub fn finish(self) -> Picture {
        self.picture
    }

    /// Puts what follows above all that came before. Within a layer, text lies on balls, and balls on shapes.
    pub fn layer(&mut self) {
        self.picture.layers.push(Layer::default());
    }

    pub(super) fn top(&mut self) -> &mut Layer {
        self.picture
            .layers
            .last_mut()
            .expect("a picture starts with a layer")
    }

    /// `edge` is the corner radius, the stroke (0 fills) and the blur.
    fn shape(
        &mut self,
        shape: Shape,
        area: Area,
        axis: Vec2,
        edge: [f32; 3],
        detail: f32,
        ink: Ink,
    ) {
        if ink.0[3] <= 0.0
            || !self
                .screen
                .inset(-area.w - area.h, -area.w - area.h)
                .contains(area.centre())
        {
            return;
        }
        let (centre, half) = (area.centre() * self.scale, area.size() * self.scale / 2.0);
        let [radius, stroke, blur] = edge.map(|length| length * self.scale);
        let data = [
            [centre.x, centre.y, half.x, half.y],
            [shape as u8 as f32, radius.min(half.min()), stroke, blur],
            [axis.x, axis.y, detail, 0.0],
            [0.0; 4],
        ];
        self.top().shapes.push(Instance { ink, data });
    }

    pub fn rect(&mut self, area: Area, radius: f32, ink: Ink) {
        self.shape(Shape::Box, area, Vec2::x(), [radius, 0.0, 0.0], 0.0, ink);
    }

    pub fn outline(&mut self, area: Area, radius: f32, width: f32, ink: Ink) {
        self.shape(Shape::Box, area, Vec2::x(), [radius, width, 0.0], 0.0, ink);
    }

    /// A rectangle whose edge fades over `blur` points: a shadow or a glow.
    pub fn haze(&mut self, area: Area, radius: f32, blur: f32, ink: Ink) {
        self.shape(Shape::Box, area, Vec2::x(), [radius, 0.0, blur], 0.0, ink);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, ink: Ink) {
        self.rect(
            Area::around(centre, 2.0 * radius, 2.0 * radius),
            radius,
            ink,
        );
    }

    pub fn glow(&mut self, centre: Vec2, radius: f32, blur: f32, ink: Ink) {
        self.haze(
            Area::around(centre, 2.0 * radius, 2.0 * radius),
            radius,
            blur,
            ink,
        );
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, ink: Ink) {
        self.outline(
            Area::around(centre, 2.0 * radius, 2.0 * radius),
            radius,
            width,
            ink,
        );
    }

    /// `share` of a ring, clockwise from the top.
    pub fn arc(&mut self, centre: Vec2, radius: f32, width: f32, share: f32, ink: Ink) {
        let area = Area::around(centre, 2.0 * radius, 2.0 * radius);
        self.shape(
            Shape::Arc,
            area,
            Vec2::x(),
            [radius, width, 0.0],
            share,
            ink,
        );
    }

    /// A slice of a disc, `angle` radians wide about the unit vector `way`.
    pub fn fan(&mut self, centre: Vec2, radius: f32, way: Vec2, angle: f32, ink: Ink) {
        let (area, axis) = (
            Area::around(centre, 2.0 * radius, 2.0 * radius),
            across(turned(way, heading(-angle / 2.0))),
        );
        self.shape(
            Shape::Arc,
            area,
            axis,
            [radius, 0.0, 0.0],
            angle / std::f32::consts::TAU,
            ink,
        );
    }

    /// A filled rectangle turned to lie along the unit vector `axis`.
    pub fn slab(&mut self, area: Area, axis: Vec2, radius: f32, ink: Ink) {
        self.shape(Shape::Box, area, axis, [radius, 0.0, 0.0], 0.0, ink);
    }

    fn stroke(&mut self, shape: Shape, from: Vec2, to: Vec2, width: f32, detail: f32, ink: Ink) {
        let axis = (to - from).try_normalize(1e-4).unwrap_or(Vec2::x());
        let area = Area::around((from + to) / 2.0, (to - from).norm() + width, width);
        self.shape(shape, area, axis, [width / 2.0, 0.0, 0.0], detail, ink);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) {
        self.stroke(Shape::Box, from, to, width, 0.0, ink);
    }

    pub fn dashes(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) {
        self.stroke(
            Shape::Dashes,
            from,
            to,
            width,
            width * 5.0 * self.scale,
            ink,
        );
    }

    /// A line that thins and fades towards `tail`.
    pub fn streak(&mut self, tail: Vec2, head: Vec2, width: f32, ink: Ink) {
        self.stroke(Shape::Streak, tail, head, width, 0.0, ink);
    }

    /// A triangle that points along the unit vector `way`.
    pub fn arrow(&mut self, centre: Vec2, way: Vec2, size: f32, ink: Ink) {
        self.shape(
            Shape::Arrow,
            Area::around(centre, size, size),
            way,
            [0.0; 3],
            0.0,
            ink,
        );
    }

    /// Draws one line of text, level with `at` and aligned on it, and returns its width.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        let width = self.width(text, style);
        let left = at.x - width * style.align as u8 as f32 / 2.0;
        let style = self.in_pixels(style);
        // Whole pixels keep glyphs sharp.
        let corner = (vec2(left, at.y) * self.scale - vec2(0.0, style.size / 2.0)).map(f32::round);
        if !text.is_empty() && style.ink.0[3] > 0.0 {
            self.top().words.push(Words {
                text: text.into(),
                corner,
                style,
            });
        }
        width
    }

    /// Like [`Painter::text`], cut short if it is wider than `room`.
    pub fn text_within(&mut self, text: &str, at: Vec2, room: f32, style: TextStyle) -> f32 {
        if text.is_empty() || self.width(text, style) <= room {
            return self.text(text, at, style);
        }
        let ends: Vec<usize> = text
            .char_indices()
            .map(|(index, _)| index)
            .take(400)
            .collect();
        let cut = |end: usize| format!("{}…", text[..end].trim_end());
        let fits = ends.partition_point(|&end| self.width(&cut(end), style) <= room);
        self.text(&cut(ends[fits.saturating_sub(1)]), at, style)
    }

    /// `text` broken into lines no wider than `room`.
    pub fn wrap(&self, text: &str, room: f32, style: TextStyle) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_inclusive([' ', '/', '\\']) {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line}{word}"), style) <= room => {
                    line.push_str(word)
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    /// Draws wrapped text at the top of `area`, and cuts that much off it.
    pub fn paragraph(&mut self, text: &str, area: &mut Area, style: TextStyle) {
        for line in self.wrap(text, area.w, style) {
            let row = area.cut_top(style.size * 1.2);
            self.text_within(
                line.trim_end(),
                row.at(style.align as u8 as f32 / 2.0, 0.5),
                row.w,
                style,
            );
        }
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f32 {
        typeset(text, self.in_pixels(style))
            .measure(self.gfx)
            .map_or(0.0, |size| size.x / self.scale)
    }

    fn in_pixels(&self, style: TextStyle) -> TextStyle {
        TextStyle {
            size: (style.size * self.scale).round().max(1.0),
            ..style
        }
    }
}

pub(super) fn typeset(text: &str, style: TextStyle) -> Text {
    let mut text = Text::new(text);
    text.set_font(FONTS[usize::from(style.bold)])
        .set_scale(style.size)
        .set_layout(TextLayout::top_left());
    text
}
