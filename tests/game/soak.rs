//! Rough treatment: random play on every level, odd save files, and kills in the middle of saving.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use rolly::ai::GameRng;
use rolly::grid::heading;
use rolly::level::ModeKind;
use rolly::round::{AutopilotRun, Round};
use rolly::sim::Control;
use rolly::storage::{Folders, Record};
use rolly::tuning::Difficulty;
use strum::IntoEnumIterator;

use crate::campaign::levels;
use crate::command_line::Home;
use crate::level_files::CLEAN;
use crate::replays::{odd_value, replace_value};
use crate::saves::key_at;
use crate::scene::*;

#[test]
fn a_million_ticks_of_random_play_leave_every_ball_in_its_place_and_every_game_able_to_end() {
    let levels: Vec<_> = ModeKind::iter().flat_map(levels).collect();
    levels.par_iter().enumerate().for_each(|(index, level)| {
        let (mut dice, players) = (
            GameRng::seed_from_u64(index as u64),
            1 + index % level.mode.seats(),
        );
        let (mut round, mut controls) = (
            Round::new(level, &TUNING, players, 0),
            vec![Control::default(); players],
        );
        for _ in 0..1_000_000usize.div_ceil(levels.len()) {
            if round.is_over() {
                round = Round::new(level, &TUNING, players, dice.random());
            }
            for control in controls
                .iter_mut()
                .filter(|_| dice.random_bool(0.04))
                .collect::<Vec<_>>()
            {
                let (stick, brake) = (
                    heading(dice.random_range(0.0..6.3)) * dice.random_range(0.0..1.2),
                    f32::from(dice.random_bool(0.1)),
                );
                *control = Control {
                    stick,
                    brake,
                    dash: dice.random_bool(0.3),
                    abilities: dice.random(),
                    ..Control::default()
                };
            }
            round.tick(&controls);
            for ball in round.world.on_board() {
                let sound =
                    ball.vel.norm() <= 61.0 && round.world.board.tile(ball.cell()).is_ground();
                let by_a_bumper =
                    round.world.board.tile(ball.cell()) == rolly::tuning::Tile::Bumper;
                assert!(
                    sound || by_a_bumper,
                    "{}: ball {} at {:?}",
                    level.name,
                    ball.id,
                    ball.pos
                );
            }
        }
        // Whatever that has left behind, one player who knows what to do can bring it to an end.
        if players == 1 || !level.paint.is_puzzle() {
            let mut trial = AutopilotRun::new(round, TUNING.skill("human").unwrap(), 0);
            while !trial.is_over() {
                trial.tick();
            }
            assert!(trial.round.is_over(), "{}", level.name);
        }
    });
}

#[test]
fn no_save_or_settings_file_makes_the_reader_panic_or_gets_lost() {
    let samples = [
        include_str!("../fixtures/format-1/progress.json"),
        include_str!("../fixtures/format-1/settings.json"),
    ];
    proptest!(seeded(120), |(which in 0..2usize, mut index in 1..22usize, with in odd_value())| {
        let (home, mut json) = (Home::new(), serde_json::from_str(samples[which]).unwrap());
        replace_value(&mut json, &mut index, &with);
        let (name, folders) = (["data/rolly/progress.json", "config/rolly/settings.json"][which], Folders::within(&home.path("")));
        let text = json.to_string();
        home.write(name, &text);
        folders.progress();
        prop_assert!((0.0..=0.5).contains(&folders.settings().dead_zone));
        let aside = format!("{name}.damaged-1");
        prop_assert!(home.read(name) == text || home.read(&aside) == text);
    });
}

/// The test runs itself as the process to be killed. That saves ever better times, and reports each.
#[test]
fn a_hundred_kills_while_saving_lose_nothing() {
    const CHILD: &str = "ROLLY_TEST_SAVE_INTO";
    let key = key_at(CLEAN, Difficulty::Normal);
    if let Some(folder) = std::env::var_os(CHILD) {
        let mut progress = Folders::within(folder.as_ref()).progress();
        for ticks in (0..progress.best(&key).map_or(1_000_000, |best| best.ticks)).rev() {
            progress.change(|it| {
                it.offer(
                    &key,
                    Record {
                        slowed: false,
                        ticks,
                    },
                )
            });
            println!("saved {ticks}");
        }
    }
    let home = Home::new();
    for kill in 0..100 {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child
            .args(["a_hundred_kills", "--nocapture"])
            .env(CHILD, home.path(""))
            .stdout(Stdio::piped());
        let mut child = child.spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let mut saved = lines.filter_map(|line| line.rsplit_once("saved ")?.1.parse::<u32>().ok());
        let first = saved.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(kill * 53));
        child.kill().and_then(|()| child.wait()).unwrap();
        let progress = Folders::within(&home.path("")).progress();
        assert!(
            progress.messages.is_empty()
                && progress.best(&key).unwrap().ticks <= saved.last().unwrap_or(first)
        );
    }
}
