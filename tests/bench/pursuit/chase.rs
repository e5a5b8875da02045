//! One pursuer after one player, in the real simulation.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rolly::ai::{GameRng, Minds, Routes, Way, steer};
use rolly::grid::{Vec2, ZERO, unit, vec2};
use rolly::level::{Level, Side};
use rolly::mode::GameData;
use rolly::sim::{Ball, Body, Control, Physics, Tick, World, seconds, ticks};
use rolly::text::Problems;
use rolly::tuning::{AimKind, BallSpec, Difficulty, Stats, Tile};

use super::players::{PLAYER, PURSUER, Player, Style};

/// Seconds after which a chase is called off, and counted as this long.
const TIME_LIMIT: f32 = 30.0;
/// Ticks between decisions: 30 a second.
const THINK_INTERVAL: Tick = 4;
/// Tiles between the two starts, at the least.
const HEAD_START: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// The game's own hunter, with this aim.
    Aim(AimKind),
    Reynolds(Reynolds),
    /// Knows the player's whole future. It holds only where nothing is in the way and the player
    /// pays no heed.
    Limit,
}

impl Method {
    pub fn name(self) -> String {
        match self {
            Method::Aim(aim) => aim.to_string(),
            Method::Reynolds(_) => "Reynolds".into(),
            Method::Limit => "the limit".into(),
        }
    }
}

/// The textbook's pursuit, which looks ahead by distance over top speed.
#[derive(Clone, Copy, PartialEq)]
pub struct Reynolds {
    /// Seconds that it looks ahead, at most.
    pub look_ahead: f32,
    /// It steers by the desired velocity less this share of its own.
    pub damping: f32,
}

impl Reynolds {
    fn control(self, world: &World, routes: &mut Routes) -> Control {
        let player = world.ball(PLAYER);
        let pursuer = world.ball(PURSUER);
        let top_speed = pursuer.stats.thrust / pursuer.stats.damping;
        let seconds_away = (player.pos - pursuer.pos).norm() / top_speed;
        let forecast = player.pos + player.vel * seconds_away.min(self.look_ahead);
        let goal = routes.clip(player.pos, forecast);
        match routes.way(pursuer, goal, Some(PLAYER)) {
            Way::Via(point) => steer::along(pursuer, point),
            Way::Straight | Way::Lost => {
                let desired = unit(goal - pursuer.pos) * top_speed;
                Control::push(unit(desired - pursuer.vel * self.damping))
            }
        }
    }
}

/// Seconds to first contact.
pub fn chase(level: &Level, data: &GameData, style: Style, method: Method, seed: u64) -> f32 {
    // The player's own generator takes the seed as it is.
    let mut rng = GameRng::seed_from_u64(!seed);
    let starts = Starts::choose(level, &mut rng);
    let hunter = hunter_spec(data, method);

    let mut world = world_with_player(level, data, starts.player);
    let mut pursuer = match method {
        Method::Aim(_) => {
            world.spawn(hunter, Side::Wild, starts.pursuer);
            Pursuer::Mind(Box::new(Minds::new(&world, rng)))
        }
        Method::Reynolds(reynolds) => {
            world.spawn(hunter, Side::Wild, starts.pursuer);
            Pursuer::Reynolds(reynolds, Box::new(Routes::new(world.board())))
        }
        Method::Limit => Pursuer::Limit(Box::new(Reach::new(level, hunter.stats, starts.pursuer))),
    };
    let mut player = Player::new(style, seed, &world);

    let mut controls = vec![Control::default(); 2];
    while world.first_contact().is_none() && world.tick() < ticks(TIME_LIMIT) {
        pursuer.think(&world, &mut controls);
        controls[PLAYER.index()] = Control::push(player.stick(&world));
        world.step(&controls);
        if let Pursuer::Limit(reach) = &mut pursuer {
            reach.step();
            if reach.touches(world.ball(PLAYER)) {
                break;
            }
        }
    }
    seconds(world.tick())
}

struct Starts {
    player: Vec2,
    pursuer: Vec2,
}

impl Starts {
    fn choose(level: &Level, rng: &mut GameRng) -> Starts {
        let floor: Vec<Vec2> = level
            .tiles
            .find(|&tile| tile == Tile::Floor)
            .map(|at| at.centre())
            .collect();
        loop {
            let player = floor[rng.random_range(0..floor.len())];
            let pursuer = floor[rng.random_range(0..floor.len())];
            if (player - pursuer).norm() >= HEAD_START {
                return Starts { player, pursuer };
            }
        }
    }
}

/// The game's hunter, with no delay and no commitment, so that only its aim is measured.
fn hunter_spec(data: &GameData, method: Method) -> Arc<BallSpec> {
    let tuning = &data.tuning;
    tuning.kinds["hunter"].derive(&tuning.library, &mut Problems::default(), |hunter| {
        hunter.stats.commit = 0.0;
        hunter.wits.reaction = 0.0;
        hunter.wits.think = seconds(THINK_INTERVAL);
        if let Method::Aim(aim) = method {
            hunter.aim = aim;
        }
    })
}

fn world_with_player(level: &Level, data: &GameData, start: Vec2) -> World {
    let mut world = World::new(level, &data.tuning, Difficulty::Normal);
    world.spawn(data.tuning.player().clone(), Side::Team(0), start);
    world
}

/// A [`Method`] at work.
enum Pursuer {
    Mind(Box<Minds>),
    Reynolds(Reynolds, Box<Routes>),
    Limit(Box<Reach>),
}

impl Pursuer {
    /// Between decisions, its last control stands.
    fn think(&mut self, world: &World, controls: &mut Vec<Control>) {
        match self {
            Pursuer::Mind(minds) => minds.think(world, controls),
            Pursuer::Reynolds(reynolds, routes) => {
                if world.tick().is_multiple_of(THINK_INTERVAL) {
                    controls[PURSUER.index()] = reynolds.control(world, routes);
                }
            }
            Pursuer::Limit(_) => {}
        }
    }
}

/// One straight run in an empty world, which shows how far the pursuer could have gone in any
/// direction by each tick.
struct Reach {
    physics: Physics,
    body: Body,
    stats: Stats,
    /// Where the pursuer starts in the real world.
    start: Vec2,
}

impl Reach {
    fn new(level: &Level, stats: Stats, start: Vec2) -> Reach {
        let mut physics = Physics::new(&level.tiles.map(|_| Tile::Void));
        let body = physics.add(PURSUER, ZERO, &stats);
        Reach {
            physics,
            body,
            stats,
            start,
        }
    }

    fn step(&mut self) {
        let full_thrust = vec2(self.stats.thrust * seconds(1), 0.0);
        self.physics.push(self.body, full_thrust);
        self.physics.step();
    }

    fn touches(&self, player: &Ball) -> bool {
        let (pos, _) = self.physics.position_and_velocity(self.body);
        let reach = pos.x + self.stats.radius + player.stats.radius;
        (player.pos - self.start).norm() <= reach
    }
}
