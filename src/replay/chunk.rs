//! A few seconds of a replay, compressed.

use serde::{Deserialize, Serialize};

use super::error::ReplayError;
use super::film::Film;
use super::inputs::Inputs;
use super::packed::Packed;
use super::setting::Setting;
use crate::sim::{Event, Tick};

/// Each event with its tick, in order of time.
pub type Events = Vec<(Tick, Event)>;

/// Why unpacking a chunk of a replay cannot fail.
const KNOWN_GOOD: &str = "a replay's chunks are checked as it is read";

/// The ticks after `start`, up to and including `end`. Its three parts are packed apart, since
/// seeking needs only the events, and watching needs no inputs.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    pub start: Tick,
    pub end: Tick,
    events: Packed<Events>,
    /// It has frames at both `start` and `end`, so that playback never blends across two chunks.
    film: Packed<Film>,
    inputs: Packed<Inputs>,
}

impl Chunk {
    /// Compresses the ticks after `start`, of which there are as many as `inputs` has checksums.
    pub fn pack(
        start: Tick,
        events: &Events,
        film: &Film,
        inputs: &Inputs,
    ) -> Result<Chunk, ReplayError> {
        Ok(Chunk {
            start,
            end: start + inputs.checksums.len() as Tick,
            events: Packed::of(events)?,
            film: Packed::of(film)?,
            inputs: Packed::of(inputs)?,
        })
    }

    pub fn events(&self) -> Events {
        self.events.unpack().expect(KNOWN_GOOD)
    }

    pub fn film(&self) -> Film {
        self.film.unpack().expect(KNOWN_GOOD)
    }

    pub fn inputs(&self) -> Inputs {
        self.inputs.unpack().expect(KNOWN_GOOD)
    }

    /// Its compressed size in bytes.
    pub fn size(&self) -> usize {
        self.events.size() + self.film.size() + self.inputs.size()
    }

    /// Checks that a chunk from a file is safe to play: every part unpacks, it has a checksum for
    /// each tick, and its events are in order and lie on the board.
    pub fn check(&self, setting: &Setting) -> Result<(), ReplayError> {
        self.film.unpack()?;
        let checksums = self.inputs.unpack()?.checksums;
        let events = self.events.unpack()?;
        let mut changed_cells = events.iter().filter_map(|(_, event)| event.cell());
        if self.end.checked_sub(self.start) == Some(checksums.len() as Tick)
            && events.is_sorted_by_key(|&(tick, _)| tick)
            && changed_cells.all(|cell| setting.has_cell(cell))
        {
            Ok(())
        } else {
            Err(ReplayError::inconsistent())
        }
    }
}
