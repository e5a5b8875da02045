//! The files that commands write. Each is checked here before the command does any work.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::storage::{
    FileKind, Folders, check_writable, check_writable_in_place, has_extension, is_designers_file,
    is_stream, kind_of, real_path,
};

/// An option that names a file to write.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase", prefix = "--")]
pub enum OutputOption {
    Trace,
    Record,
    Heatmap,
    Sound,
}

impl OutputOption {
    fn file_kind(self) -> FileKind {
        match self {
            OutputOption::Trace => FileKind::Text,
            OutputOption::Record => FileKind::Replay,
            OutputOption::Heatmap => FileKind::Picture,
            OutputOption::Sound => FileKind::Sound,
        }
    }

    /// Whether the file's folder is made if it is missing.
    fn makes_its_folder(self) -> bool {
        match self {
            OutputOption::Record | OutputOption::Heatmap => true,
            OutputOption::Trace | OutputOption::Sound => false,
        }
    }
}

/// All that one command reads and writes.
pub struct Outputs<'a> {
    folders: &'a Folders,
    inputs: Vec<PathBuf>,
    /// The outputs accepted so far, each by its real path.
    claimed: Vec<(OutputOption, PathBuf)>,
}

impl<'a> Outputs<'a> {
    /// `inputs` are the files that the command reads, besides those in the player's `folders`.
    pub fn new(folders: &'a Folders, inputs: Vec<PathBuf>) -> Outputs<'a> {
        Outputs {
            folders,
            inputs,
            claimed: Vec::new(),
        }
    }

    /// Accepts `path` as the file of `option`, unless it cannot be written or something would be
    /// lost by writing it. Nothing on disk is changed.
    pub fn claim(&mut self, option: OutputOption, path: &Path) -> anyhow::Result<()> {
        let real = self
            .check(option, path)
            .with_context(|| cannot_write(path))?;
        self.claimed.push((option, real));
        Ok(())
    }

    /// Returns the real path of an output that passes every check.
    fn check(&self, option: OutputOption, path: &Path) -> anyhow::Result<PathBuf> {
        let names_a_folder = path.to_string_lossy().ends_with(path::is_separator);
        ensure!(!names_a_folder, "it is a folder");
        let real = real_path(path)?;
        for (other, other_path) in &self.claimed {
            ensure!(
                !overlap(&real, other_path),
                "{other} and {option} would overwrite each other"
            );
        }
        if !is_stream(path) {
            self.check_nothing_is_lost(path, &real)?;
            check_kind(option, &real)?;
        }
        if !option.makes_its_folder() {
            let has_folder = real.parent().is_none_or(Path::exists);
            ensure!(has_folder, "its folder does not exist");
        }
        if option == OutputOption::Trace && real.is_file() {
            // A trace is written in place, so its folder need not be writable.
            check_writable_in_place(&real)?;
        } else {
            check_writable(path)?;
        }
        Ok(real)
    }

    fn check_nothing_is_lost(&self, path: &Path, real: &Path) -> anyhow::Result<()> {
        if real.is_file() && (is_designers_file(path) || is_designers_file(real)) {
            bail!("it is a .toml or .csv file, and would be overwritten");
        }
        for input in &self.inputs {
            if is_same_file(input, real) {
                bail!("the input {} would be overwritten", input.display());
            }
        }
        for kept in self.folders.kept_files() {
            if is_same_file(&kept, real) {
                bail!("the game's own {} would be overwritten", kept.display());
            }
        }
        for folder in [self.folders.resources(), self.folders.unsaved()] {
            let is_inside = real_path(&folder).is_ok_and(|folder| real.starts_with(folder));
            ensure!(!is_inside, "the game reads what is in {}", folder.display());
        }
        Ok(())
    }
}

/// Refuses to replace a replay, a picture or a sound that is named as one with another kind.
fn check_kind(option: OutputOption, path: &Path) -> anyhow::Result<()> {
    for (extension, kind) in [
        ("rolly", FileKind::Replay),
        ("png", FileKind::Picture),
        ("wav", FileKind::Sound),
    ] {
        if kind != option.file_kind()
            && has_extension(path, extension)
            && kind_of(path) == Some(kind)
        {
            bail!("it is {}, and would be overwritten", kind.description());
        }
    }
    Ok(())
}

/// Whether two real paths are one file, or one needs the other to be a folder.
fn overlap(first: &Path, second: &Path) -> bool {
    let first_spelling = as_the_disk_compares(first);
    let second_spelling = as_the_disk_compares(second);
    first_spelling.starts_with(&second_spelling)
        || second_spelling.starts_with(&first_spelling)
        || is_same_file(first, second)
}

/// Whether `path` leads to the file whose real path is `real`, which need not exist yet.
fn is_same_file(path: &Path, real: &Path) -> bool {
    // Files are opened to be compared, so a pipe, which would wait for a writer, goes by its path.
    if path.is_file()
        && real.is_file()
        && let Ok(is_same) = same_file::is_same_file(path, real)
    {
        return is_same;
    }
    real_path(path).is_ok_and(|path| as_the_disk_compares(&path) == as_the_disk_compares(real))
}

/// `path` in lower case on the systems whose disks usually ignore letter case.
fn as_the_disk_compares(path: &Path) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) {
        path.to_string_lossy().to_lowercase().into()
    } else {
        path.to_owned()
    }
}

/// The message to attach to an error in writing `path`.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
