//! Imports point down, and the lower layers know nothing of devices, files or particular modes.

use std::path::Path;

use rolly::level::ModeKind;
use rolly::storage::files_under;
use strum::IntoEnumIterator;

/// From the top down.
const LAYERS: [&[&str]; 7] = [
    &["cli"],
    &["app", "screen"],
    &["audio", "input", "render", "storage", "ui"],
    &["replay", "round"],
    &["ai", "mode"],
    &["sim"],
    &["grid", "level", "text", "tuning"],
];
const ROUND: usize = 3;

fn layer(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|modules| modules.contains(&module))
        .unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

/// Each source file's module, path and text.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: &Path| {
        let module = Path::new(path.strip_prefix(&root).ok()?.iter().next()?)
            .file_stem()?
            .to_str()?
            .to_owned();
        (!["lib", "main"].contains(&module.as_str())).then(|| {
            (
                module,
                path.display().to_string(),
                std::fs::read_to_string(path).unwrap(),
            )
        })
    };
    files_under(&root)
        .iter()
        .filter_map(|path| read(path))
        .collect()
}

#[test]
fn imports_point_down() {
    assert!(sources().len() > 50);
    for (module, path, text) in sources() {
        for import in text
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|c: char| !c.is_alphabetic()).next().unwrap())
        {
            assert!(layer(import) >= layer(&module), "{path} imports {import}");
        }
    }
}

#[test]
fn from_the_round_down_there_is_no_device_clock_file_or_unordered_map() {
    for (module, path, text) in sources() {
        let below = [
            "ggez",
            "gilrs",
            "kira",
            "std::fs",
            "std::time",
            "std::env",
            "HashMap",
            "HashSet",
            ".sin()",
            ".cos()",
            ".exp()",
        ];
        assert!(
            layer(&module) < ROUND || !below.iter().any(|word| text.contains(word)),
            "{path}"
        );
        assert_eq!(
            text.contains("rapier2d"),
            path.ends_with("physics.rs"),
            "{path}"
        );
    }
}

#[test]
fn no_modes_name_appears_in_the_world_or_the_brains() {
    for (_, path, text) in sources()
        .into_iter()
        .filter(|(module, ..)| ["sim", "ai"].contains(&module.as_str()))
    {
        assert!(
            !ModeKind::iter().any(|mode| text.to_lowercase().contains(&mode.to_string())),
            "{path}"
        );
    }
}
