//! The rows of a level's brains that cannot do what they seem meant to.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::level::{Level, ModeKind};
use crate::text::Problems;
use crate::tuning::{Action, Brain, BrainInput, Driver, Library, Word};

/// The warnings about the brain of each kind of enemy that the level has.
pub fn brain_warnings(level: &Level, library: &Library) -> Problems {
    let mut seen = BTreeSet::new();
    let mut warnings = Problems::default();
    for ball in level.ball_specs() {
        // The balls of one glyph share a spec.
        if let Driver::Brain(brain) = ball.driver()
            && seen.insert(Arc::as_ptr(ball))
        {
            let knobs = ball.knobs_for_brain(library);
            let why_useless = |word| why_useless_in(level.mode, word);
            warnings.append(Brain::warnings(&brain.file.source, &knobs, &why_useless));
        }
    }
    warnings
}

/// Why `word` has no use in `mode`, if it has none.
fn why_useless_in(mode: ModeKind, word: Word) -> Option<String> {
    let modes = match word {
        Word::Action(action) => only_modes_with_action(action)?,
        Word::Input(input) => only_modes_with_input(input)?,
    };
    if modes.contains(&mode) {
        return None;
    }
    let names: Vec<String> = modes.iter().map(ModeKind::to_string).collect();
    Some(format!(
        "has no use in {mode} mode, only in {}",
        names.join(" and ")
    ))
}

/// The modes that have anything for `action` to go to. `None` if they all have.
fn only_modes_with_action(action: Action) -> Option<&'static [ModeKind]> {
    match action {
        Action::Exit | Action::Unlock => Some(&[ModeKind::Raid]),
        Action::Shelter => Some(&[ModeKind::Conquest]),
        Action::Claim => Some(&[ModeKind::Raid, ModeKind::Conquest]),
        Action::Collect => Some(&[ModeKind::Turf, ModeKind::Raid]),
        Action::Rest
        | Action::Meander
        | Action::Wander
        | Action::Hunt
        | Action::CutOff
        | Action::Attack
        | Action::Flee
        | Action::Guard
        | Action::Forage
        | Action::Mate
        | Action::Paint
        | Action::Fight
        | Action::BackOff
        | Action::UseFirst
        | Action::UseSecond => None,
    }
}

/// The modes in which `input` ever changes. `None` if it can in them all.
fn only_modes_with_input(input: BrainInput) -> Option<&'static [ModeKind]> {
    match input {
        BrainInput::Haul | BrainInput::HasKey | BrainInput::Boarding | BrainInput::LockDistance => {
            Some(&[ModeKind::Raid])
        }
        BrainInput::ShelterDistance => Some(&[ModeKind::Conquest]),
        BrainInput::PatchDistance => Some(&[ModeKind::Raid, ModeKind::Conquest]),
        BrainInput::LootAppeal => Some(&[ModeKind::Turf, ModeKind::Raid]),
        BrainInput::BiggerDistance => Some(&[ModeKind::Turf]),
        BrainInput::Always
        | BrainInput::Random
        | BrainInput::PlayerDistance
        | BrainInput::PlayerVisible
        | BrainInput::PlayerSpeed
        | BrainInput::ThreatDistance
        | BrainInput::WildDistance
        | BrainInput::WildAlert
        | BrainInput::ClearFor
        | BrainInput::Bravery
        | BrainInput::FirstUseful
        | BrainInput::SecondUseful
        | BrainInput::HomeDistance
        | BrainInput::EdgeDistance
        | BrainInput::PaintDistance
        | BrainInput::MateDistance
        | BrainInput::AlliesAhead
        | BrainInput::AttackReady
        | BrainInput::Recovering
        | BrainInput::Health
        | BrainInput::Painted
        | BrainInput::Age
        | BrainInput::Play
        | BrainInput::Food
        | BrainInput::Breeding
        | BrainInput::Hunger
        | BrainInput::PlayPressing
        | BrainInput::FoodPressing
        | BrainInput::BreedingPressing
        | BrainInput::Eating => None,
    }
}
