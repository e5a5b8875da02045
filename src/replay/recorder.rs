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

/// The fewest bytes of JSON for a tick's hash, an event, one ball's frame and a prop.
const TICK_BYTES: usize = 5;
const EVENT_BYTES: usize = 30;
const BALL_FRAME_BYTES: usize = 2 * COLUMN_COUNT;
const PROP_BYTES: usize = 40;
/// Props are stored only when they change, so this many in a frame are not counted.
const FREE_PROPS: usize = 40;

pub struct Recorder {
    /// `None` once the game has outgrown what a replay can hold.
    replay: Option<Replay>,
    /// One for each ball in the last frame.
    open_tracks: BTreeMap<BallId, OpenTrack>,
    /// A low guess at the size of the JSON, by which a hopeless recording is given up early.
    least_bytes: usize,
}

/// A track whose ball is still on the board.
struct OpenTrack {
    /// Among the film's tracks.
    index: usize,
    last_frame: PackedFrame,
}

impl Recorder {
    /// `round` has not yet run a tick.
    pub fn new(source: &Source, level: &Level, data: &GameData, round: &Round) -> Recorder {
        let replay = Replay {
            format: FORMAT,
            name: level.name.clone(),
            rule: level.paint,
            theme: level.theme.clone(),
            ticks: 0,
            film: Film::new(&level.tiles, &round.view(1.0)),
            recipe: Recipe::new(source, level, data, round),
        };
        let mut recorder = Recorder {
            replay: Some(replay),
            open_tracks: BTreeMap::new(),
            least_bytes: 0,
        };
        recorder.record_frame(round);
        recorder
    }

    /// Notes the tick that `round` has just run with `controls`.
    pub fn record(&mut self, round: &Round, controls: &[Control]) {
        let Some(replay) = &mut self.replay else {
            return;
        };
        let world = &round.world;
        replay.ticks = world.tick();
        replay.recipe.note_tick(world, controls);
        for event in world.events() {
            replay.film.events.push((world.tick(), event.clone()));
        }
        self.least_bytes += TICK_BYTES + EVENT_BYTES * world.events().len();
        if world.tick().is_multiple_of(TICKS_PER_FRAME) {
            self.record_frame(round);
        }
    }

    /// `None` if the game was too long, or too crowded, to keep.
    pub fn finish(mut self, round: &Round) -> Option<Replay> {
        if !round.world.tick().is_multiple_of(TICKS_PER_FRAME) {
            self.record_frame(round);
        }
        self.replay
    }

    fn record_frame(&mut self, round: &Round) {
        let Some(replay) = &mut self.replay else {
            return;
        };
        let frame = frame_showing(replay.ticks);
        let view = round.view(1.0);
        self.open_tracks.retain(|&id, _| view.ball(id).is_some());
        for ball in &view.balls {
            let track = self
                .open_tracks
                .entry(ball.id)
                .or_insert_with(|| OpenTrack::new(ball, frame, &mut replay.film));
            track.extend(ball, &mut replay.film);
        }
        self.least_bytes += BALL_FRAME_BYTES * view.balls.len();
        self.least_bytes += PROP_BYTES * view.props.len().saturating_sub(FREE_PROPS);
        replay
            .film
            .statuses
            .note(frame, StoredStatus::of(view.status, view.hud));
        replay.film.props.note(frame, view.props);

        if self.least_bytes > MAX_BYTES {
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

    /// Adds the ball's next frame.
    fn extend(&mut self, ball: &BallView, film: &mut Film) {
        let frame = BallFrame::of(ball, film.index_of_action(ball.action)).pack();
        film.tracks[self.index].push(&frame, &self.last_frame);
        self.last_frame = frame;
    }
}
