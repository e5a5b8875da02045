//! Changing the buttons, beside a live picture of what the controller is doing.

use gilrs::Button as Pad;

use super::{Screen, Shell, Transition, hud};
use crate::grid::vec2;
use crate::input::{Bindings, Button, Command, Device};
use crate::render::{Area, BoardPicture, Ink, TextStyle};
use crate::ui::{Item, Menu, Prompt, Ui};

pub struct ControlsScreen {
    menu: Menu,
    sky: BoardPicture,
    /// The action that the next press is for, and the seconds left to make it in.
    listening: Option<(Command, f32)>,
}

impl ControlsScreen {
    const ACTIONS: [(Command, &str); 11] = [
        (Command::Dash, "Dash"),
        (Command::Brake, "Brake"),
        (Command::First, "Fire, or first ability"),
        (Command::Second, "Second ability"),
        (Command::Retry, "Retry"),
        (Command::Overlay, "Overlay"),
        (Command::Up, "Roll up"),
        (Command::Down, "Roll down"),
        (Command::Left, "Roll left"),
        (Command::Right, "Roll right"),
        (Command::Gentle, "Gentle push"),
    ];
    const PATIENCE: f32 = 6.0;

    pub fn new(shell: &Shell) -> ControlsScreen {
        ControlsScreen {
            menu: Menu::default(),
            sky: BoardPicture::sky(&shell.resources.tuning.themes[0]),
            listening: None,
        }
    }

    /// Returns whether it is still waiting.
    fn listen(action: Command, left: f32, shell: &mut Shell, ui: &mut Ui) -> bool {
        // On a pad, rolling belongs to the stick.
        let on_pad = Bindings::default().shown(action, true).is_some();
        ui.dim(0.85);
        let words = if on_pad {
            "Press a button or a key"
        } else {
            "Press a key"
        };
        let at = ui.screen.at(0.5, 0.48);
        ui.text(words, at, TextStyle::bold(36.0, Ink::TEXT).centred());
        ui.prompts(&[Prompt(&[Command::Pause], "Cancel")]);
        let presses = ui
            .input
            .now
            .presses
            .iter()
            .filter(|press| !press.repeat && (on_pad || !press.button.is_on_pad()));
        let mut bindings = shell.settings.bindings.clone();
        let bound = presses
            .into_iter()
            .any(|press| bindings.bind(action, press.button));
        if bound {
            shell.settings.change(|it| it.bindings = bindings);
        }
        !bound && left > 0.0 && !ui.input.pressed(Command::Pause)
    }
}

impl Screen for ControlsScreen {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        hud::backdrop(ui, &mut self.sky, "Buttons");
        if let Some((action, left)) = self.listening {
            self.listening =
                ControlsScreen::listen(action, left, shell, ui).then_some((action, left - ui.dt));
            return Transition::Stay;
        }
        let item = |(action, label): (Command, &str)| {
            let labels = [true, false].map(|on_pad| {
                shell
                    .settings
                    .bindings
                    .shown(action, on_pad)
                    .map(Button::label)
            });
            Item::new(Some(action), label).showing(
                labels
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join("   /   "),
            )
        };
        let items: Vec<_> = Self::ACTIONS
            .map(item)
            .into_iter()
            .chain([Item::new(None, "Put them all back")])
            .collect();
        let (list, test) = columns(ui.screen);
        match self
            .menu
            .show_rows(
                ui,
                list,
                &items,
                (list.h / items.len() as f32).min(Menu::ROW),
            )
            .map(|picked| picked.id)
        {
            Some(Some(action)) => self.listening = Some((action, Self::PATIENCE)),
            Some(None) => shell
                .settings
                .change(|it| it.bindings = Bindings::default()),
            None => {}
        }
        draw_test(ui, test);
        ui.prompts(&[
            Prompt(&[Command::Confirm], "Change"),
            Prompt(&[Command::Back], "Back"),
        ]);
        if ui.input.pressed(Command::Back) {
            Transition::Back
        } else {
            Transition::Stay
        }
    }
}

/// The places of a list of settings and of the controller test.
pub fn columns(screen: Area) -> (Area, Area) {
    let mut area = Area::around(
        screen.centre() + vec2(0.0, 14.0),
        890.0,
        (screen.h - 128.0).min(528.0),
    );
    let test = area.cut_right(340.0);
    area.cut_right(30.0);
    (area, test)
}

/// The stick as it is and as the game takes it, the brake, and every button.
pub fn draw_test(ui: &mut Ui, area: Area) {
    ui.panel(Area {
        h: area.h.min(420.0),
        ..area
    });
    let mut area = area.inset(22.0, 14.0);
    let pad = Some(ui.input.last)
        .filter(|&it| it != Device::Keyboard)
        .or(ui.input.devices().next())
        .unwrap_or(Device::Keyboard);
    let title = if pad == Device::Keyboard {
        "No controller is plugged in"
    } else {
        "Controller test"
    };
    ui.text(
        title,
        area.cut_top(34.0).centre(),
        TextStyle::bold(21.0, Ink::TEXT).centred(),
    );

    let (control, raw, radius) = (
        ui.input.control(pad),
        ui.input.raw_stick(pad).cap_magnitude(1.0),
        92.0,
    );
    let (centre, dead_zone) = (area.cut_top(212.0).centre(), ui.input.response.dead_zone);
    ui.disc(centre, radius, Ink::INSET);
    ui.disc(centre, radius * dead_zone, Ink::BAD.faded(0.25));
    ui.line(centre, centre + control.stick * radius, 6.0, Ink::INTENT);
    ui.disc(centre + control.stick * radius, 7.0, Ink::INTENT);
    ui.ring(centre + raw * radius, 10.0, 2.5, Ink::WHITE);
    let words = format!(
        "stick {:.0}%, push {:.0}%",
        raw.norm() * 100.0,
        control.stick.norm() * 100.0
    );
    ui.text(
        &words,
        area.cut_top(26.0).centre(),
        TextStyle::plain(17.0, Ink::DIM).centred(),
    );
    let mut row = area.cut_top(34.0);
    ui.text(
        "Brake",
        row.cut_left(56.0).at(0.0, 0.5),
        TextStyle::plain(17.0, Ink::DIM),
    );
    ui.bar(row.inset(0.0, 11.0), control.brake, Ink::ACCENT);

    let rows = [
        [
            Pad::South,
            Pad::East,
            Pad::West,
            Pad::North,
            Pad::Select,
            Pad::Start,
        ],
        [
            Pad::LeftTrigger,
            Pad::RightTrigger,
            Pad::LeftTrigger2,
            Pad::RightTrigger2,
            Pad::LeftThumb,
            Pad::RightThumb,
        ],
    ];
    for buttons in rows {
        let row = area.cut_top(38.0);
        for (place, button) in buttons.map(Button::Pad).into_iter().enumerate() {
            let slot = Area::around(row.at((place as f32 + 0.5) / 6.0, 0.5), 44.0, 34.0);
            let lit = ui.input.is_down(pad, button);
            ui.rect(slot, 17.0, Ink::WHITE.faded(f32::from(lit)));
            let width = ui.cap_width(button, 24.0);
            ui.cap(button, slot.centre() - vec2(width / 2.0, 0.0), 24.0);
        }
    }
}
