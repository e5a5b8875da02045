//! Placing the overlay's labels where they hide nothing that matters.

use super::velocity_tip;
use crate::ai::Aim;
use crate::grid::{Vec2, perpendicular, vec2};
use crate::render::{Area, Camera, Ink, Painter, TextStyle};
use crate::round::BallView;

/// Tiles between a label and the point that it names.
const GAP: f32 = 0.55;
/// The multiples of the gap at which a free place is looked for: close by, then further off.
const NEAR: f32 = 1.0;
const FAR: f32 = 2.2;

pub struct LabelLayout<'a> {
    camera: &'a Camera,
    /// Parts of the screen that a label should not cover.
    taken: Vec<Area>,
}

impl<'a> LabelLayout<'a> {
    pub fn new(camera: &'a Camera) -> LabelLayout<'a> {
        LabelLayout {
            camera,
            taken: Vec::new(),
        }
    }

    /// Stops later labels from covering `ball`.
    pub fn keep_clear_of_ball(&mut self, ball: &BallView) {
        let radius_with_margin = ball.radius * 1.2;
        self.keep_clear(ball.pos, radius_with_margin);
    }

    /// Stops later labels from covering the rings at the ends of `aim`'s two vectors. The radii
    /// kept clear are in tiles.
    pub fn keep_clear_of_rings(&mut self, aim: &Aim) {
        const VELOCITY_RING_RADIUS: f32 = 0.25;
        const TARGET_RING_RADIUS: f32 = 0.3;
        self.keep_clear(velocity_tip(aim), VELOCITY_RING_RADIUS);
        self.keep_clear(aim.target(), TARGET_RING_RADIUS);
    }

    /// Stops later labels from covering a circle on the board. `radius` is in tiles.
    fn keep_clear(&mut self, point: Vec2, radius: f32) {
        let centre = self.camera.to_screen(point);
        let area = Area::around_circle(centre, radius * self.camera.zoom);
        self.taken.push(area);
    }

    /// Draws a label near the board position `point`, unless that is off screen. It prefers a place
    /// beside the line that runs through `point` in the direction `along`.
    pub fn draw(&mut self, painter: &mut Painter, text: &str, point: Vec2, along: Vec2, ink: Ink) {
        /// Points either side of the text.
        const PADDING: f32 = 8.0;
        /// In points.
        const HEIGHT: f32 = 24.0;
        /// Tiles below which a line is too short for a label to keep to one side of it.
        const MIN_LINE_LENGTH: f32 = 0.2;
        let anchor = self.camera.to_screen(point);
        if !painter.screen.contains(anchor) {
            return;
        }
        let style = TextStyle::bold(16.0, ink).centred();
        let size = vec2(painter.text_width(text, style) + 2.0 * PADDING, HEIGHT);
        let side = perpendicular(along.try_normalize(MIN_LINE_LENGTH).unwrap_or(Vec2::x()));
        let area = self.find_place(anchor, size, side);
        painter.rect(area, 7.0, Ink::PANEL.with_opacity(0.93));
        painter.text(text, area.centre(), style);
        self.taken.push(area);
    }

    /// The first area of `size` round `anchor` that covers nothing taken, trying the direction
    /// `side` first. If none is free, it returns its first choice anyway.
    fn find_place(&self, anchor: Vec2, size: Vec2, side: Vec2) -> Area {
        for gap_multiple in [NEAR, FAR] {
            for direction in [side, -side, perpendicular(side), -perpendicular(side)] {
                let area = self.place(anchor, size, direction, gap_multiple);
                if !self.taken.iter().any(|taken| taken.overlaps(area)) {
                    return area;
                }
            }
        }
        self.place(anchor, size, side, NEAR)
    }

    /// The area for a label of `size` that lies in `direction` from `anchor`, with `gap_multiple`
    /// times the usual gap between them. It is moved into the camera's frame if it would stick out.
    fn place(&self, anchor: Vec2, size: Vec2, direction: Vec2, gap_multiple: f32) -> Area {
        let gap = self.camera.zoom * GAP;
        // Dividing by its larger component stretches `direction` to the edge of a square, so this
        // reaches from the label's centre exactly to its edge.
        let edge_to_centre = direction.component_mul(&size) / 2.0 / direction.amax();
        let centre = anchor + direction * gap * gap_multiple + edge_to_centre;
        let allowed = self.camera.frame.inset(size.x / 2.0, size.y / 2.0);
        Area::around(allowed.clamp(centre), size.x, size.y)
    }
}
