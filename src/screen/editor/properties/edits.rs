//! The changes that are more than setting one key.

use crate::level::{Draft, KeyOwner};
use crate::text::Problems;
use crate::tuning::{Glyph, Tile};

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
