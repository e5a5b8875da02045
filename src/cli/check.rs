//! `rolly check`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;

use crate::storage::{Folders, LevelFile, Resources};
use crate::text::Problems;
use crate::tuning::Tuning;

/// Check level files, and say where and why each bad one is wrong
#[derive(clap::Args)]
pub struct Check {
    /// Level files, folders of them, or built-in names
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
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
                    vec![LevelFile::find(path, folders).unwrap_or_else(|_| LevelFile::Disk(path.clone()))]
                }
            };
            ensure!(!found.is_empty(), "{} holds no level files (*.toml)", path.display());
            files.extend(found);
        }
        let mut failed = 0;
        for file in &files {
            match check(file, &tuning) {
                Ok(summary) => writeln!(io::stdout(), "{summary}")?,
                Err(problems) => {
                    eprintln!("{problems}\n");
                    failed += 1;
                }
            }
        }
        ensure!(failed == 0, "{failed} of {} failed the check", files.len());
        Ok(())
    }
}

fn check(file: &LevelFile, tuning: &Tuning) -> Result<String, Problems> {
    let reading = file.reading(tuning)?;
    if !reading.warnings.is_empty() {
        eprintln!("{}\n", reading.warnings.as_warnings());
    }
    let level = reading.unsolvable.or(reading.problems.or(reading.level)?)?;
    let (size, tiles, balls) = (level.tiles.size(), level.paintable(), level.starts.len());
    Ok(format!(
        "{}: ok: \"{}\", {} × {}, {tiles} tiles to paint, {balls} balls",
        file.name(),
        level.name,
        size.x,
        size.y
    ))
}
