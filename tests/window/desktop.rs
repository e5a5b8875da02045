//! The window among others: resting, hiding, keyboard layouts, the desktop's keys, and sound.

use std::fs;
use std::path::{Path, PathBuf};

use crate::rig::pad::Pad;
use crate::rig::picture::{ACCENT_COLOUR, Picture, WARNING_COLOUR};
use crate::rig::{Rig, TRACE_FILE};

const LEVEL_FILE: &str = "room.toml";
const ROOM_LEVEL: &str = "map = '''\nP....\n.....\n.....\n'''\n";
const SETTINGS_FILE: &str = "config/rolly/settings.json";

fn prepare(arguments: &[&str]) -> Rig {
    let rig = Rig::with_game_arguments(arguments);
    rig.write_file(LEVEL_FILE, ROOM_LEVEL);
    rig
}

fn play_room() -> Rig {
    let mut rig = prepare(&["play", LEVEL_FILE, "--trace", TRACE_FILE]);
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();
    rig.wait_until_playing();
    rig
}

fn edit_room() -> Rig {
    let mut rig = prepare(&["edit", LEVEL_FILE]);
    rig.launch_program();
    rig
}

/// Uses only steps that ask the game for no frame, so that it has to wake by itself.
#[test]
fn a_paused_game_shows_no_frames_yet_heeds_files_keys_and_pads() {
    let mut rig = play_room();
    for resume in ["x key Escape", "tap 1 START"] {
        rig.driver_step("x key Escape");
        rig.wait_for_rest();
        rig.driver_step(resume);
        rig.wait_until_playing();
    }

    rig.driver_step("x key Escape");
    rig.wait_for_rest();
    rig.write_file(LEVEL_FILE, "map = 'P?'");
    rig.wait_for_pixels("the problem", WARNING_COLOUR, 100);
}

#[test]
fn a_lobby_comes_to_rest_and_its_notice_goes() {
    let mut rig = Rig::new();
    rig.launch_program();
    rig.press_keys("Down Return Return");
    rig.wait_for_rest();
    let at_rest = rig.picture();

    rig.plug(&[Pad::One]);
    rig.wait_until("the notice to go", |rig| rig.picture() == at_rest);
}

#[test]
fn the_results_come_to_rest() {
    let mut rig = prepare(&["play", LEVEL_FILE]);
    rig.write_file(LEVEL_FILE, "map = '''\n#####\n#P..#\n#####'''");
    rig.launch_program();
    rig.hold_key("d");
    rig.wait_for_file_to_contain("data/rolly/progress.json", "ticks");
    rig.release_key("d");
    rig.wait_for_rest();
}

#[test]
fn the_title_rests_while_another_program_has_the_focus() {
    let mut rig = Rig::new();
    rig.launch_program();
    rig.take_focus_away();
    rig.wait_for_rest();
    let at_rest = rig.picture();

    rig.driver_step("focus");
    rig.wait_until("the demo to go on", |rig| rig.picture() != at_rest);
}

#[test]
fn a_game_that_is_covered_pauses_and_is_drawn_again_when_uncovered() {
    let mut rig = play_room();
    rig.driver_step("cover");
    rig.wait_for_rest();
    rig.driver_step("uncover");
    rig.wait_for_dialog("the pause menu");
    rig.press_keys("Escape");
    rig.wait_until_playing();
}

#[test]
fn shortcuts_work_on_a_russian_keyboard() {
    // X's numbers for the keys at the places of a US keyboard's Ctrl, X, S and Z.
    const ERASE: &str = "53";
    const SAVE: &str = "37+39";
    const UNDO: &str = "37+52";
    let mut rig = edit_room();
    set_layout(&mut rig, "ru");
    rig.press_keys(&format!("Right {ERASE} {SAVE}"));
    assert_ne!(rig.read_file(LEVEL_FILE), ROOM_LEVEL);
    rig.press_keys(&format!("{UNDO} {SAVE}"));
    assert_eq!(rig.read_file(LEVEL_FILE), ROOM_LEVEL);
}

#[track_caller]
fn set_layout(rig: &mut Rig, layout: &str) {
    rig.driver_step(&format!("sh setxkbmap {layout}"));
    rig.let_game_catch_up();
}

/// The editor's prompts include the key at the place of a US keyboard's Q.
#[test]
fn prompts_follow_the_layout_before_any_letter_is_pressed() {
    let mut rig = edit_room();
    let mut picture_with = |layout| -> Picture {
        set_layout(&mut rig, layout);
        rig.settled_picture()
    };
    let us = picture_with("us");
    assert!(picture_with("fr") != us, "AZERTY has an A there");
    assert!(picture_with("ru") == us, "it has the US marks too");
}

#[test]
fn alt_tab_into_the_editor_starts_no_test() {
    let mut rig = edit_room();
    let editor = rig.settled_picture();
    rig.press_keys("alt+Tab");
    rig.take_focus_away();
    rig.hold_key("Tab");
    rig.give_focus_back();
    // Long enough for the system to repeat the key.
    rig.let_time_pass(1.0);
    rig.release_key("Tab");
    assert!(rig.picture() == editor);

    rig.press_keys("Tab");
    assert!(rig.picture() != editor, "Tab itself does nothing");
}

#[test]
fn f11_and_alt_enter_save_the_full_screen_setting_and_confirm_nothing() {
    let mut rig = Rig::new();
    rig.launch_program();
    // Confirming would now quit.
    rig.press_keys("Up F11");
    rig.wait_for_file_to_contain(SETTINGS_FILE, "\"fullscreen\": true");
    rig.press_keys("alt+Return");
    rig.wait_for_file_to_contain(SETTINGS_FILE, "\"fullscreen\": false");
    assert!(!rig.has_quit());
}

#[test]
fn f11_keeps_a_meaning_that_the_player_has_given_it() {
    let mut rig = prepare(&["play", LEVEL_FILE, "--trace", TRACE_FILE]);
    let settings = r#"{"format": 1, "bindings": {"Dash": [{"Key": "F11"}]}}"#;
    rig.write_file(SETTINGS_FILE, settings);
    rig.launch_program();
    rig.hold_key("d");
    rig.press_keys("F11");
    rig.wait_until("a dash", |rig| rig.trace().dashes() == 1);
    assert_eq!(rig.read_file(SETTINGS_FILE), settings);
}

#[test]
fn the_window_has_an_icon_and_the_class_that_its_desktop_entry_names() {
    let entry = include_str!("../../packaging/rolly.desktop");
    let mut lines = entry.lines();
    let class = lines.find_map(|line| line.strip_prefix("StartupWMClass="));
    let mut rig = edit_room();
    rig.driver_step("sh xprop -name Rolly WM_CLASS _NET_WM_ICON > properties");
    let properties = rig.read_file("properties");
    assert!(properties.contains(&format!("\"{}\"", class.unwrap())));
    assert!(properties.contains("Icon (128 x 128)"), "{properties}");
}

#[test]
fn the_titles_board_fits_a_small_window_and_a_narrow_one() {
    /// Out of 255. Floors and walls have more blue than this, and the sky less.
    const BOARD_BLUE: u8 = 90;
    /// The stars at the window's edge cover fewer pixels than this.
    const MAX_STAR_PIXELS: usize = 20;
    let mut rig = Rig::new();
    rig.launch_program();
    for (width, height) in [(800, 600), (500, 1000)] {
        rig.resize_window(width, height);
        rig.let_time_pass(0.6);
        let picture = rig.picture();
        assert!(picture.pixels_of(ACCENT_COLOUR) > 0);
        let right_edge = (0..height).map(|y| picture.pixel(width - 1, y));
        let lit = right_edge.filter(|&[_, _, blue]| blue > BOARD_BLUE).count();
        assert!(lit < MAX_STAR_PIXELS, "{lit} at {width} × {height}");
    }
}

#[test]
fn music_comes_when_a_sound_device_does_and_alsa_prints_nothing() {
    /// A device that writes to a file, and so fails as it plays until the file's folder is there.
    const DEVICE: &str =
        "pcm.!default { type file; file \"speaker/out.raw\"; slave.pcm { type null } }";
    let mut rig = Rig::with_environment(&[("ALSA_CONFIG_PATH", "./alsa.conf")]);
    rig.write_file("alsa.conf", "");
    rig.launch_program();
    rig.write_file("alsa.conf", DEVICE);
    wait_for_sound_device_to_fail(&mut rig);

    fs::create_dir(rig.path("speaker")).unwrap();
    rig.wait_until("sound", |rig| {
        let samples = fs::read(rig.path("speaker/out.raw")).unwrap_or_default();
        samples.iter().any(|&byte| byte != 0)
    });
    let stderr = rig.stderr();
    assert_eq!(stderr.lines().find(|line| line.contains("ALSA")), None);
}

/// Waits for the game to start playing through a device, and then to give that device up.
#[track_caller]
fn wait_for_sound_device_to_fail(rig: &mut Rig) {
    let process = rig.process_folder();
    let mut first_thread = None;
    rig.wait_until("the sound device to open", |_| {
        first_thread = playing_thread(&process);
        first_thread.is_some()
    });
    rig.wait_until("the sound device to be given up", |_| {
        playing_thread(&process) != first_thread
    });
}

/// The kernel's folder for the thread that feeds a sound device, which cpal starts anew each time
/// that one is opened.
fn playing_thread(process: &Path) -> Option<PathBuf> {
    const THREAD_NAME: &str = "cpal_alsa_out";
    let threads = fs::read_dir(process.join("task")).unwrap();
    threads.flatten().map(|entry| entry.path()).find(|thread| {
        let name = fs::read_to_string(thread.join("comm")).unwrap_or_default();
        name.trim() == THREAD_NAME
    })
}
