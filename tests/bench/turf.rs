//! Three-way matches between the rivals on every arena.

use std::collections::{BTreeMap, VecDeque};

use rayon::prelude::*;
use rolly::grid::{Cell, Vec2};
use rolly::level::{Level, ModeKind};
use rolly::round::Round;
use rolly::sim::{Event, seconds, ticks};
use rolly::storage::LevelFile;
use rolly::tuning::Tuning;

const RIVALS: [&str; 3] = ["Nova", "GravityKid", "VoidRider"];

/// One rival's match.
#[derive(Clone, Copy, Default)]
struct Tally {
    start: Cell,
    won: bool,
    led_at_half: bool,
    most_paint: bool,
    gems: f64,
    rolled: f64,
    swallows: f64,
    /// The longest that it stayed within a tile of one spot, in seconds.
    stuck: f32,
}

fn play(level: &Level, tuning: &Tuning, seed: u64) -> [Tally; 3] {
    let mut round = Round::new(level, tuning, 0, seed);
    let mut tallies = [0, 1, 2].map(|id| Tally {
        start: round.world.balls[id].home,
        ..Tally::default()
    });
    let mut trails: [VecDeque<Vec2>; 3] = Default::default();
    let leader = |round: &Round| usize::from(u8::from(round.status().standings[0].side));
    while !round.is_over() {
        round.tick(&[]);
        for event in &round.world.events {
            match *event {
                Event::Took { ball, value, .. } => tallies[ball].gems += f64::from(value),
                Event::Swallowed { by, .. } => tallies[by].swallows += 1.0,
                _ => {}
            }
        }
        for ((tally, trail), ball) in tallies.iter_mut().zip(&mut trails).zip(&round.world.balls) {
            tally.rolled += f64::from((ball.pos - ball.was).norm()) * f64::from(ball.on_board());
            if round.world.tick.is_multiple_of(12) {
                trail.truncate(
                    trail
                        .iter()
                        .take_while(|pos| ball.on_board() && (*pos - ball.pos).norm() < 1.0)
                        .count(),
                );
                trail.push_front(ball.pos);
                tally.stuck = tally.stuck.max(seconds(12 * trail.len() as u32));
            }
        }
        if round.world.tick == ticks(tuning.turf.seconds / 2.0) {
            tallies[leader(&round)].led_at_half = true;
        }
    }
    tallies[leader(&round)].won = true;
    tallies[(0..3)
        .max_by_key(|&id| round.world.board.held(round.world.balls[id].side))
        .unwrap()]
    .most_paint = true;
    RIVALS.map(|name| {
        tallies[round
            .world
            .balls
            .iter()
            .position(|ball| ball.spec.look.name == name)
            .unwrap()]
    })
}

pub fn run() {
    let tuning = Tuning::built_in();
    println!(
        "{} matches an arena. Each triple is {}.\n",
        crate::runs(),
        RIVALS.join(" / ")
    );
    println!(
        "| Arena | Wins, % | Gem value | Tiles rolled | Swallows | Best start, points over even | Half-time leader loses, % | Most paint wins, % | Longest stuck, s |"
    );
    println!("|---|---|---|---|---|--:|--:|--:|--:|");
    for file in LevelFile::built_in(ModeKind::Turf) {
        let level = file.load(&tuning).unwrap().level;
        let matches: Vec<_> = (0..crate::runs())
            .into_par_iter()
            .map(|seed| play(&level, &tuning, 70_000 + seed))
            .collect();
        let each = |digits: usize, of: fn(&Tally) -> f64| {
            let means = [0, 1, 2].map(|rival| {
                matches.iter().map(|it| of(&it[rival])).sum::<f64>() / matches.len() as f64
            });
            means.map(|mean| format!("{mean:.digits$}")).join(" / ")
        };
        let all = || matches.iter().flatten();
        let share =
            |test: fn(&Tally) -> bool| 100 * all().filter(|it| test(it)).count() / matches.len();
        let mut starts: BTreeMap<Cell, Vec<f64>> = BTreeMap::new();
        all().for_each(|it| starts.entry(it.start).or_default().push(f64::from(it.won)));
        println!(
            "| {} | {} | {} | {} | {} | {:.1} | {} | {} | {:.1} |",
            level.name,
            each(0, |it| 100.0 * f64::from(it.won)),
            each(0, |it| it.gems),
            each(0, |it| it.rolled),
            each(1, |it| it.swallows),
            starts
                .values()
                .map(|wins| 100.0 * (crate::mean(wins) - 1.0 / 3.0))
                .fold(0.0, f64::max),
            share(|it| it.led_at_half && !it.won),
            share(|it| it.most_paint && it.won),
            all().map(|it| it.stuck).fold(0.0, f32::max),
        );
    }
}
