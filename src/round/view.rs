//! A round as plain data for drawing, which a replay can also supply.

use std::sync::Arc;

use super::Round;
use super::prop::Prop;
use crate::ai::{Aim, Mind};
use crate::grid::{Vec2, ZERO};
use crate::level::Side;
use crate::mode::{Hud, Status, Wording};
use crate::sim::{Ball, BallId, Cargo, Strike, Tick, seconds, ticks};
use crate::tuning::{Action, Cone, LeadIntensities, Look, Vision};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub seconds: f32,
    pub hud: Hud,
    pub status: Status,
    /// The balls on the board, by rising id.
    pub balls: Vec<BallView>,
    pub props: Vec<Prop>,
    /// The weights for the velocity and stick vectors that are drawn from the players' balls.
    pub intensities: LeadIntensities,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BallView {
    pub id: BallId,
    pub look: Arc<Look>,
    pub side: Side,
    /// Which player drives the ball, if any.
    pub seat: Option<usize>,
    pub radius: f32,
    pub pos: Vec2,
    pub vel: Vec2,
    pub stick: Vec2,
    pub cracks: u32,
    /// From 0 to 1, for a ball tough enough to have a health bar.
    pub health: Option<f32>,
    /// The way that it faces, if it aims or looks.
    pub facing: Option<Vec2>,
    /// The ball's field of view, if it is an attacker that can be sneaked past.
    pub cone: Option<Cone>,
    pub cargo: Cargo,
    pub anchored: bool,
    pub strike: Strike,
    /// How far the ball is through the present phase of `strike`, from 0 to 1. For an enemy that is
    /// ready, how near it is to attacking.
    pub progress: f32,
    /// Seconds for which the ball still cannot be hit, after a respawn.
    pub shield: f32,
    /// What a computer ball is doing.
    pub action: Option<Action>,
    pub aim: Option<AimView>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AimView {
    pub aim: Aim,
    /// The target after any move out of a wall or the void.
    pub goal: Vec2,
    pub locked: bool,
}

impl BallView {
    pub fn is_player(&self) -> bool {
        self.seat.is_some()
    }
}

impl View {
    pub fn players(&self) -> impl Iterator<Item = &BallView> {
        self.balls.iter().filter(|ball| ball.is_player())
    }

    /// The balls that no player drives.
    pub fn computer_balls(&self) -> impl Iterator<Item = &BallView> {
        self.balls.iter().filter(|ball| !ball.is_player())
    }

    /// The ball with this `id`, if it is on the board. Relies on `balls` being sorted by id.
    pub fn ball(&self, id: BallId) -> Option<&BallView> {
        let index = self.balls.binary_search_by_key(&id, |ball| ball.id).ok()?;
        Some(&self.balls[index])
    }
}

impl Round {
    /// The round as plain data to draw. `blend`, from 0 to 1, interpolates positions from the
    /// previous tick to the latest.
    pub fn view(&self, blend: f32) -> View {
        let mut balls = Vec::with_capacity(self.world.balls_on_board().count());
        for ball in self.world.balls_on_board() {
            balls.push(self.ball_view(ball, blend));
        }
        let wording = if self.is_over() {
            Wording::ForResults
        } else {
            Wording::ForHud
        };
        View {
            seconds: self.seconds(),
            hud: self.hud,
            status: self.status_worded(wording),
            balls,
            props: Prop::all_in(&self.world),
            intensities: self.first_players_intensities().unwrap_or_default(),
        }
    }

    /// How much the first player's velocity and stick each count in a `lead` aim (one that predicts
    /// where a player is going), as adjusted in the debug overlay. `None` if there are no players.
    fn first_players_intensities(&self) -> Option<LeadIntensities> {
        let player = self.world.ball(*self.seats.first()?);
        Some(player.spec.aiming.offset_by(self.minds.aim_offset()).lead)
    }

    /// One ball as plain data to draw, placed `blend` of the way from its previous position to its
    /// latest.
    fn ball_view(&self, ball: &Ball, blend: f32) -> BallView {
        /// The most cracks that can be drawn on a ball. A tougher ball gets a health bar too.
        const CRACKS_SHOWN: f32 = 3.0;

        let now = self.world.now();
        let mind = self.minds.get(ball.id);
        let cone = cone_to_show(ball);
        let shows_facing = ball.spec.is_armed() || cone.is_some();
        let has_health_bar = ball.stats.toughness > CRACKS_SHOWN;
        BallView {
            id: ball.id,
            look: ball.spec.look.clone(),
            side: ball.side,
            seat: self.seats.iter().position(|&seat| seat == ball.id),
            radius: ball.radius(),
            pos: ball.last_pos.lerp(&ball.pos, blend),
            // The world stands still once the round is over.
            vel: if self.is_over() { ZERO } else { ball.vel },
            stick: ball.stick,
            // A ball with a health bar shows cracks in proportion to the health that it has lost.
            cracks: if has_health_bar {
                ((1.0 - ball.health()) * CRACKS_SHOWN) as u32
            } else {
                ball.cracks()
            },
            health: if has_health_bar {
                Some(ball.health())
            } else {
                None
            },
            facing: if shows_facing {
                Some(ball.facing)
            } else {
                None
            },
            cone,
            cargo: ball.cargo,
            anchored: now < ball.anchored_until,
            strike: ball.strike,
            progress: strike_progress(ball, mind, now),
            shield: seconds(ball.shielded_until.saturating_sub(now)),
            action: mind.map(|mind| mind.action),
            aim: mind.and_then(|mind| self.aim_view(mind, blend)),
        }
    }

    /// A computer ball's aim, to draw `blend` of the way from the previous tick to the latest.
    /// `None` unless the ball is aiming at a player.
    fn aim_view(&self, mind: &Mind, blend: f32) -> Option<AimView> {
        let mut view = AimView {
            aim: mind.aim?,
            goal: mind.goal,
            locked: mind.is_locked(),
        };
        let player = self.world.ball(mind.hunted_player()?);
        if !view.locked {
            // The player is drawn a fraction of a tick behind. Shift the aim to start there too,
            // unless an attack has locked the aim and it no longer follows the player.
            let lag = (player.last_pos - player.pos) * (1.0 - blend);
            view.aim.origin += lag;
            view.goal += lag;
        }
        Some(view)
    }
}

/// The ball's field of view, if it should be drawn: only for a ball that can attack and does not
/// see all round.
fn cone_to_show(ball: &Ball) -> Option<Cone> {
    match ball.wits.vision() {
        Vision::Cone(cone) if !cone.is_all_round() && ball.stats.has_strike() => Some(cone),
        Vision::Cone(_) | Vision::Everything => None,
    }
}

/// How far a ball is through the present phase of its dash or attack, from 0 to 1. For a ball that
/// is ready to strike, gives instead how near a computer ball is to attacking, or 0 for a player.
fn strike_progress(ball: &Ball, mind: Option<&Mind>, now: Tick) -> f32 {
    if ball.strike == Strike::Ready {
        return mind.map_or(0.0, |mind| mind.attack_warning(ball));
    }
    let ticks_left = ball.strike_until.saturating_sub(now);
    let phase_ticks = ticks(ball.strike.seconds(&ball.stats)).max(1);
    1.0 - ticks_left as f32 / phase_ticks as f32
}
