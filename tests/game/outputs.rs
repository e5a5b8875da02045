//! `--trace`, `--record`, `--heatmap` and `--sound` never cost anyone a file.

use std::fs;

use crate::scene::level_text;
use crate::support::home::{FAILURE, Home, PROGRESS, SETTINGS};

const ROOM: &str = "
########
#P.....#
#.....H#
########
";

/// Each command that writes a file, up to the file's name.
const WRITERS: [&str; 5] = [
    "sim mine --seconds 1 --stick go.txt --trace",
    "sim mine --seconds 1 --stick go.txt --record",
    "sim mine --seconds 1 --runs 1 --heatmap",
    "replay a.rolly --sound",
    "play mine --trace",
];
/// Those that need no window.
const HEADLESS_WRITERS: &[&str] = WRITERS.split_last().unwrap().1;

const LEVEL: &str = "data/rolly/levels/mine.toml";
const BRAIN: &str = "data/rolly/levels/own.csv";
const RESOURCE: &str = "data/rolly/resources/rules.toml";
const BEST_RUN: &str = "data/rolly/replays/04cb0291bc2682bb-normal-1-227.rolly";

/// A home with one of everything that a command reads or that the game keeps.
fn furnished_home() -> Home {
    let home = Home::new();
    home.write(LEVEL, level_text(ROOM, "[legend.H]\nbrain = 'own'"));
    home.write(BRAIN, "action,rank\nrest,1");
    home.write(RESOURCE, "lives = 9");
    home.write(PROGRESS, r#"{"format": 1, "records": {}}"#);
    home.write(&format!("{PROGRESS}.spare"), "{}");
    home.write(BEST_RUN, "the best run");
    home.write("go.txt", "seconds,x,y\n0,0.1,0");
    home.write("elsewhere/other.TOML", "another level");
    home.write("elsewhere/sheet.Csv", "another sheet");
    home.json("sim mine --seconds 0.1 --record a.rolly");
    home
}

/// Checks that `rolly` fails, saying `cause`, and leaves everything in `home` as it was.
#[track_caller]
fn assert_refused(home: &Home, arguments: &str, cause: &str) {
    let before = home.snapshot();
    let ran = home.run(arguments);
    ran.assert_fails(FAILURE, cause);
    assert_eq!(ran.out, "", "{arguments} ran first");
    assert!(home.snapshot() == before, "{arguments} changed a file");
}

#[test]
fn no_output_replaces_a_level_a_brain_a_resource_or_a_save() {
    let home = furnished_home();
    let spare = format!("{PROGRESS}.spare");
    for writer in WRITERS {
        for path in [
            LEVEL,
            BRAIN,
            RESOURCE,
            PROGRESS,
            &spare,
            BEST_RUN,
            "elsewhere/other.TOML",
            "data/../elsewhere/sheet.Csv",
        ] {
            assert_refused(&home, &format!("{writer} {path}"), "would be overwritten");
        }
    }
    // There are no settings yet, and a replay would be taken for damaged ones.
    let arguments = format!("sim mine --record {SETTINGS}");
    assert_refused(&home, &arguments, "would be overwritten");
}

#[test]
fn no_output_replaces_an_input_whatever_it_is_called() {
    let home = furnished_home();
    home.write("level.txt", level_text(ROOM, ""));
    for arguments in [
        "sim mine --stick go.txt --trace ./go.txt",
        "sim level.txt --record level.txt",
        "sim level.txt --runs 1 --heatmap level.txt",
        "play level.txt --trace level.txt",
        "replay a.rolly --sound a.rolly",
    ] {
        assert_refused(&home, arguments, "would be overwritten");
    }
}

#[test]
fn a_hard_link_to_an_input_is_that_input() {
    let home = furnished_home();
    for path in [LEVEL, BRAIN, RESOURCE, PROGRESS] {
        fs::hard_link(home.path(path), home.path("link")).unwrap();
        for writer in WRITERS {
            assert_refused(&home, &format!("{writer} link"), "would be overwritten");
        }
        fs::remove_file(home.path("link")).unwrap();
    }
}

#[test]
fn an_output_leaves_alone_the_other_names_of_the_file_that_it_replaces() {
    let home = furnished_home();
    for writer in HEADLESS_WRITERS {
        fs::hard_link(home.path("elsewhere/other.TOML"), home.path("link")).unwrap();
        home.run(&format!("{writer} link")).assert_succeeds();
        assert_eq!(home.read("elsewhere/other.TOML"), "another level");
        fs::remove_file(home.path("link")).unwrap();
    }
}

#[test]
fn two_outputs_cannot_share_a_path() {
    let home = furnished_home();
    home.write("old", "an older trace");
    for paths in [
        "x --record x",
        "x --record ./x",
        "x --record x/y",
        "old --record old",
    ] {
        assert_refused(&home, &format!("sim mine --trace {paths}"), "each other");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let home = furnished_home();
    home.write("locked", "older");
    let mut permissions = fs::metadata(home.path("locked")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(home.path("locked"), permissions).unwrap();
    for writer in WRITERS {
        assert_refused(&home, &format!("{writer} elsewhere"), "it is a folder");
        assert_refused(&home, &format!("{writer} new/"), "it is a folder");
        assert_refused(&home, &format!("{writer} locked"), "read-only");
        assert_refused(
            &home,
            &format!("{writer} go.txt/x"),
            "cannot write go.txt/x",
        );
    }
    assert_refused(&home, "sim mine --trace new/x", "folder does not exist");
}

#[test]
fn a_command_that_fails_leaves_its_older_outputs() {
    let home = furnished_home();
    home.write("older", "an older trace");
    assert_refused(&home, "sim mine --trace older --record elsewhere", "folder");
    assert_refused(&home, "sim mine --trace older --stick missing", "missing");
    if cfg!(target_os = "linux") {
        assert_refused(&home, "play mine --trace older", "no display");
    }
}

#[test]
fn an_output_replaces_an_older_one_and_leaves_nothing_else() {
    let home = furnished_home();
    for writer in HEADLESS_WRITERS {
        home.run(&format!("{writer} first")).assert_succeeds();
        // Longer than any of the outputs.
        home.write("second", vec![b'x'; 1 << 20]);
        let files_before = home.snapshot().len();
        home.run(&format!("{writer} second")).assert_succeeds();
        assert!(home.read_bytes("second") == home.read_bytes("first"));
        assert_eq!(home.snapshot().len(), files_before, "{writer}");
    }
}

#[test]
fn a_replay_can_be_recorded_into_a_new_folder_or_again_among_the_best_runs() {
    let home = furnished_home();
    let own = "data/rolly/replays/my-run.rolly";
    for path in ["new/folder/a.rolly", own, own] {
        home.json(&format!("sim mine --seconds 1 --record {path}"));
        home.run(&format!("replay {path} --verify"))
            .assert_succeeds();
    }
}

#[cfg(unix)]
mod links_and_pipes {
    use std::fs::File;
    use std::io::Read;
    use std::os::unix::fs::{FileTypeExt, symlink};
    use std::process::Command;
    use std::thread::{self, JoinHandle};

    use super::*;
    use crate::scene::assert_says;
    use crate::support::home::Ran;

    /// Makes the FIFO `pipe`, and a reader that leaves after `limit` bytes and returns them.
    fn pipe_with_reader(home: &Home, limit: u64) -> JoinHandle<Vec<u8>> {
        let path = home.path("pipe");
        if !path.exists() {
            let status = Command::new("mkfifo").arg(&path).status().unwrap();
            assert!(status.success());
        }
        thread::spawn(move || {
            let mut bytes = Vec::new();
            let pipe = File::open(path).unwrap();
            pipe.take(limit).read_to_end(&mut bytes).unwrap();
            bytes
        })
    }

    #[test]
    fn a_symbolic_link_is_judged_by_where_it_leads() {
        let home = furnished_home();
        symlink("elsewhere/other.TOML", home.path("to-level")).unwrap();
        symlink(PROGRESS, home.path("to-save")).unwrap();
        symlink("loop", home.path("loop")).unwrap();
        for writer in WRITERS {
            assert_refused(&home, &format!("{writer} to-level"), "would be overwritten");
            assert_refused(&home, &format!("{writer} to-save"), "would be overwritten");
            assert_refused(&home, &format!("{writer} loop"), "cannot write loop");
        }
    }

    #[test]
    fn a_link_to_a_file_that_is_yet_to_be_is_that_file() {
        let home = furnished_home();
        symlink("x", home.path("to-x")).unwrap();
        assert_refused(&home, "sim mine --trace x --record to-x", "each other");

        home.json("sim mine --seconds 1 --record to-x");
        assert!(home.path("to-x").is_symlink());
        home.run("replay x --verify").assert_succeeds();
    }

    #[test]
    fn a_pipe_is_written_through() {
        let home = furnished_home();
        for writer in HEADLESS_WRITERS {
            home.run(&format!("{writer} file")).assert_succeeds();
            let reader = pipe_with_reader(&home, u64::MAX);
            home.run(&format!("{writer} pipe")).assert_succeeds();
            let node = fs::metadata(home.path("pipe")).unwrap();
            assert!(node.file_type().is_fifo(), "{writer}");
            assert!(
                reader.join().unwrap() == home.read_bytes("file"),
                "{writer}"
            );
        }
    }

    /// Its trace is many times what a pipe holds.
    const LONG_GAME: &str = "sim mine --seconds 30";

    #[test]
    fn a_trace_whose_reader_leaves_does_not_cut_the_replay_short() {
        let home = furnished_home();
        let whole = home.run(&format!("{LONG_GAME} --record whole"));
        pipe_with_reader(&home, 1);
        let ran = home.run(&format!("{LONG_GAME} --record cut --trace pipe"));
        ran.assert_succeeds();
        assert_says(&ran.err, "the trace is cut short");
        assert_eq!(ran.out, whole.out);
        assert!(home.read_bytes("cut") == home.read_bytes("whole"));
    }

    #[test]
    fn a_trace_to_standard_output_ends_quietly_when_its_reader_leaves() {
        let home = furnished_home();
        for record in ["", "--record b.rolly"] {
            pipe_with_reader(&home, 1);
            let pipe = File::create(home.path("pipe")).unwrap();
            let mut command = home.command(&format!("{LONG_GAME} --trace pipe {record}"));
            let ran = Ran::of(command.stdout(pipe));
            ran.assert_succeeds();
            assert_eq!(ran.err, "");
        }
        assert_says(&home.run("replay b.rolly --verify").out, "3600 ticks");
    }

    #[test]
    fn a_trace_to_the_file_of_standard_output_comes_before_the_result() {
        let home = furnished_home();
        let apart = home.run("sim mine --seconds 1 --trace apart");
        let both = File::create(home.path("both")).unwrap();
        let mut command = home.command("sim mine --seconds 1 --trace both");
        Ran::of(command.stdout(both)).assert_succeeds();
        assert!(home.read("both") == home.read("apart") + &apart.out);
    }

    #[test]
    fn a_sound_whose_reader_leaves_is_a_failure() {
        let home = furnished_home();
        pipe_with_reader(&home, 1);
        let ran = home.run("replay a.rolly --sound pipe");
        ran.assert_fails(FAILURE, "cannot write pipe");
    }
}

#[test]
fn no_output_replaces_a_replay_or_a_picture_with_another_kind_of_file() {
    let home = furnished_home();
    home.json("sim mine --seconds 1 --runs 1 --heatmap a.png");
    let [trace, record, heatmap, sound, _] = WRITERS;
    for writer in [trace, heatmap] {
        assert_refused(&home, &format!("{writer} a.rolly"), "it is a replay");
    }
    for writer in [trace, record, sound] {
        assert_refused(&home, &format!("{writer} a.png"), "it is a picture");
    }
    home.run(&format!("{record} a.rolly")).assert_succeeds();
    home.run(&format!("{heatmap} a.png")).assert_succeeds();
}

#[test]
fn no_output_goes_among_the_resources_or_the_editors_spare_copies() {
    let home = furnished_home();
    for path in ["resources/balls.toml", "unsaved/x"] {
        let arguments = format!("sim mine --record data/rolly/{path}");
        assert_refused(&home, &arguments, "the game reads what is in");
    }
}
