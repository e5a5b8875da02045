//! The minds of computer balls. They read the world, and answer with the same [`Control`] that a
//! person sends.

mod aim;
mod arms;
mod autopilot;
mod awareness;
mod choose;
mod errands;
mod forecast;
mod mind;
mod quarry;
mod route_field;
mod routes;
mod senses;
pub mod steer;
mod terrain;

pub use aim::Aim;
pub use autopilot::Autopilot;
pub use mind::Mind;
use mind::Shared;
pub use routes::{Routes, Way};

use crate::grid::Vec2;
use crate::sim::{BallId, Control, World};
use crate::tuning::{AimOffset, BallSpec, Choice};

/// The game's one source of chance. It gives the same numbers on every platform.
pub type GameRng = rand::rngs::Xoshiro256PlusPlus;

/// Every computer ball's mind, and the knowledge that they share.
pub struct Minds {
    /// By ball. A player's ball has none.
    minds: Vec<Option<Mind>>,
    /// Whether it stands in for one player, and leaves every other ball be.
    alone: bool,
    shared: Shared,
}

impl Minds {
    pub fn new(world: &World, dice: GameRng) -> Minds {
        let shared = Shared {
            routes: Routes::new(&world.board),
            quarries: Vec::new(),
            trim: AimOffset::default(),
            dice,
        };
        Minds {
            minds: Vec::new(),
            alone: false,
            shared,
        }
    }

    /// One mind alone, with the brain and the wits of `spec`, in a player's ball.
    fn standing_in(world: &World, ball: BallId, spec: &BallSpec, dice: GameRng) -> Minds {
        let minds = (0..=ball)
            .map(|id| Mind::new(spec).filter(|_| id == ball))
            .collect();
        Minds {
            minds,
            alone: true,
            ..Minds::new(world, dice)
        }
    }

    /// The game's dice, which the rules of a mode share.
    pub fn dice(&mut self) -> &mut GameRng {
        &mut self.shared.dice
    }

    /// Decides each computer ball's control for the next tick, from the world as it stands.
    pub fn think(&mut self, world: &World, controls: &mut Vec<Control>) {
        self.minds.extend(
            world.balls[self.minds.len()..]
                .iter()
                .map(|ball| Mind::new(&ball.spec).filter(|_| !self.alone)),
        );
        controls.resize(world.balls.len(), Control::default());
        self.shared.observe(world, &self.minds);
        for ((mind, ball), control) in self.minds.iter_mut().zip(&world.balls).zip(controls) {
            match mind {
                Some(mind) if ball.on_board() => {
                    *control = mind.control(ball, world, &mut self.shared)
                }
                _ => {}
            }
        }
    }

    pub fn get(&self, ball: BallId) -> Option<&Mind> {
        self.minds.get(ball)?.as_ref()
    }

    /// How far the overlay has turned every ball's two intensities.
    pub fn trim(&self) -> AimOffset {
        self.shared.trim
    }

    pub fn set_trim(&mut self, world: &World, trim: AimOffset) {
        self.shared.trim = trim;
        for (mind, ball) in self.minds.iter_mut().zip(&world.balls) {
            mind.iter_mut()
                .for_each(|mind| mind.retune(ball, world, &mut self.shared));
        }
    }

    /// Each of a ball's choices with its score as of now. Asking changes nothing.
    pub fn scores(&mut self, world: &World, ball: BallId) -> Vec<(Choice, f32)> {
        let Some(mind) = self.minds.get(ball).and_then(Option::as_ref) else {
            return Vec::new();
        };
        let mut senses = mind.senses(&world.balls[ball], world, &mut self.shared);
        mind.brain
            .choices
            .iter()
            .map(|choice| (choice.clone(), choose::score(choice, &mut senses)))
            .collect()
    }

    /// The corners of the way that a ball is taking, ending at its goal. Asking changes nothing.
    pub fn route(&mut self, world: &World, ball: BallId) -> Vec<Vec2> {
        let Some(mind) = self.minds.get(ball).and_then(Option::as_ref) else {
            return Vec::new();
        };
        mind.route(&world.balls[ball], &mut self.shared.routes)
    }
}
