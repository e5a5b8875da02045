//! Finding and listing files, and reading them within a limit.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::file_kind::FileKind;
use crate::terminal::plain_line;
use crate::text::{self, MIB, Problems, Source};

pub const LEVEL_EXTENSION: &str = "toml";
pub const CSV_EXTENSION: &str = "csv";

/// Reads a whole file. Fails if it is larger than `limit` bytes, without reading the rest.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Problems> {
    let (_, contents) = open(path)?;
    read_within(contents, limit, path)
}

/// Reads a whole text file, without decoding it. Fails for any other kind of file, saying what it
/// is.
pub fn read_text_bytes(path: &Path) -> Result<Vec<u8>, Problems> {
    match open(path)? {
        (FileKind::Empty | FileKind::Text, contents) => {
            read_within(contents, text::MAX_BYTES, path)
        }
        (other, _) => Err(other.mistaken_for("text that Rolly can read", path)),
    }
}

/// Reads and decodes a text file, within the size limit for text files.
pub fn read_source(path: &Path) -> Result<Source, Problems> {
    let bytes = read_text_bytes(path)?;
    Ok(Source::decode(plain_line(path.display()), &bytes))
}

/// What kind of file `path` is, if it can be read.
pub fn kind_of(path: &Path) -> Option<FileKind> {
    let (kind, _contents) = open(path).ok()?;
    Some(kind)
}

/// Opens a replay for reading. Fails for any other kind of file, saying what it is.
pub fn open_replay(path: &Path) -> Result<impl Read + use<>, Problems> {
    match open(path)? {
        (FileKind::Replay, contents) => Ok(contents),
        (other, _) => Err(other.mistaken_for("a Rolly replay", path)),
    }
}

/// Opens a file, and returns its kind and a reader of all its contents. Nothing is read twice,
/// since the file may be a pipe.
fn open(path: &Path) -> Result<(FileKind, impl Read + use<>), Problems> {
    let mut file = File::open(path).map_err(|error| cannot_read(path, error))?;
    let start =
        read_start(&mut file, FileKind::SAMPLE_BYTES).map_err(|error| cannot_read(path, error))?;
    Ok((FileKind::of(&start), Cursor::new(start).chain(file)))
}

/// Reads the `contents` of the file at `path`, unless they are more than `limit` bytes.
fn read_within(contents: impl Read, limit: usize, path: &Path) -> Result<Vec<u8>, Problems> {
    // Read one extra byte, to tell a file that is too large from one that just fits.
    let bytes = read_start(contents, limit + 1).map_err(|error| cannot_read(path, error))?;
    if bytes.len() > limit {
        let cause = format!("the file is larger than the limit of {} MiB", limit / MIB);
        return Err(problem_with(path, cause));
    }
    Ok(bytes)
}

fn cannot_read(path: &Path, error: io::Error) -> Problems {
    problem_with(path, format!("cannot read the file: {error}"))
}

/// A problem with the file at `path` as a whole.
pub fn problem_with(path: &Path, cause: impl Display) -> Problems {
    Problems::of_file(plain_line(path.display()), cause)
}

/// The first `length` bytes of a file, or all of a shorter one.
fn read_start(file: impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `path` made absolute, with every symbolic link followed. Neither the file nor its folder need
/// exist.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    if is_windows_device(&path) {
        return Ok(path);
    }
    let missing = match fs::canonicalize(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => error,
        result => return result,
    };
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(missing);
    };
    let folder = real_path(folder)?;
    match fs::read_link(folder.join(name)) {
        // A link to a file that does not exist yet.
        Ok(target) => real_path(&folder.join(target)),
        Err(_) => Ok(folder.join(name)),
    }
}

/// Whether `path` leads to a pipe, a device or the like, which must stay in place.
pub fn is_stream(path: &Path) -> bool {
    is_windows_device(path)
        || fs::metadata(path).is_ok_and(|node| !node.is_file() && !node.is_dir())
}

/// Whether `path` is one such as `NUL` or a named pipe, of which Windows gives no metadata.
fn is_windows_device(path: &Path) -> bool {
    cfg!(windows)
        && std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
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

/// Whether `path` is named as a level, a brain or another file that people write by hand.
pub fn is_designers_file(path: &Path) -> bool {
    has_extension(path, LEVEL_EXTENSION) || has_extension(path, CSV_EXTENSION)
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

/// The files that `is_wanted` picks from the folder that holds `path`, sorted by name, except
/// hidden ones. `path` itself can be among them.
pub fn files_beside(path: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let folder = match path.parent() {
        // The parent of a bare file name is the empty path, which cannot be listed.
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    let mut files: Vec<PathBuf> = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(1)
        .into_iter()
        .filter_map(Result::ok)
        .filter(|entry| !is_hidden(entry))
        .map(|entry| path.with_file_name(entry.file_name()))
        .filter(|other| is_wanted(other) && other.is_file())
        .collect();
    files.sort();
    files
}
