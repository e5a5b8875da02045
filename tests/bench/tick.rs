//! A whole tick beside a bare Rapier step that is given the same impulses on the same walls.

use rolly::grid::heading;
use rolly::level::{Level, ModeKind};
use rolly::round::Round;
use rolly::sim::{Control, Physics};
use rolly::storage::LevelFile;
use rolly::tuning::Tuning;
use strum::IntoEnumIterator;

use crate::{boards, mean, micros, percentile};

pub fn run() {
    let tuning = Tuning::built_in();
    println!(
        "| Enemies | Board | Balls | Bare step, µs | Whole tick, µs | Ratio | 99th percentile ÷ median |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (name, enemies) in [("drifters", "D"), ("mixed", "HBCD")] {
        for (board, maze) in [("open", false), ("maze", true)] {
            for balls in [6, 100, 1000, 4000] {
                let side = ((balls * 16) as f32).sqrt().max(18.0) as i32 + 2;
                let level = boards::parse(&boards::text(side, maze, enemies, balls - 1), &tuning);
                println!(
                    "| {name} | {board} {side}² | {balls} | {} |",
                    compare(&level, &tuning, 1)
                );
            }
        }
    }
    for mode in ModeKind::iter().filter(|mode| mode.has_sides()) {
        let level = LevelFile::built_in(mode)[0].load(&tuning).unwrap().level;
        let balls = Round::new(&level, &tuning, 1, 1).world.balls.len();
        println!(
            "| {} | {} | {balls} | {} |",
            mode.title(),
            level.name,
            compare(&level, &tuning, 1)
        );
    }
}

/// Plays 15 s with the players' sticks turning. The two worlds take turns tick by tick, so that
/// whatever else the machine is doing falls on both.
pub fn compare(level: &Level, tuning: &Tuning, players: usize) -> String {
    let mut round = Round::new(level, tuning, players, 1);
    let (mut bare, mut bodies) = (Physics::new(&level.tiles), Vec::new());
    let (mut steps, mut ticks) = (Vec::new(), Vec::new());
    for tick in 0..1800 {
        // The bare world gains and loses the same balls.
        bodies.resize(round.world.balls.len(), None);
        for (ball, body) in round.world.balls.iter().zip(&mut bodies) {
            match *body {
                None if ball.on_board() => *body = Some(bare.add(ball.id, ball.pos, &ball.stats)),
                Some(gone) if !ball.on_board() => (bare.remove(gone), *body = None).0,
                _ => {}
            }
        }
        let controls =
            vec![Control::push(heading(tick as f32 / 70.0 + (tick as f32 / 45.0).sin())); players];
        ticks.push(micros(|| round.tick(&controls)));
        let pushes: Vec<_> = bodies
            .iter()
            .zip(&round.world.balls)
            .filter_map(|(body, ball)| Some(((*body)?, ball.pushed)))
            .collect();
        steps.push(micros(|| {
            pushes
                .iter()
                .for_each(|&(body, push)| bare.push(body, push));
            bare.step();
        }));
    }
    let (step, tick, spread) = (
        mean(&steps),
        mean(&ticks),
        percentile(&ticks, 0.99) / percentile(&ticks, 0.5),
    );
    format!("{step:.1} | {tick:.1} | {:.2} | {spread:.1}", tick / step)
}
