//! Raid: paint caches to take their haul, and carry it out through a portal before time runs out.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Gauge, Mode, Opening, Outcome, Standing, Status};
use crate::ai::GameRng;
use crate::grid::{Cell, Vec2};
use crate::level::Side;
use crate::sim::{Ball, BallId, Event, Role, Tick, World, Zone, seconds, ticks};
use crate::tuning::{Ability, AbilityPlace, BallSpec, RaidRules, Tile};

const PLAYERS: Side = Side::Team(0);
const RAIDERS: Side = Side::Team(1);
const NAMES: [&str; 8] = [
    "Ash", "Brine", "Cinder", "Dusk", "Ember", "Flint", "Gale", "Hex",
];
/// Seconds for which the opening of the vault is announced.
const BANNER: f32 = 5.0;

struct Raid {
    rules: RaidRules,
    power: f32,
    teaching: bool,
    /// The balls that have got out.
    escaped: Vec<BallId>,
    /// Emptied caches, and when each is full again.
    refills: Vec<(usize, Tick)>,
    opened_at: Option<Tick>,
    stand_in: Arc<BallSpec>,
}

pub fn start(opening: &mut Opening) -> Box<dyn Mode> {
    let (rules, level, power) = (
        opening.tuning.raid,
        opening.level,
        opening.setup.power.clamp(1.0, 100.0),
    );
    let guns: Vec<&Ability> = opening.tuning.library.guns().collect();
    let arm = |mut spec: BallSpec, power: f32, gun: Option<&&Ability>| {
        gun.into_iter()
            .for_each(|gun| spec.equip(AbilityPlace::First, gun));
        (spec.stats.toughness, spec.stats.might) = (rules.health * power, power);
        spec
    };
    opening.world.wild_sight = Some([rules.wild_sight, rules.wild_view]);
    let mut taken = opening.places(opening.setup.players.max(1));
    for (seat, &at) in taken.iter().enumerate() {
        let mut player = arm(
            opening.player(seat, true),
            power,
            guns.get(opening.setup.pick(seat) % guns.len().max(1)),
        );
        // These matter only to the autopilot, which gets a raider's eyes.
        let raider = opening.tuning.kinds["raider"].stats;
        (
            player.stats.sight,
            player.stats.memory,
            player.stats.value_bias,
        ) = (raider.sight, raider.memory, raider.value_bias);
        opening.spawn(player, PLAYERS, at);
    }

    let havens = opening.world.board.havens(taken[0]);
    for number in 0..rules.raiders as usize {
        let (dice, bears_key) = (&mut *opening.dice, number == 0);
        let share = rules.weakest + (rules.strongest - rules.weakest) * dice.random::<f32>();
        let rolls = [
            ("aggression", -0.2..0.9),
            ("reaction", 0.15..0.4),
            ("leave_time", 0.25 * rules.seconds..0.85 * rules.seconds),
        ];
        let knobs = rolls.map(|(name, range)| (name.to_owned(), dice.random_range(range)));
        let (gun, haul) = (guns.choose(dice), dice.random_range(0..3u32) as f32 / 2.0);
        // Of a few places picked by chance, the farthest from everyone so far.
        let apart = |at: &&Cell| taken.iter().map(|other| other.steps_to(**at)).min();
        let at = (0..12)
            .filter_map(|_| havens.choose(dice))
            .max_by_key(apart)
            .map_or(taken[0], |at| *at);
        taken.push(at);

        let mut spec = opening.computer(if bears_key { "keybearer" } else { "raider" }, None);
        Arc::make_mut(&mut spec.look).name = if bears_key {
            "Keybearer"
        } else {
            NAMES[number % NAMES.len()]
        }
        .into();
        spec.set_knobs(&knobs);
        opening.tuning.library.rebuild(&mut spec);
        let id = opening.spawn(arm(spec, power * share, gun), RAIDERS, at);
        (
            opening.world.balls[id].haul,
            opening.world.balls[id].has_key,
        ) = (haul, bears_key);
    }

    let zones = &mut opening.world.zones;
    zones.extend(
        level
            .caches
            .iter()
            .map(|cache| Zone::patch(cache.tiles.clone(), cache.haul)),
    );
    zones.extend(
        level
            .tiles
            .find(|&it| it == Tile::Portal)
            .map(|at| Zone::channelled(Role::Exit, at.centre(), 1.5, rules.boarding)),
    );
    let steps = level
        .tiles
        .find(|&it| it == Tile::Door)
        .flat_map(Cell::neighbours)
        .filter(|at| havens.contains(at));
    zones.extend(
        steps
            .take(8)
            .map(|at| Zone::channelled(Role::Lock, at.centre(), 1.3, rules.unlocking)),
    );
    let stand_in = Arc::new(opening.computer("looter", None));
    Box::new(Raid {
        rules,
        power,
        teaching: opening.setup.first_time,
        escaped: Vec::new(),
        refills: Vec::new(),
        opened_at: None,
        stand_in,
    })
}

impl Raid {
    fn players(world: &World) -> impl Iterator<Item = &Ball> {
        world
            .painters
            .iter()
            .map(|&id| &world.balls[id])
            .filter(|ball| ball.side == PLAYERS)
    }

    /// What to do next, for a newcomer.
    fn hint(&self, world: &World) -> Option<&'static str> {
        let ball = Raid::players(world)
            .find(|ball| ball.on_board())
            .filter(|_| self.teaching)?;
        let near = |pos: Vec2| (pos - ball.pos).norm() < 7.0;
        let threat = |side: Side| {
            world
                .on_board()
                .any(|other| other.side == side && near(other.pos))
        };
        Some(match ball.channel {
            Some(_) => "Stay inside until the ring is full.",
            None if threat(RAIDERS) => "A raider! Aim with the right stick or the mouse, and fire.",
            None if threat(Side::Wild) => "Wildlife sees only ahead. Keep out of its cone.",
            None if ball.haul < 1.0 => "Paint every tile inside a white frame to take its haul.",
            None => "Haul counts only once it is out. The green arrow points to a portal.",
        })
    }
}

impl Mode for Raid {
    fn apply(&mut self, world: &mut World, _: &mut GameRng) -> Outcome {
        for event in world.events.clone() {
            match event {
                Event::Claimed { ball, zone, .. } => {
                    world.balls[ball].haul += world.zones[zone].value;
                    world.zones[zone].spent = true;
                    self.refills
                        .push((zone, world.tick + ticks(self.rules.refill)));
                }
                Event::Channelled { ball, zone } if world.zones[zone].role == Role::Exit => {
                    self.escaped.push(ball);
                    world.withdraw(ball);
                }
                Event::Channelled { ball, .. } => {
                    (self.opened_at, world.balls[ball].has_key) = (Some(world.tick), false);
                    world
                        .zones
                        .iter_mut()
                        .filter(|zone| zone.role == Role::Lock)
                        .for_each(|zone| zone.spent = true);
                    world.open(
                        world
                            .board
                            .tiles()
                            .find(|&tile| tile == Tile::Door)
                            .collect(),
                    );
                }
                _ => {}
            }
        }
        let now = world.tick;
        self.refills
            .extract_if(.., |(_, at)| *at <= now)
            .for_each(|(zone, _)| world.renew(zone));
        if now < ticks(self.rules.seconds) && Raid::players(world).any(Ball::on_board) {
            Outcome::Running
        } else if Raid::players(world).any(|ball| self.escaped.contains(&ball.id)) {
            Outcome::Won
        } else {
            Outcome::Lost
        }
    }

    fn status(&self, world: &World) -> Status {
        let kept = |ball: &Ball| {
            if self.escaped.contains(&ball.id) {
                ball.haul
            } else {
                0.0
            }
        };
        let standings = world
            .painters
            .iter()
            .map(|&id| &world.balls[id])
            .map(|ball| {
                let fate = match (self.escaped.contains(&ball.id), ball.on_board()) {
                    (true, _) => format!("got out with {:.1} haul", ball.haul),
                    (_, true) => format!("still inside with {:.1} haul", ball.haul),
                    _ => "broken".into(),
                };
                let colour = world.balls[if ball.side == PLAYERS { 0 } else { ball.id }]
                    .spec
                    .look
                    .colour;
                Standing {
                    colour,
                    ..Standing::of(ball, (kept(ball) * 100.0) as u32, fate)
                }
            });
        let gauges = Raid::players(world).flat_map(|ball| {
            let channel = ball
                .channel
                .map(|it| (&world.zones[it.zone], seconds(it.ticks)));
            let boarding = channel.map(|(zone, done)| {
                let label = if zone.role == Role::Exit {
                    "Boarding"
                } else {
                    "Unlocking"
                };
                Gauge::bar(
                    label,
                    format!("{:.0} s", (zone.seconds - done).ceil()),
                    done / zone.seconds,
                )
            });
            let haul = Gauge::figure(
                if ball.has_key {
                    "Haul, and the key"
                } else {
                    "Haul"
                },
                format!("{:.1}", ball.haul),
            );
            [Gauge::health(ball), haul]
                .into_iter()
                .chain(boarding)
                .chain(Gauge::abilities(ball, world.tick).skip(1))
        });
        let banked: f32 = Raid::players(world).map(kept).sum();
        let headline = match Raid::players(world).any(|ball| self.escaped.contains(&ball.id)) {
            true => format!("Out with {banked:.1} haul!"),
            false => "The haul is lost".into(),
        };
        let announced = self
            .opened_at
            .filter(|at| world.tick < at + ticks(BANNER))
            .map(|_| "The vault is open!");
        Status {
            gauges: gauges
                .chain([Gauge::figure("Power", format!("{:.2}", self.power))])
                .collect(),
            banner: announced.unwrap_or_default().into(),
            hint: self.hint(world).unwrap_or_default().into(),
            leaderboard: false,
            headline,
            banked,
            ..Status::ranked(standings.collect(), self.rules.seconds)
        }
    }

    fn stand_in(&self) -> Option<Arc<BallSpec>> {
        Some(self.stand_in.clone())
    }
}
