//! A replay as a file, which is gzipped JSON.

use std::fmt;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Deserialize;

use super::{NEWEST_FORMAT, Replay};
use crate::text::excerpt;

pub const MAX_MEBIBYTES: usize = 32;
/// The most bytes in a replay, packed or unpacked. That is about half an hour of play.
pub const MAX_BYTES: usize = MAX_MEBIBYTES << 20;
/// The most JSON arrays and objects in a replay. An empty one takes a few bytes of text, but many
/// more of memory.
const MAX_PARTS: usize = 600_000;
/// What every gzip file starts with.
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    NotAReplay,
    Damaged(String),
    /// With its format's number.
    Newer(u32),
    TooLarge,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unreadable::NotAReplay => write!(formatter, "this is not a Rolly replay"),
            Unreadable::Damaged(why) => write!(
                formatter,
                "the replay is cut short or damaged ({})",
                excerpt(why)
            ),
            Unreadable::Newer(format) => write!(
                formatter,
                "the replay has format {format}, which needs a newer Rolly"
            ),
            Unreadable::TooLarge => write!(
                formatter,
                "the replay unpacks to more than the limit of {MAX_MEBIBYTES} MiB or {MAX_PARTS} parts"
            ),
        }
    }
}

/// The part that every format has.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl Replay {
    /// The replay as gzipped JSON. Fails if it would be too large to read back.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Unreadable> {
        let json = serde_json::to_vec(self).map_err(damaged)?;
        check_limits(&json)?;
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&json).map_err(damaged)?;
        packer.finish().map_err(damaged)
    }

    /// Reads a replay from gzipped JSON, checks that it is safe to play, and fills in anything that
    /// an earlier release did not store.
    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, Unreadable> {
        let json = unpack(bytes)?;
        // Read the format's number alone first, since the rest of a newer file may not parse.
        let header: Header = serde_json::from_slice(&json).map_err(|_| Unreadable::NotAReplay)?;
        if header.format > NEWEST_FORMAT {
            return Err(Unreadable::Newer(header.format));
        }
        let mut replay: Replay = serde_json::from_slice(&json).map_err(damaged)?;
        // A replay holds one hash of the world for each tick, which `verify` compares with a rerun.
        let has_every_hash = replay.recipe.hashes.len() == replay.ticks as usize;
        if !has_every_hash || !replay.film.is_consistent(replay.ticks) {
            return Err(damaged("its parts do not fit together"));
        }
        replay.film.migrate();
        Ok(replay)
    }
}

/// Whether a file that starts with `bytes` is meant as a replay, whole or not.
pub fn is_replay(bytes: &[u8]) -> bool {
    bytes.starts_with(&GZIP_MAGIC) || bytes.starts_with(b"ROLLYRPL")
}

/// Decompresses a replay file to JSON. Stops one byte past the size limit, so that a huge file is
/// refused without being unpacked in full.
fn unpack(bytes: &[u8]) -> Result<Vec<u8>, Unreadable> {
    if !bytes.starts_with(&GZIP_MAGIC) {
        return Err(Unreadable::NotAReplay);
    }
    let mut json = Vec::new();
    GzDecoder::new(bytes)
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut json)
        .map_err(damaged)?;
    check_limits(&json)?;
    Ok(json)
}

/// Refuses JSON that could take too much memory to parse: too many bytes, or too many arrays and
/// objects. The count is of opening brackets, so it includes any inside strings.
fn check_limits(json: &[u8]) -> Result<(), Unreadable> {
    if json.len() > MAX_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let parts = json
        .iter()
        .filter(|&&byte| byte == b'[' || byte == b'{')
        .count();
    if parts > MAX_PARTS {
        return Err(Unreadable::TooLarge);
    }
    Ok(())
}

fn damaged(why: impl ToString) -> Unreadable {
    Unreadable::Damaged(why.to_string())
}
