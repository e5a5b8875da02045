//! Computer matches between every two different classes, from both sides, over all the maps.

use rayon::prelude::*;
use rolly::level::{Level, ModeKind};
use rolly::mode::{GameData, Setup};
use rolly::round::Round;
use rolly::sim::{BallId, Event};
use rolly::tuning::PerSlot;

use crate::matches::{built_in_levels, leader, runs};
use crate::measure::{mean_of, median};

const FIRST_SEED: u64 = 90_000;

/// The class of each side, by its index among the mode's choices.
type Pairing = [usize; 2];

/// How one side's ball did in a match.
#[derive(Clone, Copy, Default)]
struct Tally {
    class: usize,
    won: bool,
    dashes: u32,
    /// By the ability's slot.
    ability_uses: PerSlot<u32>,
}

struct Match {
    sides: [Tally; 2],
    seconds: f32,
}

/// Plays computer matches of Conquest, and prints how each class of ball fares and how the matches
/// end.
pub fn run() {
    let data = GameData::built_in();
    let classes = ModeKind::Conquest.picks(&data);
    let matches = play_all(classes.len(), &data);

    println!("| Class | Abilities | Wins, % | Uses of each in a match |");
    println!("|---|---|--:|---|");
    for (class, pick) in classes.iter().enumerate() {
        print_class(class, &pick.name, &pick.blurb, &matches);
    }
    print_endings(&matches, &data);
}

/// Plays all the report's matches in parallel: every pairing of classes on the first map, then on
/// the next, wrapping round to the first map until enough are played.
fn play_all(class_count: usize, data: &GameData) -> Vec<Match> {
    let levels = built_in_levels(ModeKind::Conquest, data);
    let pairings = pairings(class_count);
    // About `runs()` matches for each map.
    let count = runs() as usize * levels.len();
    (0..count)
        .into_par_iter()
        .map(|number| {
            let level = &levels[number / pairings.len() % levels.len()];
            let pairing = pairings[number % pairings.len()];
            play(level, data, pairing, FIRST_SEED + number as u64)
        })
        .collect()
}

/// Every ordered pair of two different classes, so that each class plays from both sides.
fn pairings(class_count: usize) -> Vec<Pairing> {
    let mut pairings = Vec::new();
    for first in 0..class_count {
        for second in 0..class_count {
            if first != second {
                pairings.push([first, second]);
            }
        }
    }
    pairings
}

/// Plays one computer-only match between the two classes of `pairing`, and tallies each side.
fn play(level: &Level, data: &GameData, pairing: Pairing, seed: u64) -> Match {
    let setup = Setup {
        players: 0,
        seed,
        picks: pairing.into(),
        ..Setup::default()
    };
    let mut round = Round::with_setup(level, data, setup);
    let mut sides = pairing.map(|class| Tally {
        class,
        ..Tally::default()
    });
    while !round.is_over() {
        round.tick(&[]);
        for event in round.world.events() {
            count_use(event, &mut sides);
        }
    }
    if let Some(winner) = leader(&round) {
        sides[winner].won = true;
    }
    Match {
        sides,
        seconds: round.seconds(),
    }
}

/// If `event` is a dash or the use of an ability by a side's main ball, adds it to that side's
/// tally.
fn count_use(event: &Event, sides: &mut [Tally]) {
    match *event {
        Event::Dashed { ball, .. } => {
            if let Some(tally) = tally_of(ball, sides) {
                tally.dashes += 1;
            }
        }
        Event::Used { ball, slot, .. } => {
            if let Some(tally) = tally_of(ball, sides) {
                tally.ability_uses[slot] += 1;
            }
        }
        _ => {}
    }
}

/// The tally of the side whose main ball is `ball`, or `None` for any other ball. The main balls
/// come first in the world, in the order of `sides`.
fn tally_of(ball: BallId, sides: &mut [Tally]) -> Option<&mut Tally> {
    sides.get_mut(ball.index())
}

/// Prints a class's table row: its percentage of wins, and how often in a match it dashes and uses
/// each of its two abilities.
fn print_class(class: usize, name: &str, abilities: &str, matches: &[Match]) {
    let tallies: Vec<Tally> = matches
        .iter()
        .flat_map(|played| played.sides)
        .filter(|tally| tally.class == class)
        .collect();
    let wins = mean_of(&tallies, |tally| if tally.won { 100.0 } else { 0.0 });
    let dashes = mean_of(&tallies, |tally| tally.dashes.into());
    let first_uses = mean_of(&tallies, |tally| tally.ability_uses.first.into());
    let second_uses = mean_of(&tallies, |tally| tally.ability_uses.second.into());
    println!(
        "| {name} | {abilities} | {wins:.0} | {dashes:.1}, {first_uses:.1}, {second_uses:.1} |"
    );
}

/// Prints how many matches were won before the time limit, which takes holding every well (capture
/// point), and the median length of a match.
fn print_endings(matches: &[Match], data: &GameData) {
    let count = matches.len();
    let ended_early = matches
        .iter()
        .filter(|played| played.seconds < data.conquest.rules.seconds)
        .count();
    let is_drawn = |played: &&Match| played.sides.iter().all(|tally| !tally.won);
    let drawn = matches.iter().filter(is_drawn).count();
    let lengths: Vec<f64> = matches.iter().map(|played| played.seconds.into()).collect();
    println!(
        "\nAll {count} matches ended: {ended_early} with every well held, the rest at time, \
         and {drawn} were drawn. The median took {:.0} s.",
        median(&lengths)
    );
}
