//! Finding level files, in the binary and on disk.

use std::path::{Path, PathBuf};

use anyhow::bail;
use include_dir::{Dir, File, include_dir};
use strum::IntoEnumIterator;

use super::files::{
    CSV_EXTENSION, LEVEL_EXTENSION, files_beside, has_extension, is_designers_file, read_text_bytes,
};
use super::{FileWatcher, Folders, files_under, read_source};
use crate::level::{Level, ModeKind};
use crate::mode::GameData;
use crate::terminal::plain_line;
use crate::text::{NO_PLACE, Problem, Problems, Source, composed, excerpt, same_name, suggest};

/// Holds a folder for each mode, as `build.rs` gathered them from `levels/`.
static BUILT_IN_LEVELS: Dir = include_dir!("$OUT_DIR/levels");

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
        let Some(folder) = BUILT_IN_LEVELS.get_dir(mode.to_string()) else {
            return Vec::new();
        };
        let mut files: Vec<_> = folder.files().collect();
        files.sort_by_key(|file| file.path());
        files.into_iter().map(LevelFile::BuiltIn).collect()
    }

    /// The level files in and below a folder.
    pub fn under(folder: &Path) -> Vec<LevelFile> {
        files_under(folder)
            .into_iter()
            .filter(|path| has_extension(path, LEVEL_EXTENSION))
            .map(LevelFile::Disk)
            .collect()
    }

    /// Finds the level that a command-line argument names. An existing file comes first, then a
    /// built-in level, then a level in the player's folder.
    pub fn find(name: &Path, folders: &Folders) -> anyhow::Result<LevelFile> {
        if name.exists() && !name.is_dir() {
            return Ok(LevelFile::Disk(name.to_owned()));
        }
        let name = name.to_string_lossy();
        let mut known: Vec<LevelFile> = ModeKind::iter().flat_map(Self::built_in).collect();
        known.extend(Self::under(&folders.levels()));
        if let Some(file) = known.iter().find(|file| file.is_called(&name)) {
            return Ok(file.clone());
        }
        // A path need not exist: reading it gives a better error, and the editor can create it.
        let looks_like_path = name.contains(['/', '\\', '.']);
        if looks_like_path {
            return Ok(LevelFile::Disk(name.as_ref().into()));
        }
        let suggestion = suggest(&name, known.iter().map(Self::slug));
        bail!("there is no level `{}`; {suggestion}", excerpt(&name))
    }

    /// Whether `name` refers to this level. The built-in `2-3-thin-ice.toml` answers to its stem
    /// "2-3-thin-ice", its number "2-3" and its slug "thin-ice".
    fn is_called(&self, name: &str) -> bool {
        // A blank name would match the empty slug of a level whose file name is only a number.
        if name.trim().is_empty() {
            return false;
        }
        let name = &composed(name);
        same_name(&composed(&self.stem()), name)
            || self.number().is_some_and(|number| same_name(&number, name))
            || same_name(&self.slug(), name)
    }

    fn path(&self) -> &Path {
        match self {
            LevelFile::BuiltIn(file) => file.path(),
            LevelFile::Disk(path) => path,
        }
    }

    /// The file's name without its extension: "2-3-thin-ice" for `2-3-thin-ice.toml`.
    pub fn stem(&self) -> String {
        let stem = self.path().file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }

    /// Whether this is one of the campaign's levels, which are the built-in ones with a number.
    pub fn is_in_campaign(&self) -> bool {
        self.number().is_some()
    }

    /// The number that starts a built-in level's file name: "2-3" for `2-3-thin-ice.toml`. `None`
    /// if the name has no number, or the level is on disk.
    pub fn number(&self) -> Option<String> {
        if matches!(self, LevelFile::Disk(_)) {
            return None;
        }
        let prefix: String = self
            .stem()
            .chars()
            .take_while(|&letter| letter.is_ascii_digit() || letter == '-')
            .collect();
        let number = prefix.trim_end_matches('-');
        if number.is_empty() {
            return None;
        }
        Some(number.into())
    }

    /// The file's stem without a built-in level's number: "thin-ice" for `2-3-thin-ice.toml`.
    pub fn slug(&self) -> String {
        let stem = self.stem();
        let number = self.number().unwrap_or_default();
        let after_number = &stem[number.len()..];
        after_number.trim_start_matches('-').into()
    }

    /// The level after this one in the campaign or, for a level on disk, the next in its folder by
    /// file name. `None` after the last, and for a built-in level of another mode.
    pub fn next(&self) -> Option<LevelFile> {
        match self {
            LevelFile::BuiltIn(_) => {
                let campaign = Self::built_in(ModeKind::Campaign);
                let index = campaign.iter().position(|file| file == self)?;
                campaign.get(index + 1).cloned()
            }
            LevelFile::Disk(path) => {
                files_beside(path, |other| has_extension(other, LEVEL_EXTENSION))
                    .into_iter()
                    .find(|other| other.file_name() > path.file_name())
                    .map(LevelFile::Disk)
            }
        }
    }

    /// The file's path, for messages. Control characters are replaced, so that it is safe to print.
    pub fn name(&self) -> String {
        match self {
            LevelFile::BuiltIn(file) => format!("levels/{}", file.path().display()),
            LevelFile::Disk(path) => plain_line(path.display()),
        }
    }

    /// The files on disk that playing this level may read: its own, and the levels and brains
    /// beside it.
    pub fn files_in_reach(&self) -> Vec<PathBuf> {
        let LevelFile::Disk(path) = self else {
            return Vec::new();
        };
        let mut files = vec![path.clone()];
        files.extend(files_beside(path, is_designers_file));
        files
    }

    /// The file's contents. Fails if a file on disk cannot be read, is not text, or is over the
    /// size limit.
    pub fn bytes(&self) -> Result<Vec<u8>, Problems> {
        match self {
            LevelFile::BuiltIn(file) => Ok(file.contents().to_vec()),
            LevelFile::Disk(path) => read_text_bytes(path),
        }
    }

    /// Reads the file and decodes it as text, labelled with the file's name for error messages.
    pub fn source(&self) -> Result<Source, Problems> {
        Ok(Source::decode(self.name(), &self.bytes()?))
    }

    /// Reads the file called `name` in the level's own folder, such as a brain (an enemy AI sheet)
    /// that the level names. Letter case counts only if several files differ by nothing else.
    /// `None` if the level is built in, or there is no regular file of that name. This is how a
    /// level on disk supplies [`crate::tuning::SiblingFiles`].
    pub fn read_sibling(&self, name: &str) -> Option<Result<Source, Problems>> {
        let LevelFile::Disk(path) = self else {
            return None;
        };
        let as_typed = path.with_file_name(name);
        if is_plain_file(&as_typed) {
            return Some(read_source(&as_typed));
        }
        let wanted = composed(name).to_lowercase();
        let found = files_beside(path, |other| {
            composed(&file_name_of(other)).to_lowercase() == wanted && is_plain_file(other)
        });
        match &found[..] {
            [] => None,
            [only] => Some(read_source(only)),
            [first, second, ..] => Some(Err(told_apart_only_by_case(first, second))),
        }
    }

    /// Reads and parses the level. Fails if it has any problem that stops it from being played.
    pub fn load(&self, data: &GameData) -> Result<LoadedLevel, Problems> {
        self.load_from(self.source()?, data)
    }

    /// Parses `source` as a playable level, as if it were this file's text: any brain files that it
    /// names are looked for beside this file.
    pub fn load_from(&self, source: Source, data: &GameData) -> Result<LoadedLevel, Problems> {
        let level = data.playable_level(&source, &|name| self.read_sibling(name))?;
        Ok(LoadedLevel { source, level })
    }

    /// Like [`LevelFile::load_from`], for a level that may be half built.
    pub fn load_for_test(&self, source: Source, data: &GameData) -> Result<LoadedLevel, Problems> {
        let level = data.testable_level(&source, &|name| self.read_sibling(name))?;
        Ok(LoadedLevel { source, level })
    }

    /// A watcher for the level's file and every brain file (enemy AI sheet) that is in its folder
    /// or comes to be, whether or not the level uses it. For a built-in level it watches nothing.
    pub fn watch(&self) -> FileWatcher {
        let LevelFile::Disk(path) = self.clone() else {
            return FileWatcher::new(Vec::new());
        };
        FileWatcher::of_listing(move || {
            let mut files = files_beside(&path, |other| has_extension(other, CSV_EXTENSION));
            files.push(path.clone());
            files
        })
    }
}

/// A symbolic link does not count: in a folder from someone else, it could point to any file.
fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|file| file.is_file())
}

fn file_name_of(path: &Path) -> String {
    plain_line(path.file_name().unwrap_or_default().display())
}

/// The error for two files that a level's name for a brain could equally mean.
fn told_apart_only_by_case(first: &Path, second: &Path) -> Problems {
    let cause = format!(
        "`{}` and `{}` differ only in letter case",
        file_name_of(first),
        file_name_of(second)
    );
    let problem = Problem::new(NO_PLACE, cause).with_fix("rename or remove one of them");
    Problems::one(&Source::new(plain_line(first.display()), ""), problem)
}
