//! Replays. One holds a [`Film`] of what happened, which any later release can show, and beside it
//! all that is needed to run the game again, which only the same rules can reproduce.
//!
//! The file is gzipped JSON. The serde forms of every type in it are a stored format: add fields
//! with defaults, and change nothing else without raising [`FORMAT`] and converting the old.

mod film;
mod playback;
mod recorder;
mod verify;

use std::collections::BTreeMap;
use std::io::{Read, Write};

use film::Film;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
pub use playback::Playback;
pub use recorder::Recorder;
use serde::{Deserialize, Serialize};
pub use verify::Verdict;

use crate::level::PaintRule;
use crate::round::Setup;
use crate::sim::{Control, Tick};
use crate::tuning::Theme;

const FORMAT: u32 = 1;
/// The most bytes in a replay, packed or unpacked. That is about half an hour of play.
pub const MAX_BYTES: usize = 32 << 20;
/// The most lists and records in it.
const MAX_PARTS: usize = 600_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    format: u32,
    pub name: String,
    pub rule: PaintRule,
    pub theme: Theme,
    pub ticks: Tick,
    film: Film,
    recipe: Recipe,
}

/// What it takes to run a game again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Recipe {
    /// Which release's rules it was played by.
    rules: String,
    /// The texts of the level, of the brains beside it, and of the player's own resources.
    level: String,
    brains: BTreeMap<String, String>,
    resources: BTreeMap<String, String>,
    setup: Setup,
    /// For each seat, each new control and the ticks that had passed before it.
    inputs: Vec<Vec<(Tick, Control)>>,
    /// Sixteen bits of the world's hash after each tick.
    hashes: Vec<u16>,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    NotAReplay,
    Damaged(String),
    Newer(u32),
    TooLarge,
}

impl std::fmt::Display for Unreadable {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Unreadable::NotAReplay => write!(f, "this is not a Rolly replay"),
            Unreadable::Damaged(why) => {
                write!(
                    f,
                    "the replay is cut short or damaged ({})",
                    crate::text::excerpt(why)
                )
            }
            Unreadable::Newer(format) => {
                write!(
                    f,
                    "the replay has format {format}, which needs a newer Rolly"
                )
            }
            Unreadable::TooLarge => {
                write!(
                    f,
                    "the replay unpacks to more than the limit of {} MiB or {MAX_PARTS} parts",
                    MAX_BYTES >> 20
                )
            }
        }
    }
}

impl Replay {
    pub fn to_bytes(&self) -> Result<Vec<u8>, Unreadable> {
        let json = serde_json::to_vec(self).map_err(damaged)?;
        within_limits(&json)?;
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer
            .write_all(&json)
            .and_then(|()| packer.finish())
            .map_err(damaged)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, Unreadable> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        if !bytes.starts_with(&[0x1f, 0x8b]) {
            return Err(Unreadable::NotAReplay);
        }
        let mut json = Vec::new();
        GzDecoder::new(bytes)
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut json)
            .map_err(damaged)?;
        within_limits(&json)?;
        match serde_json::from_slice(&json).map_err(|_| Unreadable::NotAReplay)? {
            Header { format } if format > FORMAT => Err(Unreadable::Newer(format)),
            _ => {
                let replay: Replay = serde_json::from_slice(&json).map_err(damaged)?;
                let whole = replay.recipe.hashes.len() == replay.ticks as usize
                    && replay.film.is_sound(replay.ticks);
                if whole {
                    Ok(replay)
                } else {
                    Err(damaged("its parts do not fit together"))
                }
            }
        }
    }
}

fn damaged(why: impl ToString) -> Unreadable {
    Unreadable::Damaged(why.to_string())
}

/// An empty list or record is a few bytes of text but many more of memory, so those are counted too.
fn within_limits(json: &[u8]) -> Result<(), Unreadable> {
    let parts = || json.iter().filter(|byte| b"[{".contains(byte)).count();
    if json.len() > MAX_BYTES || parts() > MAX_PARTS {
        Err(Unreadable::TooLarge)
    } else {
        Ok(())
    }
}
