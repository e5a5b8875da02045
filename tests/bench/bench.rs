//! Measures speed, each figure beside its baseline from the same run. Name parts to run only those.

mod boards;
mod conquest;
mod frame;
mod headless;
mod idle;
mod launch;
mod levels;
mod matches;
mod measure;
mod proof;
mod pursuit;
mod raid;
mod replay;
mod tick;
mod turf;

/// Each part's name, and what prints it. `levels` comes first, since it reports this process's peak
/// memory. `frame` comes last, since a process can open only one window.
const PARTS: &[(&str, fn())] = &[
    ("levels", levels::run),
    ("tick", tick::run),
    ("replay", replay::run),
    ("proof", proof::run),
    ("pursuit", pursuit::run),
    ("turf", turf::run),
    ("raid", raid::run),
    ("conquest", conquest::run),
    ("headless", headless::run),
    ("idle", idle::run),
    ("launch", launch::run),
    ("frame", frame::run),
];

/// Runs the parts of the benchmark that the command line names, or all of them if it names none.
fn main() {
    // The `launch` part runs this program again as a child, to time the opening of one window.
    if let Some(window) = launch::Window::asked_of_this_process() {
        window.open();
        return;
    }
    // Cargo passes flags of its own, such as `--bench`.
    let asked_parts: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    for &(name, run) in PARTS {
        if asked_parts.is_empty() || asked_parts.iter().any(|part| part == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
