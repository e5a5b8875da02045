//! The pause menu and the results.

use super::Play;
use crate::grid::vec2;
use crate::input::{Button, Command};
use crate::mode::Outcome;
use crate::render::{Area, Ink, TextStyle};
use crate::screen::settings::SettingsScreen;
use crate::screen::{Editor, PlayOptions, Shell, Transition, Viewer, hud};
use crate::sim::seconds;
use crate::storage::Medal;
use crate::ui::{Item, Menu, Prompt, Ui, clock};

#[derive(Clone, Copy)]
pub enum Choice {
    Resume,
    Retry,
    Next,
    Watch,
    Settings,
    Edit,
    Leave,
    Quit,
}

impl Play {
    /// Seconds for which the end plays out before the results cover it.
    const CURTAIN: f32 = 1.1;

    /// Shows the pause menu or the results, if either is due.
    pub(super) fn ask(&mut self, ui: &mut Ui) -> Option<Choice> {
        let (testing, outcome) = (self.options.draft.is_some(), self.run.round.outcome);
        if self.paused.is_none() && self.run.over_for < Self::CURTAIN {
            ui.input
                .hush(|button| !self.lab.on || matches!(button, Button::Flick(_)));
            self.menu = Menu::default();
            return ui.input.pressed(Command::Retry).then_some(Choice::Retry);
        }
        let (paused, back) = (self.paused.is_some(), ui.input.pressed(Command::Back));
        let offers = [
            (paused, Choice::Resume, "Resume"),
            (
                outcome == Outcome::Won && self.next.is_some(),
                Choice::Next,
                "Next level",
            ),
            (
                true,
                Choice::Retry,
                if self.run.round.status().leaderboard {
                    "Rematch"
                } else {
                    "Retry"
                },
            ),
            (self.run.replay.is_some(), Choice::Watch, "Watch the replay"),
            (paused, Choice::Settings, "Settings"),
            (paused && !testing, Choice::Edit, "Edit this level"),
            (
                true,
                Choice::Leave,
                if testing {
                    "Back to the editor"
                } else {
                    "Leave"
                },
            ),
            (paused && !testing, Choice::Quit, "Quit"),
        ];
        let items: Vec<_> = offers
            .into_iter()
            .filter(|offer| offer.0)
            .map(|(_, id, label)| Item::new(id, label))
            .collect();
        let chosen = match self.paused {
            Some(why) => {
                let vacant = self.seats.vacancy().map(|seat| {
                    format!(
                        "Player {} has no controller. Plug one in and press A.",
                        seat + 1
                    )
                });
                let resumed = (back || ui.input.pressed(Command::Pause)).then_some(Choice::Resume);
                self.menu
                    .dialog(
                        ui,
                        ("Paused", Ink::TEXT),
                        vacant.as_deref().unwrap_or(why),
                        &items,
                    )
                    .or(resumed)
            }
            None if self.loaded.level.mode.has_sides() => {
                self.standings(ui, &items).or(back.then_some(Choice::Leave))
            }
            None => self.results(ui, &items).or(back.then_some(Choice::Leave)),
        };
        ui.prompts(&[Prompt(&[Command::Confirm], "Select"), self.shortcut()]);
        chosen.or(ui
            .input
            .pressed_beside_menu(Command::Retry)
            .then_some(Choice::Retry))
    }

    fn results(&mut self, ui: &mut Ui, items: &[Item<Choice>]) -> Option<Choice> {
        let (run, gold) = (&self.run, self.loaded.level.gold);
        if run.round.outcome == Outcome::Lost {
            let board = &run.round.world.board;
            let words = format!("{} of {} tiles painted", board.painted(), board.paintable());
            return self
                .menu
                .dialog(ui, ("Out of lives", Ink::BAD), &words, items);
        }
        let mut area = Area::around(
            ui.screen.centre(),
            420.0,
            206.0 + items.len() as f32 * Menu::ROW,
        );
        let shown = run.over_for - Self::CURTAIN;
        ui.dim((shown * 4.0).min(0.8));
        ui.panel(area.inset(-26.0, -20.0));
        let last = self.next.is_none() && !self.file.number().is_empty();
        ui.text(
            if last { "The last tile!" } else { "Painted!" },
            area.cut_top(56.0).at(0.5, 0.45),
            TextStyle::bold(42.0, Ink::ACCENT).centred(),
        );

        let (record, mut facts) = (run.record(), area.cut_top(150.0));
        let (medal, centre) = (record.medal(gold), facts.cut_left(160.0).at(0.5, 0.45));
        // The medal drops in, and settles.
        let size = 54.0 * (1.0 + 0.6 * (1.0 - shown * 5.0).max(0.0).powi(2));
        ui.medal(
            centre,
            (size / 3.0).round() * 3.0,
            run.key.as_ref().map(|_| medal),
        );
        ui.text(
            &clock(seconds(record.ticks)),
            facts.cut_top(66.0).at(0.0, 0.6),
            TextStyle::bold(54.0, Ink::TEXT),
        );
        let (verdict, ink) = match run.best {
            _ if run.key.is_none() => ("This run sets no record".into(), Ink::DIM),
            Some(best) if best <= record => (
                format!("Your best is {}", clock(seconds(best.ticks))),
                Ink::DIM,
            ),
            _ => (
                format!(
                    "{medal}, and a new best{}",
                    if record.slowed { " (slowed)" } else { "!" }
                ),
                Ink::GOOD,
            ),
        };
        ui.text_within(
            &verdict,
            facts.cut_top(28.0).at(0.0, 0.5) + vec2(2.0, 0.0),
            facts.w,
            TextStyle::bold(19.0, ink),
        );
        if let Some(gold) = gold {
            let times = format!(
                "gold {}   silver {}",
                clock(gold),
                clock(gold * Medal::SILVER)
            );
            ui.text(
                &times,
                facts.cut_top(24.0).at(0.0, 0.5) + vec2(2.0, 0.0),
                TextStyle::plain(17.0, Ink::DIM),
            );
        }
        self.menu.show(ui, area, items).map(|picked| picked.id)
    }

    fn standings(&mut self, ui: &mut Ui, items: &[Item<Choice>]) -> Option<Choice> {
        const ROW: f32 = 48.0;
        let mut status = self.run.round.status();
        // Of a long list, the people and the best of the rest.
        let mut room = 4usize.saturating_sub(status.standings.iter().filter(|it| it.human).count());
        status
            .standings
            .retain(|it| it.human || room.checked_sub(1).map(|left| room = left).is_some());
        let height = 72.0 + status.standings.len() as f32 * ROW + items.len() as f32 * Menu::ROW;
        let mut area = Area::around(ui.screen.centre(), 460.0, height);
        ui.dim(((self.run.over_for - Self::CURTAIN) * 4.0).min(0.8));
        ui.panel(area.inset(-26.0, -20.0));
        let first = status.standings.first()?;
        let title = TextStyle::bold(
            38.0,
            if status.leaderboard {
                Ink::from(first.colour).mix(Ink::WHITE, 0.2)
            } else {
                Ink::TEXT
            },
        )
        .centred();
        ui.text_within(
            &status.headline,
            area.cut_top(60.0).at(0.5, 0.42),
            area.w,
            title,
        );
        for standing in &status.standings {
            let mut row = area.cut_top(ROW);
            hud::swatch(ui, row.cut_left(44.0).at(0.36, 0.45), standing);
            ui.text(
                &standing.score.to_string(),
                row.at(0.98, 0.42),
                TextStyle::bold(28.0, Ink::TEXT).right(),
            );
            ui.text_within(
                &standing.name,
                row.at(0.0, 0.26),
                row.w - 90.0,
                TextStyle::bold(21.0, Ink::TEXT),
            );
            ui.text_within(
                &standing.detail,
                row.at(0.0, 0.67),
                row.w - 90.0,
                TextStyle::plain(15.0, Ink::DIM),
            );
        }
        area.cut_top(12.0);
        self.menu.show(ui, area, items).map(|picked| picked.id)
    }

    pub(super) fn obey(&mut self, choice: Choice, shell: &mut Shell) -> Transition {
        match choice {
            Choice::Resume => self.paused = None,
            Choice::Retry => {
                self.paused = None;
                self.restart(shell);
            }
            Choice::Watch => {
                return self.run.replay.clone().map_or(Transition::Stay, |replay| {
                    Transition::to(Viewer::new(replay, shell))
                });
            }
            Choice::Settings => return Transition::to(SettingsScreen::new(shell)),
            Choice::Edit => {
                return shell
                    .visit(|shell| Editor::open(self.file.clone(), shell))
                    .instead();
            }
            Choice::Leave => return Transition::Back,
            Choice::Quit => return Transition::Quit,
            Choice::Next => {
                let Some(file) = self.next.clone() else {
                    return Transition::Stay;
                };
                let options = PlayOptions {
                    overlay: self.lab.on,
                    party: self.options.party.clone(),
                    ..PlayOptions::default()
                };
                let open = |shell: &mut Shell| {
                    let next = Play::open(file, options, shell)?;
                    Ok(Play {
                        trace: self.trace.take(),
                        seats: self.seats.clone(),
                        ..next
                    })
                };
                return shell.visit(open).instead();
            }
        }
        Transition::Stay
    }
}
