//! Gathers the files that go inside the binary. The folders that they are in may also hold what
//! file managers and editors leave behind, which must not become a level, a brain or a rule.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Each folder, and the extensions of the files that are taken from it.
const EMBEDDED: [(&str, &[&str]); 2] = [
    ("levels", &["toml"]),
    ("resources", &["toml", "csv", "otf"]),
];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    for (folder, extensions) in EMBEDDED {
        println!("cargo::rerun-if-changed={folder}");
        let copy = out.join(folder);
        if copy.exists() {
            fs::remove_dir_all(&copy)?;
        }
        copy_folder(Path::new(folder), &copy, extensions)?;
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path, extensions: &[&str]) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        // Hidden files, locks and autosaves start with a mark: `._a.toml`, `~$a.csv`, `#a.toml#`.
        if !name.to_string_lossy().starts_with(char::is_alphanumeric) {
            continue;
        }
        let path = from.join(&name);
        let extension = path.extension().unwrap_or_default();
        if path.is_dir() {
            copy_folder(&path, &to.join(&name), extensions)?;
        } else if extensions.iter().any(|&wanted| extension == wanted) {
            fs::write(to.join(&name), fs::read(path)?)?;
        }
    }
    Ok(())
}
