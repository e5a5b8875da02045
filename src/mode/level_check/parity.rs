//! The `cycle` boards that have no solution.

use crate::grid::Grid;
use crate::level::{PaintRule, ParsedLevel};
use crate::text::{Problem, Severity};
use crate::tuning::Tile;

/// A problem if the level uses the `cycle` paint rule (a tile goes from bare to primed to
/// finished, and round again) and a checkerboard argument proves it unsolvable. The argument holds
/// only for a lone ball on a board where every move changes paint.
///
/// Colour the tiles as a checkerboard. Every move changes colour, so the start's colour is entered
/// as often as the other, or once more. `cycle` needs each tile entered 2 times, modulo 3. Both
/// cannot hold if the start's colour has 1 more tile than the other, modulo 3. A ball that wobbles
/// on a tile's edge can enter it twice running, but that is no solution to a puzzle.
pub fn problem(parsed: &ParsedLevel) -> Option<Problem> {
    let level = &parsed.level;
    let [start] = level.starts.as_slice() else {
        return None;
    };
    // An ability may finish a tile without entering it.
    if level.paint != PaintRule::Cycle || start.ball.is_armed() {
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
    // A lost ball comes back without a move, which gets round the argument at the cost of a life.
    let (cause, severity) = if has_a_drop(&level.tiles) {
        (
            "checkerboard parity leaves a tile of this `cycle` board wrong, unless the ball falls",
            Severity::Warning,
        )
    } else {
        (
            "this `cycle` board is unsolvable by whole moves: checkerboard parity leaves a tile wrong",
            Severity::FailsCheck,
        )
    };
    let fix = "add a tile of plain floor `=` to turn on, or add or remove one paintable tile";
    let problem = parsed.problem_at(vec![start.cell], cause.into());
    Some(problem.with_fix(fix).with_severity(severity))
}

/// Whether any floor lies beside a pit, or at the map's edge.
fn has_a_drop(tiles: &Grid<Tile>) -> bool {
    let is_pit = |at| tiles.get(at).is_none_or(|&tile| tile == Tile::Void);
    let mut floor = tiles.find(|tile| tile.takes_paint());
    floor.any(|at| at.neighbours().into_iter().any(is_pit))
}

/// Whether a ball can enter `tile` without changing any paint. A gate counts, since it can open.
fn is_unpaintable_ground(tile: Tile) -> bool {
    let is_gate = matches!(tile, Tile::Gate(_));
    !tile.takes_paint() && (tile.is_ground() || is_gate)
}
