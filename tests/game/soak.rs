//! Soak tests: long random play on every built-in level, and what a player can still do after it.

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use rolly::ai::GameRng;
use rolly::grid::heading;
use rolly::level::{Level, ModeKind, Paint, Side};
use rolly::mode::{GameData, Outcome};
use rolly::round::{AutopilotRun, Round};
use rolly::sim::{BallId, Control, Tick, World, ticks};
use rolly::tuning::{PerSlot, Skill, Tile};
use strum::IntoEnumIterator;

use crate::scene::*;
use crate::support::fuzz::FULL_TURN;
use crate::support::samples::built_in_levels;
use crate::support::skills::{expert_skill, human_like_skill};

/// The settings for random play on one level.
struct SoakCase {
    level: Level,
    players: usize,
    seed: u64,
}

/// The settings for random play on each level. The number of players cycles through those that the
/// mode allows.
fn soak_cases(levels: impl IntoIterator<Item = Level>) -> Vec<SoakCase> {
    let mut soak_cases = Vec::new();
    for (index, level) in levels.into_iter().enumerate() {
        soak_cases.push(SoakCase {
            players: 1 + index % level.mode.info().seats,
            seed: index as u64,
            level,
        });
    }
    soak_cases
}

/// A mode's time limit in seconds, if it has one.
fn deadline(mode: ModeKind) -> Option<f32> {
    match mode {
        ModeKind::Campaign => None,
        ModeKind::Turf => Some(GAME_DATA.turf.rules.seconds),
        ModeKind::Raid => Some(GAME_DATA.raid.rules.seconds),
        ModeKind::Conquest => Some(GAME_DATA.conquest.rules.seconds),
    }
}

/// A control with random buttons held, and the stick in any direction at up to 20% past full tilt,
/// which the game must clamp.
fn random_control(rng: &mut GameRng) -> Control {
    let direction = heading(rng.random_range(0.0..FULL_TURN));
    let tilt: f32 = rng.random_range(0.0..1.2);
    let brake = if rng.random_bool(0.1) { 1.0 } else { 0.0 };
    Control {
        stick: direction * tilt,
        brake,
        dash: rng.random_bool(0.3),
        abilities: PerSlot {
            first: rng.random(),
            second: rng.random(),
        },
        ..Control::default()
    }
}

/// Gives each player a small chance of switching to a new random control.
fn change_some_controls(controls: &mut [Control], rng: &mut GameRng) {
    /// For each player on each tick, so that a control is held for about a fifth of a second.
    const CHANCE_OF_A_CHANGE: f64 = 0.04;
    let mut changing = Vec::new();
    for control in controls {
        if rng.random_bool(CHANCE_OF_A_CHANGE) {
            changing.push(control);
        }
    }
    for control in changing {
        *control = random_control(rng);
    }
}

impl SoakCase {
    /// Plays `length` ticks of random input, checks the world after each, and starts a new round
    /// whenever one ends. Returns the round left running.
    fn play_randomly(&self, data: &GameData, length: Tick) -> Scene {
        let mut rng = GameRng::seed_from_u64(self.seed);
        let mut round = Round::new(&self.level, data, self.players, 0);
        let mut controls = vec![Control::default(); self.players];
        for _ in 0..length {
            change_some_controls(&mut controls, &mut rng);
            round.tick(&controls);
            self.assert_balls_are_on_ground_and_not_too_fast(&round.world);
            self.assert_no_overtime(&round);
            if round.is_over() {
                round = Round::new(&self.level, data, self.players, rng.random());
            }
        }
        Scene::from_round(round)
    }

    fn assert_balls_are_on_ground_and_not_too_fast(&self, world: &World) {
        /// The world's limit, in tiles a second.
        const SPEED_LIMIT: f32 = 60.0;
        const TOLERANCE: f32 = 1.0;
        let name = &self.level.name;
        for ball in world.balls_on_board() {
            let tile = world.board().tile(ball.cell());
            // A bumper is round, so a ball can be in a corner of its tile.
            let can_hold_a_ball = tile.is_ground() || tile == Tile::Bumper;
            assert!(can_hold_a_ball, "{name}: a ball is at {:?}", ball.pos);
            let speed = ball.vel.norm();
            assert!(
                speed <= SPEED_LIMIT + TOLERANCE,
                "{name}: a ball's speed is {speed}"
            );
        }
    }

    /// Checks that the round is over if it has reached its mode's time limit.
    fn assert_no_overtime(&self, round: &Round) {
        if let Some(deadline) = deadline(self.level.mode)
            && round.seconds() >= deadline
        {
            let name = &self.level.name;
            assert!(round.is_over(), "{name}: still running at {deadline} s");
        }
    }

    /// Has human-like autopilots play for every player, until the game ends or they get stuck.
    fn autopilot_to_the_end(&self, scene: Scene) -> Round {
        let mut run = AutopilotRun::new(scene.round, human_like_skill(), 0);
        while !run.is_over() {
            run.tick();
            self.assert_no_overtime(&run.round);
        }
        run.round
    }

    /// Has autopilots of this `skill` play for every player, until the game ends or runs too
    /// long. Before each tick, it removes the balls that `unwanted` lists.
    fn autopilot_to_the_end_removing(
        &self,
        scene: &mut Scene,
        skill: Skill,
        unwanted: fn(&Scene) -> Vec<BallId>,
    ) {
        /// Longer than any deadline, and several times what any campaign level takes.
        const PATIENCE_SECONDS: f32 = 600.0;
        let mut autopilots = scene.round.autopilots(skill, 0);
        while !scene.round.is_over() && scene.seconds() < PATIENCE_SECONDS {
            for ball in unwanted(scene) {
                scene.withdraw(ball);
            }
            let controls = scene.round.controls_from(&mut autopilots);
            scene.tick_all(&controls);
            self.assert_no_overtime(&scene.round);
        }
    }
}

/// Every player but the first. Tests remove them because several autopilots undo each other's paint
/// on puzzles, and block each other in dead ends.
fn other_players(scene: &Scene) -> Vec<BallId> {
    let mut players = scene.round.seats.clone();
    players.retain(|&ball| ball != PLAYER);
    players
}

/// Every ball on the board that is not on the first player's side. Tests remove them so that a lost
/// fight cannot cause a failure.
fn all_opponents(scene: &Scene) -> Vec<BallId> {
    let players_side = scene.player().side;
    let balls = scene.world().balls_on_board();
    balls
        .filter(|ball| ball.side != players_side)
        .map(|ball| ball.id)
        .collect()
}

#[test]
fn a_million_ticks_of_random_play_leave_every_ball_on_ground_and_no_game_past_its_deadline() {
    let soak_cases = soak_cases(ModeKind::iter().flat_map(built_in_levels));
    let ticks_each = 1_000_000usize.div_ceil(soak_cases.len()) as Tick;
    soak_cases.into_par_iter().for_each(|case| {
        let scene = case.play_randomly(&GAME_DATA, ticks_each);
        // Several autopilots undo each other's paint on a puzzle level.
        if case.players == 1 || !case.level.paint.is_puzzle() {
            let round = case.autopilot_to_the_end(scene);
            assert!(round.is_over(), "{}: stuck", case.level.name);
        }
    });
}

/// Short enough that every mode has time left afterwards.
const RANDOM_PLAY_SECONDS: f32 = 60.0;

#[test]
fn after_random_play_one_player_can_still_finish_a_campaign_board() {
    // With lives to spare, only a board that cannot be finished fails the test.
    let data = data_with("rules.toml", "lives = 99");
    let soak_cases = soak_cases(built_in_levels(ModeKind::Campaign));
    soak_cases.into_par_iter().for_each(|case| {
        let mut scene = case.play_randomly(&data, ticks(RANDOM_PLAY_SECONDS));
        // The first player carries on alone against the enemies.
        case.autopilot_to_the_end_removing(&mut scene, human_like_skill(), other_players);
        assert_eq!(scene.outcome(), Outcome::Won, "{}", case.level.name);
    });
}

/// Whether `side` has painted a tile since the scene's log began.
fn has_painted(scene: &Scene, side: Side) -> bool {
    saw!(scene, Painted { paint, .. } if paint == Paint::Finished(side))
}

#[test]
fn after_random_play_every_side_in_turf_can_still_paint() {
    for case in soak_cases(built_in_levels(ModeKind::Turf)) {
        let mut scene = case.play_randomly(&GAME_DATA, ticks(RANDOM_PLAY_SECONDS));
        let mut autopilots = scene.round.autopilots(human_like_skill(), 0);
        for _ in 0..ticks(10.0) {
            let controls = scene.round.controls_from(&mut autopilots);
            scene.tick_all(&controls);
        }

        let name = &case.level.name;
        // Turf always has four sides, since rivals fill the empty seats.
        for side in (0..4).map(Side::Team) {
            assert!(
                has_painted(&scene, side),
                "{name}: {side:?} painted nothing"
            );
        }
    }
}

#[test]
fn after_random_play_everyone_still_in_a_raid_can_get_out() {
    for case in soak_cases(built_in_levels(ModeKind::Raid)) {
        let mut scene = case.play_randomly(&GAME_DATA, ticks(RANDOM_PLAY_SECONDS));
        let mut still_inside = scene.round.seats.clone();
        still_inside.retain(|&player| scene.ball(player).on_board());
        case.autopilot_to_the_end_removing(&mut scene, expert_skill(), all_opponents);

        let name = &case.level.name;
        for player in still_inside {
            let got_out = saw!(scene, Left { ball, .. } if ball == player);
            assert!(got_out, "{name}: ball {player:?} never got out");
        }
        assert_eq!(scene.outcome(), Outcome::Won, "{name}");
    }
}

#[test]
fn after_random_play_every_well_in_conquest_can_still_be_taken() {
    for case in soak_cases(built_in_levels(ModeKind::Conquest)) {
        let mut scene = case.play_randomly(&GAME_DATA, ticks(RANDOM_PLAY_SECONDS));
        case.autopilot_to_the_end_removing(&mut scene, expert_skill(), all_opponents);

        // Only holding every well ends a match early.
        let name = &case.level.name;
        let ended_early = scene.seconds() < GAME_DATA.conquest.rules.seconds;
        assert!(ended_early, "{name}: a well was never taken");
        let leader = &scene.round.status().standings[0];
        assert_eq!(leader.side, scene.player().side, "{name}");
    }
}
