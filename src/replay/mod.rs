//! Replays. One holds a film of what happened, which any later release can show, and beside it
//! all that is needed to run the game again, which only the same rules can reproduce.
//!
//! The serde forms of every type in one are a stored format: add fields with defaults, and change
//! nothing else without raising `NEWEST_FORMAT` and converting the old.

mod file;
mod film;
mod frame;
mod playback;
mod recipe;
mod recorder;
mod stored_status;
mod track;
mod verify;

pub use file::{MAX_BYTES, MAX_MEBIBYTES, Unreadable, is_replay};
use film::Film;
pub use playback::Playback;
use recipe::Recipe;
pub use recorder::Recorder;
use serde::{Deserialize, Serialize};
pub use verify::Verdict;

use crate::level::PaintRule;
use crate::sim::Tick;
use crate::tuning::Theme;

/// The newest version of the file.
const NEWEST_FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    format: u32,
    /// The level's name.
    pub name: String,
    pub rule: PaintRule,
    pub theme: Theme,
    /// The replay's length.
    pub ticks: Tick,
    film: Film,
    recipe: Recipe,
}
