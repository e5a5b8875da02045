//! When to take the next step, and how much time it stands for.

use std::time::{Duration, Instant};

/// The shortest frame, where the display sets no pace.
const MIN_FRAME_TIME: Duration = Duration::from_millis(2);
/// From one step to the next while the picture is still, but may be about to move.
const ALERT_STEP_TIME: Duration = Duration::from_millis(8);
/// How long there must be no input and no change in the picture for the loop to doze.
const DOZE_AFTER: Duration = Duration::from_millis(500);
/// The sleep between a dozing loop's steps, which are what watch files and run timers.
const DOZE_TIME: Duration = Duration::from_millis(200);

pub struct Pace {
    step_began: Instant,
    step_ended: Instant,
    /// When the last step began that had input or changed the picture.
    last_stirred: Instant,
    /// Whether the loop was dozing before the step that began last.
    was_dozing: bool,
    /// Whether an event has come that no step has seen.
    has_news: bool,
}

impl Pace {
    pub fn starting_at(now: Instant) -> Pace {
        Pace {
            step_began: now,
            step_ended: now,
            last_stirred: now,
            was_dozing: false,
            has_news: false,
        }
    }

    /// The soonest that a frame should follow the last step.
    pub fn next_frame(&self) -> Instant {
        self.step_began + MIN_FRAME_TIME
    }

    /// When a step is due, if no frame is.
    pub fn next_step(&self) -> Instant {
        if self.is_dozing() && !self.has_news {
            self.step_ended + DOZE_TIME
        } else {
            self.step_began + ALERT_STEP_TIME
        }
    }

    /// Cuts a doze short for one step, to look at an event.
    pub fn step_soon(&mut self) {
        self.has_news = true;
    }

    /// Returns the seconds since the last step began.
    pub fn begin_step(&mut self, now: Instant) -> f32 {
        let elapsed = now - self.step_began;
        self.was_dozing = self.is_dozing();
        self.has_news = false;
        self.step_began = now;
        elapsed.as_secs_f32()
    }

    pub fn end_step(&mut self, now: Instant) {
        self.step_ended = now;
    }

    /// Keeps the loop from dozing for a while.
    pub fn stay_alert(&mut self) {
        self.last_stirred = self.step_began;
    }

    /// Records that the player acted in this step, and returns how many of its `elapsed` seconds
    /// count. Whatever the player has set moving must not leap ahead by the doze that came before.
    pub fn rouse(&mut self, elapsed: f32) -> f32 {
        self.stay_alert();
        if self.was_dozing {
            elapsed.min(ALERT_STEP_TIME.as_secs_f32())
        } else {
            elapsed
        }
    }

    fn is_dozing(&self) -> bool {
        self.step_began - self.last_stirred >= DOZE_AFTER
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::DT;

    /// Takes each step as it falls due for `seconds`, and returns how many there were.
    fn leave_alone(pace: &mut Pace, seconds: u64) -> usize {
        let end = pace.step_began + Duration::from_secs(seconds);
        let mut steps = 0;
        while pace.next_step() <= end {
            let now = pace.next_step();
            pace.begin_step(now);
            pace.end_step(now);
            steps += 1;
        }
        steps
    }

    fn dozing() -> Pace {
        let mut pace = Pace::starting_at(Instant::now());
        leave_alone(&mut pace, 1);
        pace
    }

    #[test]
    fn a_still_window_takes_five_steps_a_second() {
        assert_eq!(leave_alone(&mut dozing(), 10), 50);
    }

    #[test]
    fn a_press_in_a_doze_is_seen_at_once_and_nothing_leaps() {
        let mut pace = dozing();
        let pressed = pace.step_began + DOZE_TIME / 2;
        pace.step_soon();
        assert!(pace.next_step() <= pressed);

        let elapsed = pace.begin_step(pressed);
        assert!(pace.rouse(elapsed) <= DT);
        pace.end_step(pressed);
        // The picture may not change until the step after, as when a pause ends.
        assert!(pace.begin_step(pace.next_step()) <= DT);
    }

    #[test]
    fn a_slow_frame_of_play_counts_in_full() {
        let start = Instant::now();
        let mut pace = Pace::starting_at(start);
        let elapsed = pace.begin_step(start + Duration::from_millis(125));
        assert_eq!(pace.rouse(elapsed), 0.125);
    }
}
