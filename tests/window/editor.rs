//! The editor from end to end.

use std::fs;

use crate::rig::Rig;

const WARNING: u32 = 0xff6474;

const LEVEL: &str = "# Keep me.
name = 'Mine'
map = '''
#########
#P......#
#.......#
#.......#
#########
'''
";

fn editing() -> Rig {
    let mut rig = Rig::new("edit mine.toml", &[("mine.toml", LEVEL)]);
    rig.run("plug 1").start();
    rig
}

impl Rig {
    #[track_caller]
    fn file_becomes(&mut self, expected: &str) -> &mut Rig {
        self.until(expected, |rig| rig.read("mine.toml") == expected)
    }

    fn has_spare(&self) -> bool {
        fs::read_dir(self.path("data/rolly/unsaved")).is_ok_and(|files| {
            files
                .flatten()
                .any(|it| it.path().extension() == Some("toml".as_ref()))
        })
    }
}

#[test]
fn the_mouse_and_keyboard_draw_undo_mark_problems_and_save() {
    let mut rig = editing();
    // The middle of the board, and one tile to its right, with the mirror on.
    rig.keys("m").run(
        "x mousemove 716 345; wait 0.2; x mousedown 1; wait 0.2; x mousemove 785 345; wait 0.3; x mouseup 1",
    );
    let drawn = LEVEL.replacen("#.......#", "#..###..#", 1);
    rig.keys("ctrl+s").file_becomes(&drawn);
    rig.keys("ctrl+z ctrl+s")
        .file_becomes(LEVEL)
        .keys("ctrl+y ctrl+s")
        .file_becomes(&drawn);

    assert!(rig.pixels_of(WARNING) < 100);
    rig.keys("m m m 2 Up")
        .run("x keydown space; wait 0.2")
        .keys("Down Down")
        .run("x keyup space");
    rig.until("the cut-off tiles marked", |rig| {
        rig.pixels_of(WARNING) > 1500
    })
    .keys("ctrl+s");
    rig.file_becomes(
        &drawn
            .replace("P......", "P...#..")
            .replace("#.......#", "#....#..#"),
    );
    assert!(
        rig.run("kill").start().pixels_of(WARNING) > 1500,
        "an unfinished level opens again"
    );
}

#[test]
fn a_pad_alone_makes_names_tunes_tests_and_saves_a_new_level() {
    let mut rig = Rig::new("edit mine.toml", &[]);
    rig.run("plug 1")
        .start()
        .taps("RIGHT RIGHT LB LB LB LB LB LB LB LB A");
    // Tune the hunter's aim, then rename the level.
    rig.taps("START UP UP A DOWN RIGHT B START DOWN DOWN DOWN DOWN A A X X RIGHT A START B");
    let painted = |rig: &mut Rig| rig.pixels_of(0xffb52e);
    let before = painted(&mut rig);
    rig.taps("BACK")
        .run("stick 1 0.3 -1")
        .until("test play", |rig| painted(rig) > before + 4000)
        .run("stick 1 0 0");
    assert_eq!(rig.read("mine.toml"), "");

    rig.taps("BACK START DOWN A")
        .until("the save", |rig| rig.read("mine.toml").contains("#.P.H..."));
    let saved = rig.read("mine.toml");
    assert!(
        saved.contains("name = \"UntitlB\"")
            && saved.ends_with("[legend.H]\naim = \"intercept\"\n"),
        "{saved}"
    );
}

#[test]
fn unsaved_work_survives_a_kill_and_leaving_asks() {
    let mut rig = editing();
    rig.taps("DOWN RIGHT A")
        .until("the spare copy", |rig| rig.has_spare())
        .run("kill")
        .start();
    rig.taps("A START UP A");
    assert_eq!(rig.read("mine.toml"), LEVEL);
    rig.taps("A")
        .file_becomes(&LEVEL.replacen("#.......#", "#.#.....#", 1));
    assert!(!rig.has_spare());
}

#[test]
fn a_change_from_outside_reloads_or_asks_and_a_failed_save_keeps_the_work() {
    let mut rig = editing();
    let theirs = LEVEL.replace("Keep me", "Theirs");
    rig.write("mine.toml", &theirs);
    rig.run("wait 1")
        .taps("RIGHT A")
        .keys("ctrl+s")
        .file_becomes(&theirs.replace("P.", "P#"));

    rig.taps("RIGHT A").write("mine.toml", LEVEL);
    assert_eq!(
        rig.run("wait 1").keys("ctrl+s").read("mine.toml"),
        LEVEL,
        "it asks before either side is lost"
    );
    rig.taps("A").run("sh chmod a-w mine.toml").keys("ctrl+s");
    rig.until("the failure", |rig| {
        rig.read("stderr").contains("Could not save") && rig.pixels_of(WARNING) > 100
    });
    rig.run("sh chmod u+w mine.toml")
        .keys("ctrl+s")
        .file_becomes(&theirs.replace("P..", "P##"));
}

#[test]
fn editing_a_built_in_level_makes_a_copy() {
    let mut rig = Rig::new("edit first-coat", &[]);
    assert_eq!(
        rig.start().read("data/rolly/levels/my-first-coat.toml"),
        include_str!("../../levels/campaign/1-1-first-coat.toml")
    );
}

#[test]
fn one_key_has_the_autopilot_rate_the_level() {
    const HOTTEST: u32 = 0xf8f0c4;
    let mut rig = editing();
    assert_eq!(rig.pixels_of(HOTTEST) / 500, 0);
    rig.keys("h")
        .until("the heat map", |rig| rig.pixels_of(HOTTEST) > 2000);
}
