//! Building a [`Picture`]. Everything is placed in points, which the window's size turns into
//! pixels, so that nothing is ever a scaled image.

mod shapes;
mod text;

pub use text::LINE_SPACING;

use super::picture::Layer;
use super::{Area, MeasureText, Picture};
use crate::grid::{Vec2, vec2};

/// The size in points that screens are laid out for.
const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);
/// Pixels to a point below which text gets hard to read.
const LEGIBLE_SCALE: f32 = 0.85;
/// Keeps a window with no size from dividing by zero.
const MIN_SCALE: f32 = 0.01;

pub struct Painter<'a> {
    measure: &'a dyn MeasureText,
    /// Pixels to a point.
    pub scale: f32,
    /// The whole window. It is never smaller than 960 × 540 points.
    pub screen: Area,
    picture: Picture,
}

impl<'a> Painter<'a> {
    /// A painter for a picture of this many pixels across and down.
    pub fn with_size(pixels: Vec2, measure: &'a dyn MeasureText) -> Painter<'a> {
        let scale = scale_for_size(pixels);
        Painter {
            measure,
            scale,
            screen: Area::new(0.0, 0.0, pixels.x / scale, pixels.y / scale),
            picture: Picture {
                size: pixels,
                layers: vec![Layer::default()],
            },
        }
    }

    pub fn finish(self) -> Picture {
        self.picture
    }

    /// Starts a layer, so that whatever is drawn next covers everything drawn so far. Within a
    /// layer, the order is fixed: boards at the back, then shapes, balls and text.
    pub fn new_layer(&mut self) {
        self.picture.layers.push(Layer::default());
    }

    pub(super) fn top_layer(&mut self) -> &mut Layer {
        self.picture
            .layers
            .last_mut()
            .expect("a picture starts with a layer")
    }
}

/// How many pixels one layout point takes in a window of this size. Normally the design size just
/// fits. Where that would make text too small to read, the scale is raised, until only three
/// quarters of the design size fits.
fn scale_for_size(pixels: Vec2) -> f32 {
    let fitting_scale = pixels.component_div(&DESIGN_SIZE).min().max(MIN_SCALE);
    let largest_scale = fitting_scale * 4.0 / 3.0;
    fitting_scale.max(largest_scale.min(LEGIBLE_SCALE))
}
