//! Arming the players, rolling the raiders, and setting out the sites.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::game::Raid;
use super::tuning::{RaidRules, RaidTuning};
use super::{PLAYERS, RAIDERS};
use crate::ai::GameRng;
use crate::grid::Cell;
use crate::mode::demands::Fixture;
use crate::mode::opening::Opening;
use crate::sim::{Cargo, Site};
use crate::tuning::{Ability, AbilityPlace, BallSpec, Cone};

const MOST_POWER: f32 = 100.0;
/// By a raider's number. The first raider is the Keybearer, and goes by that.
const NAMES: [&str; 8] = [
    "Ash", "Brine", "Cinder", "Dusk", "Ember", "Flint", "Gale", "Hex",
];

pub fn start(opening: &mut Opening, tuning: &RaidTuning) -> Raid {
    let rules = tuning.rules;
    let power = opening.setup.power.clamp(1.0, MOST_POWER);
    let guns: Vec<&Ability> = opening.tuning.library.guns().collect();
    opening.world.limit_wild_vision(Cone {
        range: rules.wild_sight,
        degrees: rules.wild_view,
    });

    let mut taken_cells = opening.starting_cells(opening.setup.players.max(1));
    for (seat, &cell) in taken_cells.iter().enumerate() {
        let gun = opening.setup.picked(seat, &guns);
        let spec = opening.seated_player(seat, |spec| arm(spec, gun, power, &rules));
        opening.spawn(spec, PLAYERS, cell);
    }

    let safe_cells = opening.world.board().safe_cells_from(taken_cells[0]);
    for number in 0..rules.raiders as usize {
        let raider = Raider::roll(&rules, power, &guns, opening.rng);
        let cell = secluded_cell(&safe_cells, &taken_cells, opening.rng).unwrap_or(taken_cells[0]);
        taken_cells.push(cell);
        raider.spawn(number, cell, opening, tuning);
    }

    add_sites(opening, &rules, &safe_cells);
    Raid::new(
        rules,
        power,
        opening.setup.first_time,
        tuning.looter.clone(),
    )
}

/// Gives a ball its gun, and the health and hits of its `power`.
fn arm(spec: &mut BallSpec, gun: Option<&Ability>, power: f32, rules: &RaidRules) {
    if let Some(gun) = gun {
        spec.equip(AbilityPlace::First, gun);
    }
    spec.stats.toughness = rules.health * power;
    spec.stats.might = power;
}

/// What is left to chance in one raider.
struct Raider<'a> {
    power: f32,
    aggression: f32,
    /// Seconds.
    reaction: f32,
    /// The second at which it makes for a portal, however little it has.
    leave_time: f32,
    gun: Option<&'a Ability>,
    haul: f32,
}

impl<'a> Raider<'a> {
    /// Its brain fights from a bravery of 0.1, so about a quarter never do.
    const AGGRESSION: Range<f32> = -0.2..0.9;
    const REACTION: Range<f32> = 0.15..0.4;
    /// Shares of the raid's length.
    const EARLIEST_LEAVE: f32 = 0.25;
    const LATEST_LEAVE: f32 = 0.85;
    /// It comes in with none, one or two small caches' haul.
    const SMALL_CACHES: Range<u32> = 0..3;
    const SMALL_CACHE_HAUL: f32 = 0.5;

    fn roll(
        rules: &RaidRules,
        player_power: f32,
        guns: &[&'a Ability],
        rng: &mut GameRng,
    ) -> Raider<'a> {
        let strength = rules.weakest + (rules.strongest - rules.weakest) * rng.random::<f32>();
        let leave_times = Self::EARLIEST_LEAVE * rules.seconds..Self::LATEST_LEAVE * rules.seconds;
        Raider {
            power: player_power * strength,
            aggression: rng.random_range(Self::AGGRESSION),
            reaction: rng.random_range(Self::REACTION),
            leave_time: rng.random_range(leave_times),
            gun: guns.choose(rng).copied(),
            haul: rng.random_range(Self::SMALL_CACHES) as f32 * Self::SMALL_CACHE_HAUL,
        }
    }

    /// Puts it on the board. Raider `number` 0 is the Keybearer.
    fn spawn(&self, number: usize, cell: Cell, opening: &mut Opening, tuning: &RaidTuning) {
        let has_key = number == 0;
        let kind = if has_key {
            &tuning.keybearer
        } else {
            &tuning.raider
        };
        let name = if has_key {
            "Keybearer"
        } else {
            NAMES[number % NAMES.len()]
        };
        let spec = opening.derive(kind, |spec| {
            spec.look_mut().name = Some(name.into());
            spec.wits.reaction = self.reaction;
            spec.set_knob("aggression", self.aggression);
            spec.set_knob("leave_time", self.leave_time);
            arm(spec, self.gun, self.power, &tuning.rules);
        });
        let ball = opening.spawn(spec, RAIDERS, cell);
        opening.world.set_cargo(
            ball,
            Cargo {
                haul: self.haul,
                has_key,
            },
        );
    }
}

/// Of a few safe cells picked by chance, the farthest from every one that is taken.
fn secluded_cell(safe_cells: &[Cell], taken_cells: &[Cell], rng: &mut GameRng) -> Option<Cell> {
    const CANDIDATES: usize = 12;

    let mut candidates = Vec::new();
    for _ in 0..CANDIDATES {
        candidates.push(*safe_cells.choose(rng)?);
    }
    candidates
        .into_iter()
        .max_by_key(|&cell| taken_cells.iter().map(|taken| taken.steps_to(cell)).min())
}

/// The caches, the portals, and a lock on each doorstep that can be reached from outside the vault.
fn add_sites(opening: &mut Opening, rules: &RaidRules, safe_cells: &[Cell]) {
    /// Doorsteps beyond this many get no lock.
    const MOST_LOCKS: usize = 8;

    let level = opening.level;
    for cache in &level.caches {
        opening
            .world
            .add_site(Site::cache(cache.tiles.clone(), cache.haul));
    }
    for cell in Fixture::Portal.cells_in(level) {
        opening.world.add_site(Site::portal(cell, rules.boarding));
    }
    let doorsteps = Fixture::Door
        .cells_in(level)
        .into_iter()
        .flat_map(Cell::neighbours)
        .filter(|cell| safe_cells.contains(cell));
    for cell in doorsteps.take(MOST_LOCKS) {
        opening
            .world
            .add_site(Site::vault_lock(cell, rules.unlocking));
    }
}
