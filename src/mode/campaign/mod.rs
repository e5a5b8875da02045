//! The campaign: paint every tile before the shared lives run out. Its numbers are in `rules.toml`.

use super::demands::Demands;
use super::game::Mode;
use super::hud::{Hud, NameTags, SideColumn, TopBar};
use super::info::{ModeInfo, ResultsScreen, Saves, Seeding};
use super::opening::Opening;
use super::status::{Lives, Outcome, Status, Wording};
use crate::ai::GameRng;
use crate::level::Side;
use crate::sim::{BallId, Schedule, World, ticks};
use crate::tuning::{BallSpec, MAX_PLAYERS};

pub const INFO: ModeInfo = ModeInfo {
    title: "Campaign",
    menu_label: "Campaign together",
    lobby_title: "Together",
    summary: [
        "Paint every tile, together.",
        "You share three lives, and the enemies read whoever they are hunting.",
        "One of you can be the bait.",
    ],
    seats: MAX_PLAYERS,
    empty_seat: "Empty",
    seeding: Seeding::Level,
    saves: Saves::BestTime,
    results: ResultsScreen::Time,
    hud: Hud {
        top_bar: TopBar::Progress,
        side_column: SideColumn::Hidden,
        name_tags: NameTags::Name,
    },
    demands: Demands {
        any_paint_rule: true,
        ..Demands::PLAIN
    },
};

/// Everyone paints in one colour.
const PLAYERS: Side = Side::Team(0);

pub struct Campaign {
    lives: Lives,
    /// Lost balls, by when they come back.
    returns: Schedule<BallId>,
}

/// Spawns the players on one team, and starts a campaign level with full lives. A lone player keeps
/// the level's look, and several wear their seats' colours.
pub fn start(opening: &mut Opening) -> Campaign {
    let players = opening.setup.players.max(1);
    for (seat, cell) in opening.starting_cells(players).into_iter().enumerate() {
        let spec = if players == 1 {
            opening.level_player(seat).clone()
        } else {
            opening.seated_player(seat, |_| {})
        };
        opening.spawn(spec, PLAYERS, cell);
    }
    let lives = opening.tuning.rules.lives;
    Campaign {
        lives: Lives {
            left: lives,
            at_start: lives,
        },
        returns: Schedule::default(),
    }
}

impl Mode for Campaign {
    /// Takes a shared life for each player just lost, and respawns those whose wait is over.
    /// Painting the last tile wins, even on the tick that the last life goes.
    fn apply(&mut self, world: &mut World, _: &mut GameRng) -> Outcome {
        for ball in world.painters_just_lost() {
            self.lives.left = self.lives.left.saturating_sub(1);
            self.returns
                .add(world.now() + ticks(world.rules().respawn), ball);
        }
        if world.board().painted() == world.board().paintable() {
            return Outcome::Won;
        }
        if self.lives.left == 0 {
            return Outcome::Lost;
        }
        while let Some(ball) = self.returns.take_due(world.now()) {
            world.respawn(ball, world.ball(ball).last_safe_cell);
        }
        Outcome::Running
    }

    fn status(&self, _: &World, _: Wording) -> Status {
        Status {
            lives: Some(self.lives),
            ..Status::default()
        }
    }

    /// The autopilot borrows no computer ball's brain here, since painting is enough to win.
    fn stand_in(&self) -> Option<&BallSpec> {
        None
    }
}
