//! What each mode demands of a level.

use super::map::Map;
use super::{Level, ModeKind, PaintRule};
use crate::text::Problem;
use crate::tuning::Tile;

/// What the level's mode needs and it lacks, and what it has that only another mode can use.
pub fn furnishings(level: &Level, map: &Map) -> Vec<Problem> {
    /// Each is looked at by every computer ball, several times a second.
    const MOST: usize = 200;
    let all = |tile: Tile| level.tiles.find(move |&it| it == tile).collect::<Vec<_>>();
    let caches = level.caches.iter().map(|cache| cache.tiles[0]).collect();
    let kinds = [
        ("portal", '*', all(Tile::Portal), ModeKind::Raid, true),
        ("cache", '+', caches, ModeKind::Raid, true),
        ("door", '|', all(Tile::Door), ModeKind::Raid, false),
        ("well", 'W', all(Tile::Well), ModeKind::Conquest, true),
    ];
    let mut problems = Vec::new();
    for (name, glyph, cells, mode, needed) in kinds {
        problems.extend(match (level.mode == mode, cells.len()) {
            (true, 0) if needed => Some(
                map.problem(cells, format!("a {mode} level needs a {name}"))
                    .fix(format!("add one with `{glyph}`")),
            ),
            (false, 1..) => Some(
                map.problem(cells, format!("a {name} does nothing in this mode"))
                    .fix(format!("remove it, or set mode = \"{mode}\"")),
            ),
            (_, MOST..) => Some(
                map.problem(cells, format!("the map has too many of the {name}"))
                    .fix(format!("keep them under {MOST}")),
            ),
            _ => None,
        });
    }
    let bare = all(Tile::Well)
        .into_iter()
        .filter(|&well| level.ring(well).next().is_none())
        .take(MOST);
    problems.extend(bare.map(|well| {
        map.problem(vec![well], "this well has no ring to paint")
            .fix("put floor `.` round it")
    }));
    if level.mode.has_sides() && level.paint != PaintRule::Once {
        problems.push(
            map.problem(
                Vec::new(),
                format!("{} is played with one coat of paint", level.mode),
            )
            .fix("remove `paint`"),
        );
    }
    problems
}
