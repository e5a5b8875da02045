//! The changes that are more than setting one key.

use crate::grid::Cell;
use crate::level::{Draft, KeyOwner, ParsedLevel, Resize, resized};
use crate::text::Problems;
use crate::tuning::{Glyph, Tile, TileForm};

const FLOOR_GLYPH: char = '.';

/// Moves one edge of the map by a tile, as one undo step: outwards if `steps` is positive, or else
/// inwards. `side` is the unit step that points at that edge.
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

/// The character for a new cell beside `neighbour`, when the map grows. It copies the neighbour,
/// but puts floor in place of a ball, a teleporter or a bumper.
fn filler_beside(neighbour: char, parsed: &ParsedLevel) -> char {
    match parsed.key_of(neighbour) {
        Some(key) if !repeats_when_stretched(&parsed.legend[&key]) => FLOOR_GLYPH,
        _ => neighbour,
    }
}

/// Whether `glyph` (what a map character stands for) is copied into the new row or column beside it
/// when the map grows. Terrain is; single objects, which stretching would multiply, are not.
fn repeats_when_stretched(glyph: &Glyph) -> bool {
    if glyph.ball.is_some() {
        return false;
    }
    match glyph.tile.form() {
        TileForm::Teleporter | TileForm::Bumper => false,
        TileForm::Ground | TileForm::Crumbling | TileForm::Pit | TileForm::Block => true,
    }
}

/// Adds an entry to the level's legend (its table of what map characters stand for) with the same
/// tile and kind of ball as `template`, under the first unused letter or digit. Returns that
/// character.
pub fn add_glyph(draft: &mut Draft, template: &Glyph) -> Result<char, Problems> {
    let unused = ('A'..='Z')
        .chain('0'..='9')
        .find(|&character| draft.parsed().key_of(character).is_none());
    let Some(character) = unused else {
        let file = &draft.source().name;
        return Err(Problems::of_file(file, "every letter and digit is in use"));
    };
    let ball_kind = template
        .ball
        .as_ref()
        .map(|ball| ball.look.kind.as_str().into());
    // Floor is the default under a ball, so that entry needs no `tile` key.
    let tile = if ball_kind.is_some() && template.tile == Tile::Floor {
        None
    } else {
        Some(template.tile.to_string().into())
    };
    draft.set_keys(
        KeyOwner::Glyph(character),
        &[("tile", tile), ("ball", ball_kind)],
    )?;
    Ok(character)
}
