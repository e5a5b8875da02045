//! What has been seen to happen over several games of one level.

use std::collections::BTreeSet;

use crate::ai::Errand;
use crate::grid::Cell;
use crate::level::Level;
use crate::mode::{GameData, Outcome, Setup};
use crate::round::{AutopilotRun, Round};
use crate::sim::{Event, Site, SiteId};

/// Games of a mode with a time limit, each with other luck, and what came of them all.
pub struct Evidence<'a> {
    level: &'a Level,
    data: &'a GameData,
    players: usize,
    pub games: usize,
    /// The games in a row that have shown nothing new, and the seconds that they lasted.
    fruitless_games: usize,
    fruitless_seconds: f32,
    /// The level's sites, as they stood at the end of the last game.
    sites: Vec<(SiteId, Site)>,
    /// The sites that any side has claimed.
    pub claimed: BTreeSet<SiteId>,
    pub has_autopilot_claimed: bool,
    /// The most different tiles that the autopilot has painted in one game.
    pub most_tiles_painted: usize,
    /// How long the first game that the autopilot won took.
    pub won_in_seconds: Option<f32>,
    /// How long the last game took.
    pub seconds: f32,
    /// How the autopilot last lost a ball in the last game, if it did.
    pub last_loss: Option<Event>,
    /// Whether it has found a way to any errand that it was sent on.
    pub has_found_way: bool,
}

impl<'a> Evidence<'a> {
    /// The evidence of one game, in which the autopilot plays as it usually does.
    pub fn of_first_game(level: &'a Level, data: &'a GameData, players: usize) -> Evidence<'a> {
        let mut evidence = Evidence {
            level,
            data,
            players,
            games: 0,
            fruitless_games: 0,
            fruitless_seconds: 0.0,
            sites: Vec::new(),
            claimed: BTreeSet::new(),
            has_autopilot_claimed: false,
            most_tiles_painted: 0,
            won_in_seconds: None,
            seconds: 0.0,
            last_loss: None,
            has_found_way: false,
        };
        evidence.play(None, 0.0);
        evidence
    }

    /// Whether so many games have shown nothing new that luck is not to blame. Short games are
    /// cheap, so more of them are played.
    pub fn is_exhausted(&self) -> bool {
        const MOST_GAMES: usize = 60;
        /// Five raids that run out of time.
        const MOST_SECONDS: f32 = 1800.0;
        self.fruitless_games >= MOST_GAMES || self.fruitless_seconds >= MOST_SECONDS
    }

    /// Counts the games that show nothing new from here on, as when something else is to be shown.
    pub fn start_afresh(&mut self) {
        self.fruitless_games = 0;
        self.fruitless_seconds = 0.0;
    }

    /// Plays one more game, in which the autopilot goes straight about `errand`. It can then take
    /// ways that a computer ball's brain will not.
    pub fn run_errand(&mut self, errand: Errand) {
        self.play(Some(errand), 0.0);
    }

    /// Plays one more game, in which the autopilot plays as it usually does for `seconds`, and then
    /// goes about `errand`.
    pub fn run_errand_after(&mut self, errand: Errand, seconds: f32) {
        self.play(Some(errand), seconds);
    }

    /// Plays a game with the next seed and the next gun or class. Any `errand` begins after `delay`
    /// seconds.
    fn play(&mut self, mut errand: Option<Errand>, delay: f32) {
        let seed = u64::from(self.level.seed) + self.games as u64;
        let setup = Setup {
            players: self.players,
            seed,
            picks: vec![self.games; self.players],
            ..Setup::default()
        };
        let round = Round::with_setup(self.level, self.data, setup);
        let mut run = AutopilotRun::new(round, AutopilotRun::proving_skill(self.data), seed);
        let claimed_before = self.claimed.len();
        let mut painted = BTreeSet::new();
        let mut is_on_errand = false;
        self.last_loss = None;
        while !run.is_over() {
            if let Some(errand) = errand.take_if(|_| run.round.seconds() >= delay) {
                run.send_on(&errand);
                is_on_errand = true;
            }
            run.tick();
            for event in run.round.world.events() {
                self.note(event, &run.round, &mut painted);
            }
        }
        self.most_tiles_painted = self.most_tiles_painted.max(painted.len());
        self.has_found_way |= is_on_errand && !run.is_cut_off();
        self.note_ending(&run.round);
        if self.claimed.len() > claimed_before {
            self.start_afresh();
        }
    }

    /// Records how `round` has ended.
    fn note_ending(&mut self, round: &Round) {
        self.seconds = round.seconds();
        self.games += 1;
        self.fruitless_games += 1;
        self.fruitless_seconds += self.seconds;
        if round.outcome == Outcome::Won {
            self.won_in_seconds.get_or_insert(self.seconds);
        }
        let sites = round.world.sites();
        self.sites = sites.map(|(id, site)| (id, site.clone())).collect();
    }

    /// Records one event of `round`, and adds any tile that the autopilot painted to `painted`.
    fn note(&mut self, event: &Event, round: &Round, painted: &mut BTreeSet<Cell>) {
        let is_autopilot = |ball| round.seats.contains(&ball);
        if let Event::Claimed { ball, site, .. } = *event {
            self.claimed.insert(site);
            self.has_autopilot_claimed |= is_autopilot(ball);
        } else if let Event::Painted { ball, cell, .. } = *event {
            if is_autopilot(ball) {
                painted.insert(cell);
            }
        } else if event.lost_ball().is_some_and(is_autopilot) {
            self.last_loss = Some(event.clone());
        }
    }

    /// The caches or the wells: the sites that are claimed by painting them.
    pub fn claimable(&self) -> BTreeSet<SiteId> {
        self.sites_that(|site| !site.tiles().is_empty())
    }

    pub fn sites_that(&self, test: impl Fn(&Site) -> bool) -> BTreeSet<SiteId> {
        let passed = self.sites.iter().filter(|(_, site)| test(site));
        passed.map(|&(id, _)| id).collect()
    }

    /// The cell in the middle of each of `sites`.
    pub fn cells_of(&self, sites: &BTreeSet<SiteId>) -> Vec<Cell> {
        let chosen = self.sites.iter().filter(|(id, _)| sites.contains(id));
        chosen.map(|(_, site)| Cell::at(site.pos)).collect()
    }
}
