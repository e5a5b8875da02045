//! From the text of a level file to a [`Level`] and everything that is wrong with it.

mod keys;
mod legend;
mod place;

use std::cell::RefCell;

pub use keys::MAX_TEXT_CHARS;

use super::map::Map;
use super::{Level, MAX_BALLS};
use crate::grid::{Cell, Grid};
use crate::text::{
    Entry, Located, NO_PLACE, Problem, Problems, Severity, Source, Span, Table, document,
};
use crate::tuning::{BrainFinder, Legend, SiblingFiles, Tuning};

/// A level file, read as far as it goes. The editor shows one whether or not it is finished.
#[derive(Clone, Debug)]
pub struct ParsedLevel {
    /// Playable only if there are no `problems`.
    pub level: Level,
    /// The findings of [`Severity::StopsPlay`] and worse.
    pub problems: Problems,
    /// The findings of [`Severity::FailsCheck`]: why a level that plays cannot be won.
    pub solvability_problems: Problems,
    /// The findings of [`Severity::Warning`].
    pub warnings: Problems,
    /// Where the value of `gold` is written, if it is.
    pub gold_span: Span,
    pub(super) map: Map,
    /// The default legend with the level's changes.
    pub legend: Legend,
    /// The glyphs that the level's own legend names.
    glyphs_defined_in_file: Vec<char>,
}

/// What the rules of a level's mode make of it.
pub struct Judgement {
    /// Of any severity.
    pub findings: Vec<Problem>,
    /// For [`Level::fewest_players`].
    pub fewest_players: usize,
}

/// Why a file has no map to show.
enum Fatal {
    Problem(Problem),
    /// The table has reported it among the file's other problems.
    AlreadyReported,
}

impl ParsedLevel {
    /// Parses and checks a level file. Most faults are listed in the result, so that the editor can
    /// still show the level. It fails only when there is no map to show: the TOML is bad, the
    /// format is too new, or the map is missing or too large.
    ///
    /// `siblings` reads the brain files beside the level. `judge` holds the level to the rules of
    /// its game mode, which this module knows nothing about.
    pub fn new(
        source: &Source,
        tuning: &Tuning,
        siblings: SiblingFiles,
        judge: impl FnOnce(&ParsedLevel) -> Judgement,
    ) -> Result<ParsedLevel, Problems> {
        let document = document(source)?;
        let mut brains = BrainFinder::new(&tuning.library, siblings);
        let reported = RefCell::default();
        let table = Table::new(document.as_table(), &reported);
        let outcome = ParsedLevel::from_table(table, source, tuning, &mut brains);
        let mut findings = reported.take();
        let mut parsed = match outcome {
            Ok(parsed) => parsed,
            Err(fatal) => {
                if let Fatal::Problem(problem) = fatal {
                    findings.push(problem.with_severity(Severity::StopsTest));
                }
                return Err(Problems::new(source, findings));
            }
        };
        findings.extend(place::place_glyphs(&mut parsed));
        findings.extend(parsed.check_ball_count().err());
        let judgement = judge(&parsed);
        findings.extend(judgement.findings);

        parsed.level.fewest_players = judgement.fewest_players;
        parsed.level.brains = brains.beside_level;
        parsed.file_by_severity(source, findings);
        parsed.problems.append(brains.problems);
        Ok(parsed)
    }

    /// Adds each of `findings` to the list for its severity.
    fn file_by_severity(&mut self, source: &Source, findings: Vec<Problem>) {
        let mut problems = Vec::new();
        let mut unsolvable = Vec::new();
        let mut warnings = Vec::new();
        for finding in findings {
            match finding.severity {
                Severity::StopsTest | Severity::StopsPlay => problems.push(finding),
                Severity::FailsCheck => unsolvable.push(finding),
                Severity::Warning => warnings.push(finding),
            }
        }
        self.problems = Problems::new(source, problems);
        self.solvability_problems = Problems::new(source, unsolvable);
        self.warnings.append(Problems::new(source, warnings));
    }

    /// Reads the file's settings, legend and map text. The level's tiles and balls are left empty,
    /// and its teleporter ends unset, for `place_glyphs` to fill in.
    ///
    /// Only a fault that leaves no map to show is returned as an error. A bad key is recorded in a
    /// list that `table` shares with the caller, and reading goes on with the key's default. The
    /// caller fills in `problems` from that list.
    fn from_table(
        mut table: Table,
        source: &Source,
        tuning: &Tuning,
        brains: &mut BrainFinder,
    ) -> Result<ParsedLevel, Fatal> {
        keys::check_format_version(&mut table).map_err(Fatal::Problem)?;
        let mut level = keys::read_settings(&mut table, source, tuning);
        let gold_span = table.get("gold").map_or(NO_PLACE, |entry| entry.span());
        let map_entry = table.get("map");
        let mut level_legend = legend::read(&mut table, tuning, brains);
        keys::report_misplaced_keys(&mut table, tuning);
        let teleporter_pair_count =
            legend::assign_teleporter_ids(&mut level_legend.glyphs).map_err(Fatal::Problem)?;
        level.teleporters = vec![[Cell::default(); 2]; teleporter_pair_count];
        let map = read_map(map_entry, source)?;
        Ok(ParsedLevel {
            level,
            problems: Problems::default(),
            warnings: Problems::new(source, level_legend.warnings),
            solvability_problems: Problems::default(),
            gold_span,
            map,
            legend: level_legend.glyphs,
            glyphs_defined_in_file: level_legend.glyphs_defined_in_file,
        })
    }

    fn check_ball_count(&self) -> Result<(), Problem> {
        let count = self.level.ball_count();
        if count <= MAX_BALLS {
            return Ok(());
        }
        let cause = format!("the level has {count} balls, counting those in nests");
        let fix = format!("the limit is {MAX_BALLS} balls");
        let problem = self.map.general_problem(cause).with_fix(fix);
        Err(problem.with_severity(Severity::StopsTest))
    }

    /// Every problem and warning for the level's author, the most serious kinds first.
    pub fn findings(&self) -> impl Iterator<Item = &Located> {
        [&self.problems, &self.solvability_problems, &self.warnings]
            .into_iter()
            .flat_map(|problems| &problems.list)
    }

    /// The problems that keep the level from running at all, even as a test in the editor.
    pub fn obstacles_to_testing(&self) -> Problems {
        let mut list = self.problems.list.clone();
        list.retain(|problem| problem.severity() == Severity::StopsTest);
        Problems { list, left_out: 0 }
    }

    /// A problem with the tiles at `cells`, which points to the first tile's character in the file.
    pub fn problem_at(&self, cells: Vec<Cell>, cause: String) -> Problem {
        self.map.problem(cells, cause)
    }

    /// The map's characters, as typed.
    pub fn glyphs(&self) -> &Grid<char> {
        &self.map.glyphs
    }

    /// The legend key that the map character `typed` stands for, if any. In order of preference:
    ///
    /// 1. `typed`, if the level's own legend defines it;
    /// 2. its other letter case, if the level's own legend defines that and the map never uses it;
    /// 3. `typed`, and then its other case, in the whole legend, defaults included.
    pub fn key_of(&self, typed: char) -> Option<char> {
        let other = legend::other_case(typed);
        // A letter means the same in either case, unless the level sets the two apart.
        if self.glyphs_defined_in_file.contains(&typed) {
            return Some(typed);
        }
        if self.glyphs_defined_in_file.contains(&other) && !self.glyphs().values().contains(&other)
        {
            return Some(other);
        }
        [typed, other]
            .into_iter()
            .find(|key| self.legend.contains_key(key))
    }
}

/// Reads the `map` key, which every level must have.
fn read_map(entry: Option<Entry>, source: &Source) -> Result<Map, Fatal> {
    let Some(entry) = entry else {
        let problem = Problem::new(NO_PLACE, "the level has no `map`")
            .with_fix("add map = '''…''' above any [legend] table");
        return Err(Fatal::Problem(problem));
    };
    let Some(value) = entry.item.as_str() else {
        let fix = "write the rows one to a line, with ''' before the first and after the last";
        entry.report_value("`map` must be text", fix);
        return Err(Fatal::AlreadyReported);
    };
    Map::read(value, entry.span(), &source.text).map_err(Fatal::Problem)
}
