//! Jobs that the autopilot can be sent on, besides painting whatever is nearest.

use std::collections::BTreeSet;

use super::plan::Goal;
use crate::sim::{Ball, SiteId, World};

/// A job to see to first. With it done, or out of reach, the autopilot just paints.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// Nothing but painting.
    Paint,
    /// Claim each of these caches or wells once, the nearest first.
    Claim(BTreeSet<SiteId>),
    /// Leave by the nearest portal.
    Leave,
}

impl Errand {
    /// Where the errand takes `ball` next, if anywhere. It strikes off the sites that have been
    /// claimed.
    pub(super) fn goal(&mut self, ball: &Ball, world: &World) -> Option<Goal> {
        match self {
            Errand::Paint => None,
            Errand::Claim(sites) => {
                sites.retain(|&id| world.site(id).is_claimable_by(ball.side));
                let tiles: BTreeSet<_> = sites
                    .iter()
                    .flat_map(|&id| world.site(id).tiles().iter().copied())
                    .filter(|&at| !world.board().is_held_by(at, ball.side))
                    .collect();
                (!tiles.is_empty()).then_some(Goal::Enter(tiles))
            }
            Errand::Leave => {
                let portals = world.sites().filter(|(_, site)| site.is_portal());
                let cells = portals.map(|(_, portal)| portal.entrance()).collect();
                Some(Goal::StayOn(cells))
            }
        }
    }
}
