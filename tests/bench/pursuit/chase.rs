//! One pursuer after one player, in the real simulation.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rolly::ai::{GameRng, Minds, Routes, Way, steer};
use rolly::grid::{Vec2, ZERO, unit, vec2};
use rolly::level::{Level, Side};
use rolly::mode::GameData;
use rolly::sim::{Ball, Body, Control, DT, Physics, Tick, World, seconds, ticks};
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
    /// The best that any pursuer could do, knowing the player's whole future. The bound holds only
    /// where there are no walls and the player ignores the pursuer.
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
    /// The pursuer's input under Reynolds's pursuit: it predicts the player's position from their
    /// velocity, and steers towards that point, or along a route if a wall is in the way.
    fn control(self, world: &World, routes: &mut Routes) -> Control {
        let player = world.ball(PLAYER);
        let pursuer = world.ball(PURSUER);
        // The speed at which the ball's damping cancels its thrust.
        let top_speed = pursuer.stats.thrust / pursuer.stats.damping;
        let seconds_away = pursuer.distance_to(player.pos) / top_speed;
        let forecast = player.pos + player.vel * seconds_away.min(self.look_ahead);
        // Stop the prediction at the first wall or pit that the player would meet.
        let goal = routes.clip(player.pos, forecast);
        match routes.way(pursuer, goal, Some(PLAYER)) {
            Way::Via(point) => steer::along(pursuer, point),
            Way::Straight | Way::Lost => {
                let desired = unit(goal - pursuer.pos) * top_speed;
                // `self.damping` is the share of its present velocity that it steers against.
                Control::push(unit(desired - pursuer.vel * self.damping))
            }
        }
    }
}

/// Simulates one pursuer that uses `method` chasing a scripted player of `style`, from random
/// starts. Returns the seconds until they first touch, or [`TIME_LIMIT`] if they never do.
pub fn chase(level: &Level, data: &GameData, style: Style, method: Method, seed: u64) -> f32 {
    // Invert the seed, so that these draws differ from those of the player, which uses `seed`.
    let mut rng = GameRng::seed_from_u64(!seed);
    let starts = Starts::choose(level, &mut rng);
    let hunter = hunter_spec(data, method);

    let mut world = world_with_player(level, data, starts.player);
    let mut pursuer = match method {
        // The game's own enemy AI steers. `Side::Wild` is the enemies' side.
        Method::Aim(_) => {
            world.spawn(hunter, Side::Wild, starts.pursuer);
            Pursuer::Mind(Box::new(Minds::new(&world, rng)))
        }
        Method::Reynolds(reynolds) => {
            world.spawn(hunter, Side::Wild, starts.pursuer);
            Pursuer::Reynolds(reynolds, Box::new(Routes::new(world.board())))
        }
        // The ideal pursuer is only a distance that grows: how far it could have rolled.
        Method::Limit => Pursuer::Limit(Box::new(Reach::new(level, hunter.stats, starts.pursuer))),
    };
    let mut player = Player::new(style, seed, &world);

    // One control for the player, and one for the pursuer.
    let mut controls = vec![Control::default(); 2];
    while world.first_contact().is_none() && world.now() < ticks(TIME_LIMIT) {
        pursuer.think(&world, &mut controls);
        controls[PLAYER.index()] = Control::push(player.stick(&world));
        world.step(&controls);
        // The ideal pursuer has no ball in the world, so its contact is tested here.
        if let Pursuer::Limit(reach) = &mut pursuer {
            reach.step();
            if reach.touches(world.ball(PLAYER)) {
                break;
            }
        }
    }
    seconds(world.now())
}

struct Starts {
    player: Vec2,
    pursuer: Vec2,
}

impl Starts {
    /// Two random floor tiles' centres that are at least [`HEAD_START`] tiles apart.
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

/// The game's hunter enemy, using the aim of `method` if it has one. It has no reaction delay and
/// never attacks (`commit` is 0), so that only its aim is measured.
fn hunter_spec(data: &GameData, method: Method) -> Arc<BallSpec> {
    let tuning = &data.tuning;
    // `derive` makes a changed copy. The built-in hunter gives no problems to report.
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
    /// Updates the pursuer's entry in `controls` if it is due to make a decision. Between decisions
    /// the entry keeps its last value.
    fn think(&mut self, world: &World, controls: &mut Vec<Control>) {
        match self {
            Pursuer::Mind(minds) => minds.think(world, controls),
            Pursuer::Reynolds(reynolds, routes) => {
                if world.now().is_multiple_of(THINK_INTERVAL) {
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
    /// Puts a ball with the pursuer's `stats` at the origin of a world with no walls, to measure
    /// how far it can roll. `start` is where the pursuer starts in the real world.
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

    /// Advances one tick, with the ball at full thrust along the x axis.
    fn step(&mut self) {
        let impulse_per_tick = vec2(self.stats.thrust * DT, 0.0);
        self.physics.push(self.body, impulse_per_tick);
        self.physics.step();
    }

    /// Whether a pursuer that had rolled straight from its start, at full thrust and in the best
    /// direction, would have reached `player` by now.
    fn touches(&self, player: &Ball) -> bool {
        let (pos, _) = self.physics.position_and_velocity(self.body);
        let distance_rolled = pos.x;
        let reach = distance_rolled + self.stats.radius + player.stats.radius;
        (player.pos - self.start).norm() <= reach
    }
}
