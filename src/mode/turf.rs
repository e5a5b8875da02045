//! Turf: hold the most paint when time runs out. Paint and gems make a ball bigger and slower, and
//! a big enough ball swallows another.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::seating::Returns;
use super::{MAX_PLAYERS, Mode, Opening, Outcome, Standing, Status};
use crate::ai::GameRng;
use crate::grid::Cell;
use crate::level::{Paint, Side};
use crate::sim::{BallId, Event, Loot, LootKind, Tick, World, ticks};
use crate::tuning::{BallSpec, TurfRules};

const SIZES: [f32; 2] = [1.0, 4.0];
/// Tiles a second, however big a ball is.
const LEAST_SPEED: f32 = 2.5;
/// Tiles from the middle of the board at which a lost ball returns.
const RETURN_BAND: std::ops::RangeInclusive<f32> = 7.0..=14.0;
/// Tiles of floor for each gem that may lie on it.
const ROOM_FOR_A_GEM: usize = 70;

struct Turf {
    rules: TurfRules,
    /// By ball, which here is also by side.
    contenders: Vec<Contender>,
    safe: Vec<Cell>,
    returns: Returns,
    stand_in: Arc<BallSpec>,
}

#[derive(Default)]
struct Contender {
    mass: f32,
    /// Its own share of the usual top speed.
    speed: f32,
    gems: f32,
    swallowed: f32,
    /// How often it has swallowed each of the others.
    meals: [i32; MAX_PLAYERS],
}

pub fn start(opening: &mut Opening) -> Box<dyn Mode> {
    let mut rivals: Vec<_> = opening.tuning.library.personalities.of("rivals").collect();
    rivals.shuffle(opening.dice);
    let players = (0..opening.setup.players).map(|seat| opening.player(seat, true));
    let balls: Vec<_> = players
        .chain(
            rivals
                .iter()
                .map(|rival| opening.computer("rival", Some(rival))),
        )
        .take(MAX_PLAYERS)
        .collect();
    let mut places = opening.places(MAX_PLAYERS);
    places.shuffle(opening.dice);

    let (rules, stand_in) = (
        opening.tuning.turf,
        Arc::new(opening.computer("rival", rivals.first().copied())),
    );
    let safe = opening.world.board.havens(places[0]);
    let mut turf = Turf {
        rules,
        contenders: Vec::new(),
        safe,
        returns: Returns::default(),
        stand_in,
    };
    opening.world.swallow_ratio = Some(rules.swallow_ratio);
    for (spec, at) in balls.into_iter().zip(places) {
        let speed = spec.knob("speed").unwrap_or(1.0).clamp(0.1, 5.0)
            * if spec.is_player() {
                1.0
            } else {
                opening.world.temper.thrust
            };
        let ball = opening.spawn(spec, Side::Team(turf.contenders.len() as u8), at);
        turf.contenders.push(Contender {
            mass: 1.0,
            speed,
            ..Contender::default()
        });
        turf.shape(ball, opening.world);
    }
    Box::new(turf)
}

impl Turf {
    /// Gives a ball the size and speed of its mass.
    fn shape(&mut self, id: BallId, world: &mut World) {
        let contender = &mut self.contenders[id];
        contender.mass = contender.mass.clamp(SIZES[0].powi(2), SIZES[1].powi(2));
        let (size, ball) = (contender.mass.sqrt(), &mut world.balls[id]);
        let top_speed =
            (self.rules.top_speed - self.rules.size_toll * size).max(LEAST_SPEED) * contender.speed;
        (ball.stats.thrust, ball.immune_until) =
            (top_speed * ball.stats.damping.max(0.5), Tick::MAX);
        world.resize(id, size);
    }

    /// Safe floor in the band if there is any, as far as can be from everyone.
    fn place_to_return(&self, world: &World) -> Option<Cell> {
        let middle = world.board.tiles().size().corner() / 2.0;
        let room = |at: &Cell| {
            world
                .on_board()
                .take(32)
                .map(|ball| (ball.pos - at.centre()).norm() as u32)
                .min()
        };
        self.safe.iter().copied().max_by_key(|at| {
            (
                RETURN_BAND.contains(&(at.centre() - middle).norm()),
                room(at),
            )
        })
    }
}

impl Mode for Turf {
    fn apply(&mut self, world: &mut World, dice: &mut GameRng) -> Outcome {
        let rules = self.rules;
        for event in world.events.clone() {
            let (ball, mass) = match event {
                Event::Painted {
                    ball,
                    paint: Paint::Goal(_),
                    ..
                } => (ball, rules.tile_mass),
                Event::Took { ball, value, .. } => {
                    self.contenders[ball].gems += value;
                    (ball, rules.gem_mass * value)
                }
                Event::Swallowed {
                    ball: victim, by, ..
                } => {
                    let eater = &mut self.contenders[by];
                    let worth =
                        world.balls[victim].size * rules.repeat_share.powi(eater.meals[victim]);
                    eater.meals[victim] += 1;
                    eater.swallowed += rules.swallow_score * worth;
                    (by, rules.swallow_mass * worth)
                }
                _ => continue,
            };
            self.contenders[ball].mass += mass;
            self.shape(ball, world);
        }
        for ball in Returns::lost(world) {
            self.contenders[ball].mass *= rules.return_size.powi(2);
            self.returns.add(ball, world, world.rules.respawn);
        }
        for ball in self.returns.due(world) {
            world.respawn(
                ball,
                self.place_to_return(world)
                    .unwrap_or(world.balls[ball].home),
            );
            self.shape(ball, world);
        }
        if world.tick.is_multiple_of(ticks(rules.gem_every))
            && world.loot.len() <= self.safe.len() / ROOM_FOR_A_GEM
        {
            let value = rules.gem_value
                * [1.0, 1.0, 1.0, 2.0, 2.0, 4.0][dice.random_range(0..6u32) as usize];
            world.loot.extend(self.safe.choose(dice).map(|at| Loot {
                sort: LootKind::Gem,
                pos: at.centre(),
                value,
            }));
        }
        if world.tick < ticks(rules.seconds) {
            Outcome::Running
        } else {
            self.status(world).verdict()
        }
    }

    fn status(&self, world: &World) -> Status {
        let standings = self.contenders.iter().zip(&world.balls).map(|(it, ball)| {
            let parts = [
                world.board.held(ball.side) as f32 * self.rules.tile_score,
                it.gems,
                it.swallowed,
            ]
            .map(|it| it as u32);
            let [paint, gems, swallows] = parts;
            Standing::of(
                ball,
                parts.iter().sum(),
                format!("paint {paint}, gems {gems}, swallows {swallows}"),
            )
        });
        Status::ranked(standings.collect(), self.rules.seconds)
    }

    fn stand_in(&self) -> Option<Arc<BallSpec>> {
        Some(self.stand_in.clone())
    }
}
