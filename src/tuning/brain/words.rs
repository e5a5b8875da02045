//! What a brain's rows can name: the things that a ball can do, and the things that it can know.

use std::ops::RangeInclusive;

use strum::{Display, EnumIter, EnumString, IntoStaticStr};

/// Anything that a row names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Action(Action),
    Input(BrainInput),
}

/// What a ball can decide to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// Brake and wait.
    Rest,
    /// Roll from one nearby spot to another.
    Meander,
    /// Roll and rest by turns, which is play.
    Wander,
    /// Steer for the target that its `aim` gives.
    Hunt,
    /// Hunt, but swing wide of the pack to close a way out.
    CutOff,
    /// Lock the target and strike.
    Attack,
    /// Get away from the nearest danger.
    Flee,
    /// Go back to where it started.
    Guard,
    /// Seek the nearest paint and eat it.
    Forage,
    /// Seek the nearest ball of its own kind and breed.
    Mate,
    /// Go for the most appealing loot.
    Collect,
    /// Roll over floor that is not its side's.
    Paint,
    /// Paint the cache or the well most worth having.
    Claim,
    /// Go to the nearest portal, and stay in it.
    Exit,
    /// Go to the vault's lock, and stay at it.
    Unlock,
    /// Go to its side's nearest well, and stay in it.
    Shelter,
    /// Circle its foe at its gun's best range, and shoot.
    Fight,
    /// Circle its foe at its gun's longest range, and shoot.
    BackOff,
    /// Use its first ability, and carry on as before.
    UseFirst,
    /// Use its second ability, and carry on as before.
    UseSecond,
}

impl Action {
    /// The action's name for a label, with spaces for underscores.
    pub fn in_words(self) -> String {
        self.to_string().replace('_', " ")
    }
}

/// What a ball can know, as `docs/enemies.md` sets out. Distances are in tiles, and one to
/// something absent is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum BrainInput {
    Always,
    Random,
    PlayerDistance,
    PlayerVisible,
    PlayerSpeed,
    ThreatDistance,
    BiggerDistance,
    LootAppeal,
    WildDistance,
    WildAlert,
    ClearFor,
    Bravery,
    Haul,
    HasKey,
    Boarding,
    PatchDistance,
    LockDistance,
    ShelterDistance,
    FirstUseful,
    SecondUseful,
    HomeDistance,
    EdgeDistance,
    PaintDistance,
    MateDistance,
    AlliesAhead,
    AttackReady,
    Recovering,
    Health,
    Painted,
    Age,
    Play,
    Food,
    Breeding,
    Hunger,
    PlayPressing,
    FoodPressing,
    BreedingPressing,
    Eating,
}

impl BrainInput {
    /// The values that it can have.
    pub fn range(self) -> RangeInclusive<f32> {
        match self {
            BrainInput::Always
            | BrainInput::Random
            | BrainInput::PlayerVisible
            | BrainInput::WildAlert
            | BrainInput::HasKey
            | BrainInput::FirstUseful
            | BrainInput::SecondUseful
            | BrainInput::AttackReady
            | BrainInput::Recovering
            | BrainInput::Health
            | BrainInput::Painted
            | BrainInput::PlayPressing
            | BrainInput::FoodPressing
            | BrainInput::BreedingPressing
            | BrainInput::Eating => 0.0..=1.0,
            BrainInput::Play | BrainInput::Food | BrainInput::Breeding | BrainInput::Hunger => {
                0.0..=100.0
            }
            BrainInput::PlayerDistance
            | BrainInput::PlayerSpeed
            | BrainInput::ThreatDistance
            | BrainInput::BiggerDistance
            | BrainInput::WildDistance
            | BrainInput::ClearFor
            | BrainInput::Haul
            | BrainInput::Boarding
            | BrainInput::PatchDistance
            | BrainInput::LockDistance
            | BrainInput::ShelterDistance
            | BrainInput::HomeDistance
            | BrainInput::EdgeDistance
            | BrainInput::PaintDistance
            | BrainInput::MateDistance
            | BrainInput::AlliesAhead
            | BrainInput::Age => 0.0..=f32::INFINITY,
            BrainInput::LootAppeal | BrainInput::Bravery => f32::NEG_INFINITY..=f32::INFINITY,
        }
    }
}
