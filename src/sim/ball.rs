//! One ball, and the one way to move it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Body, Channel, Charge, Need, Needs, Tick};
use crate::grid::{Cell, Vec2, ZERO, heading};
use crate::level::Side;
use crate::tuning::{BallSpec, Stats};

/// A ball's place in the world's list. It is never reused.
pub type BallId = usize;

/// What a person, a brain or a replay asks of a ball for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Control {
    /// Of length at most 1.
    pub stick: Vec2,
    /// From 0 to 1.
    pub brake: f32,
    /// Starts a dash, which for an enemy is its attack, if one is ready.
    pub dash: bool,
    /// Uses the first or second ability, for as long as it is held.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: [bool; 2],
    /// The way to face; with zero, the way that it rolls.
    #[serde(skip_serializing_if = "is_default")]
    pub aim: Vec2,
    /// The need that the ball is seeing to, if it has any.
    #[serde(skip)]
    pub tend: Option<Need>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Control {
    pub fn push(stick: Vec2) -> Control {
        Control {
            stick,
            ..Control::default()
        }
    }

    /// To three decimals, which no thumb can tell apart and a replay stores in a third of the room.
    pub fn rounded(self) -> Control {
        let round = |value: f32| (value * 1000.0).round() / 1000.0;
        Control {
            stick: self.stick.map(round),
            brake: round(self.brake),
            aim: self.aim.map(round),
            ..self
        }
    }

    pub fn stop() -> Control {
        Control {
            brake: 1.0,
            ..Control::default()
        }
    }
}

/// The course of a dash or an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strike {
    #[default]
    Ready,
    WindingUp,
    Striking,
    Recovering,
}

#[derive(Clone, Debug)]
pub struct Ball {
    pub id: BallId,
    pub spec: Arc<BallSpec>,
    pub stats: Stats,
    pub side: Side,
    pub pos: Vec2,
    pub vel: Vec2,
    /// Where it was a tick ago, unless it has jumped since.
    pub was: Vec2,
    /// The stick that it last obeyed.
    pub stick: Vec2,
    /// The change of velocity that its controls and the ground made in the last tick.
    pub pushed: Vec2,
    /// 1 as it was made. Its radius goes with the square root of this, and its mass with the square.
    pub size: f32,
    /// Health lost, out of its toughness. A crack is 1.
    pub damage: f32,
    pub hurt_at: Option<Tick>,
    /// Of length 1.
    pub facing: Vec2,
    pub charges: [Charge; 2],
    pub anchored_until: Tick,
    /// What it carries, and drops if it is lost.
    pub haul: f32,
    pub has_key: bool,
    pub channel: Option<Channel>,
    pub strike: Strike,
    /// When `strike` moves on.
    pub strike_until: Tick,
    pub immune_until: Tick,
    pub shielded_until: Tick,
    pub born: Tick,
    pub home: Cell,
    pub needs: Option<Needs>,
    /// `None` while it is off the board.
    pub(super) body: Option<Body>,
    /// Its velocity as it went into the last physics step, before any collision.
    pub(super) approach: Vec2,
    /// Cells that it entered and has not yet clearly left.
    pub(super) held: [Option<Cell>; 4],
    /// The last tile on which it could safely be put back.
    pub haven: Cell,
    pub(super) unpaints_at: Tick,
}

impl Ball {
    pub(super) fn new(id: BallId, spec: Arc<BallSpec>, side: Side, pos: Vec2, now: Tick) -> Ball {
        Ball {
            id,
            stats: spec.stats,
            spec,
            side,
            pos,
            vel: ZERO,
            was: pos,
            stick: ZERO,
            pushed: ZERO,
            size: 1.0,
            damage: 0.0,
            hurt_at: None,
            facing: heading(id as f32 * 2.4),
            charges: Default::default(),
            anchored_until: 0,
            haul: 0.0,
            has_key: false,
            channel: None,
            strike: Strike::Ready,
            strike_until: 0,
            immune_until: 0,
            shielded_until: 0,
            born: now,
            home: Cell::at(pos),
            needs: None,
            body: None,
            approach: ZERO,
            held: [None; 4],
            haven: Cell::at(pos),
            unpaints_at: now,
        }
    }

    pub fn on_board(&self) -> bool {
        self.body.is_some()
    }

    /// Whether it belongs to a side, and so paints, rams and is hunted.
    pub fn paints(&self) -> bool {
        self.side != Side::Wild
    }

    /// Its radius to other balls.
    pub fn radius(&self) -> f32 {
        self.stats.radius * self.size.sqrt()
    }

    /// Tiles either side of its centre that it paints.
    pub fn brush(&self) -> f32 {
        (self.radius() - self.stats.radius) * 1.6
    }

    pub fn cell(&self) -> Cell {
        Cell::at(self.pos)
    }

    /// Whether rolling onto `cell` now would not count as entering it.
    pub fn holds(&self, cell: Cell) -> bool {
        self.held.contains(&Some(cell))
    }

    pub fn can_dash(&self) -> bool {
        self.strike == Strike::Ready && self.stats.commit > 0.0
    }

    pub fn cracks(&self) -> u32 {
        self.damage as u32
    }

    pub(super) fn mend(&mut self, health: f32) {
        self.damage = (self.damage - health).max(0.0);
    }

    /// From 1 when whole down to 0 when broken.
    pub fn health(&self) -> f32 {
        (1.0 - self.damage / self.stats.toughness).max(0.0)
    }
}
