//! Drawing. Screens describe a frame to a [`Painter`], which gives a [`Picture`], and the [`Gpu`]
//! draws that. Only the last step needs a window.

mod area;
mod board;
mod board_texture;
mod camera;
mod effects;
mod gpu;
pub mod heat;
mod ink;
mod instance;
mod labels;
mod marks;
pub mod overlay;
mod painter;
mod picture;
mod props;
mod shaders;
mod sphere;
mod stage;
#[cfg(test)]
mod tests;
mod texel;
mod text;

pub use area::Area;
pub use board::BoardPicture;
pub use camera::Camera;
pub use gpu::Gpu;
pub use ink::Ink;
pub use labels::label_gates;
pub use painter::{LINE_SPACING, Painter};
pub use picture::Picture;
pub use props::draw_sites;
pub use sphere::Sphere;
pub use stage::Stage;
pub use text::{Align, MeasureText, TextStyle};
