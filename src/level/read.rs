//! From the text of a level file to a [`Level`] and everything that is wrong with it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use super::map::Map;
use super::{Cache, FORMAT, Level, MAX_BALLS, Nest, Start, check};
use crate::grid::{Cell, Grid};
use crate::text::{Entry, Located, Problem, Problems, Source, Table, document, excerpt};
use crate::tuning::{AimKind, Brains, Glyph, Legend, SiblingFiles, Tile, Tuning};

/// The most entries in a level's legend.
const MAX_GLYPHS: usize = 200;
/// The most characters in a name or a hint.
pub const MAX_TEXT: usize = 200;

/// A level file, read as far as it goes. The editor shows one whether or not it is finished.
#[derive(Clone, Debug)]
pub struct ParsedLevel {
    /// Playable only if there are no `problems`.
    pub level: Level,
    pub problems: Problems,
    /// Keys that are valid but have no effect.
    pub warnings: Problems,
    /// Why the paint rule cannot be satisfied. Such a level plays, but fails `check`.
    pub unsolvable: Problems,
    pub(super) map: Map,
    /// The default legend with the level's changes.
    pub legend: Legend,
    /// The glyphs that the level's own legend names.
    pub(super) own: Vec<char>,
}

impl ParsedLevel {
    /// Fails only when there is no map to show: bad TOML, a newer format, or a limit passed.
    pub fn new(
        source: &Source,
        tuning: &Tuning,
        beside: SiblingFiles,
    ) -> Result<ParsedLevel, Problems> {
        let (document, problems) = (document(source)?, RefCell::default());
        let mut brains = Brains::new(&tuning.library, beside);
        let reading = ParsedLevel::from_table(
            Table::new(document.as_table(), &problems),
            source,
            tuning,
            &mut brains,
        );
        let mut problems = problems.take();
        let mut reading = reading.map_err(|fatal| {
            problems.splice(0..0, fatal);
            Problems::new(source, std::mem::take(&mut problems))
        })?;

        problems.extend(reading.place_glyphs());
        if reading.balls() > MAX_BALLS {
            let cause = format!(
                "the level has {} balls, counting those in nests",
                reading.balls()
            );
            problems.insert(
                0,
                reading
                    .map
                    .problem(Vec::new(), cause)
                    .fix(format!("the limit is {MAX_BALLS} balls")),
            );
        }
        problems.extend(check::problems(&reading.level, &reading.map));
        if problems.is_empty() {
            reading.unsolvable = Problems::new(
                source,
                Vec::from_iter(check::parity(&reading.level, &reading.map)),
            );
        }
        reading.level.brains = brains.own;
        reading.problems = Problems::new(source, problems);
        reading.problems.append(brains.problems);
        Ok(reading)
    }

    /// Reads every key. An error of `None` has been reported to the table.
    fn from_table(
        mut table: Table,
        source: &Source,
        tuning: &Tuning,
        brains: &mut Brains,
    ) -> Result<ParsedLevel, Option<Problem>> {
        if let Some(entry) = table.get("format")
            && let Some(format) = entry.whole(1..=u32::MAX).filter(|&format| format > FORMAT)
        {
            table.abandon();
            let problem = Problem::new(
                entry.span(),
                format!("`format` {format} is newer than this version reads"),
            );
            return Err(Some(
                problem.fix(format!("update Rolly; this one reads format {FORMAT}")),
            ));
        }
        let stem = Path::new(&source.name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let mut level = Level {
            name: table
                .get("name")
                .and_then(line)
                .unwrap_or_else(|| excerpt(&stem)),
            hint: table.get("hint").and_then(line).unwrap_or_default(),
            mode: table
                .get("mode")
                .and_then(|entry| entry.variant())
                .unwrap_or_default(),
            paint: table
                .get("paint")
                .and_then(|entry| entry.variant())
                .unwrap_or_default(),
            seed: table
                .get("seed")
                .and_then(|entry| entry.whole(0..=u32::MAX))
                .unwrap_or(1),
            theme: tuning.themes[0].clone(),
            gold: table
                .get("gold")
                .and_then(|entry| entry.number(0.1..=86_400.0)),
            tiles: Grid::filled(Cell::default(), Tile::Void),
            starts: Vec::new(),
            nests: Vec::new(),
            caches: Vec::new(),
            teleporters: Vec::new(),
            brains: BTreeMap::new(),
        };
        let themes = tuning.themes.iter().map(|theme| (&theme.name, theme));
        level.theme = table
            .get("theme")
            .and_then(|entry| entry.pick(themes))
            .cloned()
            .unwrap_or(level.theme);

        let (mut legend, mut own, mut warnings) = (tuning.legend.clone(), Vec::new(), Vec::new());
        let entries = table
            .get("legend")
            .and_then(|entry| entry.table())
            .map(|mut table| table.entries());
        for (index, entry) in entries.iter().flatten().enumerate() {
            if index == MAX_GLYPHS {
                entry.reject::<()>(
                    "the legend is too long",
                    format!("the limit is {MAX_GLYPHS} glyphs"),
                );
                break;
            }
            let Some(key) = Glyph::key(entry) else {
                continue;
            };
            let base = tuning
                .legend
                .get(&key)
                .or(tuning.legend.get(&other_case(key)));
            // A faulty entry still stands for something, so that its glyph raises no second problem.
            let glyph = Glyph::read(entry, base, &tuning.kinds, brains).or(base.cloned());
            let glyph = glyph.unwrap_or(Glyph::of(Tile::Floor));
            warnings.extend(unused_intensities(entry, &glyph));
            legend.insert(key, glyph);
            own.push(key);
        }

        for glyph in legend.values_mut() {
            if let Tile::Teleporter(pair) = &mut glyph.tile {
                *pair = level.teleporters.len() as u8;
                level.teleporters.push(Default::default());
            }
        }

        let missing = || {
            Problem::new(0..0, "the level has no `map`")
                .fix("add map = '''…''' above any [legend] table")
        };
        let entry = table.get("map").ok_or_else(missing)?;
        let map = Map::read(entry.text().ok_or(None)?, entry.span(), &source.text)?;
        let (problems, unsolvable) = Default::default();
        Ok(ParsedLevel {
            level,
            problems,
            warnings: Problems::new(source, warnings),
            unsolvable,
            map,
            legend,
            own,
        })
    }

    /// Everything that an author should hear about, the worst first.
    pub fn findings(&self) -> impl Iterator<Item = &Located> {
        [&self.problems, &self.unsolvable, &self.warnings]
            .into_iter()
            .flat_map(|problems| &problems.list)
    }

    /// A problem with some tiles, placed in the file at the first of them.
    pub fn problem_at(&self, cells: Vec<Cell>, cause: String) -> Problem {
        self.map.problem(cells, cause)
    }

    pub fn glyphs(&self) -> &Grid<char> {
        &self.map.glyphs
    }

    /// The legend's key for a character of the map. The level's own entries come first, and one for
    /// the other letter case counts unless the map is using that case for something apart.
    pub fn key_of(&self, typed: char) -> Option<char> {
        let other = other_case(typed);
        let stands_in = || self.own.contains(&other) && !self.map.glyphs.values().contains(&other);
        match self.legend.contains_key(&typed) && (self.own.contains(&typed) || !stands_in()) {
            true => Some(typed),
            false => self.legend.contains_key(&other).then_some(other),
        }
    }

    fn balls(&self) -> usize {
        self.level.starts.len()
            + self
                .level
                .nests
                .iter()
                .map(|nest| nest.count as usize)
                .sum::<usize>()
    }

    /// Turns the map's characters into tiles, balls, nests and teleporter pairs.
    fn place_glyphs(&mut self) -> Vec<Problem> {
        let mut meanings = BTreeMap::new();
        let mut unknown: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
        let mut ends: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
        let (mut starts, mut nests) = (Vec::new(), Vec::new());
        let mut hauls = self.map.glyphs.map(|_| 0.0);
        let tiles = Grid::from_fn(self.map.glyphs.size(), |cell| {
            let typed = self.map.glyphs[cell];
            if matches!(typed, ' ' | '_') {
                return Tile::Void;
            }
            let meaning = meanings
                .entry(typed)
                .or_insert_with(|| self.legend.get_key_value(&self.key_of(typed)?));
            let Some((&key, glyph)) = *meaning else {
                unknown.entry(typed).or_default().push(cell);
                return Tile::Plain;
            };
            hauls[cell] = glyph.cache;
            match (glyph.tile, glyph.ball.clone()) {
                (Tile::Nest, Some(ball)) => nests.push(Nest {
                    cell,
                    ball,
                    count: glyph.count,
                    every: glyph.every,
                }),
                (_, Some(ball)) => starts.push(Start { cell, ball }),
                (Tile::Teleporter(_), _) => ends.entry(key).or_default().push(cell),
                _ => {}
            }
            glyph.tile
        });

        for at in hauls.find(|&haul| haul > 0.0).collect::<Vec<_>>() {
            let (haul, tiles) = (hauls[at], hauls.take_region(at));
            self.level
                .caches
                .extend((haul > 0.0).then_some(Cache { tiles, haul }));
        }
        let mut problems = self.unknown_glyphs(unknown);
        for (key, cells) in ends {
            if let Tile::Teleporter(pair) = self.legend[&key].tile {
                self.level.teleporters[usize::from(pair)] = [cells[0], cells[cells.len() - 1]];
            }
            problems.extend(match cells.len() {
                2 => None,
                1 => {
                    let problem = self
                        .map
                        .problem(cells, format!("teleporter `{key}` has no partner"));
                    Some(problem.fix(format!("put a second `{key}` where it should lead")))
                }
                count => {
                    let problem = self
                        .map
                        .problem(cells, format!("teleporter `{key}` has {count} ends"));
                    Some(problem.fix(
                        "a teleporter has two ends; give each further pair a glyph of its own",
                    ))
                }
            });
        }
        (self.level.tiles, self.level.starts, self.level.nests) = (tiles, starts, nests);
        problems
    }

    fn unknown_glyphs(&self, unknown: BTreeMap<char, Vec<Cell>>) -> Vec<Problem> {
        /// Places named one by one for each glyph; the last stands for the rest.
        const PLACES: usize = 8;
        let known: String = self.legend.keys().flat_map(|&key| [' ', key]).collect();
        let mut problems = Vec::new();
        for (typed, mut cells) in unknown.into_iter().take(MAX_GLYPHS) {
            let (cause, fix) = match typed {
                '\t' => (
                    "a tab inside a row".into(),
                    "use spaces, or start every row with the same tabs".into(),
                ),
                _ if typed.is_whitespace() || typed.escape_debug().len() > 2 => (
                    format!("unknown glyph U+{:04X}, which is invisible", typed as u32),
                    "use a plain space".into(),
                ),
                _ => (
                    format!("unknown glyph `{typed}`"),
                    format!("define it under [legend], or use one of:{known}"),
                ),
            };
            let rest = cells.split_off(cells.len().min(PLACES));
            problems.extend(
                cells
                    .into_iter()
                    .map(|cell| self.map.problem(vec![cell], &cause).fix(&fix)),
            );
            if !rest.is_empty() {
                let cause = format!("{cause}, here and in {} more places", rest.len() - 1);
                problems.push(self.map.problem(rest, cause).fix(&fix));
            }
        }
        problems
    }
}

/// A name or a hint.
fn line(entry: Entry) -> Option<String> {
    let text = entry.text()?.trim();
    if text.chars().count() > MAX_TEXT {
        entry.reject(
            format!("`{}` is too long", entry.key),
            format!("the limit is {MAX_TEXT} characters"),
        )
    } else if text.contains(char::is_control) {
        entry.reject(
            format!("`{}` holds a line break or a control character", entry.key),
            "keep it to one plain line",
        )
    } else {
        Some(text.to_owned())
    }
}

fn other_case(glyph: char) -> char {
    let other = if glyph.is_lowercase() {
        glyph.to_uppercase().collect()
    } else {
        glyph.to_lowercase().to_string()
    };
    other.parse().unwrap_or(glyph)
}

/// Intensities that the ball's `aim` does not use.
fn unused_intensities(entry: &Entry, glyph: &Glyph) -> Vec<Problem> {
    let Some(ball) = glyph.ball.as_ref().filter(|ball| !ball.is_player()) else {
        return Vec::new();
    };
    let keys = [
        ("velocity_intensity", AimKind::Lead),
        ("intent_intensity", AimKind::Lead),
        ("velocity_scale", AimKind::Intercept),
        ("intent_scale", AimKind::Intercept),
    ];
    let unused = |(key, aim): (&str, AimKind)| {
        let span = entry.item.get(key).filter(|_| aim != ball.aim)?.span()?;
        let problem = Problem::new(
            span,
            format!("`{key}` has no effect on the aim `{}`", ball.aim),
        );
        Some(problem.fix(format!("set aim = \"{aim}\", or remove it")))
    };
    keys.into_iter().filter_map(unused).collect()
}
