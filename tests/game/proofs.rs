//! What `check --prove` makes of levels that can be won, and of those that cannot.

use rolly::mode::Outcome;
use rolly::round::{AutopilotRun, Round, Survey};
use rolly::tuning::Difficulty;

use crate::scene::*;
use crate::support::home::{FAILURE, Home, Ran};
use crate::support::skills::{expert_skill, human_like_skill, novice_skill};
use crate::support::survey::{median_seconds, survey};

/// A ball whose top speed is 3 tiles a second, against a belt's 5.
const WEAK: &str = "[legend.P]\nthrust = 6";
/// A ball that can neither climb a belt nor dash.
const WEAK_WITH_NO_DASH: &str = "[legend.P]\nthrust = 8\ncommit = 0";

/// The map of `rows`, with a wall all round.
fn walled(rows: &[&str]) -> String {
    let wall = "#".repeat(rows[0].len() + 2);
    format!("\n{wall}\n#{}#\n{wall}", rows.join("#\n#"))
}

#[track_caller]
fn assert_won_by(players: usize, text: &str) {
    let round = AutopilotRun::best_attempt(&good_level(text), &GAME_DATA, players).round;
    assert_eq!(round.outcome, Outcome::Won, "{text}");
}

#[track_caller]
fn assert_proved(map: &str, other_keys: &str) {
    assert_won_by(1, &level_text(map, other_keys));
}

/// Runs `check --prove` on a level file that holds `text`.
fn check_prove(text: &str) -> Ran {
    let home = Home::new();
    home.write("mine.toml", text);
    home.run("check --prove mine.toml")
}

#[test]
fn a_belt_that_takes_a_dash_is_proved() {
    assert_won_by(1, include_str!("../fixtures/cases/belt-dash.toml"));
    for row in [
        "P<<<.",
        "P.<<<<<<<<<<<<.",
        "..>>>.P.<<<..",
        "P%%<<<.",
        "P~~<<<~~.",
    ] {
        assert_proved(&walled(&[row]), WEAK);
        assert_proved(row, WEAK);
    }
    assert_proved(&walled(&["P.<<<..", "..<<<..", "..<<<.."]), WEAK);
    assert_proved(&walled(&["P.<<<#", "####^#", "####.."]), WEAK);
    assert_proved(&walled(&["P<<<1", "#####", "1...."]), WEAK);
    let with_one_dash = format!("{WEAK}\ncooldown = 60");
    assert_proved(&walled(&["P....<<<."]), &with_one_dash);
}

#[test]
fn a_belt_that_takes_a_run_up_is_proved() {
    assert_proved(&walled(&["#####P##", "======<."]), WEAK_WITH_NO_DASH);
}

#[test]
fn a_belt_with_no_way_back_is_left_until_last() {
    assert_proved(&walled(&["..========P>>>>."]), WEAK_WITH_NO_DASH);
}

#[test]
fn a_bridge_that_crumbles_too_fast_for_rolling_is_proved() {
    assert_proved("P..:::..", "[legend.P]\nthrust = 2");
}

#[test]
fn belts_that_run_into_the_void_are_crossed() {
    assert_proved("P.VVVV.", "[legend.P]\nthrust = 12");
    assert_proved("P..VV..", "[legend.P]\nthrust = 8");
}

#[test]
fn the_expert_is_the_best_on_a_belt_that_runs_into_the_void() {
    let level = good_level(include_str!("../fixtures/cases/belt-void.toml"));
    let [novice, human, expert] = [novice_skill(), human_like_skill(), expert_skill()]
        .map(|skill| survey(&level, skill, Difficulty::Normal, 0..10, 600.0));
    assert_eq!(expert.win_rate(), 1.0);
    assert_eq!(expert.mean_lives_lost(), 0.0);
    assert!(median_seconds(&expert) < median_seconds(&human));
    assert!(median_seconds(&human) < median_seconds(&novice));
}

#[test]
fn floor_that_is_joined_only_by_a_corner_is_proved() {
    assert_won_by(1, include_str!("../fixtures/cases/diag.toml"));
    let maps = [
        "_.\nP_",
        "._.\n_P_\n._.",
        "P___\n_.__\n__._\n___.",
        "P..__\n...__\n___..\n___..",
        "P~__\n__~.",
    ];
    for map in maps {
        assert_proved(map, "");
    }
    assert_proved("P.__\n__..", "paint = 'twice'");
    assert_proved("P=__\n==__\n__=.\n__..", "paint = 'toggle'");
}

#[test]
fn a_gap_that_is_too_narrow_is_gone_round() {
    let map = walled(&[
        "===###===",
        "=P=====.=",
        "===###===",
        "===###===",
        "=========",
        "=========",
    ]);
    assert_proved(&map, "[legend.P]\nradius = 0.7");
}

#[test]
fn a_tile_is_given_its_second_coat_by_way_of_a_belt() {
    assert_proved(&walled(&["P.<<."]), &format!("paint = 'twice'\n{WEAK}"));
}

#[test]
fn a_long_walk_with_nothing_to_paint_is_proved() {
    assert_won_by(1, include_str!("../fixtures/cases/long-walk-stuck.toml"));
    assert_proved(&walled(&[&format!("P{}.", "%".repeat(400))]), "");

    let walk = "=".repeat(150);
    let there_and_back = walled(&[&format!(".{walk}P={walk}.")]);
    for rule in ["once", "twice", "toggle"] {
        let keys = format!("paint = '{rule}'\n[legend.P]\nthrust = 2");
        assert_proved(&there_and_back, &keys);
    }
}

#[test]
fn every_skill_keeps_to_a_route_across_a_big_board() {
    const SIDE: usize = 200;
    const MAX_SECONDS: f32 = 90.0;
    let glyphs = [
        (1, 1, 'P'),
        (60, 60, '1'),
        (90, 140, '1'),
        (SIDE, SIDE, '?'),
    ];
    let map = room(SIDE, SIDE, &glyphs)
        .replace('.', "=")
        .replace('?', ".");
    let level = good_level(&level_text(&map, ""));
    for skill in [novice_skill(), human_like_skill(), expert_skill()] {
        let survey = survey(&level, skill, Difficulty::Normal, 0..2, MAX_SECONDS);
        assert_eq!(survey.win_rate(), 1.0);
    }
}

#[test]
fn a_big_toggle_board_takes_little_longer_than_one_coat() {
    let map = room(40, 40, &[(1, 1, 'P')]);
    let [once, toggle] = ["once", "toggle"].map(|rule| {
        let level = good_level(&level_text(&map, &format!("paint = '{rule}'")));
        AutopilotRun::best_attempt(&level, &GAME_DATA, 1).round
    });
    assert_eq!(toggle.outcome, Outcome::Won);
    assert!(toggle.seconds() < 2.0 * once.seconds());
}

#[test]
fn a_slip_on_a_long_toggle_loop_is_not_mended_by_going_all_the_way_round() {
    const LENGTH: usize = 148;
    const MAX_SECONDS: f32 = 1000.0;
    let lane = ".".repeat(LENGTH);
    let first_lane = lane.replacen('.', "P", 1);
    let divider = format!("..{}..", "#".repeat(LENGTH - 4));
    let map = walled(&[&first_lane, &lane, &divider, &lane, &lane]);
    let level = good_level(&level_text(&map, "paint = 'toggle'"));
    let skill = novice_skill();
    let runs = survey(&level, skill, Difficulty::Normal, 24..32, MAX_SECONDS);
    assert_eq!(runs.win_rate(), 1.0);
    let slowest = runs.win_seconds_at_percentile(1.0).unwrap();
    assert!(slowest < 2.0 * median_seconds(&runs), "{:?}", runs.wins);
}

#[test]
fn a_belt_that_cannot_be_climbed_is_given_up_within_minutes_however_wide() {
    let mut rows = vec!["====<<<<<<=="; 100];
    rows[0] = "P===<<<<<<=.";
    let level = good_level(&level_text(&walled(&rows), WEAK_WITH_NO_DASH));
    let round = AutopilotRun::best_attempt(&level, &GAME_DATA, 1).round;
    assert_eq!(round.outcome, Outcome::Running);
    assert!(round.seconds() < 240.0, "{} s", round.seconds());
}

#[test]
fn players_in_sealed_rooms_each_paint_their_own() {
    assert_won_by(2, include_str!("../fixtures/cases/two-p.toml"));
    let rooms = walled(&["P.=#=.P", "...#..."]);
    assert_won_by(2, &level_text(&rooms, "paint = 'toggle'"));
}

#[test]
fn a_level_for_two_is_proved_by_two_and_tells_a_lone_player_so() {
    let home = Home::new();
    home.write("two.toml", include_str!("../fixtures/cases/two-p.toml"));
    assert_says(
        &home.run("check --prove two.toml").out,
        "needs 2 players, proved",
    );

    let alone = home.run("sim two.toml --seconds 1");
    alone.assert_succeeds();
    assert_says(&alone.err, "add --players 2");
    let together = home.run("sim two.toml --players 2 --autopilot --json");
    assert_eq!(together.err, "");
    assert_says(&together.out, "\"won\"");
}

#[test]
fn a_level_that_one_player_could_win_only_by_luck_is_proved_with_all() {
    let ran = check_prove(&level_text("P.. P\n..D .", ""));
    ran.assert_succeeds();
    assert_says(&ran.out, "with 2 players");
}

#[test]
fn autopilots_that_meet_head_on_make_way_for_each_other() {
    // All make for the same tile, and hold each other off it.
    let crossroads = walled(&["##P##", "##=##", "P=.=P", "##=##", "##P##"]);
    let corridor = walled(&["P=.=P"]);
    for (map, rule, players) in [(crossroads, "once", 4), (corridor, "twice", 2)] {
        let level = good_level(&level_text(&map, &format!("paint = '{rule}'")));
        let round = Round::new(&level, &GAME_DATA, players, 1);
        let round = AutopilotRun::new(round, expert_skill(), 0).finish();
        assert_eq!(round.outcome, Outcome::Won, "{map}");
    }
}

#[test]
fn a_gold_time_that_no_proof_came_near_is_warned_of() {
    let ran = check_prove(&level_text("P......", "gold = 0.1"));
    ran.assert_succeeds();
    assert_says(&ran.err, "no proof came near `gold = 0.1`");
    assert_says(&ran.err, "mine.toml:2:8");

    assert_eq!(check_prove(&level_text("P......", "gold = 1")).err, "");
}

#[test]
fn every_built_in_level_is_proved_with_no_warning() {
    let home = Home::new();
    for folder in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap() {
        for file in std::fs::read_dir(folder.unwrap().path()).unwrap() {
            let file = file.unwrap();
            let name = format!("levels/{}", file.file_name().display());
            home.write(&name, std::fs::read(file.path()).unwrap());
        }
    }
    let ran = home.run("check --prove levels");
    ran.assert_succeeds();
    assert_eq!(ran.err, "");
}

#[test]
fn a_raid_is_not_proved_unless_the_autopilot_gets_out() {
    check_prove(include_str!("../fixtures/cases/sealed-portal.toml")).assert_fails(
        FAILURE,
        "no way was open to a portal, at (column, row) (8, 1)",
    );
}

#[test]
fn a_raid_is_not_proved_unless_a_cache_is_taken() {
    // No lock can stand so near to the void, so the door never opens.
    let map = walled(&["P......._....", "*.......|.++.", "........_...."]);
    check_prove(&level_text(&map, "mode = 'raid'")).assert_fails(FAILURE, "no cache was taken");
}

#[test]
fn a_match_is_proved_over_a_bridge_that_computer_balls_keep_off() {
    let raid = walled(&["P......___....", "...++..:::..*.", ".......___...."]);
    check_prove(&level_text(&raid, "mode = 'raid'")).assert_succeeds();

    let conquest = walled(&["P......___.....", "...W...:::..W..", "P......___....."]);
    check_prove(&level_text(&conquest, "mode = 'conquest'")).assert_succeeds();
}

#[test]
fn conquest_is_not_proved_unless_every_well_is_taken() {
    let belt = "<".repeat(30);
    let beside = format!("P....{belt}...");
    let map = walled(&[&beside, &format!("..W..{belt}.W."), &beside]);
    let home = Home::new();
    home.write("data/rolly/resources/rules.toml", "conveyor_speed = 20");
    home.write("data/rolly/resources/conquest.toml", "seconds = 20");
    home.write("mine.toml", level_text(&map, "mode = 'conquest'"));
    home.run("check --prove mine.toml")
        .assert_fails(FAILURE, "nobody ever took 1 well, at (column, row) (38, 3)");
}

#[test]
fn turf_is_not_proved_unless_the_autopilot_gets_about() {
    check_prove(&level_text("P", "mode = 'turf'")).assert_fails(FAILURE, "could not get about");
}

#[test]
fn a_survey_counts_draws() {
    let home = Home::new();
    // Paint scores nothing, and the match ends before the first gem, so everyone stays on 0.
    let rules = "seconds = 1\ntile_score = 0";
    home.write("data/rolly/resources/turf.toml", rules);
    let command = "sim shamrock --runs 3 --skill expert";
    assert_eq!(home.json(command)["skills"][0]["draws"], 3);
    assert_says(&home.run(command).out, "first place, expert: drawn 100%");
}

#[test]
fn the_leader_of_a_match_that_is_cut_off_has_not_won_it() {
    let report = Home::new().json("sim shamrock --runs 2 --skill expert --seconds 5");
    let row = &report["skills"][0];
    assert_eq!(row["wins"], 0);
    assert_eq!(row["draws"], 0);
    assert!(row["winners"].as_object().unwrap().is_empty());
}

#[test]
fn a_survey_says_how_many_runs_were_cut_off_or_given_up() {
    let home = Home::new();
    let short = "sim 1-1 --runs 3 --seconds 5";
    let text = home.run(short).out;
    assert_says(
        &text,
        "cut off after 5 s (see --seconds): novice 3, human 3, expert 3",
    );
    assert!(!text.contains("given up"), "{text}");
    assert_eq!(home.json(short)["skills"][0]["cut_off"], 3);

    home.write(
        "mine.toml",
        level_text(&walled(&["P<<<<<<."]), WEAK_WITH_NO_DASH),
    );
    let stuck = "sim mine.toml --runs 2 --skill expert --seconds 600";
    let text = home.run(stuck).out;
    assert_says(&text, "given up as stuck: expert 2");
    assert!(!text.contains("cut off"), "{text}");
    assert_eq!(home.json(stuck)["skills"][0]["given_up"], 2);
}

/// How the expert fares in four runs of the level `map` with `other_keys`.
fn expert_survey(map: &str, other_keys: &str) -> Survey {
    let level = good_level(&level_text(map, other_keys));
    survey(&level, expert_skill(), Difficulty::Normal, 0..4, 600.0)
}

#[test]
fn an_autopilot_that_slips_into_a_trap_finds_its_way_out() {
    // The only step from the lower teleporter is into the upper one, which leads back.
    let map = "..%.O\n.....\n....:\n.P..1\nH..O1";
    assert_eq!(
        expert_survey(map, "[legend.P]\nthrust = 60").win_rate(),
        1.0
    );
}

#[test]
fn a_wide_ball_takes_care_between_a_wall_and_a_pit() {
    let map = walled(&["P._.", "..~.", "&._#"]);
    let expert = expert_survey(&map, "[legend.P]\nradius = 0.8");
    assert_eq!(expert.win_rate(), 1.0);
    assert_eq!(expert.mean_lives_lost(), 0.0);
}

#[test]
fn the_expert_does_not_fall_the_same_way_twice() {
    let expert = expert_survey(&walled(&["__P.", "....", "<O.."]), "paint = 'toggle'");
    assert_eq!(expert.win_rate(), 1.0);
    assert!(expert.mean_lives_lost() <= 1.0);
}

#[test]
fn an_autopilot_that_goes_round_in_circles_tries_something_else() {
    let map = "....\nP...\n..1.\n....\n1...";
    assert!(expert_survey(map, "paint = 'cycle'").win_rate() > 0.0);
}

#[test]
fn what_no_plan_can_do_is_proved_by_trial_and_error_which_also_doubts_gold() {
    let cases: [(&[&str], &str); 4] = [
        (&["P.."], "thrust = 0"),
        (&["P...", "...."], "thrust = 0"),
        (&["P..<<."], "thrust = 0\nburst = 30"),
        (&["PO", "O."], "radius = 0.1"),
    ];
    for (rows, stats) in cases {
        let keys = format!("gold = 0.1\n[legend.P]\n{stats}");
        let ran = check_prove(&level_text(&walled(rows), &keys));
        ran.assert_succeeds();
        assert_says(&ran.out, "by trial and error");
        assert_says(&ran.err, "no proof came near");
    }
}

#[test]
fn a_level_that_beats_the_expert_is_proved_by_the_last_resort() {
    let text = level_text(&walled(&["1#P..", ".&.1."]), "[legend.P]\nradius = 0.55");
    assert!(!AutopilotRun::best_attempt(&good_level(&text), &GAME_DATA, 1).is_won());
    assert_says(&check_prove(&text).out, "by trial and error");
}

#[test]
fn the_last_resort_is_tried_only_on_a_small_board() {
    let with_side = |side| {
        let map = room(side, side, &[(1, 1, 'P'), (2, 1, '?')]);
        let map = map.replace('.', "=").replace('?', ".");
        good_level(&level_text(&map, "[legend.P]\nthrust = 0.001"))
    };
    assert!(AutopilotRun::win_by_trial_and_error(&with_side(4), &GAME_DATA, 1).is_some());
    assert!(AutopilotRun::win_by_trial_and_error(&with_side(40), &GAME_DATA, 1).is_none());
}
