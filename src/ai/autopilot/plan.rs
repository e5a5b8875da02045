//! Which tiles to paint next.

use super::search::{Search, TILE};
use crate::grid::{Cell, Grid};
use crate::sim::{Ball, Board, World};
use crate::tuning::Tile;

pub struct Planner {
    search: Search,
    /// For puzzles: each cell's place in the order of finishing, and the floor in that order.
    order: Option<(Grid<u32>, Vec<Cell>)>,
}

impl Planner {
    /// Cells to plan ahead, which is enough to brake for any turn.
    const AHEAD: usize = 7;

    pub fn new(board: &Board) -> Planner {
        Planner {
            search: Search::new(board),
            order: None,
        }
    }

    /// The cells to roll into: to `prey` if there is one within reach, and otherwise to paint.
    pub fn plan(&mut self, ball: &Ball, world: &World, prey: Option<Cell>) -> Vec<Cell> {
        let (board, here, mut path) = (&world.board, ball.cell(), Vec::new());
        let speeds = Cell::SIDES.map(|side| ball.vel.dot(&side.corner()));
        let mut pose = (
            here,
            (0..4).fold(0, |best, way| {
                if speeds[way] > speeds[best] {
                    way
                } else {
                    best
                }
            }),
        );
        if let Some(prey) = prey.filter(|&prey| prey != here)
            && self
                .search
                .run(
                    board,
                    pose,
                    |_| 0,
                    |at| (at == prey).then_some(0),
                    &mut path,
                )
                .is_some()
        {
            return path;
        }

        while path.len() < Self::AHEAD {
            let planned = path.clone();
            // The entries that a tile will still need once the path so far has been rolled.
            let needs = |at: Cell| {
                let paint = planned
                    .iter()
                    .filter(|&&it| it == at)
                    .fold(board.spot(at).paint, |it, _| {
                        world.paint.next(it, ball.side)
                    });
                if board.tile(at) == Tile::Floor {
                    world.paint.entries_left(paint, ball.side) as u32
                } else {
                    0
                }
            };
            let end = if world.paint.is_puzzle() {
                // Finish the tiles in a fixed order, and never cross a finished one again.
                let (ranks, floor) = self.order.get_or_insert_with(|| leaves_first(board, here));
                let Some(&goal) = floor.iter().find(|&&at| needs(at) > 0) else {
                    break;
                };
                let spoils = |at: Cell| match board.tile(at) == Tile::Floor && needs(at) == 0 {
                    true if ranks[at] < ranks[goal].min(ranks[pose.0]) => 200 * TILE,
                    spoils => u32::from(spoils) * 2 * TILE,
                };
                self.search.run(
                    board,
                    pose,
                    spoils,
                    |at| (at == goal).then_some(0),
                    &mut path,
                )
            } else {
                // A tile with few bare neighbours goes first, or it would be left as an island.
                let company = |at: Cell| {
                    at.neighbours()
                        .into_iter()
                        .filter(|&next| needs(next) > 0)
                        .count() as u32
                };
                self.search.run(
                    board,
                    pose,
                    |_| 0,
                    |at| (needs(at) > 0).then(|| company(at) * 9),
                    &mut path,
                )
            };
            let Some(end) = end else { break };
            pose = end;
        }
        path
    }
}

/// Orders the ground so that what is left stays joined as each cell is finished: the leaves of a
/// depth-first tree come before their branches. Any one tile can be put right by rocking between
/// it and its parent. The root is ground that takes no paint, if there is any, so that nothing is
/// spoilt by the last of the rocking.
fn leaves_first(board: &Board, start: Cell) -> (Grid<u32>, Vec<Cell>) {
    let walk = |root: Cell| {
        let (mut seen, mut done, mut trail) =
            (board.tiles().map(|_| false), Vec::new(), vec![root]);
        while let Some(&at) = trail.last() {
            seen[at] = true;
            let onward = |from: Cell| {
                let lands = from.neighbours().map(|next| board.landing(next));
                lands
                    .into_iter()
                    .filter(|&next| board.tile(next).is_ground() && !seen[next])
            };
            // Taking the tightest corner first makes long branches, and so few journeys between them.
            match onward(at)
                .min_by_key(|&next| (board.tile(next) != Tile::Floor, onward(next).count()))
            {
                Some(next) => trail.push(next),
                None => done.extend(trail.pop()),
            }
        }
        done
    };
    let mut order = walk(start);
    if let Some(&root) = order.iter().find(|&&at| board.tile(at) == Tile::Plain) {
        order = walk(root);
    }
    let mut ranks = board.tiles().map(|_| u32::MAX);
    order
        .iter()
        .zip(0..)
        .for_each(|(&at, rank)| ranks[at] = rank);
    order.retain(|&at| board.tile(at) == Tile::Floor);
    (ranks, order)
}
