//! How a ball looks.

use serde::{Deserialize, Deserializer, Serialize};
use strum::{Display, EnumIter};

use super::theme::Colour;
use crate::text::Table;

/// The pattern on a ball, so that kinds differ by more than colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Marking {
    #[default]
    Stripe,
    Dots,
    Bands,
    Eye,
    Spikes,
    Checks,
}

/// All that a picture needs to know of a kind of ball. Replays store this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub kind: String,
    /// The ball's own name, such as "Player 1". Most enemies have none.
    #[serde(
        default,
        deserialize_with = "none_if_empty",
        skip_serializing_if = "Option::is_none"
    )]
    pub name: Option<String>,
    pub colour: Colour,
    /// The colour of its marking.
    pub trim: Colour,
    pub marking: Marking,
}

impl Look {
    /// The ball's own name if it has one, and otherwise the name of its kind.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.kind)
    }

    /// Sets the ball's colour, marking (its pattern) and trim (the pattern's colour) from `table`.
    /// A missing key changes nothing; a bad one is reported through `table`.
    pub(super) fn read(&mut self, table: &mut Table) {
        self.colour.read_key(table, "colour");
        self.trim.read_key(table, "trim");
        if let Some(entry) = table.get("marking")
            && let Some(marking) = entry.variant()
        {
            self.marking = marking;
        }
    }
}

/// Deserialises a ball's name, with "" as `None`: a replay of format 1 may store "" for no name.
fn none_if_empty<'de, D: Deserializer<'de>>(stored: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(stored)?;
    Ok(if name.is_empty() { None } else { Some(name) })
}
