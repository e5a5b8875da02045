//! Whether a level can be won, as far as its map alone can tell.

use std::collections::BTreeSet;

use super::map::Map;
use super::{Level, PaintRule, landing};
use crate::grid::{Cell, Grid};
use crate::text::Problem;
use crate::tuning::Tile;

pub fn problems(level: &Level, map: &Map) -> Vec<Problem> {
    let mut problems = Vec::new();
    if level.paintable() == 0 {
        problems
            .push(map.problem(Vec::new(), "the map has no paintable tile").fix("add some floor with `.`"));
    }
    let Some(start) = level.player_starts().next() else {
        problems
            .push(map.problem(Vec::new(), "the map has no player").fix("put a `P` where the ball starts"));
        return problems;
    };

    let mut reach = Reach { level, seen: level.tiles.map(|_| false), floor: 0, gates: BTreeSet::new() };
    reach.spread(start.cell);
    let paintable = level.paintable();
    while let Some((_, gate)) = reach.gates.pop_first() {
        let mut cells = vec![gate];
        if let tile @ Tile::Gate(share) = level.tiles[gate]
            && !tile.opens(reach.floor, paintable)
        {
            cells.extend(reach.gates.iter().filter(|(other, _)| *other == share).map(|(_, at)| at));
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

    for at in level.tiles.find(|&tile| tile == Tile::Floor) {
        if !reach.seen[at] {
            let cells = reach.island(at);
            let cause = match cells.len() {
                1 => "this tile cannot be reached".into(),
                count => format!("this tile and {} beside it cannot be reached", count - 1),
            };
            problems.push(map.problem(cells, cause).fix("open a way to it, or make it plain floor with `=`"));
        }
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
            for next in at.neighbours().map(|next| landing(tiles, &self.level.teleporters, next)) {
                if self.seen.get_mut(next).is_some_and(|seen| !std::mem::replace(seen, true)) {
                    match tiles[next] {
                        Tile::Gate(share) => drop(self.gates.insert((share, next))),
                        tile if tile.is_ground() => open.push(next),
                        _ => {}
                    }
                }
            }
        }
    }

    /// The unreached floor that joins `from`, now marked as seen.
    fn island(&mut self, from: Cell) -> Vec<Cell> {
        self.seen[from] = true;
        let mut cells = vec![from];
        let mut done = 0;
        while let Some(&at) = cells.get(done) {
            for next in at.neighbours() {
                if self.level.tiles.get(next) == Some(&Tile::Floor)
                    && !std::mem::replace(&mut self.seen[next], true)
                {
                    cells.push(next);
                }
            }
            done += 1;
        }
        cells
    }
}

/// On a checkerboard every move changes colour, so the start's colour is entered as often as the
/// other, or once more. `cycle` needs each tile entered 2 times, modulo 3. With nothing but floor
/// to turn on, both can hold only if the colours' counts do not differ by 1, modulo 3.
pub fn parity(level: &Level, map: &Map) -> Option<Problem> {
    let escapes = |tile: &Tile| *tile != Tile::Floor && (tile.is_ground() || matches!(tile, Tile::Gate(_)));
    let [start] = level.starts.as_slice() else { return None };
    if level.paint != PaintRule::Cycle || level.tiles.values().iter().any(escapes) {
        return None;
    }
    let colour = |at: Cell| 1 - 2 * (at.steps_to(start.cell) % 2);
    let surplus: i32 = level.tiles.find(|&tile| tile == Tile::Floor).map(colour).sum();
    let cause = "this `cycle` board is unsolvable: checkerboard parity always leaves a tile wrong";
    let fix = "add a tile of plain floor `=` to turn on, or add or remove one paintable tile";
    (surplus.rem_euclid(3) == 1).then(|| map.problem(vec![start.cell], cause).fix(fix))
}
