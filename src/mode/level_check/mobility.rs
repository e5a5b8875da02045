//! Which moves from tile to tile a ball can make.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::grid::{Cell, Grid, HALF_TILE, cell};
use crate::sim::BUMPER_RADIUS;
use crate::tuning::{PaintShare, Tile, TileForm};

/// What the players are taken to be capable of.
#[derive(Clone, Copy)]
pub struct Mobility {
    pub can_move: bool,
    /// Tiles.
    pub radius: f32,
    /// Whether they can roll against a conveyor.
    pub outruns_belts: bool,
    /// Whether they cross the corners between tiles, and squeeze past bumpers.
    pub takes_risks: bool,
    /// How many tiles away from themselves they can put paint.
    pub throw: u8,
    /// Whether that paint can be a shot, which slips between walls that meet only at a corner.
    pub shoots: bool,
    pub opens_doors: bool,
    /// Whether being put down on a tile is enough to finish it.
    pub finishes_start: bool,
}

impl Mobility {
    /// A ball that rolls from side to side of the tiles, held back only by the map's layout.
    pub const UNHINDERED: Mobility = Mobility {
        can_move: true,
        radius: HALF_TILE,
        outruns_belts: true,
        takes_risks: false,
        throw: 0,
        shoots: false,
        opens_doors: true,
        finishes_start: true,
    };

    /// Whether the ball's centre can be on `tile`, once any gate there has opened.
    pub fn can_stand_on(&self, tile: Tile) -> bool {
        match tile.form() {
            TileForm::Ground | TileForm::Crumbling | TileForm::Teleporter => true,
            TileForm::Block => self.can_open(tile),
            TileForm::Bumper => self.takes_risks && self.radius <= HALF_TILE - BUMPER_RADIUS,
            TileForm::Pit => false,
        }
    }

    /// Whether `tile` is a conveyor that is too fast for a ball that comes onto it by `step`.
    pub fn is_carried_back(&self, tile: Tile, step: Cell) -> bool {
        let Tile::Conveyor(direction) = tile else {
            return false;
        };
        !self.outruns_belts && direction.step() + step == Cell::default()
    }

    /// Whether thrown paint can fly over `tile`, once any gate there has opened.
    pub fn can_throw_over(&self, tile: Tile) -> bool {
        !tile.is_solid() || self.can_open(tile)
    }

    fn can_open(&self, tile: Tile) -> bool {
        matches!(tile, Tile::Gate(_)) || (tile == Tile::Door && self.opens_doors)
    }

    /// Whether the walls leave room for the ball's centre to cross the side of `from` that `step`
    /// leads over, while the gates that need up to `opened` are open.
    pub fn fits_across(
        &self,
        tiles: &Grid<Tile>,
        opened: PaintShare,
        from: Cell,
        step: Cell,
    ) -> bool {
        if self.radius <= HALF_TILE {
            return true;
        }
        let sideways = cell(step.y.abs(), step.x.abs());
        let reach = self.reach();
        // The part of the side, which runs from 0 to 1, that no wall is too near to.
        let mut free_from: f32 = 0.0;
        let mut free_to: f32 = 1.0;
        for offset in cell(1 - reach, -reach).rect_to(cell(reach, reach)) {
            let Cell { x: ahead, y: aside } = offset;
            let at = from + scaled(step, ahead) + scaled(sideways, aside);
            if !tiles
                .get(at)
                .is_some_and(|&tile| self.keeps_clear_of(tile, opened))
            {
                continue;
            }
            // The rows 0 and 1 touch the side's line, from behind and from ahead.
            let distance = (ahead - 1).max(-ahead) as f32;
            if distance > self.radius {
                continue;
            }
            // How far along the side, past each of its ends, the wall keeps the centre away.
            let overhang = (self.radius * self.radius - distance * distance).sqrt();
            if aside <= 0 {
                free_from = free_from.max(aside as f32 + 1.0 + overhang);
            }
            if aside >= 0 {
                free_to = free_to.min(aside as f32 - overhang);
            }
        }
        free_from <= free_to
    }

    /// How many tiles from its own the ball can touch.
    pub fn reach(&self) -> i32 {
        self.radius.ceil() as i32
    }

    /// Whether a wide ball must stay outside the whole square of `tile`, while the gates that need
    /// up to `opened` are open.
    fn keeps_clear_of(&self, tile: Tile, opened: PaintShare) -> bool {
        if let Tile::Gate(share) = tile {
            return share > opened;
        }
        tile == Tile::Wall
            || (tile == Tile::Door && !self.opens_doors)
            || (tile == Tile::Bumper && !self.takes_risks)
    }

    /// Whether the ball can cross the corner between two tiles, which has the tiles `beside` it to
    /// left and right.
    pub fn fits_past_corner(&self, beside: [Tile; 2]) -> bool {
        /// Tiles by which a ball can swing wide of a corner, over a pit, and be back on the ground
        /// within the tick. It is half of a tick's travel at top speed.
        const MAX_SWING: f32 = 0.25;

        match beside.map(room_at_corner) {
            [None, None] => true,
            [Some(room), None] | [None, Some(room)] => self.radius <= room + MAX_SWING,
            [Some(left), Some(right)] => 2.0 * self.radius < left + right,
        }
    }
}

/// Tiles from a corner of `tile` to whatever stands on it. `None` if nothing does.
fn room_at_corner(tile: Tile) -> Option<f32> {
    match tile.form() {
        TileForm::Block => Some(0.0),
        TileForm::Bumper => Some(FRAC_1_SQRT_2 - BUMPER_RADIUS),
        TileForm::Ground | TileForm::Crumbling | TileForm::Teleporter | TileForm::Pit => None,
    }
}

fn scaled(step: Cell, times: i32) -> Cell {
    cell(step.x * times, step.y * times)
}
