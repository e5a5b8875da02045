//! What balls can see of each other.

use super::World;
use crate::grid::unit;
use crate::sim::{Ball, TICK_RATE, Tick};
use crate::tuning::{Cone, Vision, Wits};

impl World {
    /// Limits to `cone` the sight of each enemy spawned from now on that would otherwise see
    /// everything.
    pub fn limit_wild_vision(&mut self, cone: Cone) {
        self.wild_vision = Some(cone);
    }

    /// Narrows a new enemy's senses to the cone set by [`World::limit_wild_vision`], if one was set
    /// and the enemy would otherwise see everything.
    pub(super) fn apply_wild_vision(&self, wits: &mut Wits) {
        /// Seconds, so that it does not forget a ball the moment that the ball leaves its cone.
        const MIN_MEMORY: f32 = 1.5;

        if let Some(cone) = self.wild_vision
            && wits.vision() == Vision::Everything
        {
            wits.sight = Some(cone.range);
            wits.view = cone.degrees;
            wits.memory = wits.memory.max(MIN_MEMORY);
        }
    }

    /// Whether `watcher`, looking with `vision`, can see `other`.
    pub fn sees(&self, watcher: &Ball, vision: Vision, other: &Ball) -> bool {
        let Vision::Cone(cone) = vision else {
            return true;
        };
        (other.pos - watcher.pos).norm_squared() <= cone.range * cone.range
            && self.is_looking_towards(watcher, cone, other)
            && self.board.is_in_sight(watcher.pos, other.pos)
    }

    /// Whether `other` is within the angle of `watcher`'s cone of sight, ignoring range and walls.
    /// The angle does not matter if `other` is very close, or `watcher` has just been hurt.
    fn is_looking_towards(&self, watcher: &Ball, cone: Cone, other: &Ball) -> bool {
        /// Tiles within which a ball notices another even behind it.
        const NOTICE_RANGE: f32 = 1.2;
        /// A blow makes a ball look all round for a second.
        const STARTLED_TICKS: Tick = TICK_RATE;

        let offset = other.pos - watcher.pos;
        let is_close = offset.norm_squared() < NOTICE_RANGE * NOTICE_RANGE;
        let is_startled = watcher
            .hurt_at
            .is_some_and(|hurt_at| self.tick < hurt_at + STARTLED_TICKS);
        if is_close || is_startled || cone.is_all_round() {
            return true;
        }
        let half_angle = cone.degrees.to_radians() / 2.0;
        unit(offset).dot(&watcher.facing) >= libm::cosf(half_angle)
    }
}
