//! Heat maps of where balls go and are lost: as a picture file, and over the editor's board.

use image::{Rgb, RgbImage};

use super::{Camera, Ink, Painter};
use crate::grid::{Cell, Grid, Vec2, cell, vec2};
use crate::level::Level;
use crate::round::HeatMaps;
use crate::tuning::Tile;

/// From cold to hot, getting lighter all the way so that it reads without colour.
const GRADIENT: [Ink; 5] = [
    Ink::hex(0x23204a),
    Ink::hex(0x5b2a86),
    Ink::hex(0xc23e6a),
    Ink::hex(0xff9d2e),
    Ink::hex(0xfff6c8),
];
const WALL_INK: Ink = Ink::hex(0x55536b);
/// A cyan that stands out against every colour of the gradient.
const DEATH_CROSS_INK: Ink = Ink::hex(0x46e0ff);

/// Tiles of more pixels than this can spare one for a gap between them.
const MAX_GAPLESS_TILE_PIXELS: i32 = 8;
/// Pixels from the middle of a death's cross to the end of an arm, along each axis.
const CROSS_ARM_PIXELS: i32 = 4;
const CROSS_OUTLINE_PIXELS: i32 = 1;

/// Points to a tile at which the editor's tiles are too many to tell apart.
const ILLEGIBLE_ZOOM: f32 = 6.0;
/// The widths of a death's cross in the editor and of the black one under it, in points.
const CROSS_LINE_WIDTH: f32 = 2.2;
const CROSS_OUTLINE_WIDTH: f32 = 5.0;

/// The colour for `heat`, which runs from 0 (cold) to 1 (hot).
fn heat_ink(heat: f32) -> Ink {
    // Stopping short of 1 leaves a next colour to mix with.
    let position = heat.clamp(0.0, 0.999) * (GRADIENT.len() - 1) as f32;
    let index = position as usize;
    GRADIENT[index].mix(GRADIENT[index + 1], position.fract())
}

/// An image of two heat maps side by side: the players' on the left and the enemies' on the right.
/// A tile's colour shows how often it was visited, and a cross marks each death.
pub fn image(level: &Level, heat: &HeatMaps) -> RgbImage {
    /// Tiles left blank on each side of a board in the file.
    const MARGIN: Cell = cell(1, 1);
    /// Pixels along the longer side of each map, where the limits on a tile's size allow.
    const PANEL_PIXELS: i32 = 800;
    const MIN_TILE_PIXELS: i32 = 2;
    const MAX_TILE_PIXELS: i32 = 40;

    let panel_tiles = level.tiles.size() + MARGIN + MARGIN;
    let longer_side = panel_tiles.x.max(panel_tiles.y);
    let tile_pixels = (PANEL_PIXELS / longer_side).clamp(MIN_TILE_PIXELS, MAX_TILE_PIXELS);
    let width = 2 * panel_tiles.x * tile_pixels;
    let height = panel_tiles.y * tile_pixels;
    let mut image = RgbImage::new(width as u32, height as u32);

    for (heat, left) in [(&heat.players, 0), (&heat.enemies, panel_tiles.x)] {
        let mut panel = Panel {
            image: &mut image,
            origin: cell(left, 0) + MARGIN,
            tile_pixels,
        };
        panel.draw_tiles(&level.tiles, &heat.relative_heat());
        // Every outline goes first, so that none covers a neighbouring cross.
        panel.draw_crosses(&heat.deaths, CROSS_OUTLINE_PIXELS, Ink::BLACK);
        panel.draw_crosses(&heat.deaths, 0, DEATH_CROSS_INK);
    }
    image
}

/// One board's half of the picture file.
struct Panel<'a> {
    image: &'a mut RgbImage,
    /// Where in the image the board starts, in tiles.
    origin: Cell,
    tile_pixels: i32,
}

impl Panel<'_> {
    /// Draws walls in grey, and every other tile but the void in the colour of its heat. Tiles that
    /// are large enough get a gap of one pixel between them.
    fn draw_tiles(&mut self, tiles: &Grid<Tile>, tile_heat: &Grid<f32>) {
        let open_tile_pixels = if self.tile_pixels > MAX_GAPLESS_TILE_PIXELS {
            self.tile_pixels - 1
        } else {
            self.tile_pixels
        };
        for (at, &tile) in tiles.iter() {
            if tile == Tile::Wall {
                self.draw_square(at, self.tile_pixels, WALL_INK);
            } else if tile != Tile::Void {
                self.draw_square(at, open_tile_pixels, heat_ink(tile_heat[at]));
            }
        }
    }

    /// Fills a square `side` pixels wide, starting at the top left corner of the tile `at`.
    fn draw_square(&mut self, at: Cell, side: i32, ink: Ink) {
        let corner = self.pixel_at(at.corner());
        self.fill(corner.rect_to(corner + cell(side - 1, side - 1)), ink);
    }

    /// Draws an X at each board position in `points`. Its strokes are one pixel wide, plus `spread`
    /// pixels on every side.
    fn draw_crosses(&mut self, points: &[Vec2], spread: i32, ink: Ink) {
        for &point in points {
            let middle = self.pixel_at(point);
            for step in -CROSS_ARM_PIXELS..=CROSS_ARM_PIXELS {
                self.fill((middle + cell(step, step)).within(spread), ink);
                self.fill((middle + cell(step, -step)).within(spread), ink);
            }
        }
    }

    /// The pixel of the image that shows the board position `point`.
    fn pixel_at(&self, point: Vec2) -> Cell {
        Cell::at((point + self.origin.corner()) * self.tile_pixels as f32)
    }

    /// Sets `pixels` to `ink`, skipping any that are outside the image.
    fn fill(&mut self, pixels: impl Iterator<Item = Cell>, ink: Ink) {
        for at in pixels {
            // A negative coordinate wraps to a huge one, and so is skipped too.
            if let Some(pixel) = self.image.get_pixel_mut_checked(at.x as u32, at.y as u32) {
                *pixel = Rgb(ink.rgb_bytes());
            }
        }
    }
}

/// Draws a heat map over the editor's board. It tints each tile by `tile_heat` (how often it was
/// visited, from 0 to 1), unless the tiles are too small to tell apart, and puts a cross at each
/// position where a ball died.
pub fn draw(painter: &mut Painter, camera: &Camera, tile_heat: &Grid<f32>, deaths: &[Vec2]) {
    if camera.zoom > ILLEGIBLE_ZOOM {
        tint_tiles(painter, camera, tile_heat);
    }
    // A wider black cross under each coloured one gives it an outline.
    draw_crosses(painter, camera, deaths, CROSS_OUTLINE_WIDTH, Ink::BLACK);
    draw_crosses(painter, camera, deaths, CROSS_LINE_WIDTH, DEATH_CROSS_INK);
}

/// Covers each visited tile in view with the colour of its heat, which runs from 0 to 1.
fn tint_tiles(painter: &mut Painter, camera: &Camera, tile_heat: &Grid<f32>) {
    for at in camera.cells_in(camera.frame, tile_heat.size()) {
        if tile_heat[at] > 0.0 {
            let area = camera.area_of(at).inset(1.0, 1.0);
            painter.rect(
                area,
                camera.zoom * 0.1,
                heat_ink(tile_heat[at]).with_opacity(0.93),
            );
        }
    }
}

/// Draws an X at each board position, with lines `width` points wide.
fn draw_crosses(painter: &mut Painter, camera: &Camera, positions: &[Vec2], width: f32, ink: Ink) {
    /// From the middle to the end of each diagonal, in points.
    const ARMS: [Vec2; 2] = [vec2(5.0, 5.0), vec2(5.0, -5.0)];
    for &pos in positions {
        let middle = camera.to_screen(pos);
        for arm in ARMS {
            painter.line(middle - arm, middle + arm, width, ink);
        }
    }
}
