//! The modes that a level can be for. All else about each is in its folder under `mode`.

use strum::{Display, EnumIter};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum ModeKind {
    #[default]
    Campaign,
    Turf,
    Raid,
    Conquest,
}
