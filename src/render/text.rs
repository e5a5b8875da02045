//! Styles of text, and how text is laid out and measured.

use ggez::graphics::{GraphicsContext, Text, TextLayout};

use super::Ink;

/// Fonts go by their paths under `resources/`.
const PLAIN_FONT: &str = "fonts/Inter-Medium.otf";
const BOLD_FONT: &str = "fonts/Inter-Bold.otf";
pub(super) const FONTS: [&str; 2] = [PLAIN_FONT, BOLD_FONT];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// The share of a line's width that lies left of its anchor: the point that it is aligned on.
    pub(super) fn share_left_of_anchor(self) -> f32 {
        match self {
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Right => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The height of a line, in points.
    pub size: f32,
    pub bold: bool,
    pub ink: Ink,
    pub align: Align,
}

impl TextStyle {
    pub const fn plain(size: f32, ink: Ink) -> TextStyle {
        TextStyle {
            size,
            bold: false,
            ink,
            align: Align::Left,
        }
    }

    pub const fn bold(size: f32, ink: Ink) -> TextStyle {
        TextStyle {
            bold: true,
            ..TextStyle::plain(size, ink)
        }
    }

    pub const fn centred(self) -> TextStyle {
        TextStyle {
            align: Align::Centre,
            ..self
        }
    }

    pub const fn right_aligned(self) -> TextStyle {
        TextStyle {
            align: Align::Right,
            ..self
        }
    }
}

/// Tells how wide text is. A window asks its fonts; a test without one can guess.
pub trait MeasureText {
    /// The width of one line of `text`. Both it and `style.size` are in pixels.
    fn text_width(&self, text: &str, style: TextStyle) -> f32;
}

impl MeasureText for GraphicsContext {
    /// The width of `text` in pixels, or 0 if ggez cannot measure it.
    fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        typeset(text, style)
            .measure(self)
            .map_or(0.0, |size| size.x)
    }
}

/// Builds the ggez `Text` that is used both to measure and to draw `text`. `style.size` is in
/// pixels.
pub(super) fn typeset(text: &str, style: TextStyle) -> Text {
    let font = if style.bold { BOLD_FONT } else { PLAIN_FONT };
    let mut text = Text::new(text);
    text.set_font(font)
        .set_scale(style.size)
        .set_layout(TextLayout::top_left());
    text
}
