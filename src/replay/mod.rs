//! Replays. One holds a film of what happened, which any later release can show, and beside it
//! all that is needed to run the game again, which only the same rules can reproduce.
//!
//! A game is cut into chunks of a few seconds, each compressed by itself. Only the chunk in hand is
//! ever unpacked, so a long game costs no more memory than its compressed size.
//!
//! The serde forms of every type in a replay are a stored format, in which fields and variants go
//! by name. New events, and new fields with defaults, can be added freely. Change nothing else
//! without raising `NEWEST_FORMAT` and converting the old.

mod board_playback;
mod changes;
mod chunk;
mod error;
mod file;
mod film;
mod format_1;
mod frame;
mod inputs;
mod packed;
mod playback;
mod recipe;
mod recorder;
mod setting;
mod track;
mod verify;

use chunk::Chunk;
pub use error::{MAX_BYTES, ReplayError};
pub use file::is_replay;
pub use playback::Playback;
use recipe::Recipe;
pub use recorder::Recorder;
pub use setting::Setting;
pub use verify::Verdict;

use crate::mode::Setup;
use crate::sim::Tick;

#[derive(Debug, PartialEq)]
pub struct Replay {
    pub setting: Setting,
    recipe: Recipe,
    /// In order of time, with no gaps. There is always at least one.
    chunks: Vec<Chunk>,
}

impl Replay {
    /// The choices that were made before the game, its seed among them.
    pub fn setup(&self) -> &Setup {
        &self.recipe.setup
    }

    /// The replay's length.
    pub fn ticks(&self) -> Tick {
        self.chunks.last().map_or(0, |chunk| chunk.end)
    }
}
