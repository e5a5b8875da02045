//! Using a ball's two abilities: when each is worth it, and where to stand and aim.

use super::aim::{Approach, Intercept};
use super::awareness::Awareness;
use super::mind::Shared;
use super::senses::Senses;
use crate::grid::{Vec2, across, unit};
use crate::level::Paint;
use crate::sim::{Ball, Control, Role, Tick, World, ticks};
use crate::tuning::{Ability, Aiming, Mechanism};

#[derive(Default)]
pub struct Arms {
    /// Ticks for which it has had its quarry in its sights. They drain away while it has not.
    tracked: Tick,
    /// An ability that its brain has called for, and until when.
    pub called: Option<(usize, Tick)>,
}

fn gun(ball: &Ball) -> Option<(usize, &Ability)> {
    let slots = ball
        .spec
        .abilities
        .iter()
        .enumerate()
        .filter_map(|(slot, it)| Some((slot, it.as_ref()?)));
    slots
        .into_iter()
        .find(|(_, ability)| ability.mechanism == Mechanism::Shot)
}

/// A spot at the gun's range from `foe`, off to one side. The side changes about once a second.
pub fn firing_spot(ball: &Ball, foe: &Ball, backing_off: bool, now: Tick) -> Vec2 {
    let range = gun(ball).map_or(1.0, |(_, gun)| {
        gun.effect.reach.min(ball.stats.sight.max(7.0))
    }) * if backing_off { 0.95 } else { 0.6 };
    let away = unit(ball.pos - foe.pos);
    let side = if (now + 53 * ball.id as Tick) % 230 < 115 {
        1.5
    } else {
        -1.5
    };
    ball.pos + away * (range - (ball.pos - foe.pos).norm()).clamp(-3.0, 3.0) + across(away) * side
}

impl Arms {
    /// Adds the aim and the triggers to `control`. With `at_will`, it shoots whenever it has a shot.
    pub fn operate(
        &mut self,
        control: &mut Control,
        at_will: bool,
        ball: &Ball,
        watch: &Awareness,
        world: &World,
        shared: &mut Shared,
    ) {
        let quarry = watch
            .quarry
            .map(|(index, id)| (index, &world.balls[id]))
            .filter(|(_, foe)| foe.on_board());
        let seen = quarry.filter(|_| watch.sees);
        self.tracked = if seen.is_some() {
            (self.tracked + 1).min(ticks(ball.stats.track))
        } else {
            self.tracked.saturating_sub(1)
        };
        self.called.take_if(|(_, until)| world.tick >= *until);
        if let Some((slot, _)) = self.called {
            control.abilities[slot] = true;
        }
        let (Some((index, foe)), Some((slot, gun))) = (seen, gun(ball)) else {
            return;
        };
        let in_reach = (foe.pos - ball.pos).norm() < gun.effect.reach;
        control.abilities[slot] |= at_will
            && in_reach
            && self.tracked >= ticks(ball.stats.track)
            && world.in_sight(ball.pos, foe.pos);
        if control.abilities[slot] && world.tick + 1 >= ball.charges[slot].ready_at {
            let forecast = shared.quarries[index].forecast(world, ticks(ball.stats.reaction));
            let aiming = Aiming {
                velocity_scale: 1.0,
                intent_scale: 1.0,
                ..ball.spec.aiming
            };
            let lead = Intercept::solve(
                ball,
                foe,
                Approach::Shot(gun.effect),
                &aiming,
                forecast,
                world,
                &shared.routes,
            )
            .aim
            .target()
                - ball.pos;
            control.aim = unit(lead);
        } else if at_will {
            control.aim = unit(foe.pos - ball.pos);
        }
    }
}

impl Senses<'_> {
    /// Whether the ability in `slot` is ready, and would do some good now.
    pub fn is_useful(&self, slot: usize) -> bool {
        let (ball, world) = (self.ball, self.world);
        let Some(ability) = ball.spec.abilities[slot]
            .as_ref()
            .filter(|_| world.tick >= ball.charges[slot].ready_at)
        else {
            return false;
        };
        let foe = self
            .quarry
            .map(|quarry| &world.balls[quarry.id])
            .filter(|foe| world.in_sight(ball.pos, foe.pos));
        let foe_within = |reach: f32| foe.is_some_and(|foe| (foe.pos - ball.pos).norm() < reach);
        match ability.mechanism {
            Mechanism::Dash => true,
            Mechanism::Shot | Mechanism::Pulse => foe_within(ability.effect.reach),
            Mechanism::Anchor => foe_within(3.0) && ball.health() < 0.8,
            Mechanism::Mend => ball.health() < 0.7,
            Mechanism::Splash => {
                let tiles = world
                    .zones
                    .iter()
                    .filter(|zone| zone.role == Role::Patch && !zone.spent)
                    .flat_map(|zone| &zone.tiles);
                let near =
                    tiles.filter(|at| (at.centre() - ball.pos).norm() < ability.effect.reach);
                near.filter(|&&at| world.board.spot(at).paint != Paint::Goal(ball.side))
                    .count()
                    >= 2
            }
        }
    }
}
