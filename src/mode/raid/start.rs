//! Arming the players, rolling the raiders, and setting out the sites.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::game::Raid;
use super::tuning::{RaidRules, RaidTuning};
use super::{PLAYERS, RAIDERS};
use crate::ai::GameRng;
use crate::grid::Cell;
use crate::level::Level;
use crate::mode::demands::Fixture;
use crate::mode::opening::Opening;
use crate::sim::{Cargo, Site};
use crate::tuning::{Ability, AbilityPlace, BallSpec, Cone};

/// Raiders' names, indexed by number and wrapping round. Raider 0 is called Keybearer instead.
const NAMES: [&str; 8] = [
    "Ash", "Brine", "Cinder", "Dusk", "Ember", "Flint", "Gale", "Hex",
];

/// Starts a raid: limits the wild enemies' sight, spawns the armed players, spawns random raiders
/// away from them and from each other, and adds the caches, portals and locks.
pub fn start(opening: &mut Opening, tuning: &RaidTuning) -> Raid {
    /// The most that the players' health and damage are multiplied by, whatever the setup asks for.
    const MAX_POWER: f32 = 100.0;

    let rules = tuning.rules;
    let power = opening.setup.power.clamp(1.0, MAX_POWER);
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

/// Gives a ball its gun, and scales its health and the damage that it deals by `power`.
fn arm(spec: &mut BallSpec, gun: Option<&Ability>, power: f32, rules: &RaidRules) {
    if let Some(gun) = gun {
        spec.equip(AbilityPlace::First, gun);
    }
    spec.stats.toughness = rules.health * power;
    spec.stats.might = power;
}

/// The randomly drawn traits of one raider.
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
    /// Draws a random raider (a computer rival). Its power, the multiplier on its health and
    /// damage, is from `weakest` to `strongest` times `player_power`. The order of the draws
    /// decides what a seed gives, so replays depend on it.
    fn roll(
        rules: &RaidRules,
        player_power: f32,
        guns: &[&'a Ability],
        rng: &mut GameRng,
    ) -> Raider<'a> {
        /// A raider's brain fights only at a bravery of 0.1 or more, and bravery is at most
        /// aggression, so about a quarter of raiders never fight.
        const AGGRESSION: Range<f32> = -0.2..0.9;
        /// Seconds.
        const REACTION: Range<f32> = 0.15..0.4;
        /// The earliest that a raider makes for a portal, as a share of the raid's length.
        const EARLIEST_LEAVE: f32 = 0.25;
        /// The latest that a raider makes for a portal, as a share of the raid's length.
        const LATEST_LEAVE: f32 = 0.85;
        /// How many small caches' worth of haul (treasure) a raider starts with.
        const SMALL_CACHES: Range<u32> = 0..3;
        /// The haul in one small cache.
        const SMALL_CACHE_HAUL: f32 = 0.5;

        let power_multiple =
            rules.weakest + (rules.strongest - rules.weakest) * rng.random::<f32>();
        let leave_times = EARLIEST_LEAVE * rules.seconds..LATEST_LEAVE * rules.seconds;
        Raider {
            power: player_power * power_multiple,
            aggression: rng.random_range(AGGRESSION),
            reaction: rng.random_range(REACTION),
            leave_time: rng.random_range(leave_times),
            gun: guns.choose(rng).copied(),
            haul: rng.random_range(SMALL_CACHES) as f32 * SMALL_CACHE_HAUL,
        }
    }

    /// Puts this raider on the board at `cell`. Raider `number` 0 is the Keybearer, who carries the
    /// key to the vault.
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
            // Knobs are named numbers that the raider's brain reads.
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

/// Draws a few safe cells at random, and returns the one farthest from its nearest taken cell.
/// `None` if there are no safe cells.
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

/// Adds the level's caches and portals, and a vault lock on each doorstep: a cell beside a door
/// that is among `safe_cells`, the safe floor that the players can reach.
fn add_sites(opening: &mut Opening, rules: &RaidRules, safe_cells: &[Cell]) {
    /// Doorsteps beyond this many get no lock.
    const MAX_LOCKS: usize = 8;

    let level = opening.level;
    for cache in &level.caches {
        opening
            .world
            .add_site(Site::cache(cache.tiles.clone(), cache.haul));
    }
    for cell in Fixture::Portal.cells_in(level) {
        opening.world.add_site(Site::portal(cell, rules.boarding));
    }
    for cell in doorsteps(level, safe_cells).take(MAX_LOCKS) {
        opening
            .world
            .add_site(Site::vault_lock(cell, rules.unlocking));
    }
}

/// The `safe_cells` that lie beside a door, which is where a lock can go.
pub fn doorsteps(level: &Level, safe_cells: &[Cell]) -> impl Iterator<Item = Cell> {
    Fixture::Door
        .cells_in(level)
        .into_iter()
        .flat_map(Cell::neighbours)
        .filter(|cell| safe_cells.contains(cell))
}
