//! `rolly check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;

use crate::grid::Cell;
use crate::level::{Level, ParsedLevel};
use crate::mode::{GameData, Outcome};
use crate::round::{AutopilotRun, Round};
use crate::storage::{Folders, LevelFile, Resources};
use crate::text::{Problem, Problems};

const EXAMPLES: &str = "\
Examples:
  rolly check mine.toml
  rolly check --prove levels/";

/// Check level files, and say where and why each bad one is wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    /// Level files, folders of them, or built-in names
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also have the autopilot finish each level
    #[arg(long)]
    prove: bool,
}

/// What there is to say of a level that passed.
struct Passed {
    /// One line.
    summary: String,
    warnings: Problems,
}

impl CheckArgs {
    /// Checks all the levels in parallel, and prints each result in order. Fails if any level
    /// failed.
    pub fn run(self, folders: &Folders) -> anyhow::Result<()> {
        let data = Resources::load_data(folders)?;
        let mut files = Vec::new();
        for path in &self.paths {
            files.extend(levels_at(path, folders)?);
        }
        let results: Vec<_> = files
            .par_iter()
            .map(|file| self.check(file, &data))
            .collect();

        let mut failed = 0;
        for result in results {
            match result {
                Ok(Passed { summary, warnings }) => {
                    if !warnings.is_empty() {
                        eprintln!("{}\n", warnings.as_warnings());
                    }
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

    /// Checks that one level parses and is solvable and, with `--prove`, that the autopilot can
    /// finish it.
    fn check(&self, file: &LevelFile, data: &GameData) -> Result<Passed, Problems> {
        let source = file.source()?;
        // The closure reads any brain files (enemy AI sheets) that the level names from beside it.
        let parsed = data.parse_level(&source, &|name| file.read_sibling(name))?;
        if !parsed.problems.is_empty() {
            return Err(parsed.problems);
        }
        if !parsed.solvability_problems.is_empty() {
            return Err(parsed.solvability_problems);
        }
        let mut summary = format!("{}: ok: {}", source.name, describe(&parsed.level));
        if self.prove {
            let proof = prove(&parsed, data).map_err(|problem| Problems::one(&source, problem))?;
            summary += &format!(", {proof}");
        }
        Ok(Passed {
            summary,
            warnings: parsed.warnings,
        })
    }
}

/// The level files that one argument names: all those under a folder, or else a single file or
/// built-in level.
fn levels_at(path: &Path, folders: &Folders) -> anyhow::Result<Vec<LevelFile>> {
    if path.is_dir() {
        let files = LevelFile::under(path);
        ensure!(
            !files.is_empty(),
            "{} holds no level files (*.toml)",
            path.display()
        );
        return Ok(files);
    }
    // Treat an unknown name as a file, so that it fails its own check and the rest still run.
    let file = LevelFile::find(path, folders).unwrap_or_else(|_| LevelFile::Disk(path.to_owned()));
    Ok(vec![file])
}

/// The level's name, its size in tiles, and how many tiles there are to paint.
fn describe(level: &Level) -> String {
    let name = &level.name;
    let size = level.tiles.size();
    let tiles = level.paintable();
    format!(
        "\"{name}\", {} × {}, {tiles} tiles to paint",
        size.x, size.y
    )
}

/// Has the autopilot play the level to prove that it can be finished. Returns a phrase with the
/// time taken, or a problem that says why the autopilot failed.
fn prove(parsed: &ParsedLevel, data: &GameData) -> Result<String, Problem> {
    /// A level is proved if one player can finish it alone.
    const PROOF_PLAYERS: usize = 1;
    let round = AutopilotRun::prove(&parsed.level, data, PROOF_PLAYERS);
    let seconds = round.seconds();
    // A game against the clock is shown to work by being played to its end, whoever wins it.
    if round.has_deadline() && round.is_over() {
        Ok(format!("played out in {seconds:.1} s"))
    } else if round.outcome == Outcome::Won {
        Ok(format!("proved in {seconds:.1} s"))
    } else {
        Err(explain_failed_proof(parsed, &round))
    }
}

/// Describes why the autopilot did not finish `round`, pointing at the tiles left unpainted.
fn explain_failed_proof(parsed: &ParsedLevel, round: &Round) -> Problem {
    let unpainted: Vec<Cell> = round.world.board().unpainted().collect();
    // The round is known not to be won. One that has not ended was called off for lack of progress.
    let failure = if round.is_over() {
        "ran out of lives"
    } else {
        "got stuck"
    };
    let cause = format!(
        "the autopilot {failure} with {} tiles left, at (column, row) {}",
        unpainted.len(),
        list_tiles(&unpainted)
    );
    parsed
        .problem_at(unpainted, cause)
        .with_fix("this is not proof of impossibility: a person may still finish the level")
}

/// The first few tiles, with columns and rows counted from 1.
fn list_tiles(tiles: &[Cell]) -> String {
    /// The most unpainted tiles that a failed proof lists.
    const MAX_LISTED_TILES: usize = 12;
    let mut listed: Vec<String> = tiles
        .iter()
        .take(MAX_LISTED_TILES)
        .map(|tile| format!("({}, {})", tile.x + 1, tile.y + 1))
        .collect();
    if tiles.len() > MAX_LISTED_TILES {
        listed.push("…".into());
    }
    listed.join(" ")
}
