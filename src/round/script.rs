//! A player's inputs as a CSV file: `seconds,x,y`, and optionally `dash` and `brake`.

use super::timeline::value_at;
use crate::grid::vec2;
use crate::sim::{Control, Tick, ticks};
use crate::text::{CsvValue, Problem, Problems, Row, Sheet, Source};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StickScript {
    /// (tick, control) pairs in order of time. Each control holds from its tick until the next.
    pub changes: Vec<(Tick, Control)>,
}

impl StickScript {
    /// A day: longer than any run, and short enough to count in ticks.
    pub const MAX_SECONDS: f32 = 86_400.0;

    /// The columns that mark a CSV file as a script.
    pub const REQUIRED_COLUMNS: [&str; 3] = ["seconds", "x", "y"];

    /// Parses a CSV file of timed controls, and reports every mistake in it.
    pub fn parse(source: &Source) -> Result<StickScript, Problems> {
        const COLUMNS: [&str; 5] = ["seconds", "x", "y", "dash", "brake"];

        let sheet = Sheet::open(source, &Self::REQUIRED_COLUMNS)?
            .with_columns(&COLUMNS)?
            .with_no_data_above(is_timed_control)?;
        let mut script = StickScript::default();
        let mut last_seconds = 0.0;
        sheet.read_rows(|row| {
            let seconds = row.required("seconds", |cell| read_time(cell, last_seconds));
            let control = read_control(row);
            if let Some(seconds) = seconds {
                last_seconds = seconds;
                script.push(ticks(seconds), control);
            }
        })?;
        Ok(script)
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

/// Whether `row` has a number in every required column.
fn is_timed_control(row: &Row) -> bool {
    StickScript::REQUIRED_COLUMNS
        .iter()
        .all(|column| row.get(column).and_then(CsvValue::as_number).is_some())
}

/// A row's time in seconds, which must not be earlier than `last_seconds`, the previous row's.
fn read_time(cell: &CsvValue, last_seconds: f32) -> Result<f32, Problem> {
    let seconds = cell.number(0.0..=StickScript::MAX_SECONDS)?;
    if seconds < last_seconds {
        let problem = cell.problem(format!("{seconds} comes after {last_seconds}"));
        return Err(problem.with_fix("sort the rows by time"));
    }
    Ok(seconds)
}

/// The control that a row gives. A faulty cell is reported through `row`, and counts as 0.
fn read_control(row: &Row) -> Control {
    let x = row.required("x", |cell| cell.number(-1.0..=1.0));
    let y = row.required("y", |cell| cell.number(-1.0..=1.0));
    let brake = row.optional("brake", |cell| cell.number(0.0..=1.0));
    Control {
        stick: vec2(x.unwrap_or(0.0), y.unwrap_or(0.0)).cap_magnitude(1.0),
        brake: brake.unwrap_or(0.0),
        dash: row.optional("dash", read_dash).unwrap_or(false),
        ..Control::default()
    }
}

/// Whether a `dash` cell is 1. It may also be 0, but nothing else.
fn read_dash(cell: &CsvValue) -> Result<bool, Problem> {
    let dash = cell.number(0.0..=1.0)?;
    if dash.fract() != 0.0 {
        return Err(cell
            .problem("a dash is all or nothing")
            .with_fix("use 0 or 1"));
    }
    Ok(dash == 1.0)
}
