//! The board under the pen: the cursor, the view, and strokes.

use ggez::input::mouse::MouseButton;

use crate::grid::{Cell, Grid, Vec2, ZERO, cell, vec2};
use crate::input::{Button, Command, Device};
use crate::level::{Draft, Mirror, ParsedLevel, Tool};
use crate::render::{Area, BoardPicture, Camera, Ink, Sphere, Stage, TextStyle, draw_sites};
use crate::sim::Board;
use crate::text::Problems;
use crate::ui::Ui;

/// A press that has not been let go.
struct Stroke {
    /// `Draw` or `Erase`.
    action: Command,
    glyph: char,
    /// The map before it began.
    under: Grid<char>,
    path: Vec<Cell>,
}

pub struct Canvas {
    pub tool: Tool,
    pub mirror: Mirror,
    pub glyph: char,
    pub cursor: Cell,
    pub camera: Camera,
    /// Whether the view follows the size of the board and the window, as it does until it is moved.
    fitted: bool,
    stroke: Option<Stroke>,
    /// The draft's version as drawn, its board, and the cells with problems.
    shown: Option<(u64, Board, BoardPicture, Grid<bool>)>,
}

impl Canvas {
    /// Points to a tile, at the closest.
    const CLOSEST: f32 = 120.0;

    pub fn new(reading: &ParsedLevel) -> Canvas {
        let cursor = reading
            .level
            .player_starts()
            .next()
            .map_or(Cell::default(), |start| start.cell);
        let camera = Camera {
            frame: Area::default(),
            centre: ZERO,
            zoom: 1.0,
        };
        let (tool, mirror) = Default::default();
        Canvas {
            tool,
            mirror,
            glyph: '#',
            cursor,
            camera,
            fitted: true,
            stroke: None,
            shown: None,
        }
    }

    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn end_stroke(&mut self, draft: &mut Draft) {
        self.stroke = None;
        draft.lift();
    }

    /// Puts the cursor on a cell, and scrolls to keep it in view.
    pub fn go_to(&mut self, at: Cell) {
        self.cursor = at;
        let (camera, room) = (&mut self.camera, 30.0);
        let shown = camera.to_screen(at.centre());
        if !self.fitted {
            camera.centre += (shown - camera.frame.inset(room, room).clamp(shown)) / camera.zoom;
        }
    }

    pub fn operate(&mut self, ui: &Ui, draft: &mut Draft) -> Result<(), Problems> {
        let (input, size) = (&*ui.input, draft.reading().glyphs().size());
        self.move_view(ui, size);
        let on_map = |at: Cell| cell(at.x.clamp(0, size.x - 1), at.y.clamp(0, size.y - 1));
        let under = |camera: &Camera, point: Vec2| Cell::at(camera.to_board(point));
        if input.steps() != Cell::default() {
            // Seen from far off, single tiles would be a crawl.
            let held = input.now.presses.iter().all(|press| press.repeat);
            let (steps, stride) = (
                input.steps(),
                if held {
                    (16.0 / self.camera.zoom).ceil() as i32
                } else {
                    1
                },
            );
            self.go_to(on_map(
                self.cursor + cell(steps.x * stride, steps.y * stride),
            ));
        } else if input.pointer.moved != ZERO && (self.is_drawing() || ui.hovers(self.camera.frame))
        {
            self.cursor = under(&self.camera, input.pointer.pos);
        }
        self.cursor = on_map(self.cursor);

        let by_mouse = [MouseButton::Left, MouseButton::Right]
            .into_iter()
            .any(|it| input.went_down(Button::Mouse(it)));
        let start = if by_mouse {
            under(&self.camera, input.pointer.pressed_at)
        } else {
            self.cursor
        };
        let aimed = !by_mouse
            || (self.camera.frame.contains(input.pointer.pressed_at) && start == on_map(start));
        let pressed = [Command::Draw, Command::Erase]
            .into_iter()
            .find(|&action| aimed && input.pressed(action));
        if input.pressed(Command::Pick)
            || (pressed == Some(Command::Draw) && self.tool == Tool::Pick)
        {
            let reading = draft.reading();
            self.glyph = reading
                .key_of(reading.glyphs()[on_map(start)])
                .unwrap_or(' ');
            self.tool = if self.tool == Tool::Pick {
                Tool::Brush
            } else {
                self.tool
            };
        } else if let Some(action) = pressed {
            draft.lift();
            let glyph = if action == Command::Draw {
                self.glyph
            } else {
                ' '
            };
            self.stroke = Some(Stroke {
                action,
                glyph,
                under: draft.reading().glyphs().clone(),
                path: vec![start],
            });
        }

        let Some(stroke) = &mut self.stroke else {
            return Ok(());
        };
        let mut result = Ok(());
        if pressed.is_some() || stroke.path.last() != Some(&self.cursor) {
            stroke.path.push(self.cursor);
            let cells = self.tool.cells(&stroke.under, &stroke.path);
            result = draft.draw(&self.mirror.draw(&stroke.under, &cells, stroke.glyph));
        }
        if !input.held(stroke.action) {
            self.end_stroke(draft);
        }
        result
    }

    fn move_view(&mut self, ui: &Ui, size: Cell) {
        /// Points a second at full right stick, and doublings of the zoom a second at full trigger.
        const PAN: f32 = 800.0;
        const ZOOM: f32 = 2.0;
        let (input, camera) = (&*ui.input, &mut self.camera);
        let dragged = input.is_down(Device::Keyboard, Button::Mouse(MouseButton::Middle));
        let pan = input.right_stick(input.last) * PAN * ui.dt
            - if dragged { input.pointer.moved } else { ZERO };
        let wheel = if ui.hovers(camera.frame) {
            input.pointer.wheel
        } else {
            0.0
        };
        let closer = |action| match input.last {
            Device::Keyboard => input.taps(action) as f32 * 0.25,
            pad => input.pressure(pad, action) * ZOOM * ui.dt,
        };
        let doublings = wheel * 0.25 + closer(Command::ZoomIn) - closer(Command::ZoomOut);
        if pan != ZERO || doublings != 0.0 {
            // What is under the mouse, or the cursor, stays where it is.
            let pivot = if wheel != 0.0 {
                input.pointer.pos
            } else {
                camera.to_screen(self.cursor.centre())
            };
            let (fixed, farthest) = (
                camera.to_board(pivot),
                Camera::fitting(size, camera.frame).zoom,
            );
            camera.zoom = (camera.zoom * doublings.exp2())
                .min(Self::CLOSEST)
                .max(farthest);
            camera.centre += fixed - camera.to_board(pivot - pan);
            camera.centre = camera.centre.sup(&ZERO).inf(&size.corner());
            self.fitted = doublings < 0.0 && camera.zoom == farthest;
            if input.last != Device::Keyboard {
                let seen = camera
                    .frame
                    .inset(30.0, 30.0)
                    .clamp(camera.to_screen(self.cursor.centre()));
                self.cursor = Cell::at(camera.to_board(seen));
            }
        }
        self.fitted |= input.pressed(Command::Fit);
    }

    pub fn draw(&mut self, ui: &mut Ui, frame: Area, draft: &Draft) {
        let reading = draft.reading();
        let (level, size) = (&reading.level, reading.glyphs().size());
        self.camera = if self.fitted {
            Camera::fitting(size, frame.inset(10.0, 10.0))
        } else {
            self.camera
        };
        self.camera.frame = frame;
        let camera = self.camera;
        self.shown
            .take_if(|(version, ..)| *version != draft.version());
        let (_, board, picture, faults) = self.shown.get_or_insert_with(|| {
            let (board, mut faults) = (
                Board::new(level.tiles.clone(), Vec::new()),
                level.tiles.map(|_| false),
            );
            reading
                .findings()
                .flat_map(|found| &found.problem.cells)
                .for_each(|&at| faults[at] = true);
            let picture = BoardPicture::new(&board, &level.theme);
            (draft.version(), board, picture, faults)
        });
        let screen = ui.screen;
        picture.draw(ui, screen, &camera, true);
        Stage::label_gates(ui, &camera, board);
        draw_sites(ui, &camera, level);
        let whole = Area::around(
            camera.to_screen(size.corner() / 2.0),
            size.x as f32 * camera.zoom,
            size.y as f32 * camera.zoom,
        );
        ui.outline(whole.inset(-2.0, -2.0), 4.0, 1.0, Ink::DIM.faded(0.35));

        // Past this many, markers would be specks, and cost more than the frame can spare.
        const MOST: usize = 1500;
        let seen = |at: &Cell| frame.overlaps(camera.area_of(*at));
        for start in level
            .starts
            .iter()
            .filter(|start| seen(&start.cell))
            .take(MOST)
        {
            let (centre, radius) = (
                camera.to_screen(start.cell.centre()),
                start.ball.stats.radius * camera.zoom,
            );
            Sphere::new(&start.ball.look, centre, radius.max(2.0)).draw_on_floor(ui);
        }
        ui.layer();
        let faulty = reading
            .findings()
            .next()
            .map(|_| camera.cells_in(frame, size).filter(|&at| faults[at]));
        for at in faulty.into_iter().flatten().take(MOST) {
            let area = Area::around(
                camera.to_screen(at.centre()),
                camera.zoom.max(5.0),
                camera.zoom.max(5.0),
            )
            .inset(1.5, 1.5);
            ui.rect(area, area.w * 0.12, Ink::BAD.faded(0.3));
            if camera.zoom > 16.0 {
                ui.outline(area, area.w * 0.12, 2.0, Ink::BAD);
                ui.text(
                    "!",
                    area.at(0.8, 0.25),
                    TextStyle::bold(16.0, Ink::WHITE).centred(),
                );
            }
        }
        self.draw_cursor(ui, whole, size);
    }

    fn draw_cursor(&self, ui: &mut Ui, whole: Area, size: Cell) {
        let [across, down] = self.mirror.flips()[0];
        for (_, from, to) in [
            (across, (0.5, 0.0), (0.5, 1.0)),
            (down, (0.0, 0.5), (1.0, 0.5)),
        ]
        .into_iter()
        .filter(|axis| axis.0)
        {
            ui.dashes(
                whole.at(from.0, from.1),
                whole.at(to.0, to.1),
                2.0,
                Ink::VELOCITY.faded(0.8),
            );
        }
        for (at, _) in self.mirror.images(self.cursor, size) {
            let side = self.camera.zoom.max(9.0);
            let area = Area::around(self.camera.to_screen(at.centre()), side, side);
            ui.outline(area, side * 0.14, 5.5, Ink::PANEL);
            ui.outline(
                area,
                side * 0.14,
                2.5,
                if at == self.cursor {
                    Ink::WHITE
                } else {
                    Ink::VELOCITY
                },
            );
        }
        if let Some(stroke) = self
            .stroke
            .as_ref()
            .filter(|_| matches!(self.tool, Tool::Line | Tool::Frame | Tool::Box))
        {
            let span = self.cursor - stroke.path[0];
            let (at, text) = (
                self.camera.area_of(self.cursor).at(1.0, 0.0),
                format!("{} × {}", span.x.abs() + 1, span.y.abs() + 1),
            );
            ui.rect(
                Area::around(at + vec2(34.0, -12.0), 66.0, 24.0),
                7.0,
                Ink::PANEL,
            );
            ui.text(
                &text,
                at + vec2(34.0, -12.0),
                TextStyle::bold(15.0, Ink::TEXT).centred(),
            );
        }
    }
}
