//! Wells, followers and classes.

use std::collections::BTreeSet;

use rolly::grid::{cell, vec2};
use rolly::level::{ModeKind, Side};
use rolly::mode::Outcome;
use rolly::round::{Round, Setup};
use rolly::sim::{Control, Event};

use crate::campaign::levels;
use crate::scene::*;

const WELL: [usize; 2] = [6, 4];

/// Two people, of these classes, and two wells.
fn duel(picks: [usize; 2]) -> Scene {
    let map = room(
        24,
        8,
        &[
            (1, 1, 'P'),
            (24, 1, 'P'),
            (WELL[0], WELL[1], 'W'),
            (19, 4, 'W'),
        ],
    );
    let setup = Setup {
        players: 2,
        picks: picks.into(),
        ..Setup::default()
    };
    Scene {
        round: Round::with(
            &parse(&file(&map, "mode = 'conquest'")).unwrap(),
            &TUNING,
            setup,
        ),
        log: Vec::new(),
    }
}

/// Paints the ring round the well at column `x` for one side, and runs the tick that notices.
fn encircle(scene: &mut Scene, ball: usize, x: i32) -> &mut Scene {
    cell(x, 4)
        .within(1)
        .for_each(|at| scene.round.world.coat(ball, at));
    scene.wait(0.01)
}

#[test]
fn painting_the_ring_takes_a_well_and_holding_every_well_wins() {
    let mut scene = duel([0, 0]);
    scene
        .put(0, 5.5, 3.5)
        .roll_to(7.5, 3.5)
        .roll_to(7.5, 5.5)
        .roll_to(5.5, 5.5);
    assert_eq!(scene.round.world.zones[0].owner, None);
    assert_eq!(
        scene.roll_to(5.5, 3.5).round.world.zones[0].owner,
        Some(Side::Team(0))
    );
    assert_eq!(encircle(&mut scene, 0, 19).round.outcome, Outcome::Won);
}

#[test]
fn the_most_wells_win_at_time() {
    let mut scene = duel([0, 0]);
    encircle(&mut scene, 1, 19);
    while !scene.round.is_over() {
        // Without this, its followers would take the other well.
        (2..scene.round.world.balls.len())
            .for_each(|follower| scene.round.world.withdraw(follower));
        scene.wait(0.2);
    }
    assert_eq!(
        (
            scene.round.seconds(),
            scene.round.status().standings[0].side
        ),
        (180.0, Side::Team(1))
    );
}

#[test]
fn a_well_mends_its_owner_and_spends_population_on_its_ring_and_then_on_followers() {
    let mut scene = duel([0, 0]);
    encircle(&mut scene, 0, 6)
        .put(0, 6.5, 4.5)
        .round
        .world
        .balls[0]
        .damage = 3.0;
    assert!(
        scene.wait(5.1).player().health() == 1.0
            && scene.wait(5.0).round.world.zones[0].value > 2.0
    );
    scene.round.world.coat(1, cell(5, 3));
    assert!(
        scene.wait(1.5).round.world.board.held(Side::Team(1)) == 1
            && scene.round.world.zones[0].value < 1.5
    );

    assert!(
        scene.until(30.0, Control::stop(), |scene| saw!(scene, Born { .. }))
            && scene.ball(2).side == Side::Team(0)
    );
    assert!(
        scene.until(30.0, Control::stop(), |scene| saw!(
            scene,
            Claimed { zone: 1, .. }
        )),
        "a follower takes the other well"
    );
}

#[test]
fn each_mechanism_does_its_own_thing() {
    let using = |class: usize, slot: usize| {
        let mut scene = duel([class, 0]);
        scene.put(0, 11.5, 6.5).put(1, 12.8, 6.5).round.world.balls[0].damage = 2.0;
        scene.tick(Control {
            abilities: [slot == 0, slot == 1],
            aim: vec2(1.0, 0.0),
            ..Control::default()
        });
        scene.wait(0.2);
        scene
    };
    let (shot, pulse, splash, mend) = (using(0, 0), using(0, 1), using(2, 0), using(3, 1));
    assert!(
        shot.ball(1).damage == 0.5
            && pulse.ball(1).vel.x > 4.0
            && splash.round.world.board.held(Side::Team(0)) > 8
            && mend.player().damage == 0.0
    );
    let mut anchor = using(1, 1);
    (0..30).for_each(|_| anchor.tick_all(&[Control::default(), dash(-1.0, 0.0)]));
    assert!(
        saw!(anchor, Hit { .. })
            && anchor.player().damage == 2.0
            && (anchor.player().pos.x - 11.5).abs() < 0.1
    );
}

#[test]
fn computer_matches_end_and_open_differently() {
    let level = &levels(ModeKind::Conquest)[0];
    let opening = |seed| {
        let mut round = Round::with(
            level,
            &TUNING,
            Setup {
                players: 0,
                seed,
                picks: vec![0, 2],
                ..Setup::default()
            },
        );
        let mut painted = Vec::new();
        while !round.is_over() {
            round.tick(&[]);
            painted.extend(
                round
                    .world
                    .events
                    .iter()
                    .filter(|_| round.seconds() < 15.0)
                    .filter_map(Event::cell),
            );
        }
        painted
    };
    assert_eq!((0..8).map(opening).collect::<BTreeSet<_>>().len(), 8);
}
