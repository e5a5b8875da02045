//! Files as people type them give the clean level, and wrong ones say where and why.

use proptest::prelude::*;
use rolly::level::{Level, PaintRule, ParsedLevel};
use rolly::text::Source;
use rolly::tuning::AimKind;

use crate::command_line::Home;
use crate::scene::*;

pub const CLEAN: &str = "format = 1
name = \"Ωμέγα 球\"
paint = \"twice-toggle\"
map = '''
  ######
###P..H#
#..v..#
#######
'''

[legend.H]
aim = \"lead\"
intent_intensity = 2.0
";

fn decode(bytes: &[u8]) -> Level {
    Level::parse(&Source::decode("test.toml", bytes), &TUNING, &|_| None)
        .unwrap_or_else(|it| panic!("{it}"))
}

#[test]
fn every_way_of_typing_a_level_gives_the_same_one() {
    let rows = |change: fn(&str) -> String| -> String {
        CLEAN.lines().map(|line| if line.contains('#') { change(line) } else { line.into() } + "\n").collect()
    };
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let variants: [(&str, Vec<u8>); _] = [
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("UTF-8 mark", format!("\u{feff}{CLEAN}").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("trailing blanks", CLEAN.replace('\n', "   \t\n").into()),
        ("indented", rows(|row| format!("    {row}")).into()),
        ("tabs", rows(|row| format!("\t\t{row}")).into()),
        (
            "blank lines",
            CLEAN
                .replace("= '''", "= '''\n \n")
                .replace("\n'''", "\n\n\t\n  '''")
                .into(),
        ),
        ("double quotes", CLEAN.replace("'''", "\"\"\"").into()),
        ("lower-case glyphs", rows(str::to_lowercase).into()),
        ("upper-case glyphs", rows(str::to_uppercase).into()),
        (
            "lower-case legend",
            CLEAN.replace("legend.H", "legend.h").into(),
        ),
        (
            "upper-case values",
            CLEAN
                .replace("twice-toggle", "Twice_Toggle")
                .replace("lead", "LEAD")
                .into(),
        ),
        (
            "whole numbers",
            CLEAN
                .replace("2.0", "2")
                .replace("format = 1", "format = 1.0")
                .into(),
        ),
        ("no last line end", CLEAN.trim_end().into()),
    ];
    let clean = decode(CLEAN.as_bytes());
    assert_eq!(
        (clean.name.as_str(), clean.paint, clean.paintable()),
        ("Ωμέγα 球", PaintRule::TwiceToggle, 8)
    );
    for (name, bytes) in variants {
        assert_eq!(decode(&bytes), clean, "{name}");
    }
}

#[test]
fn a_legend_can_give_the_two_cases_of_a_letter_different_meanings() {
    let level = parse(&file("PhH", "[legend.h]\naim = 'direct'")).unwrap();
    assert_eq!(
        [1, 2].map(|index| level.starts[index].ball.aim),
        [AimKind::Direct, AimKind::Lead]
    );
}

#[test]
fn each_mistake_gets_its_place_its_line_its_cause_and_a_fix() {
    let mistakes = [
        (
            "#..v",
            "#.?v",
            "7:3: unknown glyph `?`",
            "define it under [legend]",
        ),
        (
            "#..v",
            "#.\u{a0}v",
            "7:3: unknown glyph U+00A0",
            "plain space",
        ),
        ("#..v", "#.\tv", "7:3: a tab inside a row", "use spaces"),
        (
            "paint =",
            "pain =",
            "3:1: unknown key `pain`",
            "did you mean `paint`?",
        ),
        (
            "twice-toggle",
            "togle",
            "3:9: unknown paint `togle`",
            "did you mean `toggle`?",
        ),
        (
            "intent_intensity",
            "intent",
            "13:1: unknown key `intent`",
            "did you mean",
        ),
        ("\"lead\"", "3", "12:7: `aim` must be text", "quotes"),
        (
            "2.0",
            "nan",
            "13:20: `intent_intensity` is nan",
            "from 0 to 50",
        ),
        (
            "2.0",
            "-inf",
            "13:20: `intent_intensity` is out of range",
            "from 0 to 50",
        ),
        (
            "format = 1",
            "format = 2",
            "1:10: `format` 2 is newer",
            "update Rolly",
        ),
        ("P", ".", "4:7: the map has no player", "put a `P`"),
        (
            "#..v",
            "#.#v",
            "7:2: this tile cannot be reached",
            "open a way",
        ),
        (
            "#..v",
            "#..1",
            "7:4: teleporter `1` has no partner",
            "put a second `1`",
        ),
        (
            "P..H#\n#..v",
            "PG.H#\n#..G",
            "6:5: this gate can never open",
            "`opens_at` to 0.14",
        ),
        (
            "legend.H",
            "legend.Z",
            "11:9: `Z` is a new glyph",
            "ball = ",
        ),
        (
            "legend.H",
            "legend.HH",
            "11:9: `HH` is not a glyph",
            "one character",
        ),
        (
            "aim = \"lead\"",
            "ball = 'hunta'",
            "12:8: unknown ball `hunta`",
            "did you mean `hunter`?",
        ),
        (
            "aim = \"lead\"",
            "brain = '../x'",
            "12:9: unknown brain `../x`",
            "own folder",
        ),
        (
            "map =",
            "mapp =",
            "4:1: unknown key `mapp`",
            "did you mean `map`?",
        ),
    ];
    for (right, wrong, place_and_cause, fix) in mistakes {
        let text = CLEAN.replacen(right, wrong, 1);
        let problems = parse(&text).expect_err(wrong);
        let report = problems.to_string();
        let found = problems.list.iter().find(|it| {
            it.headline()
                .starts_with(&format!("test.toml:{place_and_cause}"))
        });
        let found = found.unwrap_or_else(|| panic!("{wrong}: {report}"));
        assert!(
            found.problem.fix.as_ref().unwrap().contains(fix),
            "{report}"
        );
        assert!(
            text.lines().nth(found.line - 1) == Some(&found.text)
                && report.contains(&found.text.replace('\t', "    "))
        );
    }
}

#[test]
fn all_of_a_maps_problems_come_at_once_and_columns_count_characters() {
    let problems = parse("name = 3\nmap = '''\n\t#é?1#\n\t#===#'''").unwrap_err();
    let places: Vec<_> = problems
        .list
        .iter()
        .map(|found| (found.line, found.column))
        .collect();
    assert_eq!(
        places,
        [(1, 8), (2, 7), (2, 7), (3, 3), (3, 4), (3, 5)],
        "{problems}"
    );
    assert!(problems.to_string().contains("no paintable tile"));
}

#[test]
fn text_that_is_not_utf8_or_could_drive_a_terminal_is_refused_harmlessly() {
    let latin = Source::decode("test.toml", b"name = 'Caf\xe9'\nmap = 'P.'");
    assert!(
        Level::parse(&latin, &TUNING, &|_| None)
            .unwrap_err()
            .headline()
            .contains("1:12: this is not UTF-8")
    );
    for text in [
        "name = \"\\u001b[2J\"\nmap = 'P.'",
        "\"\\u001b[2J\" = 1\nmap = 'P.'",
        "map = 'P.'\n\u{1b}[2J",
        "map = \"P\\u001b\"",
    ] {
        assert!(
            !parse(text).unwrap_err().to_string().contains('\u{1b}'),
            "{text}"
        );
    }
}

#[test]
fn a_key_without_effect_gets_a_warning() {
    let source = Source::new("test.toml", &CLEAN.replace("lead", "direct"));
    let reading = ParsedLevel::new(&source, &TUNING, &|_| None).unwrap();
    assert!(
        reading.problems.is_empty()
            && reading
                .warnings
                .headline()
                .contains("`intent_intensity` has no effect")
    );
}

/// Whether any walk from the first cell leaves every tile of a `cycle` board at its goal.
fn cycle_is_solvable(width: usize, height: usize) -> bool {
    let enter = |mut coats: Vec<u8>, at: usize| {
        coats[at] = (coats[at] + 1) % 3;
        (at, coats)
    };
    let (mut open, mut seen) = (
        vec![enter(vec![0; width * height], 0)],
        std::collections::BTreeSet::new(),
    );
    while let Some((at, coats)) = open.pop() {
        if coats.iter().all(|&coat| coat == 2) {
            return true;
        }
        let beside = (0..coats.len()).filter(|next| {
            (at % width).abs_diff(next % width) + (at / width).abs_diff(next / width) == 1
        });
        open.extend(
            beside
                .map(|next| enter(coats.clone(), next))
                .filter(|state| seen.insert(state.clone())),
        );
    }
    false
}

#[test]
fn check_refuses_just_the_cycle_boards_that_a_search_cannot_solve() {
    let home = Home::new();
    for (width, height) in [(2, 1), (3, 1), (4, 1), (5, 1), (2, 2), (3, 2), (3, 3)] {
        let ran = home
            .write(
                "a.toml",
                file(&room(width, height, &[(1, 1, 'P')]), "paint = 'cycle'"),
            )
            .run("check a.toml");
        assert_eq!(
            (ran.status == 0, ran.err.contains("parity")),
            (cycle_is_solvable(width, height), ran.status == 1)
        );
    }
    assert_eq!(
        home.write(
            "a.toml",
            file(&room(3, 3, &[(1, 1, 'P'), (2, 2, '=')]), "paint = 'cycle'")
        )
        .run("check a.toml")
        .status,
        0
    );
}

#[test]
fn the_limits_are_exact_and_named() {
    let sized = |width: usize, height: usize| {
        parse(&file(&room(width - 2, height - 2, &[(1, 1, 'P')]), ""))
    };
    assert!(sized(512, 512).is_ok());
    assert!(
        [sized(513, 3), sized(3, 513)].iter().all(|it| it
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("512 × 512"))
    );
    let crowd = |count: usize| {
        parse(&file(
            &format!("P{}", format!("{}\n", "D".repeat(10)).repeat(count / 10))
                .replacen("PD", "P", 1),
            "",
        ))
    };
    assert!(
        crowd(5000).is_ok()
            && crowd(5010)
                .unwrap_err()
                .to_string()
                .contains("limit is 5000 balls")
    );
    Home::new()
        .write("big.toml", "#".repeat((2 << 20) + 1))
        .run("check big.toml")
        .assert_fails(1, "2 MiB");
}

#[test]
fn a_designers_own_resources_and_levels_are_used() {
    let home = Home::new();
    home.write(
        "data/rolly/levels/mine.toml",
        file(&room(40, 1, &[(1, 1, 'P'), (40, 1, 'Q')]), ""),
    )
    .write("go.csv", "seconds,x,y\n0,1,0");
    home.run("sim mine").assert_fails(1, "unknown glyph `Q`");
    home.write("data/rolly/resources/legend.toml", "Q = { ball = 'post' }");
    home.write(
        "data/rolly/resources/balls.toml",
        "[post]\nbrain = 'drifter'\nthrust = 0\n[player]\nthrust = 36",
    );
    let contact = home.json("sim mine --stick go.csv")["first_contact"]
        .as_f64()
        .unwrap();
    assert!(
        (2.5..2.7).contains(&contact),
        "twice the usual speed gave {contact}"
    );
    home.write("data/rolly/resources/rules.toml", "livs = 9")
        .run("sim mine")
        .assert_fails(1, "rules.toml:1:1: unknown key");
    home.write("data/rolly/resources/ball.toml", "")
        .run("sim mine")
        .assert_fails(1, "did you mean `balls.toml`?");
}

/// `text` with some stretches of it replaced.
pub fn mangled(text: &'static str) -> impl Strategy<Value = String> {
    let scrap = prop_oneof![
        "\\PC{0,3}",
        "[\\x00-\\x7f]{0,3}",
        "('''|\"\"\"|\\[|\\]|\\{|=|\\.|\n|,|;|\"|\\\\|1e99|nan|-1|球|&|1|G)"
    ];
    prop::collection::vec((0..text.len(), 0..9usize, scrap), 1..5).prop_map(move |cuts| {
        cuts.into_iter()
            .fold(text.to_owned(), |mut text, (at, length, scrap)| {
                text.replace_range(
                    text.floor_char_boundary(at)..text.floor_char_boundary(at + length),
                    &scrap,
                );
                text
            })
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_makes_the_parser_panic(text in prop_oneof![1 => any::<String>(), 9 => mangled(CLEAN)]) {
        match parse(&text) {
            Ok(level) => rolly::round::Round::new(&level, &TUNING, 1, 0).tick(&[]),
            Err(problems) => prop_assert!(problems.to_string().starts_with("error: test.toml:")),
        }
    }
}
