//! What happened in a game, in a form that needs no physics to show.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ai::Aim;
use crate::grid::{Cell, Grid, Vec2, vec2};
use crate::level::{MAX_SIDE, Side};
use crate::mode::Status;
use crate::round::{AimView, BallView, Prop, View};
use crate::sim::{BallId, Event, Strike, Tick};
use crate::tuning::{Look, Tile};

const COLUMNS: usize = 29;
/// A ball at one frame, as whole numbers of [`Track::STEPS`].
pub type Measures = [i32; COLUMNS];

/// Ticks between frames. Positions in between are interpolated.
pub const FRAME: Tick = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Film {
    /// The board's columns and rows, and its tiles in reading order as runs of a count and a tile.
    size: Cell,
    tiles: Vec<(u32, Tile)>,
    pub intensities: [f32; 2],
    pub events: Vec<(Tick, Event)>,
    /// Each change of status, with the first frame that shows it.
    pub statuses: Vec<(usize, Status)>,
    #[serde(default)]
    pub things: Vec<(usize, Vec<Prop>)>,
    pub tracks: Vec<Track>,
    /// What balls were doing, which tracks give by index.
    pub doings: Vec<String>,
}

/// One ball, for as long as it stayed on the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    pub id: BallId,
    look: Arc<Look>,
    side: Side,
    seat: Option<usize>,
    pub first_frame: usize,
    /// One list for each of [`Track::STEPS`], of changes from frame to frame, which pack far better than values.
    pub columns: Vec<Vec<i32>>,
}

impl Film {
    pub fn new(tiles: &Grid<Tile>, view: &View) -> Film {
        let runs = tiles
            .values()
            .chunk_by(|a, b| a == b)
            .map(|run| (run.len() as u32, run[0]));
        Film {
            size: tiles.size(),
            tiles: runs.collect(),
            intensities: view.intensities,
            ..Film::default()
        }
    }

    pub fn tiles(&self) -> Grid<Tile> {
        let mut tiles = self
            .tiles
            .iter()
            .flat_map(|&(count, tile)| std::iter::repeat_n(tile, count as usize));
        Grid::from_fn(self.size, |_| tiles.next().unwrap_or_default())
    }

    /// Whether it can be shown without reaching outside any of its lists.
    pub fn is_sound(&self, ticks: Tick) -> bool {
        let frames = ticks.div_ceil(FRAME) as usize + 1;
        let fits = |track: &Track| {
            let even = track.columns.len() >= Track::STEPS.len()
                && track.columns.iter().all(|it| it.len() == track.frames());
            even && track
                .first_frame
                .checked_add(track.frames())
                .is_some_and(|end| end <= frames)
        };
        let sides = 1..=MAX_SIDE;
        sides.contains(&self.size.x) && sides.contains(&self.size.y) && self.tracks.iter().all(fits)
    }
}

impl Track {
    /// How many whole steps make one unit of each column.
    pub const STEPS: [f32; COLUMNS] = [
        64., 64., 8., 8., 16., 16., // position, velocity, stick
        128., 1., 1., 12., 16., 1.,
        1., // radius, cracks, strike, progress, shield, doing, aiming
        16., 16., 16., 16., 16., 16., 8.,
        8., // the aim's origin, two vectors, and move out of a wall
        16., 16., 4., 1., 40., 10., 1., 1., // facing, cone, health, haul, key, anchor
    ];

    pub fn new(ball: &BallView, first_frame: usize) -> Track {
        let columns = vec![Vec::new(); Self::STEPS.len()];
        Track {
            id: ball.id,
            look: ball.look.clone(),
            side: ball.side,
            seat: ball.seat,
            first_frame,
            columns,
        }
    }

    pub fn frames(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    /// A ball as one number for each column. `doing` is its index in [`Film::doings`].
    pub fn measure(ball: &BallView, doing: usize) -> Measures {
        let seen = ball.aim.unwrap_or_default();
        let (aim, moved) = (seen.aim, seen.goal - seen.aim.target());
        // Only a player's stick is ever drawn.
        let stick = ball.stick * f32::from(ball.seat.is_some());
        let aiming = f32::from(ball.aim.is_some()) + f32::from(seen.locked);
        let state = [
            ball.radius,
            ball.cracks as f32,
            ball.strike as u8 as f32,
            ball.progress,
            ball.shield,
            doing as f32,
            aiming,
        ];
        let rest = [
            ball.cone[0],
            ball.cone[1],
            ball.health.unwrap_or(-1.0),
            ball.haul,
            ball.has_key.into(),
            ball.anchored.into(),
        ];
        let flat = |vectors: &[Vec2]| {
            vectors
                .iter()
                .flat_map(|it| [it.x, it.y])
                .collect::<Vec<_>>()
        };
        let values = [
            flat(&[ball.pos, ball.vel, stick]),
            state.into(),
            flat(&[aim.origin, aim.velocity, aim.intent, moved, ball.facing]),
            rest.into(),
        ]
        .concat();
        std::array::from_fn(|column| (values[column] * Self::STEPS[column]).round() as i32)
    }

    /// The ball `blend` of the way from one row of measures to the next.
    pub fn ball(&self, rows: [Measures; 2], blend: f32, doings: &[String]) -> BallView {
        let [now, next] = rows.map(|row| {
            std::array::from_fn::<f32, COLUMNS, _>(|column| {
                row[column] as f32 / Self::STEPS[column]
            })
        });
        // What jumps, as at a teleporter or a new lock, is not slid.
        let vector = |x: usize| {
            let (from, to) = (vec2(now[x], now[x + 1]), vec2(next[x], next[x + 1]));
            let jumps = if x == 0 {
                (to - from).norm() > 0.6 + vec2(now[2], now[3]).norm() * 0.1
            } else {
                x > 12 && now[12] != next[12]
            };
            if jumps { from } else { from.lerp(&to, blend) }
        };
        let aim = Aim {
            origin: vector(13),
            velocity: vector(15),
            intent: vector(17),
        };
        let strikes = [
            Strike::Ready,
            Strike::WindingUp,
            Strike::Striking,
            Strike::Recovering,
        ];
        BallView {
            id: self.id,
            look: self.look.clone(),
            side: self.side,
            seat: self.seat,
            pos: vector(0),
            vel: vector(2),
            stick: vector(4),
            radius: now[6].clamp(0.05, 5.0),
            cracks: now[7] as u32,
            strike: strikes.get(now[8] as usize).copied().unwrap_or_default(),
            progress: now[9].clamp(0.0, 1.0),
            shield: now[10],
            facing: vector(21),
            cone: [now[23], now[24]],
            health: (now[25] >= 0.0).then_some(now[25]),
            haul: now[26],
            has_key: now[27] > 0.0,
            anchored: now[28] > 0.0,
            doing: doings
                .get(now[11] as usize)
                .cloned()
                .unwrap_or_default()
                .into(),
            aim: (now[12] > 0.0).then(|| AimView {
                aim,
                goal: aim.target() + vector(19),
                locked: now[12] > 1.0,
            }),
        }
    }
}
