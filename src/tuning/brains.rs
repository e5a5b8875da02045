//! Finding a ball's brain and personality, and joining the two.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::brain::Knobs;
use super::{BallSpec, Brain, Stats, Tunables};
use crate::text::{Problem, Problems, Sheet, Source, same_name, suggest};

/// Reads the file of the given name that lies beside a level, if there is one.
pub type Beside<'a> = &'a dyn Fn(&str) -> Option<Result<Source, Problems>>;

/// The brain files and personalities of `resources/`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Library {
    /// By file name, in lower case and without `.csv`.
    pub(super) brains: BTreeMap<String, Source>,
    /// The first is everyone's default.
    personalities: Vec<(String, Knobs)>,
}

impl Library {
    pub fn brain_names(&self) -> impl Iterator<Item = &str> {
        self.brains.keys().map(String::as_str)
    }

    pub fn personality_names(&self) -> impl Iterator<Item = &str> {
        self.personalities.iter().map(|(name, _)| name.as_str())
    }

    const MAX_PERSONALITIES: usize = 200;

    /// Adds the rows of a `personalities.csv`. A row changes the knobs it fills in, and no others.
    pub(super) fn read_personalities(&mut self, source: &Source) -> Result<(), Problem> {
        let sheet = Sheet::open(source, &["name"])?;
        let knobs: Vec<String> = sheet
            .columns()
            .map(|column| column.text.clone())
            .filter(|name| !same_name(name, "name"))
            .collect();
        for row in sheet {
            let row = row?;
            let name = row.need("name")?;
            let known = self.personalities.iter().position(|(known, _)| same_name(known, &name.text));
            let index = known.unwrap_or(self.personalities.len());
            if index == Self::MAX_PERSONALITIES {
                return Err(name.problem(format!("there can be at most {index} personalities")));
            } else if known.is_none() {
                self.personalities.push((name.text.clone(), Knobs::new()));
            }
            for (knob, value) in knobs.iter().filter_map(|knob| Some((knob, row.get(knob)?))) {
                let set = &mut self.personalities[index].1;
                set.retain(|(name, _)| !same_name(name, knob));
                set.push((knob.to_lowercase(), value.number(-1e6..=1e6)?));
            }
        }
        Ok(())
    }

    /// A ball's personality, then the default one, then its own tunables: the first with a name wins.
    fn knobs(&self, spec: &BallSpec) -> Knobs {
        let own = self.personalities.iter().find(|(name, _)| Some(name) == spec.personality.as_ref());
        let stats = Stats::FIELDS.iter().map(|field| (field.name.to_owned(), (field.get)(&spec.stats)));
        own.into_iter()
            .chain(self.personalities.first())
            .flat_map(|(_, knobs)| knobs.clone())
            .chain(stats)
            .collect()
    }
}

/// The search for brains while one file of balls is read.
pub struct Brains<'a> {
    library: &'a Library,
    beside: Beside<'a>,
    /// The brain files found beside the level.
    pub own: BTreeMap<String, Source>,
    /// What is wrong inside the brain files.
    pub problems: Problems,
}

impl<'a> Brains<'a> {
    pub fn new(library: &'a Library, beside: Beside<'a>) -> Brains<'a> {
        Brains { library, beside, own: BTreeMap::new(), problems: Problems::default() }
    }

    pub(super) fn personalities(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.library.personality_names()
    }

    /// The key of the brain that `name` means, or advice. A file beside the level comes first.
    pub(super) fn find(&mut self, name: &str) -> Result<String, String> {
        let name = name.trim();
        let stem =
            name.rsplit_once('.').filter(|(_, end)| same_name(end, "csv")).map_or(name, |(stem, _)| stem);
        // A shared level must not reach outside its own folder.
        if stem.is_empty() || !stem.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c)) {
            return Err("name a file in the level's own folder, with letters, digits, `-` and `_`".into());
        }
        let file = if stem == name { format!("{stem}.csv") } else { name.to_owned() };
        if !self.own.contains_key(&file) {
            match (self.beside)(&file) {
                Some(Ok(source)) => drop(self.own.insert(file.clone(), source)),
                Some(Err(problems)) => self.problems.append(problems),
                None => {
                    let known = self.library.brains.keys();
                    let found = known.clone().find(|known| same_name(known, stem)).cloned();
                    return found
                        .ok_or_else(|| format!("put {file} beside the level, or {}", suggest(stem, known)));
                }
            }
        }
        Ok(file)
    }

    pub(super) fn build(&mut self, spec: &BallSpec) -> Option<Arc<Brain>> {
        let name = spec.brain_name.as_ref()?;
        let source = self.own.get(name).or(self.library.brains.get(name))?;
        let brain = Brain::parse(source, &self.library.knobs(spec));
        brain.map(Arc::new).map_err(|problems| self.problems.append(problems)).ok()
    }
}
