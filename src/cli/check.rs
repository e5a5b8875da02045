//! `rolly check`

use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;

use super::proof::prove;
use crate::level::Level;
use crate::mode::GameData;
use crate::storage::{Folders, LevelFile, Resources};
use crate::terminal::{print, print_error};
use crate::text::Problems;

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
                        print_error(format!("{}\n", warnings.as_warnings()));
                    }
                    print(summary)?;
                }
                Err(problems) => {
                    print_error(format!("{problems}\n"));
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
        let mut parsed = data.parse_level(&source, &|name| file.read_sibling(name))?;
        if !parsed.problems.is_empty() {
            return Err(parsed.problems);
        }
        if !parsed.solvability_problems.is_empty() {
            return Err(parsed.solvability_problems);
        }
        let mut summary = format!("{}: ok: {}", source.name, describe(&parsed.level));
        if self.prove {
            let proof = prove(&parsed, data).map_err(|problem| Problems::one(&source, problem))?;
            summary += &format!(", {}", proof.summary);
            parsed
                .warnings
                .append(Problems::new(&source, proof.warnings));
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
