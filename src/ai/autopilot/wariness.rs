//! Slowing down after a fall that was the autopilot's own fault.

use crate::sim::{Ball, Event, Tick, World, ticks};
use crate::tuning::Skill;

#[derive(Default)]
pub struct Wariness {
    /// Until this tick, a fall is put down to the ball or the shot that last struck it.
    excused_until: Tick,
    /// The falls without excuse that it has not yet got over.
    blunders: u8,
    tiles_since_blunder: u32,
}

impl Wariness {
    /// Call it every tick.
    pub fn observe(&mut self, ball: &Ball, world: &World) {
        /// Seconds for which a knock may keep a ball out of control.
        const REELING: f32 = 1.5;
        /// Tiles to paint before the place of a blunder is taken to be behind it.
        const REASSURING_TILES: u32 = 8;
        for event in world.events() {
            let is_knock = matches!(event, Event::Hit { .. } | Event::Knocked { .. });
            let has_fallen = matches!(*event, Event::Fell { ball: id, .. } if id == ball.id);
            if is_knock && event.felt_by().any(|id| id == ball.id) {
                self.excused_until = world.now() + ticks(REELING);
            } else if has_fallen && world.now() >= self.excused_until {
                self.blunders = self.blunders.saturating_add(1);
                self.tiles_since_blunder = 0;
            } else if matches!(*event, Event::Painted { ball: id, .. } if id == ball.id) {
                self.tiles_since_blunder += 1;
            }
        }
        if self.tiles_since_blunder >= REASSURING_TILES {
            self.blunders = 0;
        }
    }

    /// The share of the safe speed to go at. A hand that shakes plays differently each time as it
    /// is, but a steady one would make the very same blunder again.
    pub fn pace(&self, skill: &Skill) -> f32 {
        if skill.shake > 0.0 {
            return skill.pace;
        }
        skill.pace / (1.0 + f32::from(self.blunders))
    }
}
