//! A raid in progress: caches refilling, balls getting out, and the vault opening.

use std::sync::Arc;

use compact_str::format_compact;

use super::tuning::RaidRules;
use super::{PLAYERS, hud};
use crate::ai::GameRng;
use crate::mode::game::Mode;
use crate::mode::gauge::Gauge;
use crate::mode::status::{Outcome, Standing, Status, Wording};
use crate::sim::{Ball, BallId, Event, Schedule, SiteId, SiteKind, Tick, World, ticks};
use crate::tuning::BallSpec;

pub struct Raid {
    rules: RaidRules,
    /// The multiplier on the players' health and damage.
    power: f32,
    is_teaching: bool,
    /// The balls that have got out.
    escaped: Vec<BallId>,
    /// Emptied caches, by when they are full again.
    refills: Schedule<SiteId>,
    vault_opened_at: Option<Tick>,
    stand_in: Arc<BallSpec>,
}

impl Raid {
    /// A raid at its start. `power` is the multiplier on the players' health and damage,
    /// `is_teaching` turns on the hints for a newcomer, and `stand_in` is the kind of ball whose
    /// brain the autopilot uses.
    pub(super) fn new(
        rules: RaidRules,
        power: f32,
        is_teaching: bool,
        stand_in: Arc<BallSpec>,
    ) -> Raid {
        Raid {
            rules,
            power,
            is_teaching,
            escaped: Vec::new(),
            refills: Schedule::default(),
            vault_opened_at: None,
            stand_in,
        }
    }

    /// Acts on a ball that has stayed long enough in a site: a portal takes the ball out of the
    /// raid, and a lock opens the vault.
    fn finish_stay(&mut self, ball: BallId, site: SiteId, world: &mut World) {
        match world.site(site).kind {
            SiteKind::Portal { .. } => {
                self.escaped.push(ball);
                world.withdraw(ball);
            }
            SiteKind::VaultLock { .. } => {
                self.vault_opened_at = Some(world.now());
                world.open_vault(ball);
            }
            SiteKind::Cache(_) | SiteKind::Well(_) => {}
        }
    }

    fn has_escaped(&self, ball: &Ball) -> bool {
        self.escaped.contains(&ball.id)
    }

    fn has_any_player_escaped(&self, world: &World) -> bool {
        players(world).any(|ball| self.has_escaped(ball))
    }

    /// The haul (treasure) that a ball has carried out through a portal: 0 unless it has escaped.
    fn banked_by(&self, ball: &Ball) -> f32 {
        if self.has_escaped(ball) {
            ball.cargo.haul
        } else {
            0.0
        }
    }

    /// What became of a ball, and of its haul.
    fn fate(&self, ball: &Ball) -> String {
        let haul = ball.cargo.haul;
        if self.has_escaped(ball) {
            format!("got out with {haul:.1} haul")
        } else if ball.on_board() {
            format!("still inside with {haul:.1} haul")
        } else {
            "broken".into()
        }
    }

    /// The result in a few words, were the raid to end now with `banked` haul carried out.
    fn headline(&self, banked: f32, world: &World) -> String {
        if self.has_any_player_escaped(world) {
            format!("Out with {banked:.1} haul!")
        } else {
            "The haul is lost".into()
        }
    }

    /// A ball's leaderboard line. Its haul (treasure) scores only if it was carried out.
    fn standing(&self, ball: &Ball, world: &World, wording: Wording) -> Standing {
        /// Score for each unit of haul.
        const HAUL_SCORE: f32 = 100.0;

        let mut standing = Standing::of(ball, (self.banked_by(ball) * HAUL_SCORE) as u32);
        if wording == Wording::ForResults {
            standing.detail = self.fate(ball);
        }
        // The players all paint in the first player's colour, so their lines use it too.
        if ball.side == PLAYERS
            && let Some(first_player) = players(world).next()
        {
            standing.colour = first_player.spec.look.colour;
        }
        standing
    }

    /// The HUD lines of every player, and then their power: the multiplier on their health and
    /// damage.
    fn gauges(&self, world: &World) -> Vec<Gauge> {
        let mut gauges: Vec<Gauge> = players(world)
            .flat_map(|ball| hud::gauges(ball, world))
            .collect();
        gauges.push(Gauge::text("Power", format_compact!("{:.2}", self.power)));
        gauges
    }

    /// The news that the vault is open, for a few seconds after it opens.
    fn banner(&self, world: &World) -> Option<String> {
        /// Seconds for which the opening of the vault is announced.
        const BANNER_SECONDS: f32 = 5.0;

        let opened_at = self.vault_opened_at?;
        if world.now() >= opened_at + ticks(BANNER_SECONDS) {
            return None;
        }
        Some("The vault is open!".into())
    }

    /// Advice for the first player still on the board, if this is their first raid.
    fn hint(&self, world: &World) -> Option<String> {
        if !self.is_teaching {
            return None;
        }
        let ball = players(world).find(|ball| ball.on_board())?;
        Some(hud::hint(ball, world).into())
    }
}

fn players(world: &World) -> impl Iterator<Item = &Ball> {
    world.painters().filter(|ball| ball.side == PLAYERS)
}

impl Mode for Raid {
    /// Refills claimed caches after a wait, and acts on finished stays in portals and at locks. The
    /// raid ends when time runs out or no player is left inside, and is won if any player got out.
    fn apply(&mut self, world: &mut World, _: &mut GameRng) -> Outcome {
        for index in 0..world.events().len() {
            let event = &world.events()[index];
            if let Event::Claimed { site, .. } = *event {
                self.refills
                    .add(world.now() + ticks(self.rules.refill), site);
            } else if let Event::StayCompleted { ball, site } = *event {
                self.finish_stay(ball, site, world);
            }
        }
        while let Some(cache) = self.refills.take_due(world.now()) {
            world.refill_cache(cache);
        }

        if world.now() < ticks(self.rules.seconds) && players(world).any(Ball::on_board) {
            Outcome::Running
        } else if self.has_any_player_escaped(world) {
            Outcome::Won
        } else {
            Outcome::Lost
        }
    }

    /// Every ball's fate, the players' HUD, and the haul (treasure) that they have carried out.
    fn status(&self, world: &World, wording: Wording) -> Status {
        let standings = world
            .painters()
            .map(|ball| self.standing(ball, world, wording))
            .collect();
        let banked: f32 = players(world).map(|ball| self.banked_by(ball)).sum();
        let headline = match wording {
            Wording::ForHud => None,
            Wording::ForResults => Some(self.headline(banked, world)),
        };
        Status {
            headline,
            gauges: self.gauges(world),
            banner: self.banner(world),
            hint: self.hint(world),
            banked,
            ..Status::ranked(standings, self.rules.seconds, wording)
        }
    }

    /// The autopilot plays for a person with a computer looter's brain.
    fn stand_in(&self) -> Option<&BallSpec> {
        Some(&self.stand_in)
    }
}
