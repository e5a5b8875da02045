//! The campaign: paint every tile before the shared lives run out.

use super::{Mode, Outcome, Status};
use crate::level::{Level, Side};
use crate::sim::{BallId, Event, Tick, World, ticks};

struct Campaign {
    status: Status,
    /// Lost players, and when each comes back.
    returning: Vec<(BallId, Tick)>,
}

pub fn start(level: &Level, world: &mut World, players: usize) -> (Box<dyn Mode>, Vec<BallId>) {
    let starts = level.player_starts().take(players);
    let seats = starts.map(|start| world.spawn(start.ball.clone(), Side(0), start.cell.centre())).collect();
    for start in level.starts.iter().filter(|start| !start.ball.is_player()) {
        world.spawn(start.ball.clone(), Side::WILD, start.cell.centre());
    }
    let lives = world.rules.lives as u32;
    let status = Status { outcome: Outcome::Running, lives, full_lives: lives };
    (Box::new(Campaign { status, returning: Vec::new() }), seats)
}

impl Mode for Campaign {
    fn apply(&mut self, world: &mut World) {
        for event in &world.events {
            if let Event::Broke { ball, .. } | Event::Fell { ball, .. } | Event::Died { ball, .. } = *event
                && world.balls[ball].paints()
            {
                self.status.lives = self.status.lives.saturating_sub(1);
                self.returning.push((ball, world.tick + ticks(world.rules.respawn)));
            }
        }
        if world.board.painted() == world.board.paintable() {
            self.status.outcome = Outcome::Won;
        } else if self.status.lives == 0 {
            self.status.outcome = Outcome::Lost;
        } else {
            let now = world.tick;
            self.returning.extract_if(.., |(_, at)| *at <= now).for_each(|(ball, _)| world.respawn(ball));
        }
    }

    fn status(&self) -> &Status {
        &self.status
    }
}
