//! What the board's shader knows of one tile, packed into four bytes. `texel.wgsl` unpacks it, and
//! has the same names for the same numbers.
//!
//! | Byte | From the lowest bit up |
//! |---|---|
//! | tile | 4 for the kind, 4 for the variant |
//! | paint | 3 for the coat, 3 for the previous coat, 1 for a flicker |
//! | walls | 1 for each neighbour that is a wall, in the order of [`Cell::AROUND`] |
//! | state | 3 for ground to the north, in the order of [`NORTHWARD`]; 5 for freshness |

use crate::grid::{Cell, cell};
use crate::level::Paint;
use crate::sim::{Footing, Spot};
use crate::tuning::{Direction, Tile};

/// A plain array, so that a grid of them goes to the GPU as it is.
pub type Texel = [u8; 4];

/// The void, with nothing next to it.
pub const EMPTY: Texel = [0; 4];

const TILE_BYTE: usize = 0;
const PAINT_BYTE: usize = 1;
const WALLS_BYTE: usize = 2;
const STATE_BYTE: usize = 3;

pub const VARIANT_SHIFT: u8 = 4;
/// How many variants fit above the kind.
const VARIANTS: u8 = 16;

pub const COAT_MASK: u8 = 0b111;
pub const PREVIOUS_COAT_SHIFT: u8 = 3;
pub const FLICKER_BIT: u8 = 6;
pub const COAT_BARE: u8 = 0;
pub const COAT_PRIMED: u8 = 1;
/// The first side's paint. The other sides' follow it.
pub const COAT_FIRST_SIDE: u8 = 2;

/// The steps to the tiles whose ground can show above a hole: north, north-west and north-east.
pub const NORTHWARD: [Cell; 3] = [cell(0, -1), cell(-1, -1), cell(1, -1)];
pub const GROUND_MASK: u8 = 0b111;
pub const FRESHNESS_SHIFT: u8 = 3;
/// The stored freshness of a tile that has only just changed.
pub const FULL_FRESHNESS: u8 = 31;

/// Stores the tile's kind and its paint in `texel`, the four bytes that the shader draws it from.
/// The previous coat (the paint that new paint is shown spreading over) is reset to bare.
pub fn set_tile(texel: &mut Texel, tile: Tile, spot: Spot) {
    texel[TILE_BYTE] = kind_code(tile) | (variant_code(tile, spot) << VARIANT_SHIFT);
    texel[PAINT_BYTE] = coat_code(spot.paint);
    if spot.flickers {
        texel[PAINT_BYTE] |= 1 << FLICKER_BIT;
    }
}

/// Like [`set_tile`], but keeps the old coat of paint as the previous coat, so that the shader can
/// show the new paint spreading over it.
pub fn change_tile(texel: &mut Texel, tile: Tile, spot: Spot) {
    let previous_coat = texel[PAINT_BYTE] & COAT_MASK;
    set_tile(texel, tile, spot);
    texel[PAINT_BYTE] |= previous_coat << PREVIOUS_COAT_SHIFT;
}

/// Records in `texel` that its neighbour at the offset `Cell::AROUND[neighbour]` is a wall.
pub fn add_wall(texel: &mut Texel, neighbour: usize) {
    texel[WALLS_BYTE] |= 1 << neighbour;
}

/// Records in `texel` that its neighbour at the offset `NORTHWARD[neighbour]` is solid ground.
pub fn add_ground(texel: &mut Texel, neighbour: usize) {
    texel[STATE_BYTE] |= 1 << neighbour;
}

/// Stores how recently the tile changed, from 1 (just now) down to 0 (settled). The ground bits in
/// the same byte are kept.
pub fn set_freshness(texel: &mut Texel, freshness: f32) {
    let stored = (freshness * f32::from(FULL_FRESHNESS)) as u8;
    texel[STATE_BYTE] = (texel[STATE_BYTE] & GROUND_MASK) | (stored << FRESHNESS_SHIFT);
}

/// The shader's number for this kind of tile. It must match the `TILE_` constants in `texel.wgsl`.
pub fn kind_code(tile: Tile) -> u8 {
    match tile {
        Tile::Void => 0,
        Tile::Wall => 1,
        Tile::Floor => 2,
        Tile::Plain => 3,
        Tile::Ice => 4,
        Tile::Tar => 5,
        Tile::Conveyor(_) => 6,
        Tile::Bumper => 7,
        Tile::Crumble => 8,
        Tile::Teleporter(_) => 9,
        Tile::Gate(_) => 10,
        Tile::Nest => 11,
        Tile::Portal => 12,
        Tile::Door => 13,
        Tile::Well => 14,
    }
}

/// The number that tells the shader how tiles of one kind differ: a conveyor's direction, how far a
/// tile has crumbled, or a teleporter's pair (wrapped to fit in four bits).
fn variant_code(tile: Tile, spot: Spot) -> u8 {
    match tile {
        Tile::Conveyor(direction) => direction_code(direction),
        Tile::Crumble => footing_code(spot.footing),
        Tile::Teleporter(pair) => pair % VARIANTS,
        Tile::Void
        | Tile::Wall
        | Tile::Floor
        | Tile::Plain
        | Tile::Ice
        | Tile::Tar
        | Tile::Bumper
        | Tile::Gate(_)
        | Tile::Nest
        | Tile::Portal
        | Tile::Door
        | Tile::Well => 0,
    }
}

/// The shader's number for a conveyor's direction. It must match the `DIRECTION_` constants in
/// `texel.wgsl`.
pub fn direction_code(direction: Direction) -> u8 {
    match direction {
        Direction::Right => 0,
        Direction::Down => 1,
        Direction::Left => 2,
        Direction::Up => 3,
    }
}

/// The shader's number for a crumbling tile's state. It must match the `FOOTING_` constants in
/// `texel.wgsl`.
pub fn footing_code(footing: Footing) -> u8 {
    match footing {
        Footing::Firm => 0,
        Footing::Shaking => 1,
        Footing::Gone => 2,
    }
}

/// The shader's number for a tile's paint: bare, primed, or finished in one of the sides' colours.
fn coat_code(paint: Paint) -> u8 {
    match paint {
        Paint::Bare => COAT_BARE,
        Paint::Primed => COAT_PRIMED,
        Paint::Finished(side) => COAT_FIRST_SIDE + side.paint_style(),
    }
}
