//! The states of a tile's paint, and the rules that move it between them.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

/// Whose a ball or a coat of paint is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub enum Side {
    /// Balls that paint, numbered from 0.
    Team(u8),
    /// The enemies, which paint nothing.
    Wild,
}

impl Side {
    /// The number that replays and traces give the enemies' side.
    const WILD_NUMBER: u8 = u8::MAX;
    /// How many colours and patterns of paint there are.
    const PAINT_STYLES: u8 = 4;

    /// The index of the colour and pattern that this side paints in. It wraps round if there are
    /// more sides than styles.
    pub fn paint_style(self) -> u8 {
        u8::from(self) % Side::PAINT_STYLES
    }
}

impl Default for Side {
    fn default() -> Side {
        Side::Team(0)
    }
}

impl From<u8> for Side {
    fn from(number: u8) -> Side {
        if number == Side::WILD_NUMBER {
            Side::Wild
        } else {
            Side::Team(number)
        }
    }
}

impl From<Side> for u8 {
    fn from(side: Side) -> u8 {
        match side {
            Side::Team(number) => number,
            Side::Wild => Side::WILD_NUMBER,
        }
    }
}

/// What a tile of floor shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Paint {
    #[default]
    Bare,
    /// It has the first of two coats.
    Primed,
    /// It is finished, in this side's colour.
    #[serde(rename = "goal")]
    Finished(Side),
}

impl Paint {
    /// Whether the tile is fully painted, by any side.
    pub fn is_finished(self) -> bool {
        matches!(self, Paint::Finished(_))
    }
}

/// How a tile's paint changes each time that a ball enters it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum PaintRule {
    /// Bare, then finished for good.
    #[default]
    Once,
    /// Bare, primed, then finished for good.
    Twice,
    /// Bare and finished by turns.
    Toggle,
    /// Bare, then primed and finished by turns.
    TwiceToggle,
    /// Bare, primed, finished, and round again.
    Cycle,
}

impl PaintRule {
    /// What a tile showing `paint` becomes when a ball of `side` enters it. `Primed` is the first
    /// of two coats, and `Finished` is fully painted in a side's colour.
    pub fn next(self, paint: Paint, side: Side) -> Paint {
        let finished = Paint::Finished(side);
        match paint {
            Paint::Bare => match self {
                PaintRule::Once | PaintRule::Toggle => finished,
                PaintRule::Twice | PaintRule::TwiceToggle | PaintRule::Cycle => Paint::Primed,
            },
            Paint::Primed => finished,
            Paint::Finished(_) => match self {
                PaintRule::Once | PaintRule::Twice => finished,
                PaintRule::TwiceToggle => Paint::Primed,
                PaintRule::Toggle | PaintRule::Cycle => Paint::Bare,
            },
        }
    }

    /// How many more times a ball of `side` must enter a tile showing `paint` to finish it in that
    /// side's colour.
    pub fn entries_left(self, mut paint: Paint, side: Side) -> usize {
        let mut entries = 0;
        while paint != Paint::Finished(side) {
            paint = self.next(paint, side);
            entries += 1;
        }
        entries
    }

    /// Whether, under this rule, entering a finished tile makes it unfinished again.
    pub fn is_puzzle(self) -> bool {
        let side = Side::default();
        !self.next(Paint::Finished(side), side).is_finished()
    }
}
