//! A whole tick beside a bare Rapier step that is given the same impulses on the same walls.

use rolly::grid::{Vec2, heading};
use rolly::level::{Level, ModeKind};
use rolly::mode::GameData;
use rolly::round::Round;
use rolly::sim::{Body, Control, Physics, Tick, World};
use rolly::storage::LevelFile;
use strum::IntoEnumIterator;

use crate::boards::{self, Layout, MIXED_ENEMIES, Square};
use crate::measure::{mean, median, micros, percentile};

/// 15 seconds of play.
const TICKS: Tick = 1800;
const PLAYERS: usize = 1;
const SEED: u64 = 1;

pub fn run() {
    let data = GameData::built_in();
    println!(
        "| Enemies | Board | Balls | Bare step, µs | Whole tick, µs | Ratio | 99th percentile ÷ median |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    print_generated_boards("drifters", "D", &data);
    print_generated_boards("mixed", MIXED_ENEMIES, &data);
    for mode in ModeKind::iter().filter(|&mode| mode != ModeKind::Campaign) {
        let level = LevelFile::built_in(mode)[0].load(&data).unwrap().level;
        let balls = Round::new(&level, &data, PLAYERS, SEED).world.balls().len();
        let times = time_ticks(&level, &data);
        print_row(mode.info().title, &level.name, balls, &times);
    }
}

fn print_generated_boards(enemies: &str, enemy_glyphs: &'static str, data: &GameData) {
    for layout in [Layout::Open, Layout::Maze] {
        for balls in [6, 100, 1000, 4000] {
            let side = side_for(balls);
            let square = Square {
                side,
                layout,
                enemy_glyphs,
                enemies: balls - PLAYERS,
            };
            let level = boards::parse(&square.text(), data);
            let times = time_ticks(&level, data);
            print_row(enemies, &format!("{layout} {side}²"), balls, &times);
        }
    }
}

/// In tiles, the outer wall included. All but the smallest boards are equally crowded.
fn side_for(balls: usize) -> i32 {
    const TILES_A_BALL: usize = 16;
    const SHORTEST_FLOOR: f32 = 18.0;
    let floor = ((balls * TILES_A_BALL) as f32).sqrt().max(SHORTEST_FLOOR);
    floor as i32 + 2
}

fn print_row(enemies: &str, board: &str, balls: usize, times: &Times) {
    let step = mean(&times.bare_steps);
    let tick = mean(&times.whole_ticks);
    let ratio = tick / step;
    let spread = percentile(&times.whole_ticks, 0.99) / median(&times.whole_ticks);
    println!(
        "| {enemies} | {board} | {balls} | {step:.1} | {tick:.1} | {ratio:.2} | {spread:.1} |"
    );
}

/// In microseconds.
#[derive(Default)]
struct Times {
    bare_steps: Vec<f64>,
    whole_ticks: Vec<f64>,
}

/// The two worlds take turns tick by tick, so that whatever else the machine is doing falls on
/// both.
fn time_ticks(level: &Level, data: &GameData) -> Times {
    let mut round = Round::new(level, data, PLAYERS, SEED);
    let mut bare = BareWorld::new(level);
    let mut times = Times::default();
    for tick in 0..TICKS {
        bare.match_balls(&round.world);
        let controls = [Control::push(turning_stick(tick)); PLAYERS];
        times.whole_ticks.push(micros(|| round.tick(&controls)));
        let impulses = bare.impulses_from(&round.world);
        times.bare_steps.push(micros(|| bare.step(&impulses)));
    }
    times
}

/// A full stick that goes round at an uneven pace.
fn turning_stick(tick: Tick) -> Vec2 {
    /// Ticks to a radian: of the steady turn, and of the wobble on top of it.
    const TURN: f32 = 70.0;
    const WOBBLE: f32 = 45.0;
    heading(tick as f32 / TURN + (tick as f32 / WOBBLE).sin())
}

struct Impulse {
    body: Body,
    push: Vec2,
}

/// Physics alone, with a body for each ball of a real world.
struct BareWorld {
    physics: Physics,
    /// In the order of the real world's balls. `None` for one that is off the board.
    bodies: Vec<Option<Body>>,
}

impl BareWorld {
    fn new(level: &Level) -> BareWorld {
        BareWorld {
            physics: Physics::new(&level.tiles),
            bodies: Vec::new(),
        }
    }

    /// Gains and loses the same balls as `world` has.
    fn match_balls(&mut self, world: &World) {
        self.bodies.resize(world.balls().len(), None);
        for (ball, body) in world.balls().iter().zip(&mut self.bodies) {
            if ball.on_board() {
                if body.is_none() {
                    *body = Some(self.physics.add(ball.id, ball.pos, &ball.stats));
                }
            } else if let Some(gone) = body.take() {
                self.physics.remove(gone);
            }
        }
    }

    /// The pushes that `world` gave its balls in its last tick.
    fn impulses_from(&self, world: &World) -> Vec<Impulse> {
        let mut impulses = Vec::new();
        for (ball, body) in world.balls().iter().zip(&self.bodies) {
            if let Some(body) = *body {
                let push = ball.pushed;
                impulses.push(Impulse { body, push });
            }
        }
        impulses
    }

    fn step(&mut self, impulses: &[Impulse]) {
        for impulse in impulses {
            self.physics.push(impulse.body, impulse.push);
        }
        self.physics.step();
    }
}
