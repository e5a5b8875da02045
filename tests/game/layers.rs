//! Imports point down, no two files import each other, and the lower layers know nothing of devices
//! or files.

use std::fs;
use std::path::{Path, PathBuf};

use rolly::storage::files_under;

/// The top-level modules in layers, from the top down. A module may not import a higher layer.
const LAYERS: [&[&str]; 7] = [
    &["cli"],
    &["app", "screen"],
    &["audio", "input", "render", "storage", "terminal", "ui"],
    &["replay", "round"],
    &["ai", "mode"],
    &["sim"],
    &["grid", "level", "text", "tuning"],
];

/// What would make a game depend on the machine that runs it.
const NOT_DETERMINISTIC: [&str; 17] = [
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
    ".tan()",
    ".ln()",
    ".powi(",
    ".powf(",
    ".atan2(",
    ".hypot(",
];

/// The index of a top-level module's layer, from 0 at the top.
fn depth_of(module: &str) -> usize {
    match LAYERS.iter().position(|layer| layer.contains(&module)) {
        Some(depth) => depth,
        None => panic!("`{module}` is in no layer"),
    }
}

struct SourceFile {
    /// Under `src/`.
    path: PathBuf,
    /// The top-level module that it is part of.
    module: String,
    text: String,
}

impl SourceFile {
    /// The identifier that follows each occurrence of `prefix` in the file.
    fn names_after<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        self.text
            .split(prefix)
            .skip(1)
            .filter_map(|rest| rest.split(is_outside_a_name).next())
    }

    /// The names by which other files of its folder can reach it: its own, and those of the types
    /// that it declares, which the folder's `mod.rs` may export again.
    fn importable_names(&self) -> Vec<&str> {
        let mut names = vec![self.path.file_stem().unwrap().to_str().unwrap()];
        for declaration in ["\npub struct ", "\npub enum ", "\npub trait "] {
            names.extend(self.names_after(declaration));
        }
        names
    }

    /// Whether `other` is in the same folder, and a `use` of that folder here names it or one of
    /// its types. Importing from `mod.rs` does not count, since that is the folder itself.
    fn imports_sibling(&self, other: &SourceFile) -> bool {
        let folder = self.path.parent().unwrap();
        if other.path.parent() != Some(folder)
            || other.path.ends_with("mod.rs")
            || other.path == self.path
        {
            return false;
        }
        let modules: Vec<&str> = folder.iter().map(|part| part.to_str().unwrap()).collect();
        let by_full_path = format!("\nuse crate::{}::", modules.join("::"));
        let names = other.importable_names();
        for prefix in ["\nuse super::", &by_full_path] {
            for rest in self.text.split(prefix).skip(1) {
                let (statement, _) = rest.split_once(';').unwrap();
                if statement
                    .split(is_outside_a_name)
                    .any(|word| names.contains(&word))
                {
                    return true;
                }
            }
        }
        false
    }
}

fn is_outside_a_name(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

/// Every Rust file under `src/`, except `lib.rs` and `main.rs`.
fn source_files() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    for full_path in files_under(&root) {
        let path = full_path.strip_prefix(&root).unwrap().to_owned();
        let top = Path::new(path.iter().next().unwrap());
        let module = top.file_stem().unwrap().to_str().unwrap().to_owned();
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        if is_rust && module != "lib" && module != "main" {
            let text = fs::read_to_string(&full_path).unwrap();
            files.push(SourceFile { path, module, text });
        }
    }
    assert!(files.len() > 50, "the source was not found");
    files
}

#[test]
fn no_module_imports_a_higher_layer() {
    for file in source_files() {
        for import in file.names_after("crate::") {
            let points_up = depth_of(import) < depth_of(&file.module);
            assert!(!points_up, "{:?} imports {import}", file.path);
        }
    }
}

#[test]
fn no_two_files_of_a_folder_import_each_other() {
    let files = source_files();
    let mut imports_found = 0;
    let mut mutual_pairs = Vec::new();
    for first in &files {
        for second in files.iter().filter(|other| first.imports_sibling(other)) {
            imports_found += 1;
            if second.imports_sibling(first) {
                mutual_pairs.push([&first.path, &second.path]);
            }
        }
    }
    assert!(imports_found > 0, "no import was recognised");
    assert!(mutual_pairs.is_empty(), "{mutual_pairs:?}");
}

#[test]
fn the_round_layer_and_those_below_use_nothing_that_varies_between_machines() {
    for file in source_files() {
        if depth_of(&file.module) >= depth_of("round") {
            for word in NOT_DETERMINISTIC {
                assert!(!file.text.contains(word), "{:?} uses {word}", file.path);
            }
        }
    }
}

#[test]
fn only_the_physics_file_uses_rapier() {
    for file in source_files() {
        let is_physics = file.path.ends_with("physics.rs");
        assert_eq!(
            file.text.contains("rapier2d"),
            is_physics,
            "{:?}",
            file.path
        );
    }
}
