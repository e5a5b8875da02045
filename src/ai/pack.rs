//! The hunters that are closing in on one player, and how they spread out.

use crate::grid::{Vec2, ZERO, perpendicular, unit};
use crate::sim::{Ball, BallId, World};

#[derive(Default)]
pub struct Pack {
    /// The nearest first.
    hunters: Vec<Hunter>,
}

struct Hunter {
    ball: BallId,
    /// Where it is, seen from the player.
    offset: Vec2,
}

impl Pack {
    /// Rebuilds the list of the nearest balls that are hunting `player`, nearest first. `prey_of`
    /// returns the ball that a given ball is hunting.
    pub fn recount(
        &mut self,
        player: &Ball,
        world: &World,
        prey_of: impl Fn(BallId) -> Option<BallId>,
    ) {
        /// Only this many of the nearest hunters are kept.
        const MAX_HUNTERS: usize = 8;
        /// Tiles from the player beyond which a hunter is not in the pack.
        const REACH: f32 = 16.0;
        self.hunters.clear();
        for ball in world.balls_on_board() {
            let offset = ball.pos - player.pos;
            let near = offset.norm_squared() < REACH * REACH;
            if near && prey_of(ball.id) == Some(player.id) {
                self.hunters.push(Hunter {
                    ball: ball.id,
                    offset,
                });
            }
        }
        self.hunters
            .sort_by(|a, b| a.offset.norm_squared().total_cmp(&b.offset.norm_squared()));
        self.hunters.truncate(MAX_HUNTERS);
    }

    /// The positions, relative to the player, of the hunters that are nearer to the player than
    /// `ball` and on about the same bearing.
    pub fn ahead_of(&self, ball: BallId) -> impl Iterator<Item = Vec2> {
        /// The cosine of the widest angle that still counts as the same bearing.
        const SAME_BEARING: f32 = 0.55;
        // A ball that is not in the pack is treated like the leader: nobody is ahead of it.
        let rank = self.hunters.iter().position(|hunter| hunter.ball == ball);
        let rank = rank.unwrap_or(0);
        self.hunters[..rank]
            .iter()
            .map(|hunter| hunter.offset)
            .filter(move |&offset| {
                unit(offset).dot(&unit(self.hunters[rank].offset)) > SAME_BEARING
            })
    }

    /// The sideways offset to add to a hunter's target, so that it flanks the player on the side
    /// away from the hunters ahead of it. The offset shrinks to zero as the ball nears the player.
    pub fn flanking_offset(&self, ball: &Ball, player_pos: Vec2) -> Vec2 {
        /// Tiles from the player at which the offset reaches zero.
        const CLOSE: f32 = 2.0;
        /// The largest offset in tiles, to which each hunter ahead adds one.
        const WIDEST: f32 = 4.0;
        /// The hunters ahead are in single file if their sideways offsets sum to no more tiles than
        /// this.
        const SINGLE_FILE: f32 = 0.5;
        let offset = ball.pos - player_pos;
        let side = perpendicular(unit(offset));
        let mut ahead = 0;
        let mut allies_sideways: f32 = 0.0;
        for ally in self.ahead_of(ball.id) {
            ahead += 1;
            allies_sideways += ally.dot(&side);
        }
        if ahead == 0 {
            return ZERO;
        }
        // Take the side with fewer allies. In single file neither is freer, so alternate.
        let takes_this_side = if allies_sideways.abs() > SINGLE_FILE {
            allies_sideways < 0.0
        } else {
            ahead % 2 == 0
        };
        let width = (offset.norm() - CLOSE).clamp(0.0, WIDEST + ahead as f32);
        side * if takes_this_side { width } else { -width }
    }
}
