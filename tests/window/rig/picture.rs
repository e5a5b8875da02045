//! Screenshots, and the colours by which things are found in them.

use std::path::Path;

use image::{Rgb, RgbImage};

/// As `0xRRGGBB`.
#[derive(Clone, Copy)]
pub struct Colour(pub u32);

/// The player's paint, and the focused item of a menu.
pub const ACCENT_COLOUR: Colour = Colour(0xffb52e);
/// The prediction overlay's vector for the player's velocity.
pub const VELOCITY_VECTOR_COLOUR: Colour = Colour(0x46e0ff);
/// The prediction overlay's vector for the player's stick.
pub const INTENT_VECTOR_COLOUR: Colour = Colour(0xff6ec7);
/// Problems and failures.
pub const WARNING_COLOUR: Colour = Colour(0xff6474);

impl Colour {
    /// Whether `pixel` is this colour, to within the tolerance on every channel.
    fn matches(self, pixel: &Rgb<u8>) -> bool {
        /// A pixel matches if each of its channels is off by less than this, out of 255.
        const TOLERANCE: u8 = 8;
        let Colour(hex) = self;
        // The top byte of `0xRRGGBB` is unused.
        let [_, channels @ ..] = hex.to_be_bytes();
        let Rgb(shown) = *pixel;
        std::iter::zip(shown, channels).all(|(shown, wanted)| shown.abs_diff(wanted) < TOLERANCE)
    }
}

#[derive(PartialEq)]
pub struct Picture {
    image: RgbImage,
}

impl Picture {
    pub fn open(path: &Path) -> Picture {
        let image = image::open(path).unwrap().into_rgb8();
        Picture { image }
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.image.dimensions()
    }

    /// The red, green and blue of one pixel.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let Rgb(channels) = *self.image.get_pixel(x, y);
        channels
    }

    /// How many pixels pass a test of their red, green and blue.
    pub fn count(&self, test: impl Fn([u8; 3]) -> bool) -> usize {
        let pixels = self.image.pixels();
        pixels.filter(|&&Rgb(channels)| test(channels)).count()
    }

    /// How many pixels are about this colour.
    pub fn pixels_of(&self, colour: Colour) -> usize {
        let pixels = self.image.pixels();
        pixels.filter(|pixel| colour.matches(pixel)).count()
    }

    /// Whether any pixel is bright, which shows that a screen has been drawn and has nearly faded
    /// in.
    pub fn is_lit(&self) -> bool {
        /// Out of 255, in any one of red, green and blue.
        const BRIGHT: u8 = 200;
        self.count(|channels| channels.iter().any(|&level| level > BRIGHT)) > 0
    }

    /// Whether a dialog is open, judged by its focused item: an unbroken bar of the accent colour
    /// across the middle of the window. Painted tiles have that colour too, but with lines between
    /// them.
    pub fn shows_dialog(&self) -> bool {
        /// Pixels. A little less than half of the narrowest dialog.
        const HALF_BAR: u32 = 180;
        let (width, height) = self.size();
        let columns = width / 2 - HALF_BAR..width / 2 + HALF_BAR;
        // Skip the top quarter, where the HUD has a bar of the same colour.
        let mut rows = height / 4..height;
        rows.any(|y| {
            columns
                .clone()
                .all(|x| ACCENT_COLOUR.matches(self.image.get_pixel(x, y)))
        })
    }
}
