//! The picture of a medal.

use std::f32::consts::TAU;

use super::Ui;
use crate::grid::{Vec2, heading, vec2};
use crate::render::{Ink, TextStyle};
use crate::storage::Medal;

impl Ui<'_> {
    /// Draws a medal with one, two or three stars, or an empty ring if there is no medal.
    pub fn medal(&mut self, centre: Vec2, radius: f32, medal: Option<Medal>) {
        let Some(medal) = medal else {
            let width = 2.0;
            self.ring(centre, radius - width / 2.0, width, Ink::INSET);
            return;
        };
        let metal = metal_colour(medal);
        let shadow = centre + vec2(0.0, radius * 0.1);
        self.disc(shadow, radius, metal.mix(Ink::BLACK, 0.5));
        self.disc(centre, radius, metal);
        let shine = metal.mix(Ink::WHITE, 0.55);
        self.ring(centre, radius * 0.82, radius * 0.07, shine);

        let stars = Stars::on(medal);
        let style = TextStyle::bold(radius * stars.size, metal.mix(Ink::BLACK, 0.55)).centred();
        for star in 0..stars.count {
            let turn = star as f32 / stars.count as f32 + stars.first_turn;
            let at = centre + heading(TAU * turn) * radius * stars.distance;
            self.text("★", at, style);
        }
    }
}

fn metal_colour(medal: Medal) -> Ink {
    match medal {
        Medal::Bronze => Ink::hex(0xcd8452),
        Medal::Silver => Ink::hex(0xcfd6e6),
        Medal::Gold => Ink::hex(0xffc93c),
    }
}

/// A medal's stars, which are spaced evenly round its centre.
struct Stars {
    count: u32,
    /// Where the first lies, in turns clockwise from the right.
    first_turn: f32,
    /// From the centre, as a share of the medal's radius.
    distance: f32,
    /// As a share of the medal's radius.
    size: f32,
}

impl Stars {
    /// The number and layout of the stars on `medal`: one in the middle, two side by side, or three
    /// with the first at the top. Lengths are shares of the medal's radius.
    fn on(medal: Medal) -> Stars {
        match medal {
            Medal::Bronze => Stars {
                count: 1,
                first_turn: 0.0,
                distance: 0.0,
                size: 1.25,
            },
            Medal::Silver => Stars {
                count: 2,
                first_turn: 0.0,
                distance: 0.36,
                size: 0.75,
            },
            Medal::Gold => Stars {
                count: 3,
                first_turn: -0.25,
                distance: 0.36,
                size: 0.75,
            },
        }
    }
}
