//! Colours to draw with.

use crate::tuning::Colour;

/// sRGB and opacity, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ink(pub [f32; 4]);

impl Ink {
    pub const WHITE: Ink = Ink::hex(0xffffff);
    pub const BLACK: Ink = Ink::hex(0x000000);
    pub const TEXT: Ink = Ink::hex(0xf4f2ff);
    pub const DIM: Ink = Ink::hex(0xa9a3dc);
    pub const PANEL: Ink = Ink::hex(0x14112b);
    pub const INSET: Ink = Ink::hex(0x2b2852);
    pub const ACCENT: Ink = Ink::hex(0xffb52e);
    pub const GOOD: Ink = Ink::hex(0x5fe3a1);
    pub const BAD: Ink = Ink::hex(0xff6474);
    pub const VELOCITY: Ink = Ink::hex(0x46e0ff);
    pub const INTENT: Ink = Ink::hex(0xff6ec7);

    pub const fn hex(rgb: u32) -> Ink {
        let [_, r, g, b] = rgb.to_be_bytes();
        Ink([r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0])
    }

    /// With its opacity multiplied by `share`.
    pub fn faded(self, share: f32) -> Ink {
        let [r, g, b, a] = self.0;
        Ink([r, g, b, a * share.clamp(0.0, 1.0)])
    }

    pub fn mix(self, other: Ink, share: f32) -> Ink {
        Ink(std::array::from_fn(|channel| {
            self.0[channel] + (other.0[channel] - self.0[channel]) * share
        }))
    }
}

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Ink {
        Ink::hex(colour.0)
    }
}
