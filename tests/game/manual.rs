//! The manual's examples work, and its reference tables say what the code does.

use rolly::mode::Outcome;
use rolly::round::{AutopilotRun, Round};
use rolly::sim::Control;
use rolly::storage::LevelFile;
use rolly::tuning::{Action, Aiming, BrainInput, Curve, Stats, Tunables};
use strum::IntoEnumIterator;

use crate::command_line::Home;
use crate::scene::*;

const LEVELS: &str = include_str!("../../docs/levels.md");
const ENEMIES: &str = include_str!("../../docs/enemies.md");

fn blocks(page: &str, language: &str) -> Vec<String> {
    let page = page.replace('\r', "");
    page.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn every_example_level_can_be_finished_and_the_bad_one_gets_the_message_shown() {
    let examples = blocks(LEVELS, "toml");
    let (bad, good): (Vec<_>, Vec<_>) = examples
        .iter()
        .partition(|example| example.contains("togle"));
    assert!(good.len() >= 3);
    for example in good {
        let level = parse(example).unwrap_or_else(|problems| panic!("{problems}"));
        assert_eq!(
            AutopilotRun::prove(&level, &TUNING, 1).outcome,
            Outcome::Won,
            "{example}"
        );
    }
    Home::new()
        .write("mine.toml", bad[0])
        .run("check mine.toml")
        .assert_fails(1, &blocks(LEVELS, "text")[0]);
}

#[test]
fn the_enemy_built_from_csv_alone_does_what_the_manual_says() {
    let home = Home::new();
    home.write("sentry.csv", &blocks(ENEMIES, "csv")[0])
        .write("vault.toml", &blocks(ENEMIES, "toml")[0]);
    let level = LevelFile::Disk(home.path("vault.toml"))
        .load(&TUNING)
        .unwrap()
        .level;
    let mut scene = Scene {
        round: Round::new(&level, &TUNING, 1, 1),
        log: Vec::new(),
    };
    let (post, doing) = (scene.ball(1).pos, |scene: &Scene| {
        scene.round.minds.get(1).unwrap().action
    });

    assert_near(scene.wait(3.0).ball(1).pos, post, 0.1);
    assert!(scene.until(5.0, push(0.4, 0.0), |scene| doing(scene) == Action::Hunt));
    assert!(scene.until(5.0, Control::stop(), |scene| doing(scene) == Action::Attack));
    assert_near(scene.hold(8.0, push(-1.0, 0.0)).ball(1).pos, post, 0.3);
}

#[test]
fn the_reference_lists_every_key_glyph_action_input_and_curve() {
    fn assert_documented<T: Tunables>() {
        for field in T::FIELDS {
            let row = format!(
                "| `{}` | {} to {} |{} |",
                field.name,
                field.range.start(),
                field.range.end(),
                field.meaning
            );
            assert!(LEVELS.contains(&row), "{row}");
        }
    }
    assert_documented::<Stats>();
    assert_documented::<Aiming>();
    let names = Action::iter()
        .map(|it| it.to_string())
        .chain(BrainInput::iter().map(|it| it.to_string()));
    let names = names
        .chain(Curve::iter().map(|it| it.to_string()))
        .map(|name| (ENEMIES, name));
    for (page, name) in names.chain(
        TUNING
            .legend
            .keys()
            .map(|glyph| (LEVELS, glyph.to_string())),
    ) {
        assert!(
            page.replace("\\|", "|").contains(&format!("`{name}`")),
            "{name}"
        );
    }
}
