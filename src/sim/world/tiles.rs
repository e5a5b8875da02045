//! What tiles do to the balls that roll over them, and how tiles crumble.

use super::World;
use crate::grid::{Cell, crossings};
use crate::sim::{BallId, Event, Footing, ticks};
use crate::tuning::TileForm;

/// What became of a ball as it entered a cell.
#[derive(PartialEq)]
pub(super) enum EntryResult {
    RolledOn,
    Teleported,
}

impl World {
    /// Applies the tiles to a ball that has just moved: it enters each cell that its centre
    /// crossed, paints with its wider brush if it has grown, and falls if it is now over a hole.
    pub(super) fn roll_over_tiles(&mut self, id: BallId) {
        if !self.ball(id).on_board() {
            return;
        }
        if self.ball(id).has_changed_cell() {
            self.enter_crossed_cells(id);
        }
        if self.ball(id).size > 1.0 {
            self.paint_with_brush(id);
        }
        self.ball_mut(id).forget_cells_left();

        let ball = self.ball(id);
        if self.board.is_hole(ball.cell()) {
            self.remove(
                id,
                Event::Fell {
                    ball: id,
                    pos: ball.pos,
                    vel: ball.vel,
                },
            );
        }
    }

    /// Has a ball enter, in order, each cell that its centre crossed in this tick. Stops early if
    /// the ball teleports, or has ended up inside a wall.
    fn enter_crossed_cells(&mut self, id: BallId) {
        let from = self.ball(id).last_pos;
        let to = self.ball(id).pos;
        for (cell, _) in crossings(from, to) {
            // A crowd can push a ball into a wall despite the physics. Put it back where it was.
            if self.board.tile(cell).is_solid() && self.board.tile(Cell::at(to)).is_solid() {
                self.place(id, from);
                return;
            }
            if self.enter_cell(id, cell) == EntryResult::Teleported {
                return;
            }
        }
    }

    /// Applies a tile's effect as a ball's centre comes onto it: the tile starts to crumble,
    /// teleports the ball, or is painted. The last two are skipped if the ball has not clearly left
    /// the cell since it last entered.
    pub(super) fn enter_cell(&mut self, id: BallId, cell: Cell) -> EntryResult {
        let ball = self.ball(id);
        let is_new_entry = !ball.is_still_on(cell);
        match self.board.tile(cell).form() {
            TileForm::Crumbling => self.start_crumbling(cell),
            TileForm::Teleporter => {
                if is_new_entry {
                    self.teleport(id, cell);
                    return EntryResult::Teleported;
                }
            }
            TileForm::Ground | TileForm::Pit | TileForm::Block | TileForm::Bumper => {
                if is_new_entry && ball.paints() {
                    self.enter_as_painter(id, cell);
                }
            }
        }
        EntryResult::RolledOn
    }

    /// Handles a team's ball entering `cell`: records the entry, remembers the cell as a place to
    /// respawn if it is safe, and paints it.
    fn enter_as_painter(&mut self, painter: BallId, cell: Cell) {
        let ball = &mut self.balls[painter.index()];
        ball.note_entry(cell);
        if self.board.is_safe(cell) {
            ball.last_safe_cell = cell;
        }
        if self.board.tile(cell).takes_paint() {
            self.paint_by_rule(painter, cell);
        }
    }

    /// Moves a ball to the other end of the teleporter at `entrance`. It keeps its velocity.
    fn teleport(&mut self, id: BallId, entrance: Cell) {
        let ball = &mut self.balls[id.index()];
        let Some(body) = ball.body else { return };
        let from = ball.pos;
        ball.appear_on(self.board.teleport_destination(entrance));
        self.physics.place(body, ball.pos);
        self.events.push(Event::Teleported {
            ball: id,
            from,
            to: ball.pos,
        });
    }

    /// Sets a firm crumbling tile shaking, and schedules its fall.
    fn start_crumbling(&mut self, cell: Cell) {
        if self.board.spot(cell).footing == Footing::Firm {
            self.emit(Event::Crumbling { cell });
            self.crumbling
                .add(self.tick + ticks(self.rules.crumble), cell);
        }
    }

    /// Drops the crumbling tiles whose time is up, and brings back those that have been gone long
    /// enough.
    pub(super) fn crumble_and_regrow(&mut self) {
        while let Some(cell) = self.crumbling.take_due(self.tick) {
            self.emit(Event::Crumbled { cell });
            self.regrowing
                .add(self.tick + ticks(self.rules.regrow), cell);
        }
        while let Some(cell) = self.regrowing.take_due(self.tick) {
            self.emit(Event::Regrew { cell });
        }
    }
}
