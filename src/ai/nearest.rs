//! Picking the nearest, or the cheapest, of several.

use crate::grid::Vec2;
use crate::sim::{Ball, World};

/// The one of `balls` that is nearest to `point`; of equals, the first.
pub fn nearest_ball<'a>(
    point: Vec2,
    balls: impl IntoIterator<Item = &'a Ball>,
) -> Option<&'a Ball> {
    least_by(balls, |ball| ball.distance_to(point))
}

/// The nearest other ball that is on a team, this ball's own included, if it is within `reach`
/// tiles.
pub fn nearest_painter<'a>(ball: &Ball, reach: f32, world: &'a World) -> Option<&'a Ball> {
    let others = world
        .painters_on_board()
        .filter(|other| other.id != ball.id);
    nearest_ball(ball.pos, others).filter(|nearest| ball.distance_to(nearest.pos) < reach)
}

/// The item with the lowest `cost`; of equals, the first.
pub fn least_by<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    let (_, least) = items
        .into_iter()
        .map(|item| (cost(&item), item))
        .min_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(least)
}
