//! The outlines of a board's walls. One long edge has no seams for a sliding ball to catch on.

use crate::grid::{Cell, Grid, Vec2, cell};
use crate::tuning::{Direction, Tile};

/// A point on an outline, and the edge that leads to it from the point before.
pub struct Corner {
    pub pos: Vec2,
    /// False for an edge that lies inside a wall, where that carries on beyond the section.
    pub ends_a_face: bool,
}

/// A rectangle of the board whose walls are outlined together.
pub struct Section<'a> {
    pub tiles: &'a Grid<Tile>,
    pub top_left: Cell,
    /// Columns and rows.
    pub size: Cell,
}

impl Section<'_> {
    /// The outlines of its solid tiles, as closed loops of corners. Each runs with the wall on its
    /// right, which is clockwise on screen round a block.
    pub fn outlines(&self) -> Vec<Vec<Corner>> {
        // Every loop has at least one top edge, so marking those is enough to walk each once.
        let mut top_walked = Grid::filled(self.size, false);
        let mut loops = Vec::new();
        let bottom_right = self.top_left + self.size - cell(1, 1);
        for tile in self.top_left.rect_to(bottom_right) {
            let has_top_edge =
                self.has_wall_at(tile) && !self.has_wall_at(tile + Direction::Up.step());
            if has_top_edge && !top_walked[tile - self.top_left] {
                loops.push(self.walk_round(tile, &mut top_walked));
            }
        }
        loops
    }

    /// Follows one outline from the top edge of `start`, keeping the wall on the right, and returns
    /// its corners. Marks each top edge in `top_walked`, and stops on reaching a marked one.
    fn walk_round(&self, start: Cell, top_walked: &mut Grid<bool>) -> Vec<Corner> {
        let mut corners = Vec::new();
        let mut tile = start;
        let mut heading = Direction::Right;
        loop {
            if heading == Direction::Right {
                if top_walked[tile - self.top_left] {
                    return corners;
                }
                top_walked[tile - self.top_left] = true;
            }
            let ahead = tile + heading.step();
            let outward = heading.anticlockwise().step();
            let corner = Corner {
                pos: end_of_edge(tile, heading),
                ends_a_face: !self.is_solid(tile + outward),
            };
            if !self.has_wall_at(ahead) {
                // An outside corner: turn right, round the same tile.
                corners.push(corner);
                heading = heading.clockwise();
            } else if self.has_wall_at(ahead + outward) {
                // An inside corner: turn left, onto the wall in the way.
                corners.push(corner);
                tile = ahead + outward;
                heading = heading.anticlockwise();
            } else {
                // Straight on. Along the section's border, a face can begin or end on the way.
                if self.is_solid(tile + outward) != self.is_solid(ahead + outward) {
                    corners.push(corner);
                }
                tile = ahead;
            }
        }
    }

    /// Whether `at` is a solid tile within the section.
    fn has_wall_at(&self, at: Cell) -> bool {
        let offset = at - self.top_left;
        (0..self.size.x).contains(&offset.x)
            && (0..self.size.y).contains(&offset.y)
            && self.is_solid(at)
    }

    /// Whether `at` is a solid tile, in any section.
    fn is_solid(&self, at: Cell) -> bool {
        self.tiles.get(at).is_some_and(|tile| tile.is_solid())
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
