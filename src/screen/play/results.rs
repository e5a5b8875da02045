//! The results of a round that is over: a time and a medal, a defeat, or the final standings.

use super::Play;
use super::choice::PlayChoice;
use super::run::Run;
use crate::grid::{Vec2, vec2};
use crate::input::Command;
use crate::mode::{Outcome, ResultsScreen, Standing};
use crate::render::{Area, Ink, TextStyle};
use crate::screen::hud;
use crate::sim::seconds;
use crate::storage::Medal;
use crate::ui::{DialogTitle, Item, Menu, Ui, format_time};

/// Seconds for which the end plays out before the results cover it.
const RESULTS_DELAY: f32 = 1.1;
/// Seconds for which a party's results show before their menu does. It lets everyone stop pressing
/// the buttons of play, which would otherwise choose from the menu.
const PARTY_MENU_DELAY: f32 = 2.0;
/// How many standings are listed, unless there are more people than this.
const MAX_STANDINGS: usize = 4;
/// Points from one standing to the next.
const STANDING_HEIGHT: f32 = 48.0;

impl Play {
    /// Whether the round has been over for long enough to show the results.
    pub(super) fn results_are_due(&self) -> bool {
        self.run.over_for >= RESULTS_DELAY
    }

    /// The kind of results that the level's mode shows.
    pub(super) fn results_screen(&self) -> ResultsScreen {
        self.loaded_level.level.mode.info().results
    }

    /// Shows the results that suit the mode and the outcome, and returns what the player chose.
    pub(super) fn show_results(&mut self, ui: &mut Ui) -> Option<PlayChoice> {
        let items = self.results_items();
        let chosen = match self.results_screen() {
            ResultsScreen::Time if self.run.round.outcome == Outcome::Won => {
                self.show_victory(ui, &items)
            }
            ResultsScreen::Time => self.show_defeat(ui, &items),
            ResultsScreen::Winner | ResultsScreen::Fates => self.show_standings(ui, &items),
        };
        if chosen.is_none() && self.results_menu_is_due() && ui.input.pressed(Command::Back) {
            if self.seats.is_solo() {
                return Some(PlayChoice::Leave);
            }
            // For a party it only lights the last item, which leaves.
            self.menu.focus = items.len() - 1;
        }
        chosen
    }

    fn results_menu_is_due(&self) -> bool {
        self.seats.is_solo() || self.results_age() >= PARTY_MENU_DELAY
    }

    /// Shows the menu in `area` and returns what the player chose. Until it is due, a bar that
    /// fills up takes its place.
    fn show_results_menu(
        &mut self,
        ui: &mut Ui,
        area: Area,
        items: &[Item<PlayChoice>],
    ) -> Option<PlayChoice> {
        if self.results_menu_is_due() {
            return self.menu.show(ui, area, items).map(|picked| picked.id);
        }
        let bar = Area::around(area.centre(), 160.0, 6.0);
        ui.bar(bar, self.results_age() / PARTY_MENU_DELAY, Ink::DIM);
        None
    }

    fn results_items(&self) -> Vec<Item<PlayChoice>> {
        let mut items = Vec::new();
        if self.run.round.outcome == Outcome::Won && self.next_file.is_some() {
            items.push(Item::new(PlayChoice::NextLevel, "Next level"));
        }
        items.push(self.retry_item());
        if self.run.replay.is_some() {
            items.push(Item::new(PlayChoice::WatchReplay, "Watch the replay"));
        }
        items.push(self.leave_item());
        items
    }

    /// Seconds since the results appeared.
    fn results_age(&self) -> f32 {
        self.run.over_for - RESULTS_DELAY
    }

    /// Darkens the board, more as the results age, and draws a centred panel. Returns its inside,
    /// of `width` by `height` points.
    fn draw_results_panel(&self, ui: &mut Ui, width: f32, height: f32) -> Area {
        /// How fast the board darkens behind the results, in shares of full darkness a second.
        const DIM_RATE: f32 = 4.0;
        const MAX_DARKNESS: f32 = 0.8;
        let inside = Area::around(ui.screen.centre(), width, height);
        ui.dim((self.results_age() * DIM_RATE).min(MAX_DARKNESS));
        ui.panel(inside.inset(-26.0, -20.0));
        inside
    }

    fn show_defeat(&mut self, ui: &mut Ui, items: &[Item<PlayChoice>]) -> Option<PlayChoice> {
        let board = self.run.round.world.board();
        let message = format!("{} of {} tiles painted", board.painted(), board.paintable());
        let title = DialogTitle {
            text: "Out of lives",
            ink: Ink::BAD,
        };
        let items = if self.results_menu_is_due() {
            items
        } else {
            &[]
        };
        self.menu.dialog(ui, title, &message, items)
    }

    /// Shows the medal and the times of a win above the menu, and returns what the player chose.
    fn show_victory(&mut self, ui: &mut Ui, items: &[Item<PlayChoice>]) -> Option<PlayChoice> {
        const TITLE_HEIGHT: f32 = 56.0;
        const BODY_HEIGHT: f32 = 150.0;
        let note = self.medal_note();
        let note_height = if note.is_some() { 34.0 } else { 0.0 };
        let menu_height = items.len() as f32 * Menu::ROW_HEIGHT;
        let height = TITLE_HEIGHT + BODY_HEIGHT + note_height + menu_height;
        let mut area = self.draw_results_panel(ui, 420.0, height);

        let ends_campaign = self.next_file.is_none() && self.file.is_in_campaign();
        let title = if ends_campaign {
            "The last tile!"
        } else {
            "Painted!"
        };
        let title_style = TextStyle::bold(42.0, Ink::ACCENT).centred();
        ui.text(title, area.cut_top(TITLE_HEIGHT).at(0.5, 0.45), title_style);

        let mut body = area.cut_top(BODY_HEIGHT);
        let gold_time = self.loaded_level.level.gold;
        let medal = if self.run.sets_record() {
            Some(self.run.record().medal(gold_time))
        } else {
            None
        };
        let medal_centre = body.cut_left(160.0).at(0.5, 0.45);
        draw_dropping_medal(ui, medal_centre, medal, self.results_age());
        draw_times(ui, body, &self.run, gold_time);

        if let Some(note) = note {
            let at = area.cut_top(note_height).at(0.5, 0.25);
            ui.text(note, at, TextStyle::bold(17.0, hud::OWN_RULES).centred());
        }
        self.show_results_menu(ui, area, items)
    }

    /// Why the medal and the best time are not the standard ones, if they are not.
    fn medal_note(&self) -> Option<&'static str> {
        if self.has_own_rules && self.run.sets_record() {
            Some("Under your own rules: kept apart from your medals")
        } else {
            None
        }
    }

    /// Shows the round's headline and final scores above the menu, and returns what the player
    /// chose.
    fn show_standings(&mut self, ui: &mut Ui, items: &[Item<PlayChoice>]) -> Option<PlayChoice> {
        const TITLE_HEIGHT: f32 = 60.0;
        const GAP: f32 = 12.0;
        let status = self.run.round.status();
        let standings = shortlist(&status.standings);
        let list_height = standings.len() as f32 * STANDING_HEIGHT;
        let height = TITLE_HEIGHT + list_height + GAP + items.len() as f32 * Menu::ROW_HEIGHT;
        let mut area = self.draw_results_panel(ui, 460.0, height);

        // Where the headline names a winner, it takes their colour.
        let ink = match status.leader() {
            Some(winner) if self.results_screen() == ResultsScreen::Winner => {
                Ink::from(winner.colour).mix(Ink::WHITE, 0.2)
            }
            _ => Ink::TEXT,
        };
        let title = area.cut_top(TITLE_HEIGHT);
        let style = TextStyle::bold(38.0, ink).centred();
        if let Some(headline) = &status.headline {
            ui.text_within(headline, title.at(0.5, 0.42), title.w, style);
        }

        for standing in standings {
            draw_standing(ui, area.cut_top(STANDING_HEIGHT), standing);
        }
        area.cut_top(GAP);
        self.show_results_menu(ui, area, items)
    }
}

/// Draws the medal, or an empty place for one. It starts oversized and shrinks to rest, as if
/// dropped on the panel `age` seconds ago.
fn draw_dropping_medal(ui: &mut Ui, centre: Vec2, medal: Option<Medal>, age: f32) {
    /// How fast the medal settles, in shares of its drop a second.
    const MEDAL_DROP_RATE: f32 = 5.0;
    const RESTING_RADIUS: f32 = 54.0;
    /// How much larger the medal starts, as a share of its resting size.
    const OVERSIZE: f32 = 0.6;
    /// The radius is rounded to this many points. The medal's stars are text, and each new font
    /// size has to be rendered afresh.
    const RADIUS_STEP: f32 = 3.0;
    let drop_left = (1.0 - age * MEDAL_DROP_RATE).max(0.0);
    let radius = RESTING_RADIUS * (1.0 + OVERSIZE * drop_left.powi(2));
    ui.medal(centre, (radius / RADIUS_STEP).round() * RADIUS_STEP, medal);
}

/// Draws the run's time, how it compares with the best, and the times needed for gold and silver.
fn draw_times(ui: &mut Ui, mut area: Area, run: &Run, gold_time: Option<f32>) {
    let time = format_time(seconds(run.record().ticks));
    let time_style = TextStyle::bold(54.0, Ink::TEXT);
    ui.text(&time, area.cut_top(66.0).at(0.0, 0.6), time_style);

    let indent = vec2(2.0, 0.0);
    let (verdict, ink) = verdict(run, gold_time);
    let verdict_at = area.cut_top(28.0).at(0.0, 0.5) + indent;
    ui.text_within(&verdict, verdict_at, area.w, TextStyle::bold(19.0, ink));

    if let Some(gold) = gold_time {
        let silver = gold * Medal::SILVER_TIME_RATIO;
        let targets = format!(
            "gold {}   silver {}",
            format_time(gold),
            format_time(silver)
        );
        let targets_at = area.cut_top(24.0).at(0.0, 0.5) + indent;
        ui.text(&targets, targets_at, TextStyle::plain(17.0, Ink::DIM));
    }
}

/// How a winning run compares with the best before it, and the colour to say that in.
fn verdict(run: &Run, gold_time: Option<f32>) -> (String, Ink) {
    if !run.sets_record() {
        return ("This run sets no record".into(), Ink::DIM);
    }
    let record = run.record();
    // Of two records the lesser is the better. A tie is not a new best.
    if let Some(best) = run.previous_best
        && best <= record
    {
        let best_time = format_time(seconds(best.ticks));
        return (format!("Your best is {best_time}"), Ink::DIM);
    }
    let medal = record.medal(gold_time);
    let ending = if record.slowed { " (slowed)" } else { "!" };
    (format!("{medal}, and a new best{ending}"), Ink::GOOD)
}

/// The standings to list, in their order: every human, and as many of the best computer players as
/// bring the total to [`MAX_STANDINGS`].
fn shortlist(standings: &[Standing]) -> Vec<&Standing> {
    let people = standings.iter().filter(|standing| standing.human).count();
    let mut places_for_computers = MAX_STANDINGS.saturating_sub(people);
    let mut listed = Vec::new();
    for standing in standings {
        if standing.human {
            listed.push(standing);
        } else if places_for_computers > 0 {
            listed.push(standing);
            places_for_computers -= 1;
        }
    }
    listed
}

/// Draws one player's row of the final scores: their colour, their name over what their score is
/// made of, and the score on the right.
fn draw_standing(ui: &mut Ui, mut row: Area, standing: &Standing) {
    hud::draw_swatch(ui, row.cut_left(44.0).at(0.36, 0.45), standing);
    let score_style = TextStyle::bold(28.0, Ink::TEXT).right_aligned();
    ui.text(&standing.score.to_string(), row.at(0.98, 0.42), score_style);

    let score_column_width = 90.0;
    let room = row.w - score_column_width;
    let name_style = TextStyle::bold(21.0, Ink::TEXT);
    ui.text_within(&standing.name, row.at(0.0, 0.26), room, name_style);
    let detail_style = TextStyle::plain(15.0, Ink::DIM);
    ui.text_within(&standing.detail, row.at(0.0, 0.67), room, detail_style);
}
