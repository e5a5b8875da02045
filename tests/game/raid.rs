//! Each rule of Raid, in a small scene.

use std::sync::LazyLock;

use rolly::grid::{Vec2, perpendicular, vec2};
use rolly::level::{ModeKind, Side};
use rolly::mode::{GameData, Outcome, Setup};
use rolly::round::Round;
use rolly::sim::{BallId, Cargo, Control, ticks};
use rolly::text::Problems;
use rolly::tuning::{AbilityPlace, Action, BallSpec, PerSlot, Tile};

use crate::scene::*;
use crate::support::home::Home;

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

/// Just outside the door (`|`) of the vault in [`MAP`].
const AT_VAULT_DOOR: Vec2 = vec2(17.5, 12.5);

/// The id of the first raider that a test adds, on a map with no wildlife (enemy balls).
const RAIDER: BallId = BallId(1);

/// Values of a raider's `aggression`.
const BRAVE: f32 = 0.9;
const TIMID: f32 = 0.0;

static WITHOUT_RAIDERS: LazyLock<GameData> =
    LazyLock::new(|| data_with("raid.toml", "raiders = 0"));

/// A raid on `map` with no computer raiders. Any `H` on the map is an enemy that cannot move.
fn empty_raid(map: &str) -> Scene {
    let level = good_level(&level_text(
        map,
        "mode = 'raid'\n[legend.H]\nthrust = 0\nbrain = 'drifter'",
    ));
    Scene::from_round(Round::new(&level, &WITHOUT_RAIDERS, 1, 1))
}

/// Spawns a rival of this `kind` at `pos`, with the first gun and a raider's base health. `change`
/// can adjust its spec first.
fn add_raider(
    scene: &mut Scene,
    kind: &BallSpec,
    pos: Vec2,
    change: impl FnOnce(&mut BallSpec),
) -> BallId {
    let library = &GAME_DATA.tuning.library;
    let spec = kind.derive(library, &mut Problems::default(), |spec| {
        spec.equip(AbilityPlace::First, library.guns().next().unwrap());
        spec.stats.toughness = GAME_DATA.raid.rules.health;
        change(spec);
    });
    scene.round.world.spawn(spec, Side::Team(1), pos)
}

/// A raid with the player and one raider, of this `aggression`, at `(x, y)`.
fn raid_with_raider(aggression: f32, x: f32, y: f32) -> Scene {
    let mut scene = empty_raid(MAP);
    add_raider(&mut scene, &GAME_DATA.raid.raider, vec2(x, y), |spec| {
        spec.set_knob("aggression", aggression)
    });
    scene
}

/// A raid with the player and the Keybearer, who is at `pos` with the vault's key and this much
/// `haul` (treasure).
fn raid_with_keybearer(haul: f32, pos: Vec2) -> Scene {
    let mut scene = empty_raid(MAP);
    add_raider(&mut scene, &GAME_DATA.raid.keybearer, pos, |_| {});
    give_haul(&mut scene, RAIDER, haul);
    give_key(&mut scene, RAIDER);
    scene
}

/// Sets how much haul (treasure) a ball carries.
fn give_haul(scene: &mut Scene, ball: BallId, haul: f32) {
    let cargo = Cargo {
        haul,
        ..scene.ball(ball).cargo
    };
    scene.round.world.set_cargo(ball, cargo);
}

fn give_key(scene: &mut Scene, ball: BallId) {
    let cargo = Cargo {
        has_key: true,
        ..scene.ball(ball).cargo
    };
    scene.round.world.set_cargo(ball, cargo);
}

/// The haul (treasure) that the players have carried out of this raid.
fn banked(scene: &Scene) -> f32 {
    scene.round.status().banked
}

/// Rolls the player over both tiles of the cache near the top left of `MAP`, which takes its haul.
fn paint_the_cache(scene: &mut Scene) {
    scene.put(PLAYER, 2.5, 3.5).hold(0.7, push(1.0, 0.0));
}

#[test]
fn painting_a_cache_takes_its_haul_which_counts_only_after_nine_seconds_in_a_portal() {
    /// The haul (treasure) in a `+` cache, from `legend.toml`.
    const CACHE_HAUL: f32 = 0.5;
    let mut scene = empty_raid(MAP);
    paint_the_cache(&mut scene);
    assert_eq!(scene.player().cargo.haul, CACHE_HAUL);

    // Wait in the portal, step out of it, and step back in. Each stay is just short of 9 s.
    scene.put(PLAYER, 29.5, 9.5).wait(8.0);
    scene.put(PLAYER, 25.5, 9.5).wait(0.1);
    scene.put(PLAYER, 29.5, 9.5).wait(8.9);
    assert_eq!(
        scene.outcome(),
        Outcome::Running,
        "stepping out restarts the count"
    );
    assert_eq!(banked(&scene), 0.0);

    scene.wait(0.2);
    assert_eq!(scene.outcome(), Outcome::Won);
    assert_eq!(banked(&scene), CACHE_HAUL);
}

#[test]
fn an_emptied_cache_is_bare_and_full_again_after_seventy_seconds() {
    /// The haul (treasure) in a `+` cache, from `legend.toml`.
    const CACHE_HAUL: f32 = 0.5;
    let mut scene = empty_raid(MAP);
    paint_the_cache(&mut scene);
    scene.put(PLAYER, 1.5, 1.5).wait(69.0);
    assert!(!saw!(scene, Regrew { .. }));

    scene.wait(1.0);
    paint_the_cache(&mut scene);
    assert_eq!(scene.player().cargo.haul, 2.0 * CACHE_HAUL);
}

#[test]
fn a_player_still_in_the_raid_at_360_seconds_loses_the_haul() {
    let mut scene = empty_raid(MAP);
    give_haul(&mut scene, PLAYER, 3.0);
    scene.wait(400.0);
    assert_eq!(scene.outcome(), Outcome::Lost);
    assert_eq!(scene.seconds(), 360.0);
    assert_eq!(banked(&scene), 0.0);
}

#[test]
fn banked_haul_is_saved_and_raises_the_power_that_raiders_are_matched_to() {
    /// Toughness at power 1: `health` in `raid.toml`.
    const BASE_TOUGHNESS: f32 = 13.0;
    let home = Home::new();
    let folders = home.folders();
    // Two copies of the game, open at once, each bank 15 haul (treasure carried out). The total is
    // `half_power_haul`, so the power is halfway from 1 to the most, which is 3.
    let running_copies = [folders.open_progress(), folders.open_progress()];
    for mut copy in running_copies {
        copy.change(|progress| progress.note_game(ModeKind::Raid, 15.0));
    }
    let power = GAME_DATA.raid.power(folders.open_progress().banked());
    assert_eq!(power, 2.0);

    let level = good_level(&level_text(MAP, "mode = 'raid'"));
    let round = Round::with_setup(
        &level,
        &GAME_DATA,
        Setup {
            power,
            ..Setup::default()
        },
    );
    let (player, raiders) = round.world.balls().split_first().unwrap();
    assert_eq!(player.stats.toughness, BASE_TOUGHNESS * power);
    // `raid.toml` asks for five raiders, each with 0.62 to 1.25 times the player's power.
    assert_eq!(raiders.len(), 5);
    for raider in raiders {
        assert!((1.24..=2.5).contains(&raider.stats.might));
        assert_eq!(raider.stats.toughness, BASE_TOUGHNESS * raider.stats.might);
    }
}

#[test]
fn a_gun_fires_in_bursts_with_a_reload_and_its_shots_shove_hurt_and_paint() {
    let mut scene = empty_raid(MAP);
    add_raider(&mut scene, &GAME_DATA.raid.raider, vec2(6.5, 1.5), |spec| {
        spec.set_knob("aggression", TIMID);
        spec.stats.thrust = 0.0;
    });
    let fire = Control {
        abilities: PerSlot {
            first: true,
            second: false,
        },
        aim: vec2(1.0, 0.0),
        ..Control::default()
    };
    scene.hold(2.5, fire);

    let shots = times_of!(scene, Used { ball: PLAYER, .. });
    let gaps: Vec<u32> = shots
        .windows(2)
        .map(|pair| ticks(pair[1] - pair[0]))
        .collect();
    // The gun is `steady`: four shots 0.26 s (31 ticks) apart, then 1.3 s (156 ticks) to reload.
    assert_eq!(gaps, [31, 31, 31, 156, 31]);
    // A shot takes 0.18 of the raider's 13 health, so this needs at least three hits.
    assert!(scene.ball(RAIDER).health() < 0.96);
    // The raider cannot move itself, so only the shots can have shoved it on from 6.5.
    assert!(scene.ball(RAIDER).pos.x > 6.7);
    assert!(times_of!(scene, Painted { ball: PLAYER, .. }).len() > 1);
}

#[test]
fn a_raider_takes_half_a_second_to_aim_and_its_shot_leads_a_moving_player() {
    let mut scene = raid_with_raider(BRAVE, 8.5, 7.5);
    scene.put(PLAYER, 5.5, 2.5);
    scene.hold_until(2.0, push(0.5, 0.0), |scene| {
        !scene.world().shots().is_empty()
    });
    // It aims for 0.5 s (`track`), after up to 0.2 s (`think`) in which it decides to fight.
    assert!(
        (0.5..0.75).contains(&scene.seconds()),
        "{}",
        scene.seconds()
    );

    let shot = scene.world().shots()[0];
    // A positive cross product means that the shot passes to the right, where the player is going.
    let is_aimed_ahead = (scene.player().pos - shot.pos).perp(&shot.vel) > 0.0;
    assert!(is_aimed_ahead);
    scene.hold(0.6, push(0.5, 0.0));
    assert!(saw!(scene, Knocked { ball: PLAYER, .. }));
}

#[test]
fn a_brave_raider_fights_at_its_guns_range_and_backs_off_when_hurt() {
    let mut scene = raid_with_raider(BRAVE, 14.5, 7.5);
    scene.put(PLAYER, 12.5, 7.5).hold(2.0, Control::stop());
    assert_eq!(scene.action(RAIDER), Action::Fight);
    // It began 2 tiles away, and has opened the gap to about 0.6 of its gun's range of 8.
    assert!((3.5..6.0).contains(&scene.distance_to(RAIDER)));

    // `raider.csv` backs off below 0.6 health, and flees only below 0.3.
    scene.set_health(RAIDER, 0.55).hold(2.5, Control::stop());
    assert_eq!(scene.action(RAIDER), Action::BackOff);
}

#[test]
fn a_timid_raider_flees_without_a_shot() {
    let mut scene = raid_with_raider(TIMID, 14.5, 7.5);
    scene.put(PLAYER, 12.5, 7.5).wait(0.5);
    assert_eq!(scene.action(RAIDER), Action::Flee);

    scene.wait(1.0);
    // It began 2 tiles away.
    assert!(scene.distance_to(RAIDER) > 7.0);
    assert!(!saw!(scene, Used { .. }));
}

#[test]
fn a_raider_that_would_fight_an_equal_flees_a_mightier_player() {
    // The player's might is 1, and 0.62 is the weakest that a raider can be. A raider fights if its
    // aggression, less the share by which its foe is mightier, is at least 0.1.
    for (might, expected) in [(1.0, Action::Fight), (0.62, Action::Flee)] {
        let mut scene = empty_raid(MAP);
        add_raider(
            &mut scene,
            &GAME_DATA.raid.raider,
            vec2(14.5, 7.5),
            |spec| {
                spec.set_knob("aggression", 0.4);
                spec.stats.might = might;
            },
        );
        scene.put(PLAYER, 12.5, 7.5).wait(0.5);
        assert_eq!(scene.action(RAIDER), expected, "might {might}");
    }
}

const WILDLIFE: BallId = BallId(1);

/// A raid with the player and one piece of wildlife: an enemy ball, which here cannot move.
fn raid_with_wildlife() -> Scene {
    empty_raid(&MAP.replacen("#.......", "#......H", 1))
}

/// Moves the player to `pos`, and returns whether the wildlife (the enemy ball) can see it there.
fn is_seen_at(scene: &mut Scene, pos: Vec2) -> bool {
    scene.put(PLAYER, pos.x, pos.y);
    let wildlife = scene.ball(WILDLIFE);
    scene
        .world()
        .sees(wildlife, wildlife.wits.vision(), scene.player())
}

#[test]
fn wildlife_sees_only_ahead_and_only_so_far() {
    // In a raid, wildlife (an enemy ball) sees 5.5 tiles, in a cone 100 degrees wide.
    let mut scene = raid_with_wildlife();
    let lookout = vec2(15.5, 4.5);
    scene.put(WILDLIFE, lookout.x, lookout.y);
    let ahead = scene.ball(WILDLIFE).facing;
    assert!(is_seen_at(&mut scene, lookout + ahead * 4.0));
    assert!(!is_seen_at(
        &mut scene,
        lookout + perpendicular(ahead) * 3.0
    ));
    assert!(!is_seen_at(&mut scene, lookout + ahead * 7.0));
}

#[test]
fn wildlife_does_not_see_through_walls() {
    let mut scene = raid_with_wildlife();
    let ahead = scene.ball(WILDLIFE).facing;
    // The player is straight ahead and in range, but a corner of the vault's wall is between.
    let vault_corner = vec2(16.5, 13.5);
    let lookout = vault_corner - ahead * 2.0;
    scene.put(WILDLIFE, lookout.x, lookout.y);
    assert!(!is_seen_at(&mut scene, vault_corner + ahead * 1.3));
}

#[test]
fn a_raider_flees_wildlife() {
    let mut scene = raid_with_wildlife();
    scene.put(WILDLIFE, 15.5, 9.5);
    let in_its_cone = scene.ball(WILDLIFE).pos + scene.ball(WILDLIFE).facing * 3.0;
    let raider = add_raider(&mut scene, &GAME_DATA.raid.raider, in_its_cone, |spec| {
        spec.set_knob("aggression", BRAVE)
    });
    assert_eq!(scene.wait(0.4).action(raider), Action::Flee);
}

#[test]
fn a_raider_with_three_haul_leaves_by_the_portal() {
    let mut scene = raid_with_raider(BRAVE, 20.5, 5.5);
    give_haul(&mut scene, RAIDER, 3.0);
    scene.hold_until(14.0, Control::stop(), |scene| {
        saw!(scene, Left { ball: RAIDER, .. })
    });
    assert!(scene.seconds() > 9.0, "boarding alone takes 9 s");
    // Each haul (treasure) that is carried out scores 100.
    assert_eq!(scene.round.status().standings[0].score, 300);
}

#[test]
fn a_badly_hurt_raider_flees_and_heads_for_the_exit_once_no_threat_is_in_sight() {
    // `raider.csv` flees below 0.3 health, until no threat has been in sight for 4.5 s.
    let mut scene = raid_with_raider(BRAVE, 14.5, 7.5);
    scene
        .put(PLAYER, 12.5, 7.5)
        .set_health(RAIDER, 0.25)
        .wait(0.3);
    assert_eq!(scene.action(RAIDER), Action::Flee);

    // The player goes out of sight, and those 4.5 s end in the second wait.
    scene.put(PLAYER, 1.5, 1.5).wait(4.0);
    assert_eq!(scene.action(RAIDER), Action::Flee);
    assert_eq!(scene.wait(1.2).action(RAIDER), Action::Exit);
}

#[test]
fn only_a_timid_raider_gives_up_waiting_in_the_portal_when_hurt() {
    // In `raider.csv`, a raider leaves the portal if it sees a player while its bravery (here, its
    // aggression) is below 0.5 and its health is below 0.55.
    for (aggression, expected) in [(0.3, Action::Flee), (BRAVE, Action::Exit)] {
        let mut scene = raid_with_raider(aggression, 30.5, 9.5);
        // It starts on the portal, with enough haul (treasure) to want to leave.
        give_haul(&mut scene, RAIDER, 3.0);
        scene.wait(2.0);
        scene
            .put(PLAYER, 25.5, 9.5)
            .set_health(RAIDER, 0.52)
            .wait(0.3);
        assert_eq!(scene.action(RAIDER), expected);
    }
}

#[test]
fn a_broken_keybearer_drops_its_haul_and_the_key_for_the_player_to_take_and_use() {
    let beside_the_player = vec2(2.6, 1.5);
    let mut scene = raid_with_keybearer(2.0, beside_the_player);
    scene.set_health(RAIDER, 0.05).hold(0.1, dash(1.0, 0.0));
    assert!(saw!(scene, Broke { ball: RAIDER, .. }));

    scene.roll_to(2.7, 1.6);
    assert_eq!(
        scene.player().cargo,
        Cargo {
            haul: 2.0,
            has_key: true
        }
    );

    // Unlocking takes ten seconds at the vault's door.
    scene
        .put(PLAYER, AT_VAULT_DOOR.x, AT_VAULT_DOOR.y)
        .wait(10.1);
    assert!(saw!(scene, Opened { .. }));
}

#[test]
fn the_keybearer_opens_the_vault_and_loots_it() {
    const CARRIED_HAUL: f32 = 3.0;
    /// The haul (treasure) in the vault's `Y` cache, from `legend.toml`.
    const VAULT_HAUL: f32 = 2.0;
    let far_from_the_player = vec2(25.5, 5.5);
    let mut scene = raid_with_keybearer(CARRIED_HAUL, far_from_the_player);

    // The player stands still, while the Keybearer, a computer raider, goes to the vault.
    scene.hold_until(14.0, Control::stop(), |scene| saw!(scene, Opened { .. }));
    assert_eq!(scene.round.status().banner.unwrap(), "The vault is open!");
    assert!(!scene.board().tiles().values().contains(&Tile::Door));
    scene.wait(3.0);
    assert_eq!(scene.ball(RAIDER).cargo.haul, CARRIED_HAUL + VAULT_HAUL);
}

#[test]
fn the_keybearer_cannot_open_the_vault_with_a_player_close_and_fights_instead() {
    let mut scene = raid_with_keybearer(0.0, AT_VAULT_DOOR);
    // Keep the player beside the vault's door, and alive, for longer than unlocking takes.
    while scene.seconds() < 14.0 {
        scene
            .put(PLAYER, 17.5, 11.3)
            .set_health(PLAYER, 1.0)
            .wait(0.2);
    }
    assert!(!saw!(scene, Opened { .. }));
    assert!(saw!(scene, Used { ball: RAIDER, .. }));
}

#[test]
fn a_badly_hurt_keybearer_leaves_without_opening_the_vault() {
    let mut scene = raid_with_keybearer(0.0, AT_VAULT_DOOR);
    // It starts at the vault's door, and is hurt 3 s into the 10 s of unlocking. `keybearer.csv`
    // gives up below 0.35 health.
    scene.wait(3.0).set_health(RAIDER, 0.3).wait(14.0);
    assert!(saw!(scene, Left { ball: RAIDER, .. }));
    assert!(!saw!(scene, Opened { .. }));
}

#[test]
fn the_keybearer_gives_up_on_the_vault_after_330_seconds() {
    // The time is a row of `keybearer.csv`. With no thrust, it never reaches the vault before then.
    let mut scene = empty_raid(MAP);
    add_raider(
        &mut scene,
        &GAME_DATA.raid.keybearer,
        vec2(25.5, 5.5),
        |spec| spec.stats.thrust = 0.0,
    );
    give_key(&mut scene, RAIDER);
    assert_eq!(scene.wait(329.5).action(RAIDER), Action::Unlock);
    assert_eq!(scene.wait(1.0).action(RAIDER), Action::Exit);
}
