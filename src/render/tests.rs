//! Pictures made without a window.

use super::{Area, Ink, MeasureText, Painter, Picture, Stage, TextStyle};
use crate::grid::{Grid, cell, vec2};
use crate::round::View;
use crate::sim::{Board, Event};
use crate::tuning::{PaintShare, Theme, Tile};

/// Every character is half as wide as the line is high.
struct Monospace;

impl MeasureText for Monospace {
    fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        text.chars().count() as f32 * style.size / 2.0
    }
}

fn painter() -> Painter<'static> {
    Painter::with_size(vec2(1280.0, 720.0), &Monospace)
}

/// Draws `stage` with no balls on it and with no time passing.
fn still_frame(stage: &mut Stage, board: &Board) -> Picture {
    let mut painter = painter();
    let view = View::default();
    stage.advance(board, &view, painter.screen, 0.0);
    stage.draw(&mut painter, board, &view);
    painter.finish()
}

#[test]
fn text_is_wrapped_and_cut_short_to_fit() {
    let mut painter = painter();
    let style = TextStyle::plain(20.0, Ink::TEXT);
    let letter_width = painter.text_width("a", style);
    let mut eight_letters_wide = Area::new(0.0, 0.0, 8.0 * letter_width, 100.0);
    painter.paragraph("go to teleporters", &mut eight_letters_wide, style);
    let picture = painter.finish();
    assert_eq!(picture.texts().collect::<Vec<_>>(), ["go to", "telepor…"]);
}

/// The window skips a frame whose picture equals the last. So the stage (the animated board) must
/// give equal pictures while nothing happens, and another one as soon as a tile changes.
#[test]
fn a_still_stage_gives_equal_pictures_until_a_tile_changes() {
    let gate = cell(1, 1);
    let mut tiles = Grid::filled(cell(3, 3), Tile::Floor);
    tiles[gate] = Tile::Gate(PaintShare::HALF);
    let board = Board::new(tiles, Vec::new());
    let mut stage = Stage::new(&board, &Theme::default());

    let first = still_frame(&mut stage, &board);
    // The gate's label shows that the pictures compared are not simply blank.
    assert_eq!(first.texts().collect::<Vec<_>>(), ["50%"]);
    assert_eq!(still_frame(&mut stage, &board), first);

    stage.react(&Event::Regrew { cell: cell(0, 0) }, &board);
    assert_ne!(still_frame(&mut stage, &board), first);
}
