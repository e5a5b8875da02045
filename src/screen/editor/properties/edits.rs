//! The changes that are more than setting one key.

use crate::grid::Cell;
use crate::level::{Draft, KeyOwner, ParsedLevel, Resize, resized};
use crate::text::Problems;
use crate::tuning::{Glyph, Tile, TileForm};

const FLOOR_GLYPH: char = '.';

/// Moves one edge of the map by a tile: outwards if `steps` is positive, or else inwards.
pub fn move_edge(draft: &mut Draft, side: Cell, steps: i32) -> Result<(), Problems> {
    let parsed = draft.parsed();
    let resize = if steps > 0 {
        Resize::Grow
    } else {
        Resize::Shrink
    };
    let map = resized(parsed.glyphs(), side, resize, |neighbour| {
        filler_beside(neighbour, parsed)
    });
    let result = draft.draw(&map);
    draft.end_stroke();
    result
}

/// What to put beside `neighbour` as a room is stretched. The room gets more of its ground, but no
/// more balls, teleporters or bumpers.
fn filler_beside(neighbour: char, parsed: &ParsedLevel) -> char {
    match parsed.key_of(neighbour) {
        Some(key) if !stretches(&parsed.legend[&key]) => FLOOR_GLYPH,
        _ => neighbour,
    }
}

fn stretches(glyph: &Glyph) -> bool {
    if glyph.ball.is_some() {
        return false;
    }
    match glyph.tile.form() {
        TileForm::Teleporter | TileForm::Bumper => false,
        TileForm::Ground | TileForm::Crumbling | TileForm::Pit | TileForm::Block => true,
    }
}

/// Defines an unused character as another glyph of `like`'s kind, and returns it.
pub fn add_glyph(draft: &mut Draft, like: &Glyph) -> Result<char, Problems> {
    let unused = ('A'..='Z')
        .chain('0'..='9')
        .find(|&character| draft.parsed().key_of(character).is_none());
    let Some(character) = unused else {
        let file = &draft.source().name;
        return Err(Problems::of_file(file, "every letter and digit is in use"));
    };
    let ball = like.ball.as_ref();
    let ball = ball.map(|ball| ball.look.kind.as_str().into());
    // A ball stands on floor unless its entry says otherwise.
    let tile = if ball.is_some() && like.tile == Tile::Floor {
        None
    } else {
        Some(like.tile.to_string().into())
    };
    draft.set_keys(
        KeyOwner::Glyph(character),
        &[("tile", tile), ("ball", ball)],
    )?;
    Ok(character)
}
