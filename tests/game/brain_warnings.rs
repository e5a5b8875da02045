//! The warnings about brain rows that load, but cannot do what they seem meant to.

use rolly::text::Source;

use crate::scene::{GAME_DATA, assert_says, level_text, load_data};
use crate::support::home::Home;

/// The headlines of the warnings about a level of `mode` whose hunters, which have needs, have
/// these brain `rows`.
fn brain_warnings(mode: &str, rows: &str) -> Vec<String> {
    let keys = format!("mode = '{mode}'\n[legend.H]\nbrain = 'own'\nneeds = true");
    warnings_with_brain(&keys, rows)
}

/// The headlines of the warnings about a level with `keys`, beside a brain with these `rows`.
fn warnings_with_brain(keys: &str, rows: &str) -> Vec<String> {
    let sheet = format!("action,rank,input,curve,a,b\n{rows}");
    let brain = |name: &str| Some(Ok(Source::new(name, &sheet)));
    let level = Source::new("test.toml", &level_text("P.HHC", keys));
    let parsed = GAME_DATA.parse_level(&level, &brain).unwrap();
    parsed
        .warnings
        .list
        .iter()
        .map(|found| found.headline())
        .collect()
}

#[test]
fn a_threshold_that_its_input_never_reaches_gets_a_warning() {
    let home = Home::new();
    home.write(
        "health50.toml",
        include_str!("../fixtures/cases/health50.toml"),
    );
    home.write(
        "health50.csv",
        include_str!("../fixtures/cases/health50.csv"),
    );
    let ran = home.run("check health50.toml");
    ran.assert_succeeds();
    assert_says(&ran.err, "warning: health50.csv:2:21");
    assert_says(&ran.err, "`health` runs from 0 to 1");

    for (row, count) in [
        ("hunt,1,health,below,0.5", 0),
        ("hunt,1,health,below,0.5,0.6", 1),
        ("hunt,1,painted,ramp,20,80", 2),
        ("hunt,1,food,above,50", 0),
        ("hunt,1,food,bell,150,200", 1),
        ("hunt,1,health,between,0.8,0.2", 1),
        ("hunt,1,health,ramp,0.8,0.2", 0),
        ("hunt,1,health,above,1", 1),
        ("hunt,1,health,below,1", 0),
        ("hunt,1,health,below,0", 1),
        ("hunt,1,health,above,0", 0),
        // `sight` is 0, which switches the row off.
        ("hunt,1,player_distance,below,sight", 0),
        ("hunt,1,player_distance,below,1000", 0),
        ("hunt,1,player_distance,below,-1", 1),
        ("hunt,1,bravery,between,-1,100", 0),
    ] {
        assert_eq!(brain_warnings("campaign", row).len(), count, "{row}");
    }
}

#[test]
fn a_word_that_the_mode_has_no_use_for_gets_a_warning() {
    let rows = "rest,1\nexit,2,has_key\ncollect,3";
    let warnings = brain_warnings("campaign", rows);
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert_says(
        &warnings[0],
        "own.csv:3:1: row 3, column action: `exit` has no use",
    );
    assert_says(
        &warnings[1],
        "`has_key` has no use in campaign mode, only in raid",
    );
    assert_eq!(brain_warnings("turf", rows).len(), 2);
    assert_eq!(brain_warnings("raid", rows).len(), 0);
}

#[test]
fn a_word_that_no_ball_with_the_brain_can_use_gets_a_warning() {
    let rows = "hunt,1\nuse_first,2\nflee,3,hunger";
    let plain = "[legend.H]\nbrain = 'own'";
    let warnings = warnings_with_brain(plain, rows);
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert_says(&warnings[0], "without a `first` ability");
    assert_says(
        &warnings[1],
        "`hunger` has no use to a ball without `needs`",
    );

    let shared = format!("{plain}\n[legend.C]\nbrain = 'own'\nneeds = true\nfirst = 'bolt'");
    assert_eq!(warnings_with_brain(&shared, rows), [""; 0]);
}

#[test]
fn the_brains_that_a_mode_brings_on_are_checked_with_its_levels() {
    let sheet = "action,rank,input,curve,a\npaint,1\nflee,2,health,below,50";
    for (kind, mode) in [
        ("rival", "turf"),
        ("raider", "raid"),
        ("keybearer", "raid"),
        ("looter", "raid"),
        ("commander", "conquest"),
        ("follower", "conquest"),
    ] {
        let data = load_data(&[(&format!("brains/{kind}.csv"), sheet)]).unwrap();
        let warnings_in = |mode: &str| {
            let text = level_text("P....", &format!("mode = '{mode}'"));
            let level = Source::new("test.toml", &text);
            data.parse_level(&level, &|_| None).unwrap().warnings
        };
        assert_says(&warnings_in(mode).headline(), "50 is out of range");
        assert!(warnings_in("campaign").is_empty());
    }
}
