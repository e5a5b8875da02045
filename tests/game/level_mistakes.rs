//! The report of a mistake in a level gives its place, its cause and a fix.

use rolly::text::Source;

use crate::scene::*;
use crate::support::samples::CLEAN_LEVEL;

/// The clean level with one slip in it.
struct Mistake {
    text: String,
}

/// The clean level, with `wrong` typed in place of the first `right`.
fn mistake(right: &str, wrong: &str) -> Mistake {
    Mistake {
        text: CLEAN_LEVEL.replacen(right, wrong, 1),
    }
}

impl Mistake {
    /// Checks that parsing reports a problem that starts with `place_and_cause` (`line:column:
    /// cause`), suggests `fix`, and quotes the faulty line.
    #[track_caller]
    fn assert_reported(&self, place_and_cause: &str, fix: &str) {
        let problems = parse_level(&self.text).expect_err(&self.text);
        let report = problems.to_string();
        let headline = format!("test.toml:{place_and_cause}");
        let found = problems
            .list
            .iter()
            .find(|located| located.headline().starts_with(&headline));
        let Some(found) = found else {
            panic!("expected \"{headline}\" in:\n{report}");
        };

        assert_says(found.problem.fix.as_ref().unwrap(), fix);
        let line = self.text.lines().nth(found.line - 1).unwrap();
        assert_eq!(found.text, line);
        assert_says(&report, &line.replace('\t', "    "));
    }
}

#[test]
fn a_wrong_character_in_the_map_is_reported() {
    mistake("#..v", "#.?v").assert_reported("7:3: unknown glyph `?`", "define it under [legend]");
    mistake("#..v", "#.\u{a0}v").assert_reported("7:3: unknown glyph U+00A0", "plain space");
    mistake("#..v", "#.\tv").assert_reported("7:3: a tab inside a row", "use spaces");
}

#[test]
fn a_misspelt_key_is_reported() {
    mistake("paint =", "pain =")
        .assert_reported("3:1: unknown key `pain`", "did you mean `paint`?");
    mistake("map =", "mapp =").assert_reported("4:1: unknown key `mapp`", "did you mean `map`?");
    mistake("intent_intensity", "intent")
        .assert_reported("13:1: unknown key `intent`", "did you mean");
}

#[test]
fn a_misspelt_value_is_reported() {
    mistake("twice-toggle", "togle")
        .assert_reported("3:9: unknown paint `togle`", "did you mean `toggle`?");
    mistake("aim = \"lead\"", "ball = 'hunta'")
        .assert_reported("12:8: unknown ball `hunta`", "did you mean `hunter`?");
}

#[test]
fn a_value_of_the_wrong_type_or_out_of_range_is_reported() {
    mistake("\"lead\"", "3").assert_reported("12:7: `aim` must be text", "quotes");
    mistake("2.0", "nan").assert_reported("13:20: `intent_intensity` is nan", "from 0 to 50");
    mistake("2.0", "-inf")
        .assert_reported("13:20: `intent_intensity` is out of range", "from 0 to 50");
}

#[test]
fn a_newer_format_is_reported() {
    mistake("format = 1", "format = 2")
        .assert_reported("1:10: `format` 2 is newer", "update Rolly");
}

#[test]
fn a_map_that_cannot_be_played_is_reported() {
    mistake("P", ".").assert_reported("4:7: the map has no player", "put a `P`");
    mistake("#..v", "#.#v").assert_reported("7:2: this tile cannot be reached", "open a way");
    mistake("#..v", "#..1")
        .assert_reported("7:4: teleporter `1` has no partner", "put a second `1`");
    // The two gates shut the player in on one of the seven floor tiles, which is 0.14 of them.
    mistake("P..H#\n#..v", "PG.H#\n#..G")
        .assert_reported("6:5: this gate can never open", "`opens_at` to 0.14");
}

#[test]
fn a_legend_entry_for_no_known_glyph_is_reported() {
    mistake("legend.H", "legend.Z").assert_reported("11:9: `Z` is a new glyph", "ball = ");
    mistake("legend.H", "legend.HH").assert_reported("11:9: `HH` is not a glyph", "one character");
}

#[test]
fn a_brain_outside_the_levels_folder_is_reported() {
    mistake("aim = \"lead\"", "brain = '../x'")
        .assert_reported("12:9: unknown brain `../x`", "own folder");
}

#[test]
fn all_of_a_maps_problems_come_at_once_and_columns_count_characters() {
    let problems = parse_level("name = 3\nmap = '''\n\t#é?1#\n\t#===#'''").unwrap_err();
    let places: Vec<String> = problems
        .list
        .iter()
        .map(|located| format!("{}:{}", located.line, located.column))
        .collect();
    // In order: the name is not text; the map has no player and no paintable tile; `é` and `?` are
    // unknown; the teleporter has no partner. The tab and the `é` count as one column each.
    let expected = ["1:8", "2:7", "2:7", "3:3", "3:4", "3:5"];
    assert_eq!(places, expected, "{problems}");
    assert_says(&problems.to_string(), "no paintable tile");
}

#[test]
fn text_that_is_not_utf8_is_refused() {
    let latin_1 = Source::decode("test.toml", b"name = 'Caf\xe9'\nmap = 'P.'");
    let problems = GAME_DATA.playable_level(&latin_1, &|_| None).unwrap_err();
    assert_says(&problems.headline(), "1:12: this is not UTF-8");
}

#[test]
fn a_terminal_escape_code_is_refused_and_not_echoed() {
    const ESCAPE: char = '\u{1b}';
    for text in [
        "name = \"\\u001b[2J\"\nmap = 'P.'",
        "\"\\u001b[2J\" = 1\nmap = 'P.'",
        "map = 'P.'\n\u{1b}[2J",
        "map = \"P\\u001b\"",
    ] {
        let report = parse_level(text).unwrap_err().to_string();
        assert!(!report.contains(ESCAPE), "{text:?}");
    }
}

#[test]
fn a_key_without_effect_gets_a_warning() {
    let source = Source::new("test.toml", &CLEAN_LEVEL.replace("lead", "direct"));
    let parsed = GAME_DATA.parse_level(&source, &|_| None).unwrap();
    assert!(parsed.problems.is_empty(), "{}", parsed.problems);
    let warning = parsed.warnings.headline();
    assert_says(&warning, "`intent_intensity` has no effect");
}
