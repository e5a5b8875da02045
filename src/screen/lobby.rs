//! Where players join, before any game that several can play.

use super::level_select::LevelSelect;
use super::{Screen, Shell, Transition, hud};
use crate::audio::Sound;
use crate::grid::vec2;
use crate::input::{Command, Device};
use crate::level::ModeKind;
use crate::mode::choices;
use crate::render::{Area, BoardPicture, Ink, Sphere, TextStyle};
use crate::ui::{Prompt, Ui};

/// One person who has joined.
#[derive(Clone, Copy, PartialEq)]
pub struct PartyMember {
    pub device: Device,
    /// Which of the mode's choices it has made.
    pub pick: usize,
    ready: bool,
}

pub struct Lobby {
    mode: ModeKind,
    guests: Vec<PartyMember>,
    /// Seconds since the lobby opened, and for which everyone has been ready.
    seconds: f32,
    ready_for: f32,
    sky: BoardPicture,
}

impl Lobby {
    /// Seconds that a latecomer has to join, once everyone else is ready.
    const GRACE: f32 = 1.0;

    pub fn new(mode: ModeKind, shell: &Shell) -> Lobby {
        let sky = BoardPicture::sky(&shell.resources.tuning.themes[0]);
        Lobby {
            mode,
            guests: Vec::new(),
            seconds: 0.0,
            ready_for: 0.0,
            sky,
        }
    }

    /// Returns whether someone who had not joined wants to leave.
    fn take_presses(&mut self, ui: &mut Ui, clicked: bool, choices: usize) -> bool {
        for (action, step) in [
            (Command::MenuLeft, choices.max(1) - 1),
            (Command::MenuRight, 1),
        ] {
            for device in ui.input.pressed_on(action) {
                let choosers = self
                    .guests
                    .iter_mut()
                    .filter(|guest| guest.device == device && !guest.ready);
                choosers.for_each(|guest| guest.pick = (guest.pick + step) % choices.max(1));
            }
        }
        self.guests
            .retain(|guest| !ui.input.now.unplugged.contains(&guest.device));
        let confirms: Vec<Device> = ui
            .input
            .pressed_on(Command::Confirm)
            .chain(clicked.then_some(Device::Keyboard))
            .collect();
        for device in confirms {
            match self.guests.iter().position(|guest| guest.device == device) {
                Some(seat) => self.guests[seat].ready = true,
                None if self.guests.len() < self.mode.seats() => self.guests.push(PartyMember {
                    device,
                    pick: 0,
                    ready: false,
                }),
                None => continue,
            }
            ui.cues.push(Sound::LevelSelect.into());
            ui.input.rumble(device, 0.5);
        }
        let mut leaves = false;
        for device in ui.input.pressed_on(Command::Back) {
            match self.guests.iter().position(|guest| guest.device == device) {
                Some(seat) if self.guests[seat].ready => self.guests[seat].ready = false,
                Some(seat) => _ = self.guests.remove(seat),
                None => leaves = true,
            }
        }
        leaves
    }

    fn draw_seat(&self, shell: &Shell, ui: &mut Ui, seat: usize, mut area: Area) {
        let (tuning, guest) = (&shell.resources.tuning, self.guests.get(seat));
        ui.rect(
            area,
            16.0,
            Ink::INSET.mix(Ink::PANEL, if guest.is_some() { 0.2 } else { 0.7 }),
        );
        let (stand, name, device) = (
            area.cut_top(area.h * 0.48),
            area.cut_top(32.0),
            area.cut_top(24.0),
        );
        let (Some(guest), Some(look)) = (guest, tuning.seats.get(seat)) else {
            ui.ring(
                stand.at(0.5, 0.56),
                44.0,
                3.0,
                Ink::INSET.mix(Ink::DIM, 0.3),
            );
            ui.text(
                self.mode.stand_in(),
                name.centre(),
                TextStyle::bold(22.0, Ink::DIM).centred(),
            );
            ui.text(
                "Press A or Enter to join",
                area.centre(),
                TextStyle::plain(16.0, Ink::DIM).centred(),
            );
            return;
        };
        let spin = Sphere::rolled(
            Sphere::at_rest(),
            vec2(0.3, 1.0) * self.seconds * if guest.ready { 5.0 } else { 0.8 },
        );
        Sphere {
            spin,
            ..Sphere::new(
                look,
                stand.at(0.5, 0.56) + ui.input.control(guest.device).stick * 14.0,
                44.0,
            )
        }
        .draw_on_floor(ui);
        ui.text(
            &look.name,
            name.centre(),
            TextStyle::bold(24.0, Ink::from(look.colour).mix(Ink::WHITE, 0.3)).centred(),
        );
        let label = if guest.device == Device::Keyboard {
            "Keyboard"
        } else {
            "Controller"
        };
        match choices(self.mode, tuning).get(guest.pick) {
            Some((name, blurb)) => {
                ui.text(
                    &format!("◀  {name}  ▶"),
                    device.centre(),
                    TextStyle::bold(20.0, Ink::ACCENT).centred(),
                );
                ui.text_within(
                    blurb,
                    area.cut_top(24.0).centre(),
                    area.w - 16.0,
                    TextStyle::plain(15.0, Ink::DIM).centred(),
                );
            }
            None => {
                _ = ui.text(
                    label,
                    device.centre(),
                    TextStyle::plain(16.0, Ink::DIM).centred(),
                )
            }
        }
        let badge = Area::around(area.centre(), area.w - 36.0, 34.0);
        ui.rect(
            badge,
            17.0,
            if guest.ready { Ink::GOOD } else { Ink::PANEL },
        );
        let (words, ink) = if guest.ready {
            ("✓ Ready", Ink::PANEL)
        } else {
            ("Again when ready", Ink::TEXT)
        };
        ui.text(words, badge.centre(), TextStyle::bold(17.0, ink).centred());
    }
}

impl Screen for Lobby {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        self.seconds += ui.dt;
        hud::backdrop(
            ui,
            &mut self.sky,
            if self.mode == ModeKind::Campaign {
                "Together"
            } else {
                self.mode.title()
            },
        );
        let mut area = Area::around(ui.screen.centre() + vec2(0.0, 12.0), 900.0, 410.0);
        for line in self.mode.card() {
            ui.text(
                line,
                area.cut_top(29.0).centre(),
                TextStyle::plain(21.0, Ink::TEXT).centred(),
            );
        }
        area.cut_top(20.0);
        let mut row = Area::around(area.centre(), 225.0 * self.mode.seats() as f32, area.h);
        let choices = choices(self.mode, &shell.resources.tuning).len();
        if self.take_presses(ui, ui.clicked(row), choices) {
            return Transition::Back;
        }
        (0..self.mode.seats())
            .for_each(|seat| self.draw_seat(shell, ui, seat, row.cut_left(225.0).inset(8.0, 0.0)));
        ui.prompts(&[
            Prompt(&[Command::Confirm], "Join, then ready"),
            Prompt(
                if choices > 0 {
                    &[Command::MenuLeft, Command::MenuRight]
                } else {
                    &[]
                },
                "Choose",
            ),
            Prompt(&[Command::Back], "Back"),
        ]);

        let all_ready = !self.guests.is_empty() && self.guests.iter().all(|guest| guest.ready);
        self.ready_for = if all_ready {
            self.ready_for + ui.dt
        } else {
            0.0
        };
        if all_ready {
            ui.bar(
                Area::around(area.at(0.5, 1.0) + vec2(0.0, 14.0), 300.0, 8.0),
                self.ready_for / Self::GRACE,
                Ink::GOOD,
            );
        }
        if self.ready_for < Self::GRACE {
            return Transition::Stay;
        }
        self.guests.iter_mut().for_each(|guest| guest.ready = false);
        Transition::to(LevelSelect::new(
            Some(self.mode),
            self.guests.clone(),
            shell,
        ))
    }
}
