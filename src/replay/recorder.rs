//! Making a replay as a round is played.

use std::collections::BTreeMap;

use super::file::MAX_BYTES;
use super::film::{Film, TICKS_PER_FRAME, frame_index_at};
use super::frame::{BallFrame, COLUMN_COUNT, PackedFrame};
use super::recipe::Recipe;
use super::stored_status::StoredStatus;
use super::track::Track;
use super::{NEWEST_FORMAT, Replay};
use crate::level::Level;
use crate::mode::GameData;
use crate::round::{BallView, Round, View};
use crate::sim::{BallId, Control};
use crate::text::Source;

/// The blend between the previous tick (0) and the latest (1) that gives a view of the latest.
const NO_INTERPOLATION: f32 = 1.0;

pub struct Recorder {
    /// `None` once the game has outgrown what a replay can hold.
    replay: Option<Replay>,
    /// One for each ball in the last frame.
    open_tracks: BTreeMap<BallId, OpenTrack>,
    /// A low estimate of the size of the JSON. Recording stops once this is over the limit.
    estimated_bytes: usize,
}

/// A track whose ball is still on the board.
struct OpenTrack {
    /// The track's index in the film's `tracks`.
    index: usize,
    last_frame: PackedFrame,
}

impl Recorder {
    /// Starts recording `round`, which must not have run a tick yet. `source` is the level's file.
    pub fn new(source: &Source, level: &Level, data: &GameData, round: &Round) -> Recorder {
        let replay = Replay {
            format: NEWEST_FORMAT,
            name: level.name.clone(),
            rule: level.paint,
            theme: level.theme.clone(),
            ticks: 0,
            film: Film::new(&level.tiles, &round.view(NO_INTERPOLATION)),
            recipe: Recipe::new(source, level, data, round),
        };
        let mut recorder = Recorder {
            replay: Some(replay),
            open_tracks: BTreeMap::new(),
            estimated_bytes: 0,
        };
        recorder.record_frame(round);
        recorder
    }

    /// Records the tick that `round` has just run with `controls`: its inputs and events and, every
    /// few ticks, a frame. Does nothing once the recording has been dropped as too large.
    pub fn record(&mut self, round: &Round, controls: &[Control]) {
        /// A low estimate of the bytes of JSON for one tick's hash.
        const TICK_BYTES: usize = 5;
        /// A low estimate of the bytes of JSON for one event.
        const EVENT_BYTES: usize = 30;

        let Some(replay) = &mut self.replay else {
            return;
        };
        let world = &round.world;
        replay.ticks = world.now();
        replay.recipe.note_tick(world, controls);
        for event in world.events() {
            replay.film.events.push((world.now(), event.clone()));
        }
        self.estimated_bytes += TICK_BYTES + EVENT_BYTES * world.events().len();
        if world.now().is_multiple_of(TICKS_PER_FRAME) {
            self.record_frame(round);
        }
    }

    /// Records the final frame if it is missing, and returns the replay. `None` if the recording
    /// was dropped as too large.
    pub fn finish(mut self, round: &Round) -> Option<Replay> {
        if !round.world.now().is_multiple_of(TICKS_PER_FRAME) {
            self.record_frame(round);
        }
        self.replay
    }

    /// Adds a frame to the replay's film: the round's present balls, its status (scores, clock) and
    /// its props (loot, shots and the like). Drops the whole recording if it has grown too large to
    /// save.
    fn record_frame(&mut self, round: &Round) {
        let Some(replay) = &mut self.replay else {
            return;
        };
        let frame = frame_index_at(replay.ticks);
        let view = round.view(NO_INTERPOLATION);

        // A track is one ball's run of frames. Close the track of any ball that has left the board.
        // If it returns, it gets a new one.
        self.open_tracks.retain(|&id, _| view.ball(id).is_some());
        for ball in &view.balls {
            let track = self
                .open_tracks
                .entry(ball.id)
                .or_insert_with(|| OpenTrack::new(ball, frame, &mut replay.film));
            track.push_frame(ball, &mut replay.film);
        }

        self.estimated_bytes += estimate_frame_bytes(&view);
        let status = StoredStatus::of(view.status, view.hud);
        replay.film.statuses.record_if_changed(frame, status);
        replay.film.props.record_if_changed(frame, view.props);

        if self.estimated_bytes > MAX_BYTES {
            self.replay = None;
        }
    }
}

/// A low estimate of the bytes of JSON that a frame of `view` adds to a replay. Its purpose is to
/// stop a huge game from filling memory; the exact size is checked when the replay is saved.
fn estimate_frame_bytes(view: &View) -> usize {
    /// The fewest bytes for one ball: a digit and a comma for each of its stored numbers.
    const BALL_FRAME_BYTES: usize = 2 * COLUMN_COUNT;
    /// A low estimate of the bytes for one prop (loot, a shot or the like).
    const PROP_BYTES: usize = 40;
    /// Props are stored only in frames where one has changed. A list up to this long is taken to be
    /// still, and costs nothing. In a longer one, something is likely to change in every frame.
    const FREE_PROPS: usize = 40;
    let counted_props = view.props.len().saturating_sub(FREE_PROPS);
    BALL_FRAME_BYTES * view.balls.len() + PROP_BYTES * counted_props
}

impl OpenTrack {
    /// Starts a track (one ball's run of frames) for a ball that has come onto the board, and adds
    /// it to `film`, the record of what happened.
    fn new(ball: &BallView, first_frame: usize, film: &mut Film) -> OpenTrack {
        film.tracks.push(Track::new(ball, first_frame));
        OpenTrack {
            index: film.tracks.len() - 1,
            last_frame: PackedFrame::default(),
        }
    }

    /// Appends the ball's present state to its track (its run of frames) in `film`. The state is
    /// stored as a difference from the last, so it is also kept here for the next call.
    fn push_frame(&mut self, ball: &BallView, film: &mut Film) {
        let frame = BallFrame::of(ball, film.index_of_action(ball.action)).pack();
        film.tracks[self.index].push(&frame, &self.last_frame);
        self.last_frame = frame;
    }
}
