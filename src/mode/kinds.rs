//! From a mode's name to what is known of it.

use super::info::ModeInfo;
use super::{campaign, conquest, raid, turf};
use crate::level::ModeKind;

impl ModeKind {
    pub fn info(self) -> &'static ModeInfo {
        match self {
            ModeKind::Campaign => &campaign::INFO,
            ModeKind::Turf => &turf::INFO,
            ModeKind::Raid => &raid::INFO,
            ModeKind::Conquest => &conquest::INFO,
        }
    }
}
