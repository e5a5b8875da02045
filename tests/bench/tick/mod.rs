//! A whole tick beside a bare Rapier step that is given the same impulses on the same walls.

use rolly::grid::{Vec2, heading};
use rolly::level::{Level, ModeKind};
use rolly::mode::GameData;
use rolly::round::Round;
use rolly::sim::{Body, Control, Physics, Tick, World};
use rolly::storage::LevelFile;
use strum::IntoEnumIterator;

use crate::boards::{self, Layout, MIXED_ENEMIES, Square};
use crate::measure::{mean, median, percentile, time_in_micros};

const PLAYERS: usize = 1;
const SEED: u64 = 1;

/// Prints the time of a whole game tick beside that of a bare physics step, on generated boards and
/// on the first level of each mode other than the campaign.
pub fn run() {
    let data = GameData::built_in();
    println!(
        "| Enemies | Board | Balls | Bare step, µs | Whole tick, µs | Ratio | 99th percentile ÷ median |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    // `D` is the map character of the drifter, one kind of enemy.
    print_generated_boards("drifters", "D", &data);
    print_generated_boards("mixed", MIXED_ENEMIES, &data);
    for mode in ModeKind::iter().filter(|&mode| mode != ModeKind::Campaign) {
        let level = LevelFile::built_in(mode)[0].load(&data).unwrap().level;
        let balls = Round::new(&level, &data, PLAYERS, SEED).world.balls().len();
        let times = time_ticks(&level, &data);
        print_row(mode.info().title, &level.name, balls, &times);
    }
}

/// Times open and maze boards with more and more balls, and prints a row for each. `enemy_glyphs`
/// are the enemies' map characters, and `enemies_label` names them in the table.
fn print_generated_boards(enemies_label: &str, enemy_glyphs: &'static str, data: &GameData) {
    for layout in [Layout::Open, Layout::Maze] {
        for balls in [6, 100, 1000, 4000] {
            let side = board_side_for(balls);
            let square = Square {
                side,
                layout,
                enemy_glyphs,
                enemies: balls - PLAYERS,
            };
            let level = boards::parse(&square.text(), data);
            let times = time_ticks(&level, data);
            print_row(enemies_label, &format!("{layout} {side}²"), balls, &times);
        }
    }
}

/// The side in tiles, outer walls included, of a square board for this many `balls`. All but the
/// smallest boards are equally crowded.
fn board_side_for(balls: usize) -> i32 {
    const TILES_PER_BALL: usize = 16;
    const MIN_FLOOR_SIDE: f32 = 18.0;
    const OUTER_WALLS: i32 = 2;
    let floor_side = ((balls * TILES_PER_BALL) as f32).sqrt().max(MIN_FLOOR_SIDE);
    floor_side as i32 + OUTER_WALLS
}

/// Prints one board's table row: the mean microseconds of a physics-only step and of a whole tick,
/// their ratio, and how many times longer a slow tick (the 99th percentile) is than the median.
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

/// Plays `level`, timing each whole game tick and a physics-only step of the same balls. The two
/// alternate, so that other load on the computer slows both alike.
fn time_ticks(level: &Level, data: &GameData) -> Times {
    /// 15 seconds of play.
    const TICKS: Tick = 1800;
    let mut round = Round::new(level, data, PLAYERS, SEED);
    let mut bare = BareWorld::new(level);
    let mut times = Times::default();
    for tick in 0..TICKS {
        bare.sync_bodies(&round.world);
        let controls = [Control::push(turning_stick(tick)); PLAYERS];
        times
            .whole_ticks
            .push(time_in_micros(|| round.tick(&controls)));
        let impulses = bare.impulses_from(&round.world);
        times
            .bare_steps
            .push(time_in_micros(|| bare.step(&impulses)));
    }
    times
}

/// The scripted player's stick at `tick`: at full tilt, and rotating at an uneven rate.
fn turning_stick(tick: Tick) -> Vec2 {
    // The angle is a steady turn plus a sine-wave wobble.
    const TURN_TICKS_PER_RADIAN: f32 = 70.0;
    const WOBBLE_TICKS_PER_RADIAN: f32 = 45.0;
    heading(tick as f32 / TURN_TICKS_PER_RADIAN + (tick as f32 / WOBBLE_TICKS_PER_RADIAN).sin())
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

    /// Adds and removes physics bodies, so that there is one for each ball on the board in `world`.
    fn sync_bodies(&mut self, world: &World) {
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

    /// The impulse that `world` gave each ball in its last tick, paired with that ball's body here.
    fn impulses_from(&self, world: &World) -> Vec<Impulse> {
        let mut impulses = Vec::new();
        for (ball, body) in world.balls().iter().zip(&self.bodies) {
            if let Some(body) = *body {
                let push = ball.last_push;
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
