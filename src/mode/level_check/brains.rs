//! The rows of a level's brains that cannot do what they seem meant to.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::level::{Level, ModeKind};
use crate::text::Problems;
use crate::tuning::{Action, BallSpec, Brain, BrainInput, Driver, Library, Word};

/// The warnings about the brain of each kind of enemy that the level has, and of each of the
/// `mode_kinds` of ball that its mode brings on.
pub fn brain_warnings(level: &Level, mode_kinds: &[&BallSpec], library: &Library) -> Problems {
    let enemies = distinct_specs(level);
    let mut warnings = Problems::default();
    for &enemy in &enemies {
        // One sheet may serve several glyphs, with rows that only some of them can use.
        let mut sharers = enemies.clone();
        sharers.retain(|other| brain_name(other) == brain_name(enemy));
        let why_useless =
            |word| why_useless_in(level.mode, word).or_else(|| why_useless_to(&sharers, word));
        warnings.append(warnings_of(enemy, library, &why_useless));
    }
    // The mode equips these as it starts, so what they lack now says nothing.
    for kind in mode_kinds {
        let why_useless = |word| why_useless_in(level.mode, word);
        warnings.append(warnings_of(kind, library, &why_useless));
    }
    warnings
}

/// The specs of the level's balls, once each. The balls of one glyph share a spec.
fn distinct_specs(level: &Level) -> Vec<&BallSpec> {
    let mut seen = BTreeSet::new();
    let distinct = level
        .ball_specs()
        .filter(|ball| seen.insert(Arc::as_ptr(ball)));
    distinct.map(Arc::as_ref).collect()
}

fn brain_name(ball: &BallSpec) -> Option<&str> {
    match ball.driver() {
        Driver::Brain(brain) => Some(&brain.file.source.name),
        Driver::Person => None,
    }
}

fn warnings_of(
    ball: &BallSpec,
    library: &Library,
    why_useless: &dyn Fn(Word) -> Option<String>,
) -> Problems {
    let Driver::Brain(brain) = ball.driver() else {
        return Problems::default();
    };
    Brain::warnings(
        &brain.file.source,
        &ball.knobs_for_brain(library),
        why_useless,
    )
}

/// Why `word` has no use to any of `balls`, if it has none.
fn why_useless_to(balls: &[&BallSpec], word: Word) -> Option<String> {
    const NEED_WORDS: [Word; 10] = [
        Word::Action(Action::Mate),
        Word::Input(BrainInput::MateDistance),
        Word::Input(BrainInput::Play),
        Word::Input(BrainInput::Food),
        Word::Input(BrainInput::Breeding),
        Word::Input(BrainInput::Hunger),
        Word::Input(BrainInput::PlayPressing),
        Word::Input(BrainInput::FoodPressing),
        Word::Input(BrainInput::BreedingPressing),
        Word::Input(BrainInput::Eating),
    ];
    const FIRST_WORDS: [Word; 2] = [
        Word::Action(Action::UseFirst),
        Word::Input(BrainInput::FirstUseful),
    ];
    const SECOND_WORDS: [Word; 2] = [
        Word::Action(Action::UseSecond),
        Word::Input(BrainInput::SecondUseful),
    ];

    let none_has = |has: fn(&BallSpec) -> bool| !balls.iter().any(|ball| has(ball));
    let lack = if NEED_WORDS.contains(&word) && none_has(|ball| ball.stats.needs) {
        "`needs`"
    } else if FIRST_WORDS.contains(&word) && none_has(|ball| ball.abilities.first.is_some()) {
        "a `first` ability"
    } else if SECOND_WORDS.contains(&word) && none_has(|ball| ball.abilities.second.is_some()) {
        "a `second` ability"
    } else {
        return None;
    };
    Some(format!("has no use to a ball without {lack}"))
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
