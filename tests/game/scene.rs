//! `Scene`, which plays a small level tick by tick and logs its events, and the helpers around it.

use std::sync::LazyLock;

use rolly::ai::{Aim, Mind};
use rolly::grid::{Cell, Vec2, vec2};
use rolly::level::{Level, Paint, Side};
use rolly::mode::{GameData, Outcome};
use rolly::round::{AimView, Round, View};
use rolly::sim::{Ball, BallId, Board, Control, Event, Tick, World, ticks};
use rolly::text::{Problems, Source};
use rolly::tuning::{Action, AimOffset, Overrides};

pub static GAME_DATA: LazyLock<GameData> = LazyLock::new(GameData::built_in);

/// The first player's ball. The other players have the next ids, then the enemies in reading order.
pub const PLAYER: BallId = BallId(0);

pub const PLAYERS_SIDE: Side = Side::Team(0);

/// The paint on a tile that the player has finished.
pub const PLAYERS_PAINT: Paint = Paint::Finished(PLAYERS_SIDE);

/// Legend lines that make a ball stand still and never attack.
pub const NO_MOVE_NO_ATTACK: &str = "thrust = 0\nbrake = 0\ncommit = 0";

/// Legend lines for an enemy that has no reaction delay, thinks on every tick and never attacks.
pub const NO_DELAY_NO_ATTACK: &str = "reaction = 0\nthink = 0\ncommit = 0";

/// Parses and checks the text of a level file that has no brain files beside it.
pub fn parse_level(text: &str) -> Result<Level, Problems> {
    GAME_DATA.playable_level(&Source::new("test.toml", text), &|_| None)
}

/// Loads the game data with a designer's overrides, each given as a resource file's path and text.
pub fn load_data(files: &[(&str, &str)]) -> Result<GameData, Problems> {
    let mut overrides = Overrides::new();
    for &(path, text) in files {
        overrides.insert(path.to_owned(), Source::new(path, text));
    }
    GameData::load(&overrides)
}

/// The built-in game data, with `text` as a designer's override of the resource file at `path`.
pub fn data_with(path: &str, text: &str) -> GameData {
    load_data(&[(path, text)]).unwrap()
}

/// Parses the text of a level file, and panics with the report if it has problems.
#[track_caller]
pub fn good_level(text: &str) -> Level {
    match parse_level(text) {
        Ok(level) => level,
        Err(problems) => panic!("{problems}"),
    }
}

/// The text of a level file: the `map` key, followed by the TOML in `other_keys`.
pub fn level_text(map: &str, other_keys: &str) -> String {
    format!("map = '''{map}'''\n{other_keys}")
}

/// The map of a walled room with `width` by `height` tiles of floor, and each `(x, y, glyph)` drawn
/// on it. The top left floor tile is `(1, 1)`. If two glyphs share a tile, the first wins.
pub fn room(width: usize, height: usize, glyphs: &[(usize, usize, char)]) -> String {
    let mut rows = vec![vec!['#'; width + 2]; height + 2];
    for row in &mut rows[1..=height] {
        row[1..=width].fill('.');
    }
    for &(x, y, glyph) in glyphs.iter().rev() {
        rows[y][x] = glyph;
    }

    let mut map = String::new();
    for row in rows {
        map.push('\n');
        map.extend(row);
    }
    map
}

/// A control with the stick at `(x, y)` and no buttons held. Positive `y` is down the screen.
pub fn push(x: f32, y: f32) -> Control {
    Control::push(vec2(x, y))
}

/// A control with the stick at `(x, y)` and the dash button held.
pub fn dash(x: f32, y: f32) -> Control {
    Control {
        dash: true,
        ..push(x, y)
    }
}

/// Checks that two points or vectors are at most `tolerance` apart.
#[track_caller]
pub fn assert_vec2_near(found: Vec2, expected: Vec2, tolerance: f32) {
    assert!(
        (found - expected).norm() <= tolerance,
        "found {found:?}, expected {expected:?} to within {tolerance}"
    );
}

/// Checks that two numbers are less than `tolerance` apart.
#[track_caller]
pub fn assert_f32_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() < tolerance,
        "found {found}, expected {expected} to within {tolerance}"
    );
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "expected \"{words}\" in:\n{text}");
}

/// A round under test, and a log of its events.
pub struct Scene {
    pub round: Round,
    /// Every event so far.
    pub log: Vec<LoggedEvent>,
}

pub struct LoggedEvent {
    /// The round's time at the end of the event's tick.
    pub seconds: f32,
    pub event: Event,
}

const ONE_PLAYER: usize = 1;
const DEFAULT_SEED: u64 = 1;

/// Setting a scene up.
impl Scene {
    /// A one-player round on `map`. `other_keys` is the rest of the level file, in TOML.
    pub fn new(map: &str, other_keys: &str) -> Scene {
        Scene::with_players(map, other_keys, ONE_PLAYER)
    }

    /// Like [`Scene::new`], with a chosen random seed.
    pub fn with_seed(map: &str, other_keys: &str, seed: u64) -> Scene {
        let level = good_level(&level_text(map, other_keys));
        Scene::from_round(Round::new(&level, &GAME_DATA, ONE_PLAYER, seed))
    }

    /// Like [`Scene::new`], with a chosen number of players.
    pub fn with_players(map: &str, other_keys: &str, players: usize) -> Scene {
        let level = good_level(&level_text(map, other_keys));
        Scene::from_round(Round::new(&level, &GAME_DATA, players, DEFAULT_SEED))
    }

    pub fn from_level(level: &Level) -> Scene {
        Scene::from_round(Round::new(level, &GAME_DATA, ONE_PLAYER, DEFAULT_SEED))
    }

    pub fn from_round(round: Round) -> Scene {
        Scene {
            round,
            log: Vec::new(),
        }
    }
}

/// Playing.
impl Scene {
    /// Runs one tick, with a control for the first player.
    pub fn tick(&mut self, control: Control) {
        self.tick_all(&[control]);
    }

    /// Runs one tick, with a control for each player, and logs its events.
    pub fn tick_all(&mut self, controls: &[Control]) {
        self.round.tick(controls);
        let now = self.seconds();
        for event in self.round.world.events() {
            self.log.push(LoggedEvent {
                seconds: now,
                event: event.clone(),
            });
        }
    }

    /// Holds a control for some seconds, or until the round is over.
    pub fn hold(&mut self, seconds: f32, control: Control) -> &mut Scene {
        self.try_hold_until(seconds, control, |_| false);
        self
    }

    /// Runs for some seconds with no input, or until the round is over.
    pub fn wait(&mut self, seconds: f32) -> &mut Scene {
        self.hold(seconds, Control::default())
    }

    /// Holds a control until `done` is true, the round is over or `seconds` have passed. Returns
    /// whether `done` is true. [`Scene::hold_until`] is the version that fails the test instead.
    pub fn try_hold_until(
        &mut self,
        seconds: f32,
        control: Control,
        done: impl Fn(&Scene) -> bool,
    ) -> bool {
        for _ in 0..ticks(seconds) {
            if done(self) || self.round.is_over() {
                break;
            }
            self.tick(control);
        }
        done(self)
    }

    /// Holds a control until `done` becomes true. Fails the test if that takes more than `seconds`,
    /// or if `done` is true from the start, which would prove nothing.
    #[track_caller]
    pub fn hold_until(&mut self, seconds: f32, control: Control, done: impl Fn(&Scene) -> bool) {
        assert!(!done(self), "the condition was true before the wait");
        assert!(
            self.try_hold_until(seconds, control, done),
            "the condition was still false after {seconds} s"
        );
    }

    /// Runs with no input until `done` becomes true. Fails the test if that takes more than
    /// `seconds`, or if `done` is true from the start.
    #[track_caller]
    pub fn wait_until(&mut self, seconds: f32, done: impl Fn(&Scene) -> bool) {
        self.hold_until(seconds, Control::default(), done);
    }

    /// Steers the player for two seconds, so that it rolls to `(x, y)` and comes to rest there.
    pub fn roll_to(&mut self, x: f32, y: f32) -> &mut Scene {
        /// Stick tilt towards the point, per tile of distance.
        const PULL: f32 = 3.0;
        /// Stick tilt against the motion, per tile a second, so that the ball does not overshoot.
        const DRAG: f32 = 0.8;
        for _ in 0..ticks(2.0) {
            let ball = self.player();
            let stick = (vec2(x, y) - ball.pos) * PULL - ball.vel * DRAG;
            self.tick(Control::push(stick.cap_magnitude(1.0)));
        }
        self
    }
}

/// Changing the world as no player could.
impl Scene {
    /// Moves a ball to `(x, y)` at once, and stops it.
    pub fn put(&mut self, id: BallId, x: f32, y: f32) -> &mut Scene {
        self.round.world.place(id, vec2(x, y));
        self
    }

    /// Takes a ball off the board unharmed.
    pub fn withdraw(&mut self, id: BallId) -> &mut Scene {
        self.round.world.withdraw(id);
        self
    }

    /// Gives a tile the player's paint.
    pub fn coat(&mut self, cell: Cell) {
        self.round.world.coat(PLAYER, cell);
    }

    /// Sets a ball's health, from 0 (broken) to 1 (unhurt).
    pub fn set_health(&mut self, id: BallId, health: f32) -> &mut Scene {
        self.round.world.set_health(id, health);
        self
    }

    /// Adjusts how far every enemy aims ahead of the player, as the debug overlay's controls do.
    pub fn set_aim_offset(&mut self, offset: AimOffset) {
        self.round.retune(offset);
    }
}

/// Looking.
impl Scene {
    pub fn world(&self) -> &World {
        &self.round.world
    }

    pub fn board(&self) -> &Board {
        self.world().board()
    }

    pub fn ball(&self, id: BallId) -> &Ball {
        self.world().ball(id)
    }

    pub fn player(&self) -> &Ball {
        self.ball(PLAYER)
    }

    /// The ticks that have passed.
    pub fn now(&self) -> Tick {
        self.world().now()
    }

    pub fn seconds(&self) -> f32 {
        self.round.seconds()
    }

    pub fn outcome(&self) -> Outcome {
        self.round.outcome
    }

    /// The lives that the players have left.
    pub fn lives(&self) -> u32 {
        self.round.status().lives.expect("the mode has lives").left
    }

    /// Whether an enemy has touched a player yet.
    pub fn was_caught(&self) -> bool {
        self.world().first_contact().is_some()
    }

    /// Tiles from the player's centre to another ball's.
    pub fn distance_to(&self, id: BallId) -> f32 {
        self.player().distance_to(self.ball(id).pos)
    }

    /// The AI state of a computer-controlled ball.
    #[track_caller]
    fn mind(&self, id: BallId) -> &Mind {
        self.round
            .minds
            .get(id)
            .expect("the ball is computer-controlled")
    }

    /// What a computer-controlled ball has decided to do.
    #[track_caller]
    pub fn action(&self, id: BallId) -> Action {
        self.mind(id).action
    }

    /// Where a hunting ball is aiming: the player's position, plus leads for velocity and stick.
    #[track_caller]
    pub fn aim(&self, id: BallId) -> Aim {
        self.mind(id).aim.expect("the ball is hunting")
    }

    /// What would be drawn now, exactly at the latest tick.
    pub fn view(&self) -> View {
        self.round.view(1.0)
    }

    /// A ball's aim as the debug overlay shows it.
    #[track_caller]
    pub fn shown_aim(&self, id: BallId) -> AimView {
        let view = self.view();
        let ball = view.ball(id).expect("the ball is on the board");
        ball.aim.expect("the ball is hunting")
    }

    /// Whether a ball has committed to its target for an attack.
    pub fn is_locked(&self, id: BallId) -> bool {
        self.round.minds.get(id).is_some_and(Mind::is_locked)
    }

    /// The time, in seconds, of each logged event that passes `test`.
    pub fn times(&self, test: impl Fn(&Event) -> bool) -> Vec<f32> {
        self.log
            .iter()
            .filter(|logged| test(&logged.event))
            .map(|logged| logged.seconds)
            .collect()
    }
}

/// The time, in seconds, of each of a scene's events that matches an `Event` pattern.
macro_rules! times_of {
    ($scene:expr, $($pattern:tt)+) => {
        $scene.times(|event| matches!(*event, rolly::sim::Event::$($pattern)+))
    };
}

/// Whether any of a scene's events matches an `Event` pattern.
macro_rules! saw {
    ($scene:expr, $($pattern:tt)+) => {
        !times_of!($scene, $($pattern)+).is_empty()
    };
}
