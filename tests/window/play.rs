//! Playing with a pad and the keyboard, the overlay, and reloading.

use std::collections::BTreeSet;
use std::time::Instant;

use rolly::grid::Cell;
use rolly::storage::LevelFile;
use rolly::tuning::{Tile, Tuning};

use crate::rig::{Rig, vector};

const VELOCITY: u32 = 0x46e0ff;
const INTENT: u32 = 0xff6ec7;
const WARNING: u32 = 0xff6474;

/// A room with a tile down a side passage, so that it is not won by accident.
const ROOM: &str = "map = '''
##############
#.....P......#
#............#
#............#
######.#######
     #.=.#
     #####
'''
";

fn in_room(level: &str) -> Rig {
    Rig::new(
        "play room.toml --trace trace.jsonl",
        &[("room.toml", level)],
    )
}

#[test]
fn a_pad_clears_the_first_level_with_the_overlay_on_and_goes_to_the_next() {
    let level = LevelFile::built_in(rolly::level::ModeKind::Campaign)[0]
        .load(&Tuning::built_in())
        .unwrap()
        .level;
    let mut left: BTreeSet<Cell> = level.tiles.find(|&tile| tile == Tile::Floor).collect();
    let mut rig = Rig::new("play 1-1 --overlay --trace trace.jsonl", &[]);
    rig.run("plug 1").start().goes();
    assert!(rig.pixels_of(INTENT) > 50);

    let (started, mut read) = (Instant::now(), 0);
    while !left.is_empty() {
        assert!(started.elapsed().as_secs() < 180, "{left:?} are left");
        let ball = rig.now()["balls"][0].clone();
        let (pos, vel) = (vector(&ball["pos"]), vector(&ball["vel"]));
        for event in rig.lines[read..]
            .iter()
            .flat_map(|line| line["events"].as_array().unwrap())
        {
            left.remove(&Cell::at(
                vector(&event["cell"]).map(|it| if it.is_nan() { -1.0 } else { it }),
            ));
        }
        read = rig.lines.len();
        // The first step of the shortest way to any bare tile.
        let mut open = std::collections::VecDeque::from(
            Cell::at(pos).neighbours().map(|first| (first, first)),
        );
        let mut seen = BTreeSet::new();
        while let Some((at, first)) = open.pop_front() {
            if left.contains(&at) {
                let stick = ((first.centre() - pos) * 0.9 - vel * 0.12).cap_magnitude(1.0);
                rig.run(&format!("stick 1 {} {}; wait 0.02", stick.x, -stick.y));
                break;
            } else if level.tiles.get(at).is_some_and(|tile| tile.is_ground()) && seen.insert(at) {
                open.extend(at.neighbours().map(|next| (next, first)));
            }
        }
    }
    assert_eq!(
        rig.run("stick 1 0 0").stops().now()["painted"],
        level.paintable()
    );
    rig.run("wait 1.5; tap 1 A")
        .sees("the next level", |line| line["painted"] == 1);
}

#[test]
fn a_pad_plugged_in_late_is_analogue_dashes_brakes_and_rumbles() {
    let mut rig = in_room(ROOM);
    rig.start()
        .goes()
        .run("plug 1 series; wait 0.7; stick 1 0.12 -0.12; wait 0.5")
        .goes();
    assert!(
        rig.lines
            .iter()
            .all(|line| vector(&line["balls"][0]["stick"]).norm() == 0.0),
        "drift passed"
    );
    rig.run("stick 1 0 0.34")
        .sees_stick(0, 0.0, -0.2)
        .run("stick 1 -1 0; trigger 1 LT 1")
        .sees_stick(0, -1.0, 0.0);
    let braked = vector(&rig.run("wait 0.6").now()["balls"][0]["vel"]).x;
    assert!((-1.8..-1.0).contains(&braked), "{braked}");
    rig.run("trigger 1 LT 0; tap 1 A")
        .until("a dash", |rig| rig.count("dashed") == 1)
        .run("wait 1; rumbled 1");
}

#[test]
fn unplugging_the_pad_or_losing_the_focus_pauses() {
    let mut rig = in_room(ROOM);
    rig.run("plug 1")
        .start()
        .run("stick 1 -1 0")
        .sees_stick(0, -1.0, 0.0)
        .run("unplug 1")
        .stops();
    rig.run("plug 2; wait 0.7; tap 2 A")
        .goes()
        .sees_stick(0, 0.0, 0.0);
    assert_eq!(
        rig.count("dashed"),
        0,
        "the press that resumes does not dash"
    );
    rig.run("sh xdotool windowfocus $(xdotool search --maxdepth 0 '' | head -n 1)")
        .stops();
}

#[test]
fn the_keyboard_does_what_the_pad_does() {
    let mut rig = in_room(ROOM);
    rig.start()
        .run("x keydown a keydown Down")
        .sees_stick(0, -0.707, 0.707);
    rig.run("x keyup Down keydown Shift_L")
        .sees_stick(0, -0.4, 0.0)
        .run("x key space");
    rig.until("a dash", |rig| rig.count("dashed") == 1)
        .run("x keyup Shift_L keyup a key Escape")
        .stops();
    rig.run("x key Escape")
        .goes()
        .run("x key r")
        .sees("a fresh start", |line| line["painted"] == 1);
    rig.run("x key F3")
        .until("the overlay", |rig| rig.pixels_of(INTENT) > 50);
}

#[test]
fn the_overlay_shows_both_vectors_turns_them_freezes_and_steps() {
    let mut rig = in_room(&format!(
        "{}[legend.H]\nthrust = 0\ncommit = 0",
        ROOM.replacen("#...", "#H..", 1)
    ));
    rig.run("plug 1").start().goes();
    assert_eq!((rig.pixels_of(VELOCITY), rig.pixels_of(INTENT)), (0, 0));
    rig.run("tap 1 Y; stick 1 1 0")
        .until("both vectors", |rig| {
            rig.pixels_of(VELOCITY).min(rig.pixels_of(INTENT)) > 50
        });
    rig.run("tap 1 UP; tap 1 UP").sees("more intent", |line| {
        line["balls"][1]["aim"]["intent"][0] == 2.5
    });
    rig.run("tap 1 RS").until("the save", |rig| {
        rig.read("data/rolly/resources/aim.toml")
            .contains("intent_intensity = 2.5")
    });

    assert!(rig.run("tap 1 LB; tap 1 LB; wait 0.3").ticks_in(1.0) < 50);
    let frozen = rig.run("tap 1 X").stops().now()["tick"].as_u64().unwrap();
    assert_eq!(
        rig.run("tap 1 RB; wait 0.3").stops().now()["tick"],
        frozen + 1
    );
    rig.run("tap 1 Y").goes();
}

#[test]
fn a_saved_level_reloads_and_a_bad_one_shows_while_the_last_good_plays_on() {
    let mut rig = in_room(ROOM);
    rig.start()
        .goes()
        .write("room.toml", &ROOM.replace("#.....P", "#P....."));
    rig.sees("the new start", |line| line["balls"][0]["pos"][0] == 1.5);
    assert_eq!(rig.pixels_of(WARNING), 0);
    rig.write("room.toml", &ROOM.replace(".P", "?P"));
    rig.until("the problem", |rig| rig.pixels_of(WARNING) > 500)
        .goes();
    assert!(
        rig.read("stderr")
            .contains("room.toml:3:6: unknown glyph `?`")
    );
    rig.write("room.toml", ROOM);
    rig.sees("the mended level", |line| line["balls"][0]["pos"][0] == 6.5)
        .until("no problem", |rig| rig.pixels_of(WARNING) == 0);
}

#[test]
fn a_designers_resources_reload_while_the_game_runs() {
    let mut rig = in_room(ROOM);
    rig.start().goes().write(
        "data/rolly/resources/themes.toml",
        "dusk = { wall = '#20c040' }",
    );
    rig.until("green walls", |rig| rig.pixels_of(0x20c040) > 20_000)
        .write("data/rolly/resources/brains/hunter.csv", "oops");
    rig.until("the problem", |rig| rig.pixels_of(WARNING) > 500)
        .goes();
    assert!(rig.pixels_of(0x20c040) > 10_000);
}

#[test]
fn the_window_fills_any_size() {
    let mut rig = in_room(ROOM);
    rig.start();
    for (width, height) in [(701, 453), (1, 1), (1700, 1000)] {
        rig.run(&format!("resize {width} {height}"))
            .goes()
            .until("the new size", |rig| {
                let shot = rig.shot();
                let bright = shot.pixels().filter(|pixel| pixel[2] > 100).count() as u32;
                shot.dimensions() == (width, height) && (width == 1 || bright > width * height / 3)
            });
    }
}

#[test]
fn with_no_vulkan_driver_one_message_says_what_to_install() {
    let mut rig = Rig::with_environment(
        "",
        &[],
        &[("VK_ICD_FILENAMES", "/none"), ("VK_DRIVER_FILES", "/none")],
    );
    assert!(!rig.attempt("start; exits"));
    rig.until("the message", |rig| {
        rig.read("stderr").contains("error: cannot draw")
            && rig.read("stderr").contains("mesa-vulkan-drivers")
    });
}
