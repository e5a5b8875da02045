//! Whether a level can be won, as far as its map alone can tell.

use super::map::Map;
use super::reach::Reach;
use super::{Level, PaintRule};
use crate::grid::{Cell, Grid};
use crate::text::Problem;
use crate::tuning::Tile;

/// Checks that the map has floor and a player, that every gate can open, and that the player can
/// reach every tile that is needed to win. Returns the problems found.
pub fn problems(level: &Level, map: &Map) -> Vec<Problem> {
    let mut problems = Vec::new();
    let paintable = level.paintable();
    if paintable == 0 {
        let problem = map.general_problem("the map has no paintable tile");
        problems.push(problem.with_fix("add some floor with `.`"));
    }
    let Some(start) = level.player_starts().next() else {
        let problem = map.general_problem("the map has no player");
        problems.push(problem.with_fix("put a `P` where the ball starts"));
        return problems;
    };

    let mut reach = Reach::new(level, start.cell);
    problems.extend(pass_gates(&mut reach, paintable, map));
    problems.extend(unreachable_regions(&reach, level, map));
    problems
}

/// Continues the flood fill `reach` through every gate, starting with those that need the least
/// paint. Returns problems for the gates that can never open, because they need more floor painted
/// than the player can reach without them. `paintable` is the level's number of floor tiles.
fn pass_gates(reach: &mut Reach, paintable: usize, map: &Map) -> Vec<Problem> {
    let mut problems = Vec::new();
    while let Some(gate) = reach.take_easiest_gate() {
        if gate.share.is_reached(reach.floor_reached(), paintable) {
            reach.spread_from(gate.cell);
            continue;
        }

        let mut stuck_gates = reach.take_gates_needing(gate.share);
        stuck_gates.push(gate.cell);
        // In reading order, since the message points to the first.
        stuck_gates.sort_by_key(|at| (at.y, at.x));
        let percent_needed = gate.share.percent();
        // Rounded down, so that the `opens_at` suggested below is sure to be low enough.
        let percent_reached = reach.floor_reached() * 100 / paintable;
        let cause = format!(
            "this gate can never open: it needs {percent_needed}% painted, \
             and only {percent_reached}% lies before it"
        );
        let fix = format!(
            "lower its `opens_at` to {} or less",
            percent_reached as f32 / 100.0
        );
        problems.push(map.problem(stuck_gates.clone(), cause).with_fix(fix));

        // Flood through these gates anyway, so the tiles behind are not also called unreachable.
        for cell in stuck_gates {
            reach.spread_from(cell);
        }
    }
    problems
}

/// One problem for each patch of tiles that a player needs and cannot get to. `reach` is the
/// finished flood fill from the player's start.
fn unreachable_regions(reach: &Reach, level: &Level, map: &Map) -> Vec<Problem> {
    let mut missed = Grid::from_fn(level.tiles.size(), |at| {
        must_be_reachable(level.tiles[at]) && !reach.has_reached(at)
    });
    let missed_cells: Vec<Cell> = missed.find(|&is_missed| is_missed).collect();

    let mut problems = Vec::new();
    for at in missed_cells {
        let region = missed.take_region(at);
        let cause = match region.len() {
            // `take_region` has already cleared this tile, as part of an earlier region.
            0 => continue,
            1 => "this tile cannot be reached".to_owned(),
            count => format!("this tile and {} beside it cannot be reached", count - 1),
        };
        let fix = "open a way to it, or make it plain floor with `=`";
        problems.push(map.problem(region, cause).with_fix(fix));
    }
    problems
}

/// Whether a level is faulty if the player cannot get to `tile`: floor has to be painted, and a
/// portal is the way out of a raid.
fn must_be_reachable(tile: Tile) -> bool {
    tile.takes_paint() || tile == Tile::Portal
}

/// A problem if the level uses the `cycle` paint rule (a tile goes from bare to primed to
/// finished, and round again) and a checkerboard argument proves it unsolvable. The argument holds
/// only for a lone ball on a board where every move changes paint.
///
/// Colour the tiles as a checkerboard. Every move changes colour, so the start's colour is entered
/// as often as the other, or once more. `cycle` needs each tile entered 2 times, modulo 3. Both
/// cannot hold if the start's colour has 1 more tile than the other, modulo 3.
pub fn parity(level: &Level, map: &Map) -> Option<Problem> {
    let [start] = level.starts.as_slice() else {
        return None;
    };
    if level.paint != PaintRule::Cycle {
        return None;
    }
    if level
        .tiles
        .values()
        .iter()
        .copied()
        .any(is_unpaintable_ground)
    {
        return None;
    }

    // How many more tiles have the start's colour than the other.
    let mut surplus: i32 = 0;
    for at in level.tiles.find(|tile| tile.takes_paint()) {
        if at.steps_to(start.cell) % 2 == 0 {
            surplus += 1;
        } else {
            surplus -= 1;
        }
    }
    if surplus.rem_euclid(3) != 1 {
        return None;
    }
    let cause = "this `cycle` board is unsolvable: checkerboard parity always leaves a tile wrong";
    let fix = "add a tile of plain floor `=` to turn on, or add or remove one paintable tile";
    Some(map.problem(vec![start.cell], cause).with_fix(fix))
}

/// Whether a ball can enter `tile` without changing any paint. A gate counts, since it can open.
fn is_unpaintable_ground(tile: Tile) -> bool {
    let is_gate = matches!(tile, Tile::Gate(_));
    !tile.takes_paint() && (tile.is_ground() || is_gate)
}
