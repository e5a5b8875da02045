//! Where players join, before any game that several can play.

use super::backdrop::Backdrop;
use super::level_select::LevelSelect;
use super::party::PartyMember;
use super::{Screen, Shell, Transition};
use crate::audio::Sound;
use crate::grid::{Vec2, vec2};
use crate::input::{Command, Device, Input};
use crate::level::ModeKind;
use crate::mode::{GameData, Pick};
use crate::render::{Area, Ink, Sphere, TextStyle};
use crate::tuning::Look;
use crate::ui::{Prompt, Ui, cycled_index};

/// Seconds that a latecomer has to join, once everyone else is ready.
const LATE_JOIN_SECONDS: f32 = 1.0;
/// Seconds without input for which the balls go on spinning.
const SPIN_SECONDS: f32 = 2.0;
/// Points from one seat's panel to the next.
const SEAT_WIDTH: f32 = 225.0;
/// The radius of a seat's ball, in points.
const BALL_RADIUS: f32 = 44.0;
const NOTE_STYLE: TextStyle = TextStyle::plain(16.0, Ink::DIM).centred();

pub struct Lobby {
    mode: ModeKind,
    /// In the order of their seats.
    players: Vec<Player>,
    /// Seconds for which everyone has been ready.
    ready_for: f32,
    backdrop: Backdrop,
}

/// Someone who has joined.
struct Player {
    member: PartyMember,
    ready: bool,
    /// How far their ball has spun, roughly in radians.
    spun: f32,
}

impl Screen for Lobby {
    /// Lets players join, pick and get ready, and draws their seats. Goes on to the choice of level
    /// shortly after all are ready.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        self.roll_balls(ui.decoration_dt(SPIN_SECONDS));
        self.backdrop.draw(ui, self.mode.info().lobby_title);
        let mut area = Area::around(ui.screen.centre() + vec2(0.0, 12.0), 900.0, 410.0);
        draw_rules(ui, &mut area, self.mode);
        let seats_width = SEAT_WIDTH * self.mode.info().seats as f32;
        let mut seats_area = Area::around(area.centre(), seats_width, area.h);

        let data = &shell.resources.data;
        let pick_count = self.mode.picks(data).len();
        self.change_picks(ui.input, pick_count);
        self.remove_unplugged(ui.input);
        self.handle_confirms(ui, seats_area);
        let leaving = self.handle_backs(ui.input);
        if leaving {
            return Transition::Back;
        }

        for seat in 0..self.mode.info().seats {
            let panel = seats_area.cut_left(SEAT_WIDTH).inset(8.0, 0.0);
            self.draw_seat(data, ui, seat, panel);
        }
        show_prompts(ui, pick_count);
        self.count_down(ui, area.at(0.5, 1.0) + vec2(0.0, 14.0));

        if self.ready_for < LATE_JOIN_SECONDS {
            Transition::Stay
        } else {
            self.open_level_select(shell)
        }
    }
}

impl Lobby {
    pub fn new(mode: ModeKind, shell: &Shell) -> Lobby {
        Lobby {
            mode,
            players: Vec::new(),
            ready_for: 0.0,
            backdrop: Backdrop::new(shell),
        }
    }

    /// Spins each player's ball for `dt` seconds, and faster once they are ready.
    fn roll_balls(&mut self, dt: f32) {
        for player in &mut self.players {
            let radians_a_second = if player.ready { 5.0 } else { 0.8 };
            player.spun += radians_a_second * dt;
        }
    }

    fn seat_of(&self, device: Device) -> Option<usize> {
        self.players
            .iter()
            .position(|player| player.member.device == device)
    }

    /// Lets each player cycle through the mode's picks (its guns or classes) with left and right.
    fn change_picks(&mut self, input: &Input, pick_count: usize) {
        for device in input.pressed_on(Command::MenuLeft) {
            self.step_pick(device, -1, pick_count);
        }
        for device in input.pressed_on(Command::MenuRight) {
            self.step_pick(device, 1, pick_count);
        }
    }

    /// Moves the pick (a gun or a class) of `device`'s player on by `step`, wrapping round. A
    /// player who is ready cannot change it.
    fn step_pick(&mut self, device: Device, step: i32, pick_count: usize) {
        let Some(seat) = self.seat_of(device) else {
            return;
        };
        let player = &mut self.players[seat];
        if !player.ready {
            // A mode may have nothing to pick, so `max(1)` guards against dividing by zero.
            player.member.pick = cycled_index(player.member.pick, step, pick_count.max(1));
        }
    }

    fn remove_unplugged(&mut self, input: &Input) {
        self.players
            .retain(|player| !input.events.unplugged.contains(&player.member.device));
    }

    /// Joins or readies each device that pressed Confirm. A click on the seats counts as a press on
    /// the keyboard.
    fn handle_confirms(&mut self, ui: &mut Ui, seats_area: Area) {
        let mut devices: Vec<Device> = ui.input.pressed_on(Command::Confirm).collect();
        if ui.clicked(seats_area) {
            devices.push(Device::Keyboard);
        }
        for device in devices {
            self.join_or_get_ready(ui, device);
        }
    }

    /// Gives `device` a seat (a player's place in the game) if one is free, or marks its player
    /// ready if it has a seat already.
    fn join_or_get_ready(&mut self, ui: &mut Ui, device: Device) {
        /// The strength of the rumble that answers joining or getting ready, from 0 to 1.
        const CONFIRM_RUMBLE: f32 = 0.5;

        let is_full = self.players.len() >= self.mode.info().seats;
        match self.seat_of(device) {
            Some(seat) => self.players[seat].ready = true,
            None if is_full => return,
            None => self.players.push(Player {
                member: PartyMember { device, pick: 0 },
                ready: false,
                spun: 0.0,
            }),
        }
        ui.cues.push(Sound::MenuConfirm.into());
        ui.input.rumble(device, CONFIRM_RUMBLE);
    }

    /// Handles presses of Back: a ready player stops being ready, and any other gives up their
    /// seat. Returns whether a device without a seat pressed it, which closes the lobby.
    fn handle_backs(&mut self, input: &Input) -> bool {
        let mut leaving = false;
        for device in input.pressed_on(Command::Back) {
            match self.seat_of(device) {
                Some(seat) if self.players[seat].ready => self.players[seat].ready = false,
                Some(seat) => {
                    self.players.remove(seat);
                }
                None => leaving = true,
            }
        }
        leaving
    }

    /// Counts the time for which everyone has been ready, and draws it as a bar at `centre`. The
    /// count restarts whenever someone is not ready.
    fn count_down(&mut self, ui: &mut Ui, centre: Vec2) {
        let all_ready = !self.players.is_empty() && self.players.iter().all(|player| player.ready);
        if all_ready {
            self.ready_for += ui.dt;
            let bar = Area::around(centre, 300.0, 8.0);
            ui.bar(bar, self.ready_for / LATE_JOIN_SECONDS, Ink::GOOD);
        } else {
            self.ready_for = 0.0;
        }
    }

    fn open_level_select(&mut self, shell: &Shell) -> Transition {
        // Clear the ready flags, or the lobby would move on again as soon as the players return.
        for player in &mut self.players {
            player.ready = false;
        }
        let party = self.players.iter().map(|player| player.member).collect();
        Transition::to(LevelSelect::for_mode(self.mode, party, shell))
    }

    /// Draws the panel for one player's place in the game: their ball and details, or an invitation
    /// to join if nobody has taken it.
    fn draw_seat(&self, data: &GameData, ui: &mut Ui, seat: usize, panel: Area) {
        let player = self.players.get(seat);
        let darkness = if player.is_some() { 0.2 } else { 0.7 };
        ui.rect(panel, 16.0, Ink::INSET.mix(Ink::PANEL, darkness));

        let layout = SeatLayout::within(panel);
        if let Some(player) = player
            && let Some(look) = data.tuning.seats.get(seat)
        {
            self.draw_ball(ui, layout.ball, player, look);
            self.draw_details(data, ui, layout, player, look);
        } else {
            draw_empty_seat(ui, layout, self.mode);
        }
    }

    /// Draws a player's ball. It shifts with their stick, so that they can tell which is theirs.
    fn draw_ball(&self, ui: &mut Ui, centre: Vec2, player: &Player, look: &Look) {
        let stick = ui.input.control(player.member.device).stick;
        let shift_at_full_stick = 14.0;
        let roll_direction = vec2(0.3, 1.0);
        let rolled = roll_direction * player.spun;
        let mut ball = Sphere::new(look, centre + stick * shift_at_full_stick, BALL_RADIUS);
        ball.spin = Sphere::rolled(Sphere::at_rest(), rolled);
        ball.draw_on_floor(ui);
    }

    /// Draws the text of a taken seat: the ball's name, the player's pick (or their device, in a
    /// mode with nothing to pick), and whether they are ready.
    fn draw_details(
        &self,
        data: &GameData,
        ui: &mut Ui,
        layout: SeatLayout,
        player: &Player,
        look: &Look,
    ) {
        let ink = Ink::from(look.colour).mix(Ink::WHITE, 0.3);
        ui.text(
            look.title(),
            layout.name,
            TextStyle::bold(24.0, ink).centred(),
        );

        let mut foot = layout.foot;
        if let Some(Pick { name, blurb }) = self.mode.picks(data).get(player.member.pick) {
            let name_style = TextStyle::bold(20.0, Ink::ACCENT).centred();
            ui.text(&format!("◀  {name}  ▶"), layout.pick, name_style);
            let row = foot.cut_top(24.0);
            let blurb_style = TextStyle::plain(15.0, Ink::DIM).centred();
            ui.text_within(blurb, row.centre(), row.w - 16.0, blurb_style);
        } else {
            let device = match player.member.device {
                Device::Keyboard => "Keyboard",
                Device::Pad(_) => "Controller",
            };
            ui.text(device, layout.pick, NOTE_STYLE);
        }

        let badge = Area::around(foot.centre(), foot.w - 36.0, 34.0);
        if player.ready {
            draw_badge(ui, badge, "✓ Ready", Ink::GOOD, Ink::PANEL);
        } else {
            draw_badge(ui, badge, "Again when ready", Ink::PANEL, Ink::TEXT);
        }
    }
}

/// The middle of each thing on a seat's panel, from the top down, and the room left under them.
struct SeatLayout {
    ball: Vec2,
    name: Vec2,
    pick: Vec2,
    foot: Area,
}

impl SeatLayout {
    /// Divides a seat's panel from the top down.
    fn within(mut panel: Area) -> SeatLayout {
        SeatLayout {
            ball: panel.cut_top(panel.h * 0.48).at(0.5, 0.56),
            name: panel.cut_top(32.0).centre(),
            pick: panel.cut_top(24.0).centre(),
            foot: panel,
        }
    }
}

/// Draws the mode's rules at the top of `area`, and cuts that much off it.
fn draw_rules(ui: &mut Ui, area: &mut Area, mode: ModeKind) {
    let style = TextStyle::plain(21.0, Ink::TEXT).centred();
    for line in mode.info().summary {
        ui.text(line, area.cut_top(29.0).centre(), style);
    }
    area.cut_top(20.0);
}

fn draw_empty_seat(ui: &mut Ui, layout: SeatLayout, mode: ModeKind) {
    ui.ring(layout.ball, BALL_RADIUS, 3.0, Ink::INSET.mix(Ink::DIM, 0.3));
    let name_style = TextStyle::bold(22.0, Ink::DIM).centred();
    ui.text(mode.info().empty_seat, layout.name, name_style);
    ui.text("Press A or Enter to join", layout.foot.centre(), NOTE_STYLE);
}

fn draw_badge(ui: &mut Ui, badge: Area, text: &str, fill: Ink, ink: Ink) {
    ui.rect(badge, 17.0, fill);
    ui.text(text, badge.centre(), TextStyle::bold(17.0, ink).centred());
}

/// Shows the buttons along the bottom. `pick_count` is how many guns or classes the mode offers.
fn show_prompts(ui: &mut Ui, pick_count: usize) {
    let mut prompts = vec![Prompt(&[Command::Confirm], "Join, then ready")];
    if pick_count > 0 {
        prompts.push(Prompt(&[Command::MenuLeft, Command::MenuRight], "Choose"));
    }
    prompts.push(Prompt(&[Command::Back], "Back"));
    ui.prompts(&prompts);
}
