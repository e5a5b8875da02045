//! Tunable numbers: each is declared once, with its range and meaning, for the file readers, the
//! editor and the manual to share.

use std::ops::RangeInclusive;

use toml_edit::DocumentMut;

use crate::text::{Table, number, set_value};

pub struct TunableKey<T> {
    pub name: &'static str,
    pub meaning: &'static str,
    pub range: RangeInclusive<f32>,
    /// How far one press moves it in a menu.
    pub step: f32,
    /// What `true` means, if the field can be written as a switch. `false` is 0.
    pub on: Option<f32>,
    pub get: fn(&T) -> f32,
    pub set: fn(&mut T, f32),
}

impl<T> TunableKey<T> {
    /// `value` moved by some steps, kept in range and free of rounding dust.
    pub fn stepped(&self, value: f32, steps: i32) -> f32 {
        let moved = ((value + self.step * steps as f32) * 1000.0).round() / 1000.0;
        moved.clamp(*self.range.start(), *self.range.end())
    }
}

pub trait Tunables: Sized + 'static {
    const FIELDS: &'static [TunableKey<Self>];

    /// Takes the fields that `table` has, and leaves the rest as they are.
    fn read(&mut self, table: &mut Table) {
        for field in Self::FIELDS {
            let Some(entry) = table.get(field.name) else {
                continue;
            };
            let switch = field
                .on
                .zip(entry.item.as_bool())
                .map(|(on, set)| if set { on } else { 0.0 });
            if let Some(value) = switch.or_else(|| entry.number(field.range.clone())) {
                (field.set)(self, value);
            }
        }
    }

    /// The TOML `old` with these values in it, and its comments kept.
    fn write_over(&self, old: &str) -> String {
        let mut document: DocumentMut = old.parse().unwrap_or_default();
        for field in Self::FIELDS {
            set_value(&mut document[field.name], number((field.get)(self)));
        }
        document.to_string()
    }
}

/// Declares a struct of `f32` fields, each as `name: range, step` with an optional `, true = value`.
macro_rules! tunables {
    ($(#[$meta:meta])* $name:ident {
        $($(#[doc = $doc:literal])+ $field:ident: $range:expr, $step:literal $(, true = $on:literal)?;)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: f32,)+
        }

        impl $crate::tuning::Tunables for $name {
            const FIELDS: &'static [$crate::tuning::TunableKey<Self>] = &[$($crate::tuning::TunableKey {
                name: stringify!($field),
                meaning: concat!($($doc),+),
                range: $range,
                step: $step,
                on: [$(Some($on),)? None][0],
                get: |this| this.$field,
                set: |this, value| this.$field = value,
            }),+];
        }
    };
}
pub(crate) use tunables;
