//! The game as a player meets it. These tests need Linux, for the emulated controllers.
#![cfg(target_os = "linux")]

mod campaign;
mod controllers;
mod desktop;
mod editor;
mod level_list;
mod menus;
mod monkey;
mod party;
mod play;
mod rig;
mod versus;
