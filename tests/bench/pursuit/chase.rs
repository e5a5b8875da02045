//! One pursuer after one player, in the real simulation.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rolly::ai::{GameRng, Minds, Routes, Way, steer};
use rolly::grid::{Vec2, unit, vec2};
use rolly::level::{Level, Side};
use rolly::sim::{Control, Tick, World, seconds, ticks};
use rolly::tuning::{AimKind, BallSpec, Tile, Tuning};

use super::players::{Player, Style};

/// Seconds after which a chase is called off, and counted as this long.
const CAP: f32 = 30.0;
/// Ticks between decisions: 30 a second.
const THINK: Tick = 4;

#[derive(Clone, Copy)]
pub enum Method {
    Aim(AimKind),
    /// Looks ahead by distance over top speed, at most `look` seconds, and steers by the desired
    /// velocity less `damp` times its own.
    Reynolds {
        look: f32,
        damp: f32,
    },
    /// Knows the player's whole future. It holds only where nothing is in the way and the player pays no heed.
    Limit,
}

/// Seconds to first contact, from starts at least 8 tiles apart.
pub fn chase(level: &Level, tuning: &Tuning, style: Style, method: Method, seed: u64) -> f32 {
    let mut dice = GameRng::seed_from_u64(!seed);
    let floor: Vec<Vec2> = level
        .tiles
        .find(|&tile| tile == Tile::Floor)
        .map(|at| at.centre())
        .collect();
    let pairs =
        std::iter::repeat_with(|| [(); 2].map(|()| floor[dice.random_range(0..floor.len())]));
    let [start, lair] = pairs
        .into_iter()
        .find(|[a, b]| (a - b).norm() >= 8.0)
        .unwrap();

    let mut hunter = BallSpec::clone(&tuning.kinds["hunter"]);
    (
        hunter.stats.reaction,
        hunter.stats.commit,
        hunter.stats.think,
    ) = (0.0, 0.0, seconds(THINK));
    hunter.aim = if let Method::Aim(aim) = method {
        aim
    } else {
        hunter.aim
    };
    let mut world = World::new(level, tuning);
    world.spawn(tuning.kinds["player"].clone(), Side::Team(0), start);
    // For the limit, the pursuer makes one straight run in an empty world, which shows how
    // far it could have gone in any direction by each tick.
    let runway = matches!(method, Method::Limit)
        .then(|| rolly::sim::Physics::new(&level.tiles.map(|_| Tile::Void)));
    let mut runway =
        runway.map(|mut physics| (physics.add(0, vec2(0.0, 0.0), &hunter.stats), physics));
    let stats = hunter.stats;
    if runway.is_none() {
        world.spawn(Arc::new(hunter), Side::Wild, lair);
    }

    let (mut player, mut routes, mut minds) = (
        Player::new(style, seed, &world),
        Routes::new(&world.board),
        Minds::new(&world, dice),
    );
    let mut controls = vec![Control::default(); 2];
    while world.first_contact.is_none() && world.tick < ticks(CAP) {
        match method {
            Method::Aim(_) => minds.think(&world, &mut controls),
            Method::Reynolds { look, damp } if world.tick.is_multiple_of(THINK) => {
                controls[1] = reynolds(&world, &mut routes, look, damp)
            }
            _ => {}
        }
        controls[0] = Control::push(player.stick(&world));
        world.step(&controls);
        if let Some((body, physics)) = &mut runway {
            physics.push(*body, vec2(stats.thrust * seconds(1), 0.0));
            physics.step();
            if (world.balls[0].pos - lair).norm()
                <= physics.state(*body).0.x + stats.radius + world.balls[0].stats.radius
            {
                break;
            }
        }
    }
    seconds(world.tick)
}

fn reynolds(world: &World, routes: &mut Routes, look: f32, damp: f32) -> Control {
    let (player, ball) = (&world.balls[0], &world.balls[1]);
    let top_speed = ball.stats.thrust / ball.stats.damping;
    let goal = routes.clip(
        player.pos,
        player.pos + player.vel * ((player.pos - ball.pos).norm() / top_speed).min(look),
    );
    match routes.way(ball, goal, Some(0)) {
        Way::Via(point) => steer::along(ball, point),
        _ => Control::push(unit(unit(goal - ball.pos) * top_speed - ball.vel * damp)),
    }
}
