//! A player's home folder, and the real binary run in it with no display.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rolly::storage::Folders;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::scene::assert_says;

/// The paths of the progress and settings files, within a home.
pub const PROGRESS: &str = "data/rolly/progress.json";
pub const SETTINGS: &str = "config/rolly/settings.json";

/// The binary's exit statuses.
pub const SUCCESS: i32 = 0;
pub const FAILURE: i32 = 1;
pub const BAD_USAGE: i32 = 2;

/// A temporary folder that serves as both the working directory and the player's home.
pub struct Home(TempDir);

/// The exit status, standard output and standard error of one run of the binary.
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Home {
        // Many players' own folders have a space in their names.
        Home(TempDir::with_prefix("rolly home ").unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    /// The game's data, config and cache folders within this home.
    pub fn folders(&self) -> Folders {
        Folders::within(self.root())
    }

    /// Writes a file at a path within this home, and creates its folders.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Home {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Everything in this home, hidden or not, with the contents of each regular file.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut snapshot = BTreeMap::new();
        for entry in WalkDir::new(self.root()) {
            let entry = entry.unwrap();
            let mut contents = Vec::new();
            if entry.file_type().is_file() {
                contents = fs::read(entry.path()).unwrap();
            }
            snapshot.insert(entry.into_path(), contents);
        }
        snapshot
    }

    /// The `rolly` binary, ready to run in this home with no display. `arguments` is split at
    /// spaces, so add any full path, which may hold some, with [`Command::arg`].
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rolly"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.root())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("ROLLY_HOME", self.root());
        command
    }

    /// Runs [`Home::command`] to its end.
    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Runs `rolly` with `--json` added, checks that it succeeds, and parses what it prints.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        let ran = self.run(&format!("{arguments} --json"));
        ran.assert_succeeds();
        serde_json::from_str(&ran.out).unwrap()
    }
}

impl Ran {
    /// Runs `command` to its end.
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn assert_succeeds(&self) {
        assert_eq!(self.status, SUCCESS, "{}", self.err);
    }

    /// Checks the exit status, and that standard error contains `saying`.
    #[track_caller]
    pub fn assert_fails(&self, status: i32, saying: &str) {
        assert_eq!(self.status, status, "{}", self.err);
        assert_says(&self.err, saying);
    }
}
