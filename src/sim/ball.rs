//! One ball.

use std::sync::Arc;

use super::ids::BallId;
use super::loot::Cargo;
use super::needs::Needs;
use super::physics::Body;
use super::site::Stay;
use super::time::{DT, Tick, ticks};
use crate::grid::{Cell, HALF_TILE, Vec2, ZERO, heading};
use crate::level::Side;
use crate::tuning::{BallSpec, Effect, PerSlot, Stats, Wits};

/// The most cells that a ball can be partly in at once.
const CELLS_AT_A_CORNER: usize = 4;

/// The phase of a ball's strike, which is a player's dash or an enemy's attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strike {
    #[default]
    Ready,
    WindingUp,
    Striking,
    Recovering,
}

impl Strike {
    /// How long this phase of a dash or an attack lasts for a ball. Being ready has no set length.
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
    /// Uses one round of an ability that is ready, and sets when it is next ready: after
    /// `effect.gap` between rounds, or after `effect.cooldown` once the last round is gone.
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
        // However short the wait, it is used at most once a tick.
        self.ready_at = now + ticks(wait).max(1);
    }
}

/// One ball's state. Only the world changes a ball: other code gets a shared reference.
#[derive(Clone, Debug)]
pub struct Ball {
    pub id: BallId,
    pub spec: Arc<BallSpec>,
    /// Its spec's body numbers, as the difficulty and the mode have changed them.
    pub stats: Stats,
    /// Its spec's senses and timing, changed in the same way.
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
    pub last_push: Vec2,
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
    /// Its time so far in a portal or at a lock, if it is in one.
    pub stay: Option<Stay>,
    /// Its hunger and the like, if it is a creature that eats and breeds.
    pub needs: Option<Needs>,

    /// `None` while it is off the board.
    pub(super) body: Option<Body>,
    /// Its velocity as it went into the last physics step, before any collision.
    pub(super) vel_before_collision: Vec2,
    /// When it may next lift a tile's paint.
    pub(super) may_unpaint_at: Tick,
    /// The cells that hold `pos` and `last_pos`, which every tick asks for many times.
    cell: Cell,
    last_cell: Cell,
    /// Cells that it entered and has not yet clearly left.
    entered_cells: [Option<Cell>; CELLS_AT_A_CORNER],
}

impl Ball {
    /// A ball at rest at `pos`. It is not on the board until it is given a physics body.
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
            last_push: ZERO,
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
            stay: None,
            needs: None,
            body: None,
            vel_before_collision: ZERO,
            may_unpaint_at: now,
            cell: Cell::at(pos),
            last_cell: Cell::at(pos),
            entered_cells: [None; CELLS_AT_A_CORNER],
        }
    }

    pub fn on_board(&self) -> bool {
        self.body.is_some()
    }

    /// Whether it belongs to a team, and so paints, rams and is hunted.
    pub fn paints(&self) -> bool {
        self.side != Side::Wild
    }

    /// The radius in tiles at which it touches other balls. This grows with `size`, while its
    /// radius against walls stays `stats.radius`.
    pub fn radius(&self) -> f32 {
        self.stats.radius * self.size.sqrt()
    }

    /// How many tiles either side of its centre it paints. This is 0 until the ball has grown.
    pub fn brush(&self) -> f32 {
        /// Tiles of brush for each tile that its radius has grown.
        const WIDENING: f32 = 1.6;
        (self.radius() - self.stats.radius) * WIDENING
    }

    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whether its centre rolled into another cell during the last tick.
    pub fn has_changed_cell(&self) -> bool {
        self.cell != self.last_cell
    }

    /// Records that it has rolled to `pos` in this tick.
    pub(super) fn roll_to(&mut self, pos: Vec2) {
        self.last_pos = self.pos;
        self.last_cell = self.cell;
        self.pos = pos;
        self.cell = Cell::at(pos);
    }

    /// Puts it at `pos`, as if it had been there a tick ago too.
    pub(super) fn jump_to(&mut self, pos: Vec2) {
        self.roll_to(pos);
        self.last_pos = pos;
        self.last_cell = self.cell;
    }

    /// Tiles from its centre to `point`.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        (point - self.pos).norm()
    }

    /// Whether it overlaps the circle of `radius` tiles about `centre`.
    pub(super) fn touches(&self, centre: Vec2, radius: f32) -> bool {
        let reach = self.radius() + radius;
        (self.pos - centre).norm_squared() < reach * reach
    }

    /// Whether the last physics step changed its velocity by more than `speed` tiles a second,
    /// apart from damping.
    pub(super) fn was_jolted_by(&self, speed: f32) -> bool {
        // Rapier divides the velocity by this factor.
        let before_damping = self.vel * (1.0 + self.stats.damping * DT);
        (before_damping - self.vel_before_collision).norm_squared() > speed * speed
    }

    /// Whether `other` is the same kind of ball and can breed, which only a ball with needs does.
    pub fn could_mate_with(&self, other: &Ball) -> bool {
        other.needs.is_some() && other.spec.look.kind == self.spec.look.kind
    }

    /// Whether it has a dash (for an enemy, an attack), and is not in one or recovering from one.
    pub fn can_dash(&self) -> bool {
        self.strike == Strike::Ready && self.stats.has_strike()
    }

    /// The damage that it has taken, rounded down. A crack, the damage of an ordinary ram, is 1.
    pub fn cracks(&self) -> u32 {
        self.damage as u32
    }

    /// The share of its health that is left, from 1 when unhurt down to 0 when broken.
    pub fn health(&self) -> f32 {
        (1.0 - self.damage / self.stats.toughness).max(0.0)
    }

    /// Removes up to `amount` of its damage. One crack is 1.
    pub(super) fn mend(&mut self, amount: f32) {
        self.damage = (self.damage - amount).max(0.0);
    }

    /// Turns the ball towards `aim` or, if `aim` is zero, the way that it is rolling. With no clear
    /// direction from either, it keeps its facing.
    pub(super) fn face(&mut self, aim: Vec2) {
        /// Tiles a second. A slower roll is too unsteady to face.
        const MIN_SPEED: f32 = 0.5;
        /// A shorter vector is treated as having no direction.
        const MIN_LENGTH: f32 = 1e-3;

        let is_rolling = self.vel.norm_squared() > MIN_SPEED * MIN_SPEED;
        let direction = if aim == ZERO && is_rolling {
            self.vel
        } else {
            aim
        };
        if let Some(facing) = direction.try_normalize(MIN_LENGTH)
            && facing.x.is_finite()
        {
            self.facing = facing;
        }
    }

    /// Whether it entered `cell` and has not yet clearly left. While this holds, rolling onto the
    /// cell does not count as a new entry.
    pub fn is_still_on(&self, cell: Cell) -> bool {
        self.entered_cells.contains(&Some(cell))
    }

    /// Remembers that the ball has entered `cell`, in a free slot of `entered`. If there is none,
    /// it replaces the remembered cell that is farthest from this one.
    pub(super) fn note_entry(&mut self, cell: Cell) {
        let expendability = |slot: &&mut Option<Cell>| match slot {
            Some(old) => old.steps_to(cell),
            None => i32::MAX,
        };
        if let Some(slot) = self.entered_cells.iter_mut().max_by_key(expendability) {
            *slot = Some(cell);
        }
    }

    /// Forgets each entered cell that the ball's centre has clearly left, so that rolling back onto
    /// it counts as a new entry.
    pub(super) fn forget_cells_left(&mut self) {
        /// Tiles past a cell's edge, so that a ball that wobbles on a seam does not enter it over
        /// and over.
        const CLEARANCE: f32 = 0.15;

        for slot in &mut self.entered_cells {
            if let Some(cell) = slot
                // `amax` is the distance along whichever axis is the farther.
                && (cell.centre() - self.pos).amax() > HALF_TILE + CLEARANCE
            {
                *slot = None;
            }
        }
    }

    /// Jumps to the middle of `cell` and marks it as already entered, so that arriving does not
    /// trigger the tile. The caller must move the physics body too.
    pub(super) fn appear_on(&mut self, cell: Cell) {
        self.jump_to(cell.centre());
        self.entered_cells = [Some(cell), None, None, None];
    }
}
