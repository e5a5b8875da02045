//! The minds of computer balls. They read the world, and answer with the same
//! [`Control`](crate::sim::Control) that a person sends.
//!
//! The modules are listed from the top down, and none imports from a group above its own. To add
//! an action, start in `actions`.

// A new tile or action must fail to compile until every decision about it has been made.
#![warn(clippy::wildcard_enum_match_arm)]

// Who plays
mod autopilot;
mod mind;
mod minds;

// What to do
mod abilities;
mod actions;
mod choose;
mod senses;

// What is known of other balls
mod aim;
mod awareness;
mod blackboard;
mod foe_tracker;
mod forecast;
mod intercept;
mod pack;
mod stick_history;

// Where to go, and how
mod brinks;
mod destinations;
mod drops;
mod route_cache;
mod route_field;
mod routes;
mod sites;
pub mod steer;
mod terrain;

// Tools
mod flood;
mod motion;
mod nearest;

pub use aim::Aim;
pub use autopilot::{Autopilot, Errand};
pub use mind::Mind;
pub use minds::Minds;
pub use routes::{Routes, Way};

/// The game's one source of chance. It gives the same numbers on every platform.
pub type GameRng = rand::rngs::Xoshiro256PlusPlus;
