//! Proving a level of a mode with a time limit. Such a game always ends, and luck decides who wins
//! it, so the proof is that the things which the mode is about really happen.

use super::Proof;
use super::evidence::Evidence;
use super::failure::failure;
use crate::ai::Errand;
use crate::level::ParsedLevel;
use crate::mode::GameData;
use crate::sim::{Event, Site};
use crate::text::{Problem, counted};

/// Proves that a player can get about the arena, and paint a fair part of it.
pub fn prove_turf(parsed: &ParsedLevel, data: &GameData, players: usize) -> Result<Proof, Problem> {
    /// A quarter of the floor is an even share between four, and half of that is asked for.
    const SHARES: usize = 8;
    /// More than the tile that it starts on, and no more than any ball can paint in a match.
    const FEWEST_TILES: usize = 2;
    const MOST_TILES: usize = 40;
    let needed = (parsed.level.paintable() / SHARES).clamp(FEWEST_TILES, MOST_TILES);
    let mut evidence = Evidence::of_first_game(&parsed.level, data, players);
    while evidence.most_tiles_painted < needed {
        if evidence.is_exhausted() {
            let cause = format!(
                "the autopilot could not get about: in {} matches it never painted more than {}",
                evidence.games,
                counted(evidence.most_tiles_painted, "tile")
            );
            return Err(failure(parsed, Vec::new(), cause));
        }
        evidence.run_errand(Errand::Paint);
    }
    Ok(played_out(&evidence))
}

/// Proves that a player can get out through a portal, and that a cache can be taken.
pub fn prove_raid(parsed: &ParsedLevel, data: &GameData, players: usize) -> Result<Proof, Problem> {
    /// Seconds for which it loots and fights before it runs for a portal, in each raid in turn.
    const LEAVING_TIMES: [f32; 3] = [0.0, 30.0, 120.0];
    let mut evidence = Evidence::of_first_game(&parsed.level, data, players);
    let seconds = loop {
        if let Some(seconds) = evidence.won_in_seconds {
            break seconds;
        }
        if evidence.is_exhausted() {
            return Err(explain_no_way_out(parsed, &evidence));
        }
        let delay = LEAVING_TIMES[(evidence.games - 1) % LEAVING_TIMES.len()];
        evidence.run_errand_after(Errand::Leave, delay);
    };
    evidence.start_afresh();
    while evidence.claimed.is_empty() {
        let caches = evidence.claimable();
        if evidence.is_exhausted() {
            let cause = format!("no cache was taken in {} raids", evidence.games);
            return Err(failure(parsed, evidence.cells_of(&caches), cause));
        }
        evidence.run_errand(Errand::Claim(caches));
    }
    Ok(Proof {
        summary: format!("proved in {seconds:.1} s"),
        warnings: Vec::new(),
    })
}

/// Describes why the autopilot got out of no raid, pointing at the portals.
fn explain_no_way_out(parsed: &ParsedLevel, evidence: &Evidence) -> Problem {
    let reason = match evidence.last_loss {
        _ if !evidence.has_found_way => "no way was open",
        Some(Event::Fell { .. }) => "it fell on the way",
        Some(_) => "it was broken on the way",
        None => "time ran out on the way",
    };
    let cause = format!(
        "the autopilot never got out in {} raids: {reason} to a portal",
        evidence.games
    );
    let portals = evidence.sites_that(Site::is_portal);
    failure(parsed, evidence.cells_of(&portals), cause)
}

/// Proves that every well can be taken, and that a player can take at least one.
pub fn prove_conquest(
    parsed: &ParsedLevel,
    data: &GameData,
    players: usize,
) -> Result<Proof, Problem> {
    let mut evidence = Evidence::of_first_game(&parsed.level, data, players);
    let wells = evidence.claimable();
    while evidence.claimed != wells {
        let untaken = &wells - &evidence.claimed;
        if evidence.is_exhausted() {
            let cause = format!(
                "in {} matches, nobody ever took {}",
                evidence.games,
                counted(untaken.len(), "well")
            );
            return Err(failure(parsed, evidence.cells_of(&untaken), cause));
        }
        evidence.run_errand(Errand::Claim(untaken));
    }
    while !evidence.has_autopilot_claimed {
        if evidence.is_exhausted() {
            let cause = format!(
                "in {} matches, only the computer's side ever took a well",
                evidence.games
            );
            return Err(failure(parsed, evidence.cells_of(&wells), cause));
        }
        evidence.run_errand(Errand::Claim(wells.clone()));
    }
    Ok(played_out(&evidence))
}

fn played_out(evidence: &Evidence) -> Proof {
    Proof {
        summary: format!("played out in {:.1} s", evidence.seconds),
        warnings: Vec::new(),
    }
}
