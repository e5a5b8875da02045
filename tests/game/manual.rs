//! The manual's examples work, and its reference tables say what the code does.

use std::fmt::Display;

use rolly::mode::Outcome;
use rolly::round::AutopilotRun;
use rolly::sim::{BallId, Control};
use rolly::storage::LevelFile;
use rolly::tuning::{
    Action, BrainInput, Curve, InterceptScales, LeadIntensities, Stats, Tunables, ValueKind, Wits,
};
use strum::IntoEnumIterator;

use crate::scene::*;
use crate::support::home::{FAILURE, Home};

const LEVELS_PAGE: &str = include_str!("../../docs/levels.md");
const ENEMIES_PAGE: &str = include_str!("../../docs/enemies.md");

/// What marks the one example level that is wrong on purpose.
const DELIBERATE_TYPO: &str = "togle";

/// A page's fenced blocks of code in one language.
fn code_blocks(page: &str, language: &str) -> Vec<String> {
    let page = page.replace('\r', "");
    let mut blocks = Vec::new();
    for after_fence in page.split(&format!("```{language}\n")).skip(1) {
        let (block, _) = after_fence.split_once("```").expect("the block ends");
        blocks.push(block.to_owned());
    }
    blocks
}

#[test]
fn every_example_level_can_be_finished() {
    let mut examples = code_blocks(LEVELS_PAGE, "toml");
    examples.retain(|example| !example.contains(DELIBERATE_TYPO));
    assert!(examples.len() >= 3, "the examples were not found");

    for example in examples {
        let round = AutopilotRun::best_attempt(&good_level(&example), &GAME_DATA, 1).round;
        assert_eq!(round.outcome, Outcome::Won, "{example}");
    }
}

#[test]
fn the_bad_example_gets_the_message_shown() {
    let mut examples = code_blocks(LEVELS_PAGE, "toml");
    examples.retain(|example| example.contains(DELIBERATE_TYPO));
    let message = &code_blocks(LEVELS_PAGE, "text")[0];

    let home = Home::new();
    home.write("mine.toml", &examples[0]);
    home.run("check mine.toml").assert_fails(FAILURE, message);
}

#[test]
fn the_manuals_sentry_waits_at_its_post_attacks_a_player_who_comes_near_and_goes_back() {
    const SENTRY: BallId = BallId(1);
    let home = Home::new();
    home.write("sentry.csv", &code_blocks(ENEMIES_PAGE, "csv")[0]);
    home.write("vault.toml", &code_blocks(ENEMIES_PAGE, "toml")[0]);
    let vault = LevelFile::Disk(home.path("vault.toml"));
    let mut scene = Scene::from_level(&vault.load(&GAME_DATA).unwrap().level);
    let post = scene.ball(SENTRY).pos;

    scene.wait(3.0);
    assert_vec2_near(scene.ball(SENTRY).pos, post, 0.1);

    scene.hold_until(5.0, push(0.4, 0.0), |scene| {
        scene.action(SENTRY) == Action::Hunt
    });
    scene.hold_until(5.0, Control::stop(), |scene| {
        scene.action(SENTRY) == Action::Attack
    });

    scene.hold(8.0, push(-1.0, 0.0));
    assert_vec2_near(scene.ball(SENTRY).pos, post, 0.3);
}

/// Checks that the levels page has a table row for each key of `T`, with the range and the meaning
/// that the code declares.
fn assert_each_key_has_its_row<T: Tunables>() {
    for key in T::KEYS {
        let range = match key.limits.kind {
            ValueKind::Switch => "`true` or `false`".to_owned(),
            ValueKind::Whole | ValueKind::Number => {
                format!("{} to {}", key.limits.least, key.limits.most)
            }
        };
        let row = format!("| `{}` | {range} |{} |", key.name, key.meaning);
        assert!(LEVELS_PAGE.contains(&row), "no row {row}");
    }
}

#[test]
fn the_reference_gives_every_key_with_its_range_and_meaning() {
    assert_each_key_has_its_row::<Stats>();
    assert_each_key_has_its_row::<Wits>();
    assert_each_key_has_its_row::<LeadIntensities>();
    assert_each_key_has_its_row::<InterceptScales>();
}

/// Checks that a page of the manual has each name in backticks.
#[track_caller]
fn assert_mentions_each(page: &str, names: impl Iterator<Item = impl Display>) {
    // Markdown tables write `|` as `\|`.
    let page = page.replace("\\|", "|");
    for name in names {
        assert!(page.contains(&format!("`{name}`")), "no mention of {name}");
    }
}

#[test]
fn the_reference_lists_every_glyph() {
    assert_mentions_each(LEVELS_PAGE, GAME_DATA.tuning.legend.keys());
}

#[test]
fn the_reference_lists_every_action_input_and_curve() {
    assert_mentions_each(ENEMIES_PAGE, Action::iter());
    assert_mentions_each(ENEMIES_PAGE, BrainInput::iter());
    assert_mentions_each(ENEMIES_PAGE, Curve::iter());
}
