//! What tests of several subjects share, beside the [`Scene`](crate::scene::Scene).

pub mod film;
pub mod fuzz;
pub mod headless;
pub mod home;
pub mod replay_file;
pub mod samples;
mod screens;
pub mod skills;
pub mod survey;
