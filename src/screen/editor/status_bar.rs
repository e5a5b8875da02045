//! The line under the board, which says what is wrong with the level and where the cursor is.

use super::choice::EditorChoice;
use crate::grid::{Cell, vec2};
use crate::level::{Level, ParsedLevel};
use crate::render::{Area, Ink, TextStyle};
use crate::text::Problem;
use crate::ui::Ui;

/// In points, with room for the prompts under the line.
pub const HEIGHT: f32 = 80.0;
/// How far down the line the middle of its text lies, as a share of its height.
const TEXT_Y_SHARE: f32 = 0.6;
/// The size of the text on the left, in points.
const MESSAGE_SIZE: f32 = 16.0;

/// Draws the status bar: the problem under the cursor, or else the first, or else that the level is
/// ready. Returns `NextProblem` if the problem is clicked.
pub fn show(
    ui: &mut Ui,
    mut area: Area,
    parsed: &ParsedLevel,
    cursor: Cell,
) -> Option<EditorChoice> {
    // Overlap the window's sides and bottom, so that the rectangle's soft edge does not show.
    ui.rect(area.inset(-2.0, 0.0).moved(vec2(0.0, 1.0)), 0.0, Ink::PANEL);
    let mut line = area.cut_top(34.0).inset(32.0, 0.0);
    draw_cursor_coordinates(ui, line.cut_right(150.0), cursor, parsed.glyphs().size());

    let under_cursor = parsed
        .findings()
        .find(|finding| finding.problem.cells.contains(&cursor));
    let Some(finding) = under_cursor.or(parsed.findings().next()) else {
        draw_ready(ui, line, &parsed.level);
        return None;
    };
    draw_problem(ui, line, &finding.problem, parsed.findings().count());
    if ui.clicked(line) {
        return Some(EditorChoice::NextProblem);
    }
    None
}

/// Draws the cursor's column and row, counted from 1, and the size of the map, as in "3, 7 of 20 ×
/// 12". The text is aligned to the right of `area`.
fn draw_cursor_coordinates(ui: &mut Ui, area: Area, cursor: Cell, map_size: Cell) {
    let column = cursor.x + 1;
    let row = cursor.y + 1;
    let text = format!("{column}, {row} of {} × {}", map_size.x, map_size.y);
    let style = TextStyle::plain(15.0, Ink::DIM).right_aligned();
    ui.text(&text, area.at(1.0, TEXT_Y_SHARE), style);
}

fn draw_ready(ui: &mut Ui, line: Area, level: &Level) {
    let mut text = format!("✓  Ready to play: {} tiles to paint", level.paintable());
    if level.needs_more_than(1) {
        text += &format!(", by {} players", level.fewest_players);
    }
    let style = TextStyle::bold(MESSAGE_SIZE, Ink::GOOD);
    ui.text(&text, line.at(0.0, TEXT_Y_SHARE), style);
}

/// Draws a problem's cause, and its fix if there is room. `count` is how many the level has in all.
fn draw_problem(ui: &mut Ui, line: Area, problem: &Problem, count: usize) {
    /// A problem's fix is left out unless its cause leaves it more points than this.
    const MIN_FIX_WIDTH: f32 = 60.0;
    /// Points between the cause and the fix.
    const GAP: f32 = 14.0;

    let mut cause = problem.cause.clone();
    if !problem.severity.is_error() {
        cause += " (a warning)";
    }
    if count > 1 {
        cause = format!("{count} problems: {cause}");
    }
    let left = line.at(0.0, TEXT_Y_SHARE);
    let cause_style = TextStyle::bold(MESSAGE_SIZE, Ink::of_severity(problem.severity));
    let used_width = ui.text_within(&cause, left, line.w, cause_style) + GAP;

    let room = line.w - used_width;
    if let Some(fix) = &problem.fix
        && room > MIN_FIX_WIDTH
    {
        let fix_style = TextStyle::plain(MESSAGE_SIZE, Ink::DIM);
        ui.text_within(fix, left + vec2(used_width, 0.0), room, fix_style);
    }
}
