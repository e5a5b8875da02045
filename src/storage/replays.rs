//! Replay files, which are read and written a piece at a time, since they can be large.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read};
use std::path::Path;

use super::files::open_atomically;
use crate::replay::{MAX_BYTES, Replay, ReplayError};
use crate::text::Problems;

pub fn read_replay(path: &Path) -> Result<Replay, Problems> {
    let file = File::open(path).map_err(|error| {
        Problems::of_file(path.display(), format!("cannot read the file: {error}"))
    })?;
    let replay = if file
        .metadata()
        .is_ok_and(|about| about.len() > MAX_BYTES as u64)
    {
        Err(ReplayError::TooLarge)
    } else {
        // A pipe does not tell its size beforehand.
        Replay::read_from(BufReader::new(file.take(MAX_BYTES as u64)))
    };
    replay.map_err(|cause| Problems::of_file(path.display(), cause))
}

/// Writes a replay in one step, so that a crash leaves either the old file or the new.
pub fn write_replay(path: &Path, replay: &Replay) -> io::Result<()> {
    let mut file = open_atomically(path)?;
    replay.write_to(BufWriter::new(&mut file))?;
    file.commit()
}
