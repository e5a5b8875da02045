//! Four pads of one model, from the lobby to a rematch.

use serde_json::Value;

use crate::rig::{Rig, vector};

const READY: u32 = 0x5fe3a1;

#[test]
fn four_pads_join_play_lose_and_regain_their_balls_and_rematch() {
    let mut rig = Rig::new(
        "",
        &[(
            "data/rolly/resources/turf.toml",
            "seconds = 8\nswallow_ratio = 10",
        )],
    );
    rig.start()
        .run("plug 1; plug 2; plug 3; plug 4; wait 1")
        .taps("DOWN DOWN A");
    rig.run("tap 3 A; tap 1 A; tap 4 A; tap 2 A; tap 3 A; tap 1 A; tap 4 A; wait 1.3");
    assert!(
        (15_000..20_000).contains(&rig.pixels_of(READY)),
        "three are ready, and wait for the fourth"
    );
    rig.run("tap 2 A; wait 1.6; tap 1 A; stick 3 1 0; stick 1 0 1; stick 4 -1 0; stick 2 0 -1; wait 1.5");

    rig.run("unplug 1; unplug 4; wait 0.6; plug 4; plug 1; wait 1; tap 1 A; tap 4 A; stick 1 0.7 0.7; stick 4 -0.7 0.7; tap 3 START");
    rig.until("the end of the match", |rig| {
        rig.path("data/rolly/replays/last.rolly").exists()
    });
    let inputs = |rig: &Rig| {
        let file = flate2::read::GzDecoder::new(
            std::fs::File::open(rig.path("data/rolly/replays/last.rolly")).unwrap(),
        );
        serde_json::from_reader::<_, Value>(file).unwrap()["recipe"].clone()
    };
    let first = inputs(&rig);
    let held = |seat: usize| {
        first["inputs"][seat]
            .as_array()
            .unwrap()
            .iter()
            .map(|input| vector(&input[1]["stick"]).map(f32::round))
            .collect::<Vec<_>>()
    };
    for (seat, before, after) in [
        (0, [1.0, 0.0], [1.0, 0.0]),
        (1, [0.0, -1.0], [1.0, -1.0]),
        (2, [-1.0, 0.0], [-1.0, -1.0]),
        (3, [0.0, 1.0], [0.0, 1.0]),
    ] {
        assert!(
            held(seat).contains(&before.into()) && held(seat).last() == Some(&after.into()),
            "seat {seat}: {:?}",
            held(seat)
        );
    }
    rig.run("wait 1.6; tap 2 A").until("a rematch", |rig| {
        inputs(rig)["setup"]["seed"] != first["setup"]["seed"]
    });
}
