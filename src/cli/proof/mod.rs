//! `rolly check --prove`

mod campaign;
mod evidence;
mod failure;
mod matches;

use crate::level::{ModeKind, ParsedLevel};
use crate::mode::GameData;
use crate::text::Problem;

/// What the autopilot showed by finishing a level.
pub struct Proof {
    /// A phrase with the time taken.
    pub summary: String,
    pub warnings: Vec<Problem>,
}

/// Has the autopilot play the level, in as few seats as it needs, to prove that it works. Fails
/// with a problem that says what the autopilot could not do.
pub fn prove(parsed: &ParsedLevel, data: &GameData) -> Result<Proof, Problem> {
    let prove_in_mode = match parsed.level.mode {
        ModeKind::Campaign => campaign::prove,
        ModeKind::Turf => matches::prove_turf,
        ModeKind::Raid => matches::prove_raid,
        ModeKind::Conquest => matches::prove_conquest,
    };
    prove_in_mode(parsed, data, parsed.level.fewest_players)
}
