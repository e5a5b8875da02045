//! Three-way matches between the rivals on every arena.

use std::collections::{BTreeMap, VecDeque};

use rayon::prelude::*;
use rolly::grid::{Cell, Vec2};
use rolly::level::{Level, ModeKind};
use rolly::mode::GameData;
use rolly::round::Round;
use rolly::sim::{Ball, BallId, Event, Tick, World, seconds, ticks};

use crate::matches::{built_in_levels, leader, runs};
use crate::measure::{mean_of, share_of};

const RIVALS: [&str; 3] = ["Nova", "GravityKid", "VoidRider"];
const FIRST_SEED: u64 = 70_000;
const HUMAN_PLAYERS: usize = 0;

/// One rival's match.
#[derive(Clone, Copy, Default)]
struct Tally {
    start: Cell,
    won: bool,
    led_at_half: bool,
    most_paint: bool,
    gem_value: f64,
    tiles_rolled: f64,
    swallows: f64,
    /// The longest that it stayed within a tile of one spot, in seconds.
    longest_stuck: f32,
}

/// A tally for each of [`RIVALS`], in that order.
type Match = [Tally; RIVALS.len()];

/// Plays Turf matches between the three computer rivals, and prints a row for each arena.
pub fn run() {
    let data = GameData::built_in();
    let rivals = RIVALS.join(" / ");
    println!("{} matches an arena. Each triple is {rivals}.\n", runs());
    println!(
        "| Arena | Wins, % | Gem value | Tiles rolled | Swallows | Best start, points over even \
         | Half-time leader loses, % | Most paint wins, % | Longest stuck, s |"
    );
    println!("|---|---|---|---|---|--:|--:|--:|--:|");
    for level in built_in_levels(ModeKind::Turf, &data) {
        let matches: Vec<Match> = (0..runs())
            .into_par_iter()
            .map(|number| play(&level, &data, FIRST_SEED + number))
            .collect();
        print_row(&level, &matches);
    }
}

/// Plays one computer-only match, and returns each rival's tally in the order of [`RIVALS`].
fn play(level: &Level, data: &GameData, seed: u64) -> Match {
    let mut round = Round::new(level, data, HUMAN_PLAYERS, seed);
    let half_time = ticks(data.turf.rules.seconds / 2.0);
    // Tallies and trails are indexed by ball. The rivals are the first balls, in a shuffled order.
    let mut tallies: Vec<Tally> = rival_balls(&round.world).iter().map(new_tally).collect();
    let mut trails: [Trail; RIVALS.len()] = Default::default();

    while !round.is_over() {
        round.tick(&[]);
        let world = &round.world;
        for event in world.events() {
            count_gains(event, &mut tallies);
        }
        for (index, ball) in rival_balls(world).iter().enumerate() {
            track_movement(ball, world.now(), &mut tallies[index], &mut trails[index]);
        }
        if world.now() == half_time
            && let Some(leader) = leader(&round)
        {
            tallies[leader].led_at_half = true;
        }
    }
    if let Some(winner) = leader(&round) {
        tallies[winner].won = true;
    }
    if let Some(painter) = best_painter(&round.world) {
        tallies[painter.index()].most_paint = true;
    }
    RIVALS.map(|name| tallies[ball_named(name, &round.world).index()])
}

/// The rivals' balls, which are the first in the world.
fn rival_balls(world: &World) -> &[Ball] {
    &world.balls()[..RIVALS.len()]
}

/// An empty tally for a rival, which notes the cell where its `ball` started.
fn new_tally(ball: &Ball) -> Tally {
    Tally {
        start: ball.home,
        ..Tally::default()
    }
}

/// The rival that holds more painted tiles than any other, if one does.
fn best_painter(world: &World) -> Option<BallId> {
    let held = |ball: &Ball| world.board().held(ball.side);
    let rivals = rival_balls(world);
    let best = rivals.iter().max_by_key(|ball| held(ball))?;
    let equals = rivals.iter().filter(|ball| held(ball) == held(best));
    (equals.count() == 1).then_some(best.id)
}

/// The ball of the computer rival called `name`. Panics if no rival is.
fn ball_named(name: &str, world: &World) -> BallId {
    let mut rivals = rival_balls(world).iter();
    rivals
        .find(|ball| ball.spec.look.title() == name)
        .unwrap()
        .id
}

/// If `event` is a rival taking a gem or swallowing a ball, adds it to that rival's tally.
fn count_gains(event: &Event, tallies: &mut [Tally]) {
    match *event {
        Event::Took { ball, value, .. } => tallies[ball.index()].gem_value += f64::from(value),
        Event::Swallowed { by, .. } => tallies[by.index()].swallows += 1.0,
        _ => {}
    }
}

/// Adds this tick's distance to the ball's tally and, at intervals, updates the longest time that
/// the ball has been stuck in one place.
fn track_movement(ball: &Ball, tick: Tick, tally: &mut Tally, trail: &mut Trail) {
    if ball.on_board() {
        tally.tiles_rolled += f64::from((ball.pos - ball.last_pos).norm());
    }
    if tick.is_multiple_of(Trail::INTERVAL) {
        trail.record(ball);
        tally.longest_stuck = tally.longest_stuck.max(trail.seconds_stuck());
    }
}

/// Where a ball has been since it was last far from where it is now, newest first.
#[derive(Default)]
struct Trail {
    places: VecDeque<Vec2>,
}

impl Trail {
    /// Ticks from one place to the next.
    const INTERVAL: Tick = 12;

    /// Adds the ball's position to the trail, keeping only the unbroken run of recent positions
    /// that are near it. The trail starts afresh while the ball is off the board.
    fn record(&mut self, ball: &Ball) {
        /// Tiles within which a ball counts as not having moved.
        const STUCK_RADIUS: f32 = 1.0;
        if !ball.on_board() {
            self.places.clear();
        }
        let near_count = self
            .places
            .iter()
            .take_while(|&place| (place - ball.pos).norm() < STUCK_RADIUS)
            .count();
        self.places.truncate(near_count);
        self.places.push_front(ball.pos);
    }

    /// How long the ball has stayed near its present position. The trail holds only such nearby
    /// places, one for every [`Self::INTERVAL`] ticks.
    fn seconds_stuck(&self) -> f32 {
        seconds(Self::INTERVAL * self.places.len() as Tick)
    }
}

/// Prints the table row that sums up the `matches` played on `level`.
fn print_row(level: &Level, matches: &[Match]) {
    const NO_DECIMALS: usize = 0;
    const ONE_DECIMAL: usize = 1;
    let wins = mean_by_rival(
        matches,
        NO_DECIMALS,
        |tally| if tally.won { 100.0 } else { 0.0 },
    );
    let gems = mean_by_rival(matches, NO_DECIMALS, |tally| tally.gem_value);
    let rolled = mean_by_rival(matches, NO_DECIMALS, |tally| tally.tiles_rolled);
    let swallows = mean_by_rival(matches, ONE_DECIMAL, |tally| tally.swallows);
    let best_start = best_start_advantage(matches);
    let leader_loses = percent_of_matches(matches, |tally| tally.led_at_half && !tally.won);
    let paint_wins = percent_of_matches(matches, |tally| tally.most_paint && tally.won);
    let tallies = matches.iter().flatten();
    let stuck = tallies.map(|tally| tally.longest_stuck).fold(0.0, f32::max);
    println!(
        "| {} | {wins} | {gems} | {rolled} | {swallows} | {best_start:.1} \
         | {leader_loses} | {paint_wins} | {stuck:.1} |",
        level.name
    );
}

/// Each rival's mean of `figure` over the matches, to `decimals` places, as text such as "1 / 2 /
/// 3".
fn mean_by_rival(matches: &[Match], decimals: usize, figure: fn(&Tally) -> f64) -> String {
    let mut means = Vec::new();
    for rival in 0..RIVALS.len() {
        let mean = mean_of(matches, |tallies| figure(&tallies[rival]));
        means.push(format!("{mean:.decimals$}"));
    }
    means.join(" / ")
}

/// The percentage of matches in which a rival passes `test`, rounded down. At most one rival in a
/// match may pass it.
fn percent_of_matches(matches: &[Match], test: fn(&Tally) -> bool) -> usize {
    let passed = matches.iter().flatten().filter(|tally| test(tally)).count();
    100 * passed / matches.len()
}

/// By how many percentage points the win rate of the best starting position exceeds an even share.
fn best_start_advantage(matches: &[Match]) -> f64 {
    const EVEN_SHARE: f64 = 1.0 / RIVALS.len() as f64;
    let mut wins_by_start: BTreeMap<Cell, Vec<bool>> = BTreeMap::new();
    for tally in matches.iter().flatten() {
        let wins = wins_by_start.entry(tally.start).or_default();
        wins.push(tally.won);
    }
    wins_by_start
        .values()
        .map(|wins| 100.0 * (share_of(wins, |&won| won) - EVEN_SHARE))
        .fold(0.0, f64::max)
}
