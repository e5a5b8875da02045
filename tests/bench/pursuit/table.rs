//! One arena's figures, and how they are printed.

use rolly::tuning::AimKind;

use super::chase::{Method, Reynolds};
use super::players::Style;
use crate::measure::geometric_mean;

/// The columns.
pub const STYLES: [Style; 6] = [
    Style::Waypoints,
    Style::Circles,
    Style::Jinks,
    Style::Dodger,
    Style::Weaves,
    Style::Mows,
];
/// How many of the first columns the last one sums up. Every method has a figure for those.
const SUMMED_UP: usize = 3;

/// One for each of [`STYLES`], where the method has one.
pub type Figures = [Option<f64>; STYLES.len()];

pub struct Row {
    pub method: Method,
    /// The mean, to first contact.
    pub seconds: Figures,
}

pub struct Table {
    pub arena: &'static str,
    /// As tuned for this arena.
    pub reynolds: Reynolds,
    pub rows: Vec<Row>,
}

impl Table {
    /// Prints the table as Markdown: a row for each pursuit method, then rows that compare the
    /// game's `intercept` aim with Reynolds pursuit and with the theoretical limit.
    pub fn print(&self) {
        println!(
            "{}, with Reynolds looking {} s ahead and cancelling {} of its velocity:\n",
            self.arena, self.reynolds.look_ahead, self.reynolds.damping
        );
        let styles = STYLES.map(|style| style.to_string()).join(" | ");
        println!("| Pursuer | {styles} | Geometric mean of the first three |");
        println!("|---|--:|--:|--:|--:|--:|--:|--:|");
        for row in &self.rows {
            print_line(&row.method.name(), row.seconds);
        }
        let intercept = Method::Aim(AimKind::Intercept);
        self.print_ratio(Method::Reynolds(self.reynolds), intercept);
        self.print_ratio(intercept, Method::Limit);
        println!();
    }

    /// Prints a row of the seconds that the pursuit method `over` takes to catch the player,
    /// divided by those of `under`, for each style of play. Prints nothing unless it has both.
    fn print_ratio(&self, over: Method, under: Method) {
        if let Some(numerators) = self.seconds_of(over)
            && let Some(denominators) = self.seconds_of(under)
        {
            let ratios =
                std::array::from_fn(|style| Some(numerators[style]? / denominators[style]?));
            print_line(&format!("{} ÷ {}", over.name(), under.name()), ratios);
        }
    }

    /// The mean seconds that `method` takes to catch each style of player, if the table has that
    /// method.
    fn seconds_of(&self, method: Method) -> Option<Figures> {
        let row = self.rows.iter().find(|row| row.method == method)?;
        Some(row.seconds)
    }
}

/// Prints one Markdown row: `name`, each figure (or a dash where there is none), and the geometric
/// mean of the first [`SUMMED_UP`] figures.
fn print_line(name: &str, figures: Figures) {
    let cells = figures.map(|figure| match figure {
        Some(figure) => format!("{figure:.2}"),
        None => "–".into(),
    });
    let summed_up: Vec<f64> = figures[..SUMMED_UP].iter().flatten().copied().collect();
    let overall = geometric_mean(&summed_up);
    println!("| {name} | {} | {overall:.2} |", cells.join(" | "));
}
