//! Noticing that files have changed.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use super::files_under;

/// Looks at some files and folders a few times a second. Unlike notifications from the system, this
/// also works for folders that do not exist yet, network drives, and editors that save by renaming.
pub struct FileWatcher {
    list_files: Box<dyn Fn() -> Vec<PathBuf>>,
    stamps: Vec<FileStamp>,
    next_poll: Instant,
}

impl FileWatcher {
    /// Soon enough for a saved file to seem to reload at once.
    const MIN_POLL_INTERVAL: Duration = Duration::from_millis(200);
    const MAX_POLL_INTERVAL: Duration = Duration::from_secs(2);
    /// The wait after a look, as a multiple of the time that it took, so that a crowded folder or a
    /// slow drive costs few frames.
    const WAIT_PER_LOOK: u32 = 30;

    /// Starts watching `paths`, which may be files or folders and need not exist. It looks at the
    /// disk now, so only later changes are reported.
    pub fn new(paths: Vec<PathBuf>) -> FileWatcher {
        FileWatcher::of_listing(move || paths.iter().flat_map(|path| files_under(path)).collect())
    }

    /// Starts watching whichever files `list_files` returns at each look, in a steady order.
    pub fn of_listing(list_files: impl Fn() -> Vec<PathBuf> + 'static) -> FileWatcher {
        let mut watcher = FileWatcher {
            list_files: Box::new(list_files),
            stamps: Vec::new(),
            next_poll: Instant::now(),
        };
        watcher.check_now();
        watcher
    }

    /// Whether any watched file has been written, added or removed since the last check. It looks
    /// at the disk a few times a second at most, and returns `false` in between.
    pub fn poll_changed(&mut self) -> bool {
        Instant::now() >= self.next_poll && self.check_now()
    }

    /// Looks at the disk at once, and returns whether any watched file has been written, added or
    /// removed since the last check.
    pub fn check_now(&mut self) -> bool {
        let began = Instant::now();
        let files = (self.list_files)();
        let stamps: Vec<FileStamp> = files.into_iter().filter_map(FileStamp::of).collect();
        let changed = stamps != self.stamps;
        self.stamps = stamps;

        let wait = began.elapsed() * Self::WAIT_PER_LOOK;
        let wait = wait.clamp(Self::MIN_POLL_INTERVAL, Self::MAX_POLL_INTERVAL);
        self.next_poll = Instant::now() + wait;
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
