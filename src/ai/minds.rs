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

    /// Writes each computer ball's control for the next tick into `controls`, which is indexed by
    /// ball. A ball that is new since the last call is given a mind first.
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

    /// The mind of `ball`. `None` for a player's ball, or one added since the last
    /// [`Minds::think`].
    pub fn get(&self, ball: BallId) -> Option<&Mind> {
        self.minds.get(ball.index())?.as_ref()
    }

    /// Where balls may roll and how near they are to a fall, as of the last [`Minds::think`].
    pub(super) fn terrain(&self) -> &Terrain {
        self.blackboard.routes.terrain()
    }

    /// The debug overlay's adjustment to how far ahead of a player every ball aims.
    pub fn aim_offset(&self) -> AimOffset {
        self.blackboard.aim_offset
    }

    /// Sets the debug overlay's adjustment to how far ahead of a player every ball aims, and has
    /// each mind re-aim at once.
    pub(crate) fn set_aim_offset(&mut self, world: &World, aim_offset: AimOffset) {
        self.blackboard.aim_offset = aim_offset;
        for (mind, ball) in self.minds.iter_mut().zip(world.balls()) {
            if let Some(mind) = mind {
                mind.retune(ball, world, &mut self.blackboard);
            }
        }
    }

    /// Each choice in the brain of `ball` with its current score, for display. It takes `&mut self`
    /// only to fill route caches, and does not affect play.
    pub fn scores(&mut self, world: &World, ball: BallId) -> Vec<(Choice, f32)> {
        let Some(Some(mind)) = self.minds.get(ball.index()) else {
            return Vec::new();
        };
        mind.scores(world.ball(ball), world, &mut self.blackboard)
    }

    /// The corners of the route that `ball` is following, ending at its goal, for display. It takes
    /// `&mut self` only to fill route caches, and does not affect play.
    pub fn route(&mut self, world: &World, ball: BallId) -> Vec<Vec2> {
        let Some(Some(mind)) = self.minds.get(ball.index()) else {
            return Vec::new();
        };
        mind.route(world.ball(ball), &mut self.blackboard.routes)
    }
}
