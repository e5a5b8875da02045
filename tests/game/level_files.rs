//! Reading level files: differences in typing that must not matter, and the exact size limits.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rolly::level::{Level, PaintRule};
use rolly::round::Round;
use rolly::text::{Problems, Source};
use rolly::tuning::AimKind;

use crate::scene::*;
use crate::support::fuzz::{mangled, seeded_cases};
use crate::support::home::{FAILURE, Home, Ran};
use crate::support::samples::{CLEAN_LEVEL, enemies};

/// Checks that a level file with these bytes gives the same level as `CLEAN_LEVEL`.
#[track_caller]
fn assert_reads_as_clean(bytes: impl AsRef<[u8]>) {
    let source = Source::decode("test.toml", bytes.as_ref());
    match GAME_DATA.playable_level(&source, &|_| None) {
        Ok(level) => assert_eq!(level, good_level(CLEAN_LEVEL)),
        Err(problems) => panic!("{problems}"),
    }
}

/// The clean level, with a change made to each row of its map.
fn with_each_row(change: fn(&str) -> String) -> String {
    let mut text = String::new();
    for line in CLEAN_LEVEL.lines() {
        let is_map_row = line.contains('#');
        if is_map_row {
            text.push_str(&change(line));
        } else {
            text.push_str(line);
        }
        text.push('\n');
    }
    text
}

#[test]
fn the_clean_level_reads_as_typed() {
    let level = good_level(CLEAN_LEVEL);
    assert_eq!(level.name, "Ωμέγα 球");
    assert_eq!(level.paint, PaintRule::TwiceToggle);
    assert_eq!(level.paintable(), 8, "each `.`, `P` and `H`");
}

#[test]
fn line_ends_make_no_difference() {
    assert_reads_as_clean(CLEAN_LEVEL.replace('\n', "\r\n"));
    assert_reads_as_clean(CLEAN_LEVEL.replace('\n', "\r"));
    assert_reads_as_clean(CLEAN_LEVEL.trim_end());
}

#[test]
fn the_encoding_makes_no_difference() {
    let marked = format!("\u{feff}{CLEAN_LEVEL}");
    let little_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_reads_as_clean(CLEAN_LEVEL);
    assert_reads_as_clean(marked);
    assert_reads_as_clean(little_endian);
    assert_reads_as_clean(big_endian);
}

#[test]
fn blanks_round_the_map_make_no_difference() {
    assert_reads_as_clean(CLEAN_LEVEL.replace('\n', "   \t\n"));
    assert_reads_as_clean(with_each_row(|row| format!("    {row}")));
    assert_reads_as_clean(with_each_row(|row| format!("\t\t{row}")));

    let with_blank_lines = CLEAN_LEVEL
        .replace("= '''", "= '''\n \n")
        .replace("\n'''", "\n\n\t\n  '''");
    assert_reads_as_clean(with_blank_lines);
}

#[test]
fn letter_case_makes_no_difference() {
    assert_reads_as_clean(with_each_row(str::to_lowercase));
    assert_reads_as_clean(with_each_row(str::to_uppercase));
    assert_reads_as_clean(CLEAN_LEVEL.replace("legend.H", "legend.h"));

    let with_capitals_in_values = CLEAN_LEVEL
        .replace("twice-toggle", "Twice_Toggle")
        .replace("lead", "LEAD");
    assert_reads_as_clean(with_capitals_in_values);
}

#[test]
fn the_kind_of_quote_or_number_makes_no_difference() {
    assert_reads_as_clean(CLEAN_LEVEL.replace("'''", "\"\"\""));

    let with_decimal_points_swapped = CLEAN_LEVEL
        .replace("2.0", "2")
        .replace("format = 1", "format = 1.0");
    assert_reads_as_clean(with_decimal_points_swapped);
}

#[test]
fn a_legend_can_give_the_two_cases_of_a_letter_different_meanings() {
    let level = good_level(&level_text("PhH", "[legend.h]\naim = 'direct'"));
    let enemies = enemies(&level);
    assert_eq!(enemies[0].ball.aim, AimKind::Direct);
    assert_eq!(enemies[1].ball.aim, AimKind::Lead);
}

/// A ball on a `cycle` board whose tiles are numbered in reading order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct CycleState {
    ball_on: usize,
    /// Each tile's place in the cycle: bare, primed, goal.
    coats: Vec<u8>,
}

impl CycleState {
    const BARE: u8 = 0;
    const GOAL: u8 = 2;

    /// The state after the ball rolls on to `tile`, which moves that tile's paint one step round
    /// the cycle.
    fn after_entering(&self, tile: usize) -> CycleState {
        let mut next = self.clone();
        next.ball_on = tile;
        next.coats[tile] = (self.coats[tile] + 1) % (Self::GOAL + 1);
        next
    }
}

/// Whether a ball that starts on the top left tile can finish a board of this size under the
/// `cycle` paint rule. It searches every reachable state.
fn cycle_is_solvable(width: usize, height: usize) -> bool {
    let bare_board = CycleState {
        ball_on: 0,
        coats: vec![CycleState::BARE; width * height],
    };
    let mut to_visit = vec![bare_board.after_entering(0)];
    let mut seen = BTreeSet::new();
    while let Some(state) = to_visit.pop() {
        if state.coats.iter().all(|&coat| coat == CycleState::GOAL) {
            return true;
        }
        for tile in 0..width * height {
            let columns_away = (state.ball_on % width).abs_diff(tile % width);
            let rows_away = (state.ball_on / width).abs_diff(tile / width);
            if columns_away + rows_away != 1 {
                continue;
            }
            let next = state.after_entering(tile);
            if seen.insert(next.clone()) {
                to_visit.push(next);
            }
        }
    }
    false
}

/// Runs `rolly check` on `map` under the `cycle` paint rule.
fn check_cycle_board(map: &str) -> Ran {
    let home = Home::new();
    home.write("a.toml", level_text(map, "paint = 'cycle'"));
    home.run("check a.toml")
}

/// Under the `cycle` rule, each visit moves a tile's paint on a step, and some boards can never be
/// finished. `rolly check` finds those by a parity argument, which this compares with brute force.
#[test]
fn check_refuses_just_the_cycle_boards_that_a_search_cannot_solve() {
    for (width, height) in [(2, 1), (3, 1), (4, 1), (5, 1), (2, 2), (3, 2), (3, 3)] {
        let ran = check_cycle_board(&room(width, height, &[(1, 1, 'P')]));
        if cycle_is_solvable(width, height) {
            ran.assert_succeeds();
            assert!(!ran.err.contains("parity"), "{}", ran.err);
        } else {
            ran.assert_fails(FAILURE, "parity");
        }
    }
}

#[test]
fn check_only_warns_of_parity_where_a_fall_gets_round_it() {
    let ran = check_cycle_board("P..");
    ran.assert_succeeds();
    assert_says(&ran.err, "unless the ball falls");
}

#[test]
fn check_passes_a_cycle_board_with_a_plain_tile() {
    // `=` is plain floor, which takes no paint.
    let map = "
        #####
        #P..#
        #.=.#
        #...#
        #####";
    // A ball can turn on such a tile without changing any paint, so parity no longer binds it.
    check_cycle_board(map).assert_succeeds();
}

/// Parses a level that is one room of this size, including its walls.
fn parse_room(width: usize, height: usize) -> Result<Level, Problems> {
    parse_level(&level_text(
        &room(width - 2, height - 2, &[(1, 1, 'P')]),
        "",
    ))
}

#[test]
fn a_map_is_at_most_512_tiles_each_way() {
    assert!(parse_room(512, 512).is_ok());
    assert_says(&parse_room(513, 3).unwrap_err().to_string(), "512 × 512");
    assert_says(&parse_room(3, 513).unwrap_err().to_string(), "512 × 512");
}

/// Parses a level with a player and drifters, `balls` in all. `balls` must be a multiple of ten.
fn parse_crowd(balls: usize) -> Result<Level, Problems> {
    let drifters = "DDDDDDDDDD\n".repeat(balls / 10);
    parse_level(&level_text(&drifters.replacen('D', "P", 1), ""))
}

#[test]
fn a_level_has_at_most_5000_balls() {
    assert!(parse_crowd(5000).is_ok());
    let report = parse_crowd(5010).unwrap_err().to_string();
    assert_says(&report, "limit is 5000 balls");
}

#[test]
fn a_file_is_at_most_2_mib() {
    const MIB: usize = 1 << 20;
    let home = Home::new();
    home.write("big.toml", "#".repeat(2 * MIB + 1));
    home.run("check big.toml").assert_fails(FAILURE, "2 MiB");
}

proptest! {
    #![proptest_config(seeded_cases(3000))]

    #[test]
    fn no_text_makes_the_parser_panic(
        text in prop_oneof![1 => any::<String>(), 9 => mangled(CLEAN_LEVEL)],
    ) {
        match parse_level(&text) {
            Ok(level) => Round::new(&level, &GAME_DATA, 1, 0).tick(&[]),
            Err(problems) => prop_assert!(problems.to_string().starts_with("error: test.toml:")),
        }
    }
}
