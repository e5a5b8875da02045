//! What happened in a game, in a form that needs no physics to show.

use serde::{Deserialize, Serialize};

use super::stored_status::StoredStatus;
use super::track::Track;
use crate::grid::{Cell, Grid};
use crate::level::MAX_SIDE;
use crate::mode::Hud;
use crate::round::{Prop, View, value_at};
use crate::sim::{Event, Tick};
use crate::tuning::{Action, LeadIntensities, Tile};

/// A film stores one frame in this many ticks. Playback interpolates the positions between.
pub const TICKS_PER_FRAME: Tick = 6;

/// The index of the first frame taken at or after `tick`. A game that ends between two frames has
/// its last tick stored as the later one.
pub fn frame_index_at(tick: Tick) -> usize {
    tick.div_ceil(TICKS_PER_FRAME) as usize
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Film {
    /// The board's columns and rows.
    size: Cell,
    /// Its tiles in reading order, as runs of a count and a tile.
    tiles: Vec<(u32, Tile)>,
    /// The `lead` intensities: velocity, then intent.
    intensities: [f32; 2],
    /// The first release's replays have none, until [`Film::migrate`].
    hud: Option<Hud>,
    pub events: Vec<(Tick, Event)>,
    pub statuses: Changes<StoredStatus>,
    #[serde(default, rename = "things")]
    pub props: Changes<Vec<Prop>>,
    pub tracks: Vec<Track>,
    /// The names of the actions that frames give by index. A player's is "".
    #[serde(rename = "doings")]
    action_names: Vec<String>,
}

impl Film {
    /// An empty film (the part of a replay that playback shows) of a game that starts with these
    /// `tiles` and this `view`. The tiles are run-length encoded.
    pub fn new(tiles: &Grid<Tile>, view: &View) -> Film {
        let runs = tiles.values().chunk_by(|a, b| a == b);
        Film {
            size: tiles.size(),
            tiles: runs.map(|run| (run.len() as u32, run[0])).collect(),
            intensities: [
                view.intensities.velocity_intensity,
                view.intensities.intent_intensity,
            ],
            hud: Some(view.hud),
            events: Vec::new(),
            statuses: Changes::default(),
            props: Changes::default(),
            tracks: Vec::new(),
            action_names: Vec::new(),
        }
    }

    /// Fills in what an earlier release did not store: the HUD layout, deduced from the first
    /// status.
    pub fn migrate(&mut self) {
        if self.hud.is_none() {
            self.hud = self.statuses.at(0).map(StoredStatus::implied_hud);
        }
    }

    /// The board's tiles at the start of the game, expanded from their runs. Any that a damaged
    /// file lacks are void.
    pub fn tiles(&self) -> Grid<Tile> {
        let mut tiles = self
            .tiles
            .iter()
            .flat_map(|&(count, tile)| std::iter::repeat_n(tile, count as usize));
        Grid::from_fn(self.size, |_| tiles.next().unwrap_or_default())
    }

    /// The weights that a `lead` aim gave to a player's velocity and stick when recording began.
    pub fn intensities(&self) -> LeadIntensities {
        let [velocity_intensity, intent_intensity] = self.intensities;
        LeadIntensities {
            velocity_intensity,
            intent_intensity,
        }
    }

    /// The HUD's layout. It is the default only for an old replay with no status to deduce it from.
    pub fn hud(&self) -> Hud {
        self.hud.unwrap_or_default()
    }

    /// The index under which frames store `action`. Adds the action's name to the film's list if it
    /// is new. No action, as for a player, is stored as "".
    pub fn index_of_action(&mut self, action: Option<Action>) -> usize {
        let name = action.map_or("", <&str>::from);
        if let Some(index) = self.action_names.iter().position(|known| known == name) {
            return index;
        }
        self.action_names.push(name.to_owned());
        self.action_names.len() - 1
    }

    /// The action that frames store as `index`. `None` for a player, or an unknown index or name.
    pub fn action(&self, index: usize) -> Option<Action> {
        self.action_names.get(index)?.parse().ok()
    }

    /// Whether a film (the part of a replay that playback shows) read from a file is safe to play:
    /// its board has a legal size, its events lie on the board, and each ball's track of frames
    /// ends within a game of `ticks` ticks.
    pub fn is_consistent(&self, ticks: Tick) -> bool {
        let legal_lengths = 1..=MAX_SIDE;
        // One more than the last frame's index.
        let frame_count = frame_index_at(ticks) + 1;
        let mut changed_cells = self.events.iter().filter_map(|(_, event)| event.cell());
        legal_lengths.contains(&self.size.x)
            && legal_lengths.contains(&self.size.y)
            && changed_cells.all(|cell| self.has_cell(cell))
            && self
                .tracks
                .iter()
                .all(|track| track.fits_within(frame_count))
    }

    fn has_cell(&self, cell: Cell) -> bool {
        (0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y)
    }
}

/// A value that seldom changes, stored only when it does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Changes<T> {
    /// (frame, new value) pairs, in order of time.
    entries: Vec<(usize, T)>,
}

impl<T: PartialEq> Changes<T> {
    /// Records that the value is `value` from `frame` on. Stores nothing if it has not changed.
    pub fn record_if_changed(&mut self, frame: usize, value: T) {
        if self.entries.last().is_none_or(|(_, last)| *last != value) {
            self.entries.push((frame, value));
        }
    }

    /// The value in force at `frame`, or `None` before the first was recorded.
    pub fn at(&self, frame: usize) -> Option<&T> {
        value_at(&self.entries, frame)
    }
}
