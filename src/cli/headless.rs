//! Playing one round without a window, for `rolly sim`.

use std::io;

use crate::ai::Autopilot;
use crate::replay::Recorder;
use crate::round::{Round, StickScript, Trace};
use crate::sim::{Control, ticks};

/// What rolls the players' balls.
pub enum ControlSource {
    /// The same stick for every seat.
    Script(StickScript),
    /// One for each seat.
    Autopilots(Vec<Autopilot>),
}

impl ControlSource {
    /// Each player's stick and buttons for the round's next tick. A script gives every player the
    /// same. Autopilots update their plans, so call it once a tick.
    fn controls(&mut self, round: &Round) -> Vec<Control> {
        match self {
            ControlSource::Script(script) => vec![script.at(round.world.now()); round.seats.len()],
            ControlSource::Autopilots(autopilots) => round.controls_from(autopilots),
        }
    }
}

/// One round without a window, and whatever is recording it.
pub struct HeadlessGame {
    pub round: Round,
    pub control_source: ControlSource,
    pub recorder: Option<Recorder>,
    pub trace: Option<Trace>,
}

impl HeadlessGame {
    /// Plays until the round ends or `max_seconds` of game time have passed, feeding each tick to
    /// the replay recorder and the trace, if any. Only writing the trace can fail. The game then
    /// stops where it is, and has no trace if it is played on.
    pub fn play(&mut self, max_seconds: f32) -> io::Result<()> {
        let mut trace = self.trace.take();
        while !self.round.is_over() && self.round.world.now() < ticks(max_seconds) {
            let controls = self.control_source.controls(&self.round);
            self.round.tick(&controls);
            if let Some(recorder) = &mut self.recorder {
                recorder.record(&self.round, &controls);
            }
            if let Some(trace) = &mut trace {
                trace.write(&self.round)?;
            }
        }
        match &mut trace {
            Some(trace) => trace.flush(),
            None => Ok(()),
        }
    }
}
