//! The computer player, and the reports built on it.

use std::cell::Cell;

use proptest::prelude::*;
use rolly::level::Level;
use rolly::mode::Outcome;
use rolly::round::{AutopilotRun, Survey};
use rolly::tuning::{Difficulty, Skill};

use crate::scene::*;
use crate::support::fuzz::seeded_cases;
use crate::support::home::{BAD_USAGE, FAILURE, Home};
use crate::support::skills::{expert_skill, human_like_skill, novice_skill};
use crate::support::survey::{median_seconds, survey};

fn autopilot_wins(level: &Level) -> bool {
    let players = 1;
    AutopilotRun::best_attempt(level, &GAME_DATA, players)
        .round
        .outcome
        == Outcome::Won
}

#[test]
fn the_autopilot_wins_under_every_paint_rule() {
    let ring = "
        ########
        #P....=#
        #..##..#
        #......#
        ########";
    let raft_with_a_hole = "
        P...
        ._..
        ..=.";
    let corridor = "
        ########
        #P.....#
        ########";
    let islands = "
        P..1_1..=
        ...___...";
    for rule in ["once", "twice", "toggle", "twice-toggle", "cycle"] {
        for map in [ring, raft_with_a_hole, corridor, islands] {
            let level = good_level(&level_text(map, &format!("paint = '{rule}'")));
            assert!(autopilot_wins(&level), "{rule} on {map}");
        }
    }
}

/// A regex for sixty tile glyphs, each of which is floor seven times in nine.
const RANDOM_TILES: &str = "(\\.|\\.|\\.|\\.|\\.|\\.|\\.|[#_=~%:<>^vO]|[#_=~%:<>^vO]){60}";
const RANDOM_ENEMIES: &str = "[DCHBN&.]{2}";

/// The map of a ten by six room filled with the `tiles` glyphs in reading order. A player, a pair
/// of teleporters and the two `enemies` glyphs replace five of the tiles.
fn random_board(tiles: &str, enemies: &str) -> String {
    const WIDTH: usize = 10;
    let mut glyphs = vec![(1, 1, 'P'), (10, 1, '1'), (1, 6, '1')];
    for (enemy, x) in enemies.chars().zip([5, 9]) {
        glyphs.push((x, 5, enemy));
    }
    for (index, tile) in tiles.chars().enumerate() {
        glyphs.push((1 + index % WIDTH, 1 + index / WIDTH, tile));
    }
    room(WIDTH, 6, &glyphs)
}

/// A board that is not a valid level, such as one with an unreachable tile, is skipped.
#[test]
fn the_autopilot_wins_on_random_boards() {
    const CASES: u32 = 120;
    let boards_played = Cell::new(0);
    proptest!(seeded_cases(CASES), |(tiles in RANDOM_TILES, enemies in RANDOM_ENEMIES)| {
        let map = random_board(&tiles, &enemies);
        if let Ok(level) = parse_level(&level_text(&map, "")) {
            prop_assert!(autopilot_wins(&level), "{map}");
            boards_played.set(boards_played.get() + 1);
        }
    });
    let boards_played = boards_played.get();
    assert!(
        boards_played > CASES / 10,
        "only {boards_played} were valid"
    );
}

fn survey_of_thirty_runs(level: &Level, skill: Skill) -> Survey {
    const MAX_SECONDS: f32 = 300.0;
    survey(level, skill, Difficulty::Normal, 0..30, MAX_SECONDS)
}

#[test]
fn more_skill_wins_more_often_and_sooner() {
    let map = "
        P.........C
        ...........
        ....___....
        ...........
        H.........B";
    let level = good_level(&level_text(map, ""));
    let novice = survey_of_thirty_runs(&level, novice_skill());
    let human = survey_of_thirty_runs(&level, human_like_skill());
    let expert = survey_of_thirty_runs(&level, expert_skill());

    assert!(novice.mean_lives_lost() > human.mean_lives_lost());
    assert!(human.mean_lives_lost() > expert.mean_lives_lost());
    assert!(expert.win_rate() > 0.9);
    assert!(median_seconds(&expert) < median_seconds(&human));
    let enemies_lost = expert.heat.enemies.deaths.len();
    assert!(enemies_lost > 30, "the expert beats over one enemy a run");
}

#[test]
fn check_prove_lists_the_tiles_that_a_stuck_autopilot_left_and_goes_on_to_the_next_level() {
    let home = Home::new();
    home.write(
        "stuck.toml",
        level_text("P..", "[legend.P]\nthrust = 0.001\ncommit = 0"),
    );

    let ran = home.run("check --prove stuck.toml 1-1");
    ran.assert_fails(
        FAILURE,
        "stuck.toml:1:11: the autopilot got stuck with 2 tiles left, at (column, row) (2, 1) (3, 1)",
    );
    assert_says(&ran.err, "not proof of impossibility");
    assert_says(&ran.out, "proved in");
}

#[test]
fn sim_can_play_a_level_with_the_autopilot() {
    assert_eq!(Home::new().json("sim 1-2 --autopilot")["outcome"], "won");
}

#[test]
fn sim_reports_on_each_skill_over_many_seeds_and_draws_a_heat_map() {
    /// The colour of the crosses that mark where balls were lost.
    const CROSS: image::Rgb<u8> = image::Rgb([0x46, 0xe0, 0xff]);
    let home = Home::new();
    let command = "sim 1-2 --runs 6 --heatmap heat.png";
    let report = home.json(command);
    assert_eq!(home.json(command), report, "it is the same every time");

    // The report follows the order of `skills.toml`: novice, human, expert.
    let novice = &report["skills"][0];
    let expert = &report["skills"][2];
    assert_eq!(expert["wins"], 6, "every run");
    let novice_seconds = novice["median_seconds"].as_f64().unwrap();
    let expert_seconds = expert["median_seconds"].as_f64().unwrap();
    assert!(novice_seconds > expert_seconds);

    let heat_map = image::open(home.path("heat.png")).unwrap().into_rgb8();
    assert!(heat_map.pixels().any(|pixel| *pixel == CROSS), "no crosses");
}

#[test]
fn a_misspelt_skill_gets_a_suggestion() {
    let ran = Home::new().run("sim 1-2 --skill novise");
    ran.assert_fails(BAD_USAGE, "did you mean `novice`?");
}
