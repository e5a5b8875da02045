//! Mean seconds to first contact for each way of aiming, against each player.
//!
//! Reynolds pursuit is tuned afresh on every run, on the first four players and low seeds, as
//! `intercept` was. The report uses seeds from 1,000,000.

mod chase;
mod players;
mod plot;
mod table;

use std::ops::Range;

use rayon::prelude::*;
use rolly::level::Level;
use rolly::mode::GameData;
use rolly::tuning::AimKind;

use crate::boards;
use crate::measure::{geometric_mean, mean};
use chase::{Method, Reynolds, chase};
use players::Style;
use table::{Row, STYLES, Table};

const TUNING_SEEDS: Range<u64> = 0..150;
const TUNING_STYLES: [Style; 4] = [
    Style::Waypoints,
    Style::Circles,
    Style::Jinks,
    Style::Dodger,
];
const REPORT_SEEDS: Range<u64> = 1_000_000..1_002_000;

const PLOT_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/pursuit.svg");

/// 24 × 16 tiles of floor. `x` is wall in one arena and floor in the other.
const ARENA: &str = "
##########################
#P.......................#
#........................#
#...xxxxx......x....xx...#
#...x..........x....xx...#
#...x..........x.........#
#...x.....xx...x.........#
#.........xx...xxxxx.....#
#........................#
#........................#
#....xxxxxxx......x......#
#..........x......x......#
#..........x......xxxx...#
#...xx.....x.............#
#...xx...................#
#........................#
#........................#
##########################
";

#[derive(Clone, Copy, PartialEq)]
enum Arena {
    Open,
    Walled,
}

impl Arena {
    fn name(self) -> &'static str {
        match self {
            Arena::Open => "In the open",
            Arena::Walled => "Among walls",
        }
    }

    /// The arena as a level. The map's `x` tiles become floor in the open arena, and wall in the
    /// other.
    fn level(self, data: &GameData) -> Level {
        let map = match self {
            Arena::Open => ARENA.replace('x', "."),
            Arena::Walled => ARENA.replace('x', "#"),
        };
        boards::parse(&format!("map = '''{map}'''"), data)
    }
}

/// Measures every pursuit method in both arenas, prints the tables, and redraws the manual's chart.
pub fn run() {
    let data = GameData::built_in();
    let mut tables = Vec::new();
    for arena in [Arena::Open, Arena::Walled] {
        let table = measure_arena(arena, &data);
        table.print();
        tables.push(table);
    }
    plot::draw(&tables, PLOT_PATH).unwrap();
}

/// Tunes Reynolds pursuit (the textbook method) for `arena`, then measures each pursuit method
/// there. The theoretical limit, a pursuer that knows the player's future, is included only in the
/// open arena, since it ignores walls.
fn measure_arena(arena: Arena, data: &GameData) -> Table {
    let level = arena.level(data);
    let reynolds = tune_reynolds(&level, data);
    let mut methods = vec![
        Method::Aim(AimKind::Direct),
        Method::Aim(AimKind::Lead),
        Method::Reynolds(reynolds),
        Method::Aim(AimKind::Intercept),
    ];
    if arena == Arena::Open {
        methods.push(Method::Limit);
    }
    let rows = methods
        .into_iter()
        .map(|method| measure_method(&level, data, method))
        .collect();
    Table {
        arena: arena.name(),
        reynolds,
        rows,
    }
}

/// One table row: the mean seconds that `method` takes to catch each style of player.
fn measure_method(level: &Level, data: &GameData, method: Method) -> Row {
    let seconds = STYLES.map(|style| {
        // A dodger reacts to the pursuer's ball, and the theoretical limit has no ball.
        if method == Method::Limit && style == Style::Dodger {
            return None;
        }
        Some(mean_seconds(level, data, style, method, REPORT_SEEDS))
    });
    Row { method, seconds }
}

/// The mean seconds that `method` takes to catch a player of `style`, over a chase for each seed.
fn mean_seconds(
    level: &Level,
    data: &GameData,
    style: Style,
    method: Method,
    seeds: Range<u64>,
) -> f64 {
    let chases: Vec<f64> = seeds
        .into_par_iter()
        .map(|seed| f64::from(chase(level, data, style, method, seed)))
        .collect();
    mean(&chases)
}

/// Tries a grid of settings for Reynolds pursuit (the textbook method that the game's aims are
/// compared with) on `level`. Returns the one that catches the scripted players of
/// [`TUNING_STYLES`] soonest. The first wins a tie.
fn tune_reynolds(level: &Level, data: &GameData) -> Reynolds {
    /// The most seconds ahead that the player's position is predicted.
    const LOOK_AHEADS: [f32; 4] = [0.15, 0.3, 0.5, 0.8];
    /// The share of its own velocity that the pursuer steers against.
    const DAMPINGS: [f32; 3] = [0.5, 0.75, 1.0];
    let mut best = None;
    let mut best_seconds = f64::INFINITY;
    for look_ahead in LOOK_AHEADS {
        for damping in DAMPINGS {
            let reynolds = Reynolds {
                look_ahead,
                damping,
            };
            let method = Method::Reynolds(reynolds);
            let by_style =
                TUNING_STYLES.map(|style| mean_seconds(level, data, style, method, TUNING_SEEDS));
            let seconds = geometric_mean(&by_style);
            if seconds < best_seconds {
                best = Some(reynolds);
                best_seconds = seconds;
            }
        }
    }
    best.unwrap()
}
