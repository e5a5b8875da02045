//! Noticing that files have changed.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use super::files_under;

/// Looks at some files and folders a few times a second. Unlike notifications from the system, this
/// also works for folders that do not exist yet, network drives, and editors that save by renaming.
pub struct FileWatcher {
    paths: Vec<PathBuf>,
    stamps: Vec<(PathBuf, u64, Option<SystemTime>)>,
    looked: Instant,
}

impl FileWatcher {
    const INTERVAL: Duration = Duration::from_millis(200);

    pub fn new(paths: Vec<PathBuf>) -> FileWatcher {
        let mut watch = FileWatcher {
            paths,
            stamps: Vec::new(),
            looked: Instant::now(),
        };
        watch.look();
        watch
    }

    /// Whether anything has been written, added or removed since this last said so.
    pub fn changed(&mut self) -> bool {
        self.looked.elapsed() >= Self::INTERVAL && self.look()
    }

    /// Like [`FileWatcher::changed`], without waiting for the interval.
    pub fn look(&mut self) -> bool {
        let stamp = |path: PathBuf| {
            fs::metadata(&path)
                .ok()
                .map(|file| (path, file.len(), file.modified().ok()))
        };
        let stamps = self
            .paths
            .iter()
            .flat_map(|path| files_under(path))
            .filter_map(stamp)
            .collect();
        self.looked = Instant::now();
        std::mem::replace(&mut self.stamps, stamps) != self.stamps
    }
}
