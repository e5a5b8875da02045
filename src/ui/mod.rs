//! A small set of widgets. Each reads its input and draws itself in one call, and works with a pad,
//! the keyboard and the mouse alike.

mod button_caps;
mod medal;
mod menu;
mod notices;
mod problem_card;
mod prompts;
mod text_box;

use std::ops::{Deref, DerefMut};

use ggez::input::mouse::MouseButton;
pub use menu::{DialogTitle, Item, Menu, Picked};
pub use notices::Notices;
pub use prompts::Prompt;
use strum::IntoEnumIterator;
pub use text_box::{TextBox, Typed};

use crate::audio::Cue;
use crate::grid::{ZERO, vec2};
use crate::input::{Button, Input};
use crate::render::{Area, Ink, LINE_SPACING, Painter, TextStyle};

/// The radius of a panel's corners, in points.
const PANEL_RADIUS: f32 = 16.0;
/// How much the screen is darkened behind a dialog, from 0 to 1.
const DIALOG_DIMMING: f32 = 0.8;
/// Points added to a box that is sized to its text, so that rounding cannot wrap the last word.
const WRAP_SLACK: f32 = 2.0;

/// One frame's drawing and input. It draws as its [`Painter`] does.
pub struct Ui<'a> {
    pub painter: Painter<'a>,
    pub input: &'a mut Input,
    /// Seconds since the last frame.
    pub dt: f32,
    /// The sounds to play for this frame.
    pub cues: Vec<Cue>,
}

impl<'a> Deref for Ui<'a> {
    type Target = Painter<'a>;

    fn deref(&self) -> &Painter<'a> {
        &self.painter
    }
}

impl DerefMut for Ui<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.painter
    }
}

impl Ui<'_> {
    /// The seconds by which to move something that is only there to be looked at. It slows to a
    /// stop once the player has done nothing for `patience` seconds, or at once if they are in
    /// another program, so that the picture is still and the machine can rest.
    pub fn decoration_dt(&self, patience: f32) -> f32 {
        /// Seconds that it takes to slow to a stop.
        const SLOWING_SECONDS: f32 = 1.0;
        if !self.input.is_attended() {
            return 0.0;
        }
        let slowed = (self.input.idle_seconds() - patience) / SLOWING_SECONDS;
        self.dt * (1.0 - slowed).clamp(0.0, 1.0)
    }

    /// Whether the mouse is over `area`.
    pub fn hovers(&self, area: Area) -> bool {
        area.contains(self.input.pointer.pos)
    }

    /// Whether the mouse has just moved or clicked in `area`. A mouse that merely rests there does
    /// not count, so that it cannot take the focus from a pad or the keyboard.
    pub fn points_at(&self, area: Area) -> bool {
        let moved = self.input.pointer.moved != ZERO;
        (moved && self.hovers(area)) || self.clicked(area)
    }

    /// Whether the left mouse button has just gone down in `area`.
    pub fn clicked(&self, area: Area) -> bool {
        area.contains(self.input.pointer.pressed_at)
            && self.input.went_down(Button::Mouse(MouseButton::Left))
    }

    /// Darkens everything drawn so far, by `share` from 0 (not at all) to 1 (fully).
    pub fn dim(&mut self, share: f32) {
        self.new_layer();
        // Overlap the window's edges, so that the rectangle's soft edge does not show.
        let screen = self.screen.grown(2.0);
        self.rect(screen, 0.0, Ink::hex(0x07051a).with_opacity(share));
    }

    /// Draws a dark card with a shadow, above everything drawn so far.
    pub fn panel(&mut self, area: Area) {
        self.new_layer();
        let shadow = area.moved(vec2(0.0, 8.0));
        self.blurred_rect(shadow, 18.0, 18.0, Ink::BLACK.with_opacity(0.7));
        self.rect(area, PANEL_RADIUS, Ink::PANEL.with_opacity(0.995));
        self.outline(area, PANEL_RADIUS, 1.5, Ink::INSET);
    }

    /// Draws a button for the mouse, in the accent colour if `lit`. Returns whether it was clicked.
    pub fn button(&mut self, area: Area, label: &str, lit: bool) -> bool {
        let fill = if lit {
            Ink::ACCENT
        } else if self.hovers(area) {
            Ink::INSET.mix(Ink::DIM, 0.25)
        } else {
            Ink::INSET
        };
        self.rect(area, 8.0, fill);

        let ink = if lit { Ink::PANEL } else { Ink::TEXT };
        let style = TextStyle::bold(16.0, ink).centred();
        self.text_within(label, area.centre(), area.w - 6.0, style);
        self.clicked(area)
    }

    /// Draws a progress bar with round ends, filled to `share`, from 0 to 1.
    pub fn bar(&mut self, area: Area, share: f32, ink: Ink) {
        let radius = area.h / 2.0;
        self.rect(area, radius, Ink::INSET);
        if share > 0.0 {
            // The least fill is a disc, so that its ends stay round.
            let width = area.h + (area.w - area.h) * share.min(1.0);
            self.rect(Area { w: width, ..area }, radius, ink);
        }
    }

    /// The height of `text` in points, when it is wrapped to `width`.
    fn paragraph_height(&self, text: &str, width: f32, style: TextStyle) -> f32 {
        let lines = self.wrap(text, width, style).len();
        lines as f32 * style.size * LINE_SPACING
    }
}

/// A time as minutes, seconds and tenths: "1:07.3".
pub fn format_time(seconds: f32) -> String {
    let tenths = (seconds * 10.0) as u32;
    let whole_seconds = tenths / 10;
    let minutes = whole_seconds / 60;
    format!("{minutes}:{:02}.{}", whole_seconds % 60, tenths % 10)
}

/// The variant of an enum that lies `steps` after `current`, wrapping round at either end.
pub fn cycled<T: IntoEnumIterator + PartialEq>(current: T, steps: i32) -> T {
    let index = T::iter().position(|value| value == current).unwrap_or(0);
    let index = cycled_index(index, steps, T::iter().count());
    T::iter().nth(index).unwrap_or(current)
}

/// The index that lies `steps` after `index` in a list of `count` items, wrapping round at either
/// end.
pub fn cycled_index(index: usize, steps: i32, count: usize) -> usize {
    (index as i32 + steps).rem_euclid(count as i32) as usize
}

/// Scrolls a list as little as possible to bring `row` into view. `top_row` is the first visible
/// row now, and the result is the new one.
pub fn scrolled_to_show(row: usize, top_row: usize, visible_rows: usize) -> usize {
    let top_if_row_is_last = (row + 1).saturating_sub(visible_rows);
    top_row.clamp(top_if_row_is_last, row)
}
