//! A round as plain data for drawing, which a replay can also supply.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Round;
use crate::ai::Aim;
use crate::grid::Vec2;
use crate::level::Side;
use crate::mode::Status;
use crate::sim::{Ball, BallId, Loot, LootKind, Role, Strike, Zone, seconds, ticks};
use crate::tuning::Look;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub seconds: f32,
    pub status: Status,
    /// The balls on the board, by rising id.
    pub balls: Vec<BallView>,
    pub props: Vec<Prop>,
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
    /// From 0 to 1, for a ball with too much of it to tell by its cracks.
    pub health: Option<f32>,
    /// The way that it faces, if it aims or looks; else zero.
    pub facing: Vec2,
    /// The tiles and degrees that it sees, if it does not see all round.
    pub cone: [f32; 2],
    pub haul: f32,
    pub has_key: bool,
    pub anchored: bool,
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
pub enum Prop {
    Loot {
        sort: LootKind,
        pos: Vec2,
        value: f32,
    },
    Shot {
        pos: Vec2,
        vel: Vec2,
        side: Side,
    },
    /// `half` is half of its width and height, and `share` how far it has been channelled.
    Zone {
        role: Role,
        pos: Vec2,
        half: Vec2,
        owner: Option<Side>,
        value: f32,
        share: f32,
    },
}

impl Prop {
    pub fn of(zone: &Zone, share: f32) -> Prop {
        let corners = zone
            .tiles
            .iter()
            .map(|at| (at.centre() - zone.pos).abs().add_scalar(0.5));
        let half = corners
            .reduce(|a, b| a.sup(&b))
            .unwrap_or(Vec2::repeat(zone.radius));
        // A well's population is shown in whole people.
        let value = if zone.mending > 0.0 {
            zone.value.floor()
        } else {
            zone.value
        };
        Prop::Zone {
            role: zone.role,
            pos: zone.pos,
            half,
            owner: zone.owner,
            value,
            share,
        }
    }
}

impl View {
    pub fn players(&self) -> impl Iterator<Item = &BallView> {
        self.balls.iter().filter(|ball| ball.seat.is_some())
    }

    pub fn ball(&self, id: BallId) -> Option<&BallView> {
        self.balls
            .binary_search_by_key(&id, |ball| ball.id)
            .ok()
            .map(|index| &self.balls[index])
    }
}

impl Round {
    /// The round at a moment `blend` of the way from the tick before last to the last.
    pub fn view(&self, blend: f32) -> View {
        let aiming = self.seats.first().map(|&ball| {
            self.world.balls[ball]
                .spec
                .aiming
                .trimmed(self.minds.trim())
        });
        View {
            seconds: self.seconds(),
            status: self.status(),
            balls: self
                .world
                .on_board()
                .map(|ball| self.ball_view(ball, blend))
                .collect(),
            props: self.props(),
            intensities: aiming.map_or([0.0; 2], |aiming| {
                [aiming.velocity_intensity, aiming.intent_intensity]
            }),
        }
    }

    fn props(&self) -> Vec<Prop> {
        let world = &self.world;
        let zones = world
            .zones
            .iter()
            .enumerate()
            .filter(|(_, zone)| !zone.spent)
            .map(|(index, zone)| {
                let stays = world
                    .painters
                    .iter()
                    .map(|&id| &world.balls[id])
                    .filter(|ball| ball.on_board())
                    .filter_map(|ball| ball.channel);
                let longest = stays
                    .filter(|it| it.zone == index)
                    .map(|it| seconds(it.ticks) / zone.seconds)
                    .fold(0.0, f32::max);
                Prop::of(zone, longest)
            });
        let loot = world
            .loot
            .iter()
            .map(|&Loot { sort, pos, value }| Prop::Loot { sort, pos, value });
        zones
            .chain(loot)
            .chain(world.shots.iter().map(|it| Prop::Shot {
                pos: it.pos,
                vel: it.vel,
                side: it.side,
            }))
            .collect()
    }

    fn ball_view(&self, ball: &Ball, blend: f32) -> BallView {
        let (now, mind) = (self.world.tick, self.minds.get(ball.id));
        let peers = ball.stats.sight > 0.0 && ball.stats.view < 360.0 && ball.stats.commit > 0.0;
        let through = |lasts: f32| {
            1.0 - ball.strike_until.saturating_sub(now) as f32 / ticks(lasts).max(1) as f32
        };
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
            Some(AimView {
                aim,
                goal: mind.goal + lag,
                locked,
            })
        });
        BallView {
            id: ball.id,
            look: ball.spec.look.clone(),
            side: ball.side,
            seat: self.seats.iter().position(|&seat| seat == ball.id),
            radius: ball.radius(),
            pos: ball.was.lerp(&ball.pos, blend),
            // The world stands still once the round is over.
            vel: if self.is_over() {
                Vec2::zeros()
            } else {
                ball.vel
            },
            stick: ball.stick,
            cracks: if ball.stats.toughness > 3.0 {
                ((1.0 - ball.health()) * 3.0) as u32
            } else {
                ball.cracks()
            },
            health: (ball.stats.toughness > 3.0).then(|| ball.health()),
            facing: ball.facing * f32::from(ball.spec.is_armed() || peers),
            cone: if peers {
                [ball.stats.sight, ball.stats.view]
            } else {
                [0.0; 2]
            },
            haul: ball.haul,
            has_key: ball.has_key,
            anchored: now < ball.anchored_until,
            strike: ball.strike,
            progress,
            shield: seconds(ball.shielded_until.saturating_sub(now)),
            doing: mind.map_or("", |mind| mind.action.into()).into(),
            aim,
        }
    }
}
