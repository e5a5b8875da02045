//! A replay as a file: [`MAGIC`], and then four MessagePack values. They are the format's number,
//! the packed setting, the packed recipe and the list of chunks.

use std::io::{self, Read, Write};

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::ReplayError;
use super::packed::Packed;
use super::{Replay, format_1};

/// What a replay's file starts with, from format 2 on.
const MAGIC: &[u8; 8] = b"ROLLYRPL";
/// The newest version of the file.
const NEWEST_FORMAT: u32 = 2;

/// Whether a file that starts with these bytes looks like a replay, of any format.
pub fn is_replay(start: &[u8]) -> bool {
    start.starts_with(MAGIC) || start.starts_with(&format_1::MAGIC)
}

impl Replay {
    /// Writes the replay in the newest format, a piece at a time.
    pub fn write_to(&self, mut file: impl Write) -> io::Result<()> {
        let setting = Packed::of(&self.setting).map_err(io::Error::other)?;
        let recipe = Packed::of(&self.recipe).map_err(io::Error::other)?;
        file.write_all(MAGIC)?;
        write_value(&mut file, &NEWEST_FORMAT)?;
        write_value(&mut file, &setting)?;
        write_value(&mut file, &recipe)?;
        write_value(&mut file, &self.chunks)?;
        file.flush()
    }

    /// Reads a replay of any format, and checks that it is safe to play.
    pub fn read_from(mut file: impl Read) -> Result<Replay, ReplayError> {
        let mut start = [0; MAGIC.len()];
        if file.read_exact(&mut start).is_err() || !is_replay(&start) {
            return Err(ReplayError::NotAReplay);
        }
        let replay = if start == *MAGIC {
            read_after_magic(file)?
        } else {
            format_1::read(start.chain(file))?
        };
        replay.check()?;
        Ok(replay)
    }

    /// Checks that the chunks follow one another from the first tick, and that each is sound.
    fn check(&self) -> Result<(), ReplayError> {
        let starts_at_zero = self.chunks.first().is_some_and(|chunk| chunk.start == 0);
        let mut neighbours = self.chunks.array_windows();
        let has_no_gaps = neighbours.all(|[earlier, later]| earlier.end == later.start);
        if !starts_at_zero || !has_no_gaps || !self.setting.has_legal_size() {
            return Err(ReplayError::inconsistent());
        }
        self.chunks
            .par_iter()
            .try_for_each(|chunk| chunk.check(&self.setting))
    }
}

fn read_after_magic(mut file: impl Read) -> Result<Replay, ReplayError> {
    let format = read_value(&mut file)?;
    if format > NEWEST_FORMAT {
        return Err(ReplayError::Newer(format));
    }
    let setting: Packed<_> = read_value(&mut file)?;
    let recipe: Packed<_> = read_value(&mut file)?;
    Ok(Replay {
        setting: setting.unpack()?,
        recipe: recipe.unpack()?,
        chunks: read_value(&mut file)?,
    })
}

fn read_value<T: DeserializeOwned>(file: impl Read) -> Result<T, ReplayError> {
    rmp_serde::from_read(file).map_err(ReplayError::damaged)
}

fn write_value(file: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    use rmp_serde::encode::Error;

    match rmp_serde::encode::write_named(file, value) {
        Ok(()) => Ok(()),
        // Pass on the cause itself, such as a full disk.
        Err(Error::InvalidValueWrite(cause)) => Err(cause.into()),
        Err(other) => Err(io::Error::other(other)),
    }
}
