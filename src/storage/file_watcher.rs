//! Noticing that files have changed.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use super::files_under;

/// Looks at some files and folders a few times a second. Unlike notifications from the system, this
/// also works for folders that do not exist yet, network drives, and editors that save by renaming.
pub struct FileWatcher {
    paths: Vec<PathBuf>,
    stamps: Vec<FileStamp>,
    last_checked: Instant,
}

impl FileWatcher {
    /// Soon enough for a saved file to seem to reload at once.
    const POLL_INTERVAL: Duration = Duration::from_millis(200);

    /// Starts watching `paths`, which may be files or folders and need not exist. It looks at the
    /// disk now, so only later changes are reported.
    pub fn new(paths: Vec<PathBuf>) -> FileWatcher {
        FileWatcher {
            stamps: stamps_under(&paths),
            paths,
            last_checked: Instant::now(),
        }
    }

    /// Whether any watched file has been written, added or removed since the last check. It looks
    /// at the disk at most once in each `POLL_INTERVAL`, and returns `false` in between.
    pub fn poll_changed(&mut self) -> bool {
        self.last_checked.elapsed() >= Self::POLL_INTERVAL && self.check_now()
    }

    /// Looks at the disk at once, and returns whether any watched file has been written, added or
    /// removed since the last check.
    pub fn check_now(&mut self) -> bool {
        let stamps = stamps_under(&self.paths);
        let changed = stamps != self.stamps;
        self.stamps = stamps;
        self.last_checked = Instant::now();
        changed
    }
}

/// Enough about a file to tell that it has changed without reading it.
#[derive(PartialEq)]
struct FileStamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

impl FileStamp {
    fn of(path: PathBuf) -> Option<FileStamp> {
        let metadata = fs::metadata(&path).ok()?;
        Some(FileStamp {
            path,
            length: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

/// The path, size and modification time of every file at or below `paths`.
fn stamps_under(paths: &[PathBuf]) -> Vec<FileStamp> {
    paths
        .iter()
        .flat_map(|path| files_under(path))
        .filter_map(FileStamp::of)
        .collect()
}
