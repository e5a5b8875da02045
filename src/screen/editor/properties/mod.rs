//! The properties of a level and of its glyphs, as the editor's panels list and change them.

mod edits;
mod lists;
mod property;

pub use edits::{add_glyph, move_edge};
pub use property::{Change, Property};
use toml_edit::Value;

use crate::level::{Draft, ParsedLevel};
use crate::text::Problems;
use crate::tuning::Tuning;
use crate::ui::Item;

/// What some properties belong to.
#[derive(Clone, Copy)]
pub enum Subject {
    Level,
    /// The legend's entry for this character.
    Glyph(char),
}

impl Subject {
    /// Sets one of its keys in the draft. `None` removes the key, so that the default applies.
    pub fn set(self, draft: &mut Draft, key: &str, value: Option<Value>) -> Result<(), Problems> {
        let glyph = match self {
            Subject::Level => None,
            Subject::Glyph(character) => Some(character),
        };
        draft.set_keys(glyph, &[(key, value)])
    }
}

/// All that one panel shows.
pub struct PropertyList {
    pub subject: Subject,
    pub title: String,
    pub properties: Vec<Property>,
}

impl PropertyList {
    /// An item for each property, in order.
    pub fn menu_items(&self) -> Vec<Item<()>> {
        self.properties.iter().map(Property::menu_item).collect()
    }
}

/// The properties of `subject`. For a glyph that is not in the legend, they are the level's.
pub fn list(subject: Subject, parsed: &ParsedLevel, tuning: &Tuning) -> PropertyList {
    if let Subject::Glyph(character) = subject
        && let Some(glyph) = parsed.legend.get(&character)
    {
        return PropertyList {
            subject,
            title: format!("{character}  {}", glyph.name()),
            properties: lists::of_glyph(glyph, tuning),
        };
    }
    PropertyList {
        subject: Subject::Level,
        title: "Level".into(),
        properties: lists::of_level(&parsed.level, tuning),
    }
}
