//! A match of Turf in progress: growing, swallowing, gems and the score.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::tuning::TurfRules;
use crate::ai::GameRng;
use crate::grid::Cell;
use crate::level::Paint;
use crate::mode::game::Mode;
use crate::mode::status::{Outcome, Standing, Status, Wording};
use crate::sim::{BallId, Board, Event, Loot, LootKind, Schedule, World, ticks};
use crate::tuning::{BallSpec, MAX_PLAYERS};

/// A contender's starting mass. Size is the square root of mass, so this is size 1.
const MIN_MASS: f32 = 1.0;
/// The mass at which a contender stops growing, which is size 4.
const MAX_MASS: f32 = 16.0;

pub struct Turf {
    rules: TurfRules,
    /// Indexed by ball id, since the contenders are the first balls to spawn.
    contenders: Vec<Contender>,
    /// Where gems appear.
    safe_cells: Vec<Cell>,
    /// Where lost balls return.
    return_cells: Vec<Cell>,
    returns: Schedule<BallId>,
    stand_in: Arc<BallSpec>,
}

/// A player or a rival.
struct Contender {
    ball: BallId,
    mass: f32,
    /// Its own share of the usual top speed.
    speed_share: f32,
    gem_score: f32,
    swallow_score: f32,
    /// How often it has swallowed each of the others, by ball.
    swallows: [i32; MAX_PLAYERS],
}

impl Turf {
    /// A match with no contenders yet. Gems appear and lost balls return on `safe_cells`, and
    /// `stand_in` is the kind of ball whose brain the autopilot uses.
    pub(super) fn new(
        rules: TurfRules,
        safe_cells: Vec<Cell>,
        board: &Board,
        stand_in: Arc<BallSpec>,
    ) -> Turf {
        Turf {
            rules,
            return_cells: return_cells(&safe_cells, board),
            contenders: Vec::new(),
            safe_cells,
            returns: Schedule::default(),
            stand_in,
        }
    }

    /// Enters a ball in the match, with `speed_share` as its multiple of the usual top speed. Balls
    /// must be added in the order of their ids from 0, since `contenders` is indexed by id.
    pub(super) fn add_contender(&mut self, ball: BallId, speed_share: f32, world: &mut World) {
        self.contenders.push(Contender {
            ball,
            mass: MIN_MASS,
            speed_share,
            gem_score: 0.0,
            swallow_score: 0.0,
            swallows: [0; MAX_PLAYERS],
        });
        self.fit_to_mass(ball, world);
    }

    fn contender(&mut self, ball: BallId) -> &mut Contender {
        &mut self.contenders[ball.index()]
    }

    /// Clamps the mass of a contender (a player or a rival) to its limits, and gives its ball the
    /// size and top speed to match. Size is the square root of mass, and each unit of it costs
    /// `size_toll` tiles a second.
    fn fit_to_mass(&mut self, ball: BallId, world: &mut World) {
        /// Tiles a second, however big a ball is.
        const MIN_SPEED: f32 = 2.5;

        let rules = self.rules;
        let contender = self.contender(ball);
        contender.mass = contender.mass.clamp(MIN_MASS, MAX_MASS);
        let size = contender.mass.sqrt();
        let usual_speed = (rules.top_speed - rules.size_toll * size).max(MIN_SPEED);
        world.set_top_speed(ball, usual_speed * contender.speed_share);
        world.resize(ball, size);
    }

    /// Adds to a ball's mass, up to the limit, which makes it bigger and slower.
    fn grow(&mut self, ball: BallId, extra_mass: f32, world: &mut World) {
        self.contender(ball).mass += extra_mass;
        self.fit_to_mass(ball, world);
    }

    /// Gives mass and score for the tiles, gems and balls that were taken in the last tick.
    fn reward_takings(&mut self, world: &mut World) {
        for index in 0..world.events().len() {
            let event = &world.events()[index];
            if let Event::Painted {
                ball,
                paint: Paint::Finished(_),
                ..
            } = *event
            {
                self.grow(ball, self.rules.tile_mass, world);
            } else if let Event::Took { ball, value, .. } = *event {
                self.contender(ball).gem_score += value;
                self.grow(ball, self.rules.gem_mass * value, world);
            } else if let Event::Swallowed {
                ball: victim,
                by: eater,
                ..
            } = *event
            {
                self.reward_swallow(eater, victim, world);
            }
        }
    }

    /// Gives `eater` score and mass for swallowing `victim`, in proportion to the victim's size.
    /// Each further swallow of the same victim is worth less, so that farming it does not pay.
    fn reward_swallow(&mut self, eater: BallId, victim: BallId, world: &mut World) {
        let rules = self.rules;
        let contender = self.contender(eater);
        let earlier_swallows = contender.swallows[victim.index()];
        let share = libm::powf(rules.repeat_share, earlier_swallows as f32);
        let worth = world.ball(victim).size * share;
        contender.swallows[victim.index()] += 1;
        contender.swallow_score += rules.swallow_score * worth;
        self.grow(eater, rules.swallow_mass * worth, world);
    }

    /// Shrinks the balls that were just lost, and brings back those that have waited their time.
    fn return_lost_balls(&mut self, world: &mut World) {
        // `return_size` is a share of size, and mass is size squared.
        let mass_share_kept = self.rules.return_size * self.rules.return_size;
        for ball in world.painters_just_lost() {
            self.contender(ball).mass *= mass_share_kept;
            self.returns
                .add(world.now() + ticks(world.rules().respawn), ball);
        }
        while let Some(ball) = self.returns.take_due(world.now()) {
            let cell = self
                .cell_to_return_to(world)
                .unwrap_or(world.ball(ball).home);
            world.respawn(ball, cell);
            self.fit_to_mass(ball, world);
        }
    }

    /// Where a lost ball respawns: as far as it can be from any ball. `None` if no cell is safe.
    fn cell_to_return_to(&self, world: &World) -> Option<Cell> {
        let cells = self.return_cells.iter().copied();
        cells.max_by_key(|&cell| tiles_to_nearest_ball(cell, world))
    }

    /// Puts a gem of random value on a random safe cell, if one is due and the board has room for
    /// it.
    fn scatter_gem(&self, world: &mut World, rng: &mut GameRng) {
        /// Tiles of floor for each gem that may lie on it.
        const ROOM_FOR_A_GEM: usize = 70;
        /// A new gem is worth `gem_value` times a random entry. Repeats make the small gems
        /// commoner.
        const GEM_MULTIPLES: [f32; 6] = [1.0, 1.0, 1.0, 2.0, 2.0, 4.0];

        let is_due = world.now().is_multiple_of(ticks(self.rules.gem_every));
        if !is_due || world.loot().len() > self.safe_cells.len() / ROOM_FOR_A_GEM {
            return;
        }
        // Drawn as a u32, which gives the same number on every platform.
        let draw = rng.random_range(0..GEM_MULTIPLES.len() as u32);
        let value = self.rules.gem_value * GEM_MULTIPLES[draw as usize];
        if let Some(cell) = self.safe_cells.choose(rng) {
            world.add_loot(Loot {
                kind: LootKind::Gem,
                pos: cell.centre(),
                value,
            });
        }
    }

    /// A contender's leaderboard line, scored for the tiles that it holds, its gems and its
    /// swallows.
    fn standing(&self, contender: &Contender, world: &World, wording: Wording) -> Standing {
        let ball = world.ball(contender.ball);
        let paint = (world.board().held(ball.side) as f32 * self.rules.tile_score) as u32;
        let gems = contender.gem_score as u32;
        let swallows = contender.swallow_score as u32;
        let mut standing = Standing::of(ball, paint + gems + swallows);
        if wording == Wording::ForResults {
            standing.detail = format!("paint {paint}, gems {gems}, swallows {swallows}");
        }
        standing
    }
}

/// The safe cells in a band round the middle of the board or, if there are none, an even sample of
/// all the safe cells.
fn return_cells(safe_cells: &[Cell], board: &Board) -> Vec<Cell> {
    /// Tiles from the middle of the board at which a lost ball returns.
    const RETURN_BAND: RangeInclusive<f32> = 7.0..=14.0;
    /// Few enough to weigh up in one tick.
    const MAX_SAMPLE: usize = 1000;

    let middle = board.tiles().size().corner() / 2.0;
    let mut in_band = safe_cells.to_vec();
    in_band.retain(|cell| RETURN_BAND.contains(&(cell.centre() - middle).norm()));
    if !in_band.is_empty() {
        return in_band;
    }
    let stride = 1 + safe_cells.len() / MAX_SAMPLE;
    safe_cells.iter().copied().step_by(stride).collect()
}

/// The distance from `cell` to the nearest ball, rounded down to whole tiles. `None` if no ball is
/// on the board.
fn tiles_to_nearest_ball(cell: Cell, world: &World) -> Option<u32> {
    /// Only this many balls count, lowest ids first, which bounds the cost on a crowded board. The
    /// contenders spawn first, so they always count.
    const BALLS_HEEDED: usize = 32;

    world
        .balls_on_board()
        .take(BALLS_HEEDED)
        .map(|ball| ball.distance_to(cell.centre()) as u32)
        .min()
}

impl Mode for Turf {
    /// Rewards what was taken in this tick, brings back lost balls and adds gems. Only time ends
    /// the match.
    fn apply(&mut self, world: &mut World, rng: &mut GameRng) -> Outcome {
        self.reward_takings(world);
        self.return_lost_balls(world);
        self.scatter_gem(world, rng);
        if world.now() < ticks(self.rules.seconds) {
            Outcome::Running
        } else {
            self.status(world, Wording::ForHud).match_outcome()
        }
    }

    fn status(&self, world: &World, wording: Wording) -> Status {
        let standings = self
            .contenders
            .iter()
            .map(|contender| self.standing(contender, world, wording));
        Status::ranked(standings.collect(), self.rules.seconds, wording)
    }

    /// The autopilot plays for a person with a rival's brain.
    fn stand_in(&self) -> Option<&BallSpec> {
        Some(&self.stand_in)
    }
}
