//! Rolly: roll a ball, paint every tile, and lie to enemies that read your thumb.
//!
//! ```text
//! devices ─┐
//! brains  ─┼─► Control per ball ─► World::step ─► state + events ─► picture, sound, rumble,
//! replay  ─┘                                                        replay, trace
//! ```
//!
//! The modules are listed from the top layer down, and each imports only from its own layer or
//! below. From `round` down there is no window, device, clock or file.

// Entry
pub mod cli;

// Shell
pub mod app;
pub mod screen;

// Devices
pub mod audio;
pub mod input;
pub mod render;
pub mod storage;
pub mod terminal;
pub mod ui;

// Round
pub mod replay;
pub mod round;

// Minds and rules
pub mod ai;
pub mod mode;

// World
pub mod sim;

// Data
pub mod grid;
pub mod level;
pub mod text;
pub mod tuning;
