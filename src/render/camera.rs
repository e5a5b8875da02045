//! Which part of the board is on screen.

use super::Area;
use crate::grid::{Cell, Vec2, ZERO};

/// The rate at which a gliding camera closes the gap, per second.
const GLIDE_RATE: f32 = 5.0;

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
    /// A camera that shows the whole of a board of `size` tiles, centred in `frame`. Its zoom is in
    /// points to a tile.
    pub fn fitting(size: Cell, frame: Area) -> Camera {
        /// The frame is at least this many tiles high, so that a tiny board is not blown up.
        const MIN_ROWS: f32 = 8.5;
        /// Keeps a frame with no size from dividing by zero.
        const MIN_ZOOM: f32 = 0.01;
        /// Tiles added to a fitted board's width and height, so that it does not touch the frame.
        const FIT_PADDING: f32 = 0.3;
        let zoom = zoom_to_hold(size.corner().add_scalar(FIT_PADDING), frame);
        Camera {
            frame,
            centre: size.corner() / 2.0,
            zoom: zoom.min(frame.h / MIN_ROWS).max(MIN_ZOOM),
        }
    }

    /// A camera that keeps the board positions `points` well in view, without scrolling far past
    /// the edge of the board. It shows the whole board if that is small or there are no points.
    pub fn following(size: Cell, frame: Area, points: &[Vec2]) -> Camera {
        /// A board that would need more rows than this to fit is scrolled instead.
        const MAX_FITTED_ROWS: f32 = 23.0;
        /// The rows that show of a board that scrolls.
        const SCROLLED_ROWS: f32 = 17.0;
        /// Tiles kept in view beyond the outermost point that is followed.
        const FOLLOW_MARGIN: f32 = 4.0;

        let whole = Camera::fitting(size, frame);
        let must_scroll = whole.zoom < frame.h / MAX_FITTED_ROWS;
        if !must_scroll || points.is_empty() {
            return whole;
        }

        let mut low = points[0];
        let mut high = points[0];
        for point in points {
            low = low.inf(point);
            high = high.sup(point);
        }
        // Zoom out if the points are far apart, but no further than shows the whole board.
        let zoom = zoom_to_hold((high - low).add_scalar(2.0 * FOLLOW_MARGIN), frame)
            .min(frame.h / SCROLLED_ROWS)
            .max(whole.zoom);

        // Centre on the points, but stay within scrolling range of the board's middle.
        let overhang = whole.centre - frame.size() / zoom / 2.0;
        let range = overhang.map(scroll_range);
        let centre = ((low + high) / 2.0)
            .sup(&(whole.centre - range))
            .inf(&(whole.centre + range));
        Camera {
            frame,
            centre,
            zoom,
        }
    }

    /// Moves this camera smoothly towards `wanted` for `dt` seconds. If `wanted` uses a different
    /// area of the screen, as after a resize, it jumps there at once.
    pub fn approach(&mut self, wanted: Camera, dt: f32) {
        let share = if self.frame == wanted.frame {
            1.0 - (-GLIDE_RATE * dt).exp()
        } else {
            1.0
        };
        self.frame = wanted.frame;
        self.centre = self.centre.lerp(&wanted.centre, share);
        self.zoom += (wanted.zoom - self.zoom) * share;
    }

    /// Converts a position on the board, in tiles, to one on the screen, in points.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.frame.centre() + (point - self.centre) * self.zoom
    }

    /// Converts a position on the screen, in points, to one on the board, in tiles.
    pub fn to_board(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.frame.centre()) / self.zoom
    }

    /// The part of the screen that a cell covers.
    pub fn area_of(&self, at: Cell) -> Area {
        Area::square(self.to_screen(at.centre()), self.zoom)
    }

    /// The cells of a board of `size` that show in `area`.
    pub fn cells_in(&self, area: Area, size: Cell) -> impl Iterator<Item = Cell> + use<> {
        let first = self.nearest_cell(area.top_left(), size);
        let last = self.nearest_cell(area.bottom_right(), size);
        first.rect_to(last)
    }

    /// The cell of a board of `size` that is nearest to a point on the screen.
    fn nearest_cell(&self, point: Vec2, size: Cell) -> Cell {
        let last = size.corner().add_scalar(-1.0);
        Cell::at(self.to_board(point).sup(&ZERO).inf(&last))
    }
}

/// The greatest zoom at which `frame` holds this many tiles across and down.
fn zoom_to_hold(tiles: Vec2, frame: Area) -> f32 {
    frame.size().component_div(&tiles).min()
}

/// How many tiles the camera may move either way from the board's middle, along one axis.
/// `overhang` is how far the board sticks out of a centred view: a board that fits does not scroll.
fn scroll_range(overhang: f32) -> f32 {
    /// Tiles by which the view may scroll past the board's edge.
    const OVERSCROLL: f32 = 0.75;
    if overhang > 0.0 {
        overhang + OVERSCROLL
    } else {
        0.0
    }
}
