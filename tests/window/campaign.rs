//! Clearing a real level with a pad, steered by what the trace says.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use rolly::grid::{Cell, Vec2};
use rolly::level::{Level, ModeKind};
use rolly::mode::GameData;
use rolly::storage::LevelFile;
use rolly::tuning::Tile;

use crate::rig::pad::Pad;
use crate::rig::pad::PadButton::A;
use crate::rig::picture::INTENT_VECTOR_COLOUR;
use crate::rig::trace::TracedBall;
use crate::rig::{Rig, TRACE_FILE};

#[test]
fn a_pad_clears_the_first_level_with_the_overlay_on_and_goes_to_the_next() {
    /// The overlay's arrow for the player's stick (the intent) covers more pixels than this.
    const MIN_VECTOR_PIXELS: usize = 50;
    let file = &LevelFile::built_in(ModeKind::Campaign)[0];
    let level = file.load(&GameData::built_in()).unwrap().level;
    let mut rig = Rig::with_game_arguments(&["play", "1-1", "--overlay", "--trace", TRACE_FILE]);
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();
    rig.wait_until_playing();
    assert!(
        rig.pixels_of(INTENT_VECTOR_COLOUR) > MIN_VECTOR_PIXELS,
        "the overlay is not on"
    );

    paint_every_tile(&mut rig, &level);
    rig.release_stick(Pad::One);
    rig.wait_until_stopped();
    assert_eq!(rig.trace().newest().painted, level.paintable());

    rig.wait_for_dialog("the results");
    // Go on to the next level, which starts with only the player's tile painted.
    rig.tap_buttons(&[A]);
    rig.wait_for_tick("the next level", |line| line.painted == 1);
}

/// Steers the player with pad one until the trace (the game's log of each tick) has reported every
/// floor tile painted, always heading for the nearest unpainted tile.
fn paint_every_tile(rig: &mut Rig, level: &Level) {
    /// Many times what the level takes.
    const TIME_LIMIT: Duration = Duration::from_secs(180);
    let mut unpainted: BTreeSet<Cell> = level.tiles.find(|&tile| tile == Tile::Floor).collect();
    let mut ticks_seen = 0;
    let deadline = Instant::now() + TIME_LIMIT;
    loop {
        rig.wait_until("the next tick", |rig| rig.trace().ticks() > ticks_seen);
        let trace = rig.trace();
        for line in &trace.lines()[ticks_seen..] {
            // On this level, an event that names a cell is taken to be the painting of it.
            for painted in line.events.iter().filter_map(|event| event.cell) {
                unpainted.remove(&painted);
            }
        }
        ticks_seen = trace.ticks();
        if unpainted.is_empty() {
            return;
        }
        assert!(Instant::now() < deadline, "{unpainted:?} are still bare");

        let ball = trace.newest().player();
        if let Some(next) = first_step_to_any(&unpainted, Cell::at(ball.pos), level) {
            let stick = stick_towards(next, ball);
            // Skip `push_stick`, whose wait would slow the steering. A pad has y up.
            rig.driver_step(&format!("stick {} {} {}", Pad::One, stick.x, -stick.y));
        }
    }
}

/// The neighbour of `start` that begins the shortest path to any of `goals`, by breadth-first
/// search. `None` if no goal can be reached.
fn first_step_to_any(goals: &BTreeSet<Cell>, start: Cell, level: &Level) -> Option<Cell> {
    struct Route {
        first_step: Cell,
        end: Cell,
    }
    let mut routes = VecDeque::from(start.neighbours().map(|step| Route {
        first_step: step,
        end: step,
    }));
    let mut visited = BTreeSet::new();
    while let Some(Route { first_step, end }) = routes.pop_front() {
        if goals.contains(&end) {
            return Some(first_step);
        }
        let is_ground = level.tiles.get(end).is_some_and(|tile| tile.is_ground());
        if is_ground && visited.insert(end) {
            routes.extend(end.neighbours().map(|end| Route { first_step, end }));
        }
    }
    None
}

/// The stick, with y down, that steers `ball` to the centre of `goal`.
fn stick_towards(goal: Cell, ball: TracedBall) -> Vec2 {
    /// Stick tilt for each tile of distance to the goal.
    const PULL: f32 = 0.9;
    /// Opposing tilt for each tile a second of speed, so that the ball does not overshoot.
    const DAMPING: f32 = 0.12;
    ((goal.centre() - ball.pos) * PULL - ball.vel * DAMPING).cap_magnitude(1.0)
}
