//! Ways round walls and pits, shared by every ball.

use std::collections::VecDeque;

use super::route_field::RouteField;
use super::terrain::{Passage, Terrain};
use crate::grid::{Cell, Grid, Vec2, cell};
use crate::sim::{Ball, BallId, Board, World};

/// Tiles that a near field reaches each way from its goal. A smaller board fits in one whole.
const NEAR: i32 = 20;
/// Near fields are kept in a table of this many columns and rows, each goal in one fixed slot. On a
/// board that fits in one, none is ever searched twice.
const KEPT: i32 = 2 * NEAR + 1;

pub struct Routes {
    pub(super) terrain: Terrain,
    layout: u32,
    near: Grid<Option<RouteField>>,
    /// For balls beyond a near field: one field over the whole board for each hunted player.
    far: Vec<Far>,
    /// The same for the last few distant places that any ball has made for.
    errands: VecDeque<RouteField>,
    /// Scratch space for [`Routes::nearest`]: the search that last saw each cell.
    seen: Grid<u32>,
    searches: u32,
}

struct Far {
    player: BallId,
    field: RouteField,
    /// Whether any ball has followed it since its search began.
    wanted: bool,
}

/// How to make for a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Straight,
    Via(Vec2),
    /// No route is known.
    Lost,
}

impl Routes {
    pub fn new(board: &Board) -> Routes {
        Routes {
            terrain: Terrain::new(board),
            layout: board.layout(),
            near: Grid::from_fn(cell(KEPT, KEPT), |_| None),
            far: Vec::new(),
            errands: VecDeque::new(),
            seen: board.tiles().map(|_| 0),
            searches: 0,
        }
    }

    /// `to`, or the last point on the way there before a wall or a pit.
    pub fn clip(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.terrain.clip(from, to)
    }

    /// Follows the board and the players. The work is spread so that no tick is much longer than another.
    pub fn update(&mut self, world: &World) {
        /// Ticks that a search of the whole board may take.
        const SWEEP: usize = 90;
        if self.layout != world.board.layout() {
            *self = Routes::new(&world.board);
        }
        for far in &mut self.far {
            let at = world.balls[far.player].cell();
            if far.field.is_done() && far.field.goal() != at && std::mem::take(&mut far.wanted) {
                far.field.restart(at);
            }
            far.field
                .spread(&self.terrain, self.seen.values().len().div_ceil(SWEEP));
        }
    }

    fn near(&mut self, goal: Cell) -> (&RouteField, &Terrain) {
        let slot = &mut self.near[cell(goal.x.rem_euclid(KEPT), goal.y.rem_euclid(KEPT))];
        slot.take_if(|field| field.goal() != goal);
        let field = slot.get_or_insert_with(|| {
            let board = self.terrain.size();
            let size = cell(board.x.min(2 * NEAR + 1), board.y.min(2 * NEAR + 1));
            let origin = cell(
                (goal.x - NEAR).clamp(0, board.x - size.x),
                (goal.y - NEAR).clamp(0, board.y - size.y),
            );
            let mut field = RouteField::new(origin, size);
            field.restart(goal);
            field.spread(&self.terrain, usize::MAX);
            field
        });
        (field, &self.terrain)
    }

    /// Steps from `from` to `goal`, if a near field joins them.
    fn steps(&mut self, from: Cell, goal: Cell) -> Option<u32> {
        let apart = from - goal;
        let (board, reach) = (self.terrain.size(), |side: i32| {
            if side > 2 * NEAR + 1 { NEAR } else { side }
        });
        let within = apart.x.abs() <= reach(board.x) && apart.y.abs() <= reach(board.y);
        within.then(|| self.near(goal).0.steps(from))?
    }

    /// Steps from `from` to `goal`, or on a board too large to know, a guess. `None` if there is no way.
    pub fn distance(&mut self, from: Cell, goal: Cell) -> Option<f32> {
        let size = self.terrain.size();
        let knowable = size.x.max(size.y) <= 2 * NEAR + 1 && self.terrain.enter(from).is_some();
        self.steps(from, goal)
            .map(|steps| steps as f32)
            .or((!knowable).then(|| 1.5 * from.steps_to(goal) as f32))
    }

    /// The way for `ball` to `goal`, which lies near `player` if the ball is hunting one.
    pub fn way(&mut self, ball: &Ball, goal: Vec2, player: Option<BallId>) -> Way {
        /// Cells of the path that a ball looks along for the farthest that it can roll straight to.
        const LOOKS: usize = 6;
        /// Steps that a teleporter must save to be worth its while.
        const SAVING: i32 = 4;
        let (from, to, radius) = (ball.cell(), Cell::at(goal), ball.stats.radius);
        let shortcut = self.terrain.has_teleporters
            && self
                .steps(from, to)
                .is_some_and(|steps| steps as i32 + SAVING < from.steps_to(to));
        if !shortcut && self.terrain.is_clear(ball.pos, goal, radius) {
            return Way::Straight;
        }
        if let Some(player) = player.filter(|_| self.steps(from, to).is_none()) {
            let index = self
                .far
                .iter()
                .position(|far| far.player == player)
                .unwrap_or_else(|| {
                    self.far.push(Far {
                        player,
                        field: RouteField::new(cell(0, 0), self.terrain.size()),
                        wanted: true,
                    });
                    self.far.len() - 1
                });
            self.far[index].wanted = true;
        }
        let Some((field, terrain)) = self.field(from, to, player) else {
            return Way::Lost;
        };
        let mut way = if from == to { Way::Straight } else { Way::Lost };
        for next in field.path(terrain, ball.pos).take(LOOKS) {
            if way != Way::Lost && !terrain.is_clear(ball.pos, next.centre(), radius) {
                break;
            }
            way = Way::Via(next.centre());
            if terrain.going(next) != Passage::Free {
                break;
            }
        }
        way
    }

    fn field(
        &mut self,
        from: Cell,
        goal: Cell,
        player: Option<BallId>,
    ) -> Option<(&RouteField, &Terrain)> {
        // A ball that was shoved onto crumbling floor is beside a field, though not in it.
        let beside = self
            .terrain
            .enter(from)
            .is_none()
            .then(|| from.neighbours());
        if [from]
            .into_iter()
            .chain(beside.into_iter().flatten())
            .any(|at| self.steps(at, goal).is_some())
        {
            return Some(self.near(goal));
        }
        if player.is_none() && self.terrain.size().x.max(self.terrain.size().y) > 2 * NEAR + 1 {
            let field = self.errand(goal);
            return Some((&self.errands[field], &self.terrain));
        }
        Some((
            &self
                .far
                .iter()
                .find(|far| Some(far.player) == player)?
                .field,
            &self.terrain,
        ))
    }

    /// The index of a field over the whole board that leads to `goal`, or close enough for a near field to take over.
    fn errand(&mut self, goal: Cell) -> usize {
        const KEPT: usize = 8;
        self.errands
            .iter()
            .position(|field| {
                field
                    .steps(goal)
                    .is_some_and(|steps| steps < NEAR as u32 / 2)
            })
            .unwrap_or_else(|| {
                let mut field = RouteField::new(cell(0, 0), self.terrain.size());
                field.restart(goal);
                field.spread(&self.terrain, usize::MAX);
                self.errands.truncate(KEPT - 1);
                self.errands.push_front(field);
                0
            })
    }

    /// The corners of the whole way, for the overlay.
    pub fn corners(&mut self, ball: &Ball, goal: Vec2, player: Option<BallId>) -> Vec<Vec2> {
        const MOST_CELLS: usize = 120;
        let (mut corners, mut from) = (Vec::new(), ball.pos);
        // A distant errand has no corners to show, since looking for them could change which fields are kept.
        let known = player.is_some() || self.steps(ball.cell(), Cell::at(goal)).is_some();
        if let Some((field, terrain)) = self
            .field(ball.cell(), Cell::at(goal), player.or(Some(ball.id)))
            .filter(|_| known)
        {
            let mut last = from;
            for next in field.path(terrain, ball.pos).take(MOST_CELLS) {
                if !terrain.is_clear(from, next.centre(), ball.stats.radius) {
                    corners.push(last);
                    from = last;
                }
                last = terrain.enter(next).unwrap_or(next).centre();
                if last != next.centre() {
                    corners.extend([next.centre(), last]);
                    from = last;
                }
            }
            corners.extend((!terrain.is_clear(from, goal, ball.stats.radius)).then_some(last));
        }
        corners.push(goal);
        corners
    }

    /// The nearest cell that passes `test` and can be rolled to, and the steps to it.
    pub fn nearest(&mut self, from: Cell, test: impl Fn(Cell) -> bool) -> Option<(Cell, u32)> {
        self.searches += 1;
        let mut open = VecDeque::from([(from, 0)]);
        while let Some((at, steps)) = open
            .pop_front()
            .filter(|&(_, steps)| steps <= 2 * NEAR as u32)
        {
            if test(at) {
                return Some((at, steps));
            }
            for next in at
                .neighbours()
                .into_iter()
                .filter_map(|next| self.terrain.enter(next))
            {
                if std::mem::replace(&mut self.seen[next], self.searches) != self.searches {
                    open.push_back((next, steps + 1));
                }
            }
        }
        None
    }
}
