//! The board as a texture with one texel a tile, which `board.wgsl` draws.

use crevice::std140::AsStd140;
use ggez::glam::{Mat4, Vec4};
use ggez::graphics::{Image, ImageFormat};

use super::{Area, Camera, Ink, Painter};
use crate::grid::{Cell, Grid, cell};
use crate::level::Paint;
use crate::sim::Board;
use crate::tuning::{Theme, Tile};

/// As `Board` in `board.wgsl`.
#[derive(AsStd140, Clone, Debug, PartialEq)]
pub(super) struct BoardUniforms {
    window: Vec4,
    state: Vec4,
    sky: Vec4,
    floor: Vec4,
    wall: Vec4,
    paints: Mat4,
}

#[derive(Clone, Debug)]
pub(super) struct BoardDraw {
    pub image: Image,
    pub pixels: Area,
    pub uniforms: BoardUniforms,
    /// Counts uploads, so that a frame with new texels differs from the last.
    version: u64,
}

impl PartialEq for BoardDraw {
    fn eq(&self, other: &Self) -> bool {
        (self.image.wgpu(), self.pixels, self.version)
            == (other.image.wgpu(), other.pixels, other.version)
            && self.uniforms == other.uniforms
    }
}

pub struct BoardPicture {
    /// With a border of one tile, for the edge of the slab. The bytes are:
    /// kind and variant; coat, coat before and flicker; neighbouring walls; ground above and freshness.
    texels: Grid<[u8; 4]>,
    image: Option<Image>,
    /// The first and last rows that the image lacks.
    stale: Option<(i32, i32)>,
    version: u64,
    /// Tiles that have just changed, and how fresh each still is, from 1 to 0.
    fresh: Vec<(Cell, f32)>,
    pub theme: Theme,
    /// Each side's paint.
    pub paints: [Ink; 4],
    /// Seconds that the tiles have been moving for.
    pub time: f32,
    /// From 0 to 1: how brightly unfinished tiles are pointed out.
    pub beacon: f32,
    /// From 0 to 1: how much tiles may gleam and flicker.
    pub flashes: f32,
}

const BORDER: Cell = cell(1, 1);

impl BoardPicture {
    /// Seconds that a change takes to settle.
    const SETTLE: f32 = 0.4;

    pub fn new(board: &Board, theme: &Theme) -> BoardPicture {
        // Each tile tells its neighbours about itself, since most have nothing to tell.
        let mut texels = Grid::filled(board.tiles().size() + BORDER + BORDER, [0; 4]);
        for (at, &tile) in board
            .tiles()
            .iter()
            .filter(|(_, tile)| **tile != Tile::Void)
        {
            let texel = &mut texels[at + BORDER];
            [texel[0], texel[1]] = describe(board, at);
            for (bit, step) in Cell::AROUND
                .into_iter()
                .enumerate()
                .filter(|_| tile == Tile::Wall)
            {
                texels[at + BORDER - step][2] |= 1 << bit;
            }
            for (bit, x) in [0, 1, -1]
                .into_iter()
                .enumerate()
                .filter(|_| tile != Tile::Crumble)
            {
                texels[at + BORDER + cell(x, 1)][3] |= 1 << bit;
            }
        }
        let (theme, paints) = (theme.clone(), [theme.paint.into(); 4]);
        BoardPicture {
            texels,
            image: None,
            stale: None,
            version: 0,
            fresh: Vec::new(),
            theme,
            paints,
            time: 0.0,
            beacon: 0.0,
            flashes: 1.0,
        }
    }

    /// No board at all.
    pub fn sky(theme: &Theme) -> BoardPicture {
        BoardPicture::new(
            &Board::new(Grid::filled(cell(1, 1), Tile::Void), Vec::new()),
            theme,
        )
    }

    /// Shows what `at` has become, with a flourish.
    pub fn touch(&mut self, board: &Board, at: Cell) {
        let Some(texel) = self.texels.get_mut(at + BORDER) else {
            return;
        };
        let ([kind, paint], before) = (describe(board, at), texel[1] & 7);
        [texel[0], texel[1]] = [kind, paint | before << 3];
        self.fresh.retain(|(other, _)| *other != at);
        self.fresh
            .push((at, if board.spot(at).flickers { 0.0 } else { 1.0 }));
    }

    pub fn advance(&mut self, dt: f32) {
        // Wraps long before the shader runs out of digits.
        self.time = (self.time + dt) % 1000.0;
        self.fresh.retain_mut(|(at, fresh)| {
            *fresh = (*fresh - dt / Self::SETTLE).max(0.0);
            let at = *at + BORDER;
            let byte = &mut self.texels[at][3];
            if std::mem::replace(byte, *byte & 7 | ((*fresh * 31.0) as u8) << 3) != *byte
                || *fresh == 0.0
            {
                self.stale = Some(
                    self.stale
                        .map_or((at.y, at.y), |(top, end)| (top.min(at.y), end.max(at.y))),
                );
            }
            *fresh > 0.0
        });
    }

    /// Fills `area` with the board as `camera` sees it, on the sky if `sky`.
    pub fn draw(&mut self, painter: &mut Painter, area: Area, camera: &Camera, sky: bool) {
        let (size, bytes) = (self.texels.size(), self.texels.values().as_flattened());
        let (width, height) = (size.x as u32, size.y as u32);
        let new = || Image::from_pixels(painter.gfx, bytes, ImageFormat::Rgba8Unorm, width, height);
        let image = self.image.get_or_insert_with(new).clone();
        if let Some((top, last)) = self.stale.take() {
            let mut target = image.wgpu().texture().as_image_copy();
            target.origin.y = top as u32;
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * width),
                ..Default::default()
            };
            let rows = wgpu::Extent3d {
                width,
                height: (last - top + 1) as u32,
                depth_or_array_layers: 1,
            };
            let bytes = &bytes[(4 * size.x * top) as usize..(4 * size.x * (last + 1)) as usize];
            painter
                .gfx
                .wgpu()
                .queue
                .write_texture(target, bytes, layout, rows);
            self.version += 1;
        }

        let (corner, tiles, scale) = (
            camera.to_board(area.at(0.0, 0.0)),
            area.size() / camera.zoom,
            painter.scale,
        );
        let colour = |ink: Ink| Vec4::from(ink.0);
        let uniforms = BoardUniforms {
            window: Vec4::new(corner.x, corner.y, tiles.x, tiles.y),
            state: Vec4::new(camera.zoom * scale, self.time, self.beacon, sky.into()),
            sky: colour(self.theme.sky.into()).with_w(self.flashes),
            floor: colour(self.theme.floor.into()),
            wall: colour(self.theme.wall.into()),
            paints: Mat4::from_cols_array_2d(&self.paints.map(|ink| ink.0)),
        };
        let pixels = Area::new(
            area.x * scale,
            area.y * scale,
            area.w * scale,
            area.h * scale,
        );
        painter.top().boards.push(BoardDraw {
            image,
            pixels,
            uniforms,
            version: self.version,
        });
    }
}

/// A tile's first two bytes, with the numbers of `tiles.wgsl`.
fn describe(board: &Board, at: Cell) -> [u8; 2] {
    let spot = board.spot(at);
    let (kind, variant) = match board.tile(at) {
        Tile::Void => (0, 0),
        Tile::Wall => (1, 0),
        Tile::Floor => (2, 0),
        Tile::Plain => (3, 0),
        Tile::Ice => (4, 0),
        Tile::Tar => (5, 0),
        Tile::Conveyor(direction) => (6, direction as u8),
        Tile::Bumper => (7, 0),
        Tile::Crumble => (8, spot.footing as u8),
        Tile::Teleporter(pair) => (9, pair % 16),
        Tile::Gate(_) => (10, 0),
        Tile::Nest => (11, 0),
        Tile::Portal => (12, 0),
        Tile::Door => (13, 0),
        Tile::Well => (14, 0),
    };
    let coat = match spot.paint {
        Paint::Bare => 0,
        Paint::Primed => 1,
        Paint::Goal(side) => 2 + side.livery(),
    };
    [kind | variant << 4, coat | u8::from(spot.flickers) << 6]
}
