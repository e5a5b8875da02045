//! A designer's own resources take the place of the built-in ones.

use rolly::level::Start;
use rolly::text::Source;
use rolly::tuning::{Action, Choice};

use crate::scene::*;
use crate::support::home::{FAILURE, Home};
use crate::support::samples::{brain_of, enemies};

/// The first choice of action in an enemy's brain.
fn first_choice(enemy: &Start) -> &Choice {
    &brain_of(&enemy.ball).choices[0]
}

#[test]
fn a_fraction_is_refused_where_a_key_counts_things() {
    let mistakes = [
        ("rules.toml", "lives = 2.9"),
        ("needs.toml", "cap = 1.5"),
        ("raid.toml", "raiders = 0.5"),
        ("conquest.toml", "most_followers = 3.2"),
        ("abilities.csv", "name,pellets\nscatter,2.5"),
    ];
    for (path, text) in mistakes {
        let problems = load_data(&[(path, text)]).unwrap_err();
        assert_says(&problems.to_string(), "is not a whole number");
    }
    // A whole number may still be written with a decimal point.
    assert_eq!(data_with("rules.toml", "lives = 2.0").tuning.rules.lives, 2);
}

#[test]
fn a_class_whose_knob_does_not_suit_its_brain_is_reported() {
    // A knob is a named number that a brain's cells can use. This brain takes its commit time from
    // `caution`, which the class makes negative.
    let files = [
        (
            "brains/commander.csv",
            "action,rank,commit\nclaim,1,caution",
        ),
        ("classes.csv", "name,caution\nLancer,-1"),
    ];
    let problems = load_data(&files).unwrap_err();
    assert_says(&problems.to_string(), "column commit: out of range");
}

#[test]
fn a_switch_may_be_a_word_or_a_number() {
    for (value, is_on) in [
        ("true", true),
        ("1", true),
        ("0.5", true),
        ("false", false),
        ("0", false),
    ] {
        let level = good_level(&level_text(
            "P.H",
            &format!("[legend.H]\nfragile = {value}"),
        ));
        assert_eq!(enemies(&level)[0].ball.stats.fragile, is_on, "{value}");
    }
}

#[test]
fn a_designers_sheet_replaces_a_brain_and_adds_a_personality() {
    let files = [
        ("brains/chaser.csv", "action;rank\nrest;1"),
        ("personalities.csv", "Name;Caution\nbold;0,5"),
    ];
    let data = load_data(&files).unwrap();
    let source = Source::new(
        "a.toml",
        &level_text("PCH", "[legend.H]\npersonality = 'bold'"),
    );
    let level = data.playable_level(&source, &|_| None).unwrap();

    let chaser = enemies(&level)[0];
    assert_eq!(first_choice(chaser).action, Action::Rest);
    let hunter = enemies(&level)[1];
    // A hunter's first brain row takes `caution` as the argument of its curve.
    let caution = first_choice(hunter).factors[0].arguments[0];
    assert_eq!(caution, 0.5);
}

#[test]
fn a_designers_own_resources_and_levels_are_used() {
    let home = Home::new();
    let map = room(40, 1, &[(1, 1, 'P'), (40, 1, 'Q')]);
    home.write("data/rolly/levels/mine.toml", level_text(&map, ""));
    home.write("go.csv", "seconds,x,y\n0,1,0");
    let ran = home.run("sim mine");
    ran.assert_fails(FAILURE, "unknown glyph `Q`");

    home.write("data/rolly/resources/legend.toml", "Q = { ball = 'post' }");
    home.write(
        "data/rolly/resources/balls.toml",
        "[post]\nbrain = 'drifter'\nthrust = 0\n[player]\nthrust = 36",
    );
    let result = home.json("sim mine --stick go.csv");
    // Twice the usual thrust gives a top speed of 18, so the 38 tiles to the post take about 2.1 s,
    // and speeding up costs 0.5 s more.
    let contact = result["first_contact"].as_f64().unwrap();
    assert!(
        (2.5..2.7).contains(&contact),
        "twice the usual speed gave {contact}"
    );

    // A misspelt key, and then a misspelt file name, are each reported.
    home.write("data/rolly/resources/rules.toml", "livs = 9");
    let ran = home.run("sim mine");
    ran.assert_fails(FAILURE, "rules.toml:1:1: unknown key");

    home.write("data/rolly/resources/ball.toml", "");
    let ran = home.run("sim mine");
    ran.assert_fails(FAILURE, "did you mean `balls.toml`?");
}

#[test]
fn a_row_above_the_header_of_any_sheet_is_not_taken_for_a_title() {
    for (path, column) in [
        ("abilities.csv", "damage"),
        ("rivals.csv", "speed"),
        ("personalities.csv", "range"),
    ] {
        let sorted_with_its_header = format!("bolt,1\nname,{column}");
        let problems = load_data(&[(path, &sorted_with_its_header)]).unwrap_err();
        assert_says(&problems.headline(), "above the header");
        load_data(&[(path, &format!("My changes,\nname,{column}\nbolt,1"))]).unwrap();
    }
}

#[test]
fn check_warns_of_a_new_knob_that_is_very_like_a_known_one() {
    for (path, column, meant) in [
        ("classes.csv", "toughnes", "toughness"),
        (
            "data/rolly/resources/personalities.csv",
            "agression",
            "aggression",
        ),
    ] {
        let home = Home::new();
        home.write(path, format!("name,{column},greed,flee_radius\nBold,2,1,1"));
        let ran = home.run(&format!("check {path}"));
        ran.assert_succeeds();
        assert_says(&ran.err, &format!("did you mean `{meant}`?"));
        assert_eq!(ran.err.matches("warning:").count(), 1, "{}", ran.err);
    }
}

#[test]
fn check_takes_a_toml_file_for_the_resource_of_its_name_unless_it_has_a_map() {
    let home = Home::new();
    home.write("mine/conquest.toml", "seconds = 90");
    home.write("mine/legend.toml", "Q = { ball = 'post' }");
    home.write("mine/balls.toml", "[post]\nbrain = 'still'");
    home.write("mine/brains/still.csv", "action,rank\nrest,1");
    home.write("mine/raid.toml", "map = 'P.'");
    let ran = home.run("check mine");
    ran.assert_succeeds();
    assert_says(&ran.out, "ok: changes to the game's conquest.toml");
    assert_says(&ran.out, "ok: changes to the game's legend.toml");
    assert_says(&ran.out, "raid.toml: ok: \"raid\", 2 × 1");

    home.write("conquest.toml", "secnds = 90");
    let ran = home.run("check conquest.toml");
    ran.assert_fails(FAILURE, "did you mean `seconds`?");
}
