//! One row of a panel: its label, its value, and the change that picking it makes.

use std::ops::RangeInclusive;

use toml_edit::Value;

use crate::text::toml_number;
use crate::tuning::{Direction, Glyph, Limits, ValueKind};
use crate::ui::{Item, cycled_index};

pub struct Property {
    pub label: String,
    pub value: String,
    /// A sentence of help, shown while the row has the focus.
    pub help: &'static str,
    pub change: Change,
    /// The key in the level's file that the reset button removes, so that its default applies.
    /// `None` if the row cannot be reset.
    pub resettable_key: Option<&'static str>,
}

pub enum Change {
    /// Sets a key to the value one step away.
    Step {
        key: &'static str,
        values: Box<StepValues>,
    },
    /// Opens a text box for a key.
    Type { key: &'static str },
    /// Moves the edge of the map on `side`.
    MoveEdge { side: Direction },
    /// Adds a glyph of the same kind, to be tuned apart from this one.
    AddGlyph { template: Glyph },
}

/// The values one step either side of a key's own.
pub struct StepValues {
    pub previous: Value,
    pub next: Value,
}

impl Property {
    /// A row for a key of the level's file whose value is typed into a text box.
    pub fn text(key: &'static str, text: &str, help: &'static str) -> Property {
        Property {
            label: key.into(),
            value: text.into(),
            help,
            change: Change::Type { key },
            resettable_key: Some(key),
        }
    }

    /// A row for a key of the level's file, which left and right set to `values.previous` and
    /// `values.next`.
    pub fn stepping(
        key: &'static str,
        current: impl ToString,
        values: StepValues,
        help: &'static str,
    ) -> Property {
        Property {
            label: key.replace('_', " "),
            value: current.to_string(),
            help,
            change: Change::Step {
                key,
                values: Box::new(values),
            },
            resettable_key: Some(key),
        }
    }

    /// A row for a key whose value cycles through `names`. If `current` is not among them, the
    /// steps start from the first.
    pub fn one_of(
        key: &'static str,
        current: impl ToString,
        names: impl Iterator<Item = impl ToString>,
        help: &'static str,
    ) -> Property {
        let current = current.to_string();
        let names: Vec<String> = names.map(|name| name.to_string()).collect();
        let index = names.iter().position(|name| *name == current).unwrap_or(0);
        let values = StepValues {
            previous: names[cycled_index(index, -1, names.len())].as_str().into(),
            next: names[cycled_index(index, 1, names.len())].as_str().into(),
        };
        Property::stepping(key, current, values, help)
    }

    /// A row for a true-or-false key, which both left and right toggle.
    pub fn switch(key: &'static str, is_on: bool, help: &'static str) -> Property {
        let values = StepValues {
            previous: (!is_on).into(),
            next: (!is_on).into(),
        };
        Property::stepping(key, is_on, values, help)
    }

    /// A row for a numeric key, which left and right move by `step` within `range`.
    pub fn number(
        key: &'static str,
        current: f32,
        range: RangeInclusive<f32>,
        step: f32,
        help: &'static str,
    ) -> Property {
        let limits = Limits::of(ValueKind::Number)
            .between(*range.start(), *range.end())
            .stepping_by(step);
        let values = StepValues {
            previous: toml_number(limits.stepped(current, -1)),
            next: toml_number(limits.stepped(current, 1)),
        };
        Property::stepping(key, current, values, help)
    }

    /// The same row, but one that the reset button leaves alone.
    pub fn without_reset(self) -> Property {
        Property {
            resettable_key: None,
            ..self
        }
    }

    /// The edge of the map that this row moves, if it moves one.
    pub fn edge(&self) -> Option<Direction> {
        match self.change {
            Change::MoveEdge { side } => Some(side),
            Change::Step { .. } | Change::Type { .. } | Change::AddGlyph { .. } => None,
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
