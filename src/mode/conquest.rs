//! Conquest: take wells by painting the ring round them. A held well mends its owner, grows, defends
//! itself and sends out followers. Hold them all, or the most at time.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::seating::Returns;
use super::{Gauge, Mode, Opening, Outcome, Standing, Status};
use crate::ai::GameRng;
use crate::level::{Paint, Side};
use crate::sim::{Event, World, Zone, seconds, ticks};
use crate::tuning::{BallSpec, ConquestRules, Tile};

/// The first two balls lead the two sides.
const SIDES: usize = 2;

struct Conquest {
    rules: ConquestRules,
    followers: Vec<Arc<BallSpec>>,
    returns: Returns,
    stand_in: Arc<BallSpec>,
    teaching: bool,
}

pub fn start(opening: &mut Opening) -> Box<dyn Mode> {
    let (rules, level) = (opening.tuning.conquest, opening.level);
    let classes: Vec<_> = opening.tuning.library.personalities.of("classes").collect();
    let mut followers = Vec::new();
    for (side, at) in opening.places(SIDES).into_iter().enumerate() {
        let human = side < opening.setup.players;
        let picked = (human || side < opening.setup.picks.len())
            .then(|| classes[opening.setup.pick(side) % classes.len()]);
        let class = picked.or_else(|| classes.choose(opening.dice).copied());
        let mut spec = if human {
            opening.player(side, true)
        } else {
            opening.computer("commander", None)
        };
        // So that the autopilot thinks as the computer does.
        let commander = opening.tuning.kinds["commander"].stats;
        (spec.stats.think, spec.stats.range, spec.stats.stalk) =
            (commander.think, commander.range, commander.stalk);
        let seat = &opening.tuning.seats[side];
        let mut follower = opening.computer("follower", None);
        for look in [&mut spec.look, &mut follower.look].map(Arc::make_mut) {
            (look.colour, look.trim) = (seat.colour, seat.trim);
        }
        if let Some(class) = class {
            class.apply(&mut spec);
            let who = if human {
                format!("P{}", side + 1)
            } else {
                "CPU".into()
            };
            Arc::make_mut(&mut spec.look).name = format!("{who} {}", class.name);
        }
        opening.spawn(spec, Side::Team(side as u8), at);
        followers.push(Arc::new(follower));
    }
    for well in level.tiles.find(|&tile| tile == Tile::Well) {
        let zone = Zone::patch(level.ring(well).collect(), 0.0);
        opening.world.zones.push(Zone {
            pos: well.centre(),
            radius: 1.5,
            mending: rules.mending.max(1e-6),
            ..zone
        });
    }
    let (stand_in, teaching) = (
        Arc::new(opening.computer("commander", None)),
        opening.setup.first_time,
    );
    Box::new(Conquest {
        rules,
        followers,
        returns: Returns::default(),
        stand_in,
        teaching,
    })
}

impl Conquest {
    fn wells(world: &World, side: Side) -> impl Iterator<Item = &Zone> {
        world
            .zones
            .iter()
            .filter(move |well| well.owner == Some(side))
    }

    /// A held well grows, and spends its population on its own ring first and then on followers.
    fn tend(&self, index: usize, side: Side, world: &mut World) {
        let (rules, leader) = (&self.rules, usize::from(u8::from(side)));
        let well = &mut world.zones[index];
        well.value = (well.value + rules.growth * seconds(1)).min(rules.most_population);
        if !world.tick.is_multiple_of(ticks(rules.repaint_every)) {
            return;
        }
        let lost = well
            .tiles
            .iter()
            .copied()
            .find(|&at| world.board.spot(at).paint != Paint::Goal(side));
        let (pos, population) = (well.pos, well.value);
        if let Some(at) = lost.filter(|_| population >= 1.0) {
            well.value -= 1.0;
            world.coat(leader, at);
        } else if population >= rules.follower_from.max(rules.follower_cost)
            && world
                .on_board()
                .filter(|ball| ball.side == side && ball.id != leader)
                .count()
                < rules.most_followers as usize
        {
            world.zones[index].value -= rules.follower_cost;
            world.bear(self.followers[leader].clone(), side, pos);
        }
    }

    fn hint(&self, world: &World) -> Option<&'static str> {
        let held = |side| Conquest::wells(world, Side::Team(side)).count();
        (self.teaching && world.tick < ticks(60.0)).then(|| {
            match (held(0), world.balls[0].health()) {
                (0, _) => "Paint all of the ring round a well to take it.",
                (_, ..0.5) => "Rest in one of your wells to mend.",
                (1, _) => "A well grows, defends its ring, and sends out followers. Take another!",
                _ => "Hold every well, or the most at time. Try all three of your abilities.",
            }
        })
    }
}

impl Mode for Conquest {
    fn apply(&mut self, world: &mut World, _: &mut GameRng) -> Outcome {
        for event in &world.events {
            if let Event::Claimed { zone, .. } = *event {
                world.zones[zone].value = 0.0;
            }
        }
        for index in 0..world.zones.len() {
            world.zones[index]
                .owner
                .into_iter()
                .for_each(|side| self.tend(index, side, world));
        }
        Returns::lost(world)
            .into_iter()
            .filter(|&ball| ball < SIDES)
            .for_each(|ball| self.returns.add(ball, world, self.rules.respawn));
        self.returns
            .due(world)
            .into_iter()
            .for_each(|ball| world.respawn(ball, world.balls[ball].home));
        let swept = (0..SIDES as u8)
            .any(|side| Conquest::wells(world, Side::Team(side)).count() == world.zones.len());
        if swept || world.tick >= ticks(self.rules.seconds) {
            self.status(world).verdict()
        } else {
            Outcome::Running
        }
    }

    fn status(&self, world: &World) -> Status {
        let leaders = &world.balls[..SIDES];
        let population = |side| {
            Conquest::wells(world, side)
                .map(|well| well.value as u32)
                .sum::<u32>()
        };
        let standings = leaders.iter().map(|ball| {
            // The share of the floor that it holds settles a tie in wells.
            let (wells, floor) = (
                Conquest::wells(world, ball.side).count(),
                99 * world.board.held(ball.side) / world.board.paintable(),
            );
            Standing::of(
                ball,
                (100 * wells + floor) as u32,
                format!(
                    "{wells} of {} wells, {floor}% of the floor",
                    world.zones.len()
                ),
            )
        });
        let gauges = leaders
            .iter()
            .filter(|ball| ball.spec.is_player())
            .flat_map(|ball| {
                let wells = format!(
                    "{} of {}, {} people",
                    Conquest::wells(world, ball.side).count(),
                    world.zones.len(),
                    population(ball.side)
                );
                [Gauge::health(ball), Gauge::figure("Wells", wells)]
                    .into_iter()
                    .chain(Gauge::abilities(ball, world.tick))
            });
        let hint = self.hint(world).unwrap_or_default().into();
        Status {
            gauges: gauges.collect(),
            hint,
            ..Status::ranked(standings.collect(), self.rules.seconds)
        }
    }

    fn stand_in(&self) -> Option<Arc<BallSpec>> {
        Some(self.stand_in.clone())
    }
}
