//! What happened in a game, in a form that needs no physics to show.

use serde::{Deserialize, Serialize};

use super::stored_status::StoredStatus;
use super::track::Track;
use crate::grid::{Cell, Grid};
use crate::level::MAX_SIDE;
use crate::mode::Hud;
use crate::round::{Prop, View};
use crate::sim::{Event, Tick};
use crate::tuning::{Action, LeadIntensities, Tile};

/// Positions between two frames are interpolated.
pub const TICKS_PER_FRAME: Tick = 6;

/// The number of the first frame that shows `tick`. The last frame of a film may come early.
pub fn frame_showing(tick: Tick) -> usize {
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
    /// With no frames yet.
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

    /// Fills in what an earlier release did not store.
    pub fn migrate(&mut self) {
        if self.hud.is_none() {
            self.hud = self.statuses.at(0).map(StoredStatus::implied_hud);
        }
    }

    /// The board as the game began.
    pub fn tiles(&self) -> Grid<Tile> {
        let mut tiles = self
            .tiles
            .iter()
            .flat_map(|&(count, tile)| std::iter::repeat_n(tile, count as usize));
        Grid::from_fn(self.size, |_| tiles.next().unwrap_or_default())
    }

    pub fn intensities(&self) -> LeadIntensities {
        let [velocity_intensity, intent_intensity] = self.intensities;
        LeadIntensities {
            velocity_intensity,
            intent_intensity,
        }
    }

    pub fn hud(&self) -> Hud {
        self.hud.unwrap_or_default()
    }

    /// The index by which frames give `action`, which is added to the names if it is new.
    pub fn index_of_action(&mut self, action: Option<Action>) -> usize {
        let name = action.map_or("", <&str>::from);
        if let Some(index) = self.action_names.iter().position(|known| known == name) {
            return index;
        }
        self.action_names.push(name.to_owned());
        self.action_names.len() - 1
    }

    pub fn action(&self, index: usize) -> Option<Action> {
        self.action_names.get(index)?.parse().ok()
    }

    /// Whether a film of this many `ticks` can be shown without reaching outside its board or its
    /// lists.
    pub fn is_consistent(&self, ticks: Tick) -> bool {
        let sides = 1..=MAX_SIDE;
        let frame_count = frame_showing(ticks) + 1;
        let mut changed_cells = self.events.iter().filter_map(|(_, event)| event.cell());
        sides.contains(&self.size.x)
            && sides.contains(&self.size.y)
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

/// Something that seldom changes: each new value, after the first frame that shows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes<T>(Vec<(usize, T)>);

impl<T: PartialEq> Changes<T> {
    /// Keeps `value` as of `frame`, unless it is the same as the last.
    pub fn note(&mut self, frame: usize, value: T) {
        if self.0.last().is_none_or(|(_, last)| *last != value) {
            self.0.push((frame, value));
        }
    }

    pub fn at(&self, frame: usize) -> Option<&T> {
        let begun = self.0.partition_point(|(from, _)| *from <= frame);
        let (_, value) = self.0[..begun].last()?;
        Some(value)
    }
}
