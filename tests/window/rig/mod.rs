//! The real binary in a real window, with emulated pads, watched through its trace and its pixels.
//!
//! A test never waits a fixed time for something to happen. Each input returns once the game has
//! acted on it, and anything that takes longer is awaited by name.

mod driver;
mod input;
pub mod picture;
pub mod trace;
mod waiting;

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use driver::Driver;
use picture::Picture;
use trace::Trace;

/// Windows take turns, since each keeps a core busy.
static TURN: Mutex<()> = Mutex::new(());

/// Takes the standard error of both the game and its driver.
const STDERR: &str = "stderr";

pub struct Rig {
    /// Before `home`, so that the game ends before its folder goes.
    driver: Driver,
    /// The game's working folder, which holds its `data` and `config` folders too.
    home: TempDir,
    trace: Trace,
    _turn: MutexGuard<'static, ()>,
}

impl Rig {
    /// Gets ready to run `rolly` with these arguments, in an empty folder.
    pub fn new(arguments: &str) -> Rig {
        Rig::with_environment(arguments, &[])
    }

    pub fn with_environment(arguments: &str, environment: &[(&str, &str)]) -> Rig {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let home = TempDir::new().unwrap();
        let stderr = fs::File::create(home.path().join(STDERR)).unwrap();
        Rig {
            driver: Driver::spawn(arguments, environment, home.path(), stderr),
            trace: Trace::new(home.path().join("trace.jsonl")),
            home,
            _turn: turn,
        }
    }

    /// Runs one step of `playtest.py`, and says whether it held. None can follow one that did not.
    pub fn try_step(&mut self, step: &str) -> bool {
        self.driver.run(step)
    }

    /// Runs one step of `playtest.py`, without waiting for the game to act on it.
    #[track_caller]
    pub fn step(&mut self, step: &str) {
        let held = self.try_step(step);
        assert!(held, "`{step}` failed:\n{}", self.stderr());
    }

    /// Launches the game, and waits for its first picture.
    #[track_caller]
    pub fn start(&mut self) {
        self.step("start");
        self.wait_until("the first picture", |rig| rig.picture().is_lit());
    }

    /// Ends the game without warning, and launches it again.
    #[track_caller]
    pub fn kill_and_restart(&mut self) {
        self.step("kill");
        self.start();
    }

    /// Whether the game has ended of its own accord, and without an error.
    pub fn has_quit(&mut self) -> bool {
        self.step("ended has-quit");
        self.exists("has-quit")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn exists(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Writes by renaming, so that the game never sees half a file.
    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        let unfinished = self.path("unfinished");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&unfinished, text).unwrap();
        fs::rename(unfinished, path).unwrap();
    }

    pub fn stderr(&self) -> String {
        self.read(STDERR)
    }

    /// All that a game run with `--trace trace.jsonl` has written so far.
    pub fn trace(&mut self) -> &Trace {
        self.trace.catch_up();
        &self.trace
    }

    /// What the window shows now.
    #[track_caller]
    pub fn picture(&mut self) -> Picture {
        self.step("shot shot.png");
        Picture::open(&self.path("shot.png"))
    }

    /// How many pixels of the window are about this colour.
    #[track_caller]
    pub fn pixels_of(&mut self, colour: picture::Colour) -> usize {
        self.picture().pixels_of(colour)
    }
}
