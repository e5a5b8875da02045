//! Using a ball's two abilities: when each is worth it, and where to stand and aim.

use super::actions::Firing;
use super::aim::Aim;
use super::awareness::{Awareness, Foe, Observer};
use super::blackboard::Blackboard;
use super::intercept::Pursuer;
use super::sites;
use crate::grid::{Vec2, perpendicular, unit};
use crate::sim::{Ball, Control, Tick, World, ticks};
use crate::tuning::{Effect, Mechanism, Slot, Wits};

/// The share of its gun's range at which a ball fights.
pub const FIGHTING_RANGE: f32 = 0.6;
/// The same when it is backing off.
pub const LONGEST_RANGE: f32 = 0.95;

/// The first of a ball's abilities that is a shot.
struct Gun<'a> {
    slot: Slot,
    shot: &'a Effect,
}

impl Gun<'_> {
    fn of(ball: &Ball) -> Option<Gun<'_>> {
        for slot in Slot::BOTH {
            if let Some(ability) = &ball.spec.abilities[slot]
                && ability.mechanism == Mechanism::Shot
            {
                let shot = &ability.effect;
                return Some(Gun { slot, shot });
            }
        }
        None
    }

    /// The direction in which a shot would meet `foe`.
    fn lead(&self, shooter: Observer, foe: Foe, blackboard: &mut Blackboard) -> Vec2 {
        let Observer { ball, wits, world } = shooter;
        let forecast = blackboard.trackers[foe.tracker].forecast(world, ticks(wits.reaction));
        let meeting = Pursuer::shot(ball.pos, self.shot).meet(forecast, world);
        let aim = Aim::intercept(world.ball(foe.ball), meeting.point);
        unit(aim.target() - ball.pos)
    }
}

/// An ability that the brain has called for.
#[derive(Clone, Copy)]
struct AbilityCall {
    slot: Slot,
    until: Tick,
}

/// A mind's fingers on the two ability buttons.
#[derive(Default)]
pub struct Triggers {
    /// Ticks for which it has had its foe in its sights. They drain away while it has not.
    ticks_on_target: Tick,
    call: Option<AbilityCall>,
}

impl Triggers {
    /// Holds the button for the ability in `slot` for a moment.
    pub fn call(&mut self, slot: Slot, now: Tick) {
        /// Seconds.
        const HOLD: f32 = 0.5;
        let until = now + ticks(HOLD);
        self.call = Some(AbilityCall { slot, until });
    }

    /// Adds the aim and the ability buttons to `control`.
    pub fn operate(
        &mut self,
        control: &mut Control,
        firing: Firing,
        shooter: Observer,
        awareness: &Awareness,
        blackboard: &mut Blackboard,
    ) {
        let Observer { ball, wits, world } = shooter;
        if let Some(call) = self.call
            && world.tick() < call.until
        {
            control.abilities[call.slot] = true;
        }

        let visible = awareness.visible_foe();
        let Some(foe) = visible.filter(|foe| world.ball(foe.ball).on_board()) else {
            self.ticks_on_target = self.ticks_on_target.saturating_sub(1);
            return;
        };
        let ticks_needed = ticks(wits.track);
        self.ticks_on_target = (self.ticks_on_target + 1).min(ticks_needed);
        let Some(gun) = Gun::of(ball) else {
            return;
        };

        let foe_ball = world.ball(foe.ball);
        if firing == Firing::AtWill
            && self.ticks_on_target >= ticks_needed
            && is_in_reach(ball, foe_ball, gun.shot.reach, world)
        {
            control.abilities[gun.slot] = true;
        }
        // Leading a shot is costly, so it is done only for the tick in which the gun goes off.
        let loaded = world.tick() + 1 >= ball.charges[gun.slot].ready_at;
        if control.abilities[gun.slot] && loaded {
            control.aim = gun.lead(shooter, foe, blackboard);
        } else if firing == Firing::AtWill {
            control.aim = unit(foe_ball.pos - ball.pos);
        }
    }
}

/// Whether `foe` is within `reach` tiles, with no wall in between.
fn is_in_reach(ball: &Ball, foe: &Ball, reach: f32, world: &World) -> bool {
    ball.distance_to(foe.pos) < reach && world.board().is_in_sight(ball.pos, foe.pos)
}

/// A spot at `range_share` of the gun's range from `foe`, off to one side.
pub fn firing_spot(shooter: Observer, foe: &Ball, range_share: f32) -> Vec2 {
    /// Tiles that one plan may move it towards or away from the foe.
    const LONGEST_MOVE: f32 = 3.0;
    let Observer { ball, wits, world } = shooter;
    let range = gun_range(ball, wits) * range_share;
    let away = unit(ball.pos - foe.pos);
    let retreat = (range - ball.distance_to(foe.pos)).clamp(-LONGEST_MOVE, LONGEST_MOVE);
    ball.pos + away * retreat + perpendicular(away) * strafe(ball, world.tick())
}

/// Tiles from which a ball can both see and hit a foe.
fn gun_range(ball: &Ball, wits: &Wits) -> f32 {
    /// Tiles. A ball without a gun fights at close quarters.
    const UNARMED: f32 = 1.0;
    /// Tiles that any ball is taken to see, even one whose sight has no set range.
    const LEAST_SIGHT: f32 = 7.0;
    let sight = wits
        .sight
        .map_or(LEAST_SIGHT, |sight| sight.max(LEAST_SIGHT));
    match Gun::of(ball) {
        Some(gun) => gun.shot.reach.min(sight),
        None => UNARMED,
    }
}

/// Tiles to one side or the other. The side changes about once a second.
fn strafe(ball: &Ball, now: Tick) -> f32 {
    const WIDTH: f32 = 1.5;
    const TICKS_PER_SIDE: Tick = 115;
    /// Ticks by which each ball is out of step with the one before.
    const STAGGER: Tick = 53;
    let clock = now + STAGGER * ball.id.index() as Tick;
    if clock % (2 * TICKS_PER_SIDE) < TICKS_PER_SIDE {
        WIDTH
    } else {
        -WIDTH
    }
}

/// Whether the ability in `slot` is ready, and would do some good now.
pub fn is_useful(slot: Slot, ball: &Ball, foe: Option<&Ball>, world: &World) -> bool {
    /// Tiles within which a foe, and health below which a ball, makes anchoring worth it.
    const ANCHOR_REACH: f32 = 3.0;
    const ANCHOR_HEALTH: f32 = 0.8;
    /// Health below which a ball mends.
    const MEND_HEALTH: f32 = 0.7;
    /// Tiles of a patch that a splash must paint.
    const SPLASH_TILES: usize = 2;
    let Some(ability) = &ball.spec.abilities[slot] else {
        return false;
    };
    if world.tick() < ball.charges[slot].ready_at {
        return false;
    }
    let reach = ability.effect.reach;
    match ability.mechanism {
        Mechanism::Dash => true,
        Mechanism::Shot | Mechanism::Pulse => {
            foe.is_some_and(|foe| is_in_reach(ball, foe, reach, world))
        }
        Mechanism::Anchor => {
            ball.health() < ANCHOR_HEALTH
                && foe.is_some_and(|foe| is_in_reach(ball, foe, ANCHOR_REACH, world))
        }
        Mechanism::Mend => ball.health() < MEND_HEALTH,
        Mechanism::Splash => sites::unclaimed_tiles_within(reach, ball, world) >= SPLASH_TILES,
    }
}
