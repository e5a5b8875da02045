//! What one ball has noticed of its foes, and still remembers.

use super::quarry::Quarry;
use crate::grid::Vec2;
use crate::sim::{Ball, BallId, Tick, World, ticks};

#[derive(Default)]
pub struct Watch {
    /// The foe that it would hunt, by index into the quarries and as a ball.
    pub quarry: Option<(usize, BallId)>,
    /// The nearest ball that is dangerously bigger: where it is, and how near it has lately been.
    pub bigger: Option<(Vec2, f32)>,
    closest_at: Tick,
}

impl Watch {
    pub fn look(&mut self, ball: &Ball, world: &World, quarries: &[Quarry]) {
        /// The present quarry seems this much nearer, so that it does not dither between two.
        const LOYALTY: f32 = 0.6;
        let foes = quarries.iter().map(|quarry| &world.balls[quarry.id]).enumerate();
        let foes = foes.filter(|(_, foe)| foe.on_board() && foe.side != ball.side);
        let sizes_matter = world.swallow_ratio.is_some() && ball.paints();
        let rate = |(index, foe): (usize, &Ball)| {
            let leaning = if self.quarry == Some((index, foe.id)) { LOYALTY } else { 1.0 };
            ((foe.pos - ball.pos).norm_squared() * leaning, (index, foe.id))
        };
        let prey = foes.clone().filter(|(_, foe)| {
            !sizes_matter || (world.could_swallow(ball.id, foe.id) && world.tick >= foe.shielded_until)
        });
        self.quarry = prey.map(rate).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, quarry)| quarry);

        let bigger =
            foes.filter(|(_, foe)| sizes_matter && foe.size >= ball.size * ball.stats.danger_threshold);
        let nearest =
            bigger.map(|(_, foe)| (foe.pos, (foe.pos - ball.pos).norm())).min_by(|a, b| a.1.total_cmp(&b.1));
        let remembered = self.bigger.filter(|_| world.tick < self.closest_at + ticks(ball.stats.memory));
        self.bigger = nearest.map(|(pos, distance)| match remembered {
            Some((_, closest)) if closest < distance => (pos, closest),
            _ => {
                self.closest_at = world.tick;
                (pos, distance)
            }
        });
    }
}
