//! How a ball moves.

use proptest::prelude::*;
use rolly::grid::{Cell, crossings, heading, vec2};
use rolly::mode::Outcome;
use rolly::sim::{Control, Strike};

use crate::scene::*;
use crate::support::fuzz::{FULL_TURN, seeded_cases};

/// Tiles a second at full stick: the player's thrust of 18, over its damping of 2.
const TOP_SPEED: f32 = 9.0;

/// The player alone, at the left end of a long room.
fn runway() -> Scene {
    Scene::new(&room(80, 3, &[(1, 2, 'P')]), "")
}

/// The speed that the player reaches with the stick held to the right at this tilt.
fn settled_speed(stick: f32) -> f32 {
    runway().hold(5.0, push(stick, 0.0)).player().vel.x
}

#[test]
fn a_half_pushed_stick_gives_half_the_speed() {
    assert_f32_near(settled_speed(1.0), TOP_SPEED, 0.01);
    assert_f32_near(settled_speed(0.5), 0.5 * TOP_SPEED, 0.01);
    assert_f32_near(settled_speed(0.1), 0.1 * TOP_SPEED, 0.01);
}

#[test]
fn the_stick_accelerates_from_the_first_tick_and_cannot_reverse_the_ball_at_once() {
    let mut scene = runway();
    scene.tick(push(1.0, 0.0));
    // One tick of a thrust of 18 gives 18 / 120, and a damping of 2 divides that by 1 + 2 / 120.
    assert_vec2_near(scene.player().vel, vec2(18.0 / 122.0, 0.0), 1e-5);

    // From the top speed of 9, a fifth of a second of full reverse still leaves about 3.
    scene.hold(3.0, push(1.0, 0.0));
    scene.hold(0.2, push(-1.0, 0.0));
    assert!(scene.player().vel.x > 2.5);
}

/// Tiles that the player takes to stop from top speed, with the brake held from 0 to 1.
fn stopping_distance(brake: f32) -> f32 {
    let braking = Control {
        brake,
        ..Control::default()
    };
    let mut scene = runway();
    scene.hold(3.0, push(1.0, 0.0));
    let braked_at = scene.player().pos.x;
    scene.hold(4.0, braking);
    scene.player().pos.x - braked_at
}

#[test]
fn the_brake_shortens_a_stop_in_proportion() {
    // A stop takes speed / (damping + brake) tiles. With a speed of 9, a damping of 2 and a full
    // brake of 9, these three come to 4.5, 1.38 and 0.82.
    assert!(stopping_distance(0.0) > 4.4);
    assert!((1.2..1.5).contains(&stopping_distance(0.5)));
    assert!(stopping_distance(1.0) < 0.85);
}

#[test]
fn a_dash_gives_a_burst_of_speed_and_has_a_cooldown() {
    let mut scene = runway();
    scene.tick(dash(0.0, 0.0));
    let strike = scene.player().strike;
    assert_eq!(strike, Strike::Ready, "with no direction, the dash is kept");

    scene.tick(dash(1.0, 0.0));
    // A dash adds 8 tiles a second, and one tick of damping takes a little off.
    assert!(scene.player().vel.x > 7.9);

    scene.hold(2.0, dash(1.0, 0.0));
    let dashes = times_of!(scene, Dashed { .. });
    assert_eq!(dashes.len(), 2, "{dashes:?}");
    // A dash lasts 0.28 s, and its cooldown 0.9 s.
    assert_f32_near(dashes[1] - dashes[0], 1.18, 0.03);
}

#[test]
fn a_fall_costs_a_life_keeps_the_paint_and_returns_the_ball_shielded() {
    /// From `rules.toml`.
    const RESPAWN_SECONDS: f32 = 1.4;
    /// From `rules.toml`.
    const LIVES: u32 = 3;
    let map = "
        #######
        #P....
        #.....
        #######";
    let mut scene = Scene::new(map, "");
    scene.hold_until(3.0, push(1.0, 0.0), |scene| !scene.player().on_board());
    scene.wait(1.5);

    let fell_at = times_of!(scene, Fell { ball: PLAYER, .. })[0];
    let returned_at = times_of!(scene, Returned { ball: PLAYER, .. })[0];
    assert_f32_near(returned_at - fell_at, RESPAWN_SECONDS, 0.01);
    assert_eq!(scene.lives(), LIVES - 1);
    assert_eq!(scene.board().painted(), 5, "the whole top row");
    let player = scene.player();
    assert_eq!(player.pos, vec2(4.5, 1.5), "one tile back from the brink");
    assert!(player.shielded_until > scene.now());

    // Keep rolling off the edge, until the other lives are gone too.
    scene.hold(9.0, push(1.0, 0.0));
    assert_eq!(scene.outcome(), Outcome::Lost);
}

const PILLARS: &str = "
    ############
    #P...#.....#
    #..#...##..#
    #...#..#...#
    #.#......#.#
    #....##....#
    #..........###
    #..........=.#
    ##############";

/// Runs one tick with dash held and the stick at `angle` radians. Checks that every tile that the
/// player crossed is ground, not wall, and has been painted.
fn assert_dash_skips_nothing(scene: &mut Scene, angle: f32) {
    let way = heading(angle);
    let from = scene.player().pos;
    scene.tick(dash(way.x, way.y));
    let to = scene.player().pos;

    let board = scene.board();
    assert!(board.tile(Cell::at(to)).is_ground(), "at {to:?}");
    for (at, _) in crossings(from, to) {
        assert!(board.tile(at).is_ground(), "{at:?}: {from:?} to {to:?}");
        assert!(!board.needs_paint(at), "{at:?}: {from:?} to {to:?}");
    }
}

/// Start positions for the player, at the middle of each wall of a 50 by 50 room. They are in the
/// order of `Cell::SIDES`: right, bottom, left, top.
const AGAINST_A_WALL: [(usize, usize, char); 4] =
    [(50, 25, 'P'), (25, 50, 'P'), (1, 25, 'P'), (25, 1, 'P')];

proptest! {
    #![proptest_config(seeded_cases(40))]

    #[test]
    fn at_any_speed_no_tile_is_skipped_and_no_wall_is_passed(
        thrust in 10.0..500.0f32,
        damping in 0.0..3.0f32,
        radius in 0.1..0.45f32,
        angles in prop::collection::vec(0.0..FULL_TURN, 12),
    ) {
        let legend = format!(
            "[legend.P]\nthrust = {thrust}\ndamping = {damping}\nradius = {radius}\nburst = 60"
        );
        let mut scene = Scene::new(PILLARS, &legend);
        for angle in angles {
            for _ in 0..30 {
                assert_dash_skips_nothing(&mut scene, angle);
            }
        }
    }

    /// `lean` is the angle in radians between the stick and the wall.
    #[test]
    fn a_ball_sliding_along_a_wall_never_snags(
        lean in 0.1..1.3f32,
        side in 0..4usize,
        clockwise: bool,
    ) {
        let quarter_turns = if clockwise { 1 } else { 3 };
        // `corner` converts a step between cells to a vector.
        let into_wall = Cell::SIDES[side].corner();
        let along_wall = Cell::SIDES[(side + quarter_turns) % 4].corner();
        let stick = along_wall * lean.cos() + into_wall * lean.sin();

        let mut scene = Scene::new(&room(50, 50, &[AGAINST_A_WALL[side]]), "");
        let mut speed = 0.0;
        for _ in 0..300 {
            scene.tick(Control::push(stick));
            let new_speed = scene.player().vel.dot(&along_wall);
            prop_assert!(new_speed > speed);
            speed = new_speed;
        }
        // Only the part of the stick that lies along the wall drives the ball.
        assert_f32_near(speed, TOP_SPEED * lean.cos(), 0.1);
    }
}
