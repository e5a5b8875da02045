//! Rectangles on the screen, in points.

use crate::grid::{Vec2, vec2};

/// A rectangle, by its top left corner, its width and its height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Area {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Area {
        Area { x, y, w, h }
    }

    pub fn around(centre: Vec2, w: f32, h: f32) -> Area {
        Area::new(centre.x - w / 2.0, centre.y - h / 2.0, w, h)
    }

    /// The square that just holds a circle.
    pub(super) fn around_circle(centre: Vec2, radius: f32) -> Area {
        Area::square(centre, 2.0 * radius)
    }

    pub fn square(centre: Vec2, side: f32) -> Area {
        Area::around(centre, side, side)
    }

    pub fn top_left(self) -> Vec2 {
        self.at(0.0, 0.0)
    }

    pub(super) fn bottom_right(self) -> Vec2 {
        self.at(1.0, 1.0)
    }

    pub fn size(self) -> Vec2 {
        vec2(self.w, self.h)
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The point at these shares of the width and the height: (0, 0) is the top left corner, and
    /// (1, 1) the bottom right.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        vec2(self.x + self.w * across, self.y + self.h * down)
    }

    pub fn centre(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// This area shrunk by `x` on the left and right, and by `y` above and below. Negative values
    /// grow it.
    pub fn inset(self, x: f32, y: f32) -> Area {
        Area::new(self.x + x, self.y + y, self.w - 2.0 * x, self.h - 2.0 * y)
    }

    /// This area enlarged by `margin` on every side.
    pub fn grown(self, margin: f32) -> Area {
        self.inset(-margin, -margin)
    }

    /// This area with both its position and its size multiplied by `factor`.
    pub(super) fn scaled(self, factor: f32) -> Area {
        Area::new(
            self.x * factor,
            self.y * factor,
            self.w * factor,
            self.h * factor,
        )
    }

    pub fn moved(self, by: Vec2) -> Area {
        Area {
            x: self.x + by.x,
            y: self.y + by.y,
            ..self
        }
    }

    /// Cuts a strip off the top, and returns it.
    pub fn cut_top(&mut self, h: f32) -> Area {
        self.y += h;
        self.h -= h;
        Area {
            y: self.y - h,
            h,
            ..*self
        }
    }

    /// Cuts a strip off the bottom, and returns it.
    pub fn cut_bottom(&mut self, h: f32) -> Area {
        self.h -= h;
        Area {
            y: self.bottom(),
            h,
            ..*self
        }
    }

    /// Cuts a strip off the left, and returns it.
    pub fn cut_left(&mut self, w: f32) -> Area {
        self.x += w;
        self.w -= w;
        Area {
            x: self.x - w,
            w,
            ..*self
        }
    }

    /// Cuts a strip off the right, and returns it.
    pub fn cut_right(&mut self, w: f32) -> Area {
        self.w -= w;
        Area {
            x: self.right(),
            w,
            ..*self
        }
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn overlaps(self, other: Area) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    /// The point in this area that is nearest to `point`.
    pub fn clamp(self, point: Vec2) -> Vec2 {
        point.sup(&self.top_left()).inf(&self.bottom_right())
    }
}
