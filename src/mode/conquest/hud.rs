//! What Conquest tells of one side's leader.

use compact_str::format_compact;

use super::{well_count, wells_held_by};
use crate::mode::gauge::Gauge;
use crate::mode::status::{Standing, Wording};
use crate::sim::{Ball, World, ticks};

/// The leaderboard line for a leader's side. The wells (bases) that it holds decide the score, and
/// its share of the floor settles a tie.
pub fn standing(leader: &Ball, world: &World, wording: Wording) -> Standing {
    /// The score for one well. The whole floor scores one less, and so never outweighs a well.
    const WELL_SCORE: usize = 100;

    let board = world.board();
    let wells = wells_held_by(leader.side, world).count();
    // From 0 to 99, which is near enough to show as a percentage.
    let floor_score = (WELL_SCORE - 1) * board.held(leader.side) / board.paintable();
    let mut standing = Standing::of(leader, (WELL_SCORE * wells + floor_score) as u32);
    if wording == Wording::ForResults {
        standing.detail = format!(
            "{wells} of {} wells, {floor_score}% of the floor",
            well_count(world)
        );
    }
    standing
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
            format_compact!("{wells} of {}, {people} people", well_count(world)),
        ),
        Gauge::dash(leader, world.now()),
    ];
    gauges.extend(Gauge::abilities(leader, world.now()));
    gauges
}

/// What the newcomer who plays `leader` should do next. `None` once the time for teaching is over.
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
