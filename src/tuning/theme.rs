//! Colours, and the palettes that levels choose from.

use serde::{Deserialize, Serialize};

use crate::text::{Table, excerpt};

/// An sRGB colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub u32);

impl Colour {
    pub(super) const ADVICE: &str = "write it as \"#ffb52e\"";

    /// Reads `#rrggbb`.
    pub(super) fn parse(text: &str) -> Option<Colour> {
        let digits = text.strip_prefix('#')?;
        if digits.len() != 6 || !digits.chars().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        u32::from_str_radix(digits, 16).ok().map(Colour)
    }

    /// Sets this colour from `key` in `table`, if the key is there. Reports a bad value.
    pub(super) fn read_key(&mut self, table: &mut Table, key: &'static str) {
        let Some(entry) = table.get(key) else { return };
        let Some(text) = entry.text() else { return };
        match Colour::parse(text) {
            Some(colour) => *self = colour,
            None => {
                let cause = format!("`{}` is not a colour", excerpt(text));
                entry.report_value(cause, Colour::ADVICE);
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Theme {
    pub name: String,
    pub sky: Colour,
    pub floor: Colour,
    pub wall: Colour,
    pub paint: Colour,
}

impl Theme {
    /// Sets the colours that `table` has, and leaves the rest unchanged.
    pub(super) fn read(&mut self, table: &mut Table) {
        self.sky.read_key(table, "sky");
        self.floor.read_key(table, "floor");
        self.wall.read_key(table, "wall");
        self.paint.read_key(table, "paint");
    }
}
