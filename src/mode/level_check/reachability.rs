//! Flooding a level for what its players surely can do, and for the most that they might.

use super::flood::{FloodFill, StuckGates};
use super::goal;
use super::mobility::Mobility;
use crate::grid::{Cell, HALF_TILE};
use crate::level::{Level, ModeKind, Paint, Side, Start};
use crate::mode::demands::Fixture;
use crate::mode::raid::{RaidTuning, doorsteps};
use crate::sim::Board;
use crate::text::Severity;
use crate::tuning::{Ability, BallSpec, PaintShare, Tile, Tuning};

/// Tiles of its radius that a ball can lose by being rammed into a gap. The simulation gives up
/// to 0.06 at top speed.
const MAX_SQUEEZE: f32 = 0.08;

/// What can be got to in a level that is not all in plain reach. Each flood has gone on through
/// any gates that stopped it.
pub struct Reachability<'a> {
    pub fewest_players: usize,
    /// How bad it is that the level cannot be won. `None` if it may be.
    pub failure: Option<Severity>,
    /// What the players surely can do.
    pub mobility: Mobility,
    pub sure: FloodFill<'a>,
    /// Nothing beyond this can be done.
    pub possible: FloodFill<'a>,
    /// What the map would allow if nothing were wrong with the players, the paint or the doors.
    pub layout: FloodFill<'a>,
    pub gates_never_opened: Vec<StuckGates>,
    pub gates_not_surely_opened: Vec<StuckGates>,
    /// The starts that are cut off from every well, though another is not.
    pub stranded_starts: Vec<Cell>,
}

pub struct ReachCheck<'a> {
    level: &'a Level,
    tuning: &'a Tuning,
    /// The starts of the mode's seats. There is at least one.
    starts: Vec<&'a Start>,
    doors_open: bool,
}

impl<'a> ReachCheck<'a> {
    /// `level` must have a player.
    pub fn new(level: &'a Level, tuning: &'a Tuning, raid: &RaidTuning) -> ReachCheck<'a> {
        let seats = level.mode.info().seats;
        let starts: Vec<&Start> = level.player_starts().take(seats).collect();
        ReachCheck {
            doors_open: can_doors_open(level, starts[0].cell, raid),
            level,
            tuning,
            starts,
        }
    }

    /// Whether the first player can simply roll to everything, as on most levels.
    pub fn is_all_in_plain_reach(&self) -> bool {
        let flood = self.flood(1, self.sure_mobility(1));
        let portals = goal::places_of(self.level, Fixture::Portal);
        self.doors_open
            && flood.has_painted_all()
            && portals.iter().all(|portal| portal.is_reached_by(&flood))
    }

    pub fn reachability(&self) -> Reachability<'a> {
        let everyone = self.starts.len();
        let fewest_players = self.fewest_players();
        // Where not every tile is needed, one that only another player can get to is no fault.
        let players = match fewest_players {
            Some(fewest) if goal::needs_every_tile(self.level) => fewest,
            Some(_) | None => everyone,
        };
        let mobility = self.sure_mobility(players);
        let mut sure = self.flood(players, mobility);
        let mut possible = self.flood(players, self.utmost_mobility(players));
        let mut layout = self.flood(players, Mobility::UNHINDERED);
        let failure = if fewest_players.is_some() {
            None
        } else if goal::is_met(self.level, &layout) {
            Some(Severity::FailsCheck)
        } else {
            Some(Severity::StopsPlay)
        };
        layout.force_gates();
        Reachability {
            fewest_players: match fewest_players {
                Some(fewest) if !self.is_match() => fewest,
                Some(_) | None => 1,
            },
            failure,
            mobility,
            stranded_starts: match failure {
                None => self.stranded_starts(),
                Some(_) => Vec::new(),
            },
            gates_never_opened: possible.force_gates(),
            gates_not_surely_opened: sure.force_gates(),
            sure,
            possible,
            layout,
        }
    }

    /// The fewest starts that must have a ball on them for a win to be possible, if it ever is.
    fn fewest_players(&self) -> Option<usize> {
        (1..=self.starts.len()).find(|&players| {
            let flood = self.flood(players, self.utmost_mobility(players));
            goal::is_met(self.level, &flood)
        })
    }

    /// The starts from which no well can be reached, in a mode that needs one.
    fn stranded_starts(&self) -> Vec<Cell> {
        let required = self.level.mode.info().demands.required;
        if !required.contains(&Fixture::Well) {
            return Vec::new();
        }
        let mobility = self.utmost_mobility(self.starts.len());
        let mut stranded = Vec::new();
        for start in &self.starts {
            let mut flood = FloodFill::new(self.level, &[start.cell], mobility);
            // The other side's paint may open them.
            flood.force_gates();
            if goal::is_each_missed(self.level, Fixture::Well, &flood) {
                stranded.push(start.cell);
            }
        }
        stranded
    }

    /// Whether the computer takes the empty seats, in balls that the mode makes.
    fn is_match(&self) -> bool {
        match self.level.mode {
            ModeKind::Turf | ModeKind::Conquest => true,
            ModeKind::Campaign | ModeKind::Raid => false,
        }
    }

    fn flood(&self, players: usize, mobility: Mobility) -> FloodFill<'a> {
        let starts = &self.starts[..players];
        let cells: Vec<Cell> = starts.iter().map(|start| start.cell).collect();
        FloodFill::new(self.level, &cells, mobility)
    }

    /// The balls of the first `players`.
    fn balls(&self, players: usize) -> Vec<&'a BallSpec> {
        if self.is_match() {
            return vec![self.tuning.player()];
        }
        let starts = &self.starts[..players];
        starts.iter().map(|start| start.ball.as_ref()).collect()
    }

    /// What the ablest of the first `players` can do with no luck and no daring.
    fn sure_mobility(&self, players: usize) -> Mobility {
        let balls = self.balls(players);
        let radii = balls.iter().map(|ball| ball.stats.radius);
        Mobility {
            can_move: balls.iter().any(|ball| can_drive(ball)),
            radius: radii.fold(f32::INFINITY, f32::min),
            outruns_belts: balls
                .iter()
                .any(|ball| ball.stats.outruns(self.tuning.rules.conveyor_speed)),
            opens_doors: self.doors_open,
            finishes_start: self.level.paint.entries_left(Paint::Bare, Side::default()) == 1,
            ..Mobility::UNHINDERED
        }
    }

    /// The most that the first `players` could do, with any speed, aim and help from the enemies.
    fn utmost_mobility(&self, players: usize) -> Mobility {
        let sure = self.sure_mobility(players);
        let shot_tiles = self.longest_ability(players);
        let splash_tiles = self.longest_splash(players);
        let throw = (shot_tiles.unwrap_or(0.0) + splash_tiles.unwrap_or(0.0)).round() as u8;
        let has_company = splash_tiles.is_some() || self.level.mode != ModeKind::Campaign;
        let mut utmost = Mobility {
            can_move: sure.can_move || has_company || shot_tiles.is_some(),
            radius: sure.radius - MAX_SQUEEZE,
            outruns_belts: true,
            takes_risks: true,
            throw,
            shoots: shot_tiles.is_some(),
            finishes_start: sure.finishes_start || throw > 0,
            ..sure
        };
        // A ball that is put down in too small a space slides along it.
        if self
            .arrival_cells(players)
            .any(|at| self.is_wedged(&sure, at))
        {
            utmost.radius = utmost.radius.min(HALF_TILE);
        }
        utmost
    }

    /// Where a ball is put down without having rolled there.
    fn arrival_cells(&self, players: usize) -> impl Iterator<Item = Cell> {
        let starts = self.starts[..players].iter().map(|start| start.cell);
        let tiles = &self.level.tiles;
        starts.chain(tiles.find(|tile| matches!(tile, Tile::Teleporter(_))))
    }

    fn is_wedged(&self, mobility: &Mobility, at: Cell) -> bool {
        !Cell::SIDES
            .into_iter()
            .any(|step| mobility.fits_across(&self.level.tiles, PaintShare::NONE, at, step))
    }

    /// Tiles within which an ability of the first `players` has an effect, if they have one.
    fn longest_ability(&self, players: usize) -> Option<f32> {
        /// A shot paints the whole tile that it lands on, and flies for whole ticks.
        const SPARE_TILES: f32 = 1.0;

        let library = &self.tuning.library;
        let mut abilities: Vec<&Ability> = match self.level.mode {
            ModeKind::Campaign | ModeKind::Turf => Vec::new(),
            ModeKind::Raid => library.guns().collect(),
            ModeKind::Conquest => library.abilities.iter().collect(),
        };
        for ball in self.balls(players) {
            abilities.extend(&ball.abilities.first);
            abilities.extend(&ball.abilities.second);
        }
        let reaches = abilities.iter().map(|ability| ability.effect.reach);
        Some(reaches.reduce(f32::max)? + SPARE_TILES)
    }

    /// Tiles from one of the first `players` within which an enemy that it breaks leaves paint.
    /// `None` if there are no enemies.
    fn longest_splash(&self, players: usize) -> Option<f32> {
        let enemies = self.level.ball_specs().filter(|ball| !ball.is_player());
        let enemy_radius = enemies.map(|ball| ball.stats.radius).reduce(f32::max)?;
        let balls = self.balls(players);
        let own_radius = balls
            .iter()
            .map(|ball| ball.stats.radius)
            .fold(0.0, f32::max);
        Some(own_radius + enemy_radius + self.tuning.rules.splash)
    }
}

/// Whether a player can set `ball` rolling, by the stick or by a dash.
fn can_drive(ball: &BallSpec) -> bool {
    let stats = &ball.stats;
    stats.thrust > 0.0 || (stats.has_strike() && stats.burst > 0.0)
}

/// Whether the level's doors, if it has any, can ever open. That takes the Keybearer's key, and a
/// lock, which a raid puts only on safe floor beside a door, that can be rolled to from `start`.
fn can_doors_open(level: &Level, start: Cell, raid: &RaidTuning) -> bool {
    let has_doors =
        level.mode.info().demands.uses(Fixture::Door) && level.tiles.values().contains(&Tile::Door);
    if !has_doors {
        return true;
    }
    let board = Board::new(level.tiles.clone(), level.teleporters.clone());
    let safe_cells = board.safe_cells_from(start);
    raid.rules.raiders > 0 && doorsteps(level, &safe_cells).next().is_some()
}
