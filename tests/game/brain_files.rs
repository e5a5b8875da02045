//! Reading brain and stick CSV files: the forms that spreadsheets save, and reports of mistakes.

use std::sync::Arc;

use proptest::prelude::*;
use rolly::round::StickScript;
use rolly::text::Source;
use rolly::tuning::{Brain, BrainFile, Choice, Knobs};

use crate::scene::{GAME_DATA, assert_says, level_text};
use crate::support::fuzz::{mangled, seeded_cases};
use crate::support::samples::{brain_of, enemies};

const CLEAN_BRAIN: &str = "action,rank,weight,input,curve,a,b,c,commit
flee,2,0.5,player_distance,ramp,4.5,range,2,1
cut_off,1,1,allies_ahead,above,0,,,
";

const CLEAN_STICK: &str = "seconds,x,y,dash
0,1,0,0
0.5,-0.5,\"1\",1
";

/// Parses a brain's CSV text, with one knob (a named number that cells can use): `range` = 3.
/// Returns the brain's choices, or the error report.
fn parse_brain(text: &str) -> Result<Vec<Choice>, String> {
    let source = Source::decode("b.csv", text.as_bytes());
    let knobs = Knobs::from([("range".into(), 3.0)]);
    let file = Arc::new(BrainFile {
        name: "b".into(),
        source,
    });
    match Brain::parse(file, &knobs) {
        Ok(brain) => Ok(brain.choices),
        Err(problems) => Err(problems.to_string()),
    }
}

/// The clean brain, with a change made to each row.
fn with_each_row(change: fn(&str) -> String) -> String {
    CLEAN_BRAIN.lines().map(|row| change(row) + "\n").collect()
}

fn reverse_columns(row: &str) -> String {
    row.rsplit(',').collect::<Vec<_>>().join(",")
}

fn add_empty_rows_and_columns(row: &str) -> String {
    format!("\n,,,,\n{row},,")
}

fn quote_every_cell(row: &str) -> String {
    format!("\"{}\"", row.replace(',', "\",\""))
}

/// Puts a cell of a Notes column before a CSV row. The note contains separators and a line break.
fn add_notes_column(row: &str) -> String {
    if row.starts_with("action") {
        format!("Notes,{row}")
    } else {
        format!("\"one; two,\nthree\",{row}")
    }
}

/// Puts columns of the designer's own round a CSV row.
fn add_own_columns(row: &str) -> String {
    if row.starts_with("action") {
        format!("id,Author,{row},to do,to do,date,rank notes")
    } else {
        format!("7,me,{row},x,,2024-01-31,high")
    }
}

#[test]
fn a_curves_arguments_are_numbers_or_knobs() {
    // The row gives `4.5,range,2`, and the knob `range` is 3.
    let choices = parse_brain(CLEAN_BRAIN).unwrap();
    assert_eq!(choices[0].factors[0].arguments, [4.5, 3.0, 2.0]);
}

#[test]
fn a_sheet_as_a_spreadsheet_saves_it_reads_as_a_clean_one() {
    let variants = [
        // Other separators, and decimal commas.
        CLEAN_BRAIN.replace(',', ";").replace('.', ","),
        CLEAN_BRAIN.replace(',', "\t"),
        CLEAN_BRAIN.replace("0.5", "\"0,5\""),
        // A byte order mark, and Windows line ends.
        format!("\u{feff}{}", CLEAN_BRAIN.replace('\n', "\r\n")),
        // Capitals, spaces, and no empty cells at the end of the last row.
        CLEAN_BRAIN.to_uppercase(),
        CLEAN_BRAIN.replace('_', " ").replace(',', " , "),
        CLEAN_BRAIN.replace(",,,\n", ""),
        with_each_row(reverse_columns),
        with_each_row(add_empty_rows_and_columns),
        with_each_row(quote_every_cell),
        with_each_row(add_notes_column),
        with_each_row(add_own_columns),
        // A row that is commented out, and one that holds only a note.
        format!("{CLEAN_BRAIN}#hunt,3"),
        format!(
            "{},,,,,,,,,later",
            CLEAN_BRAIN.replace("commit", "commit,notes")
        ),
        // Titles, and Excel's way of naming the separator.
        format!("My brain\n{CLEAN_BRAIN}"),
        format!("Sentry; draft; 2,,,,\n\"unclosed\nVersion,2\n\n{CLEAN_BRAIN}"),
        format!("Sentry, by me, today\n{}", CLEAN_BRAIN.replace(',', "\t")),
        format!("sep=;\n{}", CLEAN_BRAIN.replace(',', ";").replace('.', ",")),
        format!("sep=|\nTitle\n{}", CLEAN_BRAIN.replace(',', "|")),
    ];
    let clean = parse_brain(CLEAN_BRAIN).unwrap();
    for variant in variants {
        assert_eq!(parse_brain(&variant).as_ref(), Ok(&clean), "{variant}");
    }
}

/// The error report for the clean brain with `wrong` typed in place of the first `right`.
#[track_caller]
fn report_after_replacing(right: &str, wrong: &str) -> String {
    parse_brain(&CLEAN_BRAIN.replacen(right, wrong, 1)).unwrap_err()
}

#[test]
fn a_mistake_in_the_header_names_its_place_and_cause() {
    let (_, rows) = CLEAN_BRAIN.split_once('\n').unwrap();
    let report = parse_brain(rows).unwrap_err();
    assert_says(
        &report,
        "b.csv:1:1: row 1, column 1: the file has no header",
    );

    let report = parse_brain(&CLEAN_BRAIN.replace(',', " ")).unwrap_err();
    assert_says(&report, "the file has no header");

    let report = report_after_replacing("weight", "wieght");
    assert_says(&report, "b.csv:1:13: row 1, column 3: unknown column");
    assert_says(&report, "`weight`?");

    let report = report_after_replacing(",rank", ",notes");
    assert_says(&report, "the header has no `rank` column");
}

#[test]
fn a_near_miss_of_a_column_is_not_taken_for_the_designers_own() {
    for (column, typed) in [
        ("weight", "weights"),
        ("weight", "base weight"),
        ("weight", "weighting"),
        ("weight", "wgt"),
        ("weight", "wt"),
        ("action", "acton"),
        ("commit", "Commit (s)"),
        ("commit", "comitt"),
        ("input", "inp"),
    ] {
        let report = report_after_replacing(column, typed);
        assert_says(&report, &format!("did you mean `{column}`?"));
    }
    let report = report_after_replacing("action,rank", "acton,rnak");
    assert_says(&report, "did you mean `action`?");
    let report = report_after_replacing("commit", "Weight");
    assert_says(&report, "`Weight` is there twice");
}

#[test]
fn a_row_sorted_above_the_header_is_not_taken_for_a_title() {
    let report = parse_brain(&format!("Title\nattack,3\n{CLEAN_BRAIN}")).unwrap_err();
    assert_says(
        &report,
        "b.csv:2:1: row 2, column action: this row is above",
    );

    let stick = Source::new("s.csv", &format!("0,1,1\n{CLEAN_STICK}"));
    let problems = StickScript::parse(&stick).unwrap_err();
    assert_says(&problems.headline(), "this row is above the header");
}

#[test]
fn a_mistake_below_a_title_is_placed_in_the_whole_file() {
    let text = format!("sep=,\n\nTitle\n{}", CLEAN_BRAIN.replace("ramp", "rump"));
    let report = parse_brain(&text).unwrap_err();
    assert_says(&report, "b.csv:5:28: row 5, column curve: unknown curve");
}

#[test]
fn a_misspelt_name_gets_its_row_its_column_and_a_suggestion() {
    let report = report_after_replacing("player_distance", "player_distanse");
    assert_says(&report, "b.csv:2:12: row 2, column input: unknown input");
    assert_says(&report, "`player_distance`?");

    let report = report_after_replacing("range", "rang");
    assert_says(&report, "row 2, column b: unknown knob `rang`");
    assert_says(&report, "`range`?");
}

#[test]
fn a_bad_number_gets_its_row_its_column_and_a_fix() {
    let report = report_after_replacing("4.5", "nan");
    assert_says(&report, "row 2, column a: `nan` is nan");
    assert_says(&report, "use a number");

    let report = report_after_replacing("0.5", "0,5");
    assert_says(&report, "row 2, column 10: `1` is under no column name");
    assert_says(&report, "comma inside a number");
}

#[test]
fn a_decimal_comma_is_not_taken_for_a_comma_in_the_note() {
    for row in ["hunt,1,0,5,2,wait", "hunt,1,0,5,,wait"] {
        let report = parse_brain(&format!("action,rank,weight,commit,notes\n{row}")).unwrap_err();
        assert_says(&report, "comma inside a number");
    }
}

#[test]
fn a_quote_that_is_never_closed_is_blamed_for_the_cell_that_it_spoils() {
    let report = report_after_replacing("ramp", "\"ramp");
    assert_says(&report, "b.csv:2:28: row 2, column 5: this quote is never");
}

#[test]
fn a_curve_must_have_just_the_arguments_that_it_uses() {
    let report = report_after_replacing("above,0,", "above,,");
    assert_says(&report, "row 3, column a: `a` needs a value");

    let report = report_after_replacing("above,0,,", "above,0,,7");
    assert_says(
        &report,
        "row 3, column c: the curve `above` has no use for `7`",
    );
    assert_says(&report, "empty the cell");
}

proptest! {
    #![proptest_config(seeded_cases(3000))]

    #[test]
    fn no_text_makes_the_brain_reader_panic(text in mangled(CLEAN_BRAIN)) {
        if let Err(report) = parse_brain(&text) {
            prop_assert!(report.starts_with("error: b.csv:"));
        }
    }

    #[test]
    fn no_text_makes_the_stick_reader_panic_or_exceed_full_tilt(text in mangled(CLEAN_STICK)) {
        match StickScript::parse(&Source::new("s.csv", &text)) {
            Ok(script) => {
                for (_, control) in script.changes {
                    prop_assert!(control.stick.norm() <= 1.001);
                }
            }
            Err(problems) => prop_assert!(problems.to_string().starts_with("error: s.csv:")),
        }
    }
}

#[test]
fn a_note_whose_quote_is_never_closed_costs_no_rows() {
    let rows = "action,rank,notes\nrest,1,\"wait, here\nhunt,2,go\nflee,3,\"é\n\nguard,4,\"a\nb\"";
    let source = |text: &str| Source::new("b.csv", text);
    let level = Source::new("a.toml", &level_text("P.H", "[legend.H]\nbrain = 'b'"));
    let read = |text: &str| GAME_DATA.playable_level(&level, &|_| Some(Ok(source(text))));
    assert_eq!(
        brain_of(&enemies(&read(rows).unwrap())[0].ball)
            .choices
            .len(),
        4
    );

    let with_a_mistake = read(&format!("{rows}\nhnut,5")).unwrap_err();
    assert_says(&with_a_mistake.headline(), "b.csv:8:1: row 8,");
}
