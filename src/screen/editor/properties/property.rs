//! One row of a panel: its label, its value, and the change that picking it makes.

use std::ops::RangeInclusive;

use toml_edit::Value;

use crate::grid::Cell;
use crate::text::toml_number;
use crate::tuning::{Glyph, Limits, ValueKind};
use crate::ui::{Item, cycled_index};

pub struct Property {
    pub label: String,
    pub value: String,
    /// A sentence of help, shown while the row has the focus.
    pub meaning: &'static str,
    pub change: Change,
    /// The key to remove for the default to apply, if the row can be reset.
    pub key_to_reset: Option<&'static str>,
}

pub enum Change {
    /// Sets a key to the value one step away.
    Step {
        key: &'static str,
        values: Box<StepValues>,
    },
    /// Opens a text box for a key.
    Type { key: &'static str },
    /// Moves the edge of the map that lies in this direction.
    MoveEdge { side: Cell },
    /// Adds a glyph of the same kind, to be tuned apart from this one.
    AddGlyph { like: Glyph },
}

/// The values one step either side of a key's own.
pub struct StepValues {
    pub previous: Value,
    pub next: Value,
}

impl Property {
    /// A key whose text is typed.
    pub fn text(key: &'static str, text: &str, meaning: &'static str) -> Property {
        Property {
            label: key.into(),
            value: text.into(),
            meaning,
            change: Change::Type { key },
            key_to_reset: Some(key),
        }
    }

    /// A key that left and right change to the given values.
    pub fn stepping(
        key: &'static str,
        current: impl ToString,
        values: StepValues,
        meaning: &'static str,
    ) -> Property {
        Property {
            label: key.replace('_', " "),
            value: current.to_string(),
            meaning,
            change: Change::Step {
                key,
                values: Box::new(values),
            },
            key_to_reset: Some(key),
        }
    }

    /// A key that goes round a list of names.
    pub fn one_of(
        key: &'static str,
        current: impl ToString,
        names: impl Iterator<Item = impl ToString>,
        meaning: &'static str,
    ) -> Property {
        let current = current.to_string();
        let names: Vec<String> = names.map(|name| name.to_string()).collect();
        let index = names.iter().position(|name| *name == current).unwrap_or(0);
        let values = StepValues {
            previous: names[cycled_index(index, -1, names.len())].as_str().into(),
            next: names[cycled_index(index, 1, names.len())].as_str().into(),
        };
        Property::stepping(key, current, values, meaning)
    }

    /// A key that a step either way turns on or off.
    pub fn switch(key: &'static str, is_on: bool, meaning: &'static str) -> Property {
        let values = StepValues {
            previous: (!is_on).into(),
            next: (!is_on).into(),
        };
        Property::stepping(key, is_on, values, meaning)
    }

    /// A key that moves through `range` by `step`.
    pub fn number(
        key: &'static str,
        current: f32,
        range: RangeInclusive<f32>,
        step: f32,
        meaning: &'static str,
    ) -> Property {
        let limits = Limits::of(ValueKind::Number)
            .between(*range.start(), *range.end())
            .stepping_by(step);
        let values = StepValues {
            previous: toml_number(limits.stepped(current, -1)),
            next: toml_number(limits.stepped(current, 1)),
        };
        Property::stepping(key, current, values, meaning)
    }

    pub fn without_reset(self) -> Property {
        Property {
            key_to_reset: None,
            ..self
        }
    }

    pub fn menu_item(&self) -> Item<()> {
        let item = Item::new((), &self.label);
        match self.change {
            Change::Step { .. } | Change::MoveEdge { .. } => item.stepping(&self.value),
            Change::Type { .. } => item.showing(&self.value),
            Change::AddGlyph { .. } => item,
        }
    }
}
