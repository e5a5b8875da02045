//! Each rule of Raid, in a small scene.

use std::sync::Arc;

use rolly::ai::Minds;
use rolly::grid::vec2;
use rolly::mode::Outcome;
use rolly::round::{Round, Setup};
use rolly::sim::{Control, Event, ticks};
use rolly::storage::Folders;
use rolly::tuning::{AbilityPlace, Action, Tile};

use crate::command_line::Home;
use crate::scene::*;

const MAP: &str = "
################################
#P.............................#
#..............................#
#..++..........................#
#..............................#
#..............................#
#..............................#
#..............................#
#..............................#
#.............................*#
#..............................#
#..............................#
#..............................#
#...............#|#............#
#...............#Y#...........+#
################################";
const KEYBEARER: usize = 1;
const RAIDER: usize = 2;

/// A raid with the player and one other ball in it: at `(x, y)`, of power 1, with the steady gun.
fn raid(map: &str, other: usize, aggression: f32, x: f32, y: f32) -> Scene {
    let mut scene = Scene::new(
        map,
        "mode = 'raid'\n[legend.H]\nthrust = 0\nbrain = 'drifter'",
    );
    let world = &mut scene.round.world;
    (1..=5)
        .filter(|&id| id != other)
        .for_each(|id| world.withdraw(id));
    let ball = &mut world.balls[other];
    let spec = Arc::make_mut(&mut ball.spec);
    spec.set_knobs(&[("aggression".into(), aggression)]);
    spec.equip(AbilityPlace::First, TUNING.library.guns().next().unwrap());
    (ball.stats.might, ball.stats.toughness, ball.haul) = (1.0, TUNING.raid.health, 0.0);
    world.place(other, vec2(x, y));
    scene.round.minds = Minds::new(world, scene.round.minds.dice().clone());
    scene
}

fn doing(scene: &Scene, id: usize) -> Action {
    scene.round.minds.get(id).unwrap().action
}

fn hurt(scene: &mut Scene, id: usize, health: f32) -> &mut Scene {
    scene.round.world.balls[id].damage = TUNING.raid.health * (1.0 - health);
    scene
}

#[test]
fn painting_a_cache_takes_its_haul_which_counts_only_after_nine_seconds_in_a_portal() {
    let mut scene = raid(MAP, RAIDER, 0.0, 20.5, 2.5);
    scene.round.world.withdraw(RAIDER);
    assert_eq!(
        scene
            .put(0, 2.5, 3.5)
            .hold(0.7, push(1.0, 0.0))
            .player()
            .haul,
        0.5
    );
    scene
        .put(0, 29.5, 9.5)
        .wait(8.0)
        .put(0, 25.5, 9.5)
        .wait(0.1)
        .put(0, 29.5, 9.5)
        .wait(8.9);
    assert_eq!(
        (scene.round.outcome, scene.round.status().banked),
        (Outcome::Running, 0.0),
        "stepping out starts it again"
    );
    assert_eq!(
        (scene.wait(0.2).round.outcome, scene.round.status().banked),
        (Outcome::Won, 0.5)
    );
}

#[test]
fn still_being_there_at_360_seconds_loses_the_haul() {
    let mut scene = raid(MAP, RAIDER, 0.0, 20.5, 2.5);
    scene.round.world.withdraw(RAIDER);
    scene.round.world.balls[0].haul = 3.0;
    assert_eq!(
        (
            scene.wait(400.0).round.outcome,
            scene.round.seconds(),
            scene.round.status().banked
        ),
        (Outcome::Lost, 360.0, 0.0)
    );
}

#[test]
fn banked_haul_is_saved_and_raises_the_power_that_raiders_are_matched_to() {
    let home = Home::new();
    let folders = Folders::within(&home.path(""));
    [folders.progress(), folders.progress()]
        .iter_mut()
        .for_each(|copy| copy.change(|it| it.note_game(rolly::level::ModeKind::Raid, 15.0)));
    let power = TUNING.raid.power(folders.progress().banked());
    let round = Round::with(
        &parse(&file(MAP, "mode = 'raid'")).unwrap(),
        &TUNING,
        Setup {
            power,
            ..Setup::default()
        },
    );
    assert_eq!(
        (
            power,
            round.world.balls[0].stats.toughness,
            round.world.balls.len()
        ),
        (2.0, 26.0, 6)
    );
    assert!(
        round.world.balls[1..]
            .iter()
            .all(|it| (1.24..=2.5).contains(&it.stats.might)
                && it.stats.toughness == 13.0 * it.stats.might)
    );
}

#[test]
fn a_gun_fires_in_bursts_with_a_reload_and_its_shots_shove_hurt_and_paint() {
    let mut scene = raid(MAP, RAIDER, 0.0, 6.5, 1.5);
    scene.round.world.balls[RAIDER].stats.thrust = 0.0;
    let fire = Control {
        abilities: [true, false],
        aim: vec2(1.0, 0.0),
        ..Control::default()
    };
    let shots = when!(scene.hold(2.5, fire), Used { ball: 0, .. });
    let gaps: Vec<u32> = shots
        .windows(2)
        .map(|pair| ticks(pair[1] - pair[0]))
        .collect();
    assert_eq!(gaps, [31, 31, 31, 156, 31]);
    assert!(
        scene.ball(RAIDER).health() < 0.96
            && scene.ball(RAIDER).pos.x > 6.7
            && when!(scene, Painted { ball: 0, .. }).len() > 1
    );
}

#[test]
fn no_shot_comes_before_the_aim_delay_and_shots_lead_a_moving_player() {
    let mut scene = raid(MAP, RAIDER, 0.9, 8.5, 7.5);
    assert!(scene.put(0, 5.5, 2.5).until(2.0, push(0.5, 0.0), |scene| {
        !scene.round.world.shots.is_empty()
    }));
    assert!(
        (0.5..0.75).contains(&scene.round.seconds()),
        "{}",
        scene.round.seconds()
    );
    let (shot, player) = (scene.round.world.shots[0], scene.player().pos);
    assert!(
        (player - shot.pos).perp(&shot.vel) > 0.0
            && saw!(scene.hold(0.6, push(0.5, 0.0)), Knocked { ball: 0, .. })
    );
}

#[test]
fn the_brave_fight_at_their_guns_range_the_hurt_back_off_and_the_timid_flee() {
    let distance = |scene: &Scene| (scene.ball(RAIDER).pos - scene.player().pos).norm();
    let mut brave = raid(MAP, RAIDER, 0.9, 14.5, 7.5);
    assert_eq!(
        doing(brave.put(0, 12.5, 7.5).hold(2.0, Control::stop()), RAIDER),
        Action::Fight
    );
    assert!((3.5..6.0).contains(&distance(&brave)));
    assert_eq!(
        doing(
            hurt(&mut brave, RAIDER, 0.55).hold(2.5, Control::stop()),
            RAIDER
        ),
        Action::BackOff
    );

    let mut timid = raid(MAP, RAIDER, 0.0, 14.5, 7.5);
    assert_eq!(
        doing(timid.put(0, 12.5, 7.5).wait(0.5), RAIDER),
        Action::Flee
    );
    assert!(distance(timid.wait(1.0)) > 7.0 && !saw!(timid, Used { .. }));

    let mut outmatched = raid(MAP, RAIDER, 0.4, 14.5, 7.5);
    outmatched.round.world.balls[RAIDER].stats.might = 0.62;
    assert_eq!(
        doing(outmatched.put(0, 12.5, 7.5).wait(0.5), RAIDER),
        Action::Flee
    );
}

#[test]
fn wildlife_sees_only_ahead_and_not_through_walls_and_a_raider_flees_it() {
    let mut scene = raid(
        &MAP.replacen("#.......", "#......H", 1),
        RAIDER,
        0.9,
        25.5,
        2.5,
    );
    scene.put(6, 15.5, 14.5).round.world.balls[6].facing = vec2(0.0, -1.0);
    let mut sees = |x, y| {
        let world = &scene.put(0, x, y).round.world;
        world.sees(&world.balls[6], &world.balls[0])
    };
    assert_eq!(
        [
            sees(15.5, 10.5),
            sees(12.5, 14.5),
            sees(15.5, 7.5),
            sees(17.9, 12.2)
        ],
        [true, false, false, false]
    );
    assert_eq!(
        doing(
            scene.put(0, 1.5, 1.5).put(RAIDER, 15.5, 11.5).wait(0.4),
            RAIDER
        ),
        Action::Flee
    );
}

#[test]
fn a_raider_leaves_with_three_haul_or_when_hurt_and_clear() {
    let mut rich = raid(MAP, RAIDER, 0.9, 20.5, 5.5);
    rich.round.world.balls[RAIDER].haul = 3.0;
    assert!(
        rich.until(14.0, Control::stop(), |scene| saw!(
            scene,
            Left { ball: RAIDER, .. }
        )) && rich.round.seconds() > 9.0
    );
    assert_eq!(rich.round.status().standings[0].score, 300);

    let mut wounded = raid(MAP, RAIDER, 0.9, 14.5, 7.5);
    assert_eq!(
        doing(
            hurt(wounded.put(0, 12.5, 7.5), RAIDER, 0.25).wait(0.3),
            RAIDER
        ),
        Action::Flee
    );
    assert_eq!(
        doing(wounded.put(0, 1.5, 1.5).wait(4.0), RAIDER),
        Action::Flee
    );
    assert_eq!(doing(wounded.wait(1.2), RAIDER), Action::Exit);
}

#[test]
fn only_the_timid_abandon_boarding_when_hurt() {
    for (aggression, expected) in [(0.3, Action::Flee), (0.9, Action::Exit)] {
        let mut scene = raid(MAP, RAIDER, aggression, 30.5, 9.5);
        scene.round.world.balls[RAIDER].haul = 3.0;
        assert_eq!(
            doing(
                hurt(scene.wait(2.0).put(0, 25.5, 9.5), RAIDER, 0.52).wait(0.3),
                RAIDER
            ),
            expected
        );
    }
}

#[test]
fn a_broken_keybearer_drops_its_haul_and_the_key_for_the_player_to_take_and_use() {
    let mut scene = raid(MAP, KEYBEARER, 0.9, 2.6, 1.5);
    scene.round.world.balls[KEYBEARER].haul = 2.0;
    assert!(saw!(
        hurt(&mut scene, KEYBEARER, 0.05).hold(0.1, dash(1.0, 0.0)),
        Broke {
            ball: KEYBEARER,
            ..
        }
    ));
    assert!(scene.roll_to(2.7, 1.6).player().haul == 2.0 && scene.player().has_key);
    assert!(saw!(scene.put(0, 17.5, 12.5).wait(10.1), Opened { .. }));
}

#[test]
fn the_keybearer_opens_the_vault_unless_it_is_denied_or_gives_up() {
    let opened = |scene: &Scene| {
        scene
            .log
            .iter()
            .any(|(_, event)| matches!(event, Event::Opened { .. }))
    };
    let mut alone = raid(MAP, KEYBEARER, 0.0, 25.5, 5.5);
    alone.round.world.balls[KEYBEARER].haul = 3.0;
    assert!(
        alone.until(14.0, Control::stop(), opened)
            && alone.round.status().banner == "The vault is open!"
    );
    assert!(
        alone
            .round
            .world
            .board
            .tiles()
            .find(|&tile| tile == Tile::Door)
            .count()
            == 0
            && alone.wait(3.0).ball(KEYBEARER).haul == 5.0
    );

    let mut denied = raid(MAP, KEYBEARER, 0.0, 17.5, 12.5);
    for _ in 0..70 {
        hurt(denied.put(0, 17.5, 11.3), 0, 1.0).wait(0.2);
    }
    assert!(
        !opened(&denied)
            && saw!(
                denied,
                Used {
                    ball: KEYBEARER,
                    ..
                }
            )
    );

    let mut beaten = raid(MAP, KEYBEARER, 0.0, 17.5, 12.5);
    assert!(
        saw!(
            hurt(beaten.wait(3.0), KEYBEARER, 0.3).wait(14.0),
            Left {
                ball: KEYBEARER,
                ..
            }
        ) && !opened(&beaten)
    );
    let mut late = raid(MAP, KEYBEARER, 0.0, 17.5, 12.5);
    late.round.world.tick = ticks(330.0);
    assert_eq!(doing(late.wait(0.5), KEYBEARER), Action::Exit);
}

#[test]
fn a_level_must_have_what_its_mode_needs_and_nothing_of_anothers() {
    let report = |map: &str, mode: &str| {
        parse(&file(map, &format!("mode = '{mode}'")))
            .unwrap_err()
            .to_string()
    };
    assert!(
        report("P.+", "raid").contains("a raid level needs a portal")
            && report("P.", "conquest").contains("needs a well")
    );
    assert!(
        report("P.*", "campaign").contains("a portal does nothing in this mode")
            && report("P=W", "conquest").contains("no ring")
    );
}
