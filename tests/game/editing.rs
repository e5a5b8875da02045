//! The editor's tools, history and file, without its window.

use proptest::prelude::*;
use rolly::grid::{Cell, Grid, cell};
use rolly::level::{Draft, KeyOwner, Mirror, Resize, Tool, resized};
use rolly::storage::{DraftFile, LevelFile};
use rolly::text::{Source, toml_number};

use crate::scene::*;
use crate::support::fuzz::seeded_cases;
use crate::support::home::Home;
use crate::support::samples::enemies;

/// A level with comments, indentation and mixed quotes, all of which edits must keep.
const AUTHORED: &str = "# My level.
map = \"\"\"
    #####
    #p..#
    #####
    \"\"\"  # the map
name = 'Mine'   # a working title

[legend.H]  # slow
thrust = 5 # for now
";

const BYTE_ORDER_MARK: char = '\u{feff}';

const RIGHT: Cell = cell(1, 0);
const BOTTOM: Cell = cell(0, 1);
const LEFT: Cell = cell(-1, 0);
const TOP: Cell = cell(0, -1);

/// Opens a level's source as the editor's working copy.
fn draft_from(source: Source) -> Draft {
    let reader = Box::new(|source: &Source| GAME_DATA.parse_level(source, &|_| None));
    Draft::new(source, reader).unwrap()
}

fn draft_of(text: &str) -> Draft {
    draft_from(Source::new("test.toml", text))
}

/// A grid of glyphs, from its rows separated by `/`.
fn grid(rows: &str) -> Grid<char> {
    let rows: Vec<Vec<char>> = rows.split('/').map(|row| row.chars().collect()).collect();
    let size = cell(rows[0].len() as i32, rows.len() as i32);
    Grid::from_fn(size, |at| rows[at.y as usize][at.x as usize])
}

/// Draws one glyph on the draft's map.
fn draw(draft: &mut Draft, glyph: char, at: Cell) {
    let map = Mirror::Off.draw(draft.parsed().glyphs(), &[at], glyph);
    draft.draw(&map).unwrap();
}

/// Sets a top-level key of the level file to a string.
fn set_text(draft: &mut Draft, key: &'static str, text: &str) {
    draft
        .set_keys(KeyOwner::Level, &[(key, Some(text.into()))])
        .unwrap();
}

/// Sets a key of `glyph`'s legend entry to a number.
fn set_in_legend(draft: &mut Draft, glyph: char, key: &'static str, value: f32) {
    let change = (key, Some(toml_number(value)));
    draft.set_keys(KeyOwner::Glyph(glyph), &[change]).unwrap();
}

const SPLIT_ROOM: &str = "..#./..#./..#.";

/// `SPLIT_ROOM` after `tool` draws ice (`~`) with a drag down the left edge and then right.
fn drawn_with(tool: Tool) -> Grid<char> {
    let map = grid(SPLIT_ROOM);
    let drag = [cell(0, 0), cell(0, 2), cell(2, 2)];
    Mirror::Off.draw(&map, &tool.cells(&map, &drag), '~')
}

#[test]
fn each_tool_draws_its_shape() {
    assert_eq!(drawn_with(Tool::Brush), grid("~.#./~.#./~~~."));
    assert_eq!(drawn_with(Tool::Line), grid("~.#./.~#./..~."));
    assert_eq!(drawn_with(Tool::Frame), grid("~~~./~.~./~~~."));
    assert_eq!(drawn_with(Tool::Box), grid("~~~./~~~./~~~."));
    assert_eq!(drawn_with(Tool::Fill), grid("~~#./~~#./~~#."));
}

#[test]
fn a_mirror_turns_a_conveyor_round() {
    let drawn = Mirror::Both.draw(&grid(SPLIT_ROOM), &[cell(0, 0)], '>');
    assert_eq!(drawn, grid(">.#</..#./>.#<"));
}

/// The glyph for a tile that a resize adds: a copy of its neighbour, but never a second player.
fn filler(neighbour: char) -> char {
    if neighbour == 'P' { '.' } else { neighbour }
}

/// The map in `rows`, with one edge moved out by a tile.
fn grown(rows: &str, edge: Cell) -> Grid<char> {
    resized(&grid(rows), edge, Resize::Grow, filler)
}

/// The map in `rows`, with one edge moved in by a tile.
fn shrunk(rows: &str, edge: Cell) -> Grid<char> {
    resized(&grid(rows), edge, Resize::Shrink, filler)
}

#[test]
fn moving_an_edge_stretches_a_walled_room() {
    let walled = "####/#~P#/####";
    assert_eq!(grown(walled, RIGHT), grid("#####/#~P.#/#####"));
    assert_eq!(grown(walled, TOP), grid("####/#~.#/#~P#/####"));
    assert_eq!(shrunk(walled, LEFT), grid("###/#P#/###"));
}

#[test]
fn moving_an_open_edge_pads_with_void_and_never_takes_the_last_tile() {
    assert_eq!(grown("P./..", BOTTOM), grid("P./../  "));
    assert_eq!(shrunk("P", RIGHT), grid("P"));
}

#[test]
fn edits_keep_comments_key_order_indentation_and_letter_case() {
    let mut draft = draft_of(AUTHORED);
    draw(&mut draft, 'H', cell(3, 1));
    set_text(&mut draft, "name", "Ours \"now\"");
    set_in_legend(&mut draft, 'H', "thrust", 5.6);

    let expected = AUTHORED
        .replace("p..", "p.H")
        .replace("'Mine'", "'Ours \"now\"'")
        .replace("= 5", "= 5.6");
    assert_eq!(draft.text(), expected);
}

#[test]
fn a_new_setting_goes_above_the_map_and_a_new_glyph_below() {
    let mut draft = draft_of(Draft::TEMPLATE);
    set_text(&mut draft, "paint", "twice");
    set_in_legend(&mut draft, '&', "count", 5.0);

    let mut expected = Draft::TEMPLATE.replace("map =", "paint = \"twice\"\nmap =");
    expected.push_str("\n[legend.\"&\"]\ncount = 5\n");
    assert_eq!(draft.text(), expected);
}

#[test]
fn a_legend_written_on_one_line_can_take_a_new_glyph() {
    let mut draft = draft_of("map = 'PH'\nlegend = { C = { mass = 2 } }");
    set_in_legend(&mut draft, 'H', "mass", 3.0);

    let hunter = enemies(&draft.parsed().level)[0];
    assert_eq!(hunter.ball.stats.mass, 3.0);
}

#[test]
fn a_stroke_is_one_undo_step_and_a_thousand_can_be_undone_and_redone() {
    const STROKES: usize = 1000;
    let mut draft = draft_of(AUTHORED);
    for last_glyph in ['%', 'é'].into_iter().cycle().take(STROKES) {
        draw(&mut draft, '~', cell(2, 1));
        draw(&mut draft, last_glyph, cell(2, 1));
        draft.end_stroke();
    }
    let edited = draft.text().to_owned();

    let mut steps_undone = 0;
    while draft.undo() {
        steps_undone += 1;
    }
    assert_eq!(steps_undone, STROKES);
    assert_eq!(draft.text(), AUTHORED);

    let mut steps_redone = 0;
    while draft.redo() {
        steps_redone += 1;
    }
    assert_eq!(steps_redone, STROKES);
    assert_eq!(draft.text(), edited);
}

#[test]
fn saving_an_unchanged_file_changes_no_byte_and_a_changed_one_keeps_its_line_ends() {
    let with_crlf = AUTHORED.replace('\n', "\r\n");
    let marked = format!("{BYTE_ORDER_MARK}{with_crlf}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let utf8 = marked.into_bytes();

    let home = Home::new();
    for bytes in [utf16, utf8] {
        home.write("a.toml", &bytes);
        let level_file = LevelFile::Disk(home.path("a.toml"));
        let (mut draft_file, source) = DraftFile::open(level_file, &home.folders()).unwrap();
        let mut draft = draft_from(source);

        draw(&mut draft, '~', cell(2, 1));
        draft.undo();
        draft_file.save(draft.text()).unwrap();
        assert_eq!(home.read_bytes("a.toml"), bytes);

        draft.redo();
        draft_file.save(draft.text()).unwrap();
        let saved = home.read("a.toml");
        assert!(saved.ends_with(&with_crlf.replace("p..", "p~.")), "{saved}");
    }
    let saved_utf8 = home.read("a.toml");
    assert!(saved_utf8.starts_with(BYTE_ORDER_MARK));
}

/// A grid of `glyphs` wrapped into rows of `width`, with spaces (void) filling the last row.
fn wrapped(glyphs: &str, width: i32) -> Grid<char> {
    let glyphs: Vec<char> = glyphs.chars().collect();
    let size = cell(width, glyphs.len() as i32 / width + 1);
    Grid::from_fn(size, |at| {
        let index = (at.y * width + at.x) as usize;
        glyphs.get(index).copied().unwrap_or(' ')
    })
}

/// `map` with each `_` turned into a space. Both mean void: the editor writes `_` where a space
/// would be trimmed.
fn with_void_as_spaces(map: &Grid<char>) -> Grid<char> {
    map.map(|&glyph| if glyph == '_' { ' ' } else { glyph })
}

proptest! {
    #![proptest_config(seeded_cases(300))]

    /// Most of these levels are unfinished, which must not stop them from being saved.
    #[test]
    fn writing_then_reading_any_level_gives_it_back(
        width in 1..9i32,
        glyphs in "[ ]{0,9}[ #.=~%:<>^vOG&12PDChBN?'\"\\\\é]{0,40}",
        name in "[^\\pC\\pZ]{1,20}",
        thrust in 0.0..500.0f32,
    ) {
        let map = wrapped(&glyphs, width);
        let mut written = draft_of(AUTHORED);
        written.draw(&map).unwrap();
        set_text(&mut written, "name", &name);
        set_in_legend(&mut written, 'H', "thrust", thrust);

        let reopened = draft_from(Source::decode("test.toml", written.text().as_bytes()));
        let parsed = reopened.parsed();
        let hunter = parsed.legend[&'H'].ball.as_ref().unwrap();
        prop_assert_eq!(with_void_as_spaces(parsed.glyphs()), map);
        prop_assert_eq!(&parsed.level.name, &name);
        prop_assert_eq!(hunter.stats.thrust, thrust);
    }
}
