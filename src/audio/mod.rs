//! Sound. Every effect and tune is synthesised here; there are no sound files.

mod cue;
mod event_sounds;
mod mixer;
mod music;
mod offline;
mod pitch;
mod recipes;
mod sound_card;
mod sounds;
mod speakers;
mod synth;
mod tunes;

pub use cue::Cue;
pub use event_sounds::EventSounds;
pub use offline::OfflineMixer;
pub use sounds::Sound;
pub use speakers::Speakers;
