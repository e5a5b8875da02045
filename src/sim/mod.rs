//! The world: balls on a board, moved by one [`Control`] each and reporting what happens as
//! [`Event`]s. It is deterministic, and knows nothing of windows, players or brains.
//!
//! The files here hold the things in the world. Those of `world/` hold what happens to them.

#![warn(clippy::wildcard_enum_match_arm)]

mod ball;
mod board;
mod control;
mod event;
mod ids;
mod loot;
mod motion;
mod needs;
mod outline;
mod physics;
mod sections;
mod shot;
mod site;
mod time;
mod world;

pub use ball::{Ball, Strike};
pub use board::{Board, Footing, Spot};
pub use control::Control;
pub use event::Event;
pub use ids::{BallId, SiteId};
pub use loot::{Cargo, Loot, LootKind};
pub use motion::{Glide, Surface};
pub use needs::{Need, Needs};
pub use physics::{BUMPER_RADIUS, Body, Physics};
pub use shot::Shot;
pub use site::{Cache, Site, SiteKind, Stay, Well};
pub use time::{DT, Schedule, TICK_RATE, Tick, seconds, ticks};
pub use world::{ContactRule, World};
