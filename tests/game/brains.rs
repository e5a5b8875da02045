//! Brains as spreadsheets save them, the engine that runs them, and the nibblers' life.

use proptest::prelude::*;
use rolly::level::{Level, Paint, Side};
use rolly::round::{Round, StickScript};
use rolly::sim::{Control, Event};
use rolly::text::Source;
use rolly::tuning::{Action, Brain, Overrides, Tuning};

use crate::level_files::mangled;
use crate::scene::*;

const CLEAN: &str = "action,rank,weight,input,curve,a,b,c,commit
flee,2,0.5,player_distance,ramp,4.5,range,2,1
cut_off,1,1,allies_ahead,above,0,,,
";

fn brain(text: &str) -> Result<Brain, String> {
    Brain::parse(
        &Source::decode("b.csv", text.as_bytes()),
        &vec![("range".into(), 3.0)],
    )
    .map_err(|it| it.to_string())
}

#[test]
fn a_sheet_as_a_spreadsheet_saves_it_reads_as_a_clean_one() {
    let rows = |change: fn(&str) -> String| {
        CLEAN
            .lines()
            .map(|row| change(row) + "\n")
            .collect::<String>()
    };
    let variants = [
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t"),
        CLEAN.replace("0.5", "\"0,5\""),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.to_uppercase(),
        CLEAN.replace('_', " ").replace(',', " , "),
        rows(|row| row.rsplit(',').collect::<Vec<_>>().join(",")),
        rows(|row| format!("\n,,,,\n{row},,")),
        rows(|row| format!("\"{}\"", row.replace(',', "\",\""))),
        rows(|row| {
            format!(
                "{},{row}",
                if row.starts_with("action") {
                    "Notes"
                } else {
                    "\"one; two,\nthree\""
                }
            )
        }),
        CLEAN.replace(",,,\n", ""),
    ];
    assert_eq!(
        brain(CLEAN).unwrap().choices[0].factors[0].arguments,
        [4.5, 3.0, 2.0]
    );
    for variant in variants {
        assert_eq!(brain(&variant), brain(CLEAN), "{variant}");
    }
}

#[test]
fn anything_else_names_the_row_the_column_and_the_cause() {
    let mistakes = [
        (
            "player_distance",
            "player_distanse",
            "b.csv:2:12: row 2, column input: unknown input",
            "`player_distance`?",
        ),
        (
            "action,",
            "My brain\naction,",
            "b.csv:1:1: row 1, column 1: `My brain` is not a column name",
            "title above the header",
        ),
        (
            "weight",
            "wieght",
            "b.csv:1:13: row 1, column 3: unknown column",
            "`weight`?",
        ),
        (
            "range",
            "rang",
            "row 2, column b: unknown knob `rang`",
            "`range`?",
        ),
        (
            "4.5",
            "nan",
            "row 2, column a: `nan` is nan",
            "use a number",
        ),
        (
            "0.5",
            "0,5",
            "row 2, column 10: `1` is under no column name",
            "comma inside a number",
        ),
        (
            "above,0,",
            "above,,",
            "row 3, column a: `a` needs a value",
            "",
        ),
        (
            "above,0,,",
            "above,0,,7",
            "row 3, column c: the curve `above` has no use for `7`",
            "empty the cell",
        ),
        (",rank", ",notes", "the header has no `rank` column", ""),
    ];
    for (right, wrong, cause, fix) in mistakes {
        let report = brain(&CLEAN.replacen(right, wrong, 1)).unwrap_err();
        assert!(report.contains(cause) && report.contains(fix), "{report}");
    }
}

/// The action of an enemy with this brain beside its level, at each of its decisions.
fn decisions(rows: &str, legend: &str, count: usize) -> Vec<Action> {
    let text = file(
        &room(9, 9, &[(1, 1, 'P'), (5, 1, 'H')]),
        &format!("[legend.H]\nbrain = 'own'\n{INERT}\n{legend}"),
    );
    let sheet = Source::new(
        "own.csv",
        &format!("action,rank,weight,input,curve,a,commit\n{rows}"),
    );
    let level = Level::parse(&Source::new("a.toml", &text), &TUNING, &|name| {
        (name == "own.csv").then(|| Ok(sheet.clone()))
    });
    let mut round = Round::new(&level.unwrap(), &TUNING, 1, 1);
    let decide = |_| {
        (0..12).for_each(|_| round.tick(&[]));
        round.minds.get(1).unwrap().action
    };
    (0..count).map(decide).collect()
}

#[test]
fn the_highest_rank_that_scores_wins_and_within_it_the_draw_is_weighted() {
    let drawn = decisions(
        "flee,9,0\nmate,8,-1\nhunt,7,1,player_distance,below,2\nrest,2,1\nguard,2,2\nwander,2,5\nmeander,1,99",
        "",
        4000,
    );
    for (action, share) in [
        (Action::Rest, 0.125),
        (Action::Guard, 0.25),
        (Action::Wander, 0.625),
    ] {
        let found = drawn.iter().filter(|&&it| it == action).count() as f32 / 4000.0;
        assert!((found - share).abs() < 0.025, "{action}: {found}");
    }
}

#[test]
fn an_action_is_held_for_its_commit_time_and_rows_can_name_knobs() {
    let drawn = decisions("rest,1,1,,,,1\nguard,1,1,,,,1", "", 400);
    let spells: Vec<usize> = drawn.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert!(
        spells.len() > 9
            && spells[1..spells.len() - 1]
                .iter()
                .all(|spell| spell % 10 == 0),
        "{spells:?}"
    );

    assert_eq!(
        decisions("flee,2,caution\nrest,1", "personality = 'Timid'", 1),
        [Action::Flee]
    );
    assert_eq!(decisions("flee,2,caution\nrest,1", "", 1), [Action::Rest]);
}

#[test]
fn a_designers_sheet_replaces_a_brain_and_adds_a_personality() {
    let files = [
        ("brains/chaser.csv", "action;rank\nrest;1"),
        ("personalities.csv", "Name;Caution\nbold;0,5"),
    ];
    let tuning = Tuning::load(&Overrides::from(
        files.map(|(name, text)| (name.into(), Source::new(name, text))),
    ))
    .unwrap();
    let level = Level::parse(
        &Source::new("a.toml", &file("PCH", "[legend.H]\npersonality = 'bold'")),
        &tuning,
        &|_| None,
    )
    .unwrap();
    let first = |index: usize| level.starts[index].ball.brain.as_ref().unwrap().choices[0].clone();
    assert_eq!(
        (first(1).action, first(2).factors[0].arguments[0]),
        (Action::Rest, 0.5)
    );
}

/// Four nibblers, and a player shut away from them. If `fed`, their floor is kept painted.
fn colony(fed: bool, seconds: usize, seed: u64) -> (Scene, usize) {
    let map =
        "\n############\n#.N.....N.##\n#.........G.#\n#.N.....N.#P#\n#.........#.#\n#############";
    let (mut scene, mut most) = (
        Scene::with_seed(map, "[legend.G]\nopens_at = 0.05", seed),
        0,
    );
    for _ in 0..seconds {
        let board = &mut scene.round.world.board;
        for cell in board
            .unpainted()
            .filter(|at| fed && at.x < 10)
            .collect::<Vec<_>>()
        {
            board.apply(&Event::Painted {
                ball: 0,
                cell,
                paint: Paint::Goal(Side::Team(0)),
            });
        }
        most = most.max(
            scene
                .hold(1.0, Control::stop())
                .round
                .world
                .on_board()
                .count()
                - 1,
        );
    }
    (scene, most)
}

#[test]
fn a_fed_colony_lives_for_generations_under_its_cap() {
    for seed in 0..3 {
        let (scene, most) = colony(true, 400, seed);
        let alive = scene.round.world.on_board().count() - 1;
        assert!(
            most == 8 && alive >= 4 && when!(scene, Born { .. }).len() > 35,
            "seed {seed}: {alive} alive"
        );
        assert_eq!(when!(scene, Died { ball: 1, .. }), [50.0], "of old age");
    }
}

#[test]
fn a_colony_with_no_paint_dies_out() {
    let mut scene = Scene::new("\n###########\n#N...N.:P.#\n#N...N.####\n########", "");
    let deaths = when!(scene.wait(35.0), Died { .. });
    assert!(
        deaths.len() == 4
            && deaths.iter().all(|at| (at - 30.0).abs() < 0.05)
            && !saw!(scene, Born { .. }),
        "{deaths:?}"
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_makes_a_sheet_reader_panic(text in mangled(CLEAN), stick in mangled("seconds,x,y,dash\n0,1,0,0\n0.5,-0.5,\"1\",1\n")) {
        prop_assert!(brain(&text).err().is_none_or(|report| report.starts_with("error: b.csv:")));
        match StickScript::parse(&Source::new("s.csv", &stick)) {
            Ok(script) => prop_assert!(script.0.iter().all(|(_, control)| control.stick.norm() <= 1.001)),
            Err(problems) => prop_assert!(problems.to_string().starts_with("error: s.csv:")),
        }
    }
}
