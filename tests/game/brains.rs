//! How a brain's rows become an enemy's actions.

use rolly::level::Level;
use rolly::sim::{BallId, Control, Tick};
use rolly::text::Source;
use rolly::tuning::Action;

use crate::scene::*;

const ENEMY: BallId = BallId(1);

/// A hunter thinks ten times a second.
const TICKS_A_DECISION: Tick = 12;

/// A level with one motionless enemy, four tiles from the player. `rows` are the CSV rows of its
/// brain, and `legend` is added to its legend entry.
fn level_with_brain(rows: &str, legend: &str) -> Level {
    let map = room(9, 9, &[(1, 1, 'P'), (5, 1, 'H')]);
    let legend = format!("[legend.H]\nbrain = 'own'\n{NO_MOVE_NO_ATTACK}\n{legend}");
    let source = Source::new("a.toml", &level_text(&map, &legend));
    let sheet = format!("action,rank,weight,input,curve,a,commit\n{rows}");
    let sibling_files = |name: &str| match name {
        "own.csv" => Some(Ok(Source::new(name, &sheet))),
        _ => None,
    };
    GAME_DATA.playable_level(&source, &sibling_files).unwrap()
}

/// The action that an enemy with these brain `rows` and `legend` lines takes at each of its first
/// `count` decisions.
fn decisions(rows: &str, legend: &str, count: usize) -> Vec<Action> {
    let mut scene = Scene::from_level(&level_with_brain(rows, legend));
    let mut actions = Vec::new();
    for _ in 0..count {
        for _ in 0..TICKS_A_DECISION {
            scene.tick(Control::default());
        }
        actions.push(scene.action(ENEMY));
    }
    actions
}

fn share_of(wanted: Action, actions: &[Action]) -> f32 {
    let count = actions.iter().filter(|&&action| action == wanted).count();
    count as f32 / actions.len() as f32
}

#[test]
fn a_brain_picks_by_weight_among_the_rows_of_the_highest_rank_that_scores() {
    // The columns start: action, rank, weight. The first three rows score nothing: two have no
    // positive weight, and the player is 4 tiles away. So rank 2 wins, and its weights add up to 8.
    let rows = "\
flee,9,0
mate,8,-1
hunt,7,1,player_distance,below,2
rest,2,1
guard,2,2
wander,2,5
meander,1,99";
    let actions = decisions(rows, "", 4000);
    assert_f32_near(share_of(Action::Rest, &actions), 1.0 / 8.0, 0.025);
    assert_f32_near(share_of(Action::Guard, &actions), 2.0 / 8.0, 0.025);
    assert_f32_near(share_of(Action::Wander, &actions), 5.0 / 8.0, 0.025);
}

#[test]
fn an_action_is_held_for_its_commit_time() {
    /// The last column commits both rows for one second, which is ten decisions.
    const DECISIONS_HELD: usize = 10;
    let actions = decisions("rest,1,1,,,,1\nguard,1,1,,,,1", "", 400);
    let streak_lengths: Vec<usize> = actions
        .chunk_by(|earlier, later| earlier == later)
        .map(|streak| streak.len())
        .collect();
    // The action must change often enough for the check below to mean something.
    assert!(streak_lengths.len() > 9, "{streak_lengths:?}");

    // The first and last streaks are cut short by the ends of the test.
    for length in &streak_lengths[1..streak_lengths.len() - 1] {
        assert!(length.is_multiple_of(DECISIONS_HELD), "{streak_lengths:?}");
    }
}

#[test]
fn a_weight_can_name_a_knob_of_the_personality() {
    // The weight of `flee` is `caution`, a number that is 0 unless the personality sets it.
    let rows = "flee,2,caution\nrest,1";
    assert_eq!(decisions(rows, "personality = 'Timid'", 1), [Action::Flee]);
    assert_eq!(decisions(rows, "", 1), [Action::Rest]);
}
