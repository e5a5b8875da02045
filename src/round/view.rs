//! A round as plain data for drawing, which a replay can also supply.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Round;
use crate::ai::Aim;
use crate::grid::Vec2;
use crate::level::Side;
use crate::mode::Status;
use crate::sim::{Ball, BallId, Loot, Sort, Strike, seconds, ticks};
use crate::tuning::Look;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub seconds: f32,
    pub status: Status,
    /// The balls on the board, by rising id.
    pub balls: Vec<BallView>,
    pub things: Vec<Thing>,
    /// The `lead` intensities of the players' own pair of vectors: velocity, then intent.
    pub intensities: [f32; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BallView {
    pub id: BallId,
    pub look: Arc<Look>,
    pub side: Side,
    /// Which player's it is.
    pub seat: Option<usize>,
    pub radius: f32,
    pub pos: Vec2,
    pub vel: Vec2,
    pub stick: Vec2,
    pub cracks: u32,
    pub strike: Strike,
    /// How far through that it is, from 0 to 1. For an enemy that is ready, how near it is to attacking.
    pub progress: f32,
    /// Seconds for which it still cannot be hit, after a return.
    pub shield: f32,
    /// What a computer ball is doing.
    pub doing: Cow<'static, str>,
    pub aim: Option<AimView>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AimView {
    pub aim: Aim,
    /// The target after any move out of a wall or the void.
    pub goal: Vec2,
    pub locked: bool,
}

/// Something on the board that is neither a ball nor a tile. Replays store these as they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thing {
    Loot { sort: Sort, pos: Vec2, value: f32 },
}

impl View {
    pub fn players(&self) -> impl Iterator<Item = &BallView> {
        self.balls.iter().filter(|ball| ball.seat.is_some())
    }

    pub fn ball(&self, id: BallId) -> Option<&BallView> {
        self.balls.binary_search_by_key(&id, |ball| ball.id).ok().map(|index| &self.balls[index])
    }
}

impl Round {
    /// The round at a moment `blend` of the way from the tick before last to the last.
    pub fn view(&self, blend: f32) -> View {
        let aiming =
            self.seats.first().map(|&ball| self.world.balls[ball].spec.aiming.trimmed(self.minds.trim()));
        View {
            seconds: self.seconds(),
            status: self.status(),
            balls: self.world.on_board().map(|ball| self.ball_view(ball, blend)).collect(),
            things: self.things(),
            intensities: aiming
                .map_or([0.0; 2], |aiming| [aiming.velocity_intensity, aiming.intent_intensity]),
        }
    }

    fn things(&self) -> Vec<Thing> {
        self.world.loot.iter().map(|&Loot { sort, pos, value }| Thing::Loot { sort, pos, value }).collect()
    }

    fn ball_view(&self, ball: &Ball, blend: f32) -> BallView {
        let (now, mind) = (self.world.tick, self.minds.get(ball.id));
        let through =
            |lasts: f32| 1.0 - ball.strike_until.saturating_sub(now) as f32 / ticks(lasts).max(1) as f32;
        let progress = match ball.strike {
            Strike::Ready => mind.map_or(0.0, |mind| mind.menace(ball)),
            Strike::WindingUp => through(ball.stats.windup),
            Strike::Striking => through(ball.stats.commit),
            Strike::Recovering => through(ball.stats.cooldown),
        };
        let aim = mind.and_then(|mind| {
            let (mut aim, locked) = (mind.aim?, mind.is_locked());
            // The vectors start at the player as drawn, which is a fraction of a tick behind.
            let player = &self.world.balls[mind.hunts()?];
            let lag = (player.was - player.pos) * if locked { 0.0 } else { 1.0 - blend };
            aim.origin += lag;
            Some(AimView { aim, goal: mind.goal + lag, locked })
        });
        BallView {
            id: ball.id,
            look: ball.spec.look.clone(),
            side: ball.side,
            seat: self.seats.iter().position(|&seat| seat == ball.id),
            radius: ball.radius(),
            pos: ball.was.lerp(&ball.pos, blend),
            // The world stands still once the round is over.
            vel: if self.is_over() { Vec2::zeros() } else { ball.vel },
            stick: ball.stick,
            cracks: ball.cracks,
            strike: ball.strike,
            progress,
            shield: seconds(ball.shielded_until.saturating_sub(now)),
            doing: mind.map_or("", |mind| mind.action.into()).into(),
            aim,
        }
    }
}
