//! What tiles do to the balls on them, and balls to the tiles.

use super::world::Due;
use super::{BallId, Event, Footing, Tick, World, ticks};
use crate::grid::{Cell, crossings};
use crate::level::Paint;
use crate::tuning::Tile;

/// Tiles by which a ball's centre must clear a tile before it can enter that tile again.
const SEAM: f32 = 0.15;

impl World {
    /// Enters each tile that a ball's centre crossed in this tick, and drops the ball if it is over nothing.
    pub(super) fn roll_over_tiles(&mut self, id: BallId) {
        let ball = &mut self.balls[id];
        if !ball.on_board() {
            return;
        }
        let (from, to) = (ball.was, ball.pos);
        for (cell, _) in crossings(from, to) {
            // A crowd can squeeze a ball harder than the solver holds it.
            if self.board.tile(cell).is_solid() && self.board.tile(Cell::at(to)).is_solid() {
                self.place(id, from);
                break;
            }
            if self.enter(id, cell) {
                break;
            }
        }

        if self.balls[id].size > 1.0 {
            self.paint_wide(id);
        }
        let ball = &mut self.balls[id];
        let (pos, vel) = (ball.pos, ball.vel);
        for held in &mut ball.held {
            held.take_if(|cell| (cell.centre() - pos).amax() > 0.5 + SEAM);
        }
        if self.board.is_open(Cell::at(pos)) {
            self.remove(id, Event::Fell { ball: id, pos, vel });
        }
    }

    /// Says whether the ball was carried somewhere else.
    pub(super) fn enter(&mut self, id: BallId, cell: Cell) -> bool {
        let (ball, tile) = (&mut self.balls[id], self.board.tile(cell));
        if tile == Tile::Crumble {
            self.tread(cell);
            return false;
        }
        if ball.holds(cell) || !(ball.paints() || matches!(tile, Tile::Teleporter(_))) {
            return false;
        }
        let farthest = |held: &&mut Option<Cell>| held.map_or(i32::MAX, |held| held.steps_to(cell));
        if let Some(slot) = ball.held.iter_mut().max_by_key(farthest) {
            *slot = Some(cell);
        }
        if self.board.is_haven(cell) {
            ball.haven = cell;
        }
        match (tile, ball.body) {
            (Tile::Floor, _) => self.paint(id, cell),
            (Tile::Teleporter(_), Some(body)) => {
                let exit = self.board.landing(cell);
                let (from, to) = (ball.pos, exit.centre());
                (ball.pos, ball.was, ball.held) = (to, to, [Some(exit), None, None, None]);
                self.physics.place(body, to);
                self.events.push(Event::Teleported { ball: id, from, to });
                return true;
            }
            _ => {}
        }
        false
    }

    fn paint(&mut self, ball: BallId, cell: Cell) {
        let before = self.board.spot(cell).paint;
        let paint = self.paint.next(before, self.balls[ball].side);
        if before.is_goal() && !paint.is_goal() {
            self.emit(Event::Unpainted { ball, cell, paint });
        } else if paint != before || self.board.spot(cell).flickers {
            self.emit(Event::Painted { ball, cell, paint });
        }
    }

    /// A grown ball also takes the tiles that its brush reaches.
    fn paint_wide(&mut self, id: BallId) {
        let ball = &self.balls[id];
        let (pos, reach) = (ball.pos, ball.brush());
        for cell in Cell::at(pos.add_scalar(-reach)).span(Cell::at(pos.add_scalar(reach))) {
            if (pos.sup(&cell.corner()).inf(&cell.corner().add_scalar(1.0)) - pos).norm() < reach {
                self.coat(id, cell);
            }
        }
    }

    /// Finishes a tile in a ball's paint, whatever the paint rule.
    pub fn coat(&mut self, ball: BallId, cell: Cell) {
        let paint = Paint::Goal(self.balls[ball].side);
        if self.balls[ball].paints()
            && self.board.tile(cell) == Tile::Floor
            && self.board.spot(cell).paint != paint
        {
            self.emit(Event::Painted { ball, cell, paint });
        }
    }

    /// Makes a patch bare and unowned again.
    pub fn renew(&mut self, zone: usize) {
        (self.zones[zone].owner, self.zones[zone].spent) = (None, false);
        self.zones[zone]
            .tiles
            .clone()
            .into_iter()
            .for_each(|cell| self.emit(Event::Regrew { cell }));
    }

    /// Turns gates or doors into plain floor.
    pub fn open(&mut self, cells: Vec<Cell>) {
        if !cells.is_empty() {
            cells
                .into_iter()
                .for_each(|cell| self.emit(Event::Opened { cell }));
            self.physics.build_walls(self.board.tiles());
        }
    }

    fn tread(&mut self, cell: Cell) {
        if self.board.spot(cell).footing == Footing::Firm {
            self.emit(Event::Crumbling { cell });
            self.crumbling
                .push_back((self.tick + ticks(self.rules.crumble), cell));
        }
    }

    /// Starts to lift the paint under a ball, if there is any and the ball may.
    pub(super) fn unpaint(&mut self, id: BallId) {
        let ball = &mut self.balls[id];
        let (cell, spot) = (ball.cell(), self.board.spot(ball.cell()));
        if self.tick >= ball.unpaints_at && spot.paint != Paint::Bare && !spot.flickers {
            ball.unpaints_at = self.tick + ticks(ball.stats.unpaints);
            self.emit(Event::Flickered { cell });
            self.unpainting
                .push_back((self.tick + ticks(self.rules.flicker), (cell, id)));
        }
    }

    /// Makes the changes that have fallen due, and opens the gates that the paint has earned.
    pub(super) fn age_tiles(&mut self) {
        while let Some((cell, ball)) = take_due(&mut self.unpainting, self.tick) {
            // Fresh paint during the flicker saves the tile.
            if self.board.spot(cell).flickers {
                self.emit(Event::Unpainted {
                    ball,
                    cell,
                    paint: Paint::Bare,
                });
                self.feed(ball);
            }
        }
        while let Some(cell) = take_due(&mut self.crumbling, self.tick) {
            self.emit(Event::Crumbled { cell });
            self.regrowing
                .push_back((self.tick + ticks(self.rules.regrow), cell));
        }
        while let Some(cell) = take_due(&mut self.regrowing, self.tick) {
            self.emit(Event::Regrew { cell });
        }

        let (painted, paintable) = (self.board.painted(), self.board.paintable());
        let earned = std::iter::from_fn(|| {
            self.gates
                .pop_if(|(share, _)| Tile::Gate(*share).opens(painted, paintable))
        });
        let earned = earned.map(|(_, cell)| cell).collect();
        self.open(earned);
    }
}

fn take_due<T>(queue: &mut Due<T>, now: Tick) -> Option<T> {
    queue.pop_front_if(|(at, _)| *at <= now).map(|(_, due)| due)
}
