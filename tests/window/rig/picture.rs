//! Screenshots, and the colours by which things are found in them.

use std::path::Path;

use image::{Rgb, RgbImage};

/// As `0xRRGGBB`.
#[derive(Clone, Copy)]
pub struct Colour(pub u32);

/// The player's paint, and the focused item of a menu.
pub const ACCENT: Colour = Colour(0xffb52e);
/// The overlay's two vectors.
pub const VELOCITY: Colour = Colour(0x46e0ff);
pub const INTENT: Colour = Colour(0xff6ec7);
/// Problems and failures.
pub const WARNING: Colour = Colour(0xff6474);

impl Colour {
    /// A pixel matches if each of its channels is off by less than this, out of 255.
    const TOLERANCE: u8 = 8;

    fn matches(self, pixel: &Rgb<u8>) -> bool {
        let [_, channels @ ..] = self.0.to_be_bytes();
        let Rgb(shown) = *pixel;
        std::iter::zip(shown, channels)
            .all(|(shown, wanted)| shown.abs_diff(wanted) < Self::TOLERANCE)
    }
}

#[derive(PartialEq)]
pub struct Picture(RgbImage);

impl Picture {
    pub fn open(path: &Path) -> Picture {
        Picture(image::open(path).unwrap().into_rgb8())
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.0.dimensions()
    }

    /// Red, green and blue.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let Rgb(channels) = *self.0.get_pixel(x, y);
        channels
    }

    /// How many pixels pass a test of their red, green and blue.
    pub fn count(&self, test: impl Fn([u8; 3]) -> bool) -> usize {
        let pixels = self.0.pixels();
        pixels.filter(|&&Rgb(channels)| test(channels)).count()
    }

    /// How many pixels are about this colour.
    pub fn pixels_of(&self, colour: Colour) -> usize {
        let pixels = self.0.pixels();
        pixels.filter(|pixel| colour.matches(pixel)).count()
    }

    /// Whether a screen has been drawn, and has all but faded in.
    pub fn is_lit(&self) -> bool {
        const BRIGHT: u8 = 200;
        self.count(|channels| channels.iter().any(|&level| level > BRIGHT)) > 0
    }

    /// Whether a dialog is open. Its focused item is an unbroken bar across the middle of the
    /// window, where paint would have lines between its tiles.
    pub fn shows_dialog(&self) -> bool {
        /// Pixels. A little less than half of the narrowest dialog.
        const HALF_BAR: u32 = 180;
        let (width, height) = self.size();
        let columns = width / 2 - HALF_BAR..width / 2 + HALF_BAR;
        // The HUD, at the top, has a bar of its own.
        let mut rows = height / 4..height;
        rows.any(|y| {
            columns
                .clone()
                .all(|x| ACCENT.matches(self.0.get_pixel(x, y)))
        })
    }
}
