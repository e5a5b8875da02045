//! All the computer balls of one round, thinking together.

use super::GameRng;
use super::blackboard::Blackboard;
use super::mind::Mind;
use super::terrain::Terrain;
use crate::grid::Vec2;
use crate::sim::{BallId, Control, World};
use crate::tuning::{AimOffset, Choice};

/// Every computer ball's mind, and the knowledge that they share.
pub struct Minds {
    /// By ball. A player's ball has none.
    minds: Vec<Option<Mind>>,
    blackboard: Blackboard,
}

impl Minds {
    pub fn new(world: &World, rng: GameRng) -> Minds {
        Minds {
            minds: Vec::new(),
            blackboard: Blackboard::new(world, rng),
        }
    }

    /// The game's random numbers, which the rules of a mode share.
    pub fn rng(&mut self) -> &mut GameRng {
        &mut self.blackboard.rng
    }

    /// Decides each computer ball's control for the next tick, from the world as it stands.
    pub fn think(&mut self, world: &World, controls: &mut Vec<Control>) {
        for newcomer in &world.balls()[self.minds.len()..] {
            self.minds.push(Mind::new(&newcomer.spec, newcomer.wits));
        }
        controls.resize(world.balls().len(), Control::default());
        self.blackboard.observe(world, |hunter| {
            self.minds[hunter.index()].as_ref()?.hunted_player()
        });

        for ((mind, ball), control) in self.minds.iter_mut().zip(world.balls()).zip(controls) {
            if let Some(mind) = mind
                && ball.on_board()
            {
                *control = mind.control(ball, world, &mut self.blackboard);
            }
        }
    }

    pub fn get(&self, ball: BallId) -> Option<&Mind> {
        self.minds.get(ball.index())?.as_ref()
    }

    /// The terrain, as of the last [`Minds::think`].
    pub(super) fn terrain(&self) -> &Terrain {
        self.blackboard.routes.terrain()
    }

    /// How far the overlay has turned every ball's two intensities.
    pub fn aim_offset(&self) -> AimOffset {
        self.blackboard.aim_offset
    }

    pub fn set_aim_offset(&mut self, world: &World, aim_offset: AimOffset) {
        self.blackboard.aim_offset = aim_offset;
        for (mind, ball) in self.minds.iter_mut().zip(world.balls()) {
            if let Some(mind) = mind {
                mind.retune(ball, world, &mut self.blackboard);
            }
        }
    }

    /// Each of a ball's choices with its score as of now. Asking changes nothing.
    pub fn scores(&mut self, world: &World, ball: BallId) -> Vec<(Choice, f32)> {
        let Some(Some(mind)) = self.minds.get(ball.index()) else {
            return Vec::new();
        };
        mind.scores(world.ball(ball), world, &mut self.blackboard)
    }

    /// The corners of the way that a ball is taking, ending at its goal. Asking changes nothing.
    pub fn route(&mut self, world: &World, ball: BallId) -> Vec<Vec2> {
        let Some(Some(mind)) = self.minds.get(ball.index()) else {
            return Vec::new();
        };
        mind.route(world.ball(ball), &mut self.blackboard.routes)
    }
}
