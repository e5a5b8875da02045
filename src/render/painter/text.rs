//! The text that a painter draws: aligned, cut short or wrapped.

use super::Painter;
use crate::grid::{Vec2, vec2};
use crate::render::picture::TextDraw;
use crate::render::{Area, TextStyle};

/// A line may break after any of these. The slashes let a long path wrap.
const BREAK_AFTER: [char; 3] = [' ', '/', '\\'];
/// From one line of a paragraph to the next, in heights of a line.
pub const LINE_SPACING: f32 = 1.2;

impl Painter<'_> {
    /// Draws one line of text and returns its width. `at` is the line's vertical middle, and its
    /// left end, centre or right end according to the style.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        let width = self.text_width(text, style);
        if text.is_empty() || style.ink.is_invisible() {
            return width;
        }
        let left = at.x - width * style.align.share_left_of_anchor();
        let style = self.in_pixels(style);
        let top_left = vec2(left, at.y) * self.scale - vec2(0.0, style.size / 2.0);
        self.top_layer().texts.push(TextDraw {
            text: text.into(),
            // Whole pixels keep glyphs sharp.
            top_left: top_left.map(f32::round),
            style,
        });
        width
    }

    /// Draws one line as [`Painter::text`] does, cut short with an ellipsis if it is wider than
    /// `room` points. Returns the width drawn.
    pub fn text_within(&mut self, text: &str, at: Vec2, room: f32, style: TextStyle) -> f32 {
        if text.is_empty() || self.text_width(text, style) <= room {
            return self.text(text, at, style);
        }
        let shortened = self.shorten(text, room, style);
        self.text(&shortened, at, style)
    }

    /// The longest start of `text` that fits in `room` points with an ellipsis after it, or the
    /// ellipsis alone if none does. `text` must not be empty.
    fn shorten(&self, text: &str, room: f32, style: TextStyle) -> String {
        /// More characters than any line has room for. It bounds the work on a long text.
        const MAX_LINE_CHARS: usize = 400;
        let ends: Vec<usize> = text
            .char_indices()
            .map(|(index, _)| index)
            .take(MAX_LINE_CHARS)
            .collect();
        // A binary search counts the cuts that fit. The last of them is the longest.
        let fitting =
            ends.partition_point(|&end| self.text_width(&cut_at(text, end), style) <= room);
        cut_at(text, ends[fitting.saturating_sub(1)])
    }

    /// Breaks `text` at spaces and slashes into lines no wider than `room`. A single word that is
    /// wider gets a line to itself, uncut.
    pub fn wrap(&self, text: &str, room: f32, style: TextStyle) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_inclusive(BREAK_AFTER) {
            if let Some(line) = lines.last_mut()
                && self.text_width(&format!("{line}{word}"), style) <= room
            {
                line.push_str(word);
            } else {
                lines.push(word.into());
            }
        }
        lines
    }

    /// Draws wrapped text at the top of `area`, and shrinks `area` to the space left below it.
    pub fn paragraph(&mut self, text: &str, area: &mut Area, style: TextStyle) {
        for line in self.wrap(text, area.w, style) {
            let row = area.cut_top(style.size * LINE_SPACING);
            let at = row.at(style.align.share_left_of_anchor(), 0.5);
            self.text_within(line.trim_end(), at, row.w, style);
        }
    }

    /// The width of one line of `text`, in points.
    pub fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        self.measure.text_width(text, self.in_pixels(style)) / self.scale
    }

    /// `style` with its size converted from points to whole pixels.
    fn in_pixels(&self, style: TextStyle) -> TextStyle {
        TextStyle {
            size: (style.size * self.scale).round().max(1.0),
            ..style
        }
    }
}

/// `text` up to the byte `end`, and an ellipsis.
fn cut_at(text: &str, end: usize) -> String {
    format!("{}…", text[..end].trim_end())
}
