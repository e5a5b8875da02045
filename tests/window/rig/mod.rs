//! The real binary in a real window, with emulated pads, watched through its trace and its pixels.
//!
//! A test never waits a fixed time for something to happen. Each input returns once the game has
//! acted on it, and anything that takes longer is awaited by name.

mod driver;
mod input;
pub mod pad;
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

/// Lets only one test run a game at a time, since each keeps a core busy.
static ONE_GAME_AT_A_TIME: Mutex<()> = Mutex::new(());

/// Takes the standard error of both the game and its driver.
const STDERR_FILE: &str = "stderr";
/// What a test must pass to `--trace` for [`Rig::trace`] to follow it.
pub const TRACE_FILE: &str = "trace.jsonl";

pub struct Rig {
    /// Declared before `home`, so that the game ends before its folder is deleted.
    driver: Driver,
    /// The game's working folder, which holds its `data` and `config` folders too.
    home: TempDir,
    trace: Trace,
    _lock: MutexGuard<'static, ()>,
}

impl Rig {
    /// Prepares to run `rolly` with no arguments, which opens the title screen.
    pub fn new() -> Rig {
        Rig::with_game_arguments(&[])
    }

    /// Prepares to run `rolly` with these command-line arguments.
    pub fn with_game_arguments(arguments: &[&str]) -> Rig {
        Rig::prepare(arguments, &[])
    }

    /// Prepares to run `rolly` with no arguments and these extra environment variables.
    pub fn with_environment(environment: &[(&str, &str)]) -> Rig {
        Rig::prepare(&[], environment)
    }

    /// Waits for any other test's game to end, then makes an empty folder for this one and starts
    /// its driver. The game itself is not launched until [`Rig::launch_program`].
    fn prepare(arguments: &[&str], environment: &[(&str, &str)]) -> Rig {
        // A failed test poisons the lock, which must not fail the other tests.
        let lock = ONE_GAME_AT_A_TIME
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let home = TempDir::new().unwrap();
        let stderr = fs::File::create(home.path().join(STDERR_FILE)).unwrap();
        Rig {
            driver: Driver::spawn(arguments, environment, home.path(), stderr),
            trace: Trace::new(home.path().join(TRACE_FILE)),
            home,
            _lock: lock,
        }
    }

    /// Runs one step of `playtest.py`, and returns whether it succeeded. The driver exits on a
    /// failure, so every later step fails too.
    pub fn try_driver_step(&mut self, step: &str) -> bool {
        self.driver.run(step)
    }

    /// Runs one step of `playtest.py`, and panics if it fails. Does not wait for the game to react.
    #[track_caller]
    pub fn driver_step(&mut self, step: &str) {
        let succeeded = self.try_driver_step(step);
        assert!(succeeded, "`{step}` failed:\n{}", self.stderr());
    }

    /// Launches the game, and waits for its first picture.
    #[track_caller]
    pub fn launch_program(&mut self) {
        self.driver_step("start");
        self.wait_until("the first picture", |rig| rig.picture().is_lit());
    }

    /// Ends the game without warning, and launches it again.
    #[track_caller]
    pub fn kill_and_restart(&mut self) {
        self.driver_step("kill");
        self.launch_program();
    }

    /// Whether the game has ended of its own accord, and without an error.
    pub fn has_quit(&mut self) -> bool {
        // The driver's `ended` step creates this file if the game has exited with status 0.
        const MARKER_FILE: &str = "has-quit";
        self.driver_step(&format!("ended {MARKER_FILE}"));
        self.file_exists(MARKER_FILE)
    }

    /// The folder in which the kernel describes the game's process.
    pub fn process_folder(&mut self) -> PathBuf {
        self.driver_step("pid pid");
        PathBuf::from("/proc").join(self.read_file("pid"))
    }

    /// The full path of a file in the game's temporary working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn file_exists(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// The text of a file in the game's folder, or an empty string if there is no such file.
    pub fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Writes a file in the game's folder. It is renamed into place, so that the game never sees
    /// half of it.
    pub fn write_file(&self, name: &str, text: &str) {
        let path = self.path(name);
        let unfinished = self.path("unfinished");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&unfinished, text).unwrap();
        fs::rename(unfinished, path).unwrap();
    }

    /// All that the game and its driver have written to standard error so far.
    pub fn stderr(&self) -> String {
        self.read_file(STDERR_FILE)
    }

    /// Reads any new lines of the game's log of every tick, and returns the whole log so far. It is
    /// empty unless the game was given `--trace` and [`TRACE_FILE`].
    pub fn trace(&mut self) -> &Trace {
        self.trace.catch_up();
        &self.trace
    }

    /// Takes a screenshot of the game's window.
    #[track_caller]
    pub fn picture(&mut self) -> Picture {
        self.driver_step("shot shot.png");
        Picture::open(&self.path("shot.png"))
    }

    /// How many pixels of the window are about this colour.
    #[track_caller]
    pub fn pixels_of(&mut self, colour: picture::Colour) -> usize {
        self.picture().pixels_of(colour)
    }
}
