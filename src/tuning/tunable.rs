//! Tunables: each is declared once, with its type, range and meaning, for the file readers, the
//! editor and the manual to share.

use std::ops::RangeInclusive;

use toml_edit::DocumentMut;

use crate::text::{CsvValue, Entry, Problem, Table, set_value, toml_number};

/// How a tunable is written in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// `true` or `false`, or else a number from 0 to 1, of which only 0 is false.
    Switch,
    Whole,
    Number,
}

/// A type that a tunable can have. Files, menus and brains all see it as a number.
pub trait TunableValue: Copy {
    const KIND: ValueKind;
    fn to_number(self) -> f32;
    fn from_number(number: f32) -> Self;
}

impl TunableValue for f32 {
    const KIND: ValueKind = ValueKind::Number;

    fn to_number(self) -> f32 {
        self
    }

    fn from_number(number: f32) -> f32 {
        number
    }
}

/// A number that a file turns off with 0.
impl TunableValue for Option<f32> {
    const KIND: ValueKind = ValueKind::Number;

    /// `None`, a setting that is off, is written as 0.
    fn to_number(self) -> f32 {
        self.unwrap_or(0.0)
    }

    /// A file writes 0 to turn the setting off, which is `None`.
    fn from_number(number: f32) -> Option<f32> {
        if number > 0.0 { Some(number) } else { None }
    }
}

impl TunableValue for u32 {
    const KIND: ValueKind = ValueKind::Whole;

    fn to_number(self) -> f32 {
        self as f32
    }

    fn from_number(number: f32) -> u32 {
        number as u32
    }
}

impl TunableValue for bool {
    const KIND: ValueKind = ValueKind::Switch;

    fn to_number(self) -> f32 {
        f32::from(self)
    }

    fn from_number(number: f32) -> bool {
        number > 0.0
    }
}

/// The values that a tunable may take.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub kind: ValueKind,
    pub least: f32,
    pub most: f32,
    /// How far one press moves it in a menu.
    pub step: f32,
    /// What `true` stands for, if a file may write that. `false` is then 0.
    pub when_true: Option<f32>,
}

impl Limits {
    /// The default limits for a kind of value: 0 to 1 in steps of 1, with `true` as 1 for a switch.
    pub const fn of(kind: ValueKind) -> Limits {
        let when_true = match kind {
            ValueKind::Switch => Some(1.0),
            ValueKind::Whole | ValueKind::Number => None,
        };
        Limits {
            kind,
            least: 0.0,
            most: 1.0,
            step: 1.0,
            when_true,
        }
    }

    pub const fn between(self, least: f32, most: f32) -> Limits {
        Limits {
            least,
            most,
            ..self
        }
    }

    pub const fn stepping_by(self, step: f32) -> Limits {
        Limits { step, ..self }
    }

    /// These limits, but a file may write `true` for `number`, and `false` for 0.
    pub const fn true_meaning(self, number: f32) -> Limits {
        Limits {
            when_true: Some(number),
            ..self
        }
    }

    pub fn range(&self) -> RangeInclusive<f32> {
        self.least..=self.most
    }

    /// `value` after `steps` presses in a menu (negative to lower it), rounded and kept in range.
    pub fn stepped(&self, value: f32, steps: i32) -> f32 {
        let moved = value + self.step * steps as f32;
        // Three decimals, so that 0.1 + 0.2 is saved as 0.3.
        let rounded = (moved * 1000.0).round() / 1000.0;
        rounded.clamp(self.least, self.most)
    }

    /// The number in a TOML entry, which may be `true` or `false` if `when_true` is set. Reports a
    /// value of the wrong type or out of range, and returns `None`.
    fn read_entry(&self, entry: &Entry) -> Option<f32> {
        if let Some(when_true) = self.when_true
            && let Some(is_on) = entry.item.as_bool()
        {
            return Some(if is_on { when_true } else { 0.0 });
        }
        match self.kind {
            ValueKind::Whole => {
                let whole = entry.whole_number(self.least as u32..=self.most as u32)?;
                Some(whole as f32)
            }
            ValueKind::Switch | ValueKind::Number => entry.number(self.range()),
        }
    }

    /// The number in a CSV cell, or a problem if it breaks these limits.
    pub(super) fn read_cell(&self, cell: &CsvValue) -> Result<f32, Problem> {
        let number = cell.number(self.range())?;
        if self.kind == ValueKind::Whole && number.fract() != 0.0 {
            let fix = format!("use a whole number from {} to {}", self.least, self.most);
            return Err(cell
                .problem(format!("`{number}` is not a whole number"))
                .with_fix(fix));
        }
        Ok(number)
    }
}

/// One field of the struct `T`, as files and menus know it.
pub struct TunableKey<T> {
    pub name: &'static str,
    pub meaning: &'static str,
    pub limits: Limits,
    pub get: fn(&T) -> f32,
    pub set: fn(&mut T, f32),
}

/// A struct declared with `tunables!`.
pub trait Tunables: Sized + 'static {
    const KEYS: &'static [TunableKey<Self>];

    /// The description of the field called `name`, if the struct has one.
    fn key(name: &str) -> Option<&'static TunableKey<Self>> {
        Self::KEYS.iter().find(|key| key.name == name)
    }

    /// Sets each field that has a key in `table`. A missing key leaves its field unchanged. So does
    /// a bad one, which is reported through `table`.
    fn read(&mut self, table: &mut Table) {
        for key in Self::KEYS {
            if let Some(entry) = table.get(key.name)
                && let Some(number) = key.limits.read_entry(&entry)
            {
                (key.set)(self, number);
            }
        }
    }

    /// Writes every field into a TOML document, keeping the document's comments.
    fn write(&self, document: &mut DocumentMut) {
        for key in Self::KEYS {
            set_value(&mut document[key.name], toml_number((key.get)(self)));
        }
    }
}

/// Declares a struct of tunables. A field's doc comment is its meaning in the editor and the
/// manual.
///
/// ```text
/// fragile: bool;
/// lives: u32 = 1 to 99;
/// radius: f32 = 0.1 to 1.5, step 0.02;
/// unpaints: Option<f32> = 0 to 60, step 0.1, true is 1.5;
/// ```
macro_rules! tunables {
    (
        $(#[$meta:meta])*
        $name:ident {$(
            $(#[doc = $doc:literal])+
            $field:ident: $type:ty
            $(= $least:literal to $most:literal $(, step $step:literal)? $(, true is $on:literal)?)?;
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $type,)+
        }

        const _: () = {
            use $crate::tuning::{Limits, TunableKey, TunableValue, Tunables};

            impl Tunables for $name {
                const KEYS: &'static [TunableKey<Self>] = &[$(TunableKey {
                    name: stringify!($field),
                    meaning: concat!($($doc),+),
                    limits: Limits::of(<$type>::KIND)
                        $(
                            .between($least as f32, $most as f32)
                            $(.stepping_by($step as f32))?
                            $(.true_meaning($on))?
                        )?,
                    get: |this| this.$field.to_number(),
                    set: |this, number| this.$field = <$type>::from_number(number),
                }),+];
            }
        };
    };
}
pub(crate) use tunables;
