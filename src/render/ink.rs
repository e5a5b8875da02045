//! Colours to draw with.

use crate::level::Side;
use crate::text::Severity;
use crate::tuning::Colour;

/// sRGB and opacity, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ink {
    red: f32,
    green: f32,
    blue: f32,
    opacity: f32,
}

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
    /// Cyan: the velocity vector in the prediction overlay, and a general highlight.
    pub const VELOCITY: Ink = Ink::hex(0x46e0ff);
    /// Pink: the stick vector in the prediction overlay, and a general highlight.
    pub const INTENT: Ink = Ink::hex(0xff6ec7);

    /// Red for an error, and amber for a warning.
    pub fn of_severity(severity: Severity) -> Ink {
        if severity.is_error() {
            Ink::BAD
        } else {
            Ink::ACCENT
        }
    }

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Ink {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Ink {
            red: red as f32 / 255.0,
            green: green as f32 / 255.0,
            blue: blue as f32 / 255.0,
            opacity: 1.0,
        }
    }

    /// This colour with its opacity multiplied by `share`: 0 is invisible, and 1 is unchanged.
    pub fn with_opacity(self, share: f32) -> Ink {
        Ink {
            opacity: self.opacity * share.clamp(0.0, 1.0),
            ..self
        }
    }

    /// The colour `share` of the way from this one to `other`.
    pub fn mix(self, other: Ink, share: f32) -> Ink {
        Ink {
            red: self.red + (other.red - self.red) * share,
            green: self.green + (other.green - self.green) * share,
            blue: self.blue + (other.blue - self.blue) * share,
            opacity: self.opacity + (other.opacity - self.opacity) * share,
        }
    }

    pub(super) fn is_invisible(self) -> bool {
        self.opacity <= 0.0
    }

    pub fn rgba(self) -> [f32; 4] {
        [self.red, self.green, self.blue, self.opacity]
    }

    pub(super) fn rgb_bytes(self) -> [u8; 3] {
        [self.red, self.green, self.blue].map(|channel| (channel * 255.0) as u8)
    }
}

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Ink {
        Ink::hex(colour.0)
    }
}

/// The colour that each side paints in.
#[derive(Clone, Copy)]
pub(super) struct SidePaints {
    by_style: [Ink; 4],
}

impl SidePaints {
    /// Gives every side the same paint colour.
    pub fn all(ink: Ink) -> SidePaints {
        SidePaints { by_style: [ink; 4] }
    }

    /// The colour that `side` paints in.
    pub fn of(&self, side: Side) -> Ink {
        self.by_style[usize::from(side.paint_style())]
    }

    /// Sets the colour that `side` paints in. There are only four colour slots, so sides
    /// beyond the fourth share one with an earlier side.
    pub fn set(&mut self, side: Side, ink: Ink) {
        self.by_style[usize::from(side.paint_style())] = ink;
    }

    /// The four paint colours for the shader, indexed by [`Side::paint_style`].
    pub fn rgba(&self) -> [[f32; 4]; 4] {
        self.by_style.map(Ink::rgba)
    }
}
