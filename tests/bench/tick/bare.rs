//! The baseline: Rapier alone.

use rolly::grid::Vec2;
use rolly::level::Level;
use rolly::sim::{Body, Physics, World};

pub struct Impulse {
    body: Body,
    push: Vec2,
}

/// Physics alone, with a body for each ball of a real world.
pub struct BareWorld {
    physics: Physics,
    /// In the order of the real world's balls. `None` for one that is off the board.
    bodies: Vec<Option<Body>>,
}

impl BareWorld {
    pub fn new(level: &Level) -> BareWorld {
        BareWorld {
            physics: Physics::new(&level.tiles),
            bodies: Vec::new(),
        }
    }

    /// Adds and removes physics bodies, so that there is one for each ball on the board in `world`.
    pub fn sync_bodies(&mut self, world: &World) {
        self.bodies.resize(world.balls().len(), None);
        for (ball, body) in world.balls().iter().zip(&mut self.bodies) {
            if ball.on_board() {
                if body.is_none() {
                    *body = Some(self.physics.add(ball.id, ball.pos, &ball.stats));
                }
            } else if let Some(gone) = body.take() {
                self.physics.remove(gone);
            }
        }
    }

    /// The impulse that `world` gave each ball in its last tick, paired with that ball's body here.
    pub fn impulses_from(&self, world: &World) -> Vec<Impulse> {
        let mut impulses = Vec::new();
        for (ball, body) in world.balls().iter().zip(&self.bodies) {
            if let Some(body) = *body {
                let push = ball.last_push;
                impulses.push(Impulse { body, push });
            }
        }
        impulses
    }

    pub fn step(&mut self, impulses: &[Impulse]) {
        for impulse in impulses {
            self.physics.push(impulse.body, impulse.push);
        }
        self.physics.step();
    }
}
