//! The flat shapes that a painter draws.

use std::f32::consts::TAU;

use super::Painter;
use crate::grid::{Vec2, heading, perpendicular, rotated, unit, vec2};
use crate::render::instance::{ShapeInstance, ShapeKind};
use crate::render::{Area, Ink};

/// A [`ShapeInstance`] with its lengths still in points.
struct Shape {
    kind: ShapeKind,
    area: Area,
    axis: Vec2,
    corner_radius: f32,
    stroke: f32,
    blur: f32,
    dash_period: f32,
    arc_share: f32,
}

impl Shape {
    /// A filled rectangle with rounded corners, neither rotated nor blurred.
    fn rect(area: Area, corner_radius: f32) -> Shape {
        Shape {
            kind: ShapeKind::Box,
            area,
            axis: Vec2::x(),
            corner_radius,
            stroke: 0.0,
            blur: 0.0,
            dash_period: 0.0,
            arc_share: 0.0,
        }
    }

    fn circle(centre: Vec2, radius: f32) -> Shape {
        Shape::rect(Area::around_circle(centre, radius), radius)
    }

    /// A line with round ends: a rounded rectangle turned to lie from `from` to `to`.
    fn line(from: Vec2, to: Vec2, width: f32) -> Shape {
        /// Points below which a line is too short to have a direction.
        const MIN_LINE_LENGTH: f32 = 1e-4;
        let span = to - from;
        // Each round end reaches half the width past its point.
        let area = Area::around((from + to) / 2.0, span.norm() + width, width);
        Shape {
            axis: span.try_normalize(MIN_LINE_LENGTH).unwrap_or(Vec2::x()),
            ..Shape::rect(area, width / 2.0)
        }
    }
}

impl Painter<'_> {
    pub fn rect(&mut self, area: Area, corner_radius: f32, ink: Ink) {
        self.add_shape(Shape::rect(area, corner_radius), ink);
    }

    /// Draws the edge of a rounded rectangle, with a line `width` points wide.
    pub fn outline(&mut self, area: Area, corner_radius: f32, width: f32, ink: Ink) {
        let shape = Shape {
            stroke: width,
            ..Shape::rect(area, corner_radius)
        };
        self.add_shape(shape, ink);
    }

    /// A rectangle whose edge fades over `blur` points: a shadow or a glow.
    pub fn blurred_rect(&mut self, area: Area, corner_radius: f32, blur: f32, ink: Ink) {
        let shape = Shape {
            blur,
            ..Shape::rect(area, corner_radius)
        };
        self.add_shape(shape, ink);
    }

    /// A filled square that stands on a corner.
    pub fn diamond(&mut self, centre: Vec2, side: f32, corner_radius: f32, ink: Ink) {
        let shape = Shape {
            axis: unit(vec2(1.0, 1.0)),
            ..Shape::rect(Area::square(centre, side), corner_radius)
        };
        self.add_shape(shape, ink);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, ink: Ink) {
        self.add_shape(Shape::circle(centre, radius), ink);
    }

    /// A disc whose edge fades over `blur` points.
    pub fn glow(&mut self, centre: Vec2, radius: f32, blur: f32, ink: Ink) {
        self.blurred_rect(Area::around_circle(centre, radius), radius, blur, ink);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, ink: Ink) {
        self.outline(Area::around_circle(centre, radius), radius, width, ink);
    }

    /// Draws `share` (from 0 to 1) of a ring, clockwise from the top. `radius` runs to the middle
    /// of the stroke.
    pub fn arc(&mut self, centre: Vec2, radius: f32, stroke: f32, share: f32, ink: Ink) {
        let shape = Shape {
            kind: ShapeKind::Arc,
            stroke,
            arc_share: share,
            ..Shape::circle(centre, radius)
        };
        self.add_shape(shape, ink);
    }

    /// Draws a filled slice of a disc, `angle` radians wide and centred on the unit vector
    /// `direction`.
    pub fn fan(&mut self, centre: Vec2, radius: f32, direction: Vec2, angle: f32, ink: Ink) {
        let first_edge = rotated(direction, heading(-angle / 2.0));
        let shape = Shape {
            kind: ShapeKind::Arc,
            // An arc with no stroke is filled. It starts a quarter turn before its axis.
            axis: perpendicular(first_edge),
            arc_share: angle / TAU,
            ..Shape::circle(centre, radius)
        };
        self.add_shape(shape, ink);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) {
        self.add_shape(Shape::line(from, to, width), ink);
    }

    pub fn dashes(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) {
        /// From the start of one dash to the start of the next, in widths of the line.
        const DASH_PERIOD: f32 = 5.0;
        let shape = Shape {
            kind: ShapeKind::Dashes,
            dash_period: width * DASH_PERIOD,
            ..Shape::line(from, to, width)
        };
        self.add_shape(shape, ink);
    }

    /// A line that thins and fades towards `tail`.
    pub fn streak(&mut self, tail: Vec2, head: Vec2, width: f32, ink: Ink) {
        let shape = Shape {
            kind: ShapeKind::Streak,
            ..Shape::line(tail, head, width)
        };
        self.add_shape(shape, ink);
    }

    /// A triangle that points along the unit vector `direction`.
    pub fn arrow(&mut self, centre: Vec2, direction: Vec2, size: f32, ink: Ink) {
        let shape = Shape {
            kind: ShapeKind::Arrow,
            axis: direction,
            ..Shape::rect(Area::square(centre, size), 0.0)
        };
        self.add_shape(shape, ink);
    }

    /// Converts `shape` from points to pixels and adds it to the top layer, unless it is invisible
    /// or off screen.
    fn add_shape(&mut self, shape: Shape, ink: Ink) {
        if ink.is_invisible() || !self.may_show(shape.area) {
            return;
        }
        let half_size = shape.area.size() * self.scale / 2.0;
        let instance = ShapeInstance {
            ink,
            centre: shape.area.centre() * self.scale,
            half_size,
            kind: shape.kind,
            corner_radius: (shape.corner_radius * self.scale).min(half_size.min()),
            stroke: shape.stroke * self.scale,
            blur: shape.blur * self.scale,
            axis: shape.axis,
            dash_period: shape.dash_period * self.scale,
            arc_share: shape.arc_share,
        };
        self.top_layer().shapes.push(instance);
    }

    /// Whether a shape that fills `area` could reach the screen at any rotation. It errs towards
    /// yes: the width plus the height is further than any corner lies from the centre.
    fn may_show(&self, area: Area) -> bool {
        self.screen.grown(area.w + area.h).contains(area.centre())
    }
}
