//! A level in a few lines, a stick, and what came of them.

use std::sync::LazyLock;

use rolly::ai::{Aim, Mind};
use rolly::grid::{Cell, Vec2, vec2};
use rolly::level::{Level, Paint, Side};
use rolly::mode::{GameData, Outcome};
use rolly::round::{AimView, Round};
use rolly::sim::{Ball, BallId, Board, Control, Event, Tick, World, ticks};
use rolly::text::{Problems, Source};
use rolly::tuning::{Action, AimOffset, Overrides};

pub static DATA: LazyLock<GameData> = LazyLock::new(GameData::built_in);

/// The first player's ball. Other players' come next, and then the enemies in reading order.
pub const PLAYER: BallId = BallId(0);

/// What the player leaves on a finished tile.
pub const PLAYERS_PAINT: Paint = Paint::Goal(Side::Team(0));

/// Legend lines that make a ball stand still and never attack.
pub const INERT: &str = "thrust = 0\nbrake = 0\ncommit = 0";

/// Legend lines for an enemy that sees at once, thinks on every tick and never attacks.
pub const EAGER: &str = "reaction = 0\nthink = 0\ncommit = 0";

pub fn parse(text: &str) -> Result<Level, Problems> {
    DATA.playable_level(&Source::new("test.toml", text), &|_| None)
}

/// The game's data, with one resource of a designer's own.
pub fn data_with(path: &str, text: &str) -> GameData {
    let overrides = Overrides::from([(path.to_owned(), Source::new(path, text))]);
    GameData::load(&overrides).unwrap()
}

/// The level in `text`, which must have nothing wrong with it.
#[track_caller]
pub fn good_level(text: &str) -> Level {
    match parse(text) {
        Ok(level) => level,
        Err(problems) => panic!("{problems}"),
    }
}

/// The text of a level with this map, and `rest` after it.
pub fn file(map: &str, rest: &str) -> String {
    format!("map = '''{map}'''\n{rest}")
}

/// A walled room of `width` by `height` tiles of floor, with glyphs at some `(x, y)`. The top left
/// tile of floor is `(1, 1)`. Of two glyphs in one place, the first is used.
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

#[track_caller]
pub fn assert_about(found: f32, expected: f32, within: f32) {
    assert!(
        (found - expected).abs() < within,
        "found {found}, expected {expected} to within {within}"
    );
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "expected \"{words}\" in:\n{text}");
}

pub struct Scene {
    pub round: Round,
    /// Every event so far.
    pub log: Vec<LoggedEvent>,
}

pub struct LoggedEvent {
    /// When it came.
    pub seconds: f32,
    pub event: Event,
}

/// Setting a scene up.
impl Scene {
    pub fn new(map: &str, rest: &str) -> Scene {
        Scene::with_players(map, rest, 1)
    }

    pub fn with_seed(map: &str, rest: &str, seed: u64) -> Scene {
        let level = good_level(&file(map, rest));
        Scene::from_round(Round::new(&level, &DATA, 1, seed))
    }

    pub fn with_players(map: &str, rest: &str, players: usize) -> Scene {
        let level = good_level(&file(map, rest));
        Scene::from_round(Round::new(&level, &DATA, players, 1))
    }

    pub fn from_level(level: &Level) -> Scene {
        Scene::from_round(Round::new(level, &DATA, 1, 1))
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
    pub fn tick(&mut self, control: Control) {
        self.tick_all(&[control]);
    }

    /// Runs one tick, with a control for each player.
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

    /// Holds a control until `done`, which must come within `seconds`.
    #[track_caller]
    pub fn hold_until(&mut self, seconds: f32, control: Control, done: impl Fn(&Scene) -> bool) {
        assert!(
            self.until(seconds, control, done),
            "it had not happened after {seconds} s"
        );
    }

    /// Leaves the stick alone until `done`, which must come within `seconds`.
    #[track_caller]
    pub fn wait_until(&mut self, seconds: f32, done: impl Fn(&Scene) -> bool) {
        self.hold_until(seconds, Control::default(), done);
    }

    /// Rolls to a point and comes to rest there, which takes two seconds.
    pub fn roll_to(&mut self, x: f32, y: f32) -> &mut Scene {
        /// Stick for each tile still to go.
        const PULL: f32 = 3.0;
        /// Stick against each tile a second of speed, so that it does not overshoot.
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
    /// Puts a ball somewhere else, at rest.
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

    /// `health` runs from 0 to 1.
    pub fn set_health(&mut self, id: BallId, health: f32) -> &mut Scene {
        self.round.world.set_health(id, health);
        self
    }

    /// Turns every enemy's aim, as the debug overlay does.
    pub fn set_aim_offset(&mut self, offset: AimOffset) {
        self.round.minds.set_aim_offset(&self.round.world, offset);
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
        self.world().tick()
    }

    pub fn seconds(&self) -> f32 {
        self.round.seconds()
    }

    pub fn outcome(&self) -> Outcome {
        self.round.outcome
    }

    pub fn lives(&self) -> u32 {
        self.round.status().lives.expect("the mode has lives").left
    }

    /// Whether an enemy has touched a player yet.
    pub fn was_caught(&self) -> bool {
        self.world().first_contact().is_some()
    }

    /// Tiles from the player's centre to another ball's.
    pub fn distance_to(&self, id: BallId) -> f32 {
        (self.ball(id).pos - self.player().pos).norm()
    }

    #[track_caller]
    fn mind(&self, id: BallId) -> &Mind {
        self.round.minds.get(id).expect("it is a computer's ball")
    }

    #[track_caller]
    pub fn action(&self, id: BallId) -> Action {
        self.mind(id).action
    }

    #[track_caller]
    pub fn aim(&self, id: BallId) -> Aim {
        self.mind(id).aim.expect("it is hunting")
    }

    /// A ball's aim as the overlay shows it.
    #[track_caller]
    pub fn shown_aim(&self, id: BallId) -> AimView {
        let view = self.round.view(1.0);
        let ball = view.ball(id).expect("it is on the board");
        ball.aim.expect("it is hunting")
    }

    /// Whether a ball has committed to its target for an attack.
    pub fn is_locked(&self, id: BallId) -> bool {
        self.round.minds.get(id).is_some_and(Mind::is_locked)
    }

    /// The seconds at which events that pass `test` came.
    pub fn times(&self, test: impl Fn(&Event) -> bool) -> Vec<f32> {
        self.log
            .iter()
            .filter(|logged| test(&logged.event))
            .map(|logged| logged.seconds)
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
