//! What caches, wells, portals and locks do.

use super::World;
use crate::grid::Cell;
use crate::level::{Paint, Side};
use crate::sim::{Ball, BallId, Channel, DT, Event, Site, SiteId, SiteKind, Well, ticks};
use crate::tuning::Tile;

impl World {
    pub fn add_site(&mut self, site: Site) {
        self.sites.push(site);
    }

    pub fn site(&self, id: SiteId) -> &Site {
        &self.sites[id.index()]
    }

    pub fn sites(&self) -> impl Iterator<Item = (SiteId, &Site)> {
        (0..).map(SiteId).zip(&self.sites)
    }

    /// Makes an emptied cache bare, and full again.
    pub fn refill_cache(&mut self, id: SiteId) {
        let SiteKind::Cache(cache) = &mut self.sites[id.index()].kind else {
            return;
        };
        cache.is_empty = false;
        for cell in cache.tiles.clone() {
            self.emit(Event::Regrew { cell });
        }
    }

    pub fn set_population(&mut self, id: SiteId, population: f32) {
        if let SiteKind::Well(well) = &mut self.sites[id.index()].kind {
            well.population = population;
        }
    }

    /// Opens every door and every lock, which uses up the opener's key.
    pub fn open_vault(&mut self, opener: BallId) {
        self.ball_mut(opener).cargo.has_key = false;
        for site in &mut self.sites {
            if let SiteKind::VaultLock { is_open, .. } = &mut site.kind {
                *is_open = true;
            }
        }
        let doors: Vec<Cell> = self
            .board
            .tiles()
            .find(|&tile| tile == Tile::Door)
            .collect();
        self.open(&doors);
    }

    /// The wells of its own side that a ball is inside.
    pub(super) fn wells_sheltering(&self, ball: &Ball) -> impl Iterator<Item = &Well> {
        self.sites
            .iter()
            .filter(|site| site.contains(ball.pos))
            .filter_map(|site| site.well_held_by(ball.side))
    }

    /// One tick of every site.
    pub(super) fn work_sites(&mut self) {
        if self.sites.is_empty() {
            return;
        }
        for index in 0..self.painters.len() {
            let id = self.painters[index];
            if self.ball(id).on_board() {
                self.channel(id);
                self.mend_in_wells(id);
            }
        }
        for index in 0..self.events.len() {
            if let Event::Painted {
                ball,
                cell,
                paint: Paint::Goal(side),
            } = self.events[index]
            {
                self.claim_sites_finished_at(cell, ball, side);
            }
        }
    }

    fn mend_in_wells(&mut self, id: BallId) {
        let mending: f32 = self
            .wells_sheltering(self.ball(id))
            .map(|well| well.mending)
            .sum();
        self.ball_mut(id).mend(mending * DT);
    }

    /// Counts a ball's stay in a portal or at a lock, and reports it when it has been long enough.
    fn channel(&mut self, id: BallId) {
        let mut channel = self.continued_channel(self.ball(id));
        if let Some(Channel {
            site,
            ticks: stayed,
        }) = channel
            && let Some(seconds) = self.site(site).channel_seconds()
            && stayed >= ticks(seconds)
        {
            self.events.push(Event::Channelled { ball: id, site });
            channel = None;
        }
        self.ball_mut(id).channel = channel;
    }

    /// A ball's stay as of this tick, if it is in a site that answers to it.
    fn continued_channel(&self, ball: &Ball) -> Option<Channel> {
        let (id, site) = self.sites().find(|(_, site)| can_channel(ball, site))?;
        let mut channel = match ball.channel {
            Some(channel) if channel.site == id => channel,
            Some(_) | None => Channel { site: id, ticks: 0 },
        };
        let is_held_up = site.is_vault_lock() && self.is_contested(ball);
        if !is_held_up {
            channel.ticks += 1;
        }
        Some(channel)
    }

    /// Whether another team's ball is close enough to keep this one from working a lock.
    fn is_contested(&self, ball: &Ball) -> bool {
        /// Tiles.
        const CONTEST_RANGE: f32 = 2.5;

        self.painters_on_board()
            .any(|other| other.side != ball.side && ball.distance_to(other.pos) < CONTEST_RANGE)
    }

    /// Gives `side` each cache or well of which `cell`, just painted by `ball`, was the last tile.
    fn claim_sites_finished_at(&mut self, cell: Cell, ball: BallId, side: Side) {
        for (index, site) in self.sites.iter_mut().enumerate() {
            let is_finished = site.is_claimable_by(side)
                && site.tiles().contains(&cell)
                && site
                    .tiles()
                    .iter()
                    .all(|&tile| self.board.is_held_by(tile, side));
            if !is_finished {
                continue;
            }
            match &mut site.kind {
                SiteKind::Cache(cache) => {
                    cache.is_empty = true;
                    self.balls[ball.index()].cargo.haul += cache.haul;
                }
                SiteKind::Well(well) => {
                    well.owner = Some(side);
                    well.population = 0.0;
                }
                SiteKind::Portal { .. } | SiteKind::VaultLock { .. } => {}
            }
            self.events.push(Event::Claimed {
                ball,
                site: SiteId(index),
                pos: site.pos,
            });
        }
    }
}

fn can_channel(ball: &Ball, site: &Site) -> bool {
    let answers = match site.kind {
        SiteKind::Portal { .. } => true,
        SiteKind::VaultLock { is_open, .. } => !is_open && ball.cargo.has_key,
        SiteKind::Cache(_) | SiteKind::Well(_) => false,
    };
    answers && site.contains(ball.pos)
}
