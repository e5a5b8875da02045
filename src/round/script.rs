//! A player's inputs as a CSV file: `seconds,x,y`, and optionally `dash` and `brake`.

use crate::grid::vec2;
use crate::sim::{Control, Tick, ticks};
use crate::text::{Problem, Problems, Row, Sheet, Source};

/// Controls, each with the tick from which it holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StickScript(pub Vec<(Tick, Control)>);

impl StickScript {
    /// A day: longer than any run, and short enough to count in ticks.
    pub const MAX_SECONDS: f32 = 86_400.0;

    pub fn parse(source: &Source) -> Result<StickScript, Problems> {
        const MOST_PROBLEMS: usize = 20;
        let sheet = Sheet::open(source, &["seconds", "x", "y"]);
        let sheet = sheet.and_then(|sheet| sheet.only(&["seconds", "x", "y", "dash", "brake"]));
        let (mut script, mut problems, mut last) = (StickScript::default(), Vec::new(), 0.0);
        for row in sheet.map_err(|problem| Problems::one(source, problem))? {
            match row.and_then(|row| read_row(&row, last)) {
                Ok((seconds, mut control)) => {
                    last = seconds;
                    // A row that the next one replaces within the same tick still gets its dash.
                    let replaced = script.0.pop_if(|(tick, _)| *tick == ticks(seconds));
                    control.dash |= replaced.is_some_and(|(_, replaced)| replaced.dash);
                    script.0.push((ticks(seconds), control));
                }
                Err(problem) if problems.len() < MOST_PROBLEMS => problems.push(problem),
                Err(_) => break,
            }
        }
        Problems::new(source, problems).or(script)
    }

    /// The control for the tick that starts when `tick` ticks have passed.
    pub fn at(&self, tick: Tick) -> Control {
        let next = self.0.partition_point(|(from, _)| *from <= tick);
        next.checked_sub(1)
            .map_or_else(Control::default, |row| self.0[row].1)
    }
}

fn read_row(row: &Row, last: f32) -> Result<(f32, Control), Problem> {
    let time = row.need("seconds")?;
    let seconds = time.number(0.0..=StickScript::MAX_SECONDS)?;
    if seconds < last {
        return Err(time
            .problem(format!("{seconds} comes after {last}"))
            .fix("sort the rows by time"));
    }
    let axis = |column| row.need(column)?.number(-1.0..=1.0);
    let share = |column| {
        row.get(column)
            .map_or(Ok(0.0), |value| value.number(0.0..=1.0))
    };
    let dash = share("dash")?;
    if dash.fract() != 0.0 {
        return Err(row
            .need("dash")?
            .problem("a dash is all or nothing")
            .fix("use 0 or 1"));
    }
    let stick = vec2(axis("x")?, axis("y")?).cap_magnitude(1.0);
    Ok((
        seconds,
        Control {
            stick,
            brake: share("brake")?,
            dash: dash == 1.0,
            ..Control::default()
        },
    ))
}
