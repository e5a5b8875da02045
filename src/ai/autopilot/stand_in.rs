//! Playing a player's ball by a computer ball's brain and wits.

use super::hand::{Hand, THUMB_TICKS};
use crate::ai::GameRng;
use crate::ai::blackboard::Blackboard;
use crate::ai::mind::Mind;
use crate::sim::{Ball, Control, World};
use crate::tuning::BallSpec;

pub struct StandIn {
    /// `None` if it was given no brain, and so does nothing.
    mind: Option<Mind>,
    /// Its own, so that nothing it works out or draws changes what the enemies do.
    blackboard: Blackboard,
    /// What the mind last asked for. It stands while the ball is off the board.
    wanted: Control,
}

impl StandIn {
    /// A computer player that thinks with the brain and the senses of the computer ball `spec`.
    pub fn new(spec: &BallSpec, world: &World, rng: GameRng) -> StandIn {
        StandIn {
            mind: Mind::new(spec, spec.wits),
            blackboard: Blackboard::new(world, rng),
            wanted: Control::default(),
        }
    }

    /// The control for this tick: what the computer mind wants, slowed to the skill's pace and
    /// passed through `hand`, which adds human error. While stunned, it repeats the last control.
    pub fn control(&mut self, ball: &Ball, world: &World, hand: &mut Hand) -> Control {
        self.think(ball, world);
        // The error in the stick changes only each time that the simulated thumb moves.
        if world.now().is_multiple_of(THUMB_TICKS) {
            hand.tremble();
        }
        if hand.is_stunned(world.now()) {
            return hand.hold();
        }
        hand.send(Control {
            // `pace` is the share of the safe speed that the skill dares. Its square root eases the
            // stick by less than that: a pace of 0.5 still pushes it about 0.7 of the way.
            stick: self.wanted.stick * hand.skill.pace.sqrt(),
            // Only computer balls can tend to needs such as food, so a player's control has none.
            tend: None,
            ..self.wanted
        })
    }

    /// Updates the stand-in's own knowledge of the world and, if the ball is on the board, stores
    /// the control that its mind wants.
    fn think(&mut self, ball: &Ball, world: &World) {
        let Some(mind) = &mut self.mind else {
            return;
        };
        // It cannot read other minds, so the only hunter that it knows of is itself.
        self.blackboard.observe(world, |hunter| {
            if hunter == ball.id {
                mind.hunted_player()
            } else {
                None
            }
        });
        if ball.on_board() {
            self.wanted = mind.control(ball, world, &mut self.blackboard);
        }
    }
}
