//! The real binary, with no display.

use std::collections::BTreeSet;
use std::io;
use std::path::{MAIN_SEPARATOR, Path};

use rolly::level::ModeKind;
use rolly::sim::TICK_RATE;
use rolly::storage::LevelFile;
use serde_json::Value;
use strum::IntoEnumIterator;

use crate::scene::{assert_says, level_text};
use crate::support::home::{BAD_USAGE, FAILURE, Home, Ran};

const LANE: &str = "
########
#P.....#
########
";

/// A home with the level `lane.toml`, and a stick file `go.csv` that waits half a second and then
/// pushes right.
fn home_with_lane() -> Home {
    let home = Home::new();
    home.write("lane.toml", level_text(LANE, ""));
    home.write("go.csv", "seconds,x,y\n0,0,0\n0.5,1,0\n");
    home
}

#[test]
fn sim_plays_a_stick_file_and_leaves_no_files_behind() {
    let home = home_with_lane();
    let result = home.json("sim lane.toml --stick go.csv");
    assert_eq!(result["outcome"], "won");
    assert_eq!(result["painted"], 6);
    assert_eq!(result["paintable"], 6, "the length of the lane");
    assert_eq!(result["first_contact"], Value::Null);

    let seconds = result["seconds"].as_f64().unwrap();
    assert_eq!(
        seconds,
        result["ticks"].as_f64().unwrap() / f64::from(TICK_RATE)
    );
    // The stick file waits 0.5 s, and the 4.5 tiles to the last tile take about 0.9 s from rest.
    assert!((1.3..1.5).contains(&seconds), "{seconds}");

    assert_eq!(home.json("sim lane.toml --stick go.csv"), result);
    assert!(!home.path("data").exists());
    assert!(!home.path("config").exists());
}

#[test]
fn sim_stops_at_its_time_limit_and_leaves_no_files_behind() {
    let home = home_with_lane();
    let result = home.json("sim lane.toml --seconds 2");
    assert_eq!(result["outcome"], "running");
    assert_eq!(result["seconds"], 2.0);
    assert!(!home.path("data").exists());
    assert!(!home.path("config").exists());
}

/// The x of a vector in a trace.
fn x_of(vector: &Value) -> f64 {
    vector[0].as_f64().unwrap()
}

#[test]
fn a_trace_has_a_line_for_each_tick_with_the_aim_in_it() {
    let map = "
        ########
        #P....H#
        ########";
    let home = Home::new();
    home.write("a.toml", level_text(map, "[legend.H]\nreaction = 0"));
    home.write("go.csv", "seconds,x,y\n0,1,0");
    home.json("sim a.toml --stick go.csv --seconds 0.1 --trace t.jsonl");

    let lines: Vec<Value> = home
        .read("t.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(lines.len(), 12, "0.1 s at 120 ticks a second");
    // The player paints the tile that it starts on.
    assert_eq!(lines[0]["events"][0]["type"], "painted");

    let seventh = &lines[6];
    let player = &seventh["balls"][0];
    let hunter = &seventh["balls"][1];
    assert_eq!(seventh["tick"], 7);
    assert_eq!(x_of(&player["stick"]), 1.0);
    assert_eq!(hunter["kind"], "hunter");
    assert_eq!(hunter["aim"]["locked"], false);

    // By default a hunter leads by 0.25 times the player's velocity, plus 2 times the stick.
    let target = x_of(&hunter["aim"]["target"]);
    let formula = x_of(&player["pos"]) + x_of(&player["vel"]) * 0.25 + 2.0;
    assert!(
        (target - formula).abs() < 1e-5,
        "{target} against {formula}"
    );
}

#[test]
fn a_built_in_level_is_found_by_its_name_or_its_number() {
    let home = Home::new();
    let by_name = home.json("sim first-coat --seconds 1");
    let by_number = home.json("sim 1-1 --seconds 1");
    assert_eq!(by_name, by_number);
}

#[test]
fn a_misspelt_level_gets_a_suggestion() {
    let ran = Home::new().run("sim frist-coat");
    ran.assert_fails(FAILURE, "did you mean `first-coat`?");
}

#[test]
fn no_two_built_in_levels_share_a_name() {
    let mut names = BTreeSet::new();
    for file in ModeKind::iter().flat_map(LevelFile::built_in) {
        let is_new = names.insert(file.slug());
        assert!(is_new, "two levels are called {}", file.slug());
    }
}

#[test]
fn the_built_in_levels_pass_the_check_without_a_warning() {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let ran = Ran::of(Home::new().command("check").arg(levels));
    ran.assert_succeeds();
    assert_eq!(ran.err, "");
}

#[test]
fn a_bad_level_fails_and_the_rest_of_its_folder_is_still_checked() {
    let home = Home::new();
    home.write("all/bad.toml", level_text("\n####\n#P?#\n####", ""));
    home.write("all/good.toml", level_text(LANE, ""));

    let checked = home.run("check all");
    let report = format!("all{MAIN_SEPARATOR}bad.toml:3:3: unknown glyph `?`");
    checked.assert_fails(FAILURE, &report);
    assert_says(&checked.out, "good.toml: ok");

    let played = home.run("play all/bad.toml");
    played.assert_fails(FAILURE, "all/bad.toml:3:3");
}

#[test]
fn a_bad_stick_file_fails_with_the_row_and_column() {
    let home = home_with_lane();
    home.write("go.csv", "seconds,x,y\n0,left,0\n");
    let ran = home.run("sim lane.toml --stick go.csv");
    ran.assert_fails(
        FAILURE,
        "go.csv:2:3: row 2, column x: `left` is not a number",
    );
}

#[test]
fn a_missing_file_fails_with_its_name() {
    let ran = Home::new().run("check missing.toml");
    ran.assert_fails(FAILURE, "missing.toml");
}

#[test]
fn bad_usage_has_a_status_of_its_own() {
    let home = Home::new();
    for arguments in [
        "sim",
        "check",
        "fly",
        "sim 1-1 --seconds -1",
        "sim 1-1 --seconds nan",
    ] {
        assert_eq!(home.run(arguments).status, BAD_USAGE, "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_message_says_what_to_install() {
    let ran = Home::new().run("play 1-1");
    ran.assert_fails(FAILURE, "no display");
    assert_says(&ran.err, "apt install");
    assert_eq!(ran.err.lines().count(), 1, "{}", ran.err);
}

/// Runs `rolly` with its output going to a pipe that nobody reads any longer, as after `| head`.
/// Its errors go there too if `errors_too`.
fn run_into_a_closed_pipe(home: &Home, arguments: &str, errors_too: bool) -> Ran {
    let (_, pipe) = io::pipe().unwrap();
    let mut command = home.command(arguments);
    if errors_too {
        command.stderr(pipe.try_clone().unwrap());
    }
    Ran::of(command.stdout(pipe))
}

#[test]
fn a_command_whose_reader_has_left_ends_quietly() {
    let home = home_with_lane();
    home.json("sim lane.toml --autopilot --record a.rolly");
    for arguments in [
        "--help",
        "completions bash",
        "check lane.toml",
        "sim lane.toml --autopilot",
        "sim lane.toml --runs 1",
        "sim lane.toml --runs 1 --json",
        "replay a.rolly --verify",
    ] {
        let ran = run_into_a_closed_pipe(&home, arguments, false);
        ran.assert_succeeds();
        assert_eq!(ran.err, "", "{arguments}");
    }
}

#[test]
fn a_failure_keeps_its_status_though_its_reader_has_left() {
    let home = home_with_lane();
    home.write("bad.toml", "map = 'P?'");
    for (arguments, status) in [
        ("check lane.toml bad.toml", FAILURE),
        ("check bad.toml lane.toml", FAILURE),
        ("sim bad.toml", FAILURE),
        ("fly", BAD_USAGE),
    ] {
        let ran = run_into_a_closed_pipe(&home, arguments, true);
        assert_eq!(ran.status, status, "{arguments}");
    }

    // A command that opens a window first reports what is wrong with the resources.
    home.write("data/rolly/resources/rules.toml", "livs = 9");
    let ran = run_into_a_closed_pipe(&home, "play bad.toml", true);
    assert_eq!(ran.status, FAILURE);
}

/// Windows allows no such names.
#[test]
#[cfg(unix)]
fn escape_codes_in_a_name_are_never_printed() {
    const NAME: &str = "a\u{1b}[31m\u{9b}\r\n\u{202e}z";
    let home = home_with_lane();
    home.write(&format!("{NAME}.toml"), level_text(LANE, ""));
    home.write(&format!("{NAME}.csv"), "not a stick");
    home.write(&format!("{NAME}.bin"), [0; 99]);
    home.write(&format!("{NAME}/no-levels"), "");
    for (arguments, ending) in [
        ("check", ".toml"),
        ("check", ".missing"),
        ("check", ".bin"),
        ("check", ""),
        ("sim --runs 1", ".toml"),
        ("sim --runs 1 --json", ".toml"),
        ("sim lane.toml --stick", ".csv"),
        ("sim lane.toml --trace", ".csv"),
        ("sim lane.toml --skill", ""),
        ("sim lane.toml", "-one-too-many"),
        ("replay", ".toml"),
        ("replay", ".missing"),
    ] {
        let mut command = home.command(arguments);
        // Or usage errors would lose their escape codes for not going to a terminal.
        command.env("CLICOLOR_FORCE", "1");
        let ran = Ran::of(command.arg(format!("{NAME}{ending}")));
        let printed = ran.out + &ran.err;
        assert_says(&printed, "[31m");
        for raw in [
            "\u{1b}[31m\u{9b}",
            "a\u{1b}",
            "\r",
            "\u{9b}",
            "\u{202e}",
            "\n\u{fffd}z",
        ] {
            assert!(!printed.contains(raw), "{arguments}: {printed:?}");
        }
    }
}

#[test]
fn rolly_home_holds_every_folder_whatever_else_is_set() {
    let home = Home::new();
    home.write("own/data/rolly/levels/mine.toml", level_text(LANE, ""));
    let mut command = home.command("sim mine --runs 1 --json");
    command
        .env("ROLLY_HOME", "own")
        .env("XDG_DATA_HOME", home.path("xdg"))
        .env("XDG_CACHE_HOME", home.path("xdg"));
    Ran::of(&mut command).assert_succeeds();
    assert!(home.path("own/cache/rolly/mine-heat.png").exists());
    assert!(!home.path("xdg").exists());
}

/// Only on Linux can the system's folders be moved away from the real player's.
#[test]
#[cfg(target_os = "linux")]
fn an_empty_rolly_home_counts_as_unset_and_a_tilde_is_the_home_folder() {
    let home = Home::new();
    home.write("xdg/rolly/levels/usual.toml", level_text(LANE, ""));
    home.write("user/own/data/rolly/levels/own.toml", level_text(LANE, ""));
    for (value, level) in [("", "usual"), ("~/own", "own")] {
        let mut command = home.command(&format!("check {level}"));
        command
            .env("ROLLY_HOME", value)
            .env("HOME", home.path("user"))
            .env("XDG_DATA_HOME", home.path("xdg"));
        Ran::of(&mut command).assert_succeeds();
    }
}
