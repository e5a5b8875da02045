//! What caches, wells, portals and locks do.

use super::World;
use crate::grid::Cell;
use crate::level::{Paint, Side};
use crate::sim::{Ball, BallId, DT, Event, Site, SiteId, SiteKind, Stay, Well, ticks};

impl World {
    pub fn add_site(&mut self, site: Site) {
        if site.stay_seconds_needed().is_some() {
            self.places_to_stay.push(SiteId(self.sites.len()));
        }
        if site.as_well().is_some() {
            self.wells.push(SiteId(self.sites.len()));
        }
        self.sites.push(site);
    }

    pub fn site(&self, id: SiteId) -> &Site {
        &self.sites[id.index()]
    }

    pub fn sites(&self) -> impl Iterator<Item = (SiteId, &Site)> {
        (0..).map(SiteId).zip(&self.sites)
    }

    /// Refills an emptied cache (a patch of floor that gives treasure when it is painted), and
    /// clears its paint so that it can be claimed again. Does nothing for any other site.
    pub fn refill_cache(&mut self, cache_id: SiteId) {
        let SiteKind::Cache(cache) = &mut self.sites[cache_id.index()].kind else {
            return;
        };
        cache.is_empty = false;
        for cell in cache.tiles.clone() {
            // This event makes any tile bare, not only one that has crumbled.
            self.emit(Event::Regrew { cell });
        }
    }

    /// Sets a well's population, which it spends in Conquest on repainting and on followers. Does
    /// nothing if the site is not a well.
    pub fn set_population(&mut self, well_id: SiteId, population: f32) {
        if let SiteKind::Well(well) = &mut self.sites[well_id.index()].kind {
            well.population = population;
        }
    }

    /// Opens a raid's vault: every door and every lock on the board. This uses up the opener's key.
    pub fn open_vault(&mut self, opener: BallId) {
        self.ball_mut(opener).cargo.has_key = false;
        for site in &mut self.sites {
            if let SiteKind::VaultLock { is_open, .. } = &mut site.kind {
                *is_open = true;
            }
        }
        self.open_doors();
    }

    /// The wells (bases in Conquest) that `ball` is inside and that its side owns.
    pub(super) fn wells_sheltering(&self, ball: &Ball) -> impl Iterator<Item = &Well> {
        self.wells
            .iter()
            .map(|&id| self.site(id))
            .filter(|site| site.contains(ball.pos))
            .filter_map(|site| site.well_held_by(ball.side))
    }

    /// Runs one tick of the sites, which are the special places of Raid and Conquest:
    ///
    /// - a ball that stays long enough in a portal leaves the raid, and at a lock opens the vault;
    /// - a well (a base) mends its owner's balls;
    /// - a cache (of treasure) or a well goes to the side that has just painted its last tile.
    ///
    /// It must run after this tick's painting, whose events it reads.
    pub(super) fn update_sites(&mut self) {
        if self.sites.is_empty() {
            return;
        }
        // Only painters (balls on a team) use sites. Wild enemies do not.
        for index in 0..self.painters.len() {
            let painter = self.painters[index];
            if self.ball(painter).on_board() {
                self.advance_stay(painter);
                self.mend_in_wells(painter);
            }
        }
        for index in 0..self.events.len() {
            if let Event::Painted {
                ball,
                cell,
                paint: Paint::Finished(side),
            } = self.events[index]
            {
                self.claim_sites_finished_at(cell, ball, side);
            }
        }
    }

    /// Restores one tick's health to a ball from each of its side's wells (bases) that it is
    /// inside.
    fn mend_in_wells(&mut self, id: BallId) {
        if self.wells.is_empty() {
            return;
        }
        let mending: f32 = self
            .wells_sheltering(self.ball(id))
            .map(|well| well.mending)
            .sum();
        self.ball_mut(id).mend(mending * DT);
    }

    /// Adds a tick to a ball's stay in a portal or at a lock. Once the stay is long enough, reports
    /// it and clears the count.
    fn advance_stay(&mut self, id: BallId) {
        let mut stay = self.continued_stay(self.ball(id));
        if let Some(Stay {
            site,
            ticks: stayed,
        }) = stay
            && let Some(seconds) = self.site(site).stay_seconds_needed()
            && stayed >= ticks(seconds)
        {
            self.events.push(Event::StayCompleted { ball: id, site });
            stay = None;
        }
        self.ball_mut(id).stay = stay;
    }

    /// A ball's stay in a portal or at a lock after one more tick, or `None` if it is in no site
    /// that it can use. The count restarts at a different site, and pauses at a lock while another
    /// team's ball is near.
    fn continued_stay(&self, ball: &Ball) -> Option<Stay> {
        let mut places = self.places_to_stay.iter().copied();
        let site_id = places.find(|&id| can_use_by_staying(ball, self.site(id)))?;
        let mut stay = match ball.stay {
            Some(stay) if stay.site == site_id => stay,
            Some(_) | None => Stay {
                site: site_id,
                ticks: 0,
            },
        };
        let is_paused = self.site(site_id).is_vault_lock() && self.is_contested(ball);
        if !is_paused {
            stay.ticks += 1;
        }
        Some(stay)
    }

    /// Whether another team's ball is close enough to stop `ball` from opening a lock.
    fn is_contested(&self, ball: &Ball) -> bool {
        /// Tiles.
        const CONTEST_RANGE: f32 = 2.5;

        self.painters_on_board()
            .any(|other| other.side != ball.side && ball.distance_to(other.pos) < CONTEST_RANGE)
    }

    /// Awards each site whose tiles are all in `side`'s colour, now that `ball` has painted `cell`.
    /// A cache gives the ball its haul (treasure). A well (a base) changes owner, and its
    /// population starts again from 0.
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

/// Whether `ball` is inside a site that it can trigger by staying there: any portal, or a closed
/// lock if it carries the key.
fn can_use_by_staying(ball: &Ball, site: &Site) -> bool {
    let is_usable = match site.kind {
        SiteKind::Portal { .. } => true,
        SiteKind::VaultLock { .. } => site.is_active() && ball.cargo.has_key,
        SiteKind::Cache(_) | SiteKind::Well(_) => false,
    };
    is_usable && site.contains(ball.pos)
}
