//! The autopilot: a computer player that sends the same [`Control`] as a person, and sees no more
//! than a person could. It knows the rules, and nothing of any one level.

mod charge;
mod drive;
mod driver;
mod errand;
mod fight;
mod finishing_order;
mod hand;
mod hard_steps;
mod improviser;
mod paint_strategy;
mod plan;
mod route;
mod rut;
mod search;
mod stall;
mod stand_in;
mod stunt;
mod tolls;
mod trial;
mod wariness;

use rand::SeedableRng;

use super::GameRng;
use super::minds::Minds;
use crate::sim::{BallId, Control, World};
use crate::tuning::{BallSpec, Skill};
pub use errand::Errand;
use hand::Hand;
use paint_strategy::PaintStrategy;
use stand_in::StandIn;

pub struct Autopilot {
    ball: BallId,
    strategy: Strategy,
    hand: Hand,
}

enum Strategy {
    /// It paints the board by plans of its own.
    Paint(Box<PaintStrategy>),
    /// Where painting is not the whole game, a computer ball's brain plays for it.
    StandIn(Box<StandIn>),
}

impl Autopilot {
    /// An autopilot for `ball`. It plays by the brain of the computer ball `stand_in` if one is
    /// given, and otherwise just paints the board. It has its own random numbers, so that the
    /// enemies have the same luck against it as against a person.
    pub fn new(
        world: &World,
        ball: BallId,
        stand_in: Option<&BallSpec>,
        skill: Skill,
        seed: u64,
    ) -> Autopilot {
        // Mix the ball into the seed in two different ways, so that each generator of each ball
        // gives different numbers.
        let brain_rng = GameRng::seed_from_u64(seed ^ ball.index() as u64);
        let hand_rng = GameRng::seed_from_u64(!seed ^ ((ball.index() as u64) << 32));
        let strategy = match stand_in {
            Some(spec) => Strategy::StandIn(Box::new(StandIn::new(spec, world, brain_rng))),
            None => Strategy::Paint(Box::new(PaintStrategy::new(
                world.ball(ball),
                world,
                Errand::Paint,
            ))),
        };
        Autopilot {
            ball,
            strategy,
            hand: Hand::new(skill, hand_rng),
        }
    }

    /// Has the autopilot see to `errand` by its own plans, in place of any stand-in's brain.
    pub fn send_on(&mut self, errand: Errand, world: &World) {
        let strategy = PaintStrategy::new(world.ball(self.ball), world, errand);
        self.strategy = Strategy::Paint(Box::new(strategy));
    }

    /// Has it play at random for at least the share `restlessness` of the time, however well its
    /// plans go. A stand-in's brain takes no notice.
    pub fn make_restless(&mut self, restlessness: f64) {
        if let Strategy::Paint(strategy) = &mut self.strategy {
            strategy.least_restlessness = restlessness;
        }
    }

    /// Whether it has ever played at random.
    pub fn has_improvised(&self) -> bool {
        match &self.strategy {
            Strategy::Paint(strategy) => strategy.has_improvised(),
            Strategy::StandIn(_) => false,
        }
    }

    /// Whether its last plan found no way at all to its errand or, without one, to anything that
    /// needs paint. A stand-in's brain cannot tell.
    pub fn is_cut_off(&self) -> bool {
        match &self.strategy {
            Strategy::Paint(strategy) => strategy.is_cut_off(),
            Strategy::StandIn(_) => false,
        }
    }

    /// The autopilot's control for the next tick. Call it once before each tick, after the minds
    /// have thought.
    pub fn control(&mut self, world: &World, minds: &Minds) -> Control {
        let ball = world.ball(self.ball);
        self.hand.feel_knocks(ball, world);
        match &mut self.strategy {
            Strategy::Paint(strategy) => strategy.control(ball, world, minds, &mut self.hand),
            Strategy::StandIn(stand_in) => stand_in.control(ball, world, &mut self.hand),
        }
    }
}
