//! Putting balls on the board, and back on it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Opening;
use crate::grid::Cell;
use crate::level::Side;
use crate::sim::{BallId, Event, Tick, World, ticks};
use crate::tuning::{BallSpec, Personality, Tile};

impl Opening<'_> {
    /// `count` places to start: the level's own, then the floor nearest to the first.
    pub(super) fn places(&self, count: usize) -> Vec<Cell> {
        let (level, mut places): (_, Vec<Cell>) = (
            self.level,
            self.level
                .player_starts()
                .take(count)
                .map(|it| it.cell)
                .collect(),
        );
        let (mut open, mut seen) = (
            VecDeque::from_iter(places.first().copied()),
            level.tiles.map(|_| false),
        );
        while let Some(at) = open.pop_front().filter(|_| places.len() < count) {
            let free = !places.contains(&at) && level.starts.iter().all(|start| start.cell != at);
            places.extend(
                (free && matches!(level.tiles[at], Tile::Floor | Tile::Plain)).then_some(at),
            );
            let fresh = |next: &Cell| {
                self.world.board.tile(*next).is_ground()
                    && !std::mem::replace(&mut seen[*next], true)
            };
            open.extend(at.neighbours().into_iter().filter(fresh));
        }
        // On a board too small for everyone, they share.
        places.iter().copied().cycle().take(count).collect()
    }

    /// The ball of the player in `seat`. Among others, it has the seat's own colour and marking.
    pub(super) fn player(&self, seat: usize, among_others: bool) -> BallSpec {
        let starts = self.level.player_starts();
        let mut spec = starts
            .take(seat + 1)
            .last()
            .map(|start| BallSpec::clone(&start.ball))
            .unwrap_or_default();
        if let Some(look) = self.tuning.seats.get(seat).filter(|_| among_others) {
            spec.look = Arc::new(look.clone());
        }
        spec
    }

    /// A computer ball of a kind that the game's own resources are sure to have.
    pub(super) fn computer(&self, kind: &str, personality: Option<&Personality>) -> BallSpec {
        let mut spec = BallSpec::clone(&self.tuning.kinds[kind]);
        if let Some(personality) = personality {
            personality.apply(&mut spec);
            Arc::make_mut(&mut spec.look)
                .name
                .clone_from(&personality.name);
            self.tuning.library.rebuild(&mut spec);
        }
        spec
    }

    pub(super) fn spawn(&mut self, spec: BallSpec, side: Side, at: Cell) -> BallId {
        self.world.spawn(Arc::new(spec), side, at.centre())
    }

    pub(super) fn release_wildlife(&mut self) {
        for start in self
            .level
            .starts
            .iter()
            .filter(|start| !start.ball.is_player())
        {
            self.world
                .spawn(start.ball.clone(), Side::Wild, start.cell.centre());
        }
    }
}

/// Lost balls, and when each comes back.
#[derive(Default)]
pub struct Returns(Vec<(BallId, Tick)>);

impl Returns {
    /// The balls of a side that were lost in the last tick.
    pub fn lost(world: &World) -> Vec<BallId> {
        world
            .events
            .iter()
            .filter_map(Event::loses)
            .filter(|&ball| world.balls[ball].paints())
            .collect()
    }

    pub fn add(&mut self, ball: BallId, world: &World, seconds: f32) {
        self.0.push((ball, world.tick + ticks(seconds)));
    }

    pub fn due(&mut self, world: &World) -> Vec<BallId> {
        self.0
            .extract_if(.., |(_, at)| *at <= world.tick)
            .map(|(ball, _)| ball)
            .collect()
    }
}
