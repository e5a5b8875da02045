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

    /// Which of the four colours and patterns it paints in. Further sides share them.
    pub fn livery(self) -> u8 {
        u8::from(self) % 4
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Paint {
    #[default]
    Bare,
    Primed,
    Goal(Side),
}

impl Paint {
    pub fn is_goal(self) -> bool {
        matches!(self, Paint::Goal(_))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum PaintRule {
    #[default]
    Once,
    Twice,
    Toggle,
    TwiceToggle,
    Cycle,
}

impl PaintRule {
    /// What a tile showing `paint` becomes when a ball of `side` enters it.
    pub fn next(self, paint: Paint, side: Side) -> Paint {
        use PaintRule::*;
        match (self, paint) {
            (Twice | TwiceToggle | Cycle, Paint::Bare) | (TwiceToggle, Paint::Goal(_)) => {
                Paint::Primed
            }
            (Toggle | Cycle, Paint::Goal(_)) => Paint::Bare,
            _ => Paint::Goal(side),
        }
    }

    /// How many more entries a tile showing `paint` needs to be `side`'s.
    pub fn entries_left(self, paint: Paint, side: Side) -> usize {
        let coats = std::iter::successors(Some(paint), |&paint| Some(self.next(paint, side)));
        coats
            .take_while(|&paint| paint != Paint::Goal(side))
            .count()
    }

    /// Whether entering a finished tile spoils it.
    pub fn is_puzzle(self) -> bool {
        !self
            .next(Paint::Goal(Side::Team(0)), Side::Team(0))
            .is_goal()
    }
}
