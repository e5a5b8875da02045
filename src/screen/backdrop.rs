//! The starry ground of a menu screen, with its title.

use super::Shell;
use crate::grid::vec2;
use crate::render::{BoardPicture, Camera, Ink, TextStyle};
use crate::ui::Ui;

pub struct Backdrop {
    sky: BoardPicture,
}

impl Backdrop {
    pub fn new(shell: &Shell) -> Backdrop {
        let first_theme = &shell.resources.data.tuning.themes[0];
        Backdrop {
            sky: BoardPicture::sky(first_theme),
        }
    }

    /// Fills the screen with stars, and draws `title` at the top left.
    pub fn draw(&self, ui: &mut Ui, title: &str) {
        let screen = ui.screen;
        // The board renderer draws the sky, so aim the camera far from that board's only tile.
        let camera = Camera {
            frame: screen,
            centre: vec2(-500.0, 0.0),
            zoom: 48.0,
        };
        self.sky.draw(ui, screen, &camera);
        ui.new_layer();
        ui.text(title, vec2(34.0, 40.0), TextStyle::bold(38.0, Ink::TEXT));
    }
}
