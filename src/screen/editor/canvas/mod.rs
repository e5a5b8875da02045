//! The board being edited: the cursor on it, and the strokes that change it.

mod cursor;
mod scene;
mod viewport;

use ggez::input::mouse::MouseButton;
use scene::Scene;
use viewport::Viewport;

use crate::grid::{Cell, Grid, ZERO, cell};
use crate::input::{Button, Command, DeviceKind, Input};
use crate::level::{Draft, Mirror, ParsedLevel, Tool, VOID, WALL};
use crate::render::{Area, Camera};
use crate::text::Problems;
use crate::ui::Ui;

pub struct Canvas {
    pub tool: Tool,
    pub mirror: Mirror,
    /// The glyph that drawing puts down.
    pub glyph: char,
    cursor: Cell,
    viewport: Viewport,
    stroke: Option<Stroke>,
    /// Kept from frame to frame until the draft changes.
    scene: Option<Scene>,
}

/// A press that has not been let go.
struct Stroke {
    kind: StrokeKind,
    glyph: char,
    /// The whole stroke is drawn afresh on this at each move, so that a line or a box can shrink.
    map_before: Grid<char>,
    /// The same map as the fill tool sees it, with one spelling for each thing.
    regions: Grid<char>,
    /// The cells that it has been through, from the one where it began.
    path: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
enum StrokeKind {
    Draw,
    Erase,
}

impl StrokeKind {
    /// The command that is held for as long as the stroke lasts.
    fn command(self) -> Command {
        match self {
            StrokeKind::Draw => Command::Draw,
            StrokeKind::Erase => Command::Erase,
        }
    }
}

impl Canvas {
    /// A canvas with the cursor on the first player's start, ready to draw walls.
    pub fn new(parsed: &ParsedLevel) -> Canvas {
        let first_player = parsed.level.player_starts().next();
        Canvas {
            tool: Tool::default(),
            mirror: Mirror::default(),
            glyph: WALL,
            cursor: first_player.map_or(Cell::default(), |start| start.cell),
            viewport: Viewport::new(),
            stroke: None,
            scene: None,
        }
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn camera(&self) -> &Camera {
        self.viewport.camera()
    }

    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    /// Ends any stroke in progress, so that the next change is a separate undo step.
    pub fn end_stroke(&mut self, draft: &mut Draft) {
        self.stroke = None;
        draft.end_stroke();
    }

    /// Puts the cursor on a cell, and scrolls to keep it in view.
    pub fn go_to(&mut self, at: Cell) {
        self.cursor = at;
        self.viewport.scroll_to(at);
    }

    /// Handles a frame's input on the board: pans and zooms, moves the cursor, and then either
    /// picks up the glyph (tile and ball) under it, or begins, extends or ends a stroke (one drag
    /// of a drawing tool).
    pub fn handle_input(&mut self, ui: &Ui, draft: &mut Draft) -> Result<(), Problems> {
        let map_size = draft.parsed().glyphs().size();
        let view_moved = self.viewport.handle_input(ui, map_size, self.cursor);
        // A pad has no pointer, so keep its cursor in view as the view moves.
        if view_moved && ui.input.last_device.kind() == DeviceKind::Pad {
            self.cursor = self.viewport.nearest_in_view(self.cursor);
        }
        self.move_cursor(ui, map_size);

        let new_stroke = self.stroke_requested(ui.input, map_size);
        let target = self.press_target(ui.input);
        let uses_pick_tool = self.tool == Tool::Pick && new_stroke == Some(StrokeKind::Draw);
        if uses_pick_tool || ui.input.pressed(Command::Pick) {
            self.pick_glyph(draft.parsed(), nearest_on_map(target, map_size));
        } else if let Some(kind) = new_stroke {
            self.begin_stroke(kind, target, draft);
        }

        let Some(kind) = self.stroke.as_ref().map(|stroke| stroke.kind) else {
            return Ok(());
        };
        let is_held = ui.input.held(kind.command());
        let tip = if is_held {
            Some(self.cursor)
        } else {
            self.release_cell(ui.input, map_size)
        };
        let result = self.extend_stroke(tip, new_stroke.is_some(), draft);
        if !is_held {
            self.end_stroke(draft);
        }
        result
    }

    /// Takes the stroke on to `tip`, if there is one, and draws it if it has moved or `is_new`.
    fn extend_stroke(
        &mut self,
        tip: Option<Cell>,
        is_new: bool,
        draft: &mut Draft,
    ) -> Result<(), Problems> {
        let Some(stroke) = &mut self.stroke else {
            return Ok(());
        };
        match tip {
            Some(tip) if stroke.path.last() != Some(&tip) => stroke.path.push(tip),
            _ if is_new => {}
            _ => return Ok(()),
        }
        draft.draw(&stroke.drawn_map(self.tool, self.mirror, draft.parsed()))
    }

    /// Where a stroke that was let go during this frame ends, or `None` if it ends where it was.
    /// A mouse or a held direction may have carried the cursor on since.
    fn release_cell(&self, input: &Input, map_size: Cell) -> Option<Cell> {
        if let Some(point) = input.events.mouse_released_at {
            return Some(nearest_on_map(self.viewport.cell_under(point), map_size));
        }
        let was_stepped = input.menu_steps() != Cell::default() && !only_repeats(input);
        was_stepped.then_some(self.cursor)
    }

    /// Moves the cursor with the direction buttons, or else to the mouse if that moved or was
    /// clicked, and keeps it on the map.
    fn move_cursor(&mut self, ui: &Ui, map_size: Cell) {
        let steps = ui.input.menu_steps();
        let pointer = ui.input.pointer;
        // During a drag, the cursor follows the mouse even outside the frame.
        let follows_mouse = self.is_drawing() || ui.hovers(self.camera().frame);
        if steps != Cell::default() {
            let stride = self.stride(ui.input);
            let moved = self.cursor + cell(steps.x * stride, steps.y * stride);
            self.go_to(nearest_on_map(moved, map_size));
        } else if follows_mouse && (pointer.moved != ZERO || mouse_went_down(ui.input)) {
            self.cursor = self.viewport.cell_under(pointer.pos);
        }
        self.cursor = nearest_on_map(self.cursor, map_size);
    }

    /// How many tiles one step moves the cursor: one for a fresh press, and for a held button
    /// enough to cover `MIN_HELD_STRIDE` points on screen.
    fn stride(&self, input: &Input) -> i32 {
        /// The least points that the cursor moves at each repeat of a held button. Zoomed far out,
        /// a tile at a time would be too slow.
        const MIN_HELD_STRIDE: f32 = 16.0;

        if only_repeats(input) {
            (MIN_HELD_STRIDE / self.camera().zoom).ceil() as i32
        } else {
            1
        }
    }

    /// The cell that this frame's press acts on: the one clicked, which may be off the map, or else
    /// the cursor's.
    fn press_target(&self, input: &Input) -> Cell {
        if mouse_went_down(input) {
            self.viewport.cell_under(input.pointer.pressed_at)
        } else {
            self.cursor
        }
    }

    /// Whether a press this frame starts drawing, starts erasing, or does neither. A click outside
    /// the map starts nothing.
    fn stroke_requested(&self, input: &Input, map_size: Cell) -> Option<StrokeKind> {
        if mouse_went_down(input) {
            let target = self.press_target(input);
            let is_in_frame = self.camera().frame.contains(input.pointer.pressed_at);
            if !is_in_frame || target != nearest_on_map(target, map_size) {
                return None;
            }
        }
        [StrokeKind::Draw, StrokeKind::Erase]
            .into_iter()
            .find(|kind| input.pressed(kind.command()))
    }

    /// Makes the glyph at `at` the one to draw with. If the pick tool is selected, switches to the
    /// brush.
    fn pick_glyph(&mut self, parsed: &ParsedLevel, at: Cell) {
        self.glyph = parsed.key_of(parsed.glyphs()[at]).unwrap_or(VOID);
        if self.tool == Tool::Pick {
            self.tool = Tool::Brush;
        }
    }

    /// Starts a drag of the current tool at `start`, as a new undo step. It only remembers the map
    /// as it is: nothing is drawn yet.
    fn begin_stroke(&mut self, kind: StrokeKind, start: Cell, draft: &mut Draft) {
        self.end_stroke(draft);
        let glyph = match kind {
            StrokeKind::Draw => self.glyph,
            StrokeKind::Erase => VOID,
        };
        self.stroke = Some(Stroke {
            kind,
            glyph,
            map_before: draft.parsed().glyphs().clone(),
            regions: draft.parsed().glyphs_spelt_alike(),
            path: vec![start],
        });
    }

    /// Draws the draft in `frame`, with the mirror lines, the cursor and the size of any stroke.
    /// The cached scene is rebuilt if the draft has changed.
    pub fn draw(&mut self, ui: &mut Ui, frame: Area, draft: &Draft) {
        let parsed = draft.parsed();
        let map_size = parsed.glyphs().size();
        self.viewport.set_frame(frame, map_size);

        let scene = match &mut self.scene {
            Some(scene) if scene.is_current_for(draft) => scene,
            stale => stale.insert(Scene::new(draft)),
        };
        scene.draw(ui, &self.viewport, parsed);

        cursor::draw_mirror_lines(ui, self.viewport.map_area(map_size), self.mirror);
        cursor::draw(ui, self.camera(), self.cursor, self.mirror, map_size);
        if let Some(stroke) = &self.stroke
            && shows_size(self.tool)
        {
            cursor::draw_stroke_size(ui, self.camera(), stroke.path[0], self.cursor);
        }
    }
}

impl Stroke {
    /// The map as it was before the stroke, with the stroke so far and its mirror images drawn on
    /// it.
    fn drawn_map(&self, tool: Tool, mirror: Mirror, parsed: &ParsedLevel) -> Grid<char> {
        let cells = tool.cells(&self.regions, &self.path);
        mirror.draw(&self.map_before, &cells, self.glyph, parsed)
    }
}

/// Whether the cursor is labelled with the size of a stroke made with `tool`.
fn shows_size(tool: Tool) -> bool {
    match tool {
        Tool::Line | Tool::Frame | Tool::Box => true,
        Tool::Brush | Tool::Fill | Tool::Pick => false,
    }
}

/// Whether every press of this frame is the repeat of a held button.
fn only_repeats(input: &Input) -> bool {
    input.events.presses.iter().all(|press| press.repeat)
}

fn mouse_went_down(input: &Input) -> bool {
    input.went_down(Button::Mouse(MouseButton::Left))
        || input.went_down(Button::Mouse(MouseButton::Right))
}

fn nearest_on_map(at: Cell, map_size: Cell) -> Cell {
    cell(at.x.clamp(0, map_size.x - 1), at.y.clamp(0, map_size.y - 1))
}
