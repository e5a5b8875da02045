//! Files on disk: the player's folders, levels, and a designer's own resources.

mod draft_file;
mod file_watcher;
mod files;
mod levels;
mod progress;
mod resources;
mod settings;
mod store;

use std::path::{Path, PathBuf};

use anyhow::Context;
pub use draft_file::DraftFile;
pub use file_watcher::FileWatcher;
pub use files::{files_under, read_bytes, read_source, write_atomically};
pub use levels::{LevelFile, LoadedLevel};
pub use progress::{Medal, Progress, Record, RecordKey, read_replay};
pub use resources::Resources;
pub use settings::{Settings, Slider};
pub use store::Store;

/// Where the player's own files live. Nothing is created until something is saved.
#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
    pub cache: PathBuf,
}

impl Folders {
    pub fn find() -> anyhow::Result<Folders> {
        let base = directories::BaseDirs::new().context("there is no home folder; set HOME")?;
        let [data, config, cache] =
            [base.data_dir(), base.config_dir(), base.cache_dir()].map(|it| it.join("rolly"));
        Ok(Folders {
            data,
            config,
            cache,
        })
    }

    /// All in one folder, for tests and tools.
    pub fn within(folder: &Path) -> Folders {
        let [data, config, cache] =
            ["data", "config", "cache"].map(|name| folder.join(name).join("rolly"));
        Folders {
            data,
            config,
            cache,
        }
    }

    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub fn progress(&self) -> Store<Progress> {
        Store::open(self.data.join("progress.json"))
    }

    pub fn settings(&self) -> Store<Settings> {
        Store::open(self.config.join("settings.json"))
    }

    pub fn resources(&self) -> PathBuf {
        self.data.join("resources")
    }
}
