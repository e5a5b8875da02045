//! Writing a file all or nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::files::{create_folder_for, first_unused_path, is_stream, real_path};

/// Writes a file in one step, so that a crash leaves either the old contents or the new. Creates
/// the file's folder if need be. A pipe or a device is written through, and a symbolic link is
/// followed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_atomically_with(path, |out| out.write_all(bytes))
}

/// As [`write_atomically`], for contents that `write` gives piece by piece.
pub fn write_atomically_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if is_stream(path) {
        let stream = File::options().write(true).open(path)?;
        return write_buffered(stream, write);
    }
    let path = real_path(path)?;
    check_replaceable(&path)?;
    create_folder_for(&path)?;
    match stand_in_for(&path) {
        None => replace(&path, write),
        Some(stand_in) => {
            replace(&stand_in, write)?;
            fs::rename(stand_in, path)
        }
    }
}

/// Finds out whether [`write_atomically`] could write `path`, and leaves nothing changed.
pub fn check_writable(path: &Path) -> io::Result<()> {
    check_replaceable(path)?;
    if is_stream(path) {
        // Opening a pipe would wait for its reader, and closing it would send that reader away.
        return Ok(());
    }
    let path = real_path(path)?;
    // Missing folders would be made, so the outermost of those is what must be creatable.
    let outermost = path
        .ancestors()
        .find(|place| place.parent().is_some_and(Path::exists))
        .unwrap_or(&path);
    let trial = stand_in_for(outermost).unwrap_or_else(|| outermost.to_owned());
    AtomicWriteFile::open(trial)?.discard()
}

/// Finds out whether the existing file at `path` could be opened for writing. Changes nothing.
pub fn check_writable_in_place(path: &Path) -> io::Result<()> {
    check_replaceable(path)?;
    File::options().append(true).open(path)?;
    Ok(())
}

/// Fails for what the rename that ends a write must not replace.
fn check_replaceable(path: &Path) -> io::Result<()> {
    let Ok(existing) = fs::metadata(path) else {
        return Ok(());
    };
    if existing.is_dir() {
        let kind = io::ErrorKind::IsADirectory;
        return Err(io::Error::new(kind, "it is a folder"));
    }
    if existing.permissions().readonly() {
        let kind = io::ErrorKind::PermissionDenied;
        return Err(io::Error::new(kind, "the file is read-only"));
    }
    Ok(())
}

/// A short name to write under first, if that of `path` leaves no room for the letters that mark
/// its temporary file.
fn stand_in_for(path: &Path) -> Option<PathBuf> {
    /// Most systems allow 255 bytes in a name, and a temporary file's has eight more than its own.
    const MAX_NAME_BYTES: usize = 247;

    if path.file_name()?.len() <= MAX_NAME_BYTES {
        return None;
    }
    let numbered = |number| path.with_file_name(format!(".saving-{number}"));
    Some(first_unused_path(numbered))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    write_buffered(&mut file, write)?;
    // A full disk may show only now. A failure within `commit` would leave the temporary file.
    file.sync_all()?;
    file.commit()
}

fn write_buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffered = BufWriter::new(out);
    write(&mut buffered)?;
    buffered.flush()
}
