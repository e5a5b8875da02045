//! `rolly check --prove`

use crate::grid::Cell;
use crate::level::ParsedLevel;
use crate::mode::{GameData, Outcome};
use crate::round::{AutopilotRun, Round};
use crate::text::Problem;

/// What the autopilot showed by finishing a level.
pub struct Proof {
    /// A phrase with the time taken.
    pub summary: String,
    pub warnings: Vec<Problem>,
}

impl Proof {
    fn beyond_doubt(summary: String) -> Proof {
        Proof {
            summary,
            warnings: Vec::new(),
        }
    }
}

/// Has the autopilot play the level to prove that it can be finished. Fails with a problem
/// that says why the autopilot did not.
pub fn prove(parsed: &ParsedLevel, data: &GameData) -> Result<Proof, Problem> {
    /// A level is proved if one player can finish it alone.
    const PROOF_PLAYERS: usize = 1;
    let round = AutopilotRun::prove(&parsed.level, data, PROOF_PLAYERS);
    let seconds = round.seconds();
    // A game against the clock is shown to work by being played to its end, whoever wins it.
    if round.has_deadline() && round.is_over() {
        Ok(Proof::beyond_doubt(format!("played out in {seconds:.1} s")))
    } else if round.outcome == Outcome::Won {
        Ok(Proof::beyond_doubt(format!("proved in {seconds:.1} s")))
    } else {
        Err(explain_failed_proof(parsed, &round))
    }
}

/// Describes why the autopilot did not finish `round`, pointing at the tiles left unpainted.
fn explain_failed_proof(parsed: &ParsedLevel, round: &Round) -> Problem {
    let unpainted: Vec<Cell> = round.world.board().unpainted().collect();
    // The round is known not to be won. One that has not ended was called off for lack of progress.
    let failure = if round.is_over() {
        "ran out of lives"
    } else {
        "got stuck"
    };
    let cause = format!(
        "the autopilot {failure} with {} tiles left, at (column, row) {}",
        unpainted.len(),
        list_tiles(&unpainted)
    );
    parsed
        .problem_at(unpainted, cause)
        .with_fix("this is not proof of impossibility: a person may still finish the level")
}

/// The first few tiles, with columns and rows counted from 1.
fn list_tiles(tiles: &[Cell]) -> String {
    /// The most unpainted tiles that a failed proof lists.
    const MAX_LISTED_TILES: usize = 12;
    let mut listed: Vec<String> = tiles
        .iter()
        .take(MAX_LISTED_TILES)
        .map(|tile| format!("({}, {})", tile.x + 1, tile.y + 1))
        .collect();
    if tiles.len() > MAX_LISTED_TILES {
        listed.push("…".into());
    }
    listed.join(" ")
}
