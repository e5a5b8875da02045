//! From what a mind notices to its action.

use rand::RngExt;

use super::jam::BREAK_OUT_SECONDS;
use super::{Mind, Phase};
use crate::ai::actions::ActionStyle;
use crate::ai::awareness::Observer;
use crate::ai::blackboard::Blackboard;
use crate::ai::choose::{choose, score};
use crate::ai::nearest::nearest_painter;
use crate::ai::senses::Senses;
use crate::sim::{Ball, Tick, World, ticks};
use crate::tuning::{Action, Choice, Wits};

impl Mind {
    /// Makes one decision: updates what the ball is aware of, checks whether it is stuck, and
    /// chooses a new action unless it is committed to the current one. Losing its foe ends a
    /// commitment.
    pub(super) fn decide(&mut self, ball: &Ball, world: &World, blackboard: &mut Blackboard) {
        // Check this first: `look` forgets a foe that has left the board.
        let lost_foe = self.has_lost_foe(world);
        self.next_decision = next_decision_tick(ball, &self.wits, world.now());
        // A new ball takes up any adjustment that the debug overlay has already made to aiming.
        if ball.born_at == world.now() {
            self.aiming = ball.spec.aiming.offset_by(blackboard.aim_offset);
        }
        let observer = Observer {
            ball,
            wits: &self.wits,
            world,
        };
        self.awareness.look(observer, &blackboard.trackers);
        self.flee_any_jam(ball, world);

        let may_choose = match self.phase {
            Phase::Free => true,
            Phase::Committed { .. } => lost_foe,
            Phase::Attacking { .. } => false,
        };
        if may_choose {
            self.choose_action(ball, world, blackboard);
        }
    }

    /// If the ball has been stuck in one place, commits it to fleeing for a moment. While it breaks
    /// out, whatever is blocking it counts as the threat to flee from.
    fn flee_any_jam(&mut self, ball: &Ball, world: &World) {
        /// Tiles within which another ball is taken to be the one in the way.
        const BLOCKER_REACH: f32 = 3.0;
        if self
            .jam
            .detect(ball, self.style().jam_patience, world.now())
        {
            self.commit(Action::Flee, BREAK_OUT_SECONDS, world.now());
        }
        if self.jam.is_breaking_out(world.now()) {
            // With nobody in the way, put the threat behind the ball, so that it rolls onwards.
            self.awareness.threat = Some(match nearest_painter(ball, BLOCKER_REACH, world) {
                Some(blocker) => blocker.pos,
                None => ball.pos - ball.vel,
            });
        }
    }

    /// Has the brain pick an action, and commits to it; with no valid choice the ball rests. An
    /// action that uses an ability only presses its button, and does not replace the current
    /// action.
    fn choose_action(&mut self, ball: &Ball, world: &World, blackboard: &mut Blackboard) {
        // Both are from 0 to 1. `noise` is the brain's `random` input, and `draw` picks among the
        // scored choices.
        self.noise = blackboard.rng.random();
        let draw = blackboard.rng.random();
        // The first decision's noise also fixes, for life, which sites the ball favours.
        self.preference_seed.get_or_insert(self.noise);
        self.choice = choose(&self.brain, &mut self.senses(ball, world, blackboard), draw);

        let choice = self.choice.map(|index| &self.brain.choices[index]);
        let action = choice.map_or(Action::Rest, |choice| choice.action);
        let commit_seconds = choice.map_or(0.0, |choice| choice.commit);
        if let Some(slot) = ActionStyle::of(action).ability_slot {
            self.triggers.call(slot, world.now());
            // The old action goes on, except that each attack has to be chosen afresh.
            if self.action == Action::Attack {
                self.action = Action::Hunt;
            }
            return;
        }
        if action != self.action {
            self.stroll_ends = None;
        }
        self.commit(action, commit_seconds, world.now());
    }

    /// Switches to `action`, and holds to it for `seconds`.
    fn commit(&mut self, action: Action, seconds: f32, now: Tick) {
        self.action = action;
        self.phase = Phase::Committed {
            until: now + ticks(seconds),
        };
    }

    /// Each of its brain's choices, with its score as of now.
    pub(in crate::ai) fn scores(
        &self,
        ball: &Ball,
        world: &World,
        blackboard: &mut Blackboard,
    ) -> Vec<(Choice, f32)> {
        let mut senses = self.senses(ball, world, blackboard);
        let mut scores = Vec::new();
        for choice in &self.brain.choices {
            scores.push((choice.clone(), score(choice, &mut senses)));
        }
        scores
    }

    /// Gathers what the brain needs to read its inputs for this ball.
    fn senses<'a>(
        &'a self,
        ball: &'a Ball,
        world: &'a World,
        blackboard: &'a mut Blackboard,
    ) -> Senses<'a> {
        let foe = self.awareness.foe;
        Senses {
            ball,
            wits: &self.wits,
            world,
            routes: &mut blackboard.routes,
            awareness: &self.awareness,
            tracker: foe.map(|foe| &blackboard.trackers[foe.tracker]),
            preference_seed: self.preference_seed.unwrap_or_default(),
            noise: self.noise,
        }
    }
}

/// The next tick after `now` at which the ball decides. Decisions are `wits.think` seconds apart,
/// and staggered by ball id so that they do not all fall on one tick.
fn next_decision_tick(ball: &Ball, wits: &Wits, now: Tick) -> Tick {
    let interval = ticks(wits.think).max(1);
    now + interval - (now + ball.id.index() as Tick) % interval
}
