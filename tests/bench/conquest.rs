//! Computer matches between every two different classes, from both sides, over all the maps.

use rayon::prelude::*;
use rolly::level::{Level, ModeKind};
use rolly::mode::choices;
use rolly::round::{Round, Setup};
use rolly::sim::Event;
use rolly::storage::LevelFile;
use rolly::tuning::Tuning;

/// One class's match: whether it won, and how often it used its dash and its two abilities.
type Showing = (usize, [f64; 4]);

fn play(level: &Level, tuning: &Tuning, picks: [usize; 2], seed: u64) -> ([Showing; 2], f32) {
    let mut round = Round::with(
        level,
        tuning,
        Setup {
            players: 0,
            seed,
            picks: picks.into(),
            ..Setup::default()
        },
    );
    let mut showings = picks.map(|class| (class, [0.0; 4]));
    while !round.is_over() {
        round.tick(&[]);
        for event in &round.world.events {
            match *event {
                Event::Dashed {
                    ball: ball @ 0..2, ..
                } => showings[ball].1[1] += 1.0,
                Event::Used {
                    ball: ball @ 0..2,
                    slot,
                    ..
                } => showings[ball].1[2 + slot] += 1.0,
                _ => {}
            }
        }
    }
    showings[usize::from(u8::from(round.status().standings[0].side))].1[0] = 100.0;
    (showings, round.seconds())
}

pub fn run() {
    let tuning = Tuning::built_in();
    let levels: Vec<Level> = LevelFile::built_in(ModeKind::Conquest)
        .iter()
        .map(|file| file.load(&tuning).unwrap().level)
        .collect();
    let classes = choices(ModeKind::Conquest, &tuning);
    let pairs: Vec<[usize; 2]> = (0..classes.len())
        .flat_map(|a| (0..classes.len()).map(move |b| [a, b]))
        .filter(|[a, b]| a != b)
        .collect();
    let count = crate::runs() as usize * levels.len();
    let game = |number: usize| {
        play(
            &levels[number / pairs.len() % levels.len()],
            &tuning,
            pairs[number % pairs.len()],
            90_000 + number as u64,
        )
    };
    let matches: Vec<_> = (0..count).into_par_iter().map(game).collect();

    println!("| Class | Abilities | Wins, % | Uses of each in a match |\n|---|---|--:|---|");
    for (class, (name, abilities)) in classes.iter().enumerate() {
        let own = || {
            matches
                .iter()
                .flat_map(|(showings, _)| showings)
                .filter(|it| it.0 == class)
        };
        let [wins, dash, first, second] = [0, 1, 2, 3]
            .map(|column| crate::mean(&own().map(|it| it.1[column]).collect::<Vec<_>>()));
        println!("| {name} | {abilities} | {wins:.0} | {dash:.1}, {first:.1}, {second:.1} |");
    }
    let swept = matches
        .iter()
        .filter(|(_, seconds)| *seconds < tuning.conquest.seconds)
        .count();
    let median = crate::percentile(
        &matches.iter().map(|it| f64::from(it.1)).collect::<Vec<_>>(),
        0.5,
    );
    println!(
        "\nAll {count} matches ended: {swept} with every well held, the rest at time. The median took {median:.0} s."
    );
}
