//! The board as a texture with one texel a tile, which `board.wgsl` draws.

use std::cell::RefCell;
use std::rc::Rc;

use ggez::glam::{self, Mat4, Vec4};

use super::board_texture::{BoardTexture, TextureSnapshot};
use super::ink::SidePaints;
use super::picture::{BoardDraw, BoardUniforms};
use super::texel::{self, Texel};
use super::{Area, Camera, Ink, Painter};
use crate::grid::{Cell, Grid, cell};
use crate::sim::Board;
use crate::tuning::{Colour, Theme, Tile, TileForm};

/// The texture has a border of one tile, for the edge of the slab. It is `BORDER` in `texel.wgsl`.
pub(super) const BORDER: Cell = cell(1, 1);

pub struct BoardPicture {
    texture: Rc<RefCell<BoardTexture>>,
    changes: Vec<TileChange>,
    pub(super) theme: Theme,
    pub(super) paints: SidePaints,
    /// Seconds that the tiles have been moving for.
    pub(super) time: f32,
    /// From 0 to 1: how brightly unfinished tiles are pointed out.
    pub(super) beacon: f32,
    /// From 0 to 1: how much tiles may gleam and flicker.
    pub(super) flash_strength: f32,
}

/// A tile that has changed, and has yet to settle.
struct TileChange {
    cell: Cell,
    /// From 1 down to 0.
    freshness: f32,
}

impl BoardPicture {
    pub fn new(board: &Board, theme: &Theme) -> BoardPicture {
        BoardPicture {
            texture: Rc::new(RefCell::new(BoardTexture::new(texels_of(board)))),
            changes: Vec::new(),
            theme: theme.clone(),
            paints: SidePaints::all(theme.paint.into()),
            time: 0.0,
            beacon: 0.0,
            flash_strength: 1.0,
        }
    }

    /// A picture of only the theme's sky, for a backdrop. Its board is a single void tile.
    pub fn sky(theme: &Theme) -> BoardPicture {
        let void = Grid::filled(cell(1, 1), Tile::Void);
        BoardPicture::new(&Board::new(void, Vec::new()), theme)
    }

    /// Copies the new state of the tile at `cell` into the texture, and starts the animation of the
    /// change. A cell outside the texture is ignored.
    pub(super) fn update_tile(&mut self, board: &Board, cell: Cell) {
        let mut texture = self.texture.borrow_mut();
        let Some(texel) = texture.texels.get_mut(cell + BORDER) else {
            return;
        };
        let spot = board.spot(cell);
        texel::change_tile(texel, board.tile(cell), spot);

        // Freshness drives the animation of new paint spreading. A tile that starts to flicker (a
        // warning that it is about to be unpainted) has no new paint, so it skips that.
        let freshness = if spot.flickers { 0.0 } else { 1.0 };
        self.changes.retain(|change| change.cell != cell);
        self.changes.push(TileChange { cell, freshness });
    }

    /// Advances the tiles' animations by `dt` seconds. A changed tile's freshness (how recent its
    /// change is) runs down from 1 to 0, and its row of the texture is marked for upload meanwhile.
    pub fn advance(&mut self, dt: f32) {
        /// Seconds that a tile's change takes to settle.
        const SETTLE_SECONDS: f32 = 0.4;
        /// Seconds after which the tiles' clock wraps, long before the shader runs out of digits.
        const CLOCK_PERIOD: f32 = 1000.0;
        self.time = (self.time + dt) % CLOCK_PERIOD;

        let mut texture = self.texture.borrow_mut();
        for change in &mut self.changes {
            change.freshness = (change.freshness - dt / SETTLE_SECONDS).max(0.0);
            let at = change.cell + BORDER;
            let before = texture.texels[at];
            texel::set_freshness(&mut texture.texels[at], change.freshness);
            // The last step always uploads, since a change may have begun with no freshness.
            if texture.texels[at] != before || change.freshness == 0.0 {
                texture.mark_stale(at.y);
            }
        }
        self.changes.retain(|change| change.freshness > 0.0);
    }

    /// Fills `area` with the board as `camera` sees it.
    pub fn draw(&self, painter: &mut Painter, area: Area, camera: &Camera) {
        let view_corner = camera.to_board(area.top_left());
        let view_size = area.size() / camera.zoom;
        let uniforms = BoardUniforms {
            view_corner: glam::vec2(view_corner.x, view_corner.y),
            view_size: glam::vec2(view_size.x, view_size.y),
            pixels_per_tile: camera.zoom * painter.scale,
            time: self.time,
            beacon: self.beacon,
            flashes: self.flash_strength,
            sky: rgba(self.theme.sky),
            floor: rgba(self.theme.floor),
            wall: rgba(self.theme.wall),
            paints: Mat4::from_cols_array_2d(&self.paints.rgba()),
        };
        let board = BoardDraw {
            texture: TextureSnapshot::of(&self.texture),
            area: area.scaled(painter.scale),
            uniforms,
        };
        painter.top_layer().boards.push(board);
    }
}

fn rgba(colour: Colour) -> Vec4 {
    Vec4::from(Ink::from(colour).rgba())
}

/// Encodes `board` for the shader: one texel (a pixel of data) a tile, inside an empty border. A
/// texel also records which of its neighbours are walls, for their edges and shadows, and which to
/// its north are ground, whose edge shows in a hole. Each tile writes that into the texels round
/// it, which is cheaper than having every texel look at all its neighbours.
fn texels_of(board: &Board) -> Grid<Texel> {
    let mut texels = Grid::filled(board.tiles().size() + BORDER + BORDER, texel::EMPTY);
    for (cell, &tile) in board.tiles().iter() {
        if tile == Tile::Void {
            continue;
        }
        let at = cell + BORDER;
        texel::set_tile(&mut texels[at], tile, board.spot(cell));
        // Seen from `at - step`, this tile is the neighbour that lies at `step`.
        if tile == Tile::Wall {
            for (neighbour, step) in Cell::AROUND.into_iter().enumerate() {
                texel::add_wall(&mut texels[at - step], neighbour);
            }
        }
        if stands_on_slab(tile) {
            for (neighbour, step) in texel::NORTHWARD.into_iter().enumerate() {
                texel::add_ground(&mut texels[at - step], neighbour);
            }
        }
    }
    texels
}

/// Whether `tile` is part of the board's solid base (the slab), whose edge shows in a hole to its
/// south. This is worked out only once, so a tile that can crumble away does not count.
fn stands_on_slab(tile: Tile) -> bool {
    match tile.form() {
        TileForm::Pit | TileForm::Crumbling => false,
        TileForm::Ground | TileForm::Teleporter | TileForm::Block | TileForm::Bumper => true,
    }
}
