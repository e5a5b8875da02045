//! One ball at one frame of a replay, and the order in which its numbers are stored.

use crate::ai::Aim;
use crate::grid::{Vec2, ZERO};
use crate::round::{AimView, BallView};
use crate::sim::{Cargo, Strike};
use crate::tuning::Cone;

/// What changes about a ball, as plain numbers. A yes or a no is 1 or 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct BallFrame {
    pos: Vec2,
    vel: Vec2,
    /// Zero but for a player, since no other stick is drawn.
    stick: Vec2,
    radius: f32,
    cracks: f32,
    /// An index into [`STRIKES`].
    strike: f32,
    progress: f32,
    shield: f32,
    /// An index into the film's names of actions.
    action: f32,
    /// [`NOT_AIMING`], [`AIMING`] or [`LOCKED`].
    aim_state: f32,
    aim: Aim,
    /// From the aim's target to its goal, if that was moved out of a wall.
    goal_shift: Vec2,
    /// Zero if it is not shown.
    facing: Vec2,
    /// Zero if there is no cone to show.
    cone_range: f32,
    cone_degrees: f32,
    /// [`NO_HEALTH_BAR`] if there is none.
    health: f32,
    haul: f32,
    has_key: f32,
    anchored: f32,
}

const STRIKES: [Strike; 4] = [
    Strike::Ready,
    Strike::WindingUp,
    Strike::Striking,
    Strike::Recovering,
];
const NOT_AIMING: f32 = 0.0;
const AIMING: f32 = 1.0;
const LOCKED: f32 = 2.0;
const NO_HEALTH_BAR: f32 = -1.0;

/// One stored number of a frame.
struct Column {
    /// The value is multiplied by this, and rounded to an integer, to be stored.
    steps_per_unit: f32,
    field: fn(&mut BallFrame) -> &mut f32,
}

/// A stored column for the `field` of a frame, with a precision of 1 / `steps_per_unit`.
const fn column(steps_per_unit: f32, field: fn(&mut BallFrame) -> &mut f32) -> Column {
    Column {
        steps_per_unit,
        field,
    }
}

pub const COLUMN_COUNT: usize = 29;

/// The stored order. A new column goes at the end, and reads as zero from an older replay. Any
/// other change needs a migration.
const COLUMNS: [Column; COLUMN_COUNT] = [
    column(64.0, |frame| &mut frame.pos.x),
    column(64.0, |frame| &mut frame.pos.y),
    column(8.0, |frame| &mut frame.vel.x),
    column(8.0, |frame| &mut frame.vel.y),
    column(16.0, |frame| &mut frame.stick.x),
    column(16.0, |frame| &mut frame.stick.y),
    column(128.0, |frame| &mut frame.radius),
    column(1.0, |frame| &mut frame.cracks),
    column(1.0, |frame| &mut frame.strike),
    column(12.0, |frame| &mut frame.progress),
    column(16.0, |frame| &mut frame.shield),
    column(1.0, |frame| &mut frame.action),
    column(1.0, |frame| &mut frame.aim_state),
    column(16.0, |frame| &mut frame.aim.origin.x),
    column(16.0, |frame| &mut frame.aim.origin.y),
    column(16.0, |frame| &mut frame.aim.velocity.x),
    column(16.0, |frame| &mut frame.aim.velocity.y),
    column(16.0, |frame| &mut frame.aim.intent.x),
    column(16.0, |frame| &mut frame.aim.intent.y),
    column(8.0, |frame| &mut frame.goal_shift.x),
    column(8.0, |frame| &mut frame.goal_shift.y),
    column(16.0, |frame| &mut frame.facing.x),
    column(16.0, |frame| &mut frame.facing.y),
    column(4.0, |frame| &mut frame.cone_range),
    column(1.0, |frame| &mut frame.cone_degrees),
    column(40.0, |frame| &mut frame.health),
    column(10.0, |frame| &mut frame.haul),
    column(1.0, |frame| &mut frame.has_key),
    column(1.0, |frame| &mut frame.anchored),
];

/// A frame as it is stored: a whole number of steps for each of [`COLUMNS`].
pub type PackedFrame = [i32; COLUMN_COUNT];

impl BallFrame {
    /// Flattens a ball's view to plain numbers for storing, with 1 or 0 for a yes or a no.
    /// `action_index` is the index of the ball's action in the film's list of action names.
    pub fn of(ball: &BallView, action_index: usize) -> BallFrame {
        let aim_state = match ball.aim {
            None => NOT_AIMING,
            Some(AimView { locked: false, .. }) => AIMING,
            Some(AimView { locked: true, .. }) => LOCKED,
        };
        let AimView { aim, goal, .. } = ball.aim.unwrap_or_default();
        let strike_index = STRIKES
            .iter()
            .position(|&strike| strike == ball.strike)
            .unwrap_or(0);
        BallFrame {
            pos: ball.pos,
            vel: ball.vel,
            // Only a player's ball has a seat, and only a player's stick is ever drawn.
            stick: if ball.is_player() { ball.stick } else { ZERO },
            radius: ball.radius,
            cracks: ball.cracks as f32,
            strike: strike_index as f32,
            progress: ball.progress,
            shield: ball.shield,
            action: action_index as f32,
            aim_state,
            aim,
            // Zero unless the target was moved out of a wall or the void.
            goal_shift: goal - aim.target(),
            facing: ball.facing.unwrap_or(ZERO),
            cone_range: ball.cone.map_or(0.0, |cone| cone.range),
            cone_degrees: ball.cone.map_or(0.0, |cone| cone.degrees),
            health: ball.health.unwrap_or(NO_HEALTH_BAR),
            haul: ball.cargo.haul,
            has_key: f32::from(ball.cargo.has_key),
            anchored: f32::from(ball.anchored),
        }
    }

    /// Converts the frame to fixed-point integers, in the stored order of [`COLUMNS`].
    pub fn pack(mut self) -> PackedFrame {
        let mut packed = PackedFrame::default();
        for (column, stored) in COLUMNS.iter().zip(&mut packed) {
            let value = *(column.field)(&mut self);
            *stored = (value * column.steps_per_unit).round() as i32;
        }
        packed
    }

    /// Rebuilds a frame from its stored fixed-point integers: the reverse of [`BallFrame::pack`].
    pub fn unpack(packed: &PackedFrame) -> BallFrame {
        let mut frame = BallFrame::default();
        for (column, &stored) in COLUMNS.iter().zip(packed) {
            *(column.field)(&mut frame) = stored as f32 / column.steps_per_unit;
        }
        frame
    }

    /// This frame with its vectors interpolated `blend` of the way to those of `next`. The position
    /// stays as it is if the ball jumps, as at a teleporter, and so does the aim if it starts,
    /// stops, locks or unlocks.
    pub fn interpolated_towards(mut self, next: &BallFrame, blend: f32) -> BallFrame {
        if !self.jumps_to(next) {
            self.pos = self.pos.lerp(&next.pos, blend);
        }
        self.vel = self.vel.lerp(&next.vel, blend);
        self.stick = self.stick.lerp(&next.stick, blend);
        self.facing = self.facing.lerp(&next.facing, blend);
        if self.aim_state == next.aim_state {
            self.aim.origin = self.aim.origin.lerp(&next.aim.origin, blend);
            self.aim.velocity = self.aim.velocity.lerp(&next.aim.velocity, blend);
            self.aim.intent = self.aim.intent.lerp(&next.aim.intent, blend);
            self.goal_shift = self.goal_shift.lerp(&next.goal_shift, blend);
        }
        self
    }

    /// Whether the ball is further away in `next` than it could have rolled, as after a teleport.
    fn jumps_to(&self, next: &BallFrame) -> bool {
        /// Tiles allowed whatever the ball's speed.
        const SLACK_TILES: f32 = 0.6;
        /// Seconds allowed at the ball's present speed, which is two frames' worth.
        const ROLLING_SECONDS: f32 = 0.1;

        (next.pos - self.pos).norm() > SLACK_TILES + self.vel.norm() * ROLLING_SECONDS
    }

    /// The index of the ball's action in the replay's list of action names.
    pub fn action_index(&self) -> usize {
        self.action as usize
    }

    /// Fills in `ball` with this frame's numbers. The ball's id, look, side, seat and action are
    /// kept. A zero facing, a zero cone range and a negative health each stand for `None`.
    pub fn applied_to(&self, ball: BallView) -> BallView {
        /// The smallest radius to draw, in tiles, whatever a damaged replay holds.
        const MIN_RADIUS: f32 = 0.05;
        /// The largest radius to draw, in tiles, whatever a damaged replay holds.
        const MAX_RADIUS: f32 = 5.0;

        let cone = Cone {
            range: self.cone_range,
            degrees: self.cone_degrees,
        };
        BallView {
            pos: self.pos,
            vel: self.vel,
            stick: self.stick,
            radius: self.radius.clamp(MIN_RADIUS, MAX_RADIUS),
            cracks: self.cracks as u32,
            strike: STRIKES
                .get(self.strike as usize)
                .copied()
                .unwrap_or_default(),
            progress: self.progress.clamp(0.0, 1.0),
            shield: self.shield,
            facing: if self.facing == ZERO {
                None
            } else {
                Some(self.facing)
            },
            cone: if cone.range > 0.0 { Some(cone) } else { None },
            health: if self.health < 0.0 {
                None
            } else {
                Some(self.health)
            },
            cargo: Cargo {
                haul: self.haul,
                has_key: self.has_key > 0.0,
            },
            anchored: self.anchored > 0.0,
            aim: self.aim_view(),
            ..ball
        }
    }

    /// The ball's aim in this frame, to draw. `None` if the ball was not aiming.
    fn aim_view(&self) -> Option<AimView> {
        if self.aim_state == NOT_AIMING {
            return None;
        }
        // The goal is the aim's target after any move out of a wall or the void.
        let goal = self.aim.target() + self.goal_shift;
        Some(AimView {
            aim: self.aim,
            goal,
            locked: self.aim_state == LOCKED,
        })
    }
}
