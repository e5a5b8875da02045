//! What is drawn round the board: the level's name, the paint, the lives, the time and any advice.

mod side_column;

pub use side_column::draw_swatch;

use crate::grid::vec2;
use crate::input::Button;
use crate::level::{PaintRule, Side};
use crate::mode::{Hud, Lives, SideColumn, Status, TopBar};
use crate::render::{Area, Ink, Stage, TextStyle};
use crate::round::View;
use crate::sim::Board;
use crate::tuning::MAX_PLAYERS;
use crate::ui::{Ui, format_time};

/// The colour that hides the board where words must be read over it.
pub const BACKING: Ink = Ink::hex(0x0b0920);
/// The colour of whatever tells of the player's own rules.
pub const OWN_RULES: Ink = Ink::VELOCITY;

/// Points that the strip above the board takes.
const TOP_HEIGHT: f32 = 66.0;
/// Points that the prompts under the board take.
const BOTTOM_HEIGHT: f32 = 48.0;
/// Points that the side column takes from the left of the board.
const COLUMN_WIDTH: f32 = 190.0;
/// Points from the top of the screen to the middle of what the strip shows.
const MIDLINE: f32 = 34.0;
/// Points from either side of the screen to the strip's text.
const MARGIN: f32 = 34.0;

/// The HUD's text that comes from the screen, and not from the round.
pub struct Caption<'a> {
    /// Above the name: the level's number, or what sort of game this is.
    pub tag: Option<&'a str>,
    pub name: &'a str,
    pub rule: PaintRule,
    /// Under the clock.
    pub clock_note: Option<&'a str>,
}

/// The part of the screen that is left for the board.
pub fn board_frame(screen: Area) -> Area {
    let side_margin = 12.0;
    let width = screen.w - 2.0 * side_margin;
    let height = screen.h - TOP_HEIGHT - BOTTOM_HEIGHT;
    Area::new(side_margin, TOP_HEIGHT, width, height)
}

/// The part of the screen that is left for the board, allowing for the side column if `hud` has
/// one.
pub fn board_frame_with(screen: Area, hud: Hud) -> Area {
    let mut frame = board_frame(screen);
    if hud.side_column != SideColumn::Hidden {
        frame.cut_left(COLUMN_WIDTH);
    }
    frame
}

/// Draws the HUD: the level's name, the time, and whichever of the top bar, the side column, the
/// banner and the lives the mode uses.
pub fn draw(ui: &mut Ui, caption: &Caption, view: &View, board: &Board, stage: &Stage) {
    draw_without_buttons(ui, caption, view, board, stage, &[]);
}

/// As [`draw`], but no ability is shown with one of the `lent` buttons, which do something else for
/// now.
pub fn draw_without_buttons(
    ui: &mut Ui,
    caption: &Caption,
    view: &View,
    board: &Board,
    stage: &Stage,
    lent: &[Button],
) {
    let status = &view.status;
    let screen = ui.screen;
    ui.new_layer();
    // A board that scrolls runs under the HUD, which then needs a backing.
    if stage.scrolls(board) {
        draw_backing(ui);
    }

    let bar = Area::around(vec2(screen.w / 2.0 - 20.0, MIDLINE), screen.w * 0.28, 20.0);
    // The name runs from the margin to 20 points short of the bar.
    let name_width = bar.x - (MARGIN + 20.0);
    draw_level_name(ui, caption, name_width);
    match view.hud.top_bar {
        // In a mode that shows progress, the players all paint for team 0.
        TopBar::Progress => draw_paint_progress(ui, bar, board, stage.paint_of(Side::Team(0))),
        TopBar::Territory => draw_territory(ui, bar, status, board),
        TopBar::Hidden => {}
    }

    let column_height = screen.h - TOP_HEIGHT - BOTTOM_HEIGHT - 6.0;
    let column = Area::new(22.0, TOP_HEIGHT + 6.0, COLUMN_WIDTH - 18.0, column_height);
    match view.hud.side_column {
        SideColumn::Hidden => {}
        SideColumn::Gauges => side_column::draw(ui, column, &[], &status.gauges, lent),
        SideColumn::LeaderboardAndGauges => {
            side_column::draw(ui, column, &status.standings, &status.gauges, lent)
        }
    }
    if let Some(banner) = &status.banner {
        draw_banner(ui, banner);
    }
    if let Some(lives) = status.lives {
        draw_lives(ui, lives);
    }
    draw_time(ui, view, caption.clock_note);
}

/// Draws one line of advice on a dark pill, at the foot of the board.
pub fn draw_hint(ui: &mut Ui, text: &str, opacity: f32) {
    if text.is_empty() || opacity <= 0.0 {
        return;
    }
    let style = TextStyle::bold(20.0, Ink::TEXT.with_opacity(opacity)).centred();
    let room = ui.screen.w - 120.0;
    let centre = vec2(ui.screen.w / 2.0, ui.screen.h - BOTTOM_HEIGHT - 24.0);
    let width = ui.text_width(text, style).min(room);
    let pill = Area::around(centre, width + 40.0, 38.0);
    ui.new_layer();
    ui.rect(pill, 19.0, Ink::PANEL.with_opacity(0.99 * opacity));
    ui.text_within(text, centre, room, style);
}

/// Draws dark bands behind the top and bottom of the HUD. They extend past the screen, so that only
/// their inner edges show the blur.
fn draw_backing(ui: &mut Ui) {
    /// Points by which a band runs off the screen.
    const OVERHANG: f32 = 40.0;
    /// Points between a band's inner edge and the board's frame.
    const GAP: f32 = 2.0;
    const BLUR: f32 = 5.0;

    let width = ui.screen.w + 2.0 * OVERHANG;
    let top = Area::new(-OVERHANG, -OVERHANG, width, OVERHANG + TOP_HEIGHT - GAP);
    let bottom_y = ui.screen.h - BOTTOM_HEIGHT + GAP;
    let bottom = Area::new(-OVERHANG, bottom_y, width, BOTTOM_HEIGHT + GAP + OVERHANG);
    for band in [top, bottom] {
        ui.blurred_rect(band, 0.0, BLUR, BACKING.with_opacity(0.995));
    }
}

/// Draws the level's name at the top left, at most `max_width` points wide. Any tag and paint rule
/// go on a small line above it.
fn draw_level_name(ui: &mut Ui, caption: &Caption, max_width: f32) {
    let notes = [caption.tag, rule_note(caption.rule)];
    let notes: Vec<&str> = notes.into_iter().flatten().collect();
    // Alone, the name is centred in the strip. Under notes, it sits lower.
    let name_y = if notes.is_empty() { MIDLINE } else { 43.0 };

    let notes_style = TextStyle::bold(16.0, Ink::DIM);
    ui.text_within(
        &notes.join("  ·  "),
        vec2(MARGIN, 20.0),
        max_width,
        notes_style,
    );
    let name_style = TextStyle::bold(27.0, Ink::TEXT);
    ui.text_within(caption.name, vec2(MARGIN, name_y), max_width, name_style);
}

/// A reminder of what rolling over a tile does to its paint, for any rule but the usual one, where
/// a single pass paints it for good.
fn rule_note(rule: PaintRule) -> Option<&'static str> {
    match rule {
        PaintRule::Once => None,
        PaintRule::Twice => Some("two coats"),
        PaintRule::Toggle => Some("tiles toggle"),
        PaintRule::TwiceToggle => Some("two coats, then tiles toggle"),
        PaintRule::Cycle => Some("tiles cycle"),
    }
}

/// Draws how much of the board is painted, as a bar with a percentage beside it. The percentage
/// rounds down, so it reads 100 only once every tile is done.
fn draw_paint_progress(ui: &mut Ui, bar: Area, board: &Board, paint: Ink) {
    ui.bar(bar, board.progress(), paint);
    let percent = board.painted() * 100 / board.paintable().max(1);
    let at = bar.at(1.0, 0.5) + vec2(14.0, 0.0);
    ui.text(&format!("{percent}%"), at, TextStyle::bold(26.0, paint));
}

/// Draws a bar with a segment in each team's colour, as long as its share of the paintable tiles.
fn draw_territory(ui: &mut Ui, mut bar: Area, status: &Status, board: &Board) {
    ui.rect(bar.grown(2.0), 7.0, Ink::INSET);
    let tile_width = bar.w / board.paintable().max(1) as f32;
    for side in (0..MAX_PLAYERS as u8).map(Side::Team) {
        let mut standings = status.standings.iter();
        let Some(standing) = standings.find(|standing| standing.side == side) else {
            continue;
        };
        let tiles = board.held(side);
        if tiles > 0 {
            let segment = bar.cut_left(tiles as f32 * tile_width);
            // Leave a hairline between neighbouring segments.
            ui.rect(segment.inset(0.5, 0.0), 5.0, standing.colour.into());
        }
    }
}

/// Draws an announcement on a yellow pill, near the top of the screen.
fn draw_banner(ui: &mut Ui, text: &str) {
    let centre = ui.screen.at(0.5, 0.2);
    let style = TextStyle::bold(34.0, Ink::PANEL).centred();
    let pill = Area::around(centre, ui.text_width(text, style) + 60.0, 56.0);
    ui.rect(pill, 28.0, Ink::hex(0xffe45c));
    ui.text(text, centre, style);
}

/// Draws a dot for each life, hollow once it is lost. Too many to draw are shown as a number.
fn draw_lives(ui: &mut Ui, lives: Lives) {
    /// The most lives that there is room to draw one by one.
    const MAX_LIFE_DOTS: u32 = 5;

    // The clock takes the corner, so the lives end to its left.
    let right_end = vec2(ui.screen.w - 170.0, MIDLINE);
    if lives.at_start > MAX_LIFE_DOTS {
        let style = TextStyle::bold(22.0, Ink::TEXT).right_aligned();
        ui.text(&format!("● × {}", lives.left), right_end, style);
        return;
    }
    for life in 0..lives.at_start {
        let dots_to_the_right = lives.at_start - 1 - life;
        let centre = right_end - vec2(dots_to_the_right as f32 * 26.0, 0.0);
        ui.ring(centre, 9.5, 2.0, Ink::DIM);
        if life < lives.left {
            ui.disc(centre, 8.0, Ink::WHITE);
        }
    }
}

/// Draws the time left if there is a limit, or else the time taken, with any `note` under it.
fn draw_time(ui: &mut Ui, view: &View, note: Option<&str>) {
    let seconds = match view.status.deadline {
        Some(deadline) => deadline - view.seconds,
        None => view.seconds,
    };
    match note {
        Some(note) => {
            // The clock moves up from the midline to make room for the note.
            let (clock_y, note_y) = (27.0, 52.0);
            draw_clock(ui, seconds, clock_y);
            let at = vec2(ui.screen.w - MARGIN, note_y);
            ui.text(note, at, TextStyle::bold(15.0, Ink::DIM).right_aligned());
        }
        None => draw_clock(ui, seconds, MIDLINE),
    }
}

/// Draws `seconds` as a time at the right of the screen, at height `y`. Every digit gets the same
/// width, so that the text does not jitter as it counts.
fn draw_clock(ui: &mut Ui, seconds: f32, y: f32) {
    let style = TextStyle::bold(31.0, Ink::TEXT).centred();
    let mut right = ui.screen.w - 33.0;
    for character in format_time(seconds).chars().rev() {
        let width = if character.is_ascii_digit() {
            17.0
        } else {
            8.0
        };
        ui.text(&character.to_string(), vec2(right - width / 2.0, y), style);
        right -= width;
    }
}
