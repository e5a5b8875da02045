//! The game without its window. A test is a few rows of map, a stick, and what should come of them.

#[macro_use]
mod scene;

mod aim;
mod ball;
mod combat;
mod command_line;
mod paint;
