//! The editor's tools, history and file, without its window.

use proptest::prelude::*;
use rolly::grid::{Cell, Grid, cell};
use rolly::level::{Draft, EdgeMoves, KeyOwner, MAX_SIDE, Mirror, Tool, resized};
use rolly::storage::{DraftFile, LevelFile};
use rolly::text::{Problems, Source, toml_number};
use rolly::tuning::Direction::{self, Down, Left, Right, Up};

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
    let parsed = draft.parsed();
    let map = Mirror::Off.draw(parsed.glyphs(), &[at], glyph, parsed);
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
    let cells = tool.cells(&map, &drag);
    Mirror::Off.draw(&map, &cells, '~', draft_of(AUTHORED).parsed())
}

#[test]
fn each_tool_draws_its_shape() {
    assert_eq!(drawn_with(Tool::Brush), grid("~.#./~.#./~~~."));
    assert_eq!(drawn_with(Tool::Line), grid("~.#./.~#./..~."));
    assert_eq!(drawn_with(Tool::Frame), grid("~~~./~.~./~~~."));
    assert_eq!(drawn_with(Tool::Box), grid("~~~./~~~./~~~."));
    assert_eq!(drawn_with(Tool::Fill), grid("~~#./~~#./~~#."));
}

/// `SPLIT_ROOM` with `glyph` mirrored into its four corners, in a level with this `legend`.
fn mirrored(glyph: char, legend: &str) -> Grid<char> {
    let draft = draft_of(&format!("map = 'P.'\n[legend]\n{legend}"));
    Mirror::Both.draw(&grid(SPLIT_ROOM), &[cell(0, 0)], glyph, draft.parsed())
}

#[test]
fn a_mirror_turns_a_conveyor_round_however_it_is_spelt() {
    assert_eq!(mirrored('>', ""), grid(">.#</..#./>.#<"));
    assert_eq!(mirrored('v', ""), grid("v.#v/..#./^.#^"));
    let own = "r = { tile = 'conveyor', direction = 'right' }";
    assert_eq!(mirrored('r', own), grid("r.#</..#./r.#<"));
}

#[test]
fn a_mirror_takes_an_arrow_for_what_the_legend_makes_it() {
    let legend = "V = { tile = 'floor', ball = 'hunter' }";
    assert_eq!(mirrored('V', legend), grid("V.#V/..#./V.#V"));
    assert_eq!(mirrored('^', legend), grid("^.#^/..#./^.#^"));
}

#[test]
fn fill_joins_two_letter_cases_unless_the_legend_sets_them_apart() {
    let filled = |legend: &str| {
        let draft = draft_of(&format!("map = 'aaAA'\n[legend]\n{legend}"));
        let map = draft.parsed().glyphs_spelt_alike();
        Tool::Fill.cells(&map, &[cell(0, 0)]).len()
    };
    assert_eq!(filled("a = { tile = 'ice' }"), 4);
    assert_eq!(filled("a = { tile = 'ice' }\nA = { tile = 'tar' }"), 2);
}

/// The glyph for a tile that a resize adds: a copy of its neighbour, but never a second player.
fn filler(neighbour: char) -> char {
    if neighbour == 'P' { '.' } else { neighbour }
}

/// The map in `rows`, with each edge of `moves` moved out by so many tiles.
fn moved(rows: &str, moves: &[(Direction, i32)]) -> Option<Grid<char>> {
    let mut all = EdgeMoves::default();
    for &(side, tiles) in moves {
        all = all.and(side, tiles);
    }
    let pieces = resized(&grid(rows), all, filler)?;
    Some(pieces.map(|piece| piece.glyph))
}

#[test]
fn moving_an_edge_stretches_a_walled_room() {
    let walled = "####/#~P#/####";
    assert_eq!(
        moved(walled, &[(Right, 1)]),
        Some(grid("#####/#~P.#/#####"))
    );
    assert_eq!(moved(walled, &[(Up, 1)]), Some(grid("####/#~.#/#~P#/####")));
    assert_eq!(moved(walled, &[(Left, -1)]), Some(grid("###/#P#/###")));
}

#[test]
fn moving_an_open_edge_pads_with_void_or_cuts() {
    assert_eq!(moved("P./..", &[(Down, 1)]), Some(grid("P./../  ")));
    assert_eq!(moved("P.", &[(Right, -3), (Left, 2)]), Some(grid(" ")));
}

#[test]
fn a_map_is_never_made_empty_or_too_large() {
    assert_eq!(moved("P", &[(Right, -1)]), None);
    assert_eq!(moved("P", &[(Up, MAX_SIDE)]), None);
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
    while draft.undo().unwrap() {
        steps_undone += 1;
    }
    assert_eq!(steps_undone, STROKES);
    assert_eq!(draft.text(), AUTHORED);

    let mut steps_redone = 0;
    while draft.redo().unwrap() {
        steps_redone += 1;
    }
    assert_eq!(steps_redone, STROKES);
    assert_eq!(draft.text(), edited);
}

#[test]
fn a_step_that_cannot_be_loaded_for_now_is_kept_for_later() {
    let mut draft = draft_of(AUTHORED);
    for name in ["One", "Second", "The third"] {
        set_text(&mut draft, "name", name);
    }
    let last = draft.text().to_owned();
    draft.undo().unwrap();

    draft.reparse(Box::new(|_| Err(Problems::of_file("test.toml", "not now"))));
    assert!(draft.undo().is_err());
    assert!(draft.redo().is_err());

    draft.reparse(Box::new(|source| GAME_DATA.parse_level(source, &|_| None)));
    assert_eq!(draft.redo(), Ok(true));
    assert_eq!(draft.text(), last);
    while draft.undo().unwrap() {}
    assert_eq!(draft.text(), AUTHORED);
}

#[test]
fn a_level_with_the_longest_of_names_is_found_and_saved() {
    let name = "n".repeat(250);
    let path = format!("data/rolly/levels/{name}.toml");
    let home = Home::new();
    home.write(&path, AUTHORED);
    let files_before = home.snapshot().len();

    let level_file = LevelFile::find(name.as_ref(), &home.folders()).unwrap();
    let (mut draft_file, _) = DraftFile::open(level_file, &home.folders()).unwrap();
    draft_file.save(Draft::TEMPLATE).unwrap();
    assert_eq!(home.read(&path), Draft::TEMPLATE);
    assert_eq!(home.snapshot().len(), files_before);
    home.json(&format!("sim {name} --runs 1 --seconds 1"));
}

#[test]
#[cfg(unix)]
fn a_spare_copy_is_found_again_once_the_levels_folder_has_been_made() {
    let home = Home::new();
    std::os::unix::fs::symlink(home.root(), home.path("link")).unwrap();
    let open = || {
        let level_file = LevelFile::Disk(home.path("link/new/a.toml"));
        DraftFile::open(level_file, &home.folders()).unwrap().0
    };
    open().write_backup(AUTHORED).unwrap();
    home.write("new/b.toml", "");
    assert_eq!(open().recovered_text().as_deref(), Some(AUTHORED));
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
        draft.undo().unwrap();
        draft_file.save(draft.text()).unwrap();
        assert_eq!(home.read_bytes("a.toml"), bytes);

        draft.redo().unwrap();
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
