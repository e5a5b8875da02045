//! Personalities: named rows of knobs, from several sheets that are all read alike.

use std::collections::BTreeSet;

use strum::{EnumIter, IntoEnumIterator};

use super::ability::{Ability, AbilityPlace};
use super::brain::{Knobs, NUMBER_RANGE};
use super::look::Marking;
use super::stats::{Stats, Wits};
use super::theme::Colour;
use super::tunable::Tunables;
use crate::text::{
    CsvValue, Problem, Problems, Row, Sheet, Source, excerpt, same_name, snake_case, variants,
};

/// The most rows in all of the sheets together.
const MAX_PERSONALITIES: usize = 200;

/// One of the CSV files whose rows are personalities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Roster {
    /// For any enemy.
    General,
    /// Turf's computer players.
    Rivals,
    /// What a side can be in Conquest.
    Classes,
}

impl Roster {
    pub fn file_name(self) -> &'static str {
        match self {
            Roster::General => "personalities.csv",
            Roster::Rivals => "rivals.csv",
            Roster::Classes => "classes.csv",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Personality {
    pub name: String,
    roster: Roster,
    pub(super) knobs: Knobs,
    pub abilities: Vec<(AbilityPlace, Ability)>,
    pub(super) colour: Option<Colour>,
    pub(super) marking: Option<Marking>,
}

impl Personality {
    fn blank(name: &str, roster: Roster) -> Personality {
        Personality {
            name: excerpt(name),
            roster,
            knobs: Knobs::new(),
            abilities: Vec::new(),
            colour: None,
            marking: None,
        }
    }

    /// Applies the row's filled cells under `columns`, and reports the faulty ones.
    fn read_row(&mut self, row: &Row, columns: &[String], abilities: &[Ability]) {
        for column in columns {
            row.optional(column, |cell| self.read_cell(column, cell, abilities));
        }
    }

    /// Applies one filled cell of this personality's CSV row: an ability, the marking, the colour
    /// or, under any other column, a knob (a named number). `column` is in snake case.
    fn read_cell(
        &mut self,
        column: &str,
        cell: &CsvValue,
        abilities: &[Ability],
    ) -> Result<(), Problem> {
        if let Some(place) = AbilityPlace::iter().find(|place| place.key() == column) {
            let ability = cell.pick("ability", place.options(abilities))?;
            self.abilities.retain(|(taken, _)| *taken != place);
            self.abilities.push((place, ability.clone()));
            return Ok(());
        }
        match column {
            // The name was read when the personality was found or added.
            "name" => {}
            "marking" => self.marking = Some(cell.pick("marking", variants())?),
            "colour" => match Colour::parse(&cell.text) {
                Some(colour) => self.colour = Some(colour),
                None => {
                    return Err(cell
                        .problem("this is not a colour")
                        .with_fix(Colour::ADVICE));
                }
            },
            knob => {
                self.knobs.insert(knob.to_owned(), read_knob(knob, cell)?);
            }
        }
        Ok(())
    }
}

/// Reads a personality's number from a cell of the column `name`. If `name` is a field of a ball's
/// [`Stats`] or [`Wits`], that field's limits apply. Any other column is a free-form number.
fn read_knob(name: &str, cell: &CsvValue) -> Result<f32, Problem> {
    if let Some(key) = Stats::key(name) {
        key.limits.read_cell(cell)
    } else if let Some(key) = Wits::key(name) {
        key.limits.read_cell(cell)
    } else {
        cell.number(NUMBER_RANGE)
    }
}

/// The rows of every [`Roster`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Personalities {
    rows: Vec<Personality>,
}

impl Personalities {
    pub fn all(&self) -> impl Iterator<Item = &Personality> {
        self.rows.iter()
    }

    /// The personalities that were first named in the CSV file `roster`.
    pub fn of(&self, roster: Roster) -> impl Iterator<Item = &Personality> {
        self.all()
            .filter(move |personality| personality.roster == roster)
    }

    /// The knobs (named numbers) that every ball has unless it sets its own. They are those of the
    /// first row of `personalities.csv`, which is called `default`.
    pub(super) fn default_knobs(&self) -> Knobs {
        match self.rows.first() {
            Some(first) => first.knobs.clone(),
            None => Knobs::new(),
        }
    }

    /// Adds the personalities in a CSV file to `roster`. A row that names a known personality
    /// changes only the values that the row fills in.
    pub(super) fn read_sheet(
        &mut self,
        roster: Roster,
        source: &Source,
        abilities: &[Ability],
    ) -> Result<(), Problems> {
        let mut known = self.known_columns();
        let mut columns = Vec::new();
        let contents = ColumnContents::of(source)?;
        for column in contents.names {
            // A new column of numbers is a new knob. One of words is the designer's own.
            let is_own = contents.filled.contains(&column) && !contents.numeric.contains(&column);
            if !is_own || known.contains(&column) {
                known.insert(column.clone());
                columns.push(column);
            }
        }
        let known: Vec<&str> = known.iter().map(String::as_str).collect();
        let sheet = Sheet::open(source, &["name"])?
            .with_columns(&known)?
            .with_no_data_above(Row::has_name_and_number)?;
        sheet.read_rows(|row| {
            match row.required("name", |name| self.find_or_add(name, roster)) {
                Some(personality) => personality.read_row(row, &columns, abilities),
                // The row is still read, for its other mistakes.
                None => Personality::blank("", roster).read_row(row, &columns, abilities),
            }
        })
    }

    /// A warning for each column of a sheet of personalities that would make a new knob, but seems
    /// meant for one of these.
    pub fn spelling_warnings(&self, source: &Source) -> Problems {
        let Ok(sheet) = Sheet::open(source, &["name"]) else {
            return Problems::default();
        };
        let known = self.known_columns();
        let known: Vec<&str> = known.iter().map(String::as_str).collect();
        sheet.spelling_warnings(&known)
    }

    /// Every knob that some personality has, with the value of the first that has it.
    pub(super) fn all_knobs(&self) -> Knobs {
        let mut knobs = Knobs::new();
        for personality in self.rows.iter().rev() {
            knobs.extend(personality.knobs.clone());
        }
        knobs
    }

    /// The names of the columns that have a meaning already.
    fn known_columns(&self) -> BTreeSet<String> {
        let mut names = vec!["name", "marking", "colour"];
        names.extend(AbilityPlace::iter().map(AbilityPlace::key));
        names.extend(Stats::KEYS.iter().map(|key| key.name));
        names.extend(Wits::KEYS.iter().map(|key| key.name));
        let knobs = self.all_knobs().into_keys();
        names.into_iter().map(String::from).chain(knobs).collect()
    }

    /// The personality called `name`, in any roster. If there is none, adds a blank one to
    /// `roster`, or fails if the list is full.
    fn find_or_add(
        &mut self,
        name: &CsvValue,
        roster: Roster,
    ) -> Result<&mut Personality, Problem> {
        if let Some(index) = self
            .rows
            .iter()
            .position(|known| same_name(&known.name, &name.text))
        {
            return Ok(&mut self.rows[index]);
        }
        if self.rows.len() == MAX_PERSONALITIES {
            let cause = format!("there can be at most {MAX_PERSONALITIES} personalities");
            return Err(name.problem(cause));
        }
        Ok(self.rows.push_mut(Personality::blank(&name.text, roster)))
    }
}

/// What a sheet's columns hold. Names are in snake case, so that a column headed `Chase bias` sets
/// the knob `chase_bias`.
struct ColumnContents {
    /// From left to right.
    names: Vec<String>,
    /// The columns with anything in them.
    filled: BTreeSet<String>,
    /// The columns with at least one number that a knob could be.
    numeric: BTreeSet<String>,
}

impl ColumnContents {
    fn of(source: &Source) -> Result<ColumnContents, Problems> {
        let sheet = Sheet::open(source, &["name"])?;
        let names: Vec<String> = sheet.columns().map(|cell| snake_case(&cell.text)).collect();
        let mut filled = BTreeSet::new();
        let mut numeric = BTreeSet::new();
        // A faulty row is reported when the sheet is read for its values.
        let _ = sheet.read_rows(|row| {
            for name in &names {
                let Some(cell) = row.get(name) else { continue };
                filled.insert(name.clone());
                if cell.number(NUMBER_RANGE).is_ok() {
                    numeric.insert(name.clone());
                }
            }
        });
        Ok(ColumnContents {
            names,
            filled,
            numeric,
        })
    }
}
