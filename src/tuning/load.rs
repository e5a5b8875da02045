//! Reading each file of `resources/` into a [`Tuning`].

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::{
    Ability, Aiming, BallSpec, BrainFile, BrainFinder, DifficultyScales, Glyph, Kinds, Legend,
    Library, Look, MAX_PLAYERS, NamedSkill, Overrides, PLAYER_KIND, ResourceFiles, Roster,
    SiblingFiles, Theme, Tunables, Tuning,
};
use crate::text::{Entry, Problem, Problems, excerpt, same_name};

/// The table of `balls.toml` that every kind starts from.
const EVERY_KIND: &str = "every";

impl Tuning {
    /// Reads every built-in data file, and applies the designer's `overrides` on top.
    pub fn load(overrides: &Overrides) -> Result<Tuning, Problems> {
        let files = ResourceFiles(overrides);
        let aiming = Aiming::load(files)?;
        let mut difficulties = DifficultyScales::default();
        files.read_toml("difficulty.toml", |table| difficulties.read(table))?;

        let library = read_library(files)?;
        let no_level_folder: SiblingFiles = &|_| None;
        let mut brains = BrainFinder::new(&library, no_level_folder);
        let kinds = read_kinds(files, aiming, &mut brains)?;
        let legend = read_legend(files, &kinds, &mut brains)?;
        if !brains.problems.is_empty() {
            return Err(brains.problems);
        }
        Ok(Tuning {
            rules: files.tunables("rules.toml")?,
            needs: files.tunables("needs.toml")?,
            aiming,
            kinds,
            seats: read_seats(files)?,
            legend,
            themes: read_themes(files)?,
            skills: read_skills(files)?,
            difficulties,
            library,
            overrides: overrides.clone(),
        })
    }
}

/// Reads the abilities, the personalities and the brain files. Abilities come first, because a
/// personality can name them.
fn read_library(files: ResourceFiles) -> Result<Library, Problems> {
    let mut library = Library::default();
    files.read_text("abilities.csv", |source| {
        Ability::read_sheet(source, &mut library.abilities)
    })?;
    for roster in Roster::iter() {
        files.read_text(roster.file_name(), |source| {
            library
                .personalities
                .read_sheet(roster, source, &library.abilities)
        })?;
    }
    for (name, source) in files.brains() {
        library
            .brains
            .insert(name.clone(), Arc::new(BrainFile { name, source }));
    }
    Ok(library)
}

/// Reads the kinds of ball in `balls.toml`. Each kind starts from the `[every]` table and from
/// `aiming`, the default aim settings. Faults in brain files go into `brains.problems`.
fn read_kinds(
    files: ResourceFiles,
    aiming: Aiming,
    brains: &mut BrainFinder,
) -> Result<Kinds, Problems> {
    let mut base = BallSpec::blank(aiming);
    // Read only `[every]` in this first pass, so that a designer's change to that table reaches
    // the built-in kinds too.
    files.read_toml("balls.toml", |file| {
        if let Some(entry) = file.get(EVERY_KIND)
            && let Some(mut table) = entry.table()
        {
            base = base.derive_from_table(&mut table, brains);
        }
        file.ignore_remaining_keys();
    })?;

    let mut kinds = Kinds::new();
    files.read_toml("balls.toml", |file| {
        for entry in file.entries() {
            if entry.key != EVERY_KIND {
                read_kind(&entry, &base, &mut kinds, brains);
            }
        }
    })?;
    Ok(kinds)
}

/// Applies one table of `balls.toml` to the kind of ball that it names in `kinds`. A new kind
/// starts as a copy of `base`. Problems are reported through `entry`, or into `brains.problems`.
fn read_kind(entry: &Entry, base: &Arc<BallSpec>, kinds: &mut Kinds, brains: &mut BrainFinder) {
    let Some(mut table) = entry.table() else {
        return;
    };
    let name = excerpt(&entry.key.to_lowercase());
    let before = match kinds.get(&name) {
        Some(known) => known.clone(),
        None => base.derive(brains.library, &mut brains.problems, |spec| {
            spec.look_mut().kind = name.clone()
        }),
    };
    let spec = before.derive_from_table(&mut table, brains);
    // A ball without a brain counts as a player, which only `[player]` may be. If there is a
    // `brain` key, then it was bad and has been reported already.
    if spec.is_player() && name != PLAYER_KIND && table.get("brain").is_none() {
        let problem = Problem::new(entry.key_span.clone(), format!("`{name}` has no brain"));
        entry.report(problem.with_fix("add a line such as `brain = \"hunter\"`"));
    }
    kinds.insert(name, spec);
}

/// Reads `legend.toml`, which says what tile or ball each map character stands for.
fn read_legend(
    files: ResourceFiles,
    kinds: &Kinds,
    brains: &mut BrainFinder,
) -> Result<Legend, Problems> {
    let mut legend = Legend::new();
    files.read_toml("legend.toml", |file| {
        for entry in file.entries() {
            if let Some(key) = Glyph::read_character(&entry)
                && let Some(glyph) = Glyph::read(&entry, legend.get(&key), kinds, brains)
            {
                legend.insert(key, glyph);
            }
        }
    })?;
    Ok(legend)
}

/// Reads the look of each player's ball from the tables `[1]` to `[4]` of `seats.toml`.
fn read_seats(files: ResourceFiles) -> Result<[Look; MAX_PLAYERS], Problems> {
    const NUMBERS: [&str; MAX_PLAYERS] = ["1", "2", "3", "4"];

    let mut seats = NUMBERS.map(|number| Look {
        kind: PLAYER_KIND.into(),
        name: Some(format!("Player {number}")),
        ..Look::default()
    });
    files.read_toml("seats.toml", |file| {
        for (number, look) in NUMBERS.into_iter().zip(&mut seats) {
            if let Some(entry) = file.get(number)
                && let Some(mut table) = entry.table()
            {
                look.read(&mut table);
            }
        }
    })?;
    Ok(seats)
}

/// Reads the autopilot's skill levels from `skills.toml`. Each table changes the skill of its name,
/// or adds a new one that starts as a copy of the last skill.
fn read_skills(files: ResourceFiles) -> Result<Vec<NamedSkill>, Problems> {
    let mut skills: Vec<NamedSkill> = Vec::new();
    files.read_toml("skills.toml", |file| {
        for entry in file.entries() {
            let if_new = NamedSkill {
                name: excerpt(entry.key),
                skill: skills.last().map(|last| last.skill).unwrap_or_default(),
            };
            let is_named = |known: &NamedSkill| same_name(&known.name, entry.key);
            let named = find_or_push(&mut skills, is_named, if_new);
            if let Some(mut table) = entry.table() {
                named.skill.read(&mut table);
            }
        }
    })?;
    Ok(skills)
}

/// Reads the colour themes from `themes.toml`. Each table changes the theme of its name, or adds a
/// new one that starts as a copy of the first theme.
fn read_themes(files: ResourceFiles) -> Result<Vec<Theme>, Problems> {
    let mut themes: Vec<Theme> = Vec::new();
    files.read_toml("themes.toml", |file| {
        for entry in file.entries() {
            let if_new = Theme {
                name: excerpt(entry.key),
                ..themes.first().cloned().unwrap_or_default()
            };
            let is_named = |known: &Theme| same_name(&known.name, entry.key);
            let theme = find_or_push(&mut themes, is_named, if_new);
            if let Some(mut table) = entry.table() {
                theme.read(&mut table);
            }
        }
    })?;
    Ok(themes)
}

/// The first item of `list` that `is_wanted` accepts. If there is none, pushes and returns `new`.
fn find_or_push<T>(list: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool, new: T) -> &mut T {
    match list.iter().position(is_wanted) {
        Some(index) => &mut list[index],
        None => list.push_mut(new),
    }
}
