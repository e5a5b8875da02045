//! The expert autopilot's raids on every map, at low and high power.

use rayon::prelude::*;
use rolly::level::ModeKind;
use rolly::mode::Outcome;
use rolly::round::{AutopilotRun, Round, Setup};
use rolly::sim::Role;
use rolly::storage::LevelFile;
use rolly::tuning::Tuning;

pub fn run() {
    let tuning = Tuning::built_in();
    println!("{} raids a row, with each gun in turn.\n", crate::runs());
    println!(
        "| Map | Power | Gets out, % | Vault opens, % | Haul when out | Seconds |\n|---|--:|--:|--:|--:|--:|"
    );
    for file in LevelFile::built_in(ModeKind::Raid) {
        let level = file.load(&tuning).unwrap().level;
        for power in [1.0, 2.8] {
            let play = |seed: u64| {
                let setup = Setup {
                    seed: 80_000 + seed,
                    power,
                    picks: vec![seed as usize],
                    ..Setup::default()
                };
                let mut trial = AutopilotRun::new(
                    Round::with(&level, &tuning, setup),
                    tuning.skill("expert").unwrap(),
                    seed,
                );
                while !trial.is_over() {
                    trial.tick();
                }
                let round = trial.round;
                let opened = round
                    .world
                    .zones
                    .iter()
                    .any(|zone| zone.role == Role::Lock && zone.spent);
                [
                    f32::from(round.outcome == Outcome::Won),
                    opened.into(),
                    round.status().banked,
                    round.seconds(),
                ]
                .map(f64::from)
            };
            let raids: Vec<[f64; 4]> = (0..crate::runs()).into_par_iter().map(play).collect();
            let [out, opened, haul, seconds] = [0, 1, 2, 3]
                .map(|column| crate::mean(&raids.iter().map(|it| it[column]).collect::<Vec<_>>()));
            println!(
                "| {} | {power} | {:.0} | {:.0} | {:.1} | {seconds:.0} |",
                level.name,
                out * 100.0,
                opened * 100.0,
                haul / out
            );
        }
    }
}
