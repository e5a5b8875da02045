//! The computer player, and the reports built on it.

use proptest::prelude::*;
use rolly::mode::Outcome;
use rolly::round::{AutopilotRun, Survey};

use crate::command_line::Home;
use crate::scene::*;

fn proves(map: &str, rest: &str) -> bool {
    AutopilotRun::prove(&parse(&file(map, rest)).unwrap(), &TUNING, 1).outcome == Outcome::Won
}

#[test]
fn it_finishes_under_every_paint_rule() {
    let maps = [
        "\n########\n#P....=#\n#..##..#\n#......#\n########",
        "\nP...\n._..\n..=.",
        "\n########\n#P.....#\n########",
        "\nP..1_1..=\n...___...",
    ];
    for (rule, map) in ["once", "twice", "toggle", "twice-toggle", "cycle"]
        .into_iter()
        .flat_map(|rule| maps.map(|map| (rule, map)))
    {
        assert!(proves(map, &format!("paint = '{rule}'")), "{rule} on {map}");
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    /// Boards that nobody designed, of every tile and enemy. Those that fail `check` are passed over.
    #[test]
    fn it_finishes_boards_thrown_together_by_chance(tiles in "(\\.|\\.|\\.|\\.|\\.|\\.|\\.|[#_=~%:<>^vO]|[#_=~%:<>^vO]){60}", enemies in "[DCHBN&.]{2}") {
        let mut glyphs: Vec<_> = tiles.chars().enumerate().map(|(index, glyph)| (1 + index % 10, 1 + index / 10, glyph)).collect();
        glyphs.splice(0..0, [(1, 1, 'P'), (10, 1, '1'), (1, 6, '1')].into_iter().chain(enemies.chars().zip([5, 9]).map(|(it, x)| (x, 5, it))));
        let map = room(10, 6, &glyphs);
        prop_assert!(parse(&file(&map, "")).is_err() || proves(&map, ""), "{map}");
    }
}

#[test]
fn more_skill_wins_more_often_and_sooner() {
    let level = parse(&file(
        "\nP.........C\n...........\n....___....\n...........\nH.........B",
        "",
    ))
    .unwrap();
    let seeds: Vec<u64> = (0..30).collect();
    let [novice, human, expert] = [0, 1, 2].map(|skill| {
        Survey::take(
            &level,
            &TUNING,
            &Default::default(),
            TUNING.skills[skill].1,
            &seeds,
            300.0,
            || true,
        )
    });
    assert!(novice.lives_lost() > human.lives_lost() && human.lives_lost() > expert.lives_lost());
    assert!(expert.win_rate() > 0.9 && expert.time(0.5) < human.time(0.5));
    assert!(expert.heat[1].deaths.len() > 30, "it fights back");
}

#[test]
fn a_failed_proof_names_the_tiles_left_and_is_not_called_impossible() {
    let home = Home::new();
    let ran = home
        .write("stuck.toml", file("P..", "[legend.P]\nthrust = 0"))
        .run("check --prove stuck.toml 1-1");
    ran.assert_fails(
        1,
        "stuck.toml:1:11: the autopilot got stuck with 2 tiles left, at (column, row) (2, 1) (3, 1)",
    );
    assert!(ran.err.contains("not proof of impossibility") && ran.out.contains("proved in"));
}

#[test]
fn sim_flies_the_autopilot_once_or_on_many_seeds() {
    let home = Home::new();
    assert_eq!(home.json("sim 1-2 --autopilot")["outcome"], "won");
    let report = home.json("sim 1-2 --runs 6 --heatmap heat.png");
    assert_eq!(report, home.json("sim 1-2 --runs 6 --heatmap heat.png"));
    let [novice, expert] = [0, 2].map(|skill| &report["skills"][skill]);
    assert!(
        expert["wins"] == 6
            && novice["median_seconds"].as_f64() > expert["median_seconds"].as_f64()
    );
    assert!(
        image::open(home.path("heat.png"))
            .unwrap()
            .into_rgb8()
            .pixels()
            .any(|pixel| pixel.0 == [0x46, 0xe0, 0xff]),
        "no crosses"
    );
    home.run("sim 1-2 --skill novise")
        .assert_fails(2, "did you mean `novice`?");
}
