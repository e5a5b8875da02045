//! One ball.

use std::sync::Arc;

use super::ids::BallId;
use super::loot::Cargo;
use super::needs::Needs;
use super::physics::Body;
use super::site::Channel;
use super::time::{Tick, ticks};
use crate::grid::{Cell, Vec2, ZERO, heading};
use crate::level::Side;
use crate::tuning::{BallSpec, Effect, PerSlot, Stats, Wits};

/// The course of a dash or an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strike {
    #[default]
    Ready,
    WindingUp,
    Striking,
    Recovering,
}

impl Strike {
    /// How long this phase lasts for a ball. Being ready has no set length.
    pub fn seconds(self, stats: &Stats) -> f32 {
        match self {
            Strike::Ready => 0.0,
            Strike::WindingUp => stats.windup,
            Strike::Striking => stats.commit,
            Strike::Recovering => stats.cooldown,
        }
    }
}

/// How far one of a ball's abilities is from its next use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Charge {
    pub ready_at: Tick,
    /// Rounds fired since the last reload.
    fired: u32,
}

impl Charge {
    /// Uses one round of an ability that is ready.
    pub(super) fn spend(&mut self, effect: &Effect, now: Tick) {
        // Idling for a whole cooldown counts as a reload.
        if now - self.ready_at >= ticks(effect.cooldown) {
            self.fired = 0;
        }
        self.fired += 1;
        let mut wait = effect.gap;
        if self.fired >= effect.rounds {
            self.fired = 0;
            wait = effect.cooldown;
        }
        self.ready_at = now + ticks(wait).max(1);
    }
}

/// Only the world can change one: everyone else is lent it to read.
#[derive(Clone, Debug)]
pub struct Ball {
    pub id: BallId,
    pub spec: Arc<BallSpec>,
    /// Its spec's numbers, as the difficulty and the mode have changed them.
    pub stats: Stats,
    pub wits: Wits,
    pub side: Side,
    pub born_at: Tick,
    /// Where it started.
    pub home: Cell,

    pub pos: Vec2,
    pub vel: Vec2,
    /// Where it was a tick ago, unless it has jumped since.
    pub last_pos: Vec2,
    /// Of length 1.
    pub facing: Vec2,
    /// The stick that it last obeyed.
    pub stick: Vec2,
    /// The change of velocity that its controls and the ground made in the last tick.
    pub pushed: Vec2,
    /// 1 as it was made. Its radius goes with the square root of this, and its mass with the
    /// square.
    pub size: f32,
    /// The last tile on which it could safely be put back.
    pub last_safe_cell: Cell,

    /// Health lost, out of its toughness. A crack is 1.
    pub damage: f32,
    pub hurt_at: Option<Tick>,
    /// Until when a crack keeps it from cracking again.
    pub immune_until: Tick,
    /// Until when, after a return, it passes through other balls.
    pub shielded_until: Tick,
    /// Until when nothing can move or hurt it.
    pub anchored_until: Tick,

    pub strike: Strike,
    /// When `strike` moves on.
    pub strike_until: Tick,
    pub charges: PerSlot<Charge>,
    pub cargo: Cargo,
    pub channel: Option<Channel>,
    pub needs: Option<Needs>,

    /// `None` while it is off the board.
    pub(super) body: Option<Body>,
    /// Its velocity as it went into the last physics step, before any collision.
    pub(super) vel_before_collision: Vec2,
    /// When it may next lift a tile's paint.
    pub(super) unpaints_at: Tick,
    /// Cells that it entered and has not yet clearly left. At most four meet at a corner.
    entered: [Option<Cell>; 4],
}

impl Ball {
    /// At rest, and not yet on the board.
    pub(super) fn new(id: BallId, spec: Arc<BallSpec>, side: Side, pos: Vec2, now: Tick) -> Ball {
        /// Radians. Turning by about the golden angle makes no two balls start facing the same way.
        const TURN_BETWEEN_BALLS: f32 = 2.4;

        Ball {
            id,
            stats: spec.stats,
            wits: spec.wits,
            spec,
            side,
            born_at: now,
            home: Cell::at(pos),
            pos,
            vel: ZERO,
            last_pos: pos,
            facing: heading(id.index() as f32 * TURN_BETWEEN_BALLS),
            stick: ZERO,
            pushed: ZERO,
            size: 1.0,
            last_safe_cell: Cell::at(pos),
            damage: 0.0,
            hurt_at: None,
            immune_until: 0,
            shielded_until: 0,
            anchored_until: 0,
            strike: Strike::Ready,
            strike_until: 0,
            charges: PerSlot::default(),
            cargo: Cargo::default(),
            channel: None,
            needs: None,
            body: None,
            vel_before_collision: ZERO,
            unpaints_at: now,
            entered: [None; 4],
        }
    }

    pub fn on_board(&self) -> bool {
        self.body.is_some()
    }

    /// Whether it belongs to a team, and so paints, rams and is hunted.
    pub fn paints(&self) -> bool {
        self.side != Side::Wild
    }

    /// Its radius to other balls.
    pub fn radius(&self) -> f32 {
        self.stats.radius * self.size.sqrt()
    }

    /// Tiles either side of its centre that it paints.
    pub fn brush(&self) -> f32 {
        /// Tiles of brush for each tile that its radius has grown.
        const WIDENING: f32 = 1.6;
        (self.radius() - self.stats.radius) * WIDENING
    }

    pub fn cell(&self) -> Cell {
        Cell::at(self.pos)
    }

    /// Tiles from its centre to `point`.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        (point - self.pos).norm()
    }

    /// Whether it overlaps a small round thing.
    pub(super) fn touches(&self, centre: Vec2, radius: f32) -> bool {
        let reach = self.radius() + radius;
        (self.pos - centre).norm_squared() < reach * reach
    }

    /// Whether `other` is of its kind, and breeds.
    pub fn could_mate_with(&self, other: &Ball) -> bool {
        other.needs.is_some() && other.spec.look.kind == self.spec.look.kind
    }

    pub fn can_dash(&self) -> bool {
        self.strike == Strike::Ready && self.stats.has_strike()
    }

    pub fn cracks(&self) -> u32 {
        self.damage as u32
    }

    /// From 1 when whole down to 0 when broken.
    pub fn health(&self) -> f32 {
        (1.0 - self.damage / self.stats.toughness).max(0.0)
    }

    pub(super) fn mend(&mut self, health: f32) {
        self.damage = (self.damage - health).max(0.0);
    }

    /// Turns to `aim` or, with none, the way that it is rolling.
    pub(super) fn face(&mut self, aim: Vec2) {
        /// Tiles a second. A slower roll is too unsteady to face.
        const LEAST_SPEED: f32 = 0.5;
        /// A shorter vector has no direction to speak of.
        const LEAST_LENGTH: f32 = 1e-3;

        let is_rolling = self.vel.norm_squared() > LEAST_SPEED * LEAST_SPEED;
        let way = if aim == ZERO && is_rolling {
            self.vel
        } else {
            aim
        };
        if let Some(facing) = way.try_normalize(LEAST_LENGTH)
            && facing.x.is_finite()
        {
            self.facing = facing;
        }
    }

    /// Whether it has not yet clearly left `cell`, so that rolling onto that would not count as
    /// entering it.
    pub fn is_still_on(&self, cell: Cell) -> bool {
        self.entered.contains(&Some(cell))
    }

    /// Notes an entry into `cell` in an empty place, or else in that of the farthest cell.
    pub(super) fn note_entry(&mut self, cell: Cell) {
        let expendability = |place: &&mut Option<Cell>| match place {
            Some(old) => old.steps_to(cell),
            None => i32::MAX,
        };
        if let Some(place) = self.entered.iter_mut().max_by_key(expendability) {
            *place = Some(cell);
        }
    }

    /// Lets it enter again each cell that its centre has cleared.
    pub(super) fn forget_cells_left(&mut self) {
        /// Tiles past a cell's edge, so that a ball that wobbles on a seam does not enter it over
        /// and over.
        const CLEARANCE: f32 = 0.15;

        for place in &mut self.entered {
            if let Some(cell) = place
                && (cell.centre() - self.pos).amax() > 0.5 + CLEARANCE
            {
                *place = None;
            }
        }
    }

    /// Moves to the middle of `cell` in no time, without that counting as an entry.
    pub(super) fn appear_on(&mut self, cell: Cell) {
        self.pos = cell.centre();
        self.last_pos = self.pos;
        self.entered = [Some(cell), None, None, None];
    }
}
