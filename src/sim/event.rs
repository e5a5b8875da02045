//! The facts that a tick reports.

use serde::{Deserialize, Serialize};

use super::{BallId, LootKind};
use crate::grid::{Cell, Vec2};
use crate::level::Paint;
use crate::tuning::Mechanism;

/// Something that happened. Replays store these, so a name or a field must not change. Every change to the board is one, so a board can be rebuilt from them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A tile moved towards its goal colour.
    Painted {
        ball: BallId,
        cell: Cell,
        paint: Paint,
    },
    /// A tile moved away from its goal colour.
    Unpainted {
        ball: BallId,
        cell: Cell,
        paint: Paint,
    },
    /// A tile is about to be unpainted.
    Flickered {
        cell: Cell,
    },
    Crumbling {
        cell: Cell,
    },
    Crumbled {
        cell: Cell,
    },
    Regrew {
        cell: Cell,
    },
    Opened {
        cell: Cell,
    },

    /// Two balls met at `speed` tiles a second.
    Hit {
        ball: BallId,
        other: BallId,
        pos: Vec2,
        speed: f32,
    },
    /// A ball met a wall at `speed` tiles a second.
    Bounced {
        ball: BallId,
        pos: Vec2,
        speed: f32,
    },
    Bumped {
        ball: BallId,
        cell: Cell,
    },
    Teleported {
        ball: BallId,
        from: Vec2,
        to: Vec2,
    },
    /// A ball announced an attack.
    WoundUp {
        ball: BallId,
        pos: Vec2,
    },
    /// A dash or an attack set off.
    Dashed {
        ball: BallId,
        pos: Vec2,
    },
    Pulse {
        ball: BallId,
        pos: Vec2,
        radius: f32,
    },
    /// A pulse or a shot added `speed` tiles a second to a ball.
    Knocked {
        ball: BallId,
        speed: f32,
    },
    Cracked {
        ball: BallId,
        by: BallId,
        pos: Vec2,
    },
    Broke {
        ball: BallId,
        pos: Vec2,
    },
    Fell {
        ball: BallId,
        pos: Vec2,
        vel: Vec2,
    },
    Swallowed {
        ball: BallId,
        by: BallId,
        pos: Vec2,
    },
    Took {
        ball: BallId,
        sort: LootKind,
        pos: Vec2,
        value: f32,
    },
    Used {
        ball: BallId,
        slot: usize,
        mechanism: Mechanism,
        pos: Vec2,
        reach: f32,
    },
    /// One of a ball's shots came to its end.
    Landed {
        ball: BallId,
        pos: Vec2,
    },
    Channelled {
        ball: BallId,
        zone: usize,
    },
    Claimed {
        ball: BallId,
        zone: usize,
        pos: Vec2,
    },
    /// A ball left the board of its own accord.
    Left {
        ball: BallId,
        pos: Vec2,
    },
    /// A ball died of old age or of an empty need.
    Died {
        ball: BallId,
        pos: Vec2,
    },
    Born {
        ball: BallId,
        pos: Vec2,
    },
    Returned {
        ball: BallId,
        pos: Vec2,
    },
}

impl Event {
    /// The tile that it happened to.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Event::Painted { cell, .. }
            | Event::Unpainted { cell, .. }
            | Event::Flickered { cell }
            | Event::Crumbling { cell }
            | Event::Crumbled { cell }
            | Event::Regrew { cell }
            | Event::Opened { cell }
            | Event::Bumped { cell, .. } => Some(cell),
            _ => None,
        }
    }

    /// The ball that it cost its life.
    pub fn loses(&self) -> Option<BallId> {
        match *self {
            Event::Broke { ball, .. }
            | Event::Fell { ball, .. }
            | Event::Died { ball, .. }
            | Event::Swallowed { ball, .. } => Some(ball),
            _ => None,
        }
    }

    /// The balls that felt it.
    pub fn balls(&self) -> impl Iterator<Item = BallId> + use<> {
        let (first, second) = match *self {
            Event::Hit { ball, other, .. }
            | Event::Cracked {
                ball, by: other, ..
            }
            | Event::Swallowed {
                ball, by: other, ..
            } => (Some(ball), Some(other)),
            Event::Bounced { ball, .. }
            | Event::Bumped { ball, .. }
            | Event::Teleported { ball, .. }
            | Event::Dashed { ball, .. }
            | Event::Knocked { ball, .. }
            | Event::Broke { ball, .. }
            | Event::Fell { ball, .. } => (Some(ball), None),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// How hard they felt it, from 0 to 1.
    pub fn force(&self) -> f32 {
        match *self {
            Event::Hit { speed, .. } | Event::Knocked { speed, .. } => (speed / 14.0).min(0.8),
            Event::Bounced { speed, .. } => (speed / 26.0).min(0.5),
            Event::Dashed { .. } | Event::Teleported { .. } => 0.2,
            Event::Bumped { .. } => 0.4,
            Event::Cracked { .. } | Event::Fell { .. } => 0.75,
            Event::Broke { .. } | Event::Swallowed { .. } => 1.0,
            _ => 0.0,
        }
    }
}
