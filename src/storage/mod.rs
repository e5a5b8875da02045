//! Files on disk: the player's folders, levels, and a designer's own resources.

mod draft_file;
mod file_watcher;
mod files;
mod levels;
mod progress;
mod replays;
mod resources;
mod settings;
mod store;

use std::path::{Path, PathBuf};

use anyhow::Context;
pub use draft_file::DraftFile;
pub use file_watcher::FileWatcher;
pub use files::{files_under, read_bytes, read_source, write_atomically};
pub use levels::{LevelFile, LoadedLevel};
pub use progress::{Medal, Progress, Record, RecordKey};
pub use replays::{read_replay, write_replay};
pub use resources::Resources;
pub use settings::{Settings, Slider};
pub use store::Store;

/// The game's own folder within each of the system's.
const GAME_FOLDER: &str = "rolly";

/// Where the player's own files live. Nothing is created until something is saved.
#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
    pub cache: PathBuf,
}

impl Folders {
    /// The game's folders within this system's standard data, config and cache folders.
    pub fn find() -> anyhow::Result<Folders> {
        let base = directories::BaseDirs::new().context("there is no home folder; set HOME")?;
        Ok(Folders {
            data: base.data_dir().join(GAME_FOLDER),
            config: base.config_dir().join(GAME_FOLDER),
            cache: base.cache_dir().join(GAME_FOLDER),
        })
    }

    /// Puts the data, config and cache folders all under `folder`, for tests and tools.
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

    /// Reads the player's progress.
    pub fn open_progress(&self) -> Store<Progress> {
        Store::open(self.data.join("progress.json"))
    }

    /// Reads the player's settings.
    pub fn open_settings(&self) -> Store<Settings> {
        Store::open(self.config.join("settings.json"))
    }
}
