//! Personalities: named rows of knobs, from several sheets that are all read alike.

use strum::{EnumIter, IntoEnumIterator};

use super::ability::{Ability, AbilityPlace};
use super::brain::{Knobs, NUMBER_RANGE};
use super::look::Marking;
use super::stats::{Stats, Wits};
use super::theme::Colour;
use super::tunable::Tunables;
use crate::text::{CsvValue, Problem, Sheet, Source, excerpt, same_name, variants};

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
    pub(super) fn file_name(self) -> &'static str {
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
    ) -> Result<(), Problem> {
        let sheet = Sheet::open(source, &["name"])?;
        // In snake case, so that a column headed `Chase bias` sets the number `chase_bias`.
        let columns: Vec<String> = sheet
            .columns()
            .map(|header| header.text.to_lowercase().replace([' ', '-'], "_"))
            .collect();
        for row in sheet {
            let row = row?;
            let personality = self.find_or_add(row.require("name")?, roster)?;
            for column in &columns {
                if let Some(cell) = row.get(column) {
                    personality.read_cell(column, cell, abilities)?;
                }
            }
        }
        Ok(())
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
        Ok(self.rows.push_mut(Personality {
            name: excerpt(&name.text),
            roster,
            knobs: Knobs::new(),
            abilities: Vec::new(),
            colour: None,
            marking: None,
        }))
    }
}
