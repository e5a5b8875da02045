//! The world: balls on a board, moved by one [`Control`] each and reporting what happens as
//! [`Event`]s. It is deterministic, and knows nothing of windows, players or brains.

mod abilities;
mod ball;
mod board;
mod combat;
mod event;
mod ground;
mod life;
mod loot;
mod motion;
mod outline;
mod physics;
mod world;
mod zones;

pub use abilities::{Charge, Shot};
pub use ball::{Ball, BallId, Control, Strike};
pub use board::{Board, Footing, Spot};
pub use event::Event;
pub use life::{Need, Needs};
pub use loot::{Loot, LootKind};
pub use motion::{Glide, Surface};
pub use physics::{BUMPER_RADIUS, Body, Physics};
pub use world::World;
pub use zones::{Channel, Role, Zone};

/// A count of steps of the simulation.
pub type Tick = u32;

pub const TICK_RATE: u32 = 120;
/// Seconds in a tick.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> Tick {
    (seconds * TICK_RATE as f32 + 0.5) as Tick
}

pub fn seconds(ticks: Tick) -> f32 {
    ticks as f32 / TICK_RATE as f32
}
