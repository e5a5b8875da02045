//! Colours, and the palettes that levels choose from.

use serde::{Deserialize, Serialize};

use crate::text::{Entry, Table, excerpt};

/// An sRGB colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub u32);

impl Colour {
    pub(super) const ADVICE: &str = "write it as \"#ffb52e\"";

    pub(super) fn parse(text: &str) -> Option<Colour> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
        u32::from_str_radix(digits, 16).ok().map(Colour)
    }

    pub fn read(entry: Entry) -> Option<Colour> {
        let text = entry.text()?;
        Colour::parse(text).or_else(|| {
            entry.reject(
                format!("`{}` is not a colour", excerpt(text)),
                Colour::ADVICE,
            )
        })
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
    pub(super) fn read(&mut self, table: &mut Table) {
        let Theme {
            sky,
            floor,
            wall,
            paint,
            ..
        } = self;
        for (key, colour) in [
            ("sky", sky),
            ("floor", floor),
            ("wall", wall),
            ("paint", paint),
        ] {
            *colour = table.get(key).and_then(Colour::read).unwrap_or(*colour);
        }
    }
}
