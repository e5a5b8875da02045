//! The real binary in a real window, with emulated pads, watched through its trace and its pixels.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::RgbImage;
use rolly::grid::{Vec2, vec2};
use serde_json::Value;
use tempfile::TempDir;

/// Windows take turns: each keeps a core busy, and a starved one would miss its cues.
static TURN: Mutex<()> = Mutex::new(());

/// Far longer than anything should take, so that a slow machine does not fail.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Rig {
    home: TempDir,
    driver: Child,
    answers: BufReader<ChildStdout>,
    trace: Option<BufReader<File>>,
    partial: String,
    /// Every whole line of `trace.jsonl` read so far.
    pub lines: Vec<Value>,
    _turn: MutexGuard<'static, ()>,
}

impl Rig {
    /// Gets ready to run `rolly` with these arguments, in a folder that holds `files`.
    pub fn new(arguments: &str, files: &[(&str, &str)]) -> Rig {
        Rig::with_environment(arguments, files, &[])
    }

    pub fn with_environment(
        arguments: &str,
        files: &[(&str, &str)],
        environment: &[(&str, &str)],
    ) -> Rig {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let home = TempDir::new().unwrap();
        let mut driver = Command::new("/usr/bin/python3")
            .args([
                concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/playtest.py"),
                "-",
                "--",
                env!("CARGO_BIN_EXE_rolly"),
            ])
            .args(arguments.split_whitespace())
            .current_dir(&home)
            .envs([
                ("XDG_DATA_HOME", home.path().join("data")),
                ("XDG_CONFIG_HOME", home.path().join("config")),
            ])
            .envs(environment.iter().copied())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(home.path().join("stderr")).unwrap())
            .spawn()
            .expect("./dev test installs what the window tests need");
        let answers = BufReader::new(driver.stdout.take().unwrap());
        let rig = Rig {
            home,
            driver,
            answers,
            trace: None,
            partial: String::new(),
            lines: Vec::new(),
            _turn,
        };
        files.iter().for_each(|(name, text)| rig.write(name, text));
        rig
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Runs steps of `playtest.py`, parted by semicolons, and says whether they all held.
    pub fn attempt(&mut self, steps: &str) -> bool {
        steps.split(';').all(|step| {
            let mut answer = String::new();
            let sent = writeln!(self.driver.stdin.as_ref().unwrap(), "{}", step.trim());
            sent.and_then(|()| self.answers.read_line(&mut answer))
                .is_ok()
                && answer == "ok\n"
        })
    }

    #[track_caller]
    pub fn run(&mut self, steps: &str) -> &mut Rig {
        assert!(
            self.attempt(steps),
            "`{steps}` failed:\n{}",
            self.read("stderr")
        );
        self
    }

    /// Taps buttons of the first pad, one after another.
    pub fn taps(&mut self, buttons: &str) -> &mut Rig {
        buttons.split(' ').fold(self, |rig, button| {
            rig.run(&format!("tap 1 {button}; wait 0.05"))
        })
    }

    pub fn keys(&mut self, keys: &str) -> &mut Rig {
        keys.split(' ').fold(self, |rig, key| {
            rig.run(&format!("wait 0.1; x key {key}; wait 0.15"))
        })
    }

    /// Launches the game, and waits for its first picture.
    pub fn start(&mut self) -> &mut Rig {
        self.run("start");
        self.until("a picture", |rig| {
            rig.shot()
                .pixels()
                .any(|pixel| pixel.0.iter().any(|&level| level > 200))
        })
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Rig) -> bool) -> &mut Rig {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(
                Instant::now() < deadline,
                "never saw {what}:\n{}\n{:?}",
                self.read("stderr"),
                self.lines.last()
            );
            sleep(Duration::from_millis(10));
        }
        self
    }

    /// The newest line of the trace, or null before the first.
    pub fn now(&mut self) -> &Value {
        self.trace = self.trace.take().or_else(|| {
            File::open(self.path("trace.jsonl"))
                .ok()
                .map(BufReader::new)
        });
        while self
            .trace
            .as_mut()
            .is_some_and(|trace| trace.read_line(&mut self.partial).unwrap() > 0)
        {
            if self.partial.ends_with('\n') {
                self.lines
                    .push(serde_json::from_str(&std::mem::take(&mut self.partial)).unwrap());
            }
        }
        self.lines.last().unwrap_or(&Value::Null)
    }

    /// Waits until the newest line of the trace passes `test`.
    #[track_caller]
    pub fn sees(&mut self, what: &str, test: impl Fn(&Value) -> bool) -> &mut Rig {
        self.until(what, |rig| !rig.now().is_null() && test(rig.now()))
    }

    /// Waits until a ball's stick is about this.
    #[track_caller]
    pub fn sees_stick(&mut self, ball: usize, x: f32, y: f32) -> &mut Rig {
        self.sees("the stick", |line| {
            (vector(&line["balls"][ball]["stick"]) - vec2(x, y)).norm() < 0.02
        })
    }

    /// How many events of a type there have been.
    pub fn count(&mut self, kind: &str) -> usize {
        self.now();
        self.lines
            .iter()
            .flat_map(|line| line["events"].as_array().unwrap())
            .filter(|event| event["type"] == kind)
            .count()
    }

    /// How many ticks run in the next `seconds`.
    pub fn ticks_in(&mut self, seconds: f32) -> usize {
        self.now();
        let before = self.lines.len();
        sleep(Duration::from_secs_f32(seconds));
        self.now();
        self.lines.len() - before
    }

    #[track_caller]
    pub fn stops(&mut self) -> &mut Rig {
        self.until("the game stop", |rig| rig.ticks_in(0.6) == 0)
    }

    #[track_caller]
    pub fn goes(&mut self) -> &mut Rig {
        self.until("the game run", |rig| rig.ticks_in(0.1) > 0)
    }

    pub fn shot(&mut self) -> RgbImage {
        self.run("shot shot.png");
        image::open(self.path("shot.png")).unwrap().into_rgb8()
    }

    /// How many pixels are about this colour.
    pub fn pixels_of(&mut self, colour: u32) -> usize {
        let [_, wanted @ ..] = colour.to_be_bytes();
        self.shot()
            .pixels()
            .filter(|pixel| pixel.0.iter().zip(wanted).all(|(&a, b)| a.abs_diff(b) < 8))
            .count()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        drop(self.driver.stdin.take());
        _ = self.driver.wait();
    }
}

pub fn vector(value: &Value) -> Vec2 {
    serde_json::from_value(value.clone()).unwrap_or(vec2(f32::NAN, f32::NAN))
}
