//! The utility engine, which picks every computer ball's action.

use super::senses::Senses;
use crate::tuning::{Brain, Choice};

/// Low enough that the scores of a whole brain add up to a finite number.
const MAX_SCORE: f32 = 1e30;

/// A choice's weight times each of its rows' scores. Zero means that it has dropped out.
pub fn score(choice: &Choice, senses: &mut Senses) -> f32 {
    let mut score = choice.weight;
    for factor in &choice.factors {
        if score <= 0.0 {
            break;
        }
        let input = senses.read(factor.input);
        score *= factor.curve.score(input, factor.arguments);
    }
    score.clamp(0.0, MAX_SCORE)
}

/// The index of a choice from the highest rank that scores at all, drawn in proportion to score.
/// `draw` is a random number from 0 to 1.
pub fn choose(brain: &Brain, senses: &mut Senses, mut draw: f32) -> Option<usize> {
    let mut chosen: Option<usize> = None;
    let mut total = 0.0;
    for (index, choice) in brain.choices.iter().enumerate() {
        if chosen.is_some_and(|chosen| brain.choices[chosen].rank > choice.rank) {
            break;
        }
        let score = score(choice, senses);
        if score > 0.0 {
            // Each newcomer takes over with its share of the total so far. What is left of the
            // draw is stretched back to the full range, so that one draw serves for all.
            total += score;
            let share = score / total;
            if draw < share || chosen.is_none() {
                chosen = Some(index);
                draw /= share;
            } else {
                draw = (draw - share) / (1.0 - share);
            }
        }
    }
    chosen
}
