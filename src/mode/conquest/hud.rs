//! What Conquest tells of one side's leader.

use super::{well_count, wells_held_by};
use crate::mode::gauge::Gauge;
use crate::mode::status::Standing;
use crate::sim::{Ball, World, ticks};

/// The leaderboard line for a leader's side. Wells held decide the score, and the share of the
/// floor painted settles a tie.
pub fn standing(leader: &Ball, world: &World) -> Standing {
    /// The score for one well. The whole floor scores one less, and so never outweighs a well.
    const WELL_SCORE: usize = 100;

    let board = world.board();
    let wells = wells_held_by(leader.side, world).count();
    let floor_score = (WELL_SCORE - 1) * board.held(leader.side) / board.paintable();
    let detail = format!(
        "{wells} of {} wells, {floor_score}% of the floor",
        well_count(world)
    );
    Standing::of(leader, (WELL_SCORE * wells + floor_score) as u32, detail)
}

/// The HUD lines for a leader: its health, its side's wells and their population, its dash and its
/// other abilities.
pub fn gauges(leader: &Ball, world: &World) -> Vec<Gauge> {
    let wells = wells_held_by(leader.side, world).count();
    let people: u32 = wells_held_by(leader.side, world)
        .map(|well| well.population as u32)
        .sum();
    let mut gauges = vec![
        Gauge::health(leader),
        Gauge::text(
            "Wells",
            format!("{wells} of {}, {people} people", well_count(world)),
        ),
        Gauge::dash(leader, world.now()),
    ];
    gauges.extend(Gauge::abilities(leader, world.now()));
    gauges
}

/// What a newcomer should do next, early in a match.
pub fn hint(leader: &Ball, world: &World) -> Option<&'static str> {
    const TEACHING_SECONDS: f32 = 60.0;
    /// A share of full health.
    const LOW_HEALTH: f32 = 0.5;

    if world.now() >= ticks(TEACHING_SECONDS) {
        return None;
    }
    let wells = wells_held_by(leader.side, world).count();
    Some(if wells == 0 {
        "Paint all of the ring round a well to take it."
    } else if leader.health() < LOW_HEALTH {
        "Rest in one of your wells to mend."
    } else if wells == 1 {
        "A well grows, defends its ring, and sends out followers. Take another!"
    } else {
        "Hold every well, or the most at time. Try all three of your abilities."
    })
}
