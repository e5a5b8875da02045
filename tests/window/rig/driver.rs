//! `playtest.py`, which runs the game, its display and its pads, one step at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

/// The system's own Python, which is the one that has umockdev's bindings.
const PYTHON: &str = "/usr/bin/python3";
const PLAYTEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/playtest.py");

pub struct Driver {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Driver {
    /// Starts `playtest.py`, reading steps from its standard input. The game that it later launches
    /// gets these arguments and this environment, and keeps all its files under `home`.
    pub fn spawn(
        game_arguments: &[&str],
        environment: &[(&str, &str)],
        home: &Path,
        stderr: File,
    ) -> Driver {
        // `-B` keeps compiled Python out of the source tree, and `-` reads the script from stdin.
        let mut process = Command::new(PYTHON)
            .args(["-B", PLAYTEST, "-", "--", env!("CARGO_BIN_EXE_rolly")])
            .args(game_arguments)
            .current_dir(home)
            .env("ROLLY_HOME", home)
            .env("XDG_DATA_HOME", home.join("data"))
            .env("XDG_CONFIG_HOME", home.join("config"))
            .envs(environment.iter().copied())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(stderr)
            .spawn()
            .expect("./dev test installs what the window tests need");
        let answers = BufReader::new(process.stdout.take().unwrap());
        Driver { process, answers }
    }

    /// Sends one line of script to `playtest.py`, waits for its answer, and returns whether the
    /// step succeeded.
    pub fn run(&mut self, step: &str) -> bool {
        let script = self.process.stdin.as_mut().unwrap();
        if writeln!(script, "{step}").is_err() {
            return false;
        }
        let mut answer = String::new();
        self.answers.read_line(&mut answer).is_ok() && answer == "ok\n"
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        // `wait` closes the standard input of `playtest.py`, which then stops the game and exits.
        _ = self.process.wait();
    }
}
