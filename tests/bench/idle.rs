//! The CPU time of the real binary while it is left alone, beside that of a game in play.

#[path = "../window/rig/driver.rs"]
mod driver;

use std::fs::{self, File};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use driver::Driver;

/// Long enough for a screen to open, or for its decorations to come to rest.
const SETTLING: &str = "wait 4";
const MEASURED_TIME: Duration = Duration::from_secs(10);
/// The unit in which Linux reports CPU time.
const SECONDS_PER_JIFFY: f64 = 0.01;

/// A screen, and how to reach it.
struct Scene {
    name: &'static str,
    arguments: &'static [&'static str],
    /// As xdotool names them.
    keys: &'static [&'static str],
}

const SCENES: [Scene; 5] = [
    Scene {
        name: "A game in play",
        arguments: &["play", "1-1"],
        keys: &[],
    },
    Scene {
        name: "A paused game",
        arguments: &["play", "1-6"],
        keys: &["Escape"],
    },
    Scene {
        name: "The level list",
        arguments: &[],
        keys: &["Return"],
    },
    Scene {
        name: "A lobby",
        arguments: &[],
        keys: &["Down", "Return", "Return"],
    },
    Scene {
        name: "The editor",
        arguments: &["edit", "1-6"],
        keys: &[],
    },
];

pub fn run() {
    if !cfg!(target_os = "linux") {
        println!("This part needs Linux.");
        return;
    }
    println!("| Left alone, with a pad plugged in | % of a core, all threads |");
    println!("|---|--:|");
    for scene in SCENES {
        println!(
            "| {} | {:.1} |",
            scene.name,
            100.0 * scene.share_of_a_core()
        );
    }
}

impl Scene {
    fn share_of_a_core(&self) -> f64 {
        let home = tempfile::tempdir().unwrap();
        let stderr = File::create(home.path().join("stderr")).unwrap();
        let mut driver = Driver::spawn(self.arguments, &[], home.path(), stderr);
        let mut take = |step: &str| assert!(driver.run(step), "`{step}` failed");
        for step in ["plug 1", "start", "pid pid", "frames 3"] {
            take(step);
        }
        for key in self.keys {
            take(&format!("x key {key}"));
            take("frames 3");
        }
        take(SETTLING);

        let process_id = fs::read_to_string(home.path().join("pid")).unwrap();
        let process = Path::new("/proc").join(process_id);
        let began = Instant::now();
        let before = cpu_seconds(&process);
        sleep(MEASURED_TIME);
        (cpu_seconds(&process) - before) / began.elapsed().as_secs_f64()
    }
}

/// The user and system time of all of a process's threads so far.
fn cpu_seconds(process: &Path) -> f64 {
    /// The two times come after this many fields.
    const FIELDS_BEFORE: usize = 13;
    let stat = fs::read_to_string(process.join("stat")).unwrap();
    let times = stat.split(' ').skip(FIELDS_BEFORE).take(2);
    let jiffies: f64 = times.map(|time| time.parse::<f64>().unwrap()).sum();
    jiffies * SECONDS_PER_JIFFY
}
