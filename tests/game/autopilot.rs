//! The computer player, and the reports built on it.

use proptest::prelude::*;
use rolly::level::Level;
use rolly::mode::Outcome;
use rolly::round::{AutopilotRun, Setup, Survey, SurveyPlan};

use crate::scene::*;
use crate::support::fuzz::seeded;
use crate::support::home::{BAD_USAGE, FAILURE, Home};

fn autopilot_wins(level: &Level) -> bool {
    AutopilotRun::prove(level, &DATA, 1).outcome == Outcome::Won
}

#[test]
fn it_finishes_under_every_paint_rule() {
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
            let level = good_level(&file(map, &format!("paint = '{rule}'")));
            assert!(autopilot_wins(&level), "{rule} on {map}");
        }
    }
}

/// Sixty tiles, each of which is floor seven times in nine.
const RANDOM_TILES: &str = "(\\.|\\.|\\.|\\.|\\.|\\.|\\.|[#_=~%:<>^vO]|[#_=~%:<>^vO]){60}";
const RANDOM_ENEMIES: &str = "[DCHBN&.]{2}";

/// A room of ten by six `tiles`, with a player, a teleporter and two `enemies` put over them.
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

proptest! {
    #![proptest_config(seeded(120))]

    /// Boards that nobody designed, of every tile and enemy. Any that fail `check` are passed over.
    #[test]
    fn it_finishes_boards_thrown_together_by_chance(
        tiles in RANDOM_TILES,
        enemies in RANDOM_ENEMIES,
    ) {
        let map = random_board(&tiles, &enemies);
        if let Ok(level) = parse(&file(&map, "")) {
            prop_assert!(autopilot_wins(&level), "{map}");
        }
    }
}

fn survey_of_thirty(level: &Level, skill: &str) -> Survey {
    let skill = DATA.tuning.skill(skill).unwrap();
    let seeds: Vec<u64> = (0..30).collect();
    let setup = Setup::default();
    let plan = SurveyPlan {
        level,
        data: &DATA,
        setup: &setup,
        skill,
        seeds: &seeds,
        seconds: 300.0,
    };
    Survey::take(&plan, || true)
}

#[test]
fn more_skill_wins_more_often_and_sooner() {
    let map = "
        P.........C
        ...........
        ....___....
        ...........
        H.........B";
    let level = good_level(&file(map, ""));
    let novice = survey_of_thirty(&level, "novice");
    let human = survey_of_thirty(&level, "human");
    let expert = survey_of_thirty(&level, "expert");

    assert!(novice.lives_lost() > human.lives_lost());
    assert!(human.lives_lost() > expert.lives_lost());
    assert!(expert.win_rate() > 0.9);
    assert!(expert.time(0.5) < human.time(0.5));
    assert!(expert.heat.enemies.deaths.len() > 30, "it fights back");
}

#[test]
fn a_failed_proof_names_the_tiles_left_and_is_not_called_impossible() {
    let home = Home::new();
    home.write("stuck.toml", file("P..", "[legend.P]\nthrust = 0"));

    let ran = home.run("check --prove stuck.toml 1-1");
    ran.assert_fails(
        FAILURE,
        "stuck.toml:1:11: the autopilot got stuck with 2 tiles left, at (column, row) (2, 1) (3, 1)",
    );
    assert_says(&ran.err, "not proof of impossibility");
    assert_says(&ran.out, "proved in");
}

#[test]
fn sim_flies_the_autopilot_once() {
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

    let novice = &report["skills"][0];
    let expert = &report["skills"][2];
    assert_eq!(expert["wins"], 6);
    assert!(novice["median_seconds"].as_f64() > expert["median_seconds"].as_f64());

    let heat_map = image::open(home.path("heat.png")).unwrap().into_rgb8();
    assert!(heat_map.pixels().any(|pixel| *pixel == CROSS), "no crosses");
}

#[test]
fn a_misspelt_skill_gets_a_suggestion() {
    let ran = Home::new().run("sim 1-2 --skill novise");
    ran.assert_fails(BAD_USAGE, "did you mean `novice`?");
}
