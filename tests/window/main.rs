//! The game as a player meets it. These tests need Linux, for the emulated controllers.
#![cfg(target_os = "linux")]

mod campaign;
mod editor;
mod menus;
mod monkey;
mod party;
mod play;
mod rig;
