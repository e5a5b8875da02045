//! Finding level files, in the binary and on disk.

use std::path::{Path, PathBuf};

use anyhow::bail;
use include_dir::{Dir, File, include_dir};
use strum::IntoEnumIterator;

use super::{FileWatcher, Folders, files_under, read_bytes, read_source};
use crate::level::{Level, ModeKind};
use crate::text::{MAX_BYTES, Problems, Source, excerpt, same_name, suggest};
use crate::tuning::Tuning;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

#[derive(Clone, Debug, PartialEq)]
pub enum LevelFile {
    BuiltIn(&'static File<'static>),
    Disk(PathBuf),
}

/// A level, with the text that it came from.
#[derive(Clone, Debug)]
pub struct LoadedLevel {
    pub source: Source,
    pub level: Level,
}

impl LevelFile {
    /// A mode's built-in levels, in the order of play.
    pub fn built_in(mode: ModeKind) -> Vec<LevelFile> {
        let mut files: Vec<_> = LEVELS
            .get_dir(mode.to_string())
            .into_iter()
            .flat_map(Dir::files)
            .collect();
        files.sort_by_key(|file| file.path());
        files.into_iter().map(LevelFile::BuiltIn).collect()
    }

    /// The level files in and below a folder.
    pub fn under(folder: &Path) -> Vec<LevelFile> {
        let is_level = |path: &PathBuf| {
            path.extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("toml"))
        };
        files_under(folder)
            .into_iter()
            .filter(is_level)
            .map(LevelFile::Disk)
            .collect()
    }

    /// The level that a command line means: a path, a built-in level, or one in the player's folder.
    pub fn find(name: &Path, folders: &Folders) -> anyhow::Result<LevelFile> {
        if name.exists() && !name.is_dir() {
            return Ok(LevelFile::Disk(name.to_owned()));
        }
        let (name, known) = (
            name.to_string_lossy(),
            ModeKind::iter()
                .flat_map(Self::built_in)
                .chain(Self::under(&folders.levels()))
                .collect::<Vec<_>>(),
        );
        let answers = |file: &&LevelFile| {
            [file.stem().as_str(), &file.number(), &file.slug()]
                .iter()
                .any(|it| same_name(it, &name))
        };
        match known
            .iter()
            .find(answers)
            .filter(|_| !name.trim().is_empty())
        {
            Some(file) => Ok(file.clone()),
            None if name.contains(['/', '\\', '.']) => Ok(LevelFile::Disk(name.as_ref().into())),
            None => bail!(
                "there is no level `{}`; {}",
                excerpt(&name),
                suggest(&name, known.iter().map(Self::slug))
            ),
        }
    }

    fn path(&self) -> &Path {
        match self {
            LevelFile::BuiltIn(file) => file.path(),
            LevelFile::Disk(path) => path,
        }
    }

    pub fn stem(&self) -> String {
        self.path()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// "2-3" for the built-in `2-3-thin-ice.toml`; empty for a level with no place in the campaign.
    pub fn number(&self) -> String {
        let digits = self
            .stem()
            .chars()
            .take_while(|c| c.is_ascii_digit() || *c == '-')
            .collect::<String>();
        if matches!(self, LevelFile::BuiltIn(_)) {
            digits.trim_end_matches('-').into()
        } else {
            String::new()
        }
    }

    /// "thin-ice" for the same.
    pub fn slug(&self) -> String {
        self.stem()[self.number().len()..]
            .trim_start_matches('-')
            .into()
    }

    /// The level after this one in its folder.
    pub fn next(&self) -> Option<LevelFile> {
        match self {
            LevelFile::BuiltIn(_) => Self::built_in(ModeKind::Campaign)
                .into_iter()
                .skip_while(|file| file != self)
                .nth(1),
            LevelFile::Disk(path) => {
                let later =
                    siblings(path, "toml").filter(|other| other.file_name() > path.file_name());
                later.min().map(LevelFile::Disk)
            }
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        let folder = if matches!(self, LevelFile::BuiltIn(_)) {
            "levels/"
        } else {
            ""
        };
        format!("{folder}{}", self.path().display()).replace(char::is_control, "\u{fffd}")
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Problems> {
        match self {
            LevelFile::BuiltIn(file) => Ok(file.contents().to_vec()),
            LevelFile::Disk(path) => read_bytes(path, MAX_BYTES),
        }
    }

    pub fn source(&self) -> Result<Source, Problems> {
        Ok(Source::decode(self.name(), &self.bytes()?))
    }

    /// Reads a file in the level's own folder, for [`crate::tuning::SiblingFiles`].
    pub fn beside(&self, name: &str) -> Option<Result<Source, Problems>> {
        let LevelFile::Disk(path) = self else {
            return None;
        };
        let path = path.with_file_name(name);
        // A link in a shared folder could point anywhere.
        path.symlink_metadata()
            .is_ok_and(|file| file.is_file())
            .then(|| read_source(&path))
    }

    pub fn load(&self, tuning: &Tuning) -> Result<LoadedLevel, Problems> {
        self.load_from(self.source()?, tuning)
    }

    /// Reads `source` as if it were this file's text.
    pub fn load_from(&self, source: Source, tuning: &Tuning) -> Result<LoadedLevel, Problems> {
        Ok(LoadedLevel {
            level: Level::parse(&source, tuning, &|name| self.beside(name))?,
            source,
        })
    }

    /// Watches the file and the brains beside it, those that it uses and those that it might.
    pub fn watch(&self) -> FileWatcher {
        let LevelFile::Disk(path) = self else {
            return FileWatcher::new(Vec::new());
        };
        FileWatcher::new(
            siblings(path, "csv")
                .take(100)
                .chain([path.clone()])
                .collect(),
        )
    }
}

/// The files with some extension in the same folder as `path`.
fn siblings(path: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let entries = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    entries.filter(move |other| {
        other
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case(extension))
            && other.is_file()
    })
}
