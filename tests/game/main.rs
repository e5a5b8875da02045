//! Tests of the game without its window. Most play some input on a small map and check the result.

#[macro_use]
mod scene;
mod support;

mod aim;
mod autopilot;
mod ball;
mod bindings;
mod brain_files;
mod brains;
mod campaign;
mod colony;
mod combat;
mod command_line;
mod conquest;
mod costs;
mod determinism;
mod editing;
mod editor_screen;
mod finding_files;
mod hunting;
mod input;
mod layers;
mod level_files;
mod level_lists;
mod level_mistakes;
mod manual;
mod modes;
mod outputs;
mod overlay_buttons;
mod own_resources;
mod paint;
mod pinned;
mod proofs;
mod raid;
mod records;
mod released;
mod replay_files;
mod replays;
mod saves;
mod soak;
mod sound;
mod tiles;
mod turf;
mod typed_files;
mod verdicts;
