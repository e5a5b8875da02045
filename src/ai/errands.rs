//! Where to go, for the actions that are about places rather than prey.

use super::Routes;
use super::senses::Senses;
use crate::grid::{Cell, Vec2, across, crossings, unit};
use crate::level::Paint;
use crate::sim::Ball;
use crate::tuning::Tile;

/// The ends of a short roll in each of eight directions, stopping at walls and pits.
fn rolls(ball: &Ball, length: f32, routes: &Routes) -> [Vec2; 8] {
    Cell::AROUND.map(|step| routes.clip(ball.pos, ball.pos + unit(step.corner()) * length))
}

fn best(spots: [Vec2; 8], rate: impl Fn(Vec2) -> f32) -> (f32, Vec2) {
    spots
        .map(|spot| (rate(spot), spot))
        .into_iter()
        .fold((f32::MIN, spots[0]), |a, b| if b.0 > a.0 { b } else { a })
}

/// The spot within a short roll that is farthest from `threat`. A cornered ball makes a run for it.
pub fn refuge(ball: &Ball, threat: Vec2, routes: &Routes) -> Vec2 {
    let away = unit(ball.pos - threat);
    let safety = |spot: Vec2| {
        let (roll, stuck) = (spot - ball.pos, (spot - ball.pos).norm() < 1.5);
        (spot - threat).norm() + unit(roll).dot(&away) + 0.1 * unit(roll).dot(&ball.vel)
            - if stuck { 9.0 } else { 0.0 }
    };
    best(rolls(ball, 4.0, routes), safety).1
}

impl Senses<'_> {
    /// The most appealing loot that no other ball will reach first: its appeal, and where it is.
    pub fn best_loot(&self) -> Option<(f32, Vec2)> {
        /// Value given up for each tile of the way.
        const TOIL: f32 = 2.5;
        let (ball, world) = (self.ball, self.world);
        let time = |who: &Ball, pos: Vec2| (pos - who.pos - who.vel * 0.3).norm();
        let heads_for =
            |other: &Ball, pos: Vec2| other.vel.dot(&unit(pos - other.pos)) > 0.7 * other.vel.norm();
        let others = || {
            world.painters.iter().map(|&id| &world.balls[id]).filter(|it| it.id != ball.id && it.on_board())
        };
        let free = world.loot.iter().filter(|it| {
            !others().any(|other| heads_for(other, it.pos) && time(other, it.pos) < time(ball, it.pos))
        });
        free.map(|it| (it.value * ball.stats.value_bias - TOIL * (it.pos - ball.pos).norm(), it.pos))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The end of the short roll that would take the most floor, or else the nearest floor to take.
    pub fn fresh_floor(&mut self) -> Option<Vec2> {
        let (ball, board) = (self.ball, &self.world.board);
        let wanted =
            |at: Cell| board.tile(at) == Tile::Floor && board.spot(at).paint != Paint::Goal(ball.side);
        let gain = |spot: Vec2| {
            let (way, reach) = (unit(spot - ball.pos), ball.brush());
            let lanes = [-reach, reach].map(|side| across(way) * side);
            let tiles = lanes
                .iter()
                .flat_map(|lane| crossings(ball.pos + lane, spot + lane))
                .filter(|(at, _)| wanted(*at))
                .count();
            // Turning costs time, and so does a roll that ends at a wall.
            tiles as f32 * (1.0 + 0.05 * way.dot(&ball.vel) + 0.1 * self.luck * way.x * way.y)
                - f32::from((spot - ball.pos).norm() < 2.0)
        };
        match best(rolls(ball, 5.0, self.routes), gain) {
            (2.5.., spot) => Some(spot),
            _ => self
                .routes
                .nearest(ball.cell(), |at| at != ball.cell() && wanted(at))
                .map(|(at, _)| at.centre()),
        }
    }
}
