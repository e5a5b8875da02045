//! The picture of a draft: its board, the balls at their starts, and marks on the tiles at fault.

use super::viewport::Viewport;
use crate::grid::{Cell, Grid};
use crate::level::{Draft, Level, ParsedLevel};
use crate::render::{Area, BoardPicture, Camera, Ink, Sphere, TextStyle, draw_sites, label_gates};
use crate::sim::Board;
use crate::text::Severity;
use crate::ui::Ui;

/// The most balls, and the most faults, that are drawn. Past this many they would be specks, and
/// cost more than the frame can spare.
const MAX_MARKERS: usize = 1500;
/// The least radius of a ball and the least side of a fault's mark, in points, so that both can be
/// seen from far off.
const MIN_BALL_RADIUS: f32 = 2.0;
const MIN_FAULT_SIZE: f32 = 5.0;

pub struct Scene {
    draft_version: u64,
    board: Board,
    picture: BoardPicture,
    /// The worst problem that names each tile.
    faults: Grid<Option<Severity>>,
}

impl Scene {
    /// Builds the picture of the draft's board, and notes which tiles have a problem.
    pub fn new(draft: &Draft) -> Scene {
        let parsed = draft.parsed();
        let level = &parsed.level;
        let mut faults = level.tiles.map(|_| None);
        for finding in parsed.findings() {
            for &at in &finding.problem.cells {
                faults[at] = faults[at].max(Some(finding.severity()));
            }
        }
        let no_teleporter_pairs = Vec::new();
        let board = Board::new(level.tiles.clone(), no_teleporter_pairs);
        Scene {
            draft_version: draft.version(),
            picture: BoardPicture::new(&board, &level.theme),
            board,
            faults,
        }
    }

    /// Whether `draft` is unchanged since this scene was built.
    pub fn is_current_for(&self, draft: &Draft) -> bool {
        self.draft_version == draft.version()
    }

    /// Draws the board, its border, the balls at their starts, and a mark on each tile with a
    /// problem.
    pub fn draw(&self, ui: &mut Ui, viewport: &Viewport, parsed: &ParsedLevel) {
        let camera = viewport.camera();
        let map_size = parsed.glyphs().size();
        let screen = ui.screen;
        self.picture.draw(ui, screen, camera);
        label_gates(ui, camera, &self.board);
        draw_sites(ui, camera, &parsed.level);
        let border = viewport.map_area(map_size).grown(2.0);
        ui.outline(border, 4.0, 1.0, Ink::DIM.with_opacity(0.35));
        draw_balls(ui, camera, &parsed.level);

        ui.new_layer();
        // Skip the scan of the visible tiles when the level has no problems.
        if parsed.findings().next().is_some() {
            let in_view = camera.cells_in(camera.frame, map_size);
            let faults = in_view.filter_map(|at| Some((at, self.faults[at]?)));
            for (at, severity) in faults.take(MAX_MARKERS) {
                draw_fault(ui, camera, at, severity);
            }
        }
    }
}

/// Draws the balls in view at their starting places. Their number is capped to keep the frame
/// quick, and their size has a floor so that they show from far off.
fn draw_balls(ui: &mut Ui, camera: &Camera, level: &Level) {
    let in_view = level
        .starts
        .iter()
        .filter(|start| camera.frame.overlaps(camera.area_of(start.cell)));
    for start in in_view.take(MAX_MARKERS) {
        let centre = camera.to_screen(start.cell.centre());
        let radius = (start.ball.stats.radius * camera.zoom).max(MIN_BALL_RADIUS);
        Sphere::new(&start.ball.look, centre, radius).draw_on_floor(ui);
    }
}

/// Tints a tile that has a problem. When zoomed in far enough, adds an outline, and a "!" for an
/// error or a "?" for a warning.
fn draw_fault(ui: &mut Ui, camera: &Camera, at: Cell, severity: Severity) {
    /// Points to a tile above which a fault's mark has room for an outline and a "!".
    const FAULT_DETAIL_ZOOM: f32 = 16.0;

    let size = camera.zoom.max(MIN_FAULT_SIZE);
    let area = Area::square(camera.to_screen(at.centre()), size).inset(1.5, 1.5);
    let corner_radius = area.w * 0.12;
    let ink = Ink::of_severity(severity);
    ui.rect(area, corner_radius, ink.with_opacity(0.3));
    if camera.zoom > FAULT_DETAIL_ZOOM {
        ui.outline(area, corner_radius, 2.0, ink);
        let style = TextStyle::bold(16.0, Ink::WHITE).centred();
        let mark = if severity.is_error() { "!" } else { "?" };
        ui.text(mark, area.at(0.8, 0.25), style);
    }
}
