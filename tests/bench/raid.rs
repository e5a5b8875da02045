//! The expert autopilot's raids on every map, at low and high power.

use rayon::prelude::*;
use rolly::level::{Level, ModeKind};
use rolly::mode::{GameData, Outcome, Setup};
use rolly::round::{AutopilotRun, Round};
use rolly::sim::World;

use crate::matches::{built_in_levels, runs};
use crate::measure::{mean_of, share_of};

const FIRST_SEED: u64 = 80_000;

/// How one raid went.
struct Raid {
    got_out: bool,
    opened_vault: bool,
    /// Nothing, unless it got out.
    banked: f32,
    seconds: f32,
}

/// Prints how the expert autopilot fares on each raid map, at low and at high power.
pub fn run() {
    /// Multipliers on a raider's health and damage: with no treasure banked from earlier raids, and
    /// with a great deal.
    const POWERS: [f32; 2] = [1.0, 2.8];
    let data = GameData::built_in();
    println!("{} raids a row, with each gun in turn.\n", runs());
    println!("| Map | Power | Gets out, % | Vault opens, % | Haul when out | Seconds |");
    println!("|---|--:|--:|--:|--:|--:|");
    for level in built_in_levels(ModeKind::Raid, &data) {
        for power in POWERS {
            let raids: Vec<Raid> = (0..runs())
                .into_par_iter()
                .map(|run_number| play(&level, &data, power, run_number))
                .collect();
            print_row(&level, power, &raids);
        }
    }
}

/// Has the expert autopilot play one raid to its end. `run_number` chooses the seeds and the gun.
fn play(level: &Level, data: &GameData, power: f32, run_number: u64) -> Raid {
    let setup = Setup {
        seed: FIRST_SEED + run_number,
        power,
        // The pick is the index of a gun, and wraps round past the last one.
        picks: vec![run_number as usize],
        ..Setup::default()
    };
    let skill = data.tuning.skill("expert").unwrap();
    let round =
        AutopilotRun::new(Round::with_setup(level, data, setup), skill, run_number).finish();
    Raid {
        got_out: round.outcome == Outcome::Won,
        opened_vault: is_vault_open(&round.world),
        banked: round.status().banked,
        seconds: round.seconds(),
    }
}

/// Whether the vault has been unlocked. Its lock is a site (a place that a ball uses by staying in
/// it), which stops being active once it is opened.
fn is_vault_open(world: &World) -> bool {
    world
        .sites()
        .any(|(_, site)| site.is_vault_lock() && !site.is_active())
}

/// Prints the table row that sums up `raids`, all played on `level` at `power` (the multiplier on
/// the player's health and damage). The haul is the treasure carried out.
fn print_row(level: &Level, power: f32, raids: &[Raid]) {
    let share_out = share_of(raids, |raid| raid.got_out);
    let share_opened = share_of(raids, |raid| raid.opened_vault);
    // A failed raid banks nothing, so dividing gives the mean over the raids that got out.
    let haul_when_out = mean_of(raids, |raid| raid.banked.into()) / share_out;
    let seconds = mean_of(raids, |raid| raid.seconds.into());
    println!(
        "| {} | {power} | {:.0} | {:.0} | {haul_when_out:.1} | {seconds:.0} |",
        level.name,
        share_out * 100.0,
        share_opened * 100.0,
    );
}
