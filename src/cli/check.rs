//! `rolly check`

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use rayon::prelude::*;
use strum::IntoEnumIterator;

use super::proof::prove;
use crate::level::Level;
use crate::mode::GameData;
use crate::round::StickScript;
use crate::storage::{
    CSV_EXTENSION, Folders, LevelFile, Resources, files_under, has_extension, read_source,
};
use crate::terminal::{plain_line, print, print_error};
use crate::text::{Problems, Severity, Sheet, Source, printable, same_name};
use crate::tuning::{Brain, BrainFile, Overrides, RESOURCES, Roster};

const EXAMPLES: &str = "\
Examples:
  rolly check mine.toml
  rolly check sentry.csv
  rolly check --prove levels/

A warning is about something doubtful, and does not fail the check.";

/// Check levels, brains, stick files and resources, and say where and why each bad one is wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    /// TOML files, CSV files, folders of them, or built-in names
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also have the autopilot finish each level
    #[arg(long)]
    prove: bool,
}

/// One file to check.
enum Subject {
    Level(LevelFile),
    Csv(PathBuf),
}

/// What there is to say of a file that passed.
struct Passed {
    file_name: String,
    /// What the file holds, in a few words.
    summary: String,
    warnings: Problems,
}

impl CheckArgs {
    /// Checks all the files in parallel, and prints each result in order. Fails if any file failed.
    pub fn run(self, folders: &Folders) -> anyhow::Result<()> {
        let data = Resources::load_data(folders)?;
        let mut subjects = Vec::new();
        for path in &self.paths {
            subjects.extend(subjects_at(path, folders)?);
        }
        let results: Vec<_> = subjects
            .par_iter()
            .map(|subject| match subject {
                Subject::Level(file) => self.check_level(file, &data),
                Subject::Csv(path) => check_csv(path, &data),
            })
            .collect();

        for result in &results {
            print_result(result)?;
        }
        let failed = results.iter().filter(|result| result.is_err()).count();
        ensure!(
            failed == 0,
            "{failed} of {} failed the check",
            results.len()
        );
        Ok(())
    }

    /// Checks that one level parses and can be won and, with `--prove`, that the autopilot can
    /// finish it. A failure lists the level's warnings after its errors.
    fn check_level(&self, file: &LevelFile, data: &GameData) -> Result<Passed, Problems> {
        let source = file.source()?;
        if let LevelFile::Disk(path) = file
            && let Some(name) = resource_name(path)
            && !has_map(&source)
        {
            return check_resource(path, name, source, data);
        }
        // The closure reads any brain files (enemy AI sheets) that the level names from beside it.
        let parsed = data.parse_level(&source, &|name| file.read_sibling(name))?;
        let mut errors = parsed.problems.clone();
        errors.append(parsed.solvability_problems.clone());
        let mut warnings = parsed.warnings.clone();
        let mut summary = describe(&parsed.level);

        if self.prove && parsed.problems.is_empty() {
            match prove(&parsed, data) {
                Ok(proof) => {
                    summary += &format!(", {}", proof.summary);
                    for doubt in proof.warnings {
                        let warning = doubt.with_severity(Severity::Warning);
                        warnings.append(Problems::one(&source, warning));
                    }
                }
                Err(problem) => errors.append(Problems::one(&source, problem)),
            }
        }
        if !errors.is_empty() {
            errors.append(warnings);
            return Err(errors);
        }
        Ok(Passed {
            file_name: source.name,
            summary,
            warnings,
        })
    }
}

fn print_result(result: &Result<Passed, Problems>) -> io::Result<()> {
    match result {
        Ok(passed) => {
            if !passed.warnings.is_empty() {
                print_error(format!("{}\n", passed.warnings));
            }
            print(printable(&format!(
                "{}: ok: {}",
                passed.file_name, passed.summary
            )))
        }
        Err(problems) => {
            print_error(format!("{problems}\n"));
            Ok(())
        }
    }
}

/// The files that one argument names: all those under a folder, or else a single file or built-in
/// level.
fn subjects_at(path: &Path, folders: &Folders) -> anyhow::Result<Vec<Subject>> {
    if path.is_dir() {
        let subjects = subjects_under(path);
        ensure!(
            !subjects.is_empty(),
            "{} holds no level files (*.toml) and no brains (*.csv)",
            plain_line(path.display())
        );
        return Ok(subjects);
    }
    if has_extension(path, CSV_EXTENSION) {
        return Ok(vec![Subject::Csv(path.to_owned())]);
    }
    // Treat an unknown name as a file, so that it fails its own check and the rest still run.
    let file = LevelFile::find(path, folders).unwrap_or_else(|_| LevelFile::Disk(path.to_owned()));
    Ok(vec![Subject::Level(file)])
}

/// The TOML files in and below `folder`, then the CSV files there that are the game's.
fn subjects_under(folder: &Path) -> Vec<Subject> {
    let levels = LevelFile::under(folder);
    let mut subjects: Vec<Subject> = levels.into_iter().map(Subject::Level).collect();
    for path in files_under(folder) {
        if has_extension(&path, CSV_EXTENSION)
            && read_source(&path).is_ok_and(|source| CsvKind::of(&path, &source).is_some())
        {
            subjects.push(Subject::Csv(path));
        }
    }
    subjects
}

/// The level's name, its size in tiles, how many tiles there are to paint, and how many players
/// that takes if one is not enough.
fn describe(level: &Level) -> String {
    let name = &level.name;
    let size = level.tiles.size();
    let tiles = level.paintable();
    let mut text = format!(
        "\"{name}\", {} × {}, {tiles} tiles to paint",
        size.x, size.y
    );
    if level.fewest_players > 1 {
        text += &format!(", needs {} players", level.fewest_players);
    }
    text
}

/// What the game would read a CSV file as.
enum CsvKind {
    Brain,
    StickScript,
    /// A designer's version of the built-in sheet of this name, such as `abilities.csv`.
    Resource(String),
}

impl CsvKind {
    /// Tells by the file's header or, failing that, by its name, or by a header with slips in it.
    fn of(path: &Path, source: &Source) -> Option<CsvKind> {
        if Sheet::open(source, &Brain::REQUIRED_COLUMNS).is_ok() {
            Some(CsvKind::Brain)
        } else if Sheet::open(source, &StickScript::REQUIRED_COLUMNS).is_ok() {
            Some(CsvKind::StickScript)
        } else if let Some(name) = resource_name(path) {
            Some(CsvKind::Resource(name))
        } else if Sheet::has_header_like(source, &Brain::REQUIRED_COLUMNS) {
            Some(CsvKind::Brain)
        } else if Sheet::has_header_like(source, &StickScript::REQUIRED_COLUMNS) {
            Some(CsvKind::StickScript)
        } else {
            None
        }
    }

    /// What a file of no kind is most likely meant for, so that its header's fault can be named.
    fn guess(source: &Source) -> CsvKind {
        let has_column = |name| Sheet::open(source, &[name]).is_ok();
        if StickScript::REQUIRED_COLUMNS.into_iter().any(has_column) {
            CsvKind::StickScript
        } else {
            CsvKind::Brain
        }
    }
}

fn check_csv(path: &Path, data: &GameData) -> Result<Passed, Problems> {
    let source = read_source(path)?;
    let kind = CsvKind::of(path, &source).unwrap_or_else(|| CsvKind::guess(&source));
    let (summary, warnings) = match kind {
        CsvKind::Brain => {
            let file = Arc::new(BrainFile {
                name: source.name.clone(),
                source: source.clone(),
            });
            let knobs = data.tuning.all_knobs();
            Brain::parse(file, &knobs)?;
            // With no level there is no mode, so any word may have a use.
            ("a brain", Brain::warnings(&source, &knobs, &|_| None))
        }
        CsvKind::StickScript => {
            StickScript::parse(&source)?;
            let warnings = Sheet::quote_warnings(&source, &StickScript::REQUIRED_COLUMNS);
            ("a stick file", warnings)
        }
        CsvKind::Resource(name) => return check_resource(path, name, source, data),
    };
    Ok(Passed {
        file_name: source.name,
        summary: summary.to_owned(),
        warnings,
    })
}

/// The name of the built-in resource that the file at `path` is named after, if any.
fn resource_name(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    RESOURCES.get_file(&name)?;
    Some(name)
}

/// Whether a line of `source` sets `map`, as a level that happens to be called `raid.toml` does.
fn has_map(source: &Source) -> bool {
    let mut settings = source.text.lines().filter_map(|line| line.split_once('='));
    settings.any(|(key, _)| same_name(key, "map"))
}

/// Checks `source`, which was read from `path`, as a designer's version of the resource `name`.
fn check_resource(
    path: &Path,
    name: String,
    source: Source,
    data: &GameData,
) -> Result<Passed, Problems> {
    let mut overrides = data.tuning.overrides.clone();
    overrides.insert(name.clone(), source.clone());
    if let Err(mut problems) = GameData::load(&overrides) {
        // It may name a ball, an ability or a brain from the files that go with it.
        overrides.extend(resources_beside(path));
        if let Err(with_others) = GameData::load(&overrides) {
            // A mistake in another file stops the reading, and must not hide those in this one.
            if with_others.list[0].file == source.name {
                return Err(with_others);
            }
            problems.append(with_others);
            return Err(problems);
        }
    }
    let mut warnings = Problems::default();
    if has_extension(path, CSV_EXTENSION) {
        warnings = Sheet::quote_warnings(&source, &["name"]);
    }
    if Roster::iter().any(|roster| roster.file_name() == name) {
        // Not `data`, which may have learnt the misspelt column from this very file.
        let built_in = GameData::built_in().tuning.library.personalities;
        warnings.append(built_in.spelling_warnings(&source));
    }
    Ok(Passed {
        file_name: source.name,
        summary: format!("changes to the game's {name}"),
        warnings,
    })
}

/// The readable resources in the folder that holds `path`, with the brains below it.
fn resources_beside(path: &Path) -> Overrides {
    let mut names: Vec<String> = RESOURCES
        .files()
        .map(|file| file.path().display().to_string())
        .collect();
    for brain in files_under(&path.with_file_name("brains")) {
        let file_name = brain.file_name().unwrap_or_default();
        names.push(format!("brains/{}", file_name.display()));
    }
    let mut overrides = Overrides::new();
    for name in names {
        if let Ok(source) = read_source(&path.with_file_name(&name))
            && !has_map(&source)
        {
            overrides.insert(name.to_lowercase(), source);
        }
    }
    overrides
}
