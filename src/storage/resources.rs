//! The game's data: the built-in files, under whatever a designer has put in their own folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::{FileWatcher, Folders, files_under, read_bytes, read_source, write_atomically};
use crate::mode::GameData;
use crate::text::{MIB, NO_PLACE, Problem, Problems, Source, suggest};
use crate::tuning::{Aiming, Overrides, RESOURCES, is_rule_file};

/// While the resources folder holds a file of this name, its rule files are not read. Being there,
/// it reaches every command and every running copy of the game, and is seen by whoever edits them.
const SWITCH_FILE: &str = "own-rules-are-off.txt";
const SWITCH_TEXT: &str = "While this file is here, Rolly plays by its standard rules.\n\
    To use the rules in this folder again, delete it, or switch them on in Settings.\n";

pub struct Resources {
    /// The last good data.
    pub data: Arc<GameData>,
    /// The files by which `data` departs from the standard rules, if it does.
    pub own_rules: Option<OwnRules>,
    /// Whether the player has set their own rules aside.
    pub own_rules_are_off: bool,
    /// What is wrong with the files as they are now.
    pub problems: Problems,
    /// Goes up each time that the files change and are good.
    pub version: u32,
    folder: PathBuf,
    watcher: FileWatcher,
}

/// How the rules in force differ from the standard ones.
pub struct OwnRules {
    /// The files that change them, by their paths within the resources folder.
    pub files: Vec<String>,
    /// The data as it would be without those, under which the standard records were set.
    pub standard_data: GameData,
}

impl OwnRules {
    /// `None` if `data` plays by the standard rules.
    fn of(data: &GameData) -> Result<Option<OwnRules>, Problems> {
        let changed = data.tuning.changed_rule_files();
        let files: Vec<String> = changed.map(|(path, _)| path.clone()).collect();
        if files.is_empty() {
            return Ok(None);
        }
        let mut overrides = data.tuning.overrides.clone();
        overrides.retain(|path, _| !is_rule_file(path));
        Ok(Some(OwnRules {
            files,
            standard_data: GameData::load(&overrides)?,
        }))
    }
}

impl Resources {
    /// Loads the game's data, with the files in the player's resources folder overriding the
    /// built-in ones, and starts watching that folder. If those files have problems, it keeps the
    /// problems and uses the built-in data alone.
    pub fn open(folders: &Folders) -> Resources {
        let folder = folders.resources();
        let watcher = FileWatcher::new(vec![folder.clone()]);
        let (data, own_rules, problems) = match load_with_own_rules(&folder) {
            Ok((data, own_rules)) => (data, own_rules, Problems::default()),
            Err(problems) => (GameData::built_in(), None, problems),
        };
        Resources {
            data: Arc::new(data),
            own_rules,
            own_rules_are_off: own_rules_are_off(&folder),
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

    /// Reloads the resource files if any has changed on disk. It looks at the disk only a few times
    /// a second.
    pub fn refresh(&mut self) {
        if self.watcher.poll_changed() {
            self.reload_as_new_version();
        }
    }

    /// Loads the resource files again. If they are good, it raises `version`, which tells users of
    /// the data that it is new.
    fn reload_as_new_version(&mut self) {
        self.reload();
        if self.problems.is_empty() {
            self.version += 1;
        }
    }

    /// Loads the resource files again. If they have problems, it records those and keeps the last
    /// good data.
    fn reload(&mut self) {
        self.own_rules_are_off = own_rules_are_off(&self.folder);
        match load_with_own_rules(&self.folder) {
            Ok((data, own_rules)) => {
                self.data = Arc::new(data);
                self.own_rules = own_rules;
                self.problems = Problems::default();
            }
            Err(problems) => self.problems = problems,
        }
    }

    /// Whether there may be rules of the player's own to switch off or on. Broken files count.
    pub fn can_switch_own_rules(&self) -> bool {
        self.own_rules.is_some() || self.own_rules_are_off || !self.problems.is_empty()
    }

    /// Sets the player's own rules aside, or brings them back. Their files are not touched.
    pub fn switch_own_rules(&mut self) -> Result<(), Problems> {
        let path = self.folder.join(SWITCH_FILE);
        let switched = if self.own_rules_are_off {
            fs::remove_file(&path)
        } else {
            write_atomically(&path, SWITCH_TEXT.as_bytes())
        };
        switched.map_err(|error| cannot_write(&path, error))?;
        self.watcher.check_now();
        self.reload_as_new_version();
        Ok(())
    }

    /// Saves the enemies' aim settings to `aim.toml` in the player's resources folder, keeping the
    /// file's comments, and reloads the data. Returns the file's path. `version` is not raised, so
    /// that a game in progress does not restart.
    ///
    /// It fails, and leaves the file alone, unless that file is in force. Otherwise values would be
    /// overwritten that the player has not been playing with.
    pub fn save_aiming(&mut self, aiming: Aiming) -> Result<PathBuf, Problems> {
        let path = self.path_of(Aiming::FILE_NAME);
        if own_rules_are_off(&self.folder) {
            let cause = "your own rules are off; switch them on in Settings first";
            return Err(Problems::of_file(path.display(), cause));
        }
        let on_disk = load_folder(&self.folder)?;
        // Not `exists`, which takes a broken link for no file.
        let is_new = path.symlink_metadata().is_err();
        let old = if is_new {
            Source::new(path.display().to_string(), "")
        } else {
            read_source(&path)?
        };
        // Records are found by the file's text, so the same values must not be written anew.
        if is_new || aiming != on_disk.tuning.aiming {
            let text = aiming.write_over(&old)?;
            write_atomically(&path, text.as_bytes()).map_err(|error| cannot_write(&path, error))?;
            // Let the watcher see this write now, so that `refresh` does not take it for an edit.
            self.watcher.check_now();
            self.reload();
        }
        Ok(path)
    }

    /// The player's file for the resource called `name`, in whatever letter case it has, or else
    /// where a new one belongs.
    fn path_of(&self, name: &str) -> PathBuf {
        files_under(&self.folder)
            .into_iter()
            .rfind(|path| resource_name(path, &self.folder) == name)
            .unwrap_or_else(|| self.folder.join(name))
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

fn cannot_write(path: &Path, error: io::Error) -> Problems {
    Problems::of_file(path.display(), format!("cannot write the file: {error}"))
}

fn own_rules_are_off(folder: &Path) -> bool {
    folder.join(SWITCH_FILE).exists()
}

fn load_with_own_rules(folder: &Path) -> Result<(GameData, Option<OwnRules>), Problems> {
    let data = load_folder(folder)?;
    let own_rules = OwnRules::of(&data)?;
    Ok((data, own_rules))
}

/// The built-in data, overridden by the TOML and CSV files in and below `folder`, less any rule
/// files that are switched off. Fails on a file that has problems, or whose name the game does not
/// know.
fn load_folder(folder: &Path) -> Result<GameData, Problems> {
    let skips_rules = own_rules_are_off(folder);
    let mut overrides = Overrides::new();
    for path in files_under(folder) {
        let name = resource_name(&path, folder);
        let is_data = name.ends_with(".toml") || name.ends_with(".csv");
        if !is_data || (skips_rules && is_rule_file(&name)) {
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
