//! Seeded games of every mode, each pinned by a hash of its whole trace and its result.
//!
//! A failure means that the same inputs now play differently. If that is meant, pin the new hashes
//! and, unless only the autopilot changed, raise `REVISION` in `replay/recipe.rs`.

use std::fmt::Write;
use std::hash::Hasher;

use rayon::prelude::*;

use crate::support::home::Home;

/// A game's arguments to `rolly sim`, and its hash.
type Pin = (&'static str, &'static str);

/// Every enemy and nearly every tile in one room, with brains and keys that no built-in level uses.
const MENAGERIE: &str = "
map = '''
##################
#P..~~~..O...D..1#
#...~~~......%%..#
#..N....>>>>.%%..#
#..N..B.....&....#
#.....::....###G##
#..H..::..C.#..S.#
#1.....  ...#..T.#
##################
'''

[legend.G]
opens_at = 0.1

[legend.S]
ball = 'hunter'
aim = 'intercept'
sight = 6
view = 120
memory = 1

[legend.T]
ball = 'chaser'
personality = 'timid'
first = 'bolt'
second = 'shove'
brain = 'commander'
";

/// The text of a stick file: a minute of sweeping the stick round, with a dash or the brake now and
/// then.
fn stick_file() -> String {
    const DIRECTIONS: [&str; 7] = [
        "1,0",
        "0.6,0.8",
        "0,1",
        "-1,0.2",
        "-0.5,-0.5",
        "0,-1",
        "1,-0.3",
    ];
    let mut file = String::from("seconds,x,y,dash,brake\n");
    for row in 0..120 {
        let seconds = row as f32 / 2.0;
        let stick = DIRECTIONS[row % DIRECTIONS.len()];
        let dash = u8::from(row % 5 == 3);
        let brake = u8::from(row % 11 == 10);
        writeln!(file, "{seconds},{stick},{dash},{brake}").unwrap();
    }
    file
}

/// Runs `rolly sim` with these arguments, and returns a hash of its trace and its result. The
/// arguments can name `stick.csv` and `menagerie.toml`.
fn hash_of_game(arguments: &str) -> String {
    let home = Home::new();
    home.write("stick.csv", stick_file());
    home.write("menagerie.toml", MENAGERIE);
    let result = home.json(&format!("sim {arguments} --trace trace.jsonl"));

    let mut hasher = fnv::FnvHasher::default();
    hasher.write(home.read("trace.jsonl").as_bytes());
    hasher.write(result.to_string().as_bytes());
    format!("{:016x}", hasher.finish())
}

/// Plays each game, given as arguments to `rolly sim`, and checks that the hash of all its ticks is
/// the pinned one. A failure lists every game that differs, so that all can be updated in one go.
fn assert_pinned(pins: &[Pin]) {
    let hashes: Vec<String> = pins
        .par_iter()
        .map(|(game, _)| hash_of_game(game))
        .collect();
    let mut changes = String::new();
    for ((game, pinned), hash) in pins.iter().zip(hashes) {
        if hash != *pinned {
            writeln!(changes, "{game}: pinned as {pinned}, now {hash}").unwrap();
        }
    }
    assert!(changes.is_empty(), "play has changed:\n{changes}");
}

/// Fails if the same inputs now play differently. Each pair is a game's arguments to `rolly sim`,
/// and a hash of its trace and result.
#[test]
fn the_campaign_is_pinned() {
    assert_pinned(&[
        (
            "menagerie.toml --stick stick.csv --seconds 60",
            "c279b936d7500021",
        ),
        (
            "menagerie.toml --stick stick.csv --seconds 30 --seed 2 --players 3",
            "7ae8c5dffd045ea3",
        ),
        (
            "1-6 --stick stick.csv --seconds 30 --difficulty hard",
            "671823774d7c7c42",
        ),
        (
            "4-6 --stick stick.csv --seconds 30 --difficulty easy",
            "95f25d82bf6221c2",
        ),
        (
            "5-6 --stick stick.csv --seconds 30 --seed 3",
            "d7e3e7ed287a84cf",
        ),
    ]);
}

/// Fails if the same inputs now play differently. Each pair is a game's arguments to `rolly sim`,
/// and a hash of its trace and result.
#[test]
fn turf_is_pinned() {
    assert_pinned(&[
        ("shamrock --players 0 --seed 1", "24a432e60efef0aa"),
        (
            "the-rink --players 0 --seed 2 --difficulty hard",
            "db2b0c829fd926b6",
        ),
        (
            "tide-pools --stick stick.csv --players 2 --seed 3 --seconds 60",
            "508a27591f8f6e05",
        ),
    ]);
}

/// Fails if the same inputs now play differently. Each pair is a game's arguments to `rolly sim`,
/// and a hash of its trace and result.
#[test]
fn raid_is_pinned() {
    assert_pinned(&[
        (
            "the-keep --stick stick.csv --seed 1 --seconds 60",
            "319a0255be9f7df4",
        ),
        (
            "the-reef --seed 2 --power 3 --seconds 90",
            "b3e7bf4fa1a26b8b",
        ),
        (
            "cold-storage --stick stick.csv --players 2 --seed 3 --difficulty easy --seconds 60",
            "40165433efd3468d",
        ),
    ]);
}

/// Fails if the same inputs now play differently. Each pair is a game's arguments to `rolly sim`,
/// and a hash of its trace and result.
#[test]
fn conquest_is_pinned() {
    assert_pinned(&[
        (
            "five-wells --players 0 --seed 1 --pick striker,bulwark",
            "4e1fbb0ef5370913",
        ),
        (
            "foundry --players 0 --seed 2 --pick dauber,mender",
            "d45be0f10a97c680",
        ),
        (
            "the-ford --stick stick.csv --seed 3 --pick lancer --difficulty easy",
            "b26f5ddb6ab9bbd6",
        ),
    ]);
}

/// Fails if the autopilot now plays differently. Each pair is a game's arguments to `rolly sim`,
/// and a hash of its trace and result.
#[test]
fn the_autopilot_is_pinned_in_every_mode() {
    assert_pinned(&[
        (
            "menagerie.toml --skill human --seconds 40",
            "bffa050f4477bd0d",
        ),
        (
            "2-3 --skill novice --players 2 --seconds 40",
            "79e8c754f8bec556",
        ),
        ("3-6 --skill expert", "6128ddd0b715e5ed"),
        ("4-4 --skill human", "13960b020a790c19"),
        ("6-3 --skill human", "52734ec8f0c61b02"),
        (
            "the-commons --skill human --seed 4 --seconds 60",
            "0e272f979123e5d9",
        ),
        (
            "the-warehouse --skill expert --seed 5 --pick scatter",
            "daa1d258834ffbfc",
        ),
        (
            "orchard --skill human --seed 6 --pick mender",
            "851a28b6f08ff2be",
        ),
    ]);
}
