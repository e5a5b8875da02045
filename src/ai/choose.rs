//! The utility engine, which picks every computer ball's action.

use super::senses::Senses;
use crate::tuning::{Brain, Choice};

/// A choice's utility: its weight times the score of each of its factors, where a factor maps one
/// sensed input through a curve. Zero rules the choice out, and skips the remaining inputs.
pub fn score(choice: &Choice, senses: &mut Senses) -> f32 {
    /// Low enough that the scores of a whole brain add up to a finite number.
    const MAX_SCORE: f32 = 1e30;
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

/// Picks one of the brain's choices and returns its index, or `None` if all score zero. Choices are
/// sorted highest rank first, and only the highest rank with a positive score competes. Within it,
/// a choice's chance is in proportion to its score. `draw` is a random number from 0 to 1.
pub fn choose(brain: &Brain, senses: &mut Senses, mut draw: f32) -> Option<usize> {
    let mut chosen: Option<usize> = None;
    let mut total = 0.0;
    for (index, choice) in brain.choices.iter().enumerate() {
        if chosen.is_some_and(|chosen| brain.choices[chosen].rank > choice.rank) {
            break;
        }
        let score = score(choice, senses);
        if score > 0.0 {
            // A weighted pick in one pass: this choice replaces the one held with probability
            // `score / total`. `draw` is then rescaled to 0..1, to be reused for the next choice.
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
