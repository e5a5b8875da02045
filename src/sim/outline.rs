//! The outlines of a board's walls. One long edge has no seams for a sliding ball to catch on.

use crate::grid::{Cell, Grid, Vec2, cell};
use crate::tuning::{Direction, Tile};

/// The outlines of the solid tiles, as closed loops of corners. Each runs with the wall on its
/// right, which is clockwise on screen round a block.
pub fn outlines(tiles: &Grid<Tile>) -> Vec<Vec<Vec2>> {
    // Every loop has at least one top edge, so marking those is enough to walk each once.
    let mut top_walked = tiles.map(|_| false);
    let mut loops = Vec::new();
    for tile in tiles.find(|tile| tile.is_solid()) {
        if !top_walked[tile] && !is_solid(tiles, tile + Direction::Up.step()) {
            loops.push(walk_round(tiles, tile, &mut top_walked));
        }
    }
    loops
}

/// Follows one outline from the top edge of `start`, keeping the wall on the right, and returns its
/// corners. Marks each top edge in `top_walked`, and stops on reaching a marked one.
fn walk_round(tiles: &Grid<Tile>, start: Cell, top_walked: &mut Grid<bool>) -> Vec<Vec2> {
    let mut corners = Vec::new();
    let mut tile = start;
    let mut heading = Direction::Right;
    loop {
        if heading == Direction::Right {
            if top_walked[tile] {
                return corners;
            }
            top_walked[tile] = true;
        }
        let ahead = tile + heading.step();
        let ahead_and_outward = ahead + heading.anticlockwise().step();
        if !is_solid(tiles, ahead) {
            // An outside corner: turn right, round the same tile.
            corners.push(end_of_edge(tile, heading));
            heading = heading.clockwise();
        } else if is_solid(tiles, ahead_and_outward) {
            // An inside corner: turn left, onto the wall in the way.
            corners.push(end_of_edge(tile, heading));
            tile = ahead_and_outward;
            heading = heading.anticlockwise();
        } else {
            tile = ahead;
        }
    }
}

/// The corner at which a clockwise walk round `tile` ends the edge that runs along `heading`.
/// Heading right is the top edge, for example, which ends at the top-right corner.
fn end_of_edge(tile: Cell, heading: Direction) -> Vec2 {
    let from_top_left = match heading {
        Direction::Right => cell(1, 0),
        Direction::Down => cell(1, 1),
        Direction::Left => cell(0, 1),
        Direction::Up => cell(0, 0),
    };
    (tile + from_top_left).corner()
}

fn is_solid(tiles: &Grid<Tile>, at: Cell) -> bool {
    tiles.get(at).is_some_and(|tile| tile.is_solid())
}
