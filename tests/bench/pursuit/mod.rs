//! Mean seconds to first contact for each way of aiming, against each player.
//!
//! Reynolds pursuit is tuned afresh on every run, on the first four players and low seeds, as
//! `intercept` was. The report uses seeds from 1,000,000.

mod chase;
mod players;
mod plot;

use std::ops::Range;

use chase::{Method, chase};
use players::Style::{self, *};
use rayon::prelude::*;
use rolly::level::Level;
use rolly::tuning::{AimKind, Tuning};

use crate::{boards, mean};

const TUNING_SEEDS: Range<u64> = 0..150;
const REPORT_SEEDS: Range<u64> = 1_000_000..1_002_000;
const STYLES: [Style; 6] = [Waypoints, Circles, Jinks, Dodger, Weaves, Mows];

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

/// A method's name, and its mean seconds against each of [`STYLES`].
type Row = (String, [Option<f64>; 6]);

pub fn run() {
    let tuning = Tuning::built_in();
    let mut tables = Vec::new();
    for (arena, glyph) in [("In the open", "."), ("Among walls", "#")] {
        let level = boards::parse(
            &format!("map = '''{}'''", ARENA.replace('x', glyph)),
            &tuning,
        );
        let (look, damp) = tune_reynolds(&level, &tuning);
        let aims = [AimKind::Direct, AimKind::Lead, AimKind::Intercept]
            .map(|aim| (aim.to_string(), Method::Aim(aim)));
        let mut methods = Vec::from(aims);
        methods.insert(2, ("Reynolds".into(), Method::Reynolds { look, damp }));
        methods.extend((glyph == ".").then(|| ("the limit".into(), Method::Limit)));
        let row = |(name, method): (String, Method)| {
            let has_figure = |style| !(style == Dodger && matches!(method, Method::Limit));
            (
                name,
                STYLES.map(|style| {
                    has_figure(style).then(|| average(&level, &tuning, style, method, REPORT_SEEDS))
                }),
            )
        };
        let rows: Vec<Row> = methods.into_iter().map(row).collect();
        println!(
            "{arena}, with Reynolds looking {look} s ahead and cancelling {damp} of its velocity:\n"
        );
        print(&rows);
        tables.push((arena, rows));
    }
    plot::draw(
        &tables,
        concat!(env!("CARGO_MANIFEST_DIR"), "/docs/pursuit.svg"),
    )
    .unwrap();
}

fn average(level: &Level, tuning: &Tuning, style: Style, method: Method, seeds: Range<u64>) -> f64 {
    mean(
        &seeds
            .into_par_iter()
            .map(|seed| f64::from(chase(level, tuning, style, method, seed)))
            .collect::<Vec<_>>(),
    )
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    mean(&values.map(f64::ln).collect::<Vec<_>>()).exp()
}

fn tune_reynolds(level: &Level, tuning: &Tuning) -> (f32, f32) {
    let grid = [0.15, 0.3, 0.5, 0.8]
        .into_iter()
        .flat_map(|look| [0.5, 0.75, 1.0].map(|damp| (look, damp)));
    let score = |(look, damp)| {
        let method = Method::Reynolds { look, damp };
        geometric_mean(
            STYLES[..4]
                .iter()
                .map(|&style| average(level, tuning, style, method, TUNING_SEEDS)),
        )
    };
    grid.map(|pair| (score(pair), pair))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
        .1
}

fn print(rows: &[Row]) {
    let line = |name: &str, figures: [Option<f64>; 6]| {
        let cells = figures
            .map(|figure| figure.map_or("–".into(), |it| format!("{it:.2}")))
            .join(" | ");
        println!(
            "| {name} | {cells} | {:.2} |",
            geometric_mean(figures[..3].iter().flatten().copied())
        );
    };
    println!(
        "| Pursuer | {} | Geometric mean of the first three |",
        STYLES.map(|style| style.to_string()).join(" | ")
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    rows.iter().for_each(|(name, figures)| line(name, *figures));
    let ratio = |over: &Row, under: &Row| {
        std::array::from_fn(|style| Some(over.1[style]? / under.1[style]?))
    };
    line("Reynolds ÷ intercept", ratio(&rows[2], &rows[3]));
    rows.get(4)
        .into_iter()
        .for_each(|limit| line("intercept ÷ the limit", ratio(&rows[3], limit)));
    println!();
}
