//! What the reports on the modes have in common.

use rolly::level::{Level, ModeKind};
use rolly::mode::GameData;
use rolly::round::Round;
use rolly::storage::LevelFile;

const DEFAULT_RUNS: u64 = 200;

/// How many seeded games to play for each case of a report: `ROLLY_RUNS` if that environment
/// variable is set, or else the default.
pub fn runs() -> u64 {
    std::env::var("ROLLY_RUNS")
        .ok()
        .and_then(|runs| runs.parse().ok())
        .unwrap_or(DEFAULT_RUNS)
}

pub fn built_in_levels(mode: ModeKind, data: &GameData) -> Vec<Level> {
    LevelFile::built_in(mode)
        .iter()
        .map(|file| file.load(data).unwrap().level)
        .collect()
}

/// The number of the side that is in first place, which is also the index of its first ball. `None`
/// if the top score is shared.
pub fn leader(round: &Round) -> Option<usize> {
    let side = round.status().leader()?.side;
    Some(usize::from(u8::from(side)))
}
