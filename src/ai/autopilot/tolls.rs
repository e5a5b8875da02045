//! What it costs the autopilot to roll from one tile to the next. Costs are roughly times.

use super::hard_steps::{HardSteps, is_corner};
use crate::grid::{Cell, Grid};
use crate::sim::{Board, Footing};
use crate::tuning::{Direction, Tile, TileForm};

/// The cost of one tile of open floor.
pub const TILE_COST: u32 = 10;
/// The cost of a risky step. It is more than almost any way round, so all else is painted first.
pub const LAST_RESORT: u32 = 1000 * TILE_COST;

#[derive(Clone, Copy)]
struct Toll {
    /// The cost of rolling onto the tile.
    entry: u8,
    /// How many times as much a turn costs on it as on firm ground.
    turn_factor: u8,
    /// The way in which it carries a ball.
    belt: Option<Direction>,
    /// How often the ball has failed to get onto it.
    failures: u8,
}

impl Toll {
    const FIRM: Toll = Toll {
        entry: TILE_COST as u8,
        turn_factor: 1,
        belt: None,
        failures: 0,
    };

    /// The costs of rolling onto and turning on a kind of tile, where open floor costs `TILE_COST`
    /// (10) to enter. Costs roughly reflect travel time, and `turn_factor` multiplies the cost of
    /// a turn. `None` for a tile that cannot be rolled on.
    fn of(tile: Tile) -> Option<Toll> {
        match tile {
            Tile::Floor | Tile::Plain | Tile::Nest | Tile::Portal | Tile::Well => Some(Toll::FIRM),
            Tile::Tar => Some(Toll {
                entry: 30,
                ..Toll::FIRM
            }),
            Tile::Crumble => Some(Toll {
                entry: 22,
                turn_factor: 3,
                ..Toll::FIRM
            }),
            Tile::Ice => Some(Toll {
                entry: 14,
                turn_factor: 3,
                ..Toll::FIRM
            }),
            Tile::Teleporter(_) => Some(Toll {
                entry: 14,
                ..Toll::FIRM
            }),
            Tile::Conveyor(direction) => Some(Toll {
                belt: Some(direction),
                ..Toll::FIRM
            }),
            Tile::Void | Tile::Wall | Tile::Bumper | Tile::Gate(_) | Tile::Door => None,
        }
    }

    /// The costs of the cell `at`: those of its tile, with more to enter it beside a pit or a
    /// bumper. `None` if it cannot be rolled on.
    fn at(at: Cell, board: &Board) -> Option<Toll> {
        /// What the care needed beside a pit adds, and beside a bumper. Open floor costs 10.
        const BESIDE_PIT_COST: u8 = 2;
        const BESIDE_BUMPER_COST: u8 = 3;
        let mut toll = Toll::of(board.tile(at))?;
        let neighbours = at.neighbours().map(|next| board.tile(next).form());
        if neighbours.contains(&TileForm::Pit) {
            toll.entry += BESIDE_PIT_COST;
        }
        if neighbours.contains(&TileForm::Bumper) {
            toll.entry += BESIDE_BUMPER_COST;
        }
        Some(toll)
    }
}

pub struct Tolls {
    tolls: Grid<Option<Toll>>,
    hard_steps: HardSteps,
}

impl Tolls {
    pub fn new(board: &Board, hard_steps: HardSteps) -> Tolls {
        Tolls {
            tolls: Grid::from_fn(board.tiles().size(), |at| Toll::at(at, board)),
            hard_steps,
        }
    }

    /// Makes the cell `at` dearer, since the ball has failed to get onto it.
    pub fn avoid(&mut self, at: Cell) {
        if let Some(Some(toll)) = self.tolls.get_mut(at) {
            toll.failures = toll.failures.saturating_add(1);
        }
    }

    /// The costs of the cell `at`, or `None` if it is off the board or cannot be rolled on.
    fn get(&self, at: Cell) -> Option<Toll> {
        *self.tolls.get(at)?
    }

    /// The cost of turning clockwise by `quarter_turns` on `from`, and then rolling to the cell
    /// `to` next to it. `None` if that cannot be rolled on. Costs are roughly times, with
    /// `TILE_COST` (10) for a tile of open floor.
    pub fn step(&self, from: Cell, to: Cell, quarter_turns: u8, board: &Board) -> Option<u32> {
        /// What a turn adds on firm ground: straight on, right, back and left.
        const TURN_COSTS: [u32; 4] = [0, 11, 24, 11];
        /// What a belt takes off a step its own way, and adds to any other.
        const WITH_BELT_SAVING: u32 = 3;
        const AGAINST_BELT_COST: u32 = 12;
        /// What the wait for shaking or crumbled floor to grow back adds.
        const REGROWTH_COST: u32 = 8 * TILE_COST;
        let toll = self.get(to)?;
        let turn_factor = self.get(from).unwrap_or(Toll::FIRM).turn_factor;
        let turning = TURN_COSTS[usize::from(quarter_turns)] * u32::from(turn_factor);
        let mut cost = u32::from(toll.entry) + turning;
        match toll.belt {
            Some(belt) if belt.step() == to - from => cost -= WITH_BELT_SAVING,
            Some(_) => cost += AGAINST_BELT_COST,
            None => {}
        }
        if board.spot(to).footing != Footing::Firm {
            cost += REGROWTH_COST;
        }
        Some(cost + self.risk(from, to, toll, board))
    }

    /// What the step from `from` to `to`, which has `toll`, costs for the chance that the ball will
    /// not get across, or back again.
    fn risk(&self, from: Cell, to: Cell, toll: Toll, board: &Board) -> u32 {
        /// For each further tile of the same hard ground.
        const GOING_ON: u32 = 10 * TILE_COST;
        let overwhelms = |at| self.hard_steps.overwhelms(at, board);
        let hardness = if is_corner(from, to) || (overwhelms(to) && !overwhelms(from)) {
            LAST_RESORT
        } else if overwhelms(to) {
            GOING_ON
        } else {
            0
        };
        hardness + u32::from(toll.failures) * LAST_RESORT
    }
}
