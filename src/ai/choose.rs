//! The utility engine, which picks every computer ball's action.

use super::senses::Senses;
use crate::tuning::{Brain, Choice};

/// A choice's weight times each of its rows' scores. Zero means that it has dropped out.
pub fn score(choice: &Choice, senses: &mut Senses) -> f32 {
    let mut score = choice.weight;
    for factor in &choice.factors {
        if score <= 0.0 {
            break;
        }
        score *= factor
            .curve
            .score(senses.read(factor.input), factor.arguments);
    }
    score.clamp(0.0, 1e30)
}

/// The index of a choice from the highest rank that scores at all, drawn in proportion to score.
/// `roll` runs from 0 to 1.
pub fn choose(brain: &Brain, senses: &mut Senses, mut roll: f32) -> Option<usize> {
    let (mut chosen, mut total) = (None::<usize>, 0.0);
    for (index, choice) in brain.choices.iter().enumerate() {
        if chosen.is_some_and(|chosen| brain.choices[chosen].rank > choice.rank) {
            break;
        }
        let score = score(choice, senses);
        if score > 0.0 {
            // Each newcomer takes over with its share of the total so far. What is left of the
            // roll is stretched back to the full range, so that one roll serves for all.
            total += score;
            let share = score / total;
            if roll < share || chosen.is_none() {
                (chosen, roll) = (Some(index), roll / share);
            } else {
                roll = (roll - share) / (1.0 - share);
            }
        }
    }
    chosen
}
