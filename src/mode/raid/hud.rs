//! What a raid tells one player.

use compact_str::format_compact;

use super::RAIDERS;
use crate::level::Side;
use crate::mode::gauge::Gauge;
use crate::sim::{Ball, SiteKind, World, seconds};

/// The HUD lines for one player: health, haul carried, progress in any portal or lock, and the
/// gun's recharge.
pub fn gauges(ball: &Ball, world: &World) -> Vec<Gauge> {
    let haul_label = if ball.cargo.has_key {
        "Haul, and the key"
    } else {
        "Haul"
    };
    let mut gauges = vec![
        Gauge::health(ball),
        Gauge::text(haul_label, format_compact!("{:.1}", ball.cargo.haul)),
    ];
    if let Some(stay) = stay_gauge(ball, world) {
        gauges.push(stay);
    }
    gauges.extend(Gauge::abilities(ball, world.now()));
    gauges
}

/// A progress bar and countdown for a ball's stay in a portal or at a lock, if it is in one.
fn stay_gauge(ball: &Ball, world: &World) -> Option<Gauge> {
    let stay = ball.stay?;
    let (label, seconds_needed) = match world.site(stay.site).kind {
        SiteKind::Portal { seconds } => ("Boarding", seconds),
        SiteKind::VaultLock { seconds, .. } => ("Unlocking", seconds),
        SiteKind::Cache(_) | SiteKind::Well(_) => return None,
    };
    let seconds_done = seconds(stay.ticks);
    let countdown = format_compact!("{:.0} s", (seconds_needed - seconds_done).ceil());
    Some(Gauge::bar(label, countdown, seconds_done / seconds_needed))
}

/// What the newcomer who plays `ball` should do next. Haul is the treasure of a raid.
pub fn hint(ball: &Ball, world: &World) -> &'static str {
    /// Haul that is worth carrying out.
    const WORTHWHILE_HAUL: f32 = 1.0;

    let is_in_portal_or_lock = ball.stay.is_some();
    if is_in_portal_or_lock {
        "Stay inside until the ring is full."
    } else if is_near(RAIDERS, ball, world) {
        "A raider! Aim with the right stick or the mouse, and fire."
    } else if is_near(Side::Wild, ball, world) {
        "Wildlife sees only ahead. Keep out of its cone."
    } else if ball.cargo.haul < WORTHWHILE_HAUL {
        "Paint every tile inside a white frame to take its haul."
    } else {
        "Haul counts only once it is out. The green arrow points to a portal."
    }
}

/// Whether any ball of `side` is near enough to `ball` to warn of.
fn is_near(side: Side, ball: &Ball, world: &World) -> bool {
    /// Tiles.
    const WARNING_RANGE: f32 = 7.0;

    world
        .balls_on_board()
        .any(|other| other.side == side && ball.distance_to(other.pos) < WARNING_RANGE)
}
