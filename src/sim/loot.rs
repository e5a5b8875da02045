//! Things that lie on the board until a ball rolls over them.

use serde::{Deserialize, Serialize};

use crate::grid::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LootKind {
    /// Turf's, which scores at once.
    Gem,
    /// Raid's treasure, which is carried.
    Haul,
    /// The key to a raid's vault, which is carried.
    Key,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loot {
    pub kind: LootKind,
    pub pos: Vec2,
    pub value: f32,
}

/// What a ball carries, and drops if it is lost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cargo {
    pub haul: f32,
    pub has_key: bool,
}

impl Cargo {
    /// Adds picked-up loot to what the ball carries. A gem is not carried: it scores at once.
    pub(super) fn add(&mut self, loot: Loot) {
        match loot.kind {
            LootKind::Gem => {}
            LootKind::Haul => self.haul += loot.value,
            LootKind::Key => self.has_key = true,
        }
    }
}
