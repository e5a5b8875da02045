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
pub const FIGHT_RANGE_SHARE: f32 = 0.6;
/// The same when it is backing off.
pub const BACK_OFF_RANGE_SHARE: f32 = 0.95;

/// The first of a ball's abilities that is a shot.
struct Gun<'a> {
    slot: Slot,
    shot: &'a Effect,
}

impl Gun<'_> {
    /// The first of the ball's abilities that fires a shot, if any does.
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

    /// The direction to fire in so that the shot meets `foe` where it is forecast to be. The
    /// forecast knows the foe's stick only as it was `wits.reaction` seconds ago.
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

/// The state behind a mind's two ability buttons.
#[derive(Default)]
pub struct Triggers {
    /// Counts up each tick that the foe is in sight, and down each tick that it is not.
    ticks_on_target: Tick,
    call: Option<AbilityCall>,
}

impl Triggers {
    /// Starts holding the button of the ability in `slot` for a moment, at the brain's request.
    pub fn call(&mut self, slot: Slot, now: Tick) {
        const HOLD_SECONDS: f32 = 0.5;
        let until = now + ticks(HOLD_SECONDS);
        self.call = Some(AbilityCall { slot, until });
    }

    /// Sets the ability buttons and the gun's aim in `control`. It holds any button that the brain
    /// has called for. With `Firing::AtWill` it also faces the foe, and fires once the foe is in
    /// range and has been in sight for `wits.track` seconds.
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
            && world.now() < call.until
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
        // This control takes effect in the next tick, hence the 1.
        let gun_is_ready = world.now() + 1 >= ball.charges[gun.slot].ready_at;
        if control.abilities[gun.slot] && gun_is_ready {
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

/// Where the shooter should move next in a gunfight: towards or away from `foe` until it is at
/// `range_share` of its gun's range, and sideways to strafe.
pub fn firing_spot(shooter: Observer, foe: &Ball, range_share: f32) -> Vec2 {
    /// The most tiles towards or away from the foe.
    const LONGEST_MOVE: f32 = 3.0;
    let Observer { ball, wits, world } = shooter;
    let range = gun_range(ball, wits) * range_share;
    let away = unit(ball.pos - foe.pos);
    let retreat = (range - ball.distance_to(foe.pos)).clamp(-LONGEST_MOVE, LONGEST_MOVE);
    ball.pos + away * retreat + perpendicular(away) * strafe_offset(ball, world.now())
}

/// The range in tiles that a ball counts on in a gunfight: its gun's reach, limited by its sight.
fn gun_range(ball: &Ball, wits: &Wits) -> f32 {
    /// Tiles. A ball without a gun fights at close quarters.
    const UNARMED_RANGE: f32 = 1.0;
    /// Tiles that a ball is taken to see if its sight is shorter, or has no set range.
    const MIN_SIGHT: f32 = 7.0;
    let sight = wits.sight.map_or(MIN_SIGHT, |sight| sight.max(MIN_SIGHT));
    match Gun::of(ball) {
        Some(gun) => gun.shot.reach.min(sight),
        None => UNARMED_RANGE,
    }
}

/// How many tiles to sidestep in a gunfight. The sign flips about once a second, at a different
/// moment for each ball.
fn strafe_offset(ball: &Ball, now: Tick) -> f32 {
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
    /// Anchoring is worth it with a foe within this many tiles, and health below `ANCHOR_HEALTH`.
    /// Full health is 1.
    const ANCHOR_REACH: f32 = 3.0;
    const ANCHOR_HEALTH: f32 = 0.8;
    /// Mending is worth it below this health.
    const MEND_HEALTH: f32 = 0.7;
    /// A splash is worth it if it would paint this many unclaimed tiles of caches and wells.
    const SPLASH_TILES: usize = 2;
    let Some(ability) = &ball.spec.abilities[slot] else {
        return false;
    };
    if world.now() < ball.charges[slot].ready_at {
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
