//! What the check makes of a level: an error only if it cannot be won, and a warning if in doubt.

use std::cell::Cell as Counter;

use proptest::prelude::*;
use rolly::grid::{Cell, cell, heading};
use rolly::level::{ModeKind, ParsedLevel};
use rolly::mode::{GameData, Outcome};
use rolly::round::{AutopilotRun, Round};
use rolly::sim::{Control, ticks};
use rolly::text::{Severity, Source};
use strum::IntoEnumIterator;

use crate::scene::*;
use crate::support::fuzz::{FULL_TURN, seeded_cases};
use crate::support::home::{FAILURE, Home, Ran};
use crate::support::skills::expert_skill;

const TWO_ROOMS: &str = "
    ###########
    #....#....#
    #.P.......#
    #....#....#
    ###########";

fn source(map: &str, keys: &str) -> Source {
    Source::new("test.toml", &level_text(map, keys))
}

fn parse(map: &str, keys: &str) -> ParsedLevel {
    GAME_DATA
        .parse_level(&source(map, keys), &|_| None)
        .unwrap()
}

#[track_caller]
fn assert_clean(map: &str, keys: &str) {
    let parsed = parse(map, keys);
    assert_eq!(parsed.findings().next(), None);
}

/// Checks the severity of the level's worst findings, what one of them says, and that the level
/// plays unless that severity stops it.
#[track_caller]
fn assert_verdict(map: &str, keys: &str, severity: Severity, saying: &str) {
    let parsed = parse(map, keys);
    let all: Vec<String> = parsed.findings().map(|found| found.headline()).collect();
    let worst = parsed.findings().map(|found| found.severity()).max();
    assert_eq!(worst, Some(severity), "{all:#?}");
    let is_said = parsed
        .findings()
        .any(|found| found.severity() == severity && found.headline().contains(saying));
    assert!(is_said, "{all:#?}");
    let plays = parse_level(&level_text(map, keys)).is_ok();
    assert_eq!(plays, severity < Severity::StopsPlay);
}

fn check_case(name: &str) -> Ran {
    let home = Home::new();
    let cases = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/cases");
    home.write(name, std::fs::read(cases.join(name)).unwrap());
    home.run(&format!("check {name}"))
}

#[test]
fn a_warning_passes_the_check_and_an_unwinnable_level_fails_it() {
    let corner = check_case("diag.toml");
    corner.assert_succeeds();
    assert_says(&corner.err, "warning: diag.toml:3:2: this tile may not be");
    assert_says(&corner.out, "diag.toml: ok");

    for name in [
        "fat-player.toml",
        "one-tile-twice.toml",
        "sealed-portal.toml",
    ] {
        check_case(name).assert_fails(FAILURE, "the level is unwinnable");
    }
}

#[test]
fn a_ball_rolls_over_the_corner_between_two_voids() {
    let mut scene = Scene::new("P_\n_.", "");
    assert_eq!(scene.hold(2.0, push(1.0, 1.0)).outcome(), Outcome::Won);
}

#[test]
fn a_corner_is_in_doubt_only_if_the_ball_could_fit_past_it() {
    let small = "[legend.P]\nradius = 0.12";
    for map in ["P#\n_.", "PO\nO.", "P#\nO."] {
        assert_verdict(map, small, Severity::Warning, "rolling over a corner");
        assert_verdict(map, "", Severity::StopsPlay, "cannot be reached");
    }
    assert_verdict("P#\n#.", small, Severity::StopsPlay, "cannot be reached");
    assert_verdict("P..._.", "", Severity::StopsPlay, "cannot be reached");
}

#[test]
fn a_tile_that_only_thrown_paint_reaches_is_in_doubt() {
    let gun = "[legend.P]\nfirst = 'bolt'";
    assert_verdict("P___.", gun, Severity::Warning, "throwing paint");
    assert_verdict("P_________.", gun, Severity::StopsPlay, "cannot be");
    assert_verdict("P#\n#.", gun, Severity::Warning, "throwing paint");
    assert_verdict("P#.", gun, Severity::StopsPlay, "cannot be");
    // A broken enemy splashes paint over a narrow gap.
    assert_verdict("P.D_.", "", Severity::Warning, "throwing paint");
    assert_verdict("P.D__.", "", Severity::StopsPlay, "cannot be");
}

#[test]
fn a_level_says_how_many_players_it_needs() {
    for (map, players) in [
        ("P.P.", 1),
        ("P.#P.", 2),
        ("P.P#P.", 3),
        ("P#P#P#P.", 4),
        ("P.#P.P", 2),
    ] {
        assert_clean(map, "");
        assert_eq!(parse(map, "").level.fewest_players, players, "{map}");
    }
    assert_verdict("P#P#P#P#P", "", Severity::StopsPlay, "cannot be reached");
    // The computer takes the other side of a match.
    let keys = "mode = 'conquest'";
    assert_eq!(parse("P#P.W", keys).level.fewest_players, 1);
    assert_eq!(parse("P+##P*", "mode = 'raid'").level.fewest_players, 2);
}

#[test]
fn a_level_for_two_passes_and_two_win_it() {
    let ran = check_case("two-p.toml");
    ran.assert_succeeds();
    assert_says(&ran.out, "needs 2 players");

    let mut scene = Scene::with_players("#######\n#P.#P.#\n#######", "", 2);
    for _ in 0..ticks(0.5) {
        scene.tick_all(&[push(1.0, 0.0); 2]);
    }
    assert_eq!(scene.outcome(), Outcome::Won);
}

#[test]
fn a_gate_counts_the_paint_of_every_player() {
    let map = "P.G.#P...";
    assert_clean(map, "[legend.G]\nopens_at = 0.8");
    let keys = "[legend.G]\nopens_at = 0.9";
    assert_verdict(map, keys, Severity::StopsPlay, "only 85% lies before it");
}

#[test]
fn a_player_too_wide_for_a_gap_is_named() {
    let radius = |radius: f32| format!("[legend.P]\nradius = {radius}");
    assert_clean(TWO_ROOMS, &radius(0.5));
    // A dash can force a ball through a gap that is only just too narrow.
    assert_verdict(TWO_ROOMS, &radius(0.53), Severity::Warning, "too wide");
    assert_verdict(TWO_ROOMS, &radius(0.6), Severity::FailsCheck, "too wide");

    let bumpers = TWO_ROOMS.replace(".#.", ".O.");
    assert_verdict(&bumpers, &radius(0.7), Severity::Warning, "too wide");

    let open_room = room(7, 7, &[(4, 4, 'P')]);
    assert_clean(&open_room, &radius(0.9));
    // Its centre cannot come within a tile of a wall.
    assert_verdict(&open_room, &radius(1.2), Severity::FailsCheck, "too wide");
}

#[test]
fn a_closed_gate_narrows_a_wide_players_way_until_it_opens() {
    let map = "
        ###########
        #.........#
        #.P.G.....#
        #...G.....#
        #...G.....#
        ###########";
    let keys = |radius: f32, opens_at: f32| {
        format!("[legend.P]\nradius = {radius}\n[legend.G]\nopens_at = {opens_at}")
    };
    assert_clean(map, &keys(0.4, 0.9));
    assert_verdict(map, &keys(0.6, 0.9), Severity::FailsCheck, "can never open");

    assert_clean(map, &keys(0.6, 0.2));
    let level = good_level(&level_text(map, &keys(0.6, 0.2)));
    assert!(AutopilotRun::best_attempt(&level, &GAME_DATA, 1).is_won());

    let wedged = "
        #######
        #PG...#
        #.....#
        #######";
    assert_verdict(wedged, &keys(0.6, 0.5), Severity::Warning, "may never open");
}

#[test]
fn a_gold_time_in_a_mode_without_medals_gets_a_warning() {
    assert_clean("P....", "gold = 30");
    let keys = "mode = 'turf'\ngold = 30";
    assert_verdict("P....", keys, Severity::Warning, "`gold` has no effect");
}

#[test]
fn a_player_wedged_in_a_corridor_slides_along_it_and_gets_only_a_warning() {
    let corridor = room(6, 1, &[(1, 1, 'P')]);
    let keys = "[legend.P]\nradius = 0.7";
    assert_verdict(&corridor, keys, Severity::Warning, "too wide");
    let mut scene = Scene::new(&corridor, keys);
    assert_eq!(scene.hold(9.0, push(1.0, 0.0)).outcome(), Outcome::Won);
}

#[test]
fn a_player_that_cannot_move_is_named() {
    let still = "[legend.P]\nthrust = 0\nburst = 0";
    assert_verdict("P..", still, Severity::FailsCheck, "no thrust and no dash");
    // An enemy may push it about, and a dash alone will do.
    assert_verdict("P....H", still, Severity::Warning, "no thrust");
    assert_clean("P..", "[legend.P]\nthrust = 0");
}

#[test]
fn a_conveyor_that_is_faster_than_the_player_is_in_doubt() {
    let slow = "[legend.P]\nthrust = 6";
    assert_verdict("P.<<<.", slow, Severity::Warning, "a conveyor on the way");
    assert_clean("P.>>>.", slow);
    assert_clean("P.<<<.", "");
}

#[test]
fn a_start_that_cannot_be_left_gets_only_one_coat() {
    for rule in ["once", "toggle"] {
        assert_clean("#P#", &format!("paint = '{rule}'"));
    }
    for rule in ["twice", "twice-toggle", "cycle"] {
        let keys = format!("paint = '{rule}'");
        assert_verdict("#P#", &keys, Severity::FailsCheck, "two coats");
        assert_verdict("P.#P", &keys, Severity::FailsCheck, "two coats");
        assert_clean("#P=#", &keys);
    }
    // The start alone would open the gate, if it could be finished.
    let gate = "[legend.G]\nopens_at = 0.3";
    assert_clean("PG..", gate);
    let keys = format!("paint = 'twice'\n{gate}");
    assert_verdict("PG..", &keys, Severity::FailsCheck, "can never open");
}

#[test]
fn a_mode_can_do_without_any_one_fixture_but_not_without_all() {
    let raid = "mode = 'raid'";
    let conquest = "mode = 'conquest'";
    for (map, keys, severity, fixture) in [
        ("P+#=*", raid, Severity::StopsPlay, "portal"),
        ("P+*#=*", raid, Severity::Warning, "portal"),
        ("P*#+", raid, Severity::StopsPlay, "cache"),
        ("P+*#+", raid, Severity::Warning, "cache"),
        ("P.#.W", conquest, Severity::StopsPlay, "well"),
        ("P.W=#.W", conquest, Severity::Warning, "well"),
        ("P.#.", "mode = 'turf'", Severity::Warning, "tile"),
    ] {
        let saying = format!("this {fixture} cannot be reached");
        assert_verdict(map, keys, severity, &saying);
    }
}

#[test]
fn the_only_portal_is_not_to_be_made_floor() {
    let problems = parse("P+#=*", "mode = 'raid'").problems;
    assert_says(&problems.to_string(), "open a way to it, or move it");
}

#[test]
fn a_side_that_is_cut_off_from_every_well_gets_a_warning() {
    let keys = "mode = 'conquest'";
    for map in ["P.#P.W", "W.P#.P"] {
        assert_verdict(map, keys, Severity::Warning, "cannot reach any well");
    }
    assert_clean("W.P#P.W", keys);
}

#[test]
fn a_door_opens_only_if_there_is_safe_floor_for_its_lock() {
    let raid = "mode = 'raid'";
    assert_clean("########\n#P+.|.*#\n########", raid);
    assert_verdict("P+.|.*", raid, Severity::FailsCheck, "behind a door");
    assert_verdict("P+*.|.", raid, Severity::Warning, "door can never open");
}

#[test]
fn countless_islands_make_only_a_few_findings_that_cover_them_all() {
    let rows = format!("{}\n\n", "._".repeat(100)).repeat(100);
    let parsed = parse(&rows.replacen('.', "P", 1), "");
    let marked: usize = parsed
        .findings()
        .map(|found| found.problem.cells.len())
        .sum();
    assert_eq!(marked, 100 * 100 - 1);
    assert_eq!(parsed.findings().count(), 21);
}

/// The tiles that the check is sure can never be painted.
fn tiles_ruled_out(parsed: &ParsedLevel) -> Vec<Cell> {
    let errors = parsed
        .findings()
        .filter(|found| found.severity().is_error());
    errors
        .flat_map(|found| found.problem.cells.clone())
        .collect()
}

#[test]
fn wild_play_never_paints_a_tile_that_the_check_rules_out() {
    /// Seconds for which each push of the stick is held.
    const PUSH_SECONDS: f32 = 0.25;
    let data = data_with("rules.toml", "lives = 99\nrespawn = 0");
    let tiles = "(\\.|\\.|\\.|\\.|#|#|#|_|O|[~D]){36}";
    let radius = prop_oneof![0.1f32..0.8, Just(0.38)];
    let gun = prop_oneof![3 => Just(""), 1 => Just("first = 'spray'")];
    let pushes = prop::collection::vec(0.0..FULL_TURN, 60);
    let boards_in_question = Counter::new(0);
    let games = (tiles, radius, gun, pushes);
    proptest!(seeded_cases(150), |((tiles, radius, gun, pushes) in games)| {
        let mut glyphs = vec![(3, 3, 'P')];
        glyphs.extend(tiles.chars().enumerate().map(|(at, tile)| (1 + at % 6, 1 + at / 6, tile)));
        let map = room(6, 6, &glyphs);
        let keys = format!("[legend.P]\nradius = {radius}\nthrust = 90\ncooldown = 0.1\n{gun}");
        let parsed = data.parse_level(&source(&map, &keys), &|_| None).unwrap();
        let ruled_out = tiles_ruled_out(&parsed);
        if !ruled_out.is_empty() {
            boards_in_question.set(boards_in_question.get() + 1);
            let round = play_wildly(&parsed, &data, &pushes, PUSH_SECONDS);
            for at in ruled_out {
                prop_assert!(round.world.board().needs_paint(at), "{at:?} of\n{map}{keys}");
            }
        }
    });
    assert!(boards_in_question.get() > 50);
}

/// Plays with the stick at each of `angles` for `seconds`, dashing and firing all the while.
fn play_wildly(parsed: &ParsedLevel, data: &GameData, angles: &[f32], seconds: f32) -> Round {
    let mut round = Round::new(&parsed.level, data, 1, 1);
    for &angle in angles {
        let control = Control {
            stick: heading(angle),
            dash: true,
            abilities: [true; 2].into(),
            ..Control::default()
        };
        for _ in 0..ticks(seconds) {
            round.tick(&[control]);
        }
    }
    round
}

#[test]
fn a_half_built_map_can_be_tested_in_every_mode() {
    let maps = [
        "P", "P.#.", "PG..", "P.1.", "P1.1.1", "P.?.", "P=W", "P.*", "P.+", "P.|.", "P..&",
    ];
    let faulty_keys = "paint = 'twice'\ngold = 'x'\n[legend.\"&\"]\nbrain = 'bad'";
    let bad_brain = |name: &str| Some(Ok(Source::new(name, "action,rank\nhnut,1")));
    for mode in ModeKind::iter() {
        for map in maps {
            let source = source(map, &format!("mode = '{mode}'\n{faulty_keys}"));
            assert!(GAME_DATA.playable_level(&source, &bad_brain).is_err());
            let level = GAME_DATA.testable_level(&source, &bad_brain).unwrap();

            let mut scene = Scene::from_level(&level);
            scene.tick(Control::default());
            assert_eq!(scene.outcome(), Outcome::Running, "{mode} on {map}");
            scene.hold(1.0, push(1.0, 0.0)).view();
            let round = Round::new(&level, &GAME_DATA, 2, 1);
            let mut run = AutopilotRun::new(round, expert_skill(), 1);
            for _ in 0..ticks(7.0) {
                run.tick();
            }
        }
    }
}

#[test]
fn a_map_with_no_player_or_over_a_limit_cannot_be_tested() {
    let crowd = format!("P\n{}", format!("{}\n", "D".repeat(100)).repeat(51));
    let portals = format!("P+{}", "*".repeat(200));
    for (map, keys, saying) in [
        ("..?", "", "no player"),
        (crowd.as_str(), "", "5101 balls"),
        (portals.as_str(), "mode = 'raid'", "too many"),
    ] {
        let problems = GAME_DATA
            .testable_level(&source(map, keys), &|_| None)
            .unwrap_err();
        assert_eq!(problems.list.len(), 1, "{problems}");
        assert_says(&problems.headline(), saying);
    }
}

#[test]
fn teleporters_beyond_the_last_number_are_refused_and_not_mixed_up() {
    let legend_of = |count: usize| -> GameData {
        let glyphs = ('一'..).take(count);
        let lines = glyphs.map(|glyph| format!("\"{glyph}\" = {{ tile = 'teleporter' }}\n"));
        data_with("legend.toml", &lines.collect::<String>())
    };
    // The built-in legend has four.
    let level = source("P1_1.", "");
    let fits = legend_of(252).playable_level(&level, &|_| None).unwrap();
    assert_eq!(fits.teleporters[0], [cell(1, 0), cell(3, 0)]);
    let problems = legend_of(253)
        .playable_level(&level, &|_| None)
        .unwrap_err();
    assert_says(&problems.headline(), "too many teleporters");
}
