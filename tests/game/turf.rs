//! Growing, swallowing, gems and rivals.

use std::collections::BTreeSet;

use rolly::grid::{Vec2, vec2};
use rolly::level::Level;
use rolly::round::Round;
use rolly::sim::{BallId, Control, Loot, LootKind};
use rolly::tuning::Action;

use crate::scene::*;
use crate::support::home::Home;

const SECOND_PLAYER: BallId = BallId(1);
const THIRD_PLAYER: BallId = BallId(2);
const FOURTH_PLAYER: BallId = BallId(3);
/// `tile_score` in `turf.toml`.
const TILE_SCORE: u32 = 10;
/// The value of a gem that makes a ball as big as it can be.
const HUGE_GEM_POINTS: f32 = 9999.0;

/// A Turf level that is one large, empty room.
fn open_field() -> Level {
    good_level(&level_text(&room(30, 24, &[(1, 1, 'P')]), "mode = 'turf'"))
}

/// A Turf match for four people, so with no computer rivals. The second player is five tiles to the
/// right of the first, and the other two are far away.
fn arena() -> Scene {
    let mut scene = Scene::from_round(Round::new(&open_field(), &GAME_DATA, 4, 1));
    scene.put(PLAYER, 3.5, 3.5).put(SECOND_PLAYER, 8.5, 3.5);
    scene
        .put(THIRD_PLAYER, 29.5, 23.5)
        .put(FOURTH_PLAYER, 27.5, 23.5);
    scene
}

/// The number of tiles in the player's paint.
fn players_tiles(scene: &Scene) -> u32 {
    scene.board().held(PLAYERS_SIDE) as u32
}

/// The player's score from gems and swallows.
fn score_besides_paint(scene: &Scene) -> u32 {
    let standings = scene.round.status().standings;
    let standing = standings
        .iter()
        .find(|standing| standing.side == PLAYERS_SIDE)
        .unwrap();
    standing.score - TILE_SCORE * players_tiles(scene)
}

fn add_gem(scene: &mut Scene, pos: Vec2, value: f32) {
    scene.round.world.add_loot(Loot {
        kind: LootKind::Gem,
        pos,
        value,
    });
}

/// Grows the player: drops a gem of this `value` under it, and waits for the pick-up.
fn feed_player(scene: &mut Scene, value: f32) {
    add_gem(scene, scene.player().pos, value);
    scene.wait(0.02);
}

/// The scene after the player takes a gem of this value and rolls right for three seconds.
fn take_gem_and_roll_right(gem_value: f32) -> Scene {
    let mut scene = arena();
    scene.put(PLAYER, 2.5, 12.5);
    feed_player(&mut scene, gem_value);
    scene.hold(3.0, push(1.0, 0.0));
    scene
}

/// The mean width, in tiles, of the trail that the player has painted from the left wall.
fn width_of_trail(scene: &Scene) -> f32 {
    players_tiles(scene) as f32 / scene.player().pos.x
}

/// The top speed of a ball of this `size`, by `top_speed` and `size_toll` in `turf.toml`.
fn top_speed_at(size: f32) -> f32 {
    const TOP_SPEED: f32 = 8.0;
    const SPEED_LOST_PER_SIZE: f32 = 0.4;
    TOP_SPEED - SPEED_LOST_PER_SIZE * size
}

#[test]
fn a_small_ball_paints_one_row_and_a_tile_is_worth_ten() {
    let scene = take_gem_and_roll_right(0.0);
    // The whole score is ten for each painted tile, with nothing left over.
    assert_eq!(score_besides_paint(&scene), 0);
    // The ball is still growing a little as it paints, so its top speed depends on its size.
    let player = scene.player();
    assert_f32_near(player.vel.x, top_speed_at(player.size), 0.1);
    // One row, with room for the odd tile that it painted before the roll.
    assert!(width_of_trail(&scene) < 1.1);
}

#[test]
fn a_gem_scores_its_value() {
    let scene = take_gem_and_roll_right(HUGE_GEM_POINTS);
    assert_eq!(score_besides_paint(&scene), HUGE_GEM_POINTS as u32);
}

#[test]
fn the_biggest_ball_is_slower_and_paints_wider_than_a_small_one() {
    /// The size at which a ball stops growing. It starts at 1.
    const MAX_SIZE: f32 = 4.0;
    /// In tiles: the usual 0.38, times the square root of the size.
    const MAX_RADIUS: f32 = 0.76;
    let small = take_gem_and_roll_right(0.0);
    let big = take_gem_and_roll_right(HUGE_GEM_POINTS);
    assert_eq!(big.player().size, MAX_SIZE);
    assert_eq!(big.player().radius(), MAX_RADIUS);

    assert!(big.player().vel.x < small.player().vel.x);
    assert_f32_near(big.player().vel.x, top_speed_at(MAX_SIZE), 0.05);
    assert!(width_of_trail(&big) > 2.5 * width_of_trail(&small));
}

#[test]
fn a_ball_neither_swallows_nor_cracks_its_equal() {
    let mut scene = arena();
    scene.hold(1.0, dash(1.0, 0.0));
    assert!(saw!(scene, Hit { .. }));
    assert!(!saw!(scene, Swallowed { .. }));
    assert!(!saw!(scene, Cracked { .. }));
}

/// Has the player swallow the second player, and checks where the victim respawns. Returns the
/// score for the swallow, once the victim can be swallowed again.
fn swallow_second(scene: &mut Scene) -> u32 {
    scene
        .put(PLAYER, 3.5, 3.5)
        .put(SECOND_PLAYER, 5.5, 3.5)
        .wait(0.1);
    let before = score_besides_paint(scene);
    scene.log.clear();
    scene.hold_until(2.0, push(1.0, 0.0), |scene| {
        saw!(
            scene,
            Swallowed {
                ball: SECOND_PLAYER,
                by: PLAYER,
                ..
            }
        )
    });
    let gain = score_besides_paint(scene) - before;

    scene.hold_until(1.5, Control::stop(), |scene| {
        scene.ball(SECOND_PLAYER).on_board()
    });
    // A lost ball returns 7 to 14 tiles from the middle of the board, which is 32 by 26.
    let from_the_middle = scene.ball(SECOND_PLAYER).distance_to(vec2(16.0, 13.0));
    assert!((7.0..=14.0).contains(&from_the_middle));
    // Wait for the victim's respawn shield of 1.5 s to run out.
    scene.hold(1.6, Control::stop());
    gain
}

#[test]
fn a_bigger_ball_swallows_and_farming_one_victim_pays_less_and_less() {
    let mut scene = arena();
    // This gem takes the player to about size 1.7, well over the 1.15 needed to swallow.
    feed_player(&mut scene, 500.0);
    // A swallow scores 200 for each unit of the victim's size, which is a little over 1.
    let first = swallow_second(&mut scene);
    assert!((200..205).contains(&first), "{first}");
    // Each further swallow of the same victim is worth 0.4 of the last.
    let second = swallow_second(&mut scene);
    assert!((80..85).contains(&second), "{second}");
}

#[test]
fn the_biggest_ball_passes_a_gap_one_tile_wide() {
    // A wall runs down column 6. The gap is listed first, so it overrides the wall.
    let mut glyphs = vec![(1, 1, 'P'), (6, 12, '.')];
    for y in 1..=24 {
        glyphs.push((6, y, '#'));
    }
    let mut scene = Scene::with_players(&room(30, 24, &glyphs), "mode = 'turf'", 4);
    scene.put(PLAYER, 3.5, 12.5);
    feed_player(&mut scene, HUGE_GEM_POINTS);
    scene.hold(2.0, push(1.0, 0.0));
    assert!(scene.player().pos.x > 9.0, "well beyond the wall");
}

/// With three people, the last seat is a rival's.
const RIVAL: BallId = FOURTH_PLAYER;

/// A Turf match for three people and one computer rival.
fn field_with_a_rival() -> Scene {
    Scene::from_round(Round::new(&open_field(), &GAME_DATA, 3, 1))
}

#[test]
fn a_rival_remembers_a_threat_for_a_while() {
    let mut scene = field_with_a_rival();
    scene.put(PLAYER, 12.5, 12.5).put(RIVAL, 14.5, 12.5);
    feed_player(&mut scene, HUGE_GEM_POINTS);
    assert_eq!(scene.wait(0.4).action(RIVAL), Action::Flee);

    // The threat goes far away. A rival's `memory` is 1.2 s, which ends in the second wait.
    scene.put(PLAYER, 1.5, 23.5);
    assert_eq!(scene.wait(0.6).action(RIVAL), Action::Flee);
    assert_ne!(scene.wait(1.2).action(RIVAL), Action::Flee);
}

#[test]
fn a_rival_gives_up_a_gem_that_another_will_reach_first() {
    let mut scene = field_with_a_rival();
    scene.put(PLAYER, 2.5, 12.5).put(RIVAL, 20.5, 12.5);
    // The gem is valuable enough to cross the field for, but the player is nearer and heads for it.
    add_gem(&mut scene, vec2(10.5, 12.5), 900.0);
    scene.hold(0.5, push(1.0, 0.0));
    assert_ne!(scene.action(RIVAL), Action::Collect);

    // With the player out of the race, the same gem is worth going for.
    scene.put(PLAYER, 1.5, 23.5).wait(0.5);
    assert_eq!(scene.action(RIVAL), Action::Collect);
}

#[test]
fn a_row_added_to_rivals_csv_adds_a_rival() {
    let data = data_with("rivals.csv", "name,colour,speed\nZed,#123456,1.1");
    // With no people, all four seats go to rivals: the three built-in ones, and the new one.
    let (players, seed) = (0, 1);
    let standings = Round::new(&open_field(), &data, players, seed)
        .status()
        .standings;
    let names: BTreeSet<&str> = standings
        .iter()
        .map(|standing| standing.name.as_str())
        .collect();
    assert_eq!(
        names,
        BTreeSet::from(["GravityKid", "Nova", "VoidRider", "Zed"])
    );
}

#[test]
fn sim_gives_the_standings_from_the_leader_down() {
    // Nobody steers the player, so after the 120 s of a Turf match it is last of the four.
    let result = Home::new().json("sim shamrock");
    assert_eq!(result["seconds"], 120.0);
    assert_eq!(result["outcome"], "lost");

    let standings = result["standings"].as_array().unwrap();
    assert_eq!(standings.len(), 4);
    assert!(
        standings
            .iter()
            .rev()
            .is_sorted_by_key(|standing| standing["score"].as_u64().unwrap())
    );
    assert_eq!(standings[3]["name"], "Player 1");
}

#[test]
fn a_survey_counts_who_won_each_match() {
    let result = Home::new().json("sim shamrock --players 0 --runs 4");
    let winners = result["skills"][0]["winners"].as_object().unwrap();
    let wins: u64 = winners.values().map(|wins| wins.as_u64().unwrap()).sum();
    assert_eq!(wins, 4);
}

#[test]
fn a_shared_top_score_is_a_draw_that_nobody_won() {
    let home = Home::new();
    // Paint scores nothing, and the match ends before the first gem, so everyone stays on 0.
    home.write(
        "data/rolly/resources/turf.toml",
        "seconds = 1\ntile_score = 0",
    );
    assert_eq!(home.json("sim shamrock")["outcome"], "draw");

    let survey = &home.json("sim shamrock --players 0 --runs 3")["skills"][0];
    assert_eq!(survey["wins"], 0);
    assert!(survey["winners"].as_object().unwrap().is_empty());
}

#[test]
fn check_prove_plays_a_match_to_its_time_limit() {
    // Shamrock is a Turf level, and `turf.toml` gives a match 120 s.
    let ran = Home::new().run("check --prove shamrock");
    assert_says(&ran.out, "played out in 120.0 s");
}
