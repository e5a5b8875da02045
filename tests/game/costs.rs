//! Gates, nests and far goals on boards so large or crowded that their work must be spread out.

use rolly::grid::cell;
use rolly::sim::{BallId, ticks};
use rolly::text::Source;

use crate::scene::*;

/// Legend lines for a gate that opens once the player has painted a few tiles of a large board.
const EARLY_GATE: &str = "[legend.G]\nopens_at = 0.002";

/// A board large enough for its walls to be built in sections, if it has a gate.
fn large_room(glyphs: &[(usize, usize, char)]) -> String {
    room(70, 70, glyphs)
}

#[test]
fn a_ball_slides_along_a_wall_as_smoothly_across_sections_as_with_none() {
    let path_along_the_top_wall = |far_glyph| {
        let map = large_room(&[(1, 1, 'P'), (69, 69, far_glyph)]);
        let mut scene = Scene::new(&map, "");
        let mut path = Vec::new();
        for _ in 0..ticks(9.0) {
            scene.tick(push(1.0, -0.5));
            path.push(scene.player().pos);
        }
        path
    };
    let undivided = path_along_the_top_wall('#');
    let divided = path_along_the_top_wall('G');
    assert!(divided.last().unwrap().x > 50.0, "it crosses three joins");
    for (found, expected) in divided.into_iter().zip(undivided) {
        assert_vec2_near(found, expected, 0.01);
    }
}

#[test]
fn a_gate_at_the_edge_of_a_section_uncovers_the_wall_behind_it() {
    // The sections meet between columns 15 and 16.
    for gate in [15, 16] {
        let map = large_room(&[(1, 5, 'P'), (gate, 5, 'G'), (gate + 1, 5, '#')]);
        let mut scene = Scene::new(&map, EARLY_GATE);
        scene.hold(6.0, push(1.0, 0.0));
        assert_eq!(scene.player().cell(), cell(gate as i32, 5));
    }
}

#[test]
fn gates_all_over_a_large_board_open_a_few_to_a_tick_and_all_within_a_second() {
    let mut glyphs = vec![(1, 1, 'P')];
    for step in 1..=8 {
        glyphs.extend((1..=8).map(|row| (8 * step, 8 * row, 'G')));
    }
    let mut scene = Scene::new(&large_room(&glyphs), EARLY_GATE);
    scene.hold(4.0, push(1.0, 0.0));

    let times = times_of!(scene, Opened { .. });
    assert_eq!(times.len(), 64);
    assert!(
        times
            .chunk_by(f32::eq)
            .all(|in_a_tick| in_a_tick.len() <= 4)
    );
    assert!(times[63] - times[0] < 1.0);
}

#[test]
fn a_hunter_finds_the_way_through_a_gate_that_has_opened_on_a_large_board() {
    let mut glyphs = vec![(1, 1, 'P'), (60, 60, 'C'), (35, 10, 'G')];
    glyphs.extend((1..=70).map(|row| (35, row, '#')));
    let keys = format!("{EARLY_GATE}\n[legend.C]\nbrain = 'hunter'");
    let mut scene = Scene::new(&large_room(&glyphs), &keys);
    scene.hold(2.0, push(0.0, 1.0));
    assert!(saw!(scene, Opened { .. }));
    scene.wait_until(40.0, Scene::was_caught);
}

#[test]
fn a_ball_far_from_home_on_the_largest_board_finds_its_way_round_a_wall() {
    const GUARD: BallId = BallId(1);
    let mut glyphs = vec![(1, 1, 'P'), (200, 200, 'D')];
    glyphs.extend((195..=205).map(|row| (215, row, '#')));
    let map = room(510, 510, &glyphs);
    let level = Source::new("a.toml", &level_text(&map, "[legend.D]\nbrain = 'g'"));
    let brain = |name: &str| Some(Ok(Source::new(name, "action,rank\nguard,1")));
    let mut scene = Scene::from_level(&GAME_DATA.playable_level(&level, &brain).unwrap());
    scene.put(GUARD, 240.5, 200.5);
    scene.wait_until(60.0, |scene| scene.ball(GUARD).cell() == cell(200, 200));
}

#[test]
fn a_nest_waits_until_the_player_on_it_has_gone() {
    let map = room(9, 3, &[(1, 1, 'P'), (5, 2, '&')]);
    let mut scene = Scene::new(&map, "[legend.'&']\nevery = 1");
    scene.put(PLAYER, 5.5, 2.5).wait(3.5);
    assert!(!saw!(scene, Born { .. }));

    scene.put(PLAYER, 1.5, 1.5).wait(0.3);
    assert_eq!(times_of!(scene, Born { .. }).len(), 1);
}

#[test]
fn a_nest_of_balls_that_stay_put_hatches_them_side_by_side() {
    let map = room(9, 5, &[(1, 1, 'P'), (5, 3, '&')]);
    let keys = format!("[legend.'&']\nevery = 1\ncount = 5\n{NO_MOVE_NO_ATTACK}");
    let mut scene = Scene::new(&map, &keys);
    scene.wait(5.5);
    assert_eq!(times_of!(scene, Born { .. }), [1.0, 2.0, 3.0, 4.0, 5.0]);
    assert!(!saw!(scene, Hit { .. }));
}

#[test]
fn nests_that_hold_more_than_their_room_never_overfill_it() {
    let level = good_level(include_str!("../fixtures/cases/packed-nests-2000.toml"));
    let mut scene = Scene::from_level(&level);
    scene.wait(15.0);
    let balls = scene.world().balls_on_board().count();
    // The room has 100 tiles.
    assert!((20..200).contains(&balls), "{balls}");
}

#[test]
fn many_nests_that_fall_due_together_hatch_a_few_to_a_tick() {
    let mut glyphs = vec![(1, 1, 'P')];
    for column in 1..=10 {
        glyphs.extend((1..=10).map(|row| (3 * column, 3 * row, '&')));
    }
    let mut scene = Scene::new(&room(32, 32, &glyphs), "[legend.'&']\nevery = 1\ncount = 1");
    scene.wait(1.2);
    let times = times_of!(scene, Born { .. });
    assert_eq!(times.len(), 100);
    assert!(
        times
            .chunk_by(f32::eq)
            .all(|in_a_tick| in_a_tick.len() <= 16)
    );
}
