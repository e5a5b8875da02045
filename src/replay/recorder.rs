//! Making a replay as a round is played.

use std::collections::BTreeMap;

use super::file::MAX_BYTES;
use super::film::{Film, TICKS_PER_FRAME, frame_showing};
use super::frame::{BallFrame, COLUMN_COUNT, PackedFrame};
use super::recipe::Recipe;
use super::stored_status::StoredStatus;
use super::track::Track;
use super::{FORMAT, Replay};
use crate::level::Level;
use crate::mode::GameData;
use crate::round::{BallView, Round};
use crate::sim::{BallId, Control};
use crate::text::Source;

/// A low estimate of the bytes of JSON for one tick's hash.
const TICK_BYTES: usize = 5;
/// A low estimate of the bytes of JSON for one event.
const EVENT_BYTES: usize = 30;
/// The fewest bytes of JSON for one ball in one frame: a digit and a comma for each column.
const BALL_FRAME_BYTES: usize = 2 * COLUMN_COUNT;
/// A low estimate of the bytes of JSON for one prop.
const PROP_BYTES: usize = 40;
/// The size estimate leaves out this many props a frame, as props are stored only when they change.
const UNCOUNTED_PROPS: usize = 40;
/// The blend for a view with no interpolation from the previous tick.
const AT_LATEST_TICK: f32 = 1.0;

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
            format: FORMAT,
            name: level.name.clone(),
            rule: level.paint,
            theme: level.theme.clone(),
            ticks: 0,
            film: Film::new(&level.tiles, &round.view(AT_LATEST_TICK)),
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

    /// Adds the round's present balls, status and props to the film as one frame. Drops the whole
    /// recording if it has grown too large to save.
    fn record_frame(&mut self, round: &Round) {
        let Some(replay) = &mut self.replay else {
            return;
        };
        let frame = frame_showing(replay.ticks);
        let view = round.view(AT_LATEST_TICK);
        // Close the track of any ball that has left the board. If it returns, it gets a new track.
        self.open_tracks.retain(|&id, _| view.ball(id).is_some());
        for ball in &view.balls {
            let track = self
                .open_tracks
                .entry(ball.id)
                .or_insert_with(|| OpenTrack::new(ball, frame, &mut replay.film));
            track.push_frame(ball, &mut replay.film);
        }
        self.estimated_bytes += BALL_FRAME_BYTES * view.balls.len();
        self.estimated_bytes += PROP_BYTES * view.props.len().saturating_sub(UNCOUNTED_PROPS);
        replay
            .film
            .statuses
            .note(frame, StoredStatus::of(view.status, view.hud));
        replay.film.props.note(frame, view.props);

        if self.estimated_bytes > MAX_BYTES {
            self.replay = None;
        }
    }
}

impl OpenTrack {
    /// Starts a track in `film` for a ball that has come onto the board.
    fn new(ball: &BallView, first_frame: usize, film: &mut Film) -> OpenTrack {
        film.tracks.push(Track::new(ball, first_frame));
        OpenTrack {
            index: film.tracks.len() - 1,
            last_frame: PackedFrame::default(),
        }
    }

    /// Appends the ball's present state to its track in `film`.
    fn push_frame(&mut self, ball: &BallView, film: &mut Film) {
        let frame = BallFrame::of(ball, film.index_of_action(ball.action)).pack();
        film.tracks[self.index].push(&frame, &self.last_frame);
        self.last_frame = frame;
    }
}
