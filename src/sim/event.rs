//! The facts that a tick reports.

use serde::{Deserialize, Serialize};

use super::ids::{BallId, SiteId};
use super::loot::LootKind;
use crate::grid::{Cell, Vec2};
use crate::level::Paint;
use crate::tuning::{Mechanism, Slot};

/// Something that happened. Every change to the board is one, so a board can be rebuilt from them.
///
/// Replays and traces store these, so the name that serde gives a variant or a field must not
/// change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A tile moved a step towards being finished.
    Painted {
        ball: BallId,
        cell: Cell,
        paint: Paint,
    },
    /// A tile moved a step away from being finished.
    Unpainted {
        ball: BallId,
        cell: Cell,
        paint: Paint,
    },
    /// A tile is about to be unpainted.
    Flickered { cell: Cell },
    /// A crumbling tile was trodden on.
    Crumbling { cell: Cell },
    /// A crumbling tile fell away.
    Crumbled { cell: Cell },
    /// A tile became firm and bare again.
    Regrew { cell: Cell },
    /// A gate or a door became plain floor.
    Opened { cell: Cell },

    /// Two balls met at `speed` tiles a second.
    Hit {
        ball: BallId,
        other: BallId,
        pos: Vec2,
        speed: f32,
    },
    /// A ball met a wall at `speed` tiles a second.
    Bounced { ball: BallId, pos: Vec2, speed: f32 },
    /// A bumper kicked a ball.
    Bumped { ball: BallId, cell: Cell },
    /// A ball went in at one end of a teleporter, and out at the other.
    Teleported { ball: BallId, from: Vec2, to: Vec2 },
    /// A ball announced an attack.
    WoundUp { ball: BallId, pos: Vec2 },
    /// A dash or an attack set off.
    Dashed { ball: BallId, pos: Vec2 },
    /// A ball sent out a shock that reaches `radius` tiles.
    Pulse {
        ball: BallId,
        pos: Vec2,
        radius: f32,
    },
    /// A pulse or a shot added `speed` tiles a second to a ball.
    Knocked { ball: BallId, speed: f32 },
    /// A ball was rammed `by` another.
    Cracked { ball: BallId, by: BallId, pos: Vec2 },
    /// A ball ran out of health.
    Broke { ball: BallId, pos: Vec2 },
    /// A ball rolled over an edge.
    Fell { ball: BallId, pos: Vec2, vel: Vec2 },
    /// A ball was eaten `by` a bigger one.
    Swallowed { ball: BallId, by: BallId, pos: Vec2 },
    /// A ball picked up loot.
    Took {
        ball: BallId,
        #[serde(rename = "sort")]
        kind: LootKind,
        pos: Vec2,
        value: f32,
    },
    /// A ball used an ability.
    Used {
        ball: BallId,
        slot: Slot,
        mechanism: Mechanism,
        pos: Vec2,
        reach: f32,
    },
    /// One of a ball's shots came to its end.
    Landed { ball: BallId, pos: Vec2 },
    /// A ball stayed its time in a portal or at a lock.
    #[serde(rename = "channelled")]
    StayCompleted {
        ball: BallId,
        #[serde(rename = "zone")]
        site: SiteId,
    },
    /// A ball finished painting a cache, or the ring of a well.
    Claimed {
        ball: BallId,
        #[serde(rename = "zone")]
        site: SiteId,
        pos: Vec2,
    },
    /// A ball left the board of its own accord.
    Left { ball: BallId, pos: Vec2 },
    /// A ball died of old age or of an empty need.
    Died { ball: BallId, pos: Vec2 },
    /// A ball came into a game in progress.
    Born { ball: BallId, pos: Vec2 },
    /// A lost ball came back.
    Returned { ball: BallId, pos: Vec2 },
}

#[expect(
    clippy::wildcard_enum_match_arm,
    reason = "each question is about only a few events"
)]
impl Event {
    /// The cell that this event happened to, if it is about a tile.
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

    /// The ball that this event destroyed, if any. A ball that left unharmed is not lost.
    pub fn lost_ball(&self) -> Option<BallId> {
        match *self {
            Event::Broke { ball, .. }
            | Event::Fell { ball, .. }
            | Event::Died { ball, .. }
            | Event::Swallowed { ball, .. } => Some(ball),
            _ => None,
        }
    }

    /// The balls that feel this event as a knock or a jolt. There are at most two.
    pub fn felt_by(&self) -> impl Iterator<Item = BallId> + use<> {
        let balls = match *self {
            Event::Hit { ball, other, .. }
            | Event::Cracked {
                ball, by: other, ..
            }
            | Event::Swallowed {
                ball, by: other, ..
            } => [Some(ball), Some(other)],
            Event::Bounced { ball, .. }
            | Event::Bumped { ball, .. }
            | Event::Teleported { ball, .. }
            | Event::Dashed { ball, .. }
            | Event::Knocked { ball, .. }
            | Event::Broke { ball, .. }
            | Event::Fell { ball, .. } => [Some(ball), None],
            _ => [None, None],
        };
        balls.into_iter().flatten()
    }

    /// How hard this event jolts the balls that feel it, from 0 to 1. The screen shake, the volume
    /// of collisions and the autopilot go by it.
    pub fn force(&self) -> f32 {
        /// Tiles a second at which a hit or a knock would have force 1, were it not capped.
        const FULL_HIT_SPEED: f32 = 14.0;
        /// Tiles a second at which a bounce off a wall would have force 1, were it not capped.
        const FULL_BOUNCE_SPEED: f32 = 26.0;
        const MAX_HIT_FORCE: f32 = 0.8;
        const MAX_BOUNCE_FORCE: f32 = 0.5;
        const DASH_OR_TELEPORT_FORCE: f32 = 0.2;
        const BUMPER_FORCE: f32 = 0.4;
        const CRACK_OR_FALL_FORCE: f32 = 0.75;
        const FULL_FORCE: f32 = 1.0;

        match *self {
            Event::Hit { speed, .. } | Event::Knocked { speed, .. } => {
                (speed / FULL_HIT_SPEED).min(MAX_HIT_FORCE)
            }
            Event::Bounced { speed, .. } => (speed / FULL_BOUNCE_SPEED).min(MAX_BOUNCE_FORCE),
            Event::Dashed { .. } | Event::Teleported { .. } => DASH_OR_TELEPORT_FORCE,
            Event::Bumped { .. } => BUMPER_FORCE,
            Event::Cracked { .. } | Event::Fell { .. } => CRACK_OR_FALL_FORCE,
            Event::Broke { .. } | Event::Swallowed { .. } => FULL_FORCE,
            _ => 0.0,
        }
    }
}
