//! A small set of widgets. Each reads its input and draws itself in one call, and works with a pad,
//! the keyboard and the mouse alike.

mod menu;
mod notices;
mod prompts;
mod text_box;

use std::f32::consts::TAU;
use std::ops::{Deref, DerefMut};

use ggez::input::mouse::MouseButton;
pub use menu::{Item, Menu, Picked};
pub use notices::Notices;
pub use prompts::Prompt;
use strum::IntoEnumIterator;
pub use text_box::{TextBox, Typed};

use crate::audio::Cue;
use crate::grid::{Vec2, heading, vec2};
use crate::input::{Button, Input};
use crate::render::{Area, Ink, Painter, TextStyle};
use crate::storage::Medal;
use crate::text::Problems;

/// One frame's drawing and input. It draws as its [`Painter`] does.
pub struct Ui<'a> {
    pub painter: Painter<'a>,
    pub input: &'a mut Input,
    /// Seconds since the last frame.
    pub dt: f32,
    /// What is to be heard.
    pub cues: Vec<Cue>,
}

impl<'a> Deref for Ui<'a> {
    type Target = Painter<'a>;
    fn deref(&self) -> &Painter<'a> {
        &self.painter
    }
}

impl DerefMut for Ui<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.painter
    }
}

impl Ui<'_> {
    pub fn hovers(&self, area: Area) -> bool {
        area.contains(self.input.pointer.pos)
    }

    /// Whether the mouse has just come to `area`, or acted there. A resting mouse takes no focus.
    pub fn points_at(&self, area: Area) -> bool {
        (self.hovers(area) && self.input.pointer.moved != vec2(0.0, 0.0)) || self.clicked(area)
    }

    pub fn clicked(&self, area: Area) -> bool {
        area.contains(self.input.pointer.pressed_at)
            && self.input.went_down(Button::Mouse(MouseButton::Left))
    }

    /// Darkens everything drawn so far.
    pub fn dim(&mut self, share: f32) {
        self.layer();
        let screen = self.screen.inset(-2.0, -2.0);
        self.rect(screen, 0.0, Ink::hex(0x07051a).faded(share));
    }

    pub fn panel(&mut self, area: Area) {
        self.layer();
        self.haze(
            area.moved(vec2(0.0, 8.0)),
            18.0,
            18.0,
            Ink::BLACK.faded(0.7),
        );
        self.rect(area, 16.0, Ink::PANEL.faded(0.995));
        self.outline(area, 16.0, 1.5, Ink::INSET);
    }

    /// A button for the mouse, lit if `on`. Returns whether it was clicked.
    pub fn button(&mut self, area: Area, label: &str, on: bool) -> bool {
        let fill = if self.hovers(area) {
            Ink::INSET.mix(Ink::DIM, 0.25)
        } else {
            Ink::INSET
        };
        self.rect(area, 8.0, if on { Ink::ACCENT } else { fill });
        let style = TextStyle::bold(16.0, if on { Ink::PANEL } else { Ink::TEXT }).centred();
        self.text_within(label, area.centre(), area.w - 6.0, style);
        self.clicked(area)
    }

    /// A medal, with as many stars as its rank, or the empty place for one.
    pub fn medal(&mut self, centre: Vec2, radius: f32, medal: Option<Medal>) {
        let Some(medal) = medal else {
            return self.ring(centre, radius - 1.0, 2.0, Ink::INSET);
        };
        let ink = Ink::hex([0xcd8452, 0xcfd6e6, 0xffc93c][medal as usize]);
        self.disc(
            centre + vec2(0.0, radius * 0.1),
            radius,
            ink.mix(Ink::BLACK, 0.5),
        );
        self.disc(centre, radius, ink);
        self.ring(
            centre,
            radius * 0.82,
            radius * 0.07,
            ink.mix(Ink::WHITE, 0.55),
        );
        let count = medal as usize + 1;
        for star in 0..count {
            let way =
                heading(TAU * (star as f32 / count as f32 - if count == 2 { 0.0 } else { 0.25 }));
            let at = centre + way * radius * if count == 1 { 0.0 } else { 0.36 };
            self.text(
                "★",
                at,
                TextStyle::bold(
                    radius * if count == 1 { 1.25 } else { 0.75 },
                    ink.mix(Ink::BLACK, 0.55),
                )
                .centred(),
            );
        }
    }

    /// A bar filled to `share`.
    pub fn bar(&mut self, area: Area, share: f32, ink: Ink) {
        self.rect(area, area.h / 2.0, Ink::INSET);
        if share > 0.0 {
            self.rect(
                Area {
                    w: area.h + (area.w - area.h) * share.min(1.0),
                    ..area
                },
                area.h / 2.0,
                ink,
            );
        }
    }

    /// Shows the first few of a file's problems at the top of `area`, under `heading`.
    pub fn problems(&mut self, area: Area, heading: &str, problems: &Problems) {
        const SHOWN: usize = 3;
        let (cause, fix) = (
            TextStyle::bold(16.0, Ink::TEXT),
            TextStyle::plain(15.0, Ink::DIM),
        );
        let more = (problems.list.len() + problems.left_out).saturating_sub(SHOWN);
        let mut lines = vec![(heading.to_owned(), TextStyle::bold(16.0, Ink::BAD))];
        for located in problems.list.iter().take(SHOWN) {
            let file = located.file.rsplit(['/', '\\']).next().unwrap_or_default();
            lines.push((
                format!(
                    "{file}:{}:{}: {}",
                    located.line, located.column, located.problem.cause
                ),
                cause,
            ));
            lines.extend(located.problem.fix.clone().map(|text| (text, fix)));
        }
        lines.extend((more > 0).then(|| (format!("and {more} more"), fix)));

        let width = lines
            .iter()
            .map(|(text, style)| self.width(text, *style) + 2.0)
            .fold(0.0, f32::max)
            .min(area.w - 80.0);
        let height: f32 = lines
            .iter()
            .map(|(text, style)| self.wrap(text, width, *style).len() as f32 * style.size * 1.2)
            .sum();
        let card = Area::new(
            area.centre().x - width / 2.0 - 18.0,
            area.y + 6.0,
            width + 36.0,
            height + 24.0,
        );
        self.panel(card);
        self.outline(card, 16.0, 2.0, Ink::BAD);
        let mut inside = card.inset(18.0, 12.0);
        lines
            .iter()
            .for_each(|(text, style)| self.paragraph(text, &mut inside, *style));
    }
}

/// "1:07.3"
pub fn clock(seconds: f32) -> String {
    let tenths = (seconds * 10.0) as u32;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// The value of an enum that lies `steps` on from `now`, going round.
pub fn cycled<T: IntoEnumIterator + PartialEq>(now: T, steps: i32) -> T {
    let index = T::iter().position(|value| value == now).unwrap_or(0) as i32 + steps;
    T::iter()
        .nth(index.rem_euclid(T::iter().count() as i32) as usize)
        .unwrap_or(now)
}
