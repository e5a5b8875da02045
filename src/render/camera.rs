//! Which part of the board is on screen.

use super::Area;
use crate::grid::{Cell, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The part of the screen that the board is framed in.
    pub frame: Area,
    /// The board position at the middle of the frame.
    pub centre: Vec2,
    /// Points to a tile.
    pub zoom: f32,
}

impl Camera {
    /// A board that would need more rows than this to fit is scrolled instead...
    const MOST_ROWS: f32 = 23.0;
    /// ...showing this many.
    const SCROLLED_ROWS: f32 = 17.0;
    /// A tiny board is not blown up past this many.
    const LEAST_ROWS: f32 = 8.5;

    /// The whole of a board of `size`.
    pub fn fitting(size: Cell, frame: Area) -> Camera {
        let zoom = frame
            .size()
            .component_div(&size.corner().add_scalar(0.3))
            .min();
        Camera {
            frame,
            centre: size.corner() / 2.0,
            zoom: zoom.min(frame.h / Self::LEAST_ROWS).max(0.01),
        }
    }

    /// The whole board if it is small, or else as much as keeps all of `points` well in view.
    pub fn following(size: Cell, frame: Area, points: &[Vec2]) -> Camera {
        /// Tiles kept in view beyond the outermost point, and beyond the board's edge.
        const ROOM: f32 = 4.0;
        const EDGE: f32 = 0.75;
        let whole = Camera::fitting(size, frame);
        let Some(first) = points
            .first()
            .filter(|_| whole.zoom < frame.h / Self::MOST_ROWS)
        else {
            return whole;
        };
        let (low, high) = points
            .iter()
            .fold((*first, *first), |(low, high), p| (low.inf(p), high.sup(p)));
        let to_hold_all = frame
            .size()
            .component_div(&(high - low).add_scalar(2.0 * ROOM))
            .min();
        let zoom = to_hold_all
            .min(frame.h / Self::SCROLLED_ROWS)
            .max(whole.zoom);
        let slack = (whole.centre - frame.size() / zoom / 2.0)
            .map(|slack| if slack > 0.0 { slack + EDGE } else { 0.0 });
        Camera {
            frame,
            centre: ((low + high) / 2.0)
                .sup(&(whole.centre - slack))
                .inf(&(whole.centre + slack)),
            zoom,
        }
    }

    /// Glides towards `wanted` for `dt` seconds. A new frame is taken at once.
    pub fn approach(&mut self, wanted: Camera, dt: f32) {
        /// The rate at which the gap closes, per second.
        const RATE: f32 = 5.0;
        let share = if self.frame == wanted.frame {
            1.0 - (-RATE * dt).exp()
        } else {
            1.0
        };
        let (centre, zoom) = (
            self.centre.lerp(&wanted.centre, share),
            self.zoom + (wanted.zoom - self.zoom) * share,
        );
        *self = Camera {
            frame: wanted.frame,
            centre,
            zoom,
        };
    }

    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.frame.centre() + (point - self.centre) * self.zoom
    }

    pub fn to_board(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.frame.centre()) / self.zoom
    }

    pub fn area_of(&self, at: Cell) -> Area {
        Area::around(self.to_screen(at.centre()), self.zoom, self.zoom)
    }

    /// The cells of a board of `size` that show in `area`.
    pub fn cells_in(&self, area: Area, size: Cell) -> impl Iterator<Item = Cell> + use<> {
        let corner = |share| {
            Cell::at(
                self.to_board(area.at(share, share))
                    .sup(&Vec2::zeros())
                    .inf(&size.corner().add_scalar(-1.0)),
            )
        };
        corner(0.0).span(corner(1.0))
    }
}
