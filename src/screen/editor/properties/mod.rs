//! The properties of a level and of its glyphs, as the editor's panels list and change them.

mod edits;
mod lists;
mod property;

pub use edits::add_glyph;
pub use property::{Change, Property};

use crate::level::{KeyOwner, ParsedLevel};
use crate::tuning::Tuning;
use crate::ui::Item;

/// All that one panel shows.
pub struct PropertyList {
    pub title: String,
    pub properties: Vec<Property>,
}

impl PropertyList {
    /// An item for each property, in order.
    pub fn menu_items(&self) -> Vec<Item<()>> {
        self.properties.iter().map(Property::menu_item).collect()
    }
}

/// The properties of `owner`: the level, or one glyph (what a map character stands for). `None` for
/// a character that the level does not define, such as the void's.
pub fn list(owner: KeyOwner, parsed: &ParsedLevel, tuning: &Tuning) -> Option<PropertyList> {
    let list = match owner {
        KeyOwner::Level => PropertyList {
            title: "Level".into(),
            properties: lists::of_level(&parsed.level, tuning),
        },
        KeyOwner::Glyph(character) => {
            let glyph = parsed.legend.get(&character)?;
            PropertyList {
                title: format!("{character}  {}", glyph.name()),
                properties: lists::of_glyph(glyph, tuning),
            }
        }
    };
    Some(list)
}
