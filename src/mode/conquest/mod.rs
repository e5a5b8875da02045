//! Conquest: take wells by painting the ring round them. A held well mends its owner, grows,
//! defends itself and sends out followers. Hold them all, or the most at time.

mod game;
mod hud;
mod start;
mod tuning;

pub use start::start;
pub use tuning::ConquestTuning;

use super::demands::{Demands, FIXTURE_LIMIT, Fixture};
use super::hud::{Hud, NameTags, SideColumn, TopBar};
use super::info::{ModeInfo, Pick, ResultsScreen, Saves, Seeding};
use crate::level::{ParsedLevel, Side};
use crate::sim::{Well, World};
use crate::text::Problem;
use crate::tuning::{Roster, Tuning};

const SIDES: usize = 2;

pub const INFO: ModeInfo = ModeInfo {
    title: "Conquest",
    menu_label: "Conquest",
    lobby_title: "Conquest",
    summary: [
        "Paint the ring round a well to take it.",
        "Your wells mend you, grow, and send out followers.",
        "Hold every well, or the most after three minutes.",
    ],
    seats: SIDES,
    empty_seat: "Computer",
    seeding: Seeding::Fresh,
    saves: Saves::Experience,
    results: ResultsScreen::Winner,
    hud: Hud {
        top_bar: TopBar::Territory,
        side_column: SideColumn::LeaderboardAndGauges,
        name_tags: NameTags::Name,
    },
    demands: Demands {
        required: &[Fixture::Well],
        further_problems: wells_without_rings,
        ..Demands::PLAIN
    },
};

/// The classes that a player can pick from, each described by the names of its abilities.
pub fn classes(tuning: &Tuning) -> Vec<Pick> {
    let mut picks = Vec::new();
    for class in tuning.library.personalities.of(Roster::Classes) {
        let abilities: Vec<&str> = class
            .abilities
            .iter()
            .map(|(_, ability)| ability.name.as_str())
            .collect();
        picks.push(Pick {
            name: class.name.clone(),
            blurb: abilities.join(", "),
        });
    }
    picks
}

/// A problem for each well that nobody could claim, since it has no floor round it (its ring) to
/// paint. At most `FIXTURE_LIMIT` are listed: a map with that many wells is refused anyway.
fn wells_without_rings(parsed: &ParsedLevel) -> Vec<Problem> {
    let mut problems = Vec::new();
    for well in Fixture::Well.cells_in(&parsed.level) {
        if parsed.level.well_ring(well).next().is_none() && problems.len() < FIXTURE_LIMIT {
            let problem = parsed.problem_at(vec![well], "this well has no ring to paint".into());
            problems.push(problem.with_fix("put floor `.` round it"));
        }
    }
    problems
}

fn wells_held_by(side: Side, world: &World) -> impl Iterator<Item = &Well> {
    world
        .sites()
        .filter_map(move |(_, site)| site.well_held_by(side))
}

fn well_count(world: &World) -> usize {
    world.sites().filter_map(|(_, site)| site.as_well()).count()
}
