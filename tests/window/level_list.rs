//! The list of levels, by pad.

use crate::rig::Rig;
use crate::rig::pad::PadButton::{A, RightStickClick};
use crate::rig::pad::{Pad, Trigger};

const SWITCH_FILE: &str = "data/rolly/resources/own-rules-are-off.txt";

#[test]
fn a_pad_switches_own_rules_off_and_on_and_leaps_ten_pages() {
    /// The first level on the eleventh page, after the campaign's six pages.
    const LEVEL_ON_PAGE_11: usize = 24;
    let mut rig = Rig::new();
    rig.write_file("data/rolly/resources/rules.toml", "lives = 9");
    // Every other level has a tile that rolling right does not reach.
    for number in 0..40 {
        let second_row = if number == LEVEL_ON_PAGE_11 {
            ""
        } else {
            "#.###\n"
        };
        let level = format!("map = '''\n#####\n#P..#\n{second_row}#####'''");
        rig.write_file(&format!("data/rolly/levels/{number:02}.toml"), &level);
    }
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();

    rig.tap_buttons(&[A, RightStickClick]);
    assert!(rig.file_exists(SWITCH_FILE));
    rig.tap_buttons(&[RightStickClick]);
    assert!(!rig.file_exists(SWITCH_FILE));

    // Do not wait for the game in between, or the trigger would repeat.
    rig.driver_step(&format!("trigger {} {} 1", Pad::One, Trigger::Right));
    rig.pull_trigger(Pad::One, Trigger::Right, 0.0);
    rig.tap_buttons(&[A]);
    rig.push_stick(Pad::One, 1.0, 0.0);
    rig.wait_for_file_to_contain("data/rolly/progress.json", "ticks");
}
