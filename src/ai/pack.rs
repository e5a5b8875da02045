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
    /// Hunters beyond this many are too far back to matter yet.
    const MOST_HUNTERS: usize = 8;
    /// So are those beyond this many tiles.
    const REACH: f32 = 16.0;

    /// Looks at every ball for those that hunt `player`. `hunted_by` says whom a ball is after.
    pub fn recount(
        &mut self,
        player: &Ball,
        world: &World,
        hunted_by: impl Fn(BallId) -> Option<BallId>,
    ) {
        self.hunters.clear();
        for ball in world.on_board() {
            let offset = ball.pos - player.pos;
            let near = offset.norm_squared() < Self::REACH * Self::REACH;
            if near && hunted_by(ball.id) == Some(player.id) {
                self.hunters.push(Hunter {
                    ball: ball.id,
                    offset,
                });
            }
        }
        self.hunters
            .sort_by(|a, b| a.offset.norm_squared().total_cmp(&b.offset.norm_squared()));
        self.hunters.truncate(Self::MOST_HUNTERS);
    }

    /// The offsets from the player of the hunters that are ahead of `ball` on much the same
    /// bearing.
    pub fn ahead_of(&self, ball: BallId) -> impl Iterator<Item = Vec2> {
        /// The cosine of the widest angle that still counts as the same bearing.
        const SAME_BEARING: f32 = 0.55;
        // Nobody is ahead of a ball that is not in the pack, any more than of its leader.
        let place = self.hunters.iter().position(|hunter| hunter.ball == ball);
        let place = place.unwrap_or(0);
        self.hunters[..place]
            .iter()
            .map(|hunter| hunter.offset)
            .filter(move |&offset| {
                unit(offset).dot(&unit(self.hunters[place].offset)) > SAME_BEARING
            })
    }

    /// How far to the side of its target a ball should head, to come at the player from where the
    /// hunters ahead of it do not. It closes in as it nears.
    pub fn flanking_offset(&self, ball: &Ball, player_pos: Vec2) -> Vec2 {
        /// Tiles from the player at which the swing is over.
        const CLOSE: f32 = 2.0;
        /// Tiles of the widest swing, before one more for each hunter ahead.
        const WIDEST: f32 = 4.0;
        /// Tiles to one side, all added up, within which the hunters ahead are in single file.
        const SINGLE_FILE: f32 = 0.5;
        let offset = ball.pos - player_pos;
        let side = perpendicular(unit(offset));
        let mut ahead = 0;
        let mut lean: f32 = 0.0;
        for ally in self.ahead_of(ball.id) {
            ahead += 1;
            lean += ally.dot(&side);
        }
        if ahead == 0 {
            return ZERO;
        }
        // In single file there is no telling which side is free, so they take turns.
        let takes_this_side = if lean.abs() > SINGLE_FILE {
            lean < 0.0
        } else {
            ahead % 2 == 0
        };
        let width = (offset.norm() - CLOSE).clamp(0.0, WIDEST + ahead as f32);
        side * if takes_this_side { width } else { -width }
    }
}
