//! Following the game's trace, a line of JSON for each tick, as it is written.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use rolly::grid::{Cell, Vec2};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub struct TraceLine {
    pub tick: u32,
    /// How many tiles are painted. A fresh start has one, under the player.
    pub painted: usize,
    pub events: Vec<TracedEvent>,
    pub balls: Vec<TracedBall>,
}

#[derive(Debug, Deserialize)]
pub struct TracedEvent {
    #[serde(rename = "type")]
    pub kind: String,
    pub cell: Option<Cell>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct TracedBall {
    pub pos: Vec2,
    pub vel: Vec2,
    pub stick: Vec2,
    pub aim: Option<TracedAim>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct TracedAim {
    pub intent: Vec2,
}

impl TraceLine {
    /// The player's ball, which the trace lists first.
    pub fn player(&self) -> TracedBall {
        self.balls[0]
    }
}

impl TracedBall {
    /// Whether the ball's stick input on this tick is approximately `stick`.
    pub fn has_stick(&self, stick: Vec2) -> bool {
        /// A share of full tilt. Covers the rounding of a pad's axes and of controls.
        const TOLERANCE: f32 = 0.02;
        (self.stick - stick).norm() < TOLERANCE
    }
}

pub struct Trace {
    path: PathBuf,
    /// `None` until the game has made the file.
    reader: Option<BufReader<File>>,
    /// The start of a line that the game has not finished writing.
    unfinished: String,
    lines: Vec<TraceLine>,
}

impl Trace {
    /// Prepares to follow the trace file at `path`, which need not exist yet.
    pub fn new(path: PathBuf) -> Trace {
        Trace {
            path,
            reader: None,
            unfinished: String::new(),
            lines: Vec::new(),
        }
    }

    /// Reads every whole line that the game has written since the last call. A half-written line is
    /// kept for the next call, and a file that does not exist yet is tried again then.
    pub fn catch_up(&mut self) {
        if self.reader.is_none() {
            self.reader = File::open(&self.path).ok().map(BufReader::new);
        }
        let Some(reader) = &mut self.reader else {
            return;
        };
        while reader.read_line(&mut self.unfinished).unwrap() > 0 {
            if self.unfinished.ends_with('\n') {
                let line = serde_json::from_str(&self.unfinished).unwrap();
                self.lines.push(line);
                self.unfinished.clear();
            }
        }
    }

    pub fn lines(&self) -> &[TraceLine] {
        &self.lines
    }

    #[track_caller]
    pub fn newest(&self) -> &TraceLine {
        self.lines.last().expect("no tick has run")
    }

    /// How many ticks have run, over all levels and retries.
    pub fn ticks(&self) -> usize {
        self.lines.len()
    }

    pub fn events(&self) -> impl Iterator<Item = &TracedEvent> {
        self.lines.iter().flat_map(|line| &line.events)
    }

    /// How many dashes the trace has recorded so far.
    pub fn dashes(&self) -> usize {
        self.events().filter(|event| event.kind == "dashed").count()
    }
}
