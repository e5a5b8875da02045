//! Short messages that show for a moment over any screen.

use super::{PANEL_RADIUS, Ui, WRAP_SLACK};
use crate::grid::vec2;
use crate::render::{Area, Ink, TextStyle};
use crate::terminal::{plain_line, print_error};

/// The most shown at once. A new one pushes out the oldest.
const MAX_SHOWN: usize = 3;
/// Seconds for which each kind is shown.
const MESSAGE_SECONDS: f32 = 2.5;
const WARNING_SECONDS: f32 = 7.0;
/// The last seconds of a notice, over which it fades.
const FADE_SECONDS: f32 = 0.25;
/// Points from the bottom of the screen to the lowest notice, which clears the prompts, a hint and
/// the editor's status line.
const BOTTOM_MARGIN: f32 = 98.0;
/// Points between a notice's edge and its text.
const PADDING_X: f32 = 18.0;
const PADDING_Y: f32 = 8.0;
/// Points from one notice's text to the next one's.
const TEXT_GAP: f32 = 24.0;

#[derive(Default)]
pub struct Notices {
    /// The newest first.
    showing: Vec<Notice>,
}

struct Notice {
    text: String,
    ink: Ink,
    seconds_left: f32,
}

impl Notices {
    /// Shows a short message for a moment.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.add(Notice {
            text: text.into(),
            ink: Ink::TEXT,
            seconds_left: MESSAGE_SECONDS,
        });
    }

    /// Shows a warning in red, for longer than a message. It is also written to standard error,
    /// where it can be copied from.
    pub fn warn(&mut self, text: impl Into<String>) {
        let text = text.into();
        print_error(plain_line(format!("warning: {text}")));
        self.add(Notice {
            text,
            ink: Ink::BAD,
            seconds_left: WARNING_SECONDS,
        });
    }

    /// Adds `notice` as the newest, removing any with the same text, and the oldest if there are
    /// too many.
    fn add(&mut self, notice: Notice) {
        self.showing.retain(|other| other.text != notice.text);
        self.showing.insert(0, notice);
        self.showing.truncate(MAX_SHOWN);
    }

    /// Stacks the notices up from the bottom of the screen, and ages them by a frame.
    pub fn show(&mut self, ui: &mut Ui) {
        ui.new_layer();
        let mut bottom = ui.screen.h - BOTTOM_MARGIN;
        for notice in &mut self.showing {
            let text_height = notice.draw(ui, bottom);
            bottom -= text_height + TEXT_GAP;
            notice.seconds_left -= ui.dt;
        }
        self.showing.retain(|notice| notice.seconds_left > 0.0);
    }
}

impl Notice {
    /// Draws the notice as a card with its lower edge at `bottom`, fading as its time runs out.
    /// Returns the height of its text.
    fn draw(&self, ui: &mut Ui, bottom: f32) -> f32 {
        /// The fewest points between the text and each side of the screen.
        const SIDE_MARGIN: f32 = 80.0;
        let opacity = (self.seconds_left / FADE_SECONDS).min(1.0);
        let style = TextStyle::bold(17.0, self.ink.with_opacity(opacity)).centred();
        let room = ui.screen.w - 2.0 * SIDE_MARGIN;
        let width = ui.text_width(&self.text, style).min(room) + WRAP_SLACK;
        let height = ui.paragraph_height(&self.text, room, style);
        let centre = vec2(ui.screen.w / 2.0, bottom - height / 2.0 - PADDING_Y);
        let mut text_area = Area::around(centre, width, height);

        let card = text_area.inset(-PADDING_X, -PADDING_Y);
        ui.rect(card, PANEL_RADIUS, Ink::PANEL.with_opacity(opacity));
        ui.outline(
            card,
            PANEL_RADIUS,
            1.5,
            self.ink.with_opacity(0.4 * opacity),
        );
        ui.paragraph(&self.text, &mut text_area, style);
        height
    }
}
