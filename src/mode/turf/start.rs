//! Seating the players and the rivals.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::game::Turf;
use super::tuning::TurfTuning;
use crate::level::Side;
use crate::mode::opening::Opening;
use crate::sim::ContactRule;
use crate::tuning::{BallSpec, MAX_PLAYERS, Personality, Roster};

/// Starts a match of Turf: fills the empty seats with random rivals, and spawns everyone on
/// shuffled starting cells, each as a team of one.
pub fn start(opening: &mut Opening, tuning: &TurfTuning) -> Turf {
    let mut rivals: Vec<&Personality> = opening
        .tuning
        .library
        .personalities
        .of(Roster::Rivals)
        .collect();
    rivals.shuffle(opening.rng);
    let mut cells = opening.starting_cells(MAX_PLAYERS);
    cells.shuffle(opening.rng);

    let mut specs = Vec::new();
    for seat in 0..opening.setup.players {
        specs.push(opening.seated_player(seat, |_| {}));
    }
    let empty_seats = MAX_PLAYERS.saturating_sub(specs.len());
    for personality in rivals.iter().take(empty_seats) {
        specs.push(rival_spec(opening, tuning, personality));
    }
    // The autopilot plays for a person with a rival's brain.
    let stand_in = match rivals.first() {
        Some(personality) => rival_spec(opening, tuning, personality),
        None => tuning.rival.clone(),
    };

    opening.world.set_contact_rule(ContactRule::Swallow {
        ratio: tuning.rules.swallow_ratio,
    });
    let safe_cells = opening.world.board().safe_cells_from(cells[0]);
    let mut turf = Turf::new(tuning.rules, safe_cells, opening.world.board(), stand_in);
    for (team, (spec, cell)) in (0..).zip(specs.into_iter().zip(cells)) {
        let speed_share = speed_share(opening, &spec);
        let ball = opening.spawn(spec, Side::Team(team), cell);
        turf.add_contender(ball, speed_share, opening.world);
    }
    turf
}

/// The spec of a computer rival with `personality`'s traits and name.
fn rival_spec(opening: &Opening, tuning: &TurfTuning, personality: &Personality) -> Arc<BallSpec> {
    opening.derive(&tuning.rival, |spec| {
        spec.adopt(personality);
        spec.look_mut().name = Some(personality.name.clone());
    })
}

/// A ball's top speed as a multiple of the usual, from its `speed` setting. The difficulty scales a
/// rival's speed by the same factor as an enemy's thrust.
fn speed_share(opening: &Opening, spec: &BallSpec) -> f32 {
    /// The column of `rivals.csv` that gives a ball's share of the usual top speed.
    const SPEED_KNOB: &str = "speed";

    const MIN_SHARE: f32 = 0.1;
    const MAX_SHARE: f32 = 5.0;

    let share = spec
        .knob(SPEED_KNOB)
        .unwrap_or(1.0)
        .clamp(MIN_SHARE, MAX_SHARE);
    if spec.is_player() {
        share
    } else {
        share * opening.world.difficulty().thrust
    }
}
