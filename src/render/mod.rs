//! Drawing. Screens describe a frame to a [`Painter`], and the [`Gpu`] draws it.

mod area;
mod balls;
mod board;
mod camera;
mod effects;
mod gpu;
pub mod heat;
mod ink;
pub mod overlay;
mod painter;
mod props;
mod stage;

pub use area::Area;
pub use balls::Sphere;
pub use board::BoardPicture;
pub use camera::Camera;
pub use gpu::Gpu;
pub use ink::Ink;
pub use painter::{Align, Painter, Picture, TextStyle};
pub use props::draw_sites;
pub use stage::Stage;
