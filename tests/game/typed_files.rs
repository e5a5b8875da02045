//! Files as people type and save them: each gives the clean file's result, or names its slip.

use std::process::{Command, Stdio};

use rolly::round::StickScript;
use rolly::text::{Source, printable};
use rolly::tuning::RESOURCES;

use crate::scene::*;
use crate::support::home::{FAILURE, Home, SUCCESS};

/// An escape code in each of its two forms, a line separator, and a right-to-left override.
const UNPRINTABLE: [char; 4] = ['\u{1b}', '\u{9b}', '\u{2028}', '\u{202e}'];

#[test]
fn a_slip_in_the_syntax_is_named_with_the_line_as_it_should_be() {
    for (line, cause, mended) in [
        (
            "theme = frost",
            "`frost` has no quotes",
            "theme = \"frost\"",
        ),
        ("name = Thin Ice # new", "no quotes", "name = \"Thin Ice\""),
        ("name = Bob's", "no quotes", "name = \"Bob's\""),
        ("colour = #ff0000", "no quotes", "colour = \"#ff0000\""),
        ("name = “Thin Ice”", "curly quotes", "name = \"Thin Ice\""),
        ("name = \"Thin Ice”", "curly quotes", "name = \"Thin Ice\""),
        ("gold = 12,5", "decimal comma", "gold = 12.5"),
        ("opens_at = .5", "a number", "opens_at = 0.5"),
        ("gold = 20s", "neither a number", "no unit"),
        ("fragile = True", "a switch", "fragile = true"),
        ("fragile = no", "a switch", "fragile = false"),
        ("gold: 20", "followed by `:`", "gold = 20"),
        ("theme: frost", "followed by `:`", "theme = \"frost\""),
        ("[legend.&]", "no quotes", "[legend.\"&\"]"),
        ("map =", "does not open with '''", "map = '''"),
        ("gold =\u{a0}20", "U+00A0", "plain space"),
        ("gold\u{a0}= 20", "U+00A0", "plain space"),
        ("```toml", "Markdown", "remove"),
    ] {
        let problems = parse_level(&format!("seed = 1\n{line}\nmap = 'P.'")).unwrap_err();
        let found = &problems.list[0];
        assert_eq!(found.line, 2, "{problems}");
        assert_says(&found.problem.cause, cause);
        assert_says(found.problem.fix.as_ref().unwrap(), mended);
    }
}

#[test]
fn the_line_that_a_fix_offers_makes_the_level_load() {
    for (above, line, mended) in [
        ("", "gold == 20", "gold = 20"),
        ("", "gold 20", "gold = 20"),
        ("", "gold = 20;", "gold = 20"),
        ("", "gold = 20 // fast", "gold = 20"),
        ("", "gold = 1:30", "gold = 90"),
        ("", "name = \"a, b\",", "name = \"a, b\""),
        ("", "name = \"a\" gold = 3", "name = \"a\""),
        ("", "name = 'Bob's level'", "name = \"Bob's level\""),
        ("", "name = \"Hi", "name = \"Hi\""),
        ("", "name = 2nd try", "name = \"2nd try\""),
        ("", "hint = \"C:\\levels\"", "hint = 'C:\\levels'"),
        ("[legend.G]", "opens_at = 50%", "opens_at = 0.5"),
        ("[legend.H]", "intent intensity=3", "intent_intensity = 3"),
        ("[legend]\nH = {\nmass = 2,\n}", "[legend C]", "[legend.C]"),
        ("", "[legend.H", "[legend.H]"),
    ] {
        let level = |line| format!("map = '''\nP.\n'''\n{above}\n{line}\n");
        let problems = parse_level(&level(line)).unwrap_err();
        let found = &problems.list[0];
        assert_eq!(found.text, line);
        assert_says(found.problem.fix.as_ref().unwrap(), mended);
        good_level(&level(mended));
    }
}

#[test]
fn a_slip_is_reported_at_its_own_line_though_the_parser_stumbles_lower_down() {
    for (text, saying) in [
        ("map =\n'''\nP..\n'''", "does not open with"),
        ("map = \"\nP..\n\"", "does not open with"),
        ("map = ```\nP..\n```", "does not open with"),
        ("map = ’’’\nP..\n’’’", "does not open with"),
        ("map = '''\nP..\n", "never closed"),
        ("map = '''\nP..\n''\ngold = 1", "never closed"),
        ("map = '''\nP..\n\"\"\"", "never closed"),
        ("map = [\"P..\", \"...\"]", "one to a line"),
        ("thrust=\u{2212}3\nP..", "thrust = -3"),
        ("gold =\nP..", "`gold` has no value"),
        ("// hi\nP..", "a comment starts with `#`"),
        ("My first level", "a comment starts with `#`"),
    ] {
        let problems = parse_level(&format!("seed = 1\n{text}")).unwrap_err();
        assert_eq!(problems.list[0].line, 2, "{problems}");
        assert_says(&problems.to_string(), saying);
    }
}

#[test]
fn a_key_or_a_table_that_is_there_twice_is_named() {
    for (keys, name) in [
        ("gold = 1\ngold = 2", "gold"),
        ("[legend.H]\n[legend.H]", "H"),
    ] {
        let problems = parse_level(&level_text("P.", keys)).unwrap_err();
        assert_says(&problems.headline(), &format!("`{name}` is there twice"));
    }
}

#[test]
fn a_key_that_belongs_elsewhere_is_told_where() {
    for (keys, place) in [
        ("thrust = 3", "[legend.P]"),
        ("brain = 'hunter'", "[legend.P]"),
        ("opens_at = 0.5", "the header of the glyph"),
        ("[H]\nthrust = 3", "[legend.\"H\"]"),
        ("lives = 5", "in rules.toml in"),
        ("raiders = 5", "in raid.toml in"),
    ] {
        let problems = parse_level(&level_text("P.", keys)).unwrap_err();
        assert_eq!(problems.list.len(), 1, "{problems}");
        assert_says(&problems.to_string(), place);
    }
}

#[test]
fn line_ends_that_were_converted_twice_add_no_rows() {
    let clean = level_text("P.\n..\n\n.P", "");
    let level = good_level(&clean.replace('\n', "\r\r\n"));
    assert_eq!(level.tiles, good_level(&clean).tiles);
}

#[test]
fn a_key_of_the_level_below_the_legend_is_told_to_move() {
    let headers = ["[legend.H]", "[legend.G]", "[legend.\"#\"]", "[legend]"];
    let keys = [
        "format", "name", "hint", "mode", "paint", "seed", "gold", "theme", "map",
    ];
    for header in headers {
        for key in keys {
            let problems = parse_level(&format!("map = 'P.'\n{header}\n{key} = 1")).unwrap_err();
            assert_eq!(problems.list.len(), 1, "{problems}");
            assert_says(
                &problems.to_string(),
                &format!("move `{key}` above the legend"),
            );
        }
    }
}

#[test]
fn a_level_key_below_the_legend_is_known_in_any_letter_case() {
    let problems = parse_level("map = 'P.H'\n[legend.H]\nGold = 3").unwrap_err();
    assert_says(&problems.to_string(), "move `Gold` above the legend");
}

#[test]
fn every_mistyped_setting_is_listed_but_not_the_rows_of_an_unopened_map() {
    let lines_at_fault = |text: &str| -> Vec<usize> {
        let problems = parse_level(text).unwrap_err();
        problems.list.iter().map(|found| found.line).collect()
    };
    let text = "mode = turf\nseed = 2\ntheme = frost\nmap = '''\np ..\n'''\ngold: 3";
    assert_eq!(lines_at_fault(text), [1, 3, 7]);
    assert_eq!(lines_at_fault("map =\np ..\np .."), [1]);
    assert_eq!(lines_at_fault("mode = turf\nmap =\np .."), [1]);
}

#[test]
fn a_fraction_is_refused_for_each_whole_number_of_a_level() {
    for keys in ["seed = 2.9", "format = 1.5", "[legend.\"&\"]\ncount = 2.9"] {
        let problems = parse_level(&level_text("P.&", keys)).unwrap_err();
        assert_says(&problems.headline(), "is not a whole number");
    }
    let problems = load_data(&[("abilities.csv", "name;rounds\nbolt;2,9")]).unwrap_err();
    assert_says(&problems.headline(), "is not a whole number");
}

/// A sheet of a header and one row, in the forms that must read as it does.
fn forms_of(sheet: &str) -> [String; 8] {
    let (header, row) = sheet.split_once('\n').unwrap();
    [
        format!("My sheet, draft 2\n\n{sheet}"),
        format!("sep=;\n{}", sheet.replace(',', ";").replace('.', ",")),
        format!("{header},Author,to do\n{row},me,try it faster"),
        format!("Title,,\nwhy,{header}\nfor fun,{row}"),
        format!(",{header}\n0,{row}"),
        format!("{header}\n# the first, and the best\n{row}"),
        format!("why,{header}\nto come\n,{row}"),
        format!("{header},notes\n{row},wait, then go"),
    ]
}

#[test]
fn every_sheet_may_have_a_title_a_separator_line_and_columns_of_its_own() {
    for (path, clean) in [
        ("personalities.csv", "name,caution,Grit level\nbold,0.5,2"),
        ("rivals.csv", "name,colour,speed\nZed,#102030,1.2"),
        ("classes.csv", "name,first,mass\nLancer,dart,1.5"),
        ("abilities.csv", "name,mechanism,reach\nboom,splash,2.5"),
    ] {
        let expected = data_with(path, clean).tuning.library;
        assert_ne!(expected, GAME_DATA.tuning.library);
        for form in forms_of(clean) {
            assert_eq!(data_with(path, &form).tuning.library, expected, "{form}");
        }
    }

    let clean = "seconds,x,y,brake\n0.5,1,0,0.5";
    let read = |text: &str| StickScript::parse(&Source::new("s.csv", text)).unwrap();
    for form in forms_of(clean) {
        assert_eq!(read(&form), read(clean), "{form}");
    }
}

#[test]
fn a_near_miss_of_a_column_is_an_error_in_every_sheet() {
    for (path, text, meant) in [
        ("rivals.csv", "name,color\nZed,#102030", "colour"),
        ("classes.csv", "name,secnd\nLancer,dart", "second"),
        ("abilities.csv", "name,cool down\nbolt,2", "cooldown"),
    ] {
        let problems = load_data(&[(path, text)]).unwrap_err();
        assert_says(&problems.to_string(), &format!("did you mean `{meant}`?"));
    }
    let stick = Source::new("s.csv", "seconds,x,y,break\n0,1,0,1");
    let problems = StickScript::parse(&stick).unwrap_err();
    assert_says(&problems.to_string(), "did you mean `brake`?");
}

#[test]
fn check_names_every_mistake_in_a_row_of_any_sheet() {
    let home = Home::new();
    for (name, text) in [
        ("x.csv", "action,rank,input,curve,a\nhnut,1.x,helth,below,1"),
        (
            "y.csv",
            "action,rank,input,curve,a,b\nhunt,1,age,rump,1.x,2.x",
        ),
        ("stick.csv", "seconds,x,y,dash\n-1,2,0,0.5"),
        ("abilities.csv", "name,mechanism,power,gap\nnew,dahs,x,99"),
        ("classes.csv", "name,first,mass,caution\nLancer,drat,0,x"),
    ] {
        let ran = home.write(name, text).run(&format!("check {name}"));
        ran.assert_fails(FAILURE, "1 of 1 failed");
        let mistakes = ran.err.matches(&format!("error: {name}:2:")).count();
        assert_eq!(mistakes, 3, "{}", ran.err);
    }
}

#[test]
fn check_takes_a_folder_of_sheets_and_leaves_out_those_that_are_not_the_games() {
    let home = Home::new();
    home.write("all/a.CSV", "action,rank,weight\nhunt,1,caution");
    home.write("all/go.csv", "seconds,x,y\n0,1,0");
    home.write("all/shopping.csv", "item,price\ntea,2");
    let ran = home.run("check all");
    ran.assert_succeeds();
    assert_says(&ran.out, "a.CSV: ok: a brain");
    assert_says(&ran.out, "go.csv: ok: a stick file");
    assert_eq!(ran.out.lines().count(), 2);

    let ran = home.run("check all/shopping.csv");
    ran.assert_fails(FAILURE, "the file has no header");
    let ran = home.write("z.csv", "secs,x,y\n0,1,0").run("check z.csv");
    ran.assert_fails(FAILURE, "no `seconds` column");
}

#[test]
fn the_built_in_sheets_pass_the_check_without_a_warning() {
    let home = Home::new();
    let brains = RESOURCES.get_dir("brains").unwrap();
    for file in RESOURCES.files().chain(brains.files()) {
        let path = format!("all/{}", file.path().display());
        if path.ends_with(".csv") {
            home.write(&path, file.contents());
        }
    }
    let ran = home.run("check all");
    ran.assert_succeeds();
    assert_eq!(ran.err, "");
    assert_says(&ran.out, "raider.csv: ok");
    assert_says(&ran.out, "classes.csv: ok");
}

#[test]
fn binary_data_is_never_quoted() {
    let junk = Source::decode("x", b"\x1f\x8b\x08\0JUNK\xff,\n\x02");
    let as_level = GAME_DATA.playable_level(&junk, &|_| None).unwrap_err();
    let as_stick = StickScript::parse(&junk).unwrap_err();
    for report in [as_level.to_string(), as_stick.to_string()] {
        assert_says(&report, "this is not a text file");
        assert!(!report.contains("JUNK"), "{report}");
    }
}

#[test]
fn a_name_or_a_hint_is_one_plain_line() {
    let keys = "name = \"a\u{2028}b\\u2029c\"\nhint = \"\u{202e}olleh\u{2066} שלום\"";
    let level = good_level(&level_text("P.", keys));
    assert_eq!(level.name, "a b c");
    assert_eq!(level.hint, "olleh שלום");
    assert_eq!(printable("Ωμέγα 球 👩‍🎨"), "Ωμέγα 球 👩‍🎨");
}

#[test]
fn no_report_passes_on_what_a_terminal_would_obey() {
    for code in UNPRINTABLE {
        for text in [
            format!("map = 'P.'\ngold = 'x' # {code}"),
            format!("map = 'P{code}.'"),
            format!("map = 'P?'\n[legend.\"{code}\"]\ntile = 'ice'"),
            format!("theme = a{code}b"),
            format!("action,rank\n{code}x,1,{code}y"),
        ] {
            let source = Source::new(format!("a{code}[2J"), &text);
            let problems = GAME_DATA.playable_level(&source, &|_| None).unwrap_err();
            let report = format!("{problems}{}", problems.headline());
            assert!(!report.contains(code), "{report:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn check_prints_a_files_name_as_text() {
    let home = Home::new();
    let codes: String = UNPRINTABLE.into_iter().collect();
    home.write(&format!("all/{codes}.toml"), "map = 'P.'");
    home.write(&format!("all/{codes}.csv"), "action,rank\nhunt,1");
    home.write(&format!("all/bad{codes}.csv"), "action,rank\nhnut,1");
    let ran = home.run("check all");
    ran.assert_fails(FAILURE, "1 of 3 failed");
    assert!(!(ran.out + &ran.err).contains(UNPRINTABLE));
}

#[test]
fn a_closed_pipe_does_not_change_the_verdict() {
    for (map, status) in [("P.", SUCCESS), ("P_\n_.", SUCCESS), ("P?", FAILURE)] {
        let home = Home::new();
        home.write("a.toml", level_text(map, ""));
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let finished = Command::new(env!("CARGO_BIN_EXE_rolly"))
            .args(["check", "a.toml"])
            .current_dir(home.root())
            .env("ROLLY_HOME", home.root())
            .env("XDG_DATA_HOME", home.path("data"))
            .stdout(Stdio::from(writer.try_clone().unwrap()))
            .stderr(Stdio::from(writer))
            .status();
        assert_eq!(finished.unwrap().code(), Some(status), "{map}");
    }
}

#[test]
fn a_folders_check_names_a_brain_with_a_mistyped_header_and_passes_over_other_sheets() {
    let home = Home::new();
    home.write("pack/a.toml", "map = 'P.'");
    home.write("pack/scores.csv", "rank,player\n1,Ada");
    home.run("check pack").assert_succeeds();
    home.write("pack/b.csv", "acton,rank\nhunt,1");
    home.run("check pack").assert_fails(FAILURE, "b.csv");
    home.write("pack/b.csv", "acton,rnak\nhunt,1");
    home.run("check pack").assert_fails(FAILURE, "b.csv");
}

#[test]
fn check_warns_of_a_quote_that_is_never_closed_in_any_sheet() {
    let home = Home::new();
    home.write("a.toml", "map = 'P.H'\n[legend.H]\nbrain = 'b'");
    for (name, checked, header, first, second) in [
        ("b.csv", "b.csv", "action,rank", "rest,1", "hunt,2"),
        ("b.csv", "a.toml", "action,rank", "rest,1", "hunt,2"),
        ("s.csv", "s.csv", "seconds,x,y", "0,1,0", "1,0,1"),
        ("rivals.csv", "rivals.csv", "name,speed", "Al,1", "Bo,1"),
    ] {
        for (note, next_note, is_runaway) in [
            ("\"wait here", "go", true),
            ("\"wait here", "\"go\"", true),
            ("\"wait\n\"\"here\"\"\"", "go", false),
            ("wait 5\"", "\"go\n", false),
        ] {
            let text = format!("{header},notes\n{first},{note}\n{second},{next_note}");
            let ran = home.write(name, &text).run(&format!("check {checked}"));
            ran.assert_succeeds();
            let place = format!("warning: {name}:2:{}: ", first.len() + 2);
            assert_eq!(ran.err.contains(&place), is_runaway, "{text}{}", ran.err);
            assert_eq!(ran.err.contains("never closed"), is_runaway, "{text}");
        }
    }
}

#[test]
fn data_that_starts_with_a_hash_is_not_a_comment() {
    let rivals = |text| data_with("rivals.csv", text).tuning.library;
    let expected = rivals("speed,name,colour\n1,#1 fan,#102030");
    assert_ne!(expected, GAME_DATA.tuning.library);
    for text in [
        "name,speed,colour\n#1 fan,1,#102030",
        "colour,name,speed\n#102030,#1 fan,1",
        "notes,name,speed,colour\n# new,#1 fan,1,#102030",
    ] {
        assert_eq!(rivals(text), expected, "{text}");
    }
}

#[test]
fn a_failed_formula_in_the_first_column_is_an_error_and_not_a_comment() {
    let home = Home::new();
    for (header, rest) in [("seconds,x,y", "1,0\n1,0,1"), ("action,rank", "2\nrest,1")] {
        let check = |first_cell| {
            let text = format!("{header}\n{first_cell},{rest}");
            home.write("sheet.csv", &text).run("check sheet.csv")
        };
        for error in ["#DIV/0!", "#N/A", "#NAME?", "#REF!", "#WERT!"] {
            let ran = check(error);
            assert_says(&ran.err, "error: sheet.csv:2:1: ");
            assert_says(&ran.err, error);
        }
        for comment in ["# WHY?", "#why?", "#0.5", "#TODO"] {
            check(comment).assert_succeeds();
        }
    }
}
