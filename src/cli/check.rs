//! `rolly check`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use rayon::prelude::*;

use crate::grid::Cell;
use crate::level::ParsedLevel;
use crate::mode::Outcome;
use crate::round::{AutopilotRun, Round};
use crate::storage::{Folders, LevelFile, Resources};
use crate::text::{Problem, Problems};
use crate::tuning::Tuning;

/// Check level files, and say where and why each bad one is wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  rolly check mine.toml\n  rolly check --prove levels/")]
pub struct Check {
    /// Level files, folders of them, or built-in names
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also have the autopilot finish each level
    #[arg(long)]
    prove: bool,
}

impl Check {
    pub fn run(self, folders: &Folders) -> anyhow::Result<()> {
        let tuning = Resources::strictly(folders)?;
        let mut files = Vec::new();
        for path in &self.paths {
            let found = match path.is_dir() {
                true => LevelFile::under(path),
                // A name that means nothing is reported in its turn, as a file that cannot be read.
                false => {
                    vec![
                        LevelFile::find(path, folders)
                            .unwrap_or_else(|_| LevelFile::Disk(path.clone())),
                    ]
                }
            };
            ensure!(
                !found.is_empty(),
                "{} holds no level files (*.toml)",
                path.display()
            );
            files.extend(found);
        }
        let mut failed = 0;
        let results: Vec<_> = files
            .par_iter()
            .map(|file| self.check(file, &tuning))
            .collect();
        for result in results {
            match result {
                Ok((summary, warnings)) => {
                    eprint!(
                        "{}{}",
                        warnings.as_warnings(),
                        if warnings.is_empty() { "" } else { "\n\n" }
                    );
                    writeln!(io::stdout(), "{summary}")?;
                }
                Err(problems) => {
                    eprintln!("{problems}\n");
                    failed += 1;
                }
            }
        }
        ensure!(failed == 0, "{failed} of {} failed the check", files.len());
        Ok(())
    }

    /// A line about a good level, and any warnings.
    fn check(&self, file: &LevelFile, tuning: &Tuning) -> Result<(String, Problems), Problems> {
        let source = file.source()?;
        let reading = ParsedLevel::new(&source, tuning, &|name| file.beside(name))?;
        let level = reading
            .unsolvable
            .clone()
            .or(reading.problems.clone().or(&reading.level)?)?;
        let (size, tiles) = (level.tiles.size(), level.paintable());
        let mut summary = format!(
            "{}: ok: \"{}\", {} × {}, {tiles} tiles to paint",
            source.name, level.name, size.x, size.y
        );
        if self.prove {
            let round = AutopilotRun::prove(level, tuning, 1);
            if round.outcome != Outcome::Won && !(level.mode.has_sides() && round.is_over()) {
                return Err(Problems::one(&source, unproved(&reading, &round)));
            }
            summary += &format!(
                ", {} in {:.1} s",
                if level.mode.has_sides() {
                    "played out"
                } else {
                    "proved"
                },
                round.seconds()
            );
        }
        Ok((summary, reading.warnings))
    }
}

fn unproved(reading: &ParsedLevel, round: &Round) -> Problem {
    const NAMED: usize = 12;
    let left: Vec<Cell> = round.world.board.unpainted().collect();
    let places = left
        .iter()
        .take(NAMED)
        .map(|at| format!("({}, {})", at.x + 1, at.y + 1));
    let places = places
        .chain((left.len() > NAMED).then(|| "…".into()))
        .collect::<Vec<_>>()
        .join(" ");
    let why = if round.is_over() {
        "ran out of lives"
    } else {
        "got stuck"
    };
    let cause = format!(
        "the autopilot {why} with {} tiles left, at (column, row) {places}",
        left.len()
    );
    reading
        .problem_at(left, cause)
        .fix("this is not proof of impossibility: a person may still finish the level")
}
