//! The game's data: the built-in files, under whatever a designer has put in their own folder.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::MIB;
use super::{FileWatcher, Folders, files_under, read_bytes, read_source, write_atomically};
use crate::mode::GameData;
use crate::text::{NO_PLACE, Problem, Problems, Source, suggest};
use crate::tuning::{Aiming, Overrides, RESOURCES};

pub struct Resources {
    /// The last good data.
    pub data: Arc<GameData>,
    /// What is wrong with the files as they are now.
    pub problems: Problems,
    /// Goes up each time that the files change and are good.
    pub version: u32,
    folder: PathBuf,
    watcher: FileWatcher,
}

impl Resources {
    /// Loads the game's data, with the files in the player's resources folder overriding the
    /// built-in ones, and starts watching that folder. If those files have problems, it keeps the
    /// problems and uses the built-in data alone.
    pub fn open(folders: &Folders) -> Resources {
        let folder = folders.resources();
        let watcher = FileWatcher::new(vec![folder.clone()]);
        let (data, problems) = match load_folder(&folder) {
            Ok(data) => (data, Problems::default()),
            Err(problems) => (GameData::built_in(), problems),
        };
        Resources {
            data: Arc::new(data),
            problems,
            version: 0,
            folder,
            watcher,
        }
    }

    /// Loads the game's data once, with the player's overrides. Unlike [`Resources::open`], it
    /// fails on a problem instead of falling back on the built-in data.
    pub fn load_data(folders: &Folders) -> Result<GameData, Problems> {
        load_folder(&folders.resources())
    }

    /// Reloads the resource files if any has changed on disk. If they are good, it raises
    /// `version`, which tells users of the data that it is new. If not, it records their problems
    /// and keeps the last good data. It looks at the disk only a few times a second.
    pub fn refresh(&mut self) {
        if !self.watcher.poll_changed() {
            return;
        }
        self.reload();
        if self.problems.is_empty() {
            self.version += 1;
        }
    }

    /// Loads the resource files again. If they have problems, it records those and keeps the last
    /// good data.
    fn reload(&mut self) {
        match load_folder(&self.folder) {
            Ok(data) => {
                self.data = Arc::new(data);
                self.problems = Problems::default();
            }
            Err(problems) => self.problems = problems,
        }
    }

    /// Saves the enemies' aim settings to `aim.toml` in the player's resources folder, keeping the
    /// file's comments, and reloads the data. Returns the file's path. `version` is not raised, so
    /// that a game in progress does not restart.
    pub fn save_aiming(&mut self, aiming: Aiming) -> io::Result<PathBuf> {
        let path = self.folder.join("aim.toml");
        // A missing or unreadable file counts as empty.
        let old_text = read_source(&path)
            .map(|source| source.text)
            .unwrap_or_default();
        write_atomically(&path, aiming.write_over(&old_text).as_bytes())?;
        // Let the watcher see this write now, so that `refresh` does not take it for an edit.
        self.watcher.check_now();
        self.reload();
        Ok(path)
    }

    /// The bytes of the player's replacement for a binary resource, such as a font, or `None` if
    /// there is no replacement. `path` is relative to the resources folder.
    pub fn read_override(&self, path: &str) -> Option<Result<Vec<u8>, Problems>> {
        /// Enough for a font that covers Chinese, Japanese and Korean.
        const MAX_BINARY_BYTES: usize = 64 * MIB;
        let path = self.folder.join(path);
        if !path.is_file() {
            return None;
        }
        Some(read_bytes(&path, MAX_BINARY_BYTES))
    }
}

/// The built-in data, overridden by the TOML and CSV files in and below `folder`. Fails on a file
/// that has problems, or whose name the game does not know.
fn load_folder(folder: &Path) -> Result<GameData, Problems> {
    let mut overrides = Overrides::new();
    for path in files_under(folder) {
        let name = resource_name(&path, folder);
        let is_data = name.ends_with(".toml") || name.ends_with(".csv");
        if !is_data {
            continue;
        }
        // A brain (an enemy AI sheet) may have any name. Other files must replace a built-in one.
        let is_brain = name.starts_with("brains/") && name.ends_with(".csv");
        if !is_brain && RESOURCES.get_file(&name).is_none() {
            return Err(unknown_resource(&path, &name));
        }
        overrides.insert(name, read_source(&path)?);
    }
    GameData::load(&overrides)
}

/// A file's path within `folder`, in lower case and with `/` on every system.
fn resource_name(path: &Path, folder: &Path) -> String {
    let relative = path.strip_prefix(folder).unwrap_or(path);
    let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/").to_lowercase()
}

/// The error for a file in the resources folder whose `name` matches no built-in resource.
fn unknown_resource(path: &Path, name: &str) -> Problems {
    let known_names = RESOURCES
        .files()
        .map(|file| file.path().display().to_string())
        // A pattern, since a brain (an enemy AI sheet) may have any name.
        .chain(["brains/NAME.csv".into()]);
    let fix = suggest(name, known_names);
    let problem = Problem::new(NO_PLACE, "the game has no resource of this name").with_fix(fix);
    Problems::one(&Source::new(path.display().to_string(), ""), problem)
}
