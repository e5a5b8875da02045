//! Making a replay as a round is played. A tick pays only for copying what happened. Each chunk is
//! encoded and compressed on a thread of its own, while play goes on.

use std::collections::VecDeque;
use std::mem;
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
/// The most chunks that may be waiting to be packed. Only a game that runs far faster than real time
/// is held up by this.
const MAX_PACKING: usize = 3;
/// The most bytes of chunks, which leaves the file room for the level's text and the like.
const MAX_PACKED_BYTES: usize = MAX_BYTES - 2 * MAX_UNPACKED_BYTES;

pub struct Recorder {
    /// What has been packed so far, or else why the game cannot be kept.
    replay: Result<Replay, ReplayError>,
    /// The size of the replay's chunks.
    packed_bytes: usize,
    /// The threads that are packing the latest chunks, the earliest first.
    packing: VecDeque<JoinHandle<Result<Chunk, ReplayError>>>,
    footage: Footage,
}

impl Recorder {
    /// Starts recording `round`, which must not have run a tick yet. `source` is the level's file.
    pub fn new(source: &Source, level: &Level, data: &GameData, round: &Round) -> Recorder {
        Recorder {
            replay: Ok(Replay {
                setting: Setting::of(level),
                recipe: Recipe::new(source, level, data, round),
                chunks: Vec::new(),
            }),
            packed_bytes: 0,
            packing: VecDeque::new(),
            footage: Footage::starting_at(round),
        }
    }

    /// Records the tick that `round` has just run with `controls`: its inputs and events and, every
    /// few ticks, a frame. Does nothing once the game has outgrown a replay.
    pub fn record(&mut self, round: &Round, controls: &[Control]) {
        if self.replay.is_err() {
            return;
        }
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
        while !self.packing.is_empty() {
            self.collect_packed_chunk();
        }
        let mut replay = self.replay?;
        replay.recipe.retunings = round.retunings().to_vec();
        Ok(replay)
    }

    /// Hands the footage so far to a thread to be packed, and starts afresh.
    fn begin_next_chunk(&mut self, round: &Round) {
        if self.packing.len() == MAX_PACKING {
            self.collect_packed_chunk();
        }
        let footage = mem::replace(&mut self.footage, Footage::starting_at(round));
        self.packing.push_back(thread::spawn(|| footage.pack()));
    }

    /// Waits for the earliest chunk that is being packed, and adds it to the replay. Gives the
    /// replay up if that takes it past a limit.
    fn collect_packed_chunk(&mut self) {
        let Some(packing) = self.packing.pop_front() else {
            return;
        };
        let Ok(replay) = &mut self.replay else { return };
        match packing.join().expect("packing does not panic") {
            Ok(chunk) if self.packed_bytes + chunk.size() <= MAX_PACKED_BYTES => {
                self.packed_bytes += chunk.size();
                replay.chunks.push(chunk);
            }
            Ok(_) => self.replay = Err(ReplayError::TooLarge),
            Err(error) => self.replay = Err(error),
        }
    }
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
