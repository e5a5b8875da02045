//! A player's inputs as a CSV file: `seconds,x,y`, and optionally `dash` and `brake`.

use super::timeline::value_at;
use crate::grid::vec2;
use crate::sim::{Control, Tick, ticks};
use crate::text::{Problem, Problems, Row, Sheet, Source};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StickScript {
    /// (tick, control) pairs in order of time. Each control holds from its tick until the next.
    pub changes: Vec<(Tick, Control)>,
}

impl StickScript {
    /// A day: longer than any run, and short enough to count in ticks.
    pub const MAX_SECONDS: f32 = 86_400.0;

    /// Parses a CSV file of timed controls. Reports every bad row, up to `MAX_PROBLEMS`.
    pub fn parse(source: &Source) -> Result<StickScript, Problems> {
        const REQUIRED_COLUMNS: [&str; 3] = ["seconds", "x", "y"];
        const ALL_COLUMNS: [&str; 5] = ["seconds", "x", "y", "dash", "brake"];
        /// Reading stops after this many bad rows.
        const MAX_PROBLEMS: usize = 20;

        let sheet = Sheet::open(source, &REQUIRED_COLUMNS)
            .and_then(|sheet| sheet.allow_only(&ALL_COLUMNS))
            .map_err(|problem| Problems::one(source, problem))?;
        let mut script = StickScript::default();
        let mut problems = Vec::new();
        let mut last_seconds = 0.0;
        for row in sheet {
            match row.and_then(|row| read_row(&row, last_seconds)) {
                Ok((seconds, control)) => {
                    last_seconds = seconds;
                    script.push(ticks(seconds), control);
                }
                Err(problem) if problems.len() < MAX_PROBLEMS => problems.push(problem),
                Err(_) => break,
            }
        }
        Problems::new(source, problems).into_result(script)
    }

    /// Appends a control that starts at `tick`. It replaces an earlier control at the same tick,
    /// but keeps that control's dash, so that the press is not lost.
    fn push(&mut self, tick: Tick, mut control: Control) {
        if let Some((_, replaced)) = self.changes.pop_if(|(last_tick, _)| *last_tick == tick) {
            control.dash |= replaced.dash;
        }
        self.changes.push((tick, control));
    }

    /// The control to apply once `tick` ticks have passed. Before the first row, nothing is
    /// pressed.
    pub fn at(&self, tick: Tick) -> Control {
        value_at(&self.changes, tick).copied().unwrap_or_default()
    }
}

/// Parses a row into its time in seconds and its control. The time must not be earlier than
/// `last_seconds`, the previous row's.
fn read_row(row: &Row, last_seconds: f32) -> Result<(f32, Control), Problem> {
    let time = row.require("seconds")?;
    let seconds = time.number(0.0..=StickScript::MAX_SECONDS)?;
    if seconds < last_seconds {
        let problem = time.problem(format!("{seconds} comes after {last_seconds}"));
        return Err(problem.with_fix("sort the rows by time"));
    }
    let dash = read_dash(row)?;
    let x = row.require("x")?.number(-1.0..=1.0)?;
    let y = row.require("y")?.number(-1.0..=1.0)?;
    let brake = match row.get("brake") {
        Some(cell) => cell.number(0.0..=1.0)?,
        None => 0.0,
    };
    let stick = vec2(x, y).cap_magnitude(1.0);
    Ok((
        seconds,
        Control {
            stick,
            brake,
            dash,
            ..Control::default()
        },
    ))
}

/// Whether the row's `dash` cell is 1. It may also be 0 or empty, but nothing else.
fn read_dash(row: &Row) -> Result<bool, Problem> {
    let Some(cell) = row.get("dash") else {
        return Ok(false);
    };
    let dash = cell.number(0.0..=1.0)?;
    if dash.fract() != 0.0 {
        return Err(cell
            .problem("a dash is all or nothing")
            .with_fix("use 0 or 1"));
    }
    Ok(dash == 1.0)
}
