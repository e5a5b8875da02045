//! Choosing a level, six to a page. Nothing is locked, so no level can block the next.

use std::sync::Arc;

use super::card::Card;
use super::lobby::PartyMember;
use super::{Editor, Play, PlayOptions, Screen, Shell, Transition, Viewer, hud};
use crate::audio::{Cue, Sound};
use crate::grid::vec2;
use crate::input::Command;
use crate::level::ModeKind;
use crate::render::{Area, BoardPicture, Ink, TextStyle};
use crate::storage::{DraftFile, FileWatcher, LevelFile, Medal, read_replay};
use crate::ui::{Prompt, Ui, cycled};

pub struct LevelSelect {
    /// The mode whose levels it shows, or else the player's own levels of every mode.
    mode: Option<ModeKind>,
    /// Who will play; nobody for a lone player.
    party: Vec<PartyMember>,
    /// `None` is the card that starts a new level.
    cards: Vec<Option<Card>>,
    focus: usize,
    watch: FileWatcher,
    resources: u32,
    sky: BoardPicture,
}

impl LevelSelect {
    const COLUMNS: usize = 3;
    const PAGE: usize = 6;

    /// Opens on the first level that has not been finished.
    pub fn new(mode: Option<ModeKind>, party: Vec<PartyMember>, shell: &Shell) -> LevelSelect {
        let (watch, sky) = (
            FileWatcher::new(vec![shell.folders.levels()]),
            BoardPicture::sky(&shell.resources.tuning.themes[0]),
        );
        let mut select = LevelSelect {
            mode,
            party,
            cards: Vec::new(),
            focus: 0,
            watch,
            resources: 0,
            sky,
        };
        select.gather(shell);
        let players = select.players();
        select.focus = select
            .cards
            .iter_mut()
            .position(|card| {
                card.as_mut()
                    .is_none_or(|it| it.best(shell, players).is_none())
            })
            .unwrap_or(0);
        select
    }

    fn players(&self) -> usize {
        self.party.len().max(1)
    }

    fn gather(&mut self, shell: &Shell) {
        self.resources = shell.resources.version;
        let own = LevelFile::under(&shell.folders.levels())
            .into_iter()
            .map(Card::new);
        self.cards = match self.mode {
            None => [None].into_iter().chain(own.map(Some)).collect(),
            Some(mode) => {
                let plays = |mut card: Card| {
                    card.load(shell)
                        .is_ok_and(|(it, _)| it.level.mode == mode)
                        .then_some(card)
                };
                LevelFile::built_in(mode)
                    .into_iter()
                    .map(Card::new)
                    .chain(own.filter_map(plays))
                    .map(Some)
                    .collect()
            }
        };
        self.focus = self.focus.min(self.cards.len() - 1);
    }

    /// Left and right run off one page onto the next.
    fn move_focus(&mut self, ui: &Ui) {
        let (input, pages) = (&*ui.input, self.cards.len().div_ceil(Self::PAGE) as i32);
        let (page, place, across) = (
            (self.focus / Self::PAGE) as i32,
            (self.focus % Self::PAGE) as i32,
            Self::COLUMNS as i32,
        );
        let turned = input.taps(Command::NextPage)
            - input.taps(Command::PreviousPage)
            - input.pointer.wheel as i32;
        let column = ((page + turned) * across + place % across + input.steps().x)
            .rem_euclid(pages * across);
        let row = (place / across + input.steps().y).rem_euclid(2);
        self.focus = ((column / across * 2 * across + row * across + column % across) as usize)
            .min(self.cards.len() - 1);
    }

    fn draw_tabs(&mut self, shell: &Shell, ui: &mut Ui, area: Area) {
        let (pages, page) = (
            self.cards.len().div_ceil(Self::PAGE),
            self.focus / Self::PAGE,
        );
        let width = (area.w / pages as f32).min(150.0);
        for (index, cards) in self
            .cards
            .chunks_mut(Self::PAGE)
            .enumerate()
            .filter(|_| pages > 1)
        {
            let world = cards[0]
                .as_mut()
                .filter(|card| !card.file.number().is_empty())
                .and_then(|card| card.load(shell).ok());
            let name = world.map_or(
                if self.mode.is_some() && index > 0 {
                    "Yours".into()
                } else {
                    String::new()
                },
                |(it, _)| it.level.theme.name.clone(),
            );
            let name: String = name
                .chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(name.chars().skip(1))
                .collect();
            let tab = Area::new(area.x + index as f32 * width, area.y, width - 6.0, area.h);
            if ui.button(tab, format!("{}  {name}", index + 1).trim(), index == page) {
                self.focus = index * Self::PAGE;
            }
        }
    }

    fn draw_tally(&mut self, shell: &Shell, ui: &mut Ui) {
        let players = self.players();
        let medals: Vec<Medal> = self
            .cards
            .iter_mut()
            .flatten()
            .filter_map(|card| Some(card.best(shell, players)?.2))
            .collect();
        for (place, medal) in [Medal::Bronze, Medal::Silver, Medal::Gold]
            .into_iter()
            .enumerate()
        {
            let at = vec2(ui.screen.w - 80.0 - place as f32 * 76.0, 40.0);
            ui.medal(at, 15.0, Some(medal));
            ui.text(
                &medals.iter().filter(|&&it| it == medal).count().to_string(),
                at + vec2(22.0, 0.0),
                TextStyle::bold(22.0, Ink::TEXT),
            );
        }
        if shell.resources.tuning.own_rules().next().is_some() {
            let note = "Your own resources are in use, so records are kept apart.";
            let at = vec2(ui.screen.w - 270.0, 40.0);
            ui.text(note, at, TextStyle::plain(15.0, Ink::DIM).right());
        }
    }

    /// Draws the page, and returns whether a card was clicked.
    fn draw_cards(&mut self, shell: &Shell, ui: &mut Ui, area: Area) -> bool {
        let (players, first, mut clicked) =
            (self.players(), self.focus / Self::PAGE * Self::PAGE, false);
        let size = vec2(area.w / Self::COLUMNS as f32, area.h / 2.0);
        for (place, card) in self
            .cards
            .iter_mut()
            .skip(first)
            .take(Self::PAGE)
            .enumerate()
        {
            let (column, row) = (
                (place % Self::COLUMNS) as f32,
                (place / Self::COLUMNS) as f32,
            );
            let slot = Area::new(
                area.x + column * size.x,
                area.y + row * size.y,
                size.x,
                size.y,
            )
            .inset(8.0, 8.0);
            self.focus = if ui.points_at(slot) {
                first + place
            } else {
                self.focus
            };
            clicked |= ui.clicked(slot);
            ui.rect(slot, 12.0, Ink::INSET.mix(Ink::PANEL, 0.5));
            ui.outline(
                slot.inset(-2.0, -2.0),
                14.0,
                4.0,
                Ink::ACCENT.faded(f32::from(self.focus == first + place)),
            );
            match card {
                Some(card) => card.draw(shell, ui, slot, players),
                None => {
                    ui.text(
                        "+",
                        slot.at(0.5, 0.36),
                        TextStyle::bold(90.0, Ink::ACCENT).centred(),
                    );
                    ui.text(
                        "New level",
                        slot.at(0.5, 0.72),
                        TextStyle::bold(23.0, Ink::TEXT).centred(),
                    );
                }
            }
        }
        clicked
    }
}

impl Screen for LevelSelect {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        if self.watch.changed() || self.resources != shell.resources.version {
            self.gather(shell);
        }
        let (before, players) = (self.focus, self.players());
        self.move_focus(ui);
        hud::backdrop(
            ui,
            &mut self.sky,
            self.mode.map_or("Your levels", ModeKind::title),
        );
        let mut area = ui.screen.inset(26.0, 0.0);
        area.cut_top(74.0);
        area.cut_bottom(48.0);
        let tabs = area.cut_top(if self.cards.len() > Self::PAGE {
            38.0
        } else {
            0.0
        });
        self.draw_tabs(shell, ui, tabs.inset(8.0, 2.0));
        if self.mode == Some(ModeKind::Campaign) {
            self.draw_tally(shell, ui);
        }
        let chosen = self.draw_cards(shell, ui, area) || ui.input.pressed(Command::Confirm);
        ui.cues
            .extend((self.focus != before).then_some(Cue::from(Sound::Move)));

        let paged = self.cards.len() > Self::PAGE;
        let card = &mut self.cards[self.focus];
        let best = card.as_mut().and_then(|card| card.best(shell, players));
        let plays = card.as_mut().is_some_and(|card| card.load(shell).is_ok());
        let difficulty = format!("Difficulty: {}", shell.settings.difficulty);
        let prompts = [
            (
                true,
                Prompt(
                    &[Command::Confirm],
                    if plays { "Play" } else { "Open the editor" },
                ),
            ),
            (best.is_some(), Prompt(&[Command::Watch], "Best run")),
            (plays, Prompt(&[Command::Edit], "Edit")),
            (true, Prompt(&[Command::Option], &difficulty)),
            (
                paged,
                Prompt(&[Command::PreviousPage, Command::NextPage], "Page"),
            ),
            (true, Prompt(&[Command::Back], "Back")),
        ];
        ui.prompts(
            &prompts
                .into_iter()
                .filter_map(|(shown, prompt)| shown.then_some(prompt))
                .collect::<Vec<_>>(),
        );

        if ui.input.pressed(Command::Option) {
            shell
                .settings
                .change(|it| it.difficulty = cycled(it.difficulty, 1));
        }
        let file = || {
            card.as_ref().map_or_else(
                || DraftFile::new_level(&shell.folders),
                |card| card.file.clone(),
            )
        };
        if chosen && plays {
            let (file, options) = (
                file(),
                PlayOptions {
                    party: self.party.clone(),
                    ..PlayOptions::default()
                },
            );
            ui.cues.push(Sound::LevelSelect.into());
            shell.visit(|shell| Play::open(file, options, shell))
        } else if chosen || ui.input.pressed(Command::Edit) {
            let file = file();
            shell.visit(|shell| Editor::open(file, shell))
        } else if let Some((key, record, _)) = best.filter(|_| ui.input.pressed(Command::Watch)) {
            shell.visit(|shell| {
                Ok(Viewer::new(
                    Arc::new(read_replay(&key.replay_path(record, &shell.folders))?),
                    shell,
                ))
            })
        } else if ui.input.pressed(Command::Back) {
            Transition::Back
        } else {
            Transition::Stay
        }
    }
}
