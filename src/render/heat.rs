//! Heat maps of where balls go and are lost: as a picture file, and over the editor's board.

use image::{Rgb, RgbImage};

use super::{Camera, Ink, Painter};
use crate::grid::{Cell, Grid, Vec2, cell, vec2};
use crate::level::Level;
use crate::round::Heat;
use crate::tuning::Tile;

/// From cold to hot, getting lighter all the way so that it reads without colour.
fn glow(share: f32) -> Ink {
    const STOPS: [u32; 5] = [0x23204a, 0x5b2a86, 0xc23e6a, 0xff9d2e, 0xfff6c8];
    let place = share.clamp(0.0, 0.999) * (STOPS.len() - 1) as f32;
    Ink::hex(STOPS[place as usize]).mix(Ink::hex(STOPS[place as usize + 1]), place.fract())
}

/// The board twice, with the players' heat and then the enemies'.
pub fn picture(level: &Level, heat: &[Heat; 2]) -> RgbImage {
    let panel = level.tiles.size() + cell(2, 2);
    let tile = (800 / panel.x.max(panel.y)).clamp(2, 40);
    let mut image = RgbImage::new((2 * panel.x * tile) as u32, (panel.y * tile) as u32);
    let mut plot = |at: Cell, ink: Ink| {
        if let Some(pixel) = image.get_pixel_mut_checked(at.x as u32, at.y as u32) {
            *pixel = Rgb([0, 1, 2].map(|channel| (ink.0[channel] * 255.0) as u8));
        }
    };
    for (heat, left) in heat.iter().zip([0, panel.x]) {
        let pixel = |point: Vec2| Cell::at((point + cell(left + 1, 1).corner()) * tile as f32);
        let shares = heat.shares();
        for (at, &kind) in level.tiles.iter().filter(|(_, kind)| **kind != Tile::Void) {
            let (ink, gap) = if kind == Tile::Wall {
                (Ink::hex(0x55536b), 0)
            } else {
                (glow(shares[at]), i32::from(tile > 8))
            };
            let corner = pixel(at.corner());
            corner
                .span(corner + cell(tile - 1 - gap, tile - 1 - gap))
                .for_each(|at| plot(at, ink));
        }
        for (ink, thickness) in [(Ink::BLACK, 2), (Ink::VELOCITY, 1)] {
            for (death, step) in heat
                .deaths
                .iter()
                .flat_map(|&death| (-4..=4).map(move |step| (pixel(death), step)))
            {
                [cell(step, step), cell(step, -step)]
                    .into_iter()
                    .flat_map(|arm| (death + arm).within(thickness - 1))
                    .for_each(|at| plot(at, ink));
            }
        }
    }
    image
}

/// Draws the tiles in view, unless they are too many to tell apart, and the places where a ball was lost.
pub fn draw(painter: &mut Painter, camera: &Camera, shares: &Grid<f32>, deaths: &[Vec2]) {
    for at in camera
        .cells_in(camera.frame, shares.size())
        .take_while(|_| camera.zoom > 6.0)
        .filter(|&at| shares[at] > 0.0)
    {
        painter.rect(
            camera.area_of(at).inset(1.0, 1.0),
            camera.zoom * 0.1,
            glow(shares[at]).faded(0.93),
        );
    }
    for (width, ink) in [(5.0, Ink::BLACK), (2.2, Ink::VELOCITY)] {
        for (at, arm) in deaths.iter().flat_map(|&at| {
            [vec2(5.0, 5.0), vec2(5.0, -5.0)].map(|arm| (camera.to_screen(at), arm))
        }) {
            painter.line(at - arm, at + arm, width, ink);
        }
    }
}
