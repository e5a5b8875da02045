//! How a stretch of a game looked, frame by frame, in a form that needs no physics to show.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::changes::Changes;
use super::frame::BallFrame;
use super::track::Track;
use crate::mode::Status;
use crate::round::{BallView, Prop, Round, View};
use crate::sim::{BallId, Tick};
use crate::tuning::{Action, LeadIntensities};

/// A film stores one frame in this many ticks. Playback interpolates the positions between.
pub const TICKS_PER_FRAME: Tick = 6;

/// The number of the first frame taken at or after `tick`. A game that ends between two frames has
/// its last tick stored as the later one.
pub fn frame_index_at(tick: Tick) -> usize {
    tick.div_ceil(TICKS_PER_FRAME) as usize
}

/// The view that a film takes of `round`: as of its latest tick, with nothing interpolated.
pub fn snapshot(round: &Round) -> View {
    round.view(1.0)
}

/// Its frames are numbered from the start of the whole game.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Film {
    pub tracks: Vec<Track>,
    /// The names of the actions that frames give by index. A player's is "".
    pub action_names: Vec<String>,
    pub statuses: Changes<Status>,
    /// The `lead` intensities: velocity, then intent.
    pub intensities: Changes<[f32; 2]>,
    /// Sites and loot, which are kept apart from shots because they change far less often.
    pub still_props: Changes<Vec<Prop>>,
    pub shots: Changes<Vec<Prop>>,
}

impl Film {
    /// The balls on the board by rising id, `blend` of the way from `frame` to the next.
    pub fn balls_at(&self, frame: usize, blend: f32) -> Vec<BallView> {
        let mut balls = Vec::new();
        for track in &self.tracks {
            let Some(numbers) = track.frame(frame) else {
                continue;
            };
            let mut state = BallFrame::unpack(&numbers);
            if let Some(next) = track.frame(frame + 1) {
                state = state.interpolated_towards(&BallFrame::unpack(&next), blend);
            }
            let mut ball = state.applied_to(track.identity());
            ball.action = self.action(state.action_index());
            balls.push(ball);
        }
        balls.sort_by_key(|ball| ball.id);
        balls
    }

    /// The sites, loot and shots in `frame`, in the order that they are drawn.
    pub fn props_at(&self, frame: usize) -> Vec<Prop> {
        let mut props = self.still_props.at(frame).cloned().unwrap_or_default();
        if let Some(shots) = self.shots.at(frame) {
            props.extend_from_slice(shots);
        }
        props
    }

    pub fn record_props(&mut self, frame: usize, props: Vec<Prop>) {
        let (shots, still_props) = props
            .into_iter()
            .partition(|prop| matches!(prop, Prop::Shot { .. }));
        self.still_props.record_if_changed(frame, still_props);
        self.shots.record_if_changed(frame, shots);
    }

    /// The weights that a `lead` aim gave to a player's velocity and stick in `frame`.
    pub fn intensities_at(&self, frame: usize) -> LeadIntensities {
        let [velocity_intensity, intent_intensity] =
            self.intensities.at(frame).copied().unwrap_or_default();
        LeadIntensities {
            velocity_intensity,
            intent_intensity,
        }
    }

    /// The index under which frames store `action`. Adds the action's name to the film's list if it
    /// is new. No action, as for a player, is stored as "".
    fn index_of_action(&mut self, action: Option<Action>) -> usize {
        let name = action.map_or("", <&str>::from);
        if let Some(index) = self.action_names.iter().position(|known| known == name) {
            return index;
        }
        self.action_names.push(name.to_owned());
        self.action_names.len() - 1
    }

    /// The action that frames store as `index`. `None` for a player, or an unknown index or name.
    fn action(&self, index: usize) -> Option<Action> {
        self.action_names.get(index)?.parse().ok()
    }
}

/// Makes a film from one view after another.
pub struct FilmMaker {
    pub film: Film,
    next_frame: usize,
    /// For each ball in the last frame, the index of its track.
    open_tracks: BTreeMap<BallId, usize>,
}

impl FilmMaker {
    /// Begins a film whose first frame is taken at the tick `start`.
    pub fn new(start: Tick) -> FilmMaker {
        FilmMaker {
            film: Film::default(),
            next_frame: frame_index_at(start),
            open_tracks: BTreeMap::new(),
        }
    }

    pub fn add_frame(&mut self, view: View) {
        let frame = self.next_frame;
        self.next_frame += 1;
        let film = &mut self.film;

        // A ball that has left the board gets a new track if it returns.
        self.open_tracks.retain(|&id, _| view.ball(id).is_some());
        for ball in &view.balls {
            let track = *self.open_tracks.entry(ball.id).or_insert_with(|| {
                film.tracks.push(Track::new(ball, frame));
                film.tracks.len() - 1
            });
            let state = BallFrame::of(ball, film.index_of_action(ball.action));
            film.tracks[track].push(&state.pack());
        }

        let lead = view.intensities;
        film.intensities
            .record_if_changed(frame, [lead.velocity_intensity, lead.intent_intensity]);
        film.statuses.record_if_changed(frame, view.status);
        film.record_props(frame, view.props);
    }
}
