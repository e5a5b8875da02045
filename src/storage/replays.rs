//! Replay files, which are read and written a piece at a time, since they can be large.

use std::io::{self, BufReader, Read};
use std::path::Path;

use super::files::{open_replay, problem_with};
use super::write::write_atomically_with;
use crate::replay::{MAX_BYTES, Replay, ReplayError};
use crate::text::Problems;

pub fn read_replay(path: &Path) -> Result<Replay, Problems> {
    if path
        .metadata()
        .is_ok_and(|file| file.len() > MAX_BYTES as u64)
    {
        return Err(problem_with(path, ReplayError::TooLarge));
    }
    // A pipe does not tell its size beforehand.
    let contents = open_replay(path)?.take(MAX_BYTES as u64);
    Replay::read_from(BufReader::new(contents)).map_err(|cause| problem_with(path, cause))
}

/// Writes a replay in one step, so that a crash leaves either the old file or the new.
pub fn write_replay(path: &Path, replay: &Replay) -> io::Result<()> {
    write_atomically_with(path, |file| replay.write_to(file))
}
