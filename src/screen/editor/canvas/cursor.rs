//! Drawing the cursor, with its mirror images and the size of the stroke in hand.

use crate::grid::{Cell, vec2};
use crate::level::Mirror;
use crate::render::{Area, Camera, Ink, TextStyle};
use crate::ui::Ui;

/// The colour of the mirror's lines, and of the cursor's images in it.
const MIRROR_INK: Ink = Ink::VELOCITY;

/// Outlines the cursor's cell, and each of its mirror images.
pub fn draw(ui: &mut Ui, camera: &Camera, cursor: Cell, mirror: Mirror, map_size: Cell) {
    /// The least side of the cursor, in points, so that it can be seen from far off.
    const MIN_SIZE: f32 = 9.0;

    let size = camera.zoom.max(MIN_SIZE);
    let corner_radius = size * 0.14;
    let backing_width = 5.5;
    let line_width = 2.5;
    for (at, _) in mirror.images(cursor, map_size) {
        let area = Area::square(camera.to_screen(at.centre()), size);
        let ink = if at == cursor { Ink::WHITE } else { MIRROR_INK };
        // A wider dark line underneath keeps the cursor visible on any tile.
        ui.outline(area, corner_radius, backing_width, Ink::PANEL);
        ui.outline(area, corner_radius, line_width, ink);
    }
}

/// Draws the lines that strokes are mirrored in, through the middle of `map`.
pub fn draw_mirror_lines(ui: &mut Ui, map: Area, mirror: Mirror) {
    let ink = MIRROR_INK.with_opacity(0.8);
    if matches!(mirror, Mirror::LeftRight | Mirror::Both) {
        ui.dashes(map.at(0.5, 0.0), map.at(0.5, 1.0), 2.0, ink);
    }
    if matches!(mirror, Mirror::TopBottom | Mirror::Both) {
        ui.dashes(map.at(0.0, 0.5), map.at(1.0, 0.5), 2.0, ink);
    }
}

/// Labels the cursor with the columns and rows that a drag from `start` spans, counting the cells
/// at both ends. The label sits off its top right corner.
pub fn draw_stroke_size(ui: &mut Ui, camera: &Camera, start: Cell, cursor: Cell) {
    let span = cursor - start;
    let text = format!("{} × {}", span.x.abs() + 1, span.y.abs() + 1);
    let centre = camera.area_of(cursor).at(1.0, 0.0) + vec2(34.0, -12.0);
    ui.rect(Area::around(centre, 66.0, 24.0), 7.0, Ink::PANEL);
    ui.text(&text, centre, TextStyle::bold(15.0, Ink::TEXT).centred());
}
