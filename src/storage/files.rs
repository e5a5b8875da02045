//! Reading within a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::text::{MAX_BYTES, Problems, Source};

/// Reads a file of at most `limit` bytes. It stops there, however much more there is.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Problems> {
    let mut bytes = Vec::new();
    let cause = match File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
    {
        Ok(length) if length <= limit => return Ok(bytes),
        Ok(_) => format!("the file is larger than the limit of {} MiB", limit >> 20),
        Err(error) => format!("cannot read the file: {error}"),
    };
    Err(Problems::of_file(path.display(), cause))
}

pub fn read_source(path: &Path) -> Result<Source, Problems> {
    Ok(Source::decode(
        path.display().to_string(),
        &read_bytes(path, MAX_BYTES)?,
    ))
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
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Every file in and below a folder, sorted, except hidden ones. A missing folder has none.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
    };
    let walk = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let entries = walk.filter_entry(|entry| !hidden(entry)).flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
        .collect()
}
