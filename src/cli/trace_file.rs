//! Where `--trace` goes. Other programs follow a trace as it grows, so it is written in place.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::output::cannot_write;
use crate::round::Trace;
use crate::storage::{is_stream, real_path};
use crate::terminal::{plain_line, print_error};

/// Opens a trace to `path`. An older file there is left alone until there is a line to write.
pub fn open_trace(path: &Path) -> anyhow::Result<Trace> {
    if is_standard_output(path) {
        // Opened a second time, a file would have the trace and the result written over each other.
        return Ok(Trace::new(io::stdout()));
    }
    if is_stream(path) {
        let stream = File::options().write(true).open(path);
        return Ok(Trace::new(stream.with_context(|| cannot_write(path))?));
    }
    Ok(Trace::new(LazyFile {
        path: real_path(path).with_context(|| cannot_write(path))?,
        file: None,
    }))
}

/// Deals with the `error` that ended the trace to `path` early. A reader such as `head` may close
/// its pipe when it has seen enough, which is no failure.
pub fn report_cut_trace(path: &Path, error: io::Error) -> anyhow::Result<()> {
    if error.kind() != io::ErrorKind::BrokenPipe {
        return Err(error).with_context(|| cannot_write(path));
    }
    if !is_standard_output(path) {
        let name = plain_line(path.display());
        print_error(format!(
            "warning: the trace is cut short, since the reader of {name} closed it"
        ));
    }
    Ok(())
}

/// A file that is created, or emptied, by the first write to it.
struct LazyFile {
    path: PathBuf,
    file: Option<File>,
}

impl Write for LazyFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = match &mut self.file {
            Some(file) => file,
            unopened => unopened.insert(create(&self.path)?),
        };
        file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        // A `File` holds nothing back.
        Ok(())
    }
}

/// Makes `path` an empty file. Any hard link to an older file there keeps its contents.
fn create(path: &Path) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|older| may_have_other_names(&older)) {
        fs::remove_file(path)?;
    }
    File::create(path)
}

#[cfg(unix)]
fn may_have_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn may_have_other_names(_: &Metadata) -> bool {
    true
}

/// Whether `path` leads to wherever standard output goes.
#[cfg(unix)]
pub fn is_standard_output(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    match (fs::metadata(path), same_file::Handle::stdout()) {
        (Ok(file), Ok(output)) => file.dev() == output.dev() && file.ino() == output.ino(),
        _ => false,
    }
}

/// Only Unix gives standard output a path.
#[cfg(not(unix))]
pub fn is_standard_output(_: &Path) -> bool {
    false
}
