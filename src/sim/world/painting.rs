//! Laying paint, and lifting it.

use super::{Unpainting, World};
use crate::grid::{Cell, Vec2, cell};
use crate::level::Paint;
use crate::sim::{BallId, Event, ticks};

impl World {
    /// Gives a floor tile that `ball` has rolled onto its next paint under the level's paint rule.
    /// Some rules take a finished tile's colour away. A flickering tile is repainted even if its
    /// colour stays the same, which saves it from being unpainted.
    pub(super) fn paint_by_rule(&mut self, ball: BallId, cell: Cell) {
        let before = self.board.spot(cell);
        let paint = self.paint_rule.next(before.paint, self.ball(ball).side);
        if before.paint.is_finished() && !paint.is_finished() {
            self.emit(Event::Unpainted { ball, cell, paint });
        } else if paint != before.paint || before.flickers {
            self.emit(Event::Painted { ball, cell, paint });
        }
    }

    /// Paints a floor tile fully in the colour of `ball`'s team, in one go whatever the level's
    /// paint rule. Does nothing for a wild enemy, or if the tile already has that colour.
    pub fn coat(&mut self, ball: BallId, cell: Cell) {
        let painter = self.ball(ball);
        let takes_paint = self.board.tile(cell).takes_paint();
        if painter.paints() && takes_paint && !self.board.is_held_by(cell, painter.side) {
            let paint = Paint::Finished(painter.side);
            self.emit(Event::Painted { ball, cell, paint });
        }
    }

    /// Paints every tile that overlaps a grown ball's brush, which is a circle about its centre.
    pub(super) fn paint_with_brush(&mut self, painter: BallId) {
        let pos = self.ball(painter).pos;
        let reach = self.ball(painter).brush();
        let top_left = Cell::at(pos.add_scalar(-reach));
        let bottom_right = Cell::at(pos.add_scalar(reach));
        let side = self.ball(painter).side;
        for y in top_left.y..=bottom_right.y {
            for x in top_left.x..=bottom_right.x {
                let at = cell(x, y);
                // On most ticks every tile is the ball's already, and that is the quicker test.
                if !self.board.is_held_by(at, side)
                    && (nearest_point_in(at, pos) - pos).norm() < reach
                {
                    self.coat(painter, at);
                }
            }
        }
    }

    /// Paints in `ball`'s colour every tile whose middle is within `reach` tiles of `pos`, with no
    /// wall between.
    pub(super) fn splash_paint(&mut self, ball: BallId, pos: Vec2, reach: f32) {
        for cell in Cell::at(pos).within(reach as i32 + 1) {
            if (cell.centre() - pos).norm() <= reach && self.board.is_in_sight(pos, cell.centre()) {
                self.coat(ball, cell);
            }
        }
    }

    /// Makes the paint under a ball flicker as a warning, and schedules its removal. Does nothing
    /// unless the ball is a kind that removes paint, its wait since the last tile is over, and the
    /// tile has paint that is not already flickering.
    pub(super) fn start_unpainting(&mut self, unpainter: BallId) {
        let ball = &mut self.balls[unpainter.index()];
        let Some(interval) = ball.stats.unpaints else {
            return;
        };
        let cell = ball.cell();
        let spot = self.board.spot(cell);
        if self.tick < ball.may_unpaint_at || spot.paint == Paint::Bare || spot.flickers {
            return;
        }
        ball.may_unpaint_at = self.tick + ticks(interval);
        self.emit(Event::Flickered { cell });
        let due = self.tick + ticks(self.rules.flicker);
        self.unpainting.add(
            due,
            Unpainting {
                cell,
                ball: unpainter,
            },
        );
    }

    /// Removes the paint from each tile whose warning flicker has run its time. If the ball that
    /// started the flicker is a kind that gets hungry, the paint feeds it.
    pub(super) fn lift_paint(&mut self) {
        while let Some(Unpainting { cell, ball }) = self.unpainting.take_due(self.tick) {
            // Fresh paint during the flicker saves the tile.
            if !self.board.spot(cell).flickers {
                continue;
            }
            self.emit(Event::Unpainted {
                ball,
                cell,
                paint: Paint::Bare,
            });
            if let Some(needs) = &mut self.balls[ball.index()].needs {
                needs.eat(&self.need_rules);
            }
        }
    }
}

fn nearest_point_in(cell: Cell, to: Vec2) -> Vec2 {
    let top_left = cell.corner();
    let bottom_right = top_left.add_scalar(1.0);
    // Clamp `to` to the cell's square: `sup` is the maximum on each axis, and `inf` the minimum.
    to.sup(&top_left).inf(&bottom_right)
}
