//! Playing a player's ball by a computer ball's brain and wits.

use super::hand::{BEAT, Hand};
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
    pub fn new(spec: &BallSpec, world: &World, rng: GameRng) -> StandIn {
        StandIn {
            mind: Mind::new(spec, spec.wits),
            blackboard: Blackboard::new(world, rng),
            wanted: Control::default(),
        }
    }

    pub fn control(&mut self, ball: &Ball, world: &World, hand: &mut Hand) -> Control {
        self.think(ball, world);
        if world.tick().is_multiple_of(BEAT) {
            hand.tremble();
        }
        if hand.is_stunned(world.tick()) {
            return hand.hold();
        }
        hand.send(Control {
            stick: self.wanted.stick * hand.skill.pace.sqrt(),
            // A person has no way to see to a need.
            tend: None,
            ..self.wanted
        })
    }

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
