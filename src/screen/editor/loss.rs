//! Counting what is cut off a map, and saying it.

use std::fmt;

use crate::text::counted;
use crate::tuning::{Glyph, Tile};

/// Something on a map that its author would miss.
#[derive(Clone, Copy)]
pub enum Feature {
    Ball,
    Wall,
    OtherTile,
}

impl Feature {
    /// `None` for bare floor and void.
    pub fn of(glyph: &Glyph) -> Option<Feature> {
        let is_bare = matches!(glyph.tile, Tile::Floor | Tile::Void) && glyph.cache.is_none();
        if glyph.ball.is_some() && glyph.tile != Tile::Nest {
            Some(Feature::Ball)
        } else if glyph.tile == Tile::Wall {
            Some(Feature::Wall)
        } else if is_bare {
            None
        } else {
            Some(Feature::OtherTile)
        }
    }
}

/// It is displayed as, for example, "1 ball, 3 walls".
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Loss {
    balls: usize,
    walls: usize,
    other_tiles: usize,
}

impl Loss {
    pub fn add(&mut self, feature: Feature) {
        match feature {
            Feature::Ball => self.balls += 1,
            Feature::Wall => self.walls += 1,
            Feature::OtherTile => self.other_tiles += 1,
        }
    }

    pub fn is_nothing(self) -> bool {
        self == Loss::default()
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let counts = [
            (self.balls, "ball"),
            (self.walls, "wall"),
            (self.other_tiles, "special tile"),
        ];
        let mut parts = Vec::new();
        for (count, noun) in counts {
            if count > 0 {
                parts.push(counted(count, noun));
            }
        }
        formatter.write_str(&parts.join(", "))
    }
}
