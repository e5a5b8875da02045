//! Files on disk: the player's folders, levels, and a designer's own resources.

mod draft_file;
mod file_kind;
mod file_watcher;
mod files;
mod levels;
mod progress;
mod replays;
mod resources;
mod settings;
mod store;
mod write;

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Context;
use directories::BaseDirs;
pub use draft_file::DraftFile;
pub use file_kind::FileKind;
pub use file_watcher::FileWatcher;
use files::files_beside;
pub use files::{
    CSV_EXTENSION, files_under, has_extension, is_designers_file, is_stream, kind_of, read_bytes,
    read_source, real_path,
};
pub use levels::{LevelFile, LoadedLevel};
pub use progress::{Medal, Progress, Record, RecordKey};
pub use replays::{read_replay, write_replay};
pub use resources::Resources;
pub use settings::{Settings, Slider};
pub use store::Store;
pub use write::{check_writable, check_writable_in_place, write_atomically, write_atomically_with};

/// The game's own folder within each of the system's.
const GAME_FOLDER: &str = "rolly";
/// The environment variable that puts all of the game's folders under one.
const HOME_VARIABLE: &str = "ROLLY_HOME";

/// Where the player's own files live. Nothing is created until something is saved.
#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
    pub cache: PathBuf,
}

impl Folders {
    /// The game's folders within `ROLLY_HOME` or, if that is unset or empty, within this system's
    /// standard data, config and cache folders.
    pub fn find() -> anyhow::Result<Folders> {
        if let Some(home) = env::var_os(HOME_VARIABLE)
            && !home.is_empty()
        {
            return Ok(Folders::within(&expanded(Path::new(&home))?));
        }
        let base = system_folders()?;
        Ok(Folders {
            data: base.data_dir().join(GAME_FOLDER),
            config: base.config_dir().join(GAME_FOLDER),
            cache: base.cache_dir().join(GAME_FOLDER),
        })
    }

    /// Puts the data, config and cache folders all under `folder`.
    pub fn within(folder: &Path) -> Folders {
        Folders {
            data: folder.join("data").join(GAME_FOLDER),
            config: folder.join("config").join(GAME_FOLDER),
            cache: folder.join("cache").join(GAME_FOLDER),
        }
    }

    /// The folder of the player's own levels.
    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    /// The folder whose files override the built-in resources.
    pub fn resources(&self) -> PathBuf {
        self.data.join("resources")
    }

    /// The folder of the editor's spare copies.
    pub fn unsaved(&self) -> PathBuf {
        self.data.join("unsaved")
    }

    /// Reads the player's progress.
    pub fn open_progress(&self) -> Store<Progress> {
        Store::open(self.progress_path())
    }

    /// Reads the player's settings.
    pub fn open_settings(&self) -> Store<Settings> {
        Store::open(self.settings_path())
    }

    fn progress_path(&self) -> PathBuf {
        self.data.join("progress.json")
    }

    fn settings_path(&self) -> PathBuf {
        self.config.join("settings.json")
    }

    /// Every file that the game keeps for the player, or reads from these folders. The saves are
    /// listed even if they do not exist yet.
    pub fn kept_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for save in [self.progress_path(), self.settings_path()] {
            files.extend(files_beside(&save, |other| is_copy_of(&save, other)));
            files.push(save);
        }
        let replays = files_under(&self.data.join("replays"));
        files.extend(
            replays
                .into_iter()
                .filter(|path| RecordKey::names_a_replay(path)),
        );
        let levels = files_under(&self.levels());
        files.extend(levels.into_iter().filter(|path| is_designers_file(path)));
        files.extend(files_under(&self.resources()));
        files
    }
}

/// Whether `other` is named as a spare or a damaged copy of `save`, which add an extension.
fn is_copy_of(save: &Path, other: &Path) -> bool {
    other.file_stem() == save.file_name()
}

fn system_folders() -> anyhow::Result<BaseDirs> {
    BaseDirs::new().with_context(|| format!("there is no home folder; set HOME or {HOME_VARIABLE}"))
}

/// `path` made absolute. A leading `~` stands for the home folder, as it would in a shell.
fn expanded(path: &Path) -> anyhow::Result<PathBuf> {
    match path.strip_prefix("~") {
        Ok(below_home) => Ok(system_folders()?.home_dir().join(below_home)),
        Err(_) => Ok(std::path::absolute(path)?),
    }
}
