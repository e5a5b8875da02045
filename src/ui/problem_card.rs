//! A card that says what is wrong with a file.

use super::{PANEL_RADIUS, Ui, WRAP_SLACK};
use crate::render::{Area, Ink, TextStyle};
use crate::text::{Located, Problems};

/// The most problems spelled out. The rest are only counted, so that the card hides little.
const MAX_SHOWN: usize = 3;
/// Points between the card's edge and its text.
const PADDING_X: f32 = 18.0;
const PADDING_Y: f32 = 12.0;

const HEADING_STYLE: TextStyle = TextStyle::bold(16.0, Ink::BAD);
const CAUSE_STYLE: TextStyle = TextStyle::bold(16.0, Ink::TEXT);
const NOTE_STYLE: TextStyle = TextStyle::plain(15.0, Ink::DIM);

struct Paragraph {
    text: String,
    style: TextStyle,
}

impl Paragraph {
    fn new(text: impl Into<String>, style: TextStyle) -> Paragraph {
        Paragraph {
            text: text.into(),
            style,
        }
    }
}

impl Ui<'_> {
    /// Shows the first few of a file's problems at the top of `area`, under `heading`.
    pub fn problem_card(&mut self, area: Area, heading: &str, problems: &Problems) {
        /// The fewest points between the text and each side of `area`.
        const SIDE_MARGIN: f32 = 40.0;
        /// Points between the top of `area` and the card.
        const TOP_MARGIN: f32 = 6.0;
        let paragraphs = paragraphs(heading, problems);
        let widest = paragraphs
            .iter()
            .map(|paragraph| self.text_width(&paragraph.text, paragraph.style) + WRAP_SLACK)
            .fold(0.0, f32::max);
        let width = widest.min(area.w - 2.0 * SIDE_MARGIN);
        let height: f32 = paragraphs
            .iter()
            .map(|paragraph| self.paragraph_height(&paragraph.text, width, paragraph.style))
            .sum();

        let card = Area::new(
            area.centre().x - width / 2.0 - PADDING_X,
            area.y + TOP_MARGIN,
            width + 2.0 * PADDING_X,
            height + 2.0 * PADDING_Y,
        );
        self.panel(card);
        self.outline(card, PANEL_RADIUS, 2.0, Ink::BAD);
        let mut inside = card.inset(PADDING_X, PADDING_Y);
        for paragraph in &paragraphs {
            self.paragraph(&paragraph.text, &mut inside, paragraph.style);
        }
    }
}

/// The text of a problem card: `heading`, the first few problems with their suggested fixes, and a
/// count of the rest.
fn paragraphs(heading: &str, problems: &Problems) -> Vec<Paragraph> {
    let mut paragraphs = vec![Paragraph::new(heading, HEADING_STYLE)];
    for located in problems.list.iter().take(MAX_SHOWN) {
        paragraphs.push(Paragraph::new(short_headline(located), CAUSE_STYLE));
        if let Some(fix) = &located.problem.fix {
            paragraphs.push(Paragraph::new(fix, NOTE_STYLE));
        }
    }
    // `left_out` counts the problems that were too many to be kept in the list.
    let total = problems.list.len() + problems.left_out;
    if total > MAX_SHOWN {
        let rest = format!("and {} more", total - MAX_SHOWN);
        paragraphs.push(Paragraph::new(rest, NOTE_STYLE));
    }
    paragraphs
}

/// `file:line:column: cause`, without the file's folders.
fn short_headline(located: &Located) -> String {
    let file = located.file.rsplit(['/', '\\']).next().unwrap_or_default();
    let cause = &located.problem.cause;
    format!("{file}:{}:{}: {cause}", located.line, located.column)
}
