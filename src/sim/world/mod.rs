//! The world's state, and the order of one tick.
//!
//! Its fields are private. A mode or a test changes it through methods, each of which keeps the
//! balls, the physics and the events in step.

mod abilities;
mod cargo;
mod combat;
mod gates;
mod life;
mod movement;
mod nests;
mod painting;
mod sight;
mod sites;
mod spawning;
mod tiles;

use std::hash::Hasher;

use gates::WaitingGate;
use nests::Nests;

use super::ball::Ball;
use super::board::Board;
use super::control::Control;
use super::event::Event;
use super::ids::{BallId, SiteId};
use super::loot::Loot;
use super::physics::Physics;
use super::shot::Shot;
use super::site::Site;
use super::time::{Schedule, Tick};
use crate::grid::Cell;
use crate::level::{Level, PaintRule};
use crate::tuning::{Cone, Difficulty, DifficultyScale, NeedRules, Rules, TileForm, Tuning};

/// What can happen to a team's ball when a foe runs into it. An enemy can always be cracked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ContactRule {
    Crack,
    /// Nothing hurts it, but another team's ball of `ratio` times its size swallows it.
    Swallow {
        ratio: f32,
    },
}

/// A flickering tile, and the ball that is lifting its paint.
struct Unpainting {
    cell: Cell,
    ball: BallId,
}

pub struct World {
    rules: Rules,
    need_rules: NeedRules,
    paint_rule: PaintRule,
    difficulty: DifficultyScale,
    contact_rule: ContactRule,
    /// The cone of sight given to enemies that would otherwise see everything.
    wild_vision: Option<Cone>,

    tick: Tick,
    physics: Physics,
    /// Every ball there has been, by its id.
    balls: Vec<Ball>,
    /// The balls that belong to a team, on the board or not.
    painters: Vec<BallId>,
    loot: Vec<Loot>,
    shots: Vec<Shot>,
    sites: Vec<Site>,
    /// The portals and locks among the sites, and the wells, which every tick looks through.
    places_to_stay: Vec<SiteId>,
    wells: Vec<SiteId>,
    nests: Nests,

    board: Board,
    has_bumpers: bool,
    /// The next to open is last.
    waiting_gates: Vec<WaitingGate>,
    unpainting: Schedule<Unpainting>,
    crumbling: Schedule<Cell>,
    regrowing: Schedule<Cell>,

    /// Scratch space for a step: the balls whose contacts are worth looking up.
    maybe_collided: Vec<BallId>,

    events: Vec<Event>,
    /// How many of `events` belong to the last tick. Any after them came between ticks, and count
    /// for the next.
    closed_events: usize,
    first_contact: Option<Tick>,
}

impl World {
    /// A world with the level's board, and no balls yet.
    pub fn new(level: &Level, tuning: &Tuning, difficulty: Difficulty) -> World {
        let physics = Physics::new(&level.tiles);
        let waiting_gates = WaitingGate::all_in(&level.tiles, physics.sections);
        World {
            rules: tuning.rules,
            need_rules: tuning.needs,
            paint_rule: level.paint,
            difficulty: tuning.difficulties.of(difficulty),
            contact_rule: ContactRule::Crack,
            wild_vision: None,
            tick: 0,
            physics,
            balls: Vec::new(),
            painters: Vec::new(),
            loot: Vec::new(),
            shots: Vec::new(),
            sites: Vec::new(),
            places_to_stay: Vec::new(),
            wells: Vec::new(),
            nests: Nests::new(level.nests.clone()),
            board: Board::new(level.tiles.clone(), level.teleporters.clone()),
            has_bumpers: level
                .tiles
                .values()
                .iter()
                .any(|tile| tile.form() == TileForm::Bumper),
            waiting_gates,
            unpainting: Schedule::default(),
            crumbling: Schedule::default(),
            regrowing: Schedule::default(),
            maybe_collided: Vec::new(),
            events: Vec::new(),
            closed_events: 0,
            first_contact: None,
        }
    }

    /// Runs one tick. `controls` is indexed by ball id; a ball with no entry gets an idle control.
    pub fn step(&mut self, controls: &[Control]) {
        // Drop the last tick's events, but keep any that were reported since it was closed.
        self.events.drain(..self.closed_events);
        self.tick += 1;
        // The range is fixed here, so a ball born during this tick first moves in the next.
        let ids = (0..self.balls.len()).map(BallId);

        for id in ids.clone() {
            self.apply_control(id, control_of(id, controls));
        }
        self.physics.step();
        for id in ids.clone() {
            self.read_from_physics(id);
        }
        self.find_possible_collisions();
        for index in 0..self.maybe_collided.len() {
            let id = self.maybe_collided[index];
            self.resolve_collisions(id, control_of(id, controls).tend);
        }
        for id in ids {
            self.roll_over_tiles(id);
            self.age_and_unpaint(id, control_of(id, controls).tend);
        }

        self.fly_shots();
        self.pick_up_loot();
        self.update_sites();
        self.lift_paint();
        self.crumble_and_regrow();
        self.open_earned_gates();
        self.hatch_from_nests();
        self.close_tick();
    }

    /// Marks every event so far as belonging to the tick just run, so that the next step drops it.
    /// An event added later is kept, as part of the next tick. `step` calls this, and a round calls
    /// it again after its mode has added events.
    pub fn close_tick(&mut self) {
        self.closed_events = self.events.len();
    }

    /// Reports an event, and makes any change to the board that it describes.
    fn emit(&mut self, event: Event) {
        self.board.apply(&event);
        self.events.push(event);
    }

    /// How many ticks have passed.
    pub fn now(&self) -> Tick {
        self.tick
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How a tile's paint changes each time that a team's ball rolls onto it.
    pub fn paint_rule(&self) -> PaintRule {
        self.paint_rule
    }

    /// How the difficulty scales the numbers of each of the players' foes, as it spawns.
    pub fn difficulty(&self) -> DifficultyScale {
        self.difficulty
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn ball(&self, id: BallId) -> &Ball {
        &self.balls[id.index()]
    }

    fn ball_mut(&mut self, id: BallId) -> &mut Ball {
        &mut self.balls[id.index()]
    }

    /// Every ball there has been, by rising id.
    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    pub fn balls_on_board(&self) -> impl Iterator<Item = &Ball> {
        self.balls.iter().filter(|ball| ball.on_board())
    }

    /// The balls that belong to a team, on the board or not. There are few, however many enemies
    /// there are.
    pub fn painters(&self) -> impl Iterator<Item = &Ball> + Clone {
        self.painters.iter().map(|&id| self.ball(id))
    }

    pub fn painters_on_board(&self) -> impl Iterator<Item = &Ball> + Clone {
        self.painters().filter(|ball| ball.on_board())
    }

    /// A hash of the tick, the balls on the board and the paint. Equal runs give equal hashes on
    /// every platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&self.tick.to_le_bytes());
        for ball in self.balls_on_board() {
            for number in [ball.pos.x, ball.pos.y, ball.vel.x, ball.vel.y] {
                hasher.write(&number.to_le_bytes());
            }
            hasher.write(&(ball.id.index() as u32).to_le_bytes());
            hasher.write(&ball.cracks().to_le_bytes());
        }
        hasher.write(&self.board.digest().to_le_bytes());
        hasher.finish()
    }
}

/// A ball's entry in `controls`, or an idle control if it has none.
fn control_of(id: BallId, controls: &[Control]) -> Control {
    controls.get(id.index()).copied().unwrap_or_default()
}
