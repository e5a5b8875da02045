//! From the title screen to a record, a ghost and a replay, by each device alone.

use std::fs;

use crate::rig::Rig;

const LANE: &str =
    "name = 'Lane'\ngold = 30\nmap = '''\n##############\n#P...........#\n##############'''";
const PROGRESS: &str = "data/rolly/progress.json";
const SETTINGS: &str = "config/rolly/settings.json";
const GOLD: u32 = 0xffc93c;
const TIMELINE: u32 = 0x46e0ff;

fn at_title() -> Rig {
    let mut rig = Rig::new("", &[("data/rolly/levels/lane.toml", LANE)]);
    rig.run("plug 1").start();
    rig
}

#[test]
fn a_pad_finds_a_dropped_in_level_earns_a_medal_and_watches_the_run_after_a_kill() {
    let mut rig = at_title();
    rig.taps("UP UP UP A RIGHT A")
        .run("stick 1 1 0")
        .until("the record", |rig| rig.read(PROGRESS).contains("ticks"));
    rig.run("stick 1 0 0")
        .until("the medal", |rig| rig.pixels_of(GOLD) > 3000);
    assert_eq!(
        fs::read_dir(rig.path("data/rolly/replays"))
            .unwrap()
            .count(),
        1
    );

    rig.run("kill")
        .start()
        .taps("UP UP UP A RIGHT X")
        .until("the replay", |rig| rig.pixels_of(TIMELINE) > 7000);
    assert!(
        rig.taps("A A LEFT LEFT")
            .run("wait 0.3")
            .pixels_of(TIMELINE)
            < 3000,
        "it goes back to the start, paused"
    );
}

#[test]
fn the_ghost_shows_and_cannot_affect_play() {
    let mut rig = Rig::new("play lane.toml --trace trace.jsonl", &[("lane.toml", LANE)]);
    rig.start()
        .run("x keydown d")
        .until("the record", |rig| rig.read(PROGRESS).contains("ticks"))
        .run("x keyup d")
        .keys("r");
    rig.sees("the ghost reach the end", |line| {
        line["tick"].as_u64() > Some(300) && line["painted"] == 1
    });
    assert_eq!(rig.now()["balls"].as_array().unwrap().len(), 1);
    let shot = rig.shot();
    let lit = (1080..1130)
        .filter(|&x| shot.get_pixel(x, 369)[0] > 100)
        .count();
    assert!(lit > 20, "{lit}");
}

#[test]
fn the_keyboard_and_the_mouse_each_change_settings_and_a_pad_rebinds() {
    let mut rig = at_title();
    rig.keys("Up Up Return Right")
        .until("hard", |rig| rig.read(SETTINGS).contains("\"hard\""));
    rig.run("x mousemove 690 170; wait 0.2; x mousemove 695 172 click 1")
        .until("no ghost", |rig| {
            rig.read(SETTINGS).contains("\"ghost\": false")
        });
    rig.taps("UP UP A A RB").until("the binding", |rig| {
        rig.read(SETTINGS).contains("RightTrigger")
    });
    rig.taps("B B DOWN").run("tap 1 A; exits");
}
