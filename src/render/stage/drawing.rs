//! Drawing the stage, from the board up.

use super::Stage;
use super::actor::Actor;
use crate::grid::{Vec2, unit};
use crate::render::{Area, Camera, Ink, Painter, labels, marks, props};
use crate::round::View;
use crate::sim::Board;

const GHOST_OPACITY: f32 = 0.22;
/// In points.
const TILE_ARROW_SIZE: f32 = 19.0;
const EXIT_ARROW_SIZE: f32 = 28.0;

impl Stage {
    /// Draws the game in three layers: the board, then props (shots, sites and loot) and balls,
    /// then effects and labels.
    pub fn draw(&self, painter: &mut Painter, board: &Board, view: &View) {
        let camera = self.shaken_camera();
        self.board_picture.draw(painter, painter.screen, &camera);
        labels::label_gates(painter, &camera, board);

        painter.new_layer();
        let picture = &self.board_picture;
        props::draw(painter, &camera, &view.props, picture.paints, picture.time);
        self.draw_ghost(painter, &camera);
        for falling in &self.falling {
            falling.sphere(&camera, self.flash_strength).draw(painter);
        }
        self.draw_balls(painter, &camera);

        painter.new_layer();
        self.effects.draw(painter, &camera);
        labels::label_balls(painter, &camera, view);
        self.draw_edge_arrows(painter, &camera, view);
    }

    /// Draws the see-through ball that replays the best run, if that is being raced.
    fn draw_ghost(&self, painter: &mut Painter, camera: &Camera) {
        if let Some(ghost) = &self.ghost {
            let mut sphere = ghost.sphere(camera, self.flash_strength);
            sphere.opacity = GHOST_OPACITY;
            sphere.draw(painter);
        }
    }

    /// Draws the balls on or near the screen. All their floor marks (trails, rings and cones) are
    /// drawn first, so that no mark covers another ball's shadow.
    fn draw_balls(&self, painter: &mut Painter, camera: &Camera) {
        /// Tiles beyond the screen within which a ball is drawn, as its marks may reach into view.
        const CULL_MARGIN: f32 = 8.0;
        let near_screen = painter.screen.grown(CULL_MARGIN * camera.zoom);
        for actor in self.actors_in(near_screen, camera) {
            marks::draw(painter, camera, &actor.ball, self.paint_of(actor.ball.side));
        }
        for actor in self.actors_in(near_screen, camera) {
            actor
                .sphere(camera, self.flash_strength)
                .draw_on_floor(painter);
        }
    }

    /// The balls whose centres lie in `area` of the screen.
    fn actors_in(&self, area: Area, camera: &Camera) -> impl Iterator<Item = &Actor> {
        self.actors
            .values()
            .filter(move |actor| area.contains(camera.to_screen(actor.ball.pos)))
    }

    /// Draws arrows at the edge of the frame towards the last few unpainted tiles and the nearest
    /// exit, where those are out of view.
    fn draw_edge_arrows(&self, painter: &mut Painter, camera: &Camera, view: &View) {
        for cell in &self.last_tiles.cells {
            draw_edge_arrow(painter, camera, cell.centre(), TILE_ARROW_SIZE, Ink::WHITE);
        }
        if let Some(exit) = props::nearest_exit(view) {
            draw_edge_arrow(painter, camera, exit, EXIT_ARROW_SIZE, Ink::GOOD);
        }
    }
}

/// Draws an outlined arrow at the edge of the frame that points to the board position `pos`, unless
/// that is in view.
fn draw_edge_arrow(painter: &mut Painter, camera: &Camera, pos: Vec2, size: f32, ink: Ink) {
    /// Points between the frame's edge and an arrow that points out of it.
    const ARROW_MARGIN: f32 = 16.0;
    let target = camera.to_screen(pos);
    if camera.frame.contains(target) {
        return;
    }
    let at = camera.frame.inset(ARROW_MARGIN, ARROW_MARGIN).clamp(target);
    let direction = unit(target - at);
    // A larger, dark arrow underneath is the outline.
    painter.arrow(at, direction, size + 8.0, Ink::PANEL);
    painter.arrow(at, direction, size, ink);
}
