//! Where to go, for the actions that are about places rather than prey.

use super::Routes;
use super::senses::Senses;
use crate::grid::{Cell, Vec2, across, crossings, unit};
use crate::level::Paint;
use crate::sim::{Ball, Zone};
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

impl<'a> Senses<'a> {
    /// The nearest zone that passes `test` and can be rolled to, and the steps to it.
    pub fn zone(&mut self, test: impl Fn(&Zone) -> bool) -> Option<(f32, &'a Zone)> {
        self.best_zone(|_, zone| test(zone).then_some(0.0))
    }

    /// The zone for which the steps to it, plus what `cost` makes of it, are least.
    fn best_zone(&mut self, cost: impl Fn(usize, &Zone) -> Option<f32>) -> Option<(f32, &'a Zone)> {
        let (here, zones) = (
            self.ball.cell(),
            self.world
                .zones
                .iter()
                .enumerate()
                .filter(|(_, zone)| !zone.spent),
        );
        let rated = zones.filter_map(|(index, zone)| {
            let extra = cost(index, zone)?;
            let steps = self.routes.distance(here, zone.entrance())?;
            Some((steps + extra, steps, zone))
        });
        rated
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, steps, zone)| (steps, zone))
    }

    pub fn shelter(&mut self) -> Option<(f32, &'a Zone)> {
        let side = self.ball.side;
        self.zone(|zone| zone.mending > 0.0 && zone.owner == Some(side))
    }

    /// The patch most worth claiming. Each ball has its own slight favourites, so that they spread out.
    pub fn patch(&mut self) -> Option<(f32, &'a Zone)> {
        let (side, whim, board) = (self.ball.side, self.whim, &self.world.board);
        self.best_zone(|index, zone| {
            let left = zone
                .tiles
                .iter()
                .filter(|&&at| board.spot(at).paint != Paint::Goal(side))
                .count();
            let taste = (whim * 977.0 * (index + 1) as f32).fract() * 6.0;
            // Haul draws it on; a crowd in a well puts it off.
            let worth = if zone.mending > 0.0 {
                -zone.value
            } else {
                8.0 * zone.value
            };
            (left > 0 && zone.owner != Some(side)).then_some(left as f32 + taste - worth)
        })
    }

    /// The next tile of that patch: the nearest to where the ball is heading.
    pub fn tile_to_claim(&mut self) -> Option<Vec2> {
        let (ball, board) = (self.ball, &self.world.board);
        let (steps, patch) = self.patch()?;
        // From afar any tile will do, and the way to this one is already known.
        if steps > 4.0 * patch.radius {
            return Some(patch.entrance().centre());
        }
        let left = patch
            .tiles
            .iter()
            .filter(|&&at| board.spot(at).paint != Paint::Goal(ball.side));
        let toil = |at: &&Cell| {
            ((at.centre() - ball.pos - ball.vel * 0.2).norm() * 100.0) as u32
                + 1000 * u32::from(**at == ball.cell())
        };
        left.min_by_key(toil).map(|at| at.centre())
    }

    /// The most appealing loot that no other ball will reach first: its appeal, and where it is.
    pub fn best_loot(&self) -> Option<(f32, Vec2)> {
        /// Value given up for each tile of the way.
        const TOIL: f32 = 2.5;
        let (ball, world) = (self.ball, self.world);
        let time = |who: &Ball, pos: Vec2| (pos - who.pos - who.vel * 0.3).norm();
        let heads_for = |other: &Ball, pos: Vec2| {
            other.vel.dot(&unit(pos - other.pos)) > 0.7 * other.vel.norm()
        };
        let others = || {
            world
                .painters
                .iter()
                .map(|&id| &world.balls[id])
                .filter(|it| it.id != ball.id && it.on_board())
        };
        let free = world.loot.iter().filter(|it| {
            !others()
                .any(|other| heads_for(other, it.pos) && time(other, it.pos) < time(ball, it.pos))
        });
        free.map(|it| {
            (
                it.value * ball.stats.value_bias - TOIL * (it.pos - ball.pos).norm(),
                it.pos,
            )
        })
        .max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The end of the short roll that would take the most floor, or else the nearest floor to take.
    pub fn fresh_floor(&mut self) -> Option<Vec2> {
        let (ball, board) = (self.ball, &self.world.board);
        let wanted = |at: Cell| {
            board.tile(at) == Tile::Floor && board.spot(at).paint != Paint::Goal(ball.side)
        };
        let obstacle = self
            .world
            .neighbour(ball, 2.5)
            .map_or(Vec2::zeros(), |other| unit(other.pos - ball.pos));
        let gain = |spot: Vec2| {
            if unit(spot - ball.pos).dot(&obstacle) > 0.6 {
                return 0.0;
            }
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
