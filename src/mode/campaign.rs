//! The campaign: paint every tile before the shared lives run out.

use super::seating::Returns;
use super::{Mode, Opening, Outcome, Status};
use crate::ai::GameRng;
use crate::level::Side;
use crate::sim::World;

struct Campaign {
    lives: u32,
    returns: Returns,
}

pub fn start(opening: &mut Opening) -> Box<dyn Mode> {
    let players = opening.setup.players.max(1);
    for (seat, at) in opening.places(players).into_iter().enumerate() {
        opening.spawn(opening.player(seat, players > 1), Side::Team(0), at);
    }
    Box::new(Campaign {
        lives: opening.world.rules.lives as u32,
        returns: Returns::default(),
    })
}

impl Mode for Campaign {
    fn apply(&mut self, world: &mut World, _: &mut GameRng) -> Outcome {
        for ball in Returns::lost(world) {
            self.lives = self.lives.saturating_sub(1);
            self.returns.add(ball, world, world.rules.respawn);
        }
        if world.board.painted() == world.board.paintable() {
            return Outcome::Won;
        } else if self.lives == 0 {
            return Outcome::Lost;
        }
        self.returns
            .due(world)
            .into_iter()
            .for_each(|ball| world.respawn(ball, world.balls[ball].haven));
        Outcome::Running
    }

    fn status(&self, world: &World) -> Status {
        Status {
            lives: self.lives,
            full_lives: world.rules.lives as u32,
            ..Status::default()
        }
    }
}
