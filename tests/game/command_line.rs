//! The real binary, with no display.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use rolly::level::ModeKind;
use rolly::storage::LevelFile;
use serde_json::{Value, json};
use strum::IntoEnumIterator;
use tempfile::TempDir;

use crate::scene::file;

/// An empty folder to run in, which is also the player's home.
pub struct Home(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Home {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rolly"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        let output = command
            .env("XDG_DATA_HOME", self.path("data"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_CACHE_HOME", self.path("cache"))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn json(&self, arguments: &str) -> Value {
        let ran = self.run(&format!("{arguments} --json"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }
}

impl Ran {
    #[track_caller]
    pub fn assert_fails(&self, status: i32, saying: &str) {
        assert!(
            self.status == status && self.err.contains(saying),
            "status {}: {}",
            self.status,
            self.err
        );
    }
}

const LANE: &str = "\n########\n#P.....#\n########\n";

#[test]
fn sim_plays_a_stick_file_and_leaves_no_files_behind() {
    let home = Home::new();
    home.write("lane.toml", file(LANE, ""))
        .write("go.csv", "seconds,x,y\n0,0,0\n0.5,1,0\n");
    let result = home.json("sim lane.toml --stick go.csv");
    assert_eq!(
        [&result["outcome"], &result["painted"], &result["paintable"]],
        [&json!("won"), &json!(6), &json!(6)]
    );
    assert_eq!(
        result["seconds"].as_f64(),
        result["ticks"].as_f64().map(|ticks| ticks / 120.0)
    );
    assert!(
        (1.3..1.5).contains(&result["seconds"].as_f64().unwrap())
            && result["first_contact"].is_null()
    );
    assert_eq!(result, home.json("sim lane.toml --stick go.csv"));
    assert_eq!(home.json("sim lane.toml --seconds 2")["outcome"], "running");
    assert!(!home.path("data").exists() && !home.path("config").exists());
}

#[test]
fn a_trace_has_a_line_for_each_tick_with_the_aim_in_it() {
    let home = Home::new();
    home.write("go.csv", "seconds,x,y\n0,1,0").write(
        "a.toml",
        file(&LANE.replace(".#", "H#"), "[legend.H]\nreaction = 0"),
    );
    home.json("sim a.toml --stick go.csv --seconds 0.1 --trace t.jsonl");
    let lines: Vec<Value> = home
        .read("t.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (
            lines.len(),
            &lines[0]["events"][0]["type"],
            &lines[6]["tick"]
        ),
        (12, &json!("painted"), &json!(7))
    );
    let [player, hunter] = [0, 1].map(|id| &lines[6]["balls"][id]);
    let x = |vector: &Value| vector[0].as_f64().unwrap();
    assert_eq!(
        (
            &hunter["kind"],
            &hunter["aim"]["locked"],
            x(&player["stick"])
        ),
        (&json!("hunter"), &json!(false), 1.0)
    );
    assert!(
        (x(&hunter["aim"]["target"]) - x(&player["pos"]) - x(&player["vel"]) * 0.25 - 2.0).abs()
            < 1e-5
    );
    home.run("sim a.toml --trace a.toml")
        .assert_fails(1, "would be overwritten");
}

#[test]
fn built_in_levels_are_inside_the_binary_and_pass_the_check() {
    let home = Home::new();
    assert_eq!(
        home.json("sim first-coat --seconds 1"),
        home.json("sim 1-1 --seconds 1")
    );
    let files: Vec<_> = ModeKind::iter().flat_map(LevelFile::built_in).collect();
    assert_eq!(
        files
            .iter()
            .map(LevelFile::slug)
            .collect::<BTreeSet<_>>()
            .len(),
        files.len(),
        "two levels share a name"
    );
    home.run("sim frist-coat")
        .assert_fails(1, "did you mean `first-coat`?");
    let ran = home.run(&format!("check {}/levels", env!("CARGO_MANIFEST_DIR")));
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

#[test]
fn bad_files_are_status_1_and_bad_usage_is_status_2() {
    let home = Home::new();
    home.write("all/bad.toml", file("\n####\n#P?#\n####", ""))
        .write("all/good.toml", file(LANE, ""));
    let ran = home
        .write("go.csv", "seconds,x,y\n0,left,0\n")
        .run("check all");
    ran.assert_fails(1, "all/bad.toml:3:3: unknown glyph `?`");
    assert!(ran.out.contains("good.toml: ok"));
    home.run("play all/bad.toml")
        .assert_fails(1, "all/bad.toml:3:3");
    home.run("sim all/good.toml --stick go.csv")
        .assert_fails(1, "go.csv:2:3: row 2, column x: `left` is not a number");
    home.run("check missing.toml")
        .assert_fails(1, "missing.toml");
    for usage in [
        "sim",
        "check",
        "fly",
        "sim 1-1 --seconds -1",
        "sim 1-1 --seconds nan",
    ] {
        home.run(usage).assert_fails(2, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_message_says_what_to_install() {
    let ran = Home::new().run("play 1-1");
    ran.assert_fails(1, "no display");
    assert!(
        ran.err.contains("apt install") && ran.err.lines().count() == 1,
        "{}",
        ran.err
    );
}
