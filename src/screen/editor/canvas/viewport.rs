//! The part of the map that is on screen, and the panning and zooming that change it.

use ggez::input::mouse::MouseButton;

use crate::grid::{Cell, Vec2, ZERO};
use crate::input::{Button, Command, Device};
use crate::render::{Area, Camera};
use crate::ui::Ui;

/// Points to a tile, at the closest.
const MAX_ZOOM: f32 = 120.0;
/// Points a second at full right stick.
const PAN_SPEED: f32 = 800.0;
/// Doublings of the zoom a second at full trigger.
const ZOOM_SPEED: f32 = 2.0;
/// Doublings of the zoom for one key press, or one notch of the wheel.
const ZOOM_STEP: f32 = 0.25;
/// Points kept between the cursor and the edge of the frame.
const CURSOR_MARGIN: f32 = 30.0;
/// Points left round a map that is fitted to the frame.
const FIT_MARGIN: f32 = 10.0;

pub struct Viewport {
    camera: Camera,
    /// Whether the camera keeps the whole map fitted to the frame. Panning or zooming ends this.
    fits_whole_map: bool,
}

impl Viewport {
    pub fn new() -> Viewport {
        Viewport {
            camera: Camera {
                frame: Area::default(),
                centre: ZERO,
                zoom: 1.0,
            },
            fits_whole_map: true,
        }
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Sets the part of the screen that the map is shown in, and refits the map to it unless the
    /// author has panned or zoomed.
    pub fn set_frame(&mut self, frame: Area, map_size: Cell) {
        if self.fits_whole_map {
            self.camera = Camera::fitting(map_size, frame.inset(FIT_MARGIN, FIT_MARGIN));
        }
        self.camera.frame = frame;
    }

    /// Where the whole map lies on the screen.
    pub fn map_area(&self, map_size: Cell) -> Area {
        let centre = self.camera.to_screen(map_size.corner() / 2.0);
        let size = map_size.corner() * self.camera.zoom;
        Area::around(centre, size.x, size.y)
    }

    /// The cell at a point on the screen, which may be off the map.
    pub fn cell_under(&self, point: Vec2) -> Cell {
        Cell::at(self.camera.to_board(point))
    }

    /// The cell nearest to `at` that is well inside the frame.
    pub fn nearest_in_view(&self, at: Cell) -> Cell {
        let on_screen = self.camera.to_screen(at.centre());
        self.cell_under(self.inner_frame().clamp(on_screen))
    }

    /// Pans just far enough to bring `at` well inside the frame. Does nothing while the whole map
    /// is fitted to the frame, since every cell is then in view.
    pub fn scroll_to(&mut self, at: Cell) {
        if self.fits_whole_map {
            return;
        }
        let on_screen = self.camera.to_screen(at.centre());
        let overshoot = on_screen - self.inner_frame().clamp(on_screen);
        self.camera.centre += overshoot / self.camera.zoom;
    }

    /// The frame less a margin: the area that the cursor is kept within.
    fn inner_frame(&self) -> Area {
        self.camera.frame.inset(CURSOR_MARGIN, CURSOR_MARGIN)
    }

    /// Pans, zooms or fits the view as the author asks. Returns whether it was panned or zoomed.
    pub fn handle_input(&mut self, ui: &Ui, map_size: Cell, cursor: Cell) -> bool {
        let pan = pan_input(ui);
        let wheel = if ui.hovers(self.camera.frame) {
            ui.input.pointer.wheel
        } else {
            0.0
        };
        let doublings =
            wheel * ZOOM_STEP + zoom_input(ui, Command::ZoomIn) - zoom_input(ui, Command::ZoomOut);

        let moved = pan != ZERO || doublings != 0.0;
        if moved {
            // Zoom about the mouse for the wheel, and otherwise about the cursor.
            let pivot = if wheel != 0.0 {
                ui.input.pointer.pos
            } else {
                self.camera.to_screen(cursor.centre())
            };
            self.pan_and_zoom(pan, doublings, pivot, map_size);
        }
        if ui.input.pressed(Command::Fit) {
            self.fits_whole_map = true;
        }
        moved
    }

    /// Pans by `pan` points, and multiplies the zoom by 2 to the power of `doublings`, about the
    /// screen point `pivot`. It zooms out no further than shows the whole map.
    fn pan_and_zoom(&mut self, pan: Vec2, doublings: f32, pivot: Vec2, map_size: Cell) {
        let camera = &mut self.camera;
        let under_pivot = camera.to_board(pivot);
        let min_zoom = Camera::fitting(map_size, camera.frame).zoom;
        camera.zoom = (camera.zoom * doublings.exp2()).min(MAX_ZOOM).max(min_zoom);
        // Put the place that was under the pivot back under it, less the pan.
        camera.centre += under_pivot - camera.to_board(pivot - pan);
        // Clamp the camera's centre to the map (`sup` and `inf` are max and min for each axis).
        camera.centre = camera.centre.sup(&ZERO).inf(&map_size.corner());
        // Zooming all the way out fits the map again.
        self.fits_whole_map = doublings < 0.0 && camera.zoom == min_zoom;
    }
}

/// The points to pan by this frame, from the right stick and from a drag with the middle button.
fn pan_input(ui: &Ui) -> Vec2 {
    let input = &ui.input;
    let mut pan = input.right_stick(input.last_device) * PAN_SPEED * ui.dt;
    if input.is_down(Device::Keyboard, Button::Mouse(MouseButton::Middle)) {
        // The map follows the mouse, so the camera moves the other way.
        pan -= input.pointer.moved;
    }
    pan
}

/// How far `command` (zoom in, or zoom out) asks to zoom this frame, in doublings of the scale. A
/// key zooms in steps, and a pad's trigger smoothly.
fn zoom_input(ui: &Ui, command: Command) -> f32 {
    match ui.input.last_device {
        Device::Keyboard => ui.input.press_count(command) as f32 * ZOOM_STEP,
        pad @ Device::Pad(_) => ui.input.pressure(pad, command) * ZOOM_SPEED * ui.dt,
    }
}
