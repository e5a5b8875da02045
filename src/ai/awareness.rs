//! What one ball has noticed of its foes, and still remembers.

use super::quarry::Quarry;
use crate::grid::Vec2;
use crate::sim::{Ball, BallId, Tick, World, ticks};

#[derive(Clone, Copy, Default)]
pub struct Awareness {
    /// The foe that it would hunt, by index into the quarries and as a ball.
    pub quarry: Option<(usize, BallId)>,
    /// The nearest ball that is dangerously bigger: where it is, and how near it has lately been.
    pub bigger: Option<(Vec2, f32)>,
    closest_at: Tick,
    /// Whether it can see its quarry now, and when it last could.
    pub sees: bool,
    seen_at: Tick,
    /// The distance to the nearest wildlife in sight, and whether any near has seen it in turn.
    pub wild: Option<(f32, bool)>,
    /// Where the thing most worth running from is, or last was, and when there last was one in sight.
    pub threat: Option<Vec2>,
    pub danger_at: Tick,
}

impl Awareness {
    pub fn look(&mut self, ball: &Ball, world: &World, quarries: &[Quarry]) {
        /// The present quarry seems this much nearer, so that it does not dither between two.
        const LOYALTY: f32 = 0.6;
        let foes = quarries
            .iter()
            .map(|quarry| &world.balls[quarry.id])
            .enumerate();
        let foes = foes.filter(|(_, foe)| foe.on_board() && foe.side != ball.side);
        let sizes_matter = world.swallow_ratio.is_some() && ball.paints();
        let rate = |(index, foe): (usize, &Ball)| {
            let leaning = if self.quarry == Some((index, foe.id)) {
                LOYALTY
            } else {
                1.0
            };
            (
                (foe.pos - ball.pos).norm_squared() * leaning,
                (index, foe.id),
            )
        };
        let prey = foes.clone().filter(|(_, foe)| {
            !sizes_matter
                || (world.could_swallow(ball.id, foe.id) && world.tick >= foe.shielded_until)
        });
        let remembered = self.quarry.filter(|&(_, id)| {
            world.balls[id].on_board() && world.tick < self.seen_at + ticks(ball.stats.memory)
        });
        let seen = prey
            .filter(|(_, foe)| world.sees(ball, foe))
            .map(rate)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, quarry)| quarry);

        (self.quarry, self.sees) = (
            seen.or(remembered.filter(|_| ball.stats.sight > 0.0)),
            seen.is_some(),
        );
        if self.sees {
            self.seen_at = world.tick;
        }

        let bigger = foes
            .filter(|(_, foe)| sizes_matter && foe.size >= ball.size * ball.stats.danger_threshold);
        let nearest = bigger
            .map(|(_, foe)| (foe.pos, (foe.pos - ball.pos).norm()))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let remembered = self
            .bigger
            .filter(|_| world.tick < self.closest_at + ticks(ball.stats.memory));
        self.bigger = nearest.map(|(pos, distance)| match remembered {
            Some((_, closest)) if closest < distance => (pos, closest),
            _ => {
                self.closest_at = world.tick;
                (pos, distance)
            }
        });
        self.weigh_threats(ball, world);
    }

    fn weigh_threats(&mut self, ball: &Ball, world: &World) {
        /// Tiles within which wildlife that has noticed it is a worry.
        const WORRY: f32 = 4.5;
        let distance = |other: &&Ball| (other.pos - ball.pos).norm();
        let wary = ball.paints() && ball.stats.sight > 0.0;
        let wild = world
            .balls
            .iter()
            .take_while(|_| wary)
            .filter(|it| it.on_board() && !it.paints() && it.stats.commit > 0.0);
        let near: Vec<&Ball> = wild
            .filter(|it| distance(it) < WORRY && world.sees(ball, it))
            .collect();
        let nearest = near
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.wild = nearest.map(|nearest| {
            (
                distance(nearest),
                near.iter().any(|it| world.sees(it, ball)),
            )
        });

        let foe = self
            .quarry
            .filter(|_| self.sees)
            .map(|(_, id)| &world.balls[id]);
        let present = nearest
            .copied()
            .into_iter()
            .chain(foe)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(threat) = self.bigger.map(|(pos, _)| pos).or(present.map(|it| it.pos)) {
            (self.threat, self.danger_at) = (Some(threat), world.tick);
        }
    }
}
