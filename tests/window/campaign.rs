//! Clearing a real level with a pad, steered by what the trace says.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use rolly::grid::{Cell, Vec2};
use rolly::level::{Level, ModeKind};
use rolly::mode::GameData;
use rolly::storage::LevelFile;
use rolly::tuning::Tile;

use crate::rig::Rig;
use crate::rig::picture::INTENT;
use crate::rig::trace::TracedBall;

/// Many times what the level takes.
const TIME_LIMIT: Duration = Duration::from_secs(180);

#[test]
fn a_pad_clears_the_first_level_with_the_overlay_on_and_goes_to_the_next() {
    let file = &LevelFile::built_in(ModeKind::Campaign)[0];
    let level = file.load(&GameData::built_in()).unwrap().level;
    let mut rig = Rig::new("play 1-1 --overlay --trace trace.jsonl");
    rig.plug_before_start(1);
    rig.start();
    rig.wait_until_playing();
    assert!(rig.pixels_of(INTENT) > 50, "the overlay is not on");

    paint_every_tile(&mut rig, &level);
    rig.release_stick(1);
    rig.wait_until_stopped();
    assert_eq!(rig.trace().newest().painted, level.paintable());

    rig.wait_for_dialog("the results");
    rig.tap("A");
    rig.wait_for_tick("the next level", |line| line.painted == 1);
}

fn paint_every_tile(rig: &mut Rig, level: &Level) {
    let mut bare: BTreeSet<Cell> = level.tiles.find(|&tile| tile == Tile::Floor).collect();
    let mut ticks_seen = 0;
    let deadline = Instant::now() + TIME_LIMIT;
    loop {
        rig.wait_until("the next tick", |rig| rig.trace().ticks() > ticks_seen);
        let trace = rig.trace();
        for line in &trace.lines()[ticks_seen..] {
            for painted in line.events.iter().filter_map(|event| event.cell) {
                bare.remove(&painted);
            }
        }
        ticks_seen = trace.ticks();
        if bare.is_empty() {
            return;
        }
        assert!(Instant::now() < deadline, "{bare:?} are still bare");

        let ball = trace.newest().player();
        if let Some(next) = first_step_to_any(&bare, Cell::at(ball.pos), level) {
            let stick = stick_towards(next, ball);
            rig.step(&format!("stick 1 {} {}", stick.x, -stick.y));
        }
    }
}

/// The neighbour of `start` that begins the shortest way to one of `goals`.
fn first_step_to_any(goals: &BTreeSet<Cell>, start: Cell, level: &Level) -> Option<Cell> {
    struct Way {
        first_step: Cell,
        end: Cell,
    }
    let mut ways = VecDeque::from(start.neighbours().map(|step| Way {
        first_step: step,
        end: step,
    }));
    let mut visited = BTreeSet::new();
    while let Some(Way { first_step, end }) = ways.pop_front() {
        if goals.contains(&end) {
            return Some(first_step);
        }
        let is_ground = level.tiles.get(end).is_some_and(|tile| tile.is_ground());
        if is_ground && visited.insert(end) {
            ways.extend(end.neighbours().map(|end| Way { first_step, end }));
        }
    }
    None
}

/// With y down.
fn stick_towards(goal: Cell, ball: TracedBall) -> Vec2 {
    /// Stick for each tile to go.
    const PULL: f32 = 0.9;
    /// Stick against each tile a second of speed, so that the ball does not overshoot.
    const DAMPING: f32 = 0.12;
    ((goal.centre() - ball.pos) * PULL - ball.vel * DAMPING).cap_magnitude(1.0)
}
