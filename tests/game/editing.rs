//! The editor's tools, history and file, without its window.

use std::fs;

use proptest::prelude::*;
use rolly::grid::{Cell, Grid, cell};
use rolly::level::{Draft, Mirror, ParsedLevel, Tool, resized};
use rolly::storage::{DraftFile, Folders, LevelFile};
use rolly::text::{Source, number};

use crate::command_line::Home;
use crate::scene::*;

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

fn draft_of(source: Source) -> Draft {
    Draft::new(
        source,
        Box::new(|source| ParsedLevel::new(source, &TUNING, &|_| None)),
    )
    .unwrap()
}

fn draft(text: &str) -> Draft {
    draft_of(Source::new("test.toml", text))
}

fn grid(rows: &str) -> Grid<char> {
    let rows: Vec<Vec<char>> = rows.split('/').map(|row| row.chars().collect()).collect();
    Grid::from_fn(cell(rows[0].len() as i32, rows.len() as i32), |at| {
        rows[at.y as usize][at.x as usize]
    })
}

fn stroke(draft: &mut Draft, glyph: char, at: Cell) {
    draft
        .draw(&Mirror::Off.draw(draft.reading().glyphs(), &[at], glyph))
        .unwrap();
}

#[test]
fn each_tool_draws_its_shape() {
    let (blank, path) = (grid("..#./..#./..#."), [cell(0, 0), cell(0, 2), cell(2, 2)]);
    let drawn = |tool: Tool| Mirror::Off.draw(&blank, &tool.cells(&blank, &path), '~');
    assert_eq!(drawn(Tool::Brush), grid("~.#./~.#./~~~."));
    assert_eq!(drawn(Tool::Line), grid("~.#./.~#./..~."));
    assert_eq!(drawn(Tool::Frame), grid("~~~./~.~./~~~."));
    assert_eq!(drawn(Tool::Box), grid("~~~./~~~./~~~."));
    assert_eq!(drawn(Tool::Fill), grid("~~#./~~#./~~#."));
    assert_eq!(
        Mirror::Both.draw(&blank, &[cell(0, 0)], '>'),
        grid(">.#</..#./>.#<")
    );
}

#[test]
fn moving_an_edge_stretches_a_walled_room_and_pads_an_open_one() {
    let moved = |rows, side: usize, grows| {
        resized(&grid(rows), Cell::SIDES[side], grows, |it| {
            if it == 'P' { '.' } else { it }
        })
    };
    assert_eq!(moved("####/#~P#/####", 0, true), grid("#####/#~P.#/#####"));
    assert_eq!(
        moved("####/#~P#/####", 3, true),
        grid("####/#~.#/#~P#/####")
    );
    assert_eq!(moved("####/#~P#/####", 2, false), grid("###/#P#/###"));
    assert_eq!(moved("P./..", 1, true), grid("P./../  "));
    assert_eq!(moved("P", 0, false), grid("P"));
}

#[test]
fn edits_keep_comments_key_order_indentation_and_letter_case() {
    let mut draft = draft(AUTHORED);
    stroke(&mut draft, 'H', cell(3, 1));
    draft
        .set(None, &[("name", Some("Ours \"now\"".into()))])
        .unwrap();
    draft
        .set(Some('H'), &[("thrust", Some(number(5.6)))])
        .unwrap();
    assert_eq!(
        draft.text(),
        AUTHORED
            .replace("p..", "p.H")
            .replace("'Mine'", "'Ours \"now\"'")
            .replace("= 5", "= 5.6")
    );
}

#[test]
fn a_new_setting_goes_above_the_map_and_a_new_glyph_below() {
    let mut draft = draft(Draft::TEMPLATE);
    draft.set(None, &[("paint", Some("twice".into()))]).unwrap();
    draft
        .set(Some('&'), &[("count", Some(number(5.0)))])
        .unwrap();
    assert_eq!(
        draft.text(),
        Draft::TEMPLATE.replace("map =", "paint = \"twice\"\nmap =")
            + "\n[legend.\"&\"]\ncount = 5\n"
    );
    let mut inline = self::draft("map = 'PH'\nlegend = { C = { mass = 2 } }");
    inline
        .set(Some('H'), &[("mass", Some(number(3.0)))])
        .unwrap();
    assert_eq!(inline.reading().level.starts[1].ball.stats.mass, 3.0);
}

#[test]
fn a_stroke_is_one_step_and_history_has_no_end() {
    let mut draft = draft(AUTHORED);
    for step in 0..1000 {
        ['~', if step % 2 == 0 { '%' } else { 'é' }]
            .into_iter()
            .for_each(|glyph| stroke(&mut draft, glyph, cell(2, 1)));
        draft.lift();
    }
    let last = draft.text().to_owned();
    assert_eq!(
        (
            std::iter::repeat(()).take_while(|()| draft.undo()).count(),
            draft.text()
        ),
        (1000, AUTHORED)
    );
    assert_eq!(
        (
            std::iter::repeat(()).take_while(|()| draft.redo()).count(),
            draft.text()
        ),
        (1000, last.as_str())
    );
}

#[test]
fn saving_an_unchanged_file_changes_no_byte_and_a_changed_one_keeps_its_line_ends() {
    let home = Home::new();
    let folders = Folders::within(&home.path(""));
    let windows = format!("\u{feff}{}", AUTHORED.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&utf16, windows.as_bytes()] {
        let (mut desk, source) = DraftFile::open(
            LevelFile::Disk(home.write("a.toml", bytes).path("a.toml")),
            &folders,
        )
        .unwrap();
        let mut draft = draft_of(source);
        stroke(&mut draft, '~', cell(2, 1));
        draft.undo();
        desk.save(draft.text()).unwrap();
        assert_eq!(fs::read(home.path("a.toml")).unwrap(), bytes);
        draft.redo();
        desk.save(draft.text()).unwrap();
        assert!(
            home.read("a.toml")
                .ends_with(&windows[3..].replace("p..", "p~."))
        );
    }
    assert!(home.read("a.toml").starts_with('\u{feff}'));
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Most of these levels are unfinished, which must not stop them from being saved.
    #[test]
    fn writing_then_reading_any_level_gives_it_back(
        width in 1..9i32,
        glyphs in "[ ]{0,9}[ #.=~%:<>^vOG&12PDChBN?'\"\\\\é]{0,40}",
        name in "[^\\pC\\pZ]{1,20}",
        thrust in 0.0..500.0f32,
    ) {
        let glyphs: Vec<char> = glyphs.chars().collect();
        let size = cell(width, glyphs.len() as i32 / width + 1);
        let map = Grid::from_fn(size, |at| glyphs.get((at.y * width + at.x) as usize).copied().unwrap_or(' '));
        let mut written = draft(AUTHORED);
        written.draw(&map).unwrap();
        written.set(None, &[("name", Some(name.as_str().into()))]).unwrap();
        written.set(Some('H'), &[("thrust", Some(number(thrust)))]).unwrap();

        let read = draft_of(Source::decode("test.toml", written.text().as_bytes()));
        prop_assert_eq!(read.reading().glyphs().map(|&glyph| if glyph == '_' { ' ' } else { glyph }), map);
        prop_assert_eq!(&read.reading().level.name, &name);
        prop_assert_eq!(read.reading().legend[&'H'].ball.as_ref().unwrap().stats.thrust, thrust);
    }
}
