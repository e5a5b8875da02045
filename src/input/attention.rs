//! Whether the player is there: the focus, the window's being in sight, and the last input.

use super::Input;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    /// With no window manager, a window may never be told. It is taken to be in use.
    Unknown,
    Here,
    Elsewhere,
}

impl Input {
    /// Whether the window is in sight, and no other program has taken the focus. Pads are heeded
    /// only then, although Linux reports them all the time.
    pub fn is_attended(&self) -> bool {
        self.focus != Focus::Elsewhere && !self.is_hidden
    }

    /// Whether the player has done anything since the last frame.
    pub fn was_touched(&self) -> bool {
        self.was_touched
    }

    /// Seconds since the player last did anything.
    pub fn idle_seconds(&self) -> f32 {
        self.idle_seconds
    }

    /// Says whether the window is out of sight. Each frame for which it is counts as a loss of the
    /// focus, so that nothing can be set playing unseen.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.was_touched |= is_hidden != self.is_hidden;
        self.is_hidden = is_hidden;
        if is_hidden {
            self.lose_focus();
        }
    }

    pub(super) fn set_focus(&mut self, has_focus: bool) {
        if has_focus {
            self.focus = Focus::Here;
        } else if self.focus == Focus::Here {
            // The system may also report a loss before the window has ever had the focus.
            self.focus = Focus::Elsewhere;
            self.lose_focus();
        }
    }

    /// Releases every button, since no release will be heard of.
    fn lose_focus(&mut self) {
        self.events.lost_focus = true;
        self.held.clear();
        self.ignored_keys.clear();
        self.pointer.finger = None;
    }
}
