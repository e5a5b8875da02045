//! A level in a few lines, a stick, and what came of them.

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use rolly::grid::{Vec2, vec2};
use rolly::level::Level;
use rolly::round::Round;
use rolly::sim::{Ball, Control, Event, ticks};
use rolly::text::{Problems, Source};
use rolly::tuning::Tuning;

pub static TUNING: LazyLock<Tuning> = LazyLock::new(Tuning::built_in);

/// A legend line that makes a ball stand still and never attack.
pub const INERT: &str = "thrust = 0\nbrake = 0\ncommit = 0";

pub fn parse(text: &str) -> Result<Level, Problems> {
    Level::parse(&Source::new("test.toml", text), &TUNING, &|_| None)
}

/// The text of a level with this map, and `rest` after it.
pub fn file(map: &str, rest: &str) -> String {
    format!("map = '''{map}'''\n{rest}")
}

/// A walled room of `width` by `height` tiles of floor, with some glyphs on it.
pub fn room(width: usize, height: usize, glyphs: &[(usize, usize, char)]) -> String {
    let glyph = |x: usize, y: usize| match glyphs.iter().find(|it| (it.0, it.1) == (x, y)) {
        Some(&(.., glyph)) => glyph,
        None if x == 0 || y == 0 || x > width || y > height => '#',
        None => '.',
    };
    (0..height + 2)
        .flat_map(|y| {
            ['\n']
                .into_iter()
                .chain((0..width + 2).map(move |x| glyph(x, y)))
        })
        .collect()
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn push(x: f32, y: f32) -> Control {
    Control::push(vec2(x, y))
}

pub fn dash(x: f32, y: f32) -> Control {
    Control {
        dash: true,
        ..push(x, y)
    }
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: Vec2, within: f32) {
    assert!(
        (found - expected).norm() <= within,
        "found {found:?}, expected {expected:?}"
    );
}

pub struct Scene {
    pub round: Round,
    /// Every event so far, with the second at which it came.
    pub log: Vec<(f32, Event)>,
}

impl Scene {
    pub fn new(map: &str, rest: &str) -> Scene {
        Scene::with_seed(map, rest, 1)
    }

    pub fn with_seed(map: &str, rest: &str, seed: u64) -> Scene {
        let level = parse(&file(map, rest)).unwrap_or_else(|problems| panic!("{problems}"));
        Scene {
            round: Round::new(&level, &TUNING, 1, seed),
            log: Vec::new(),
        }
    }

    pub fn of(map: &str, rest: &str, players: usize) -> Scene {
        let level = parse(&file(map, rest)).unwrap_or_else(|problems| panic!("{problems}"));
        Scene {
            round: Round::new(&level, &TUNING, players, 1),
            log: Vec::new(),
        }
    }

    pub fn tick(&mut self, control: Control) {
        self.tick_all(&[control]);
    }

    pub fn tick_all(&mut self, controls: &[Control]) {
        self.round.tick(controls);
        self.log.extend(
            self.round
                .world
                .events
                .iter()
                .map(|event| (self.round.seconds(), event.clone())),
        );
    }

    /// Holds a control for some seconds, or until the round is over.
    pub fn hold(&mut self, seconds: f32, control: Control) -> &mut Scene {
        self.until(seconds, control, |_| false);
        self
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Scene {
        self.hold(seconds, Control::default())
    }

    /// Holds a control until `done`, and says whether that came within `seconds`.
    pub fn until(&mut self, seconds: f32, control: Control, done: impl Fn(&Scene) -> bool) -> bool {
        for _ in 0..ticks(seconds) {
            if done(self) || self.round.is_over() {
                break;
            }
            self.tick(control);
        }
        done(self)
    }

    /// Rolls to a point and comes to rest there.
    pub fn roll_to(&mut self, x: f32, y: f32) -> &mut Scene {
        for _ in 0..ticks(2.0) {
            let ball = self.player();
            self.tick(Control::push(
                ((vec2(x, y) - ball.pos) * 3.0 - ball.vel * 0.8).cap_magnitude(1.0),
            ));
        }
        self
    }

    /// Puts a ball somewhere else, at rest.
    pub fn put(&mut self, id: usize, x: f32, y: f32) -> &mut Scene {
        self.round.world.place(id, vec2(x, y));
        self
    }

    pub fn player(&self) -> &Ball {
        self.ball(0)
    }

    pub fn ball(&self, id: usize) -> &Ball {
        &self.round.world.balls[id]
    }

    pub fn is_locked(&self, id: usize) -> bool {
        self.round
            .minds
            .get(id)
            .is_some_and(|mind| mind.is_locked())
    }

    /// The seconds at which events that pass `test` came.
    pub fn times(&self, test: impl Fn(&Event) -> bool) -> Vec<f32> {
        self.log
            .iter()
            .filter(|(_, event)| test(event))
            .map(|(time, _)| *time)
            .collect()
    }
}

/// The seconds at which events that match a pattern came.
macro_rules! when {
    ($scene:expr, $($pattern:tt)+) => {
        $scene.times(|event| matches!(*event, rolly::sim::Event::$($pattern)+))
    };
}

/// Whether any event has matched a pattern.
macro_rules! saw {
    ($scene:expr, $($pattern:tt)+) => {
        !when!($scene, $($pattern)+).is_empty()
    };
}
