//! Picking the nearest, or the cheapest, of several.

use crate::grid::Vec2;
use crate::sim::Ball;

/// Tiles between the centres of two balls.
pub fn distance(ball: &Ball, other: &Ball) -> f32 {
    (other.pos - ball.pos).norm()
}

/// The one of `balls` that is nearest to `point`; of equals, the first.
pub fn nearest_ball<'a>(
    point: Vec2,
    balls: impl IntoIterator<Item = &'a Ball>,
) -> Option<&'a Ball> {
    least_by(balls, |ball| (ball.pos - point).norm())
}

/// The item with the lowest `cost`; of equals, the first.
pub fn least_by<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    let (_, least) = items
        .into_iter()
        .map(|item| (cost(&item), item))
        .min_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(least)
}
