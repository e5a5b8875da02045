//! The board at any moment of a replay, rebuilt from the events.

use super::Replay;
use super::chunk::Events;
use crate::sim::{Board, Event, seconds};

/// The most copies of the board that are kept for seeking, however long the replay is.
const MAX_CHECKPOINTS: usize = 16;

pub struct BoardPlayback {
    pub board: Board,
    /// The time in seconds that the board stands at.
    time: f32,
    /// The index of the chunk that it has got to, and that chunk's events.
    chunk: usize,
    events: Events,
    /// How many of `events` the board has taken in.
    events_applied: usize,
    /// The board at the start of evenly spaced chunks, as far as it has been wound.
    checkpoints: Vec<Board>,
}

impl BoardPlayback {
    pub fn new(replay: &Replay) -> BoardPlayback {
        let board = replay.setting.starting_board();
        BoardPlayback {
            checkpoints: vec![board.clone()],
            board,
            time: 0.0,
            chunk: 0,
            events: replay.chunks[0].events(),
            events_applied: 0,
        }
    }

    /// Moves the board on to `time` seconds, and passes each event on the way to `on_event`.
    pub fn advance_to(&mut self, time: f32, replay: &Replay, mut on_event: impl FnMut(&Event)) {
        self.time = self.time.max(time);
        loop {
            while let Some((tick, event)) = self.events.get(self.events_applied)
                && seconds(*tick) <= time
            {
                self.board.apply(event);
                on_event(event);
                self.events_applied += 1;
            }
            match replay.chunks.get(self.chunk + 1) {
                Some(next) if seconds(next.start) <= time => self.enter(self.chunk + 1, replay),
                Some(_) | None => return,
            }
        }
    }

    /// Puts the board as it was at `time` seconds, earlier or later. Events cannot be undone, so it
    /// goes on from the last checkpoint before then, unless it is nearer already.
    pub fn jump_to(&mut self, time: f32, replay: &Replay) {
        let chunks_begun = replay
            .chunks
            .partition_point(|chunk| seconds(chunk.start) <= time);
        let spacing = checkpoint_spacing(replay);
        let checkpoint = (chunks_begun.saturating_sub(1) / spacing).min(self.checkpoints.len() - 1);
        if time < self.time || checkpoint * spacing > self.chunk {
            self.board = self.checkpoints[checkpoint].clone();
            self.time = time;
            self.enter(checkpoint * spacing, replay);
        }
        self.advance_to(time, replay, |_| {});
    }

    /// Moves on to the chunk at whose start the board now stands, and keeps a checkpoint if one is
    /// due.
    fn enter(&mut self, chunk: usize, replay: &Replay) {
        if chunk != self.chunk {
            self.chunk = chunk;
            self.events = replay.chunks[chunk].events();
        }
        self.events_applied = 0;
        if chunk == self.checkpoints.len() * checkpoint_spacing(replay) {
            self.checkpoints.push(self.board.clone());
        }
    }
}

/// How many chunks lie between one checkpoint and the next.
fn checkpoint_spacing(replay: &Replay) -> usize {
    replay.chunks.len().div_ceil(MAX_CHECKPOINTS)
}
