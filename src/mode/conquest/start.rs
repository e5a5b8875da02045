//! Raising the two armies, and setting out the wells.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::SIDES;
use super::game::{Army, Conquest};
use super::tuning::ConquestTuning;
use crate::level::Side;
use crate::mode::demands::Fixture;
use crate::mode::opening::Opening;
use crate::sim::Site;
use crate::tuning::{BallSpec, Look, Personality, Roster};

/// Spawns each side's leader, adds the level's wells, and starts a match of Conquest.
pub fn start(opening: &mut Opening, tuning: &ConquestTuning) -> Conquest {
    let mut armies = Vec::new();
    for (seat, cell) in opening.starting_cells(SIDES).into_iter().enumerate() {
        let side = Side::Team(seat as u8);
        let class = class_for(seat, opening);
        let leader = leader_spec(seat, class, opening, tuning);
        let colours = &opening.tuning.seats[seat];
        armies.push(Army {
            side,
            leader: opening.spawn(leader, side, cell),
            follower: opening.derive(&tuning.follower, |spec| wear_seat_colours(colours, spec)),
        });
    }
    for cell in Fixture::Well.cells_in(opening.level) {
        let ring = opening.level.well_ring(cell).collect();
        opening
            .world
            .add_site(Site::well(cell, ring, tuning.rules.mending));
    }
    Conquest::new(
        tuning.rules,
        armies,
        opening.setup.first_time,
        tuning.commander.clone(),
    )
}

/// The class (a set of abilities and traits) for the leader of side number `seat`: the one that was
/// picked for it, or a random one for a computer with no pick. `None` if there are no classes.
fn class_for<'a>(seat: usize, opening: &mut Opening<'a>) -> Option<&'a Personality> {
    let classes: Vec<&Personality> = opening
        .tuning
        .library
        .personalities
        .of(Roster::Classes)
        .collect();
    let setup = opening.setup;
    let is_person = seat < setup.players;
    let has_pick = seat < setup.picks.len();
    if is_person || has_pick {
        setup.picked(seat, &classes)
    } else {
        classes.choose(opening.rng).copied()
    }
}

/// The spec of the ball that leads `seat`'s side, in `class`: the player's ball if a person has the
/// seat, and otherwise a computer commander.
fn leader_spec(
    seat: usize,
    class: Option<&Personality>,
    opening: &Opening,
    tuning: &ConquestTuning,
) -> Arc<BallSpec> {
    if seat < opening.setup.players {
        opening.seated_player(seat, |spec| {
            join_class(class, &format!("P{}", seat + 1), spec)
        })
    } else {
        opening.derive(&tuning.commander, |spec| {
            wear_seat_colours(&opening.tuning.seats[seat], spec);
            join_class(class, "CPU", spec);
        })
    }
}

/// Gives a ball a class's abilities and traits, and a name such as "P1 Striker", where `who` is
/// "P1". Does nothing if there is no class.
fn join_class(class: Option<&Personality>, who: &str, spec: &mut BallSpec) {
    if let Some(class) = class {
        spec.adopt(class);
        spec.look_mut().name = Some(format!("{who} {}", class.name));
    }
}

/// Gives a ball a seat's colours, but not its marking.
fn wear_seat_colours(seat_look: &Look, spec: &mut BallSpec) {
    let look = spec.look_mut();
    look.colour = seat_look.colour;
    look.trim = seat_look.trim;
}
