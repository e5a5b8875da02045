//! The game's data: the built-in files, under whatever a designer has put in their own folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileWatcher, Folders, files_under, read_bytes, read_source, write_atomically};
use crate::text::{Problem, Problems, Source, suggest};
use crate::tuning::{Aiming, Overrides, RESOURCES, Tunables, Tuning};

pub struct Resources {
    /// The last good data.
    pub tuning: Arc<Tuning>,
    /// What is wrong with the files as they are now.
    pub problems: Problems,
    /// Goes up each time that the files change and are good.
    pub version: u32,
    folder: PathBuf,
    watch: FileWatcher,
}

impl Resources {
    /// Falls back on the built-in data if the designer's has problems.
    pub fn open(folders: &Folders) -> Resources {
        let folder = folders.resources();
        let watch = FileWatcher::new(vec![folder.clone()]);
        let (tuning, problems) = match load(&folder) {
            Ok(tuning) => (tuning, Problems::default()),
            Err(problems) => (Tuning::built_in(), problems),
        };
        Resources {
            tuning: Arc::new(tuning),
            problems,
            version: 0,
            folder,
            watch,
        }
    }

    /// The data, unless anything is wrong with it.
    pub fn strictly(folders: &Folders) -> Result<Tuning, Problems> {
        load(&folders.resources())
    }

    /// Reads the files again if they have changed.
    pub fn refresh(&mut self) {
        if self.watch.changed() && self.reload() {
            self.version += 1;
        }
    }

    fn reload(&mut self) -> bool {
        let loaded = load(&self.folder).map(|tuning| self.tuning = Arc::new(tuning));
        self.problems = loaded.err().unwrap_or_default();
        self.problems.is_empty()
    }

    /// Writes the designer's `aim.toml`. The version stays, so that a game in progress goes on.
    pub fn save_aiming(&mut self, aiming: Aiming) -> std::io::Result<PathBuf> {
        let path = self.folder.join("aim.toml");
        let old = read_source(&path)
            .map(|source| source.text)
            .unwrap_or_default();
        write_atomically(&path, aiming.write_over(&old).as_bytes())?;
        self.watch.look();
        self.reload();
        Ok(path)
    }

    /// The designer's own file at `path` under `resources/`, for those that are not text.
    pub fn own_file(&self, path: &str) -> Option<Result<Vec<u8>, Problems>> {
        /// Enough for a font that covers Chinese, Japanese and Korean.
        const LIMIT: usize = 64 << 20;
        let path = self.folder.join(path);
        path.is_file().then(|| read_bytes(&path, LIMIT))
    }
}

fn load(folder: &Path) -> Result<Tuning, Problems> {
    let mut overrides = Overrides::new();
    for path in files_under(folder) {
        let parts = path
            .strip_prefix(folder)
            .unwrap_or(&path)
            .iter()
            .map(|part| part.to_string_lossy());
        let name = parts.collect::<Vec<_>>().join("/").to_lowercase();
        if !name.ends_with(".toml") && !name.ends_with(".csv") {
            continue;
        }
        if RESOURCES.get_file(&name).is_none()
            && !(name.starts_with("brains/") && name.ends_with(".csv"))
        {
            let known = RESOURCES
                .files()
                .map(|file| file.path().display().to_string());
            let fix = suggest(&name, known.chain(["brains/NAME.csv".into()]));
            let problem = Problem::new(0..0, "the game has no resource of this name").fix(fix);
            return Err(Problems::one(
                &Source::new(path.display().to_string(), ""),
                problem,
            ));
        }
        overrides.insert(name, read_source(&path)?);
    }
    Tuning::load(&overrides)
}
