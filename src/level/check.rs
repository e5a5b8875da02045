//! Whether a level can be won, as far as its map alone can tell.

use std::collections::BTreeSet;

use super::map::Map;
use super::{Level, ModeKind, PaintRule, landing};
use crate::grid::{Cell, Grid};
use crate::text::Problem;
use crate::tuning::Tile;

pub fn problems(level: &Level, map: &Map) -> Vec<Problem> {
    let mut problems = furnishings(level, map);
    if level.paintable() == 0 {
        problems.push(
            map.problem(Vec::new(), "the map has no paintable tile")
                .fix("add some floor with `.`"),
        );
    }
    let Some(start) = level.player_starts().next() else {
        problems.push(
            map.problem(Vec::new(), "the map has no player")
                .fix("put a `P` where the ball starts"),
        );
        return problems;
    };

    let mut reach = Reach {
        level,
        seen: level.tiles.map(|_| false),
        floor: 0,
        gates: BTreeSet::new(),
    };
    reach.spread(start.cell);
    let paintable = level.paintable();
    while let Some((_, gate)) = reach.gates.pop_first() {
        let mut cells = vec![gate];
        if let tile @ Tile::Gate(share) = level.tiles[gate]
            && !tile.opens(reach.floor, paintable)
        {
            cells.extend(
                reach
                    .gates
                    .iter()
                    .filter(|(other, _)| *other == share)
                    .map(|(_, at)| at),
            );
            reach.gates.retain(|(other, _)| *other != share);
            cells.sort_by_key(|at| (at.y, at.x));
            let most = reach.floor * 100 / paintable;
            let cause = format!(
                "this gate can never open: it needs {}% painted, and only {most}% lies before it",
                f32::from(share) / 100.0
            );
            let fix = format!("lower its `opens_at` to {} or less", most as f32 / 100.0);
            problems.push(map.problem(cells.clone(), cause).fix(fix));
        }
        // Goes on as if it had opened, so that what lies behind is not reported as well.
        cells.into_iter().for_each(|gate| reach.spread(gate));
    }

    let mut unreached = Grid::from_fn(level.tiles.size(), |at| {
        matches!(level.tiles[at], Tile::Floor | Tile::Portal) && !reach.seen[at]
    });
    for at in unreached.find(|&it| it).collect::<Vec<_>>() {
        let cells = unreached.take_region(at);
        if !cells.is_empty() {
            let cause = match cells.len() {
                1 => "this tile cannot be reached".into(),
                count => format!("this tile and {} beside it cannot be reached", count - 1),
            };
            problems.push(
                map.problem(cells, cause)
                    .fix("open a way to it, or make it plain floor with `=`"),
            );
        }
    }
    problems
}

/// What the level's mode needs and it lacks, and what it has that only another mode can use.
fn furnishings(level: &Level, map: &Map) -> Vec<Problem> {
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

/// A flood from the player's start.
struct Reach<'a> {
    level: &'a Level,
    seen: Grid<bool>,
    floor: usize,
    /// Gates that the flood has met, the easiest first.
    gates: BTreeSet<(u16, Cell)>,
}

impl Reach<'_> {
    fn spread(&mut self, from: Cell) {
        let tiles = &self.level.tiles;
        self.seen[from] = true;
        let mut open = vec![from];
        while let Some(at) = open.pop() {
            self.floor += usize::from(tiles[at] == Tile::Floor);
            for next in at
                .neighbours()
                .map(|next| landing(tiles, &self.level.teleporters, next))
            {
                if self
                    .seen
                    .get_mut(next)
                    .is_some_and(|seen| !std::mem::replace(seen, true))
                {
                    match tiles[next] {
                        Tile::Gate(share) => drop(self.gates.insert((share, next))),
                        tile if tile.is_ground() || tile == Tile::Door => open.push(next),
                        _ => {}
                    }
                }
            }
        }
    }
}

/// On a checkerboard every move changes colour, so the start's colour is entered as often as the
/// other, or once more. `cycle` needs each tile entered 2 times, modulo 3. With nothing but floor
/// to turn on, both can hold only if the colours' counts do not differ by 1, modulo 3.
pub fn parity(level: &Level, map: &Map) -> Option<Problem> {
    let escapes =
        |tile: &Tile| *tile != Tile::Floor && (tile.is_ground() || matches!(tile, Tile::Gate(_)));
    let [start] = level.starts.as_slice() else {
        return None;
    };
    if level.paint != PaintRule::Cycle || level.tiles.values().iter().any(escapes) {
        return None;
    }
    let colour = |at: Cell| 1 - 2 * (at.steps_to(start.cell) % 2);
    let surplus: i32 = level
        .tiles
        .find(|&tile| tile == Tile::Floor)
        .map(colour)
        .sum();
    let cause = "this `cycle` board is unsolvable: checkerboard parity always leaves a tile wrong";
    let fix = "add a tile of plain floor `=` to turn on, or add or remove one paintable tile";
    (surplus.rem_euclid(3) == 1).then(|| map.problem(vec![start.cell], cause).fix(fix))
}
