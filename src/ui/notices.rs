//! Short messages that show for a moment over any screen.

use super::Ui;
use crate::grid::vec2;
use crate::render::{Area, Ink, TextStyle};

#[derive(Default)]
pub struct Notices {
    /// Each with its colour and the seconds that it has left.
    showing: Vec<(String, Ink, f32)>,
}

impl Notices {
    const MOST: usize = 3;

    pub fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), Ink::TEXT, 2.5);
    }

    /// Stays longer, and is also written to standard error, where it can be copied from.
    pub fn warn(&mut self, text: impl Into<String>) {
        let text = text.into();
        eprintln!("warning: {text}");
        self.add(text, Ink::BAD, 7.0);
    }

    fn add(&mut self, text: String, ink: Ink, seconds: f32) {
        self.showing.retain(|(other, ..)| *other != text);
        self.showing.insert(0, (text, ink, seconds));
        self.showing.truncate(Self::MOST);
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.layer();
        let mut bottom = ui.screen.h - 58.0;
        self.showing.retain_mut(|(text, ink, left)| {
            let opacity = (*left * 4.0).min(1.0);
            let (style, room) = (
                TextStyle::bold(17.0, ink.faded(opacity)).centred(),
                ui.screen.w - 160.0,
            );
            let (width, lines) = (
                ui.width(text, style).min(room) + 2.0,
                ui.wrap(text, room, style).len() as f32,
            );
            let height = lines * style.size * 1.2;
            let mut area = Area::around(
                vec2(ui.screen.w / 2.0, bottom - height / 2.0 - 8.0),
                width,
                height,
            );
            ui.rect(area.inset(-18.0, -8.0), 16.0, Ink::PANEL.faded(opacity));
            ui.outline(area.inset(-18.0, -8.0), 16.0, 1.5, ink.faded(0.4 * opacity));
            ui.paragraph(text, &mut area, style);
            bottom -= height + 24.0;
            *left -= ui.dt;
            *left > 0.0
        });
    }
}
