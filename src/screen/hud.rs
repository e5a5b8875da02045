//! The strip above the board: the level's name, the paint, the lives and the time.

use crate::grid::{Vec2, vec2};
use crate::input::{Command, Device};
use crate::level::{PaintRule, Side};
use crate::mode::{Standing, Status};
use crate::render::{Area, BoardPicture, Camera, Ink, Stage, TextStyle};
use crate::round::View;
use crate::sim::Board;
use crate::ui::{Ui, clock};

const TOP: f32 = 66.0;
const BOTTOM: f32 = 48.0;
const COLUMN: f32 = 190.0;

/// The part of the screen that is left for the board.
pub fn board_frame(screen: Area) -> Area {
    Area::new(12.0, TOP, screen.w - 24.0, screen.h - TOP - BOTTOM)
}

/// The same, less the leaderboard if the game has one.
pub fn frame_for(screen: Area, view: &View) -> Area {
    let mut frame = board_frame(screen);
    frame.cut_left(if view.status.standings.is_empty() {
        0.0
    } else {
        COLUMN
    });
    frame
}

/// The words on the HUD that a round does not know.
pub struct Caption<'a> {
    /// Above the name: the level's number, or what sort of game this is.
    pub kicker: &'a str,
    pub name: &'a str,
    pub rule: PaintRule,
    /// Under the clock.
    pub aside: &'a str,
}

pub fn draw(ui: &mut Ui, caption: &Caption, view: &View, board: &Board, stage: &Stage) {
    // A board that scrolls runs under the HUD, which then needs a backing.
    let (covers, paint) = (stage.scrolls(board), stage.paint(Side::Team(0)));
    ui.layer();
    let screen = ui.screen;
    for (y, h) in [(-40.0, TOP + 38.0), (screen.h - BOTTOM + 2.0, 90.0)]
        .into_iter()
        .filter(|_| covers)
    {
        ui.haze(
            Area::new(-40.0, y, screen.w + 80.0, h),
            0.0,
            5.0,
            Ink::hex(0x0b0920).faded(0.995),
        );
    }
    let bar = Area::around(vec2(screen.w / 2.0 - 20.0, 34.0), screen.w * 0.28, 20.0);
    let rule = match caption.rule {
        PaintRule::Once => "",
        PaintRule::Twice => "two coats",
        PaintRule::Toggle => "tiles toggle",
        PaintRule::TwiceToggle => "two coats, then tiles toggle",
        PaintRule::Cycle => "tiles cycle",
    };
    let kicker = [caption.kicker, rule]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("  ·  ");
    ui.text_within(
        &kicker,
        vec2(34.0, 20.0),
        bar.x - 54.0,
        TextStyle::bold(16.0, Ink::DIM),
    );
    let level = if kicker.is_empty() { 34.0 } else { 43.0 };
    ui.text_within(
        caption.name,
        vec2(34.0, level),
        bar.x - 54.0,
        TextStyle::bold(27.0, Ink::TEXT),
    );

    if view.status.standings.is_empty() {
        ui.bar(bar, board.progress(), paint);
        let percent = board.painted() * 100 / board.paintable().max(1);
        ui.text(
            &format!("{percent}%"),
            bar.at(1.0, 0.5) + vec2(14.0, 0.0),
            TextStyle::bold(26.0, paint),
        );
    } else {
        if view.status.leaderboard {
            draw_sides(ui, bar, &view.status, board);
        }
        draw_column(ui, &view.status);
    }

    let status = &view.status;
    let last = vec2(screen.w - 170.0, 34.0);
    if status.full_lives > 5 {
        ui.text(
            &format!("● × {}", status.lives),
            last,
            TextStyle::bold(22.0, Ink::TEXT).right(),
        );
    }
    for life in (0..status.full_lives).filter(|_| status.full_lives <= 5) {
        let at = last - vec2((status.full_lives - 1 - life) as f32 * 26.0, 0.0);
        ui.ring(at, 9.5, 2.0, Ink::DIM);
        ui.disc(at, 8.0, Ink::WHITE.faded(f32::from(life < status.lives)));
    }
    draw_clock(
        ui,
        status
            .deadline
            .map_or(view.seconds, |deadline| deadline - view.seconds),
        if caption.aside.is_empty() { 34.0 } else { 27.0 },
    );
    ui.text(
        caption.aside,
        vec2(screen.w - 34.0, 52.0),
        TextStyle::bold(15.0, Ink::DIM).right(),
    );
}

/// Each side's share of the floor.
fn draw_sides(ui: &mut Ui, mut bar: Area, status: &Status, board: &Board) {
    ui.rect(bar.inset(-2.0, -2.0), 7.0, Ink::INSET);
    let width = bar.w / board.paintable().max(1) as f32;
    for side in (0..4).map(Side::Team) {
        if let Some(standing) = status
            .standings
            .iter()
            .find(|it| it.side == side && board.held(side) > 0)
        {
            ui.rect(
                bar.cut_left(board.held(side) as f32 * width)
                    .inset(0.5, 0.0),
                5.0,
                standing.colour.into(),
            );
        }
    }
}

/// The leaderboard and the gauges, down the left, and any banner.
fn draw_column(ui: &mut Ui, status: &Status) {
    let mut column = Area::new(
        22.0,
        TOP + 6.0,
        COLUMN - 18.0,
        ui.screen.h - TOP - BOTTOM - 6.0,
    );
    for standing in status.standings.iter().filter(|_| status.leaderboard) {
        let row = column.cut_top(32.0).inset(0.0, 2.0);
        ui.rect(
            row,
            8.0,
            if standing.human {
                Ink::INSET
            } else {
                Ink::PANEL
            },
        );
        swatch(ui, row.at(0.0, 0.5) + vec2(16.0, 0.0), standing);
        let used = ui.text(
            &standing.score.to_string(),
            row.at(1.0, 0.5) - vec2(8.0, 0.0),
            TextStyle::bold(17.0, Ink::TEXT).right(),
        );
        ui.text_within(
            &standing.name,
            row.at(0.0, 0.5) + vec2(32.0, 0.0),
            row.w - used - 44.0,
            TextStyle::plain(16.0, Ink::TEXT),
        );
    }
    column.cut_top(6.0);
    let height = (column.h / status.gauges.len().max(1) as f32).min(36.0);
    for gauge in &status.gauges {
        let mut row = column.cut_top(height).inset(0.0, 1.5);
        ui.rect(row, 8.0, Ink::PANEL);
        row = row.inset(8.0, 0.0);
        let action = gauge
            .button
            .and_then(|button| [Command::Dash, Command::First, Command::Second].get(button));
        if let Some(button) = action.and_then(|&it| {
            ui.input
                .bindings
                .shown(it, ui.input.last != Device::Keyboard)
        }) {
            let used = ui.cap(button, row.at(0.0, 0.5), (height * 0.6).min(20.0));
            row.cut_left(used + 6.0);
        }
        let (level, size) = (
            if gauge.share.is_some() { 0.36 } else { 0.5 },
            (height * 0.55).min(15.0),
        );
        let used = ui.text(
            &gauge.figure,
            row.at(1.0, level),
            TextStyle::bold(size, Ink::TEXT).right(),
        );
        ui.text_within(
            &gauge.label,
            row.at(0.0, level),
            row.w - used - 4.0,
            TextStyle::plain(size, Ink::DIM),
        );
        if let Some(share) = gauge.share {
            let ink = gauge
                .colour
                .map_or(if share < 1.0 { Ink::DIM } else { Ink::GOOD }, Ink::from);
            ui.bar(
                Area::around(row.at(0.5, 0.77), row.w, height * 0.15),
                share,
                ink,
            );
        }
    }
    if !status.banner.is_empty() {
        let (at, style) = (
            ui.screen.at(0.5, 0.2),
            TextStyle::bold(34.0, Ink::PANEL).centred(),
        );
        let area = Area::around(at, ui.width(&status.banner, style) + 60.0, 56.0);
        ui.rect(area, 28.0, Ink::hex(0xffe45c));
        ui.text(&status.banner, at, style);
    }
}

/// A side's paint with its mark, as on the board.
pub fn swatch(ui: &mut Ui, at: Vec2, standing: &Standing) {
    ui.rect(Area::around(at, 20.0, 20.0), 4.0, standing.colour.into());
    let mark = ["◆", "○", "+", "="][usize::from(standing.side.livery())];
    ui.text(
        mark,
        at,
        TextStyle::bold(17.0, Ink::BLACK.faded(0.8)).centred(),
    );
}

/// Each digit has a slot of its own, so that the figures do not jitter.
fn draw_clock(ui: &mut Ui, seconds: f32, y: f32) {
    let mut x = ui.screen.w - 33.0;
    for sign in clock(seconds).chars().rev() {
        let slot = if sign.is_ascii_digit() { 17.0 } else { 8.0 };
        ui.text(
            &sign.to_string(),
            vec2(x - slot / 2.0, y),
            TextStyle::bold(31.0, Ink::TEXT).centred(),
        );
        x -= slot;
    }
}

/// One line of advice across the foot of the board.
pub fn hint(ui: &mut Ui, text: &str, opacity: f32) {
    if text.is_empty() || opacity <= 0.0 {
        return;
    }
    ui.layer();
    let (style, room) = (
        TextStyle::bold(20.0, Ink::TEXT.faded(opacity)).centred(),
        ui.screen.w - 120.0,
    );
    let (centre, width) = (
        vec2(ui.screen.w / 2.0, ui.screen.h - BOTTOM - 24.0),
        ui.width(text, style).min(room),
    );
    ui.rect(
        Area::around(centre, width + 40.0, 38.0),
        19.0,
        Ink::PANEL.faded(0.99 * opacity),
    );
    ui.text_within(text, centre, room, style);
}

/// The starry ground of a menu, with its title.
pub fn backdrop(ui: &mut Ui, sky: &mut BoardPicture, title: &str) {
    let screen = ui.screen;
    sky.draw(
        ui,
        screen,
        &Camera {
            frame: screen,
            centre: vec2(-500.0, 0.0),
            zoom: 48.0,
        },
        true,
    );
    ui.layer();
    ui.text(title, vec2(34.0, 40.0), TextStyle::bold(38.0, Ink::TEXT));
}
