//! The game without its window. A test is a few rows of map, a stick, and what should come of them.

#[macro_use]
mod scene;

mod aim;
mod autopilot;
mod ball;
mod brains;
mod campaign;
mod combat;
mod command_line;
mod conquest;
mod editing;
mod hunting;
mod layers;
mod level_files;
mod manual;
mod paint;
mod pinned;
mod raid;
mod replays;
mod saves;
mod soak;
mod tiles;
mod together;
