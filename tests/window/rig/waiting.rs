//! Waiting for things to happen.

use std::thread::sleep;
use std::time::{Duration, Instant};

use rolly::grid::Vec2;

use super::Rig;
use super::pad::Pad;
use super::picture::{Colour, Picture};
use super::trace::TraceLine;

/// Far longer than anything should take, so that a busy machine does not fail.
const TIMEOUT: Duration = Duration::from_secs(120);
/// Between looks at a condition.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

impl Rig {
    /// Polls until `has_happened` returns true. Panics after [`TIMEOUT`], with `awaited` as the
    /// description of what never happened.
    #[track_caller]
    pub fn wait_until(&mut self, awaited: &str, mut has_happened: impl FnMut(&mut Rig) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !has_happened(self) {
            assert!(
                Instant::now() < deadline,
                "waited {TIMEOUT:?} in vain for {awaited}\nstderr: {}\nlast traced: {:?}",
                self.stderr(),
                self.trace.lines().last()
            );
            sleep(POLL_INTERVAL);
        }
    }

    /// Has the game show `count` more frames, unless it has ended.
    #[track_caller]
    pub fn wait_for_frames(&mut self, count: u32) {
        self.driver_step(&format!("frames {count}"));
    }

    /// Waits until the window shows the result of all that has happened so far.
    #[track_caller]
    pub fn let_game_catch_up(&mut self) {
        /// Frames by which the game has acted on an input and shown the result: one may be on its
        /// way to the screen, and the next may have read its input already.
        const FRAMES_TO_CATCH_UP: u32 = 3;
        self.wait_for_frames(FRAMES_TO_CATCH_UP);
    }

    /// Waits until the game has stopped showing frames of its own accord.
    #[track_caller]
    pub fn wait_for_rest(&mut self) {
        /// Far longer than a slow frame, or than the game sleeps between its looks at files.
        const SECONDS: f32 = 1.5;
        self.driver_step(&format!("rests {SECONDS}"));
    }

    /// Lets at least `seconds` pass on the game's own clock. That clock counts only so much of a
    /// slow frame, so this sleeps in slices of that length and waits for a frame after each. Use it
    /// only in tests that are about the passing of time.
    #[track_caller]
    pub fn let_time_pass(&mut self, seconds: f32) {
        /// Seconds. The most of one slow frame that the game's clocks count.
        const LONGEST_FRAME_SECONDS: f32 = 0.2;
        let slices = (seconds / LONGEST_FRAME_SECONDS).ceil() as u32;
        for _ in 0..slices {
            sleep(Duration::from_secs_f32(LONGEST_FRAME_SECONDS));
            self.wait_for_frames(1);
        }
    }

    #[track_caller]
    pub fn wait_for_file_to_contain(&mut self, name: &str, text: &str) {
        let awaited = format!("`{text}` in {name}");
        self.wait_until(&awaited, |rig| rig.read_file(name).contains(text));
    }

    /// Waits until `text` appears on the game's standard error.
    #[track_caller]
    pub fn wait_for_message(&mut self, text: &str) {
        self.wait_for_file_to_contain(super::STDERR_FILE, text);
    }

    /// Waits until more than `count` pixels are about this colour.
    #[track_caller]
    pub fn wait_for_pixels(&mut self, awaited: &str, colour: Colour, count: usize) {
        self.wait_until(awaited, |rig| rig.pixels_of(colour) > count);
    }

    /// Waits until any dialog is open. `awaited` only names it in the message if none opens.
    #[track_caller]
    pub fn wait_for_dialog(&mut self, awaited: &str) {
        self.wait_until(awaited, |rig| rig.picture().shows_dialog());
    }

    /// Waits until the game has made `pad` rumble since the last such wait.
    #[track_caller]
    pub fn wait_for_rumble(&mut self, pad: Pad) {
        self.driver_step(&format!("rumbled {pad}"));
    }

    /// Waits until the game ends, and panics unless its exit status is 0.
    #[track_caller]
    pub fn wait_for_exit(&mut self) {
        self.driver_step("exits");
    }

    /// Waits until nothing in the window moves, and returns what it shows.
    #[track_caller]
    pub fn settled_picture(&mut self) -> Picture {
        let mut picture = self.picture();
        self.wait_until("the picture to settle", |rig| {
            rig.let_game_catch_up();
            let later = rig.picture();
            let is_still = later == picture;
            picture = later;
            is_still
        });
        picture
    }

    /// Waits until the newest line of the trace (the game's log of each tick) passes `test`. Lines
    /// written between two looks are not tested, so the state must last.
    #[track_caller]
    pub fn wait_for_tick(&mut self, awaited: &str, test: impl Fn(&TraceLine) -> bool) {
        self.wait_until(awaited, |rig| rig.trace().lines().last().is_some_and(&test));
    }

    /// Waits until the trace shows the player's stick input to be about `stick`, with y down.
    #[track_caller]
    pub fn wait_for_stick(&mut self, stick: Vec2) {
        let awaited = format!("a stick of ({}, {})", stick.x, stick.y);
        self.wait_for_tick(&awaited, |line| line.player().has_stick(stick));
    }

    /// Waits until `count` more ticks have run.
    #[track_caller]
    pub fn wait_for_ticks(&mut self, count: usize) {
        let total = self.trace().ticks() + count;
        let awaited = format!("play to run for {count} more ticks");
        self.wait_until(&awaited, |rig| rig.trace().ticks() >= total);
    }

    /// Waits for one more tick, which shows that the simulation is running.
    #[track_caller]
    pub fn wait_until_playing(&mut self) {
        self.wait_for_ticks(1);
    }

    /// Waits until the simulation has stopped ticking, as when the game is paused or over.
    #[track_caller]
    pub fn wait_until_stopped(&mut self) {
        /// Seconds without a tick that show play to have stopped, and not merely slowed.
        const STANDSTILL_SECONDS: f32 = 0.6;
        self.wait_until("play to stop", |rig| {
            let before = rig.trace().ticks();
            rig.let_time_pass(STANDSTILL_SECONDS);
            rig.trace().ticks() == before
        });
    }
}
