//! The mouse, or a finger.

use crate::grid::{Vec2, ZERO};

#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// In points, like everything that is drawn.
    pub pos: Vec2,
    /// Where a button last went down. The mouse may have moved on before the frame runs.
    pub pressed_at: Vec2,
    /// Points travelled since the last frame.
    pub moved: Vec2,
    /// Whole notches turned since the last frame.
    pub wheel: f32,
    /// Scrolling that has not yet made a whole notch, as a touchpad's or a fine wheel's does.
    part_notch: f32,
    /// The finger that is acting as the mouse.
    pub(super) finger: Option<u64>,
}

impl Pointer {
    /// Records the mouse's new position, and adds the step to this frame's movement.
    pub fn move_to(&mut self, pos: Vec2) {
        // The first report is not a movement: there is no earlier position to measure from.
        if self.has_been_seen() {
            self.moved += pos - self.pos;
        }
        self.pos = pos;
    }

    /// Adds `notches`, which may be a fraction, to the wheel's movement.
    pub(super) fn scroll(&mut self, notches: f32) {
        let has_turned_back = notches * self.part_notch < 0.0;
        if has_turned_back {
            self.part_notch = 0.0;
        }
        let total = self.part_notch + notches;
        self.wheel += total.trunc();
        self.part_notch = total.fract();
    }

    /// Whether the system has reported the mouse's position yet. Until then `pos` is zero.
    pub(super) fn has_been_seen(&self) -> bool {
        self.pos != ZERO
    }
}
