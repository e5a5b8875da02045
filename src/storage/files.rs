//! Listing files, reading within a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use walkdir::{DirEntry, WalkDir};

use crate::replay::{self, Replay};
use crate::text::{self, Problems, Source};

/// Bytes in a mebibyte, the unit that limits are given in.
pub const MIB: usize = 1 << 20;

/// Reads a file of at most `limit` bytes. It stops there, however much more there is.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Problems> {
    // One byte more tells a file that is too large from one that just fits.
    let cause = match read_start(path, limit + 1) {
        Ok(bytes) if bytes.len() <= limit => return Ok(bytes),
        Ok(_) => format!("the file is larger than the limit of {} MiB", limit / MIB),
        Err(error) => format!("cannot read the file: {error}"),
    };
    Err(Problems::of_file(path.display(), cause))
}

/// The first `length` bytes of a file, or all of a shorter one.
fn read_start(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(length as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a text file.
pub fn read_source(path: &Path) -> Result<Source, Problems> {
    let bytes = read_bytes(path, text::MAX_BYTES)?;
    Ok(Source::decode(path.display().to_string(), &bytes))
}

pub fn read_replay(path: &Path) -> Result<Replay, Problems> {
    let bytes = read_bytes(path, replay::MAX_BYTES)?;
    Replay::from_bytes(&bytes).map_err(|cause| Problems::of_file(path.display(), cause))
}

/// Replaces a file in one step, so that a crash leaves either the old one or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is followed rather than replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    create_folder_for(&path)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Makes sure that the folder that `file` belongs in exists.
pub fn create_folder_for(file: &Path) -> io::Result<()> {
    match file.parent() {
        Some(folder) => fs::create_dir_all(folder),
        None => Ok(()),
    }
}

/// The first of `numbered_path(1)`, `numbered_path(2)` and so on where there is no file yet.
pub fn first_unused_path(numbered_path: impl Fn(u32) -> PathBuf) -> PathBuf {
    let mut number = 1;
    while numbered_path(number).exists() {
        number += 1;
    }
    numbered_path(number)
}

/// Whether `path` ends in `extension`, in either case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Every file in and below a folder, sorted, except hidden ones. A missing folder has none.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry))
        .filter_map(Result::ok)
        .filter(|entry| entry.file_type().is_file())
        .map(DirEntry::into_path)
        .collect()
}

/// The folder that a walk starts from never counts as hidden, since it was asked for by name.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
}

/// The files with some extension in the same folder as `path`, in no particular order.
pub fn files_beside(path: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    // A folder that cannot be read has no entries.
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries
        .filter_map(Result::ok)
        .map(|entry| entry.path())
        .filter(move |other| has_extension(other, extension) && other.is_file())
}
