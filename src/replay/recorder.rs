//! Making a replay as a round is played. A tick pays only for copying what happened. Another thread
//! encodes and compresses each chunk, while play goes on.

use std::mem;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use super::Replay;
use super::chunk::{Chunk, Events};
use super::error::{MAX_BYTES, MAX_UNPACKED_BYTES, ReplayError};
use super::film::{FilmMaker, TICKS_PER_FRAME, snapshot};
use super::inputs::Inputs;
use super::recipe::Recipe;
use super::setting::Setting;
use crate::level::Level;
use crate::mode::GameData;
use crate::round::{Round, View};
use crate::sim::{Control, Tick};
use crate::text::Source;

/// The most frames in a chunk, which is ten seconds. Longer ones compress little better.
const MAX_CHUNK_FRAMES: usize = 200;
/// A crowded game's chunk ends sooner, once its frames hold this many balls, props and events.
const MAX_CHUNK_ITEMS: usize = 50_000;
/// The most chunks that may be waiting to be packed. Only a game that runs far faster than real
/// time is held up by this.
const MAX_WAITING_CHUNKS: usize = 2;
/// The most bytes of chunks, which leaves the file room for the level's text and the like.
const MAX_PACKED_BYTES: usize = MAX_BYTES - 2 * MAX_UNPACKED_BYTES;

pub struct Recorder {
    setting: Setting,
    recipe: Recipe,
    footage: Footage,
    /// It is closed at the far end if the game outgrows a replay.
    to_packer: SyncSender<Footage>,
    packer: JoinHandle<Result<Vec<Chunk>, ReplayError>>,
}

impl Recorder {
    /// Starts recording `round`, which must not have run a tick yet. `source` is the level's file.
    pub fn new(source: &Source, level: &Level, data: &GameData, round: &Round) -> Recorder {
        let (to_packer, from_game) = mpsc::sync_channel(MAX_WAITING_CHUNKS);
        Recorder {
            setting: Setting::of(level),
            recipe: Recipe::new(source, level, data, round),
            footage: Footage::starting_at(round),
            to_packer,
            packer: thread::spawn(|| pack_all(from_game)),
        }
    }

    /// Records the tick that `round` has just run with `controls`: its inputs and events and, every
    /// few ticks, a frame.
    pub fn record(&mut self, round: &Round, controls: &[Control]) {
        let world = &round.world;
        self.footage.inputs.record(world, controls);
        for event in world.events() {
            self.footage.events.push((world.now(), event.clone()));
        }
        if world.now().is_multiple_of(TICKS_PER_FRAME) {
            self.footage.add_frame(round);
            if self.footage.is_full() {
                self.begin_next_chunk(round);
            }
        }
    }

    /// Packs what is left, and returns the replay. Fails if the game outgrew a replay.
    pub fn finish(mut self, round: &Round) -> Result<Replay, ReplayError> {
        if !round.world.now().is_multiple_of(TICKS_PER_FRAME) {
            self.footage.add_frame(round);
        }
        self.begin_next_chunk(round);
        // Closing the channel ends the packer's loop.
        drop(self.to_packer);
        self.recipe.retunings = round.retunings().to_vec();
        Ok(Replay {
            setting: self.setting,
            recipe: self.recipe,
            chunks: self.packer.join().expect("packing does not panic")?,
        })
    }

    /// Hands the footage so far to the packer, and starts afresh.
    fn begin_next_chunk(&mut self, round: &Round) {
        let footage = mem::replace(&mut self.footage, Footage::starting_at(round));
        // Sending fails only once the packer has given up, and `finish` reports why.
        let _ = self.to_packer.send(footage);
    }
}

/// Packs each chunk as it arrives, until there are no more or they pass a limit.
fn pack_all(from_game: Receiver<Footage>) -> Result<Vec<Chunk>, ReplayError> {
    let mut chunks = Vec::new();
    let mut bytes = 0;
    for footage in from_game {
        let chunk = footage.pack()?;
        bytes += chunk.size();
        if bytes > MAX_PACKED_BYTES {
            return Err(ReplayError::TooLarge);
        }
        chunks.push(chunk);
    }
    Ok(chunks)
}

/// One chunk as it was taken down, before any encoding.
struct Footage {
    start: Tick,
    inputs: Inputs,
    events: Events,
    frames: Vec<View>,
    /// How many balls and props there are in all of the frames.
    items_in_frames: usize,
}

impl Footage {
    /// Footage whose first frame is `round` as it stands.
    fn starting_at(round: &Round) -> Footage {
        let mut footage = Footage {
            start: round.world.now(),
            inputs: Inputs::new(round.seats.len()),
            events: Vec::new(),
            frames: Vec::with_capacity(MAX_CHUNK_FRAMES + 1),
            items_in_frames: 0,
        };
        footage.add_frame(round);
        footage
    }

    fn add_frame(&mut self, round: &Round) {
        let view = snapshot(round);
        self.items_in_frames += view.balls.len() + view.props.len();
        self.frames.push(view);
    }

    fn is_full(&self) -> bool {
        self.frames.len() > MAX_CHUNK_FRAMES
            || self.items_in_frames + self.events.len() >= MAX_CHUNK_ITEMS
    }

    fn pack(self) -> Result<Chunk, ReplayError> {
        let mut maker = FilmMaker::new(self.start);
        for view in self.frames {
            maker.add_frame(view);
        }
        Chunk::pack(self.start, &self.events, &maker.film, &self.inputs)
    }
}
