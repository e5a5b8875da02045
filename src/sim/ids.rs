//! Names for the things in a world. Each is a place in one of its lists, and is never reused.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BallId(pub usize);

impl BallId {
    /// The ball's index in any list that has an entry for each ball.
    pub fn index(self) -> usize {
        self.0
    }
}

impl fmt::Display for BallId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SiteId(pub usize);

impl SiteId {
    /// The site's index among the world's sites.
    pub fn index(self) -> usize {
        self.0
    }
}
