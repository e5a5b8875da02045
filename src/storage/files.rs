//! Listing files, reading within a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use walkdir::{DirEntry, WalkDir};

use crate::text::{self, Problems, Source};

/// Bytes in a mebibyte, the unit that limits are given in.
pub const MIB: usize = 1 << 20;

/// Reads a whole file. Fails if it is larger than `limit` bytes, without reading the rest.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Problems> {
    // Read one extra byte, to tell a file that is too large from one that just fits.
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

/// Reads and decodes a text file, within the size limit for text files.
pub fn read_source(path: &Path) -> Result<Source, Problems> {
    let bytes = read_bytes(path, text::MAX_BYTES)?;
    Ok(Source::decode(path.display().to_string(), &bytes))
}

/// Writes a file in one step, so that a crash leaves either the old contents or the new. Creates
/// the file's folder if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = open_atomically(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Opens a file whose contents replace those at `path` only once it is committed.
pub fn open_atomically(path: &Path) -> io::Result<AtomicWriteFile> {
    // Write to a symbolic link's target, not over the link. A new file keeps its path as given.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // The write ends in a rename, which would otherwise replace even a read-only file.
    if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    create_folder_for(&path)?;
    AtomicWriteFile::open(path)
}

/// Creates the parent folder of `file`, if it is missing.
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

/// Whether `path` ends in `extension`, ignoring letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Every file in and below `folder`, sorted by name, except hidden ones. Anything missing or
/// unreadable is skipped. Given a file instead of a folder, it returns that file.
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

/// Whether the entry's name starts with a dot. The folder that the walk starts from never counts as
/// hidden, since the caller asked for it.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
}

/// The files with `extension` in the folder that holds `path`, in no particular order. `path`
/// itself can be among them.
pub fn files_beside(path: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let folder = match path.parent() {
        // The parent of a bare file name is the empty path, which cannot be listed.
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
