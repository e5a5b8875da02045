//! The game's data, as read from `resources/`: rules, kinds of ball, glyphs, brains and palettes.

mod ability;
mod ball;
mod brain;
mod brains;
mod difficulty;
mod modes;
mod personality;
mod rules;
mod theme;
mod tile;
mod tunable;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use ability::{Ability, AbilityPlace, Effect, Mechanism};
pub use ball::{AimKind, BallSpec, Look, Marking, Stats};
pub use brain::{Action, Brain, BrainInput, Choice, Curve};
pub use brains::{Brains, Library, SiblingFiles};
pub use difficulty::{Difficulty, DifficultyScale};
use include_dir::{Dir, include_dir};
pub use modes::{ConquestRules, RaidRules, TurfRules};
pub use personality::{Personalities, Personality};
pub use rules::{AimOffset, Aiming, NeedRules, Rules, Skill};
pub use theme::{Colour, Theme};
pub use tile::{Direction, Glyph, Legend, Tile, TileForm};
pub(crate) use tunable::tunables;
pub use tunable::{TunableKey, Tunables};

use crate::text::{Entry, Problem, Problems, Source, Table, excerpt, pick, same_name};

/// The files of `resources/`, inside the binary.
pub static RESOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/resources");

/// Kinds of ball by name.
pub type Kinds = BTreeMap<String, Arc<BallSpec>>;

/// A designer's own data files, by their path under `resources/`.
pub type Overrides = BTreeMap<String, Source>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tuning {
    pub rules: Rules,
    pub life: NeedRules,
    pub aiming: Aiming,
    pub turf: TurfRules,
    pub raid: RaidRules,
    pub conquest: ConquestRules,
    pub kinds: Kinds,
    /// How each player looks among others.
    pub seats: [Look; 4],
    pub legend: Legend,
    /// The first is the default.
    pub themes: Vec<Theme>,
    /// The autopilot's, from the weakest up.
    pub skills: Vec<(String, Skill)>,
    /// By [`Difficulty`].
    pub tempers: [DifficultyScale; 3],
    pub library: Library,
    /// The files that it was read from, besides the built-in ones.
    pub overrides: Overrides,
}

impl Tuning {
    pub fn built_in() -> Tuning {
        Tuning::load(&Overrides::new()).expect("the built-in resources are valid")
    }

    /// The designer's files that can change how a level plays.
    pub fn own_rules(&self) -> impl Iterator<Item = &Source> {
        self.overrides
            .iter()
            .filter(|(name, _)| {
                !["themes.toml", "skills.toml", "seats.toml"].contains(&name.as_str())
            })
            .map(|(_, file)| file)
    }

    /// The number of the tune that goes with a theme.
    pub fn tune_of(&self, theme: &Theme) -> usize {
        self.themes
            .iter()
            .position(|known| known.name == theme.name)
            .unwrap_or(0)
    }

    /// The autopilot's skill of this name.
    pub fn skill(&self, name: &str) -> Result<Skill, Problem> {
        pick(
            name,
            0..0,
            "skill",
            self.skills.iter().map(|(name, skill)| (name, *skill)),
        )
    }

    /// Reads the built-in files, each followed by the designer's of the same name. A designer's file
    /// need only hold what differs, except a brain, which replaces the built-in one.
    pub fn load(overrides: &Overrides) -> Result<Tuning, Problems> {
        let layers = |path: &str| {
            let built_in = RESOURCES
                .get_file(path)
                .map(|file| Source::decode(format!("resources/{path}"), file.contents()));
            built_in
                .into_iter()
                .chain(overrides.get(path).cloned())
                .collect::<Vec<_>>()
        };
        let read = |path: &str, read: &mut dyn FnMut(&mut Table)| {
            layers(path)
                .iter()
                .try_for_each(|source| Table::read(source, &mut *read))
        };
        let mut tuning = Tuning {
            overrides: overrides.clone(),
            ..Tuning::default()
        };
        read("rules.toml", &mut |table| tuning.rules.read(table))?;
        read("needs.toml", &mut |table| tuning.life.read(table))?;
        read("aim.toml", &mut |table| tuning.aiming.read(table))?;
        read("difficulty.toml", &mut |table| {
            for (name, temper) in ["easy", "normal", "hard"]
                .into_iter()
                .zip(&mut tuning.tempers)
            {
                table
                    .get(name)
                    .and_then(|entry| entry.table())
                    .iter_mut()
                    .for_each(|table| temper.read(table));
            }
        })?;
        read("turf.toml", &mut |table| tuning.turf.read(table))?;
        read("raid.toml", &mut |table| tuning.raid.read(table))?;
        read("conquest.toml", &mut |table| tuning.conquest.read(table))?;
        read("seats.toml", &mut |table| {
            for (seat, look) in ["1", "2", "3", "4"].into_iter().zip(&mut tuning.seats) {
                (look.kind, look.name) = ("player".into(), format!("Player {seat}"));
                table
                    .get(seat)
                    .and_then(|entry| entry.table())
                    .iter_mut()
                    .for_each(|table| look.read(table));
            }
        })?;
        read("skills.toml", &mut |table| {
            read_named(table, &mut tuning.skills)
        })?;
        read("themes.toml", &mut |table| {
            read_themes(table, &mut tuning.themes)
        })?;

        for source in layers("abilities.csv") {
            Ability::read(&source, &mut tuning.library.abilities)
                .map_err(|problem| Problems::one(&source, problem))?;
        }
        for sheet in Personalities::SHEETS {
            for source in layers(&format!("{sheet}.csv")) {
                tuning
                    .library
                    .personalities
                    .read(sheet, &source, &tuning.library.abilities)
                    .map_err(|problem| Problems::one(&source, problem))?;
            }
        }
        let built_in = RESOURCES
            .get_dir("brains")
            .into_iter()
            .flat_map(Dir::files)
            .filter_map(|f| f.path().to_str());
        for path in built_in.chain(overrides.keys().map(String::as_str)) {
            if let Some(name) = path
                .strip_prefix("brains/")
                .and_then(|file| file.strip_suffix(".csv"))
            {
                tuning.library.brains.extend(
                    layers(path)
                        .pop()
                        .map(|source| (name.to_lowercase(), source)),
                );
            }
        }

        let mut brains = Brains::new(&tuning.library, &|_| None);
        let mut base = BallSpec {
            aiming: tuning.aiming,
            ..BallSpec::default()
        };
        // `[every]` comes first from both files, so that a designer's change to it reaches all kinds.
        read("balls.toml", &mut |table| {
            if let Some(mut shared) = table.get("every").and_then(|entry| entry.table()) {
                base.read(&mut shared, &mut brains);
            }
            table.abandon();
        })?;
        read("balls.toml", &mut |table| {
            for entry in table.entries().iter().filter(|entry| entry.key != "every") {
                read_kind(entry, &base, &mut tuning.kinds, &mut brains);
            }
        })?;
        read("legend.toml", &mut |table| {
            for entry in table.entries() {
                let Some(key) = Glyph::key(&entry) else {
                    continue;
                };
                let glyph =
                    Glyph::read(&entry, tuning.legend.get(&key), &tuning.kinds, &mut brains);
                tuning.legend.extend(glyph.map(|glyph| (key, glyph)));
            }
        })?;
        brains.problems.clone().or(())?;
        Ok(tuning)
    }
}

/// Each table changes the set of tunables with its name, or adds one like the last.
fn read_named<T: Tunables + Copy + Default>(table: &mut Table, sets: &mut Vec<(String, T)>) {
    for entry in table.entries() {
        let index = sets
            .iter()
            .position(|(name, _)| same_name(name, entry.key))
            .unwrap_or_else(|| {
                sets.push((
                    excerpt(entry.key),
                    sets.last().map(|(_, set)| *set).unwrap_or_default(),
                ));
                sets.len() - 1
            });
        if let Some(mut table) = entry.table() {
            sets[index].1.read(&mut table);
        }
    }
}

fn read_themes(table: &mut Table, themes: &mut Vec<Theme>) {
    for entry in table.entries() {
        let index = themes
            .iter()
            .position(|theme| same_name(&theme.name, entry.key))
            .unwrap_or_else(|| {
                themes.push(Theme {
                    name: excerpt(entry.key),
                    ..themes.first().cloned().unwrap_or_default()
                });
                themes.len() - 1
            });
        if let Some(mut table) = entry.table() {
            themes[index].read(&mut table);
        }
    }
}

/// Reads one table of `balls.toml` into the kind that it names, which starts as `base` if it is new.
fn read_kind(entry: &Entry, base: &BallSpec, kinds: &mut Kinds, brains: &mut Brains) {
    let (Some(mut table), name) = (entry.table(), excerpt(&entry.key.to_lowercase())) else {
        return;
    };
    let mut spec = BallSpec::clone(kinds.get(&name).map_or(base, Arc::as_ref));
    Arc::make_mut(&mut spec.look).kind = name.clone();
    spec.read(&mut table, brains);
    if spec.is_player() && name != "player" && table.get("brain").is_none() {
        let problem = Problem::new(entry.key_span.clone(), format!("`{name}` has no brain"));
        entry.report(problem.fix("add a line such as `brain = \"hunter\"`"));
    }
    kinds.insert(name, Arc::new(spec));
}
