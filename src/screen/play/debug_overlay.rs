//! The debug overlay's controls: adjusting the enemies' aim, slowing time, and choosing a brain to
//! look inside.

use ggez::input::mouse::MouseButton;

use super::brain_panel;
use super::options::PlayOptions;
use super::overlay_buttons::OverlayButtons;
use crate::input::{Button, Command, Input};
use crate::render::{Area, Camera, Ink, overlay};
use crate::round::{BallView, Round, View};
use crate::screen::Shell;
use crate::sim::BallId;
use crate::tuning::AimOffset;
use crate::ui::{Prompt, Ui};

/// Points of space on each side of the brain panel.
const PANEL_MARGIN: f32 = 6.0;

#[derive(Default)]
pub struct DebugOverlay {
    pub is_on: bool,
    /// The steps added to the two aim intensities: how far enemies lead a player's velocity, and
    /// the player's stick (intent). It lasts while the overlay is hidden.
    pub aim_offset: AimOffset,
    slow_motion: SlowMotion,
    frozen: bool,
    /// The ball whose brain is on show, which is the overlay's second page.
    inspected: Option<BallId>,
}

#[derive(Clone, Copy, Default)]
enum SlowMotion {
    #[default]
    Off,
    Half,
    Quarter,
    Tenth,
}

impl SlowMotion {
    fn next(self) -> SlowMotion {
        match self {
            SlowMotion::Off => SlowMotion::Half,
            SlowMotion::Half => SlowMotion::Quarter,
            SlowMotion::Quarter => SlowMotion::Tenth,
            SlowMotion::Tenth => SlowMotion::Off,
        }
    }

    fn speed(self) -> f32 {
        match self {
            SlowMotion::Off => 1.0,
            SlowMotion::Half => 0.5,
            SlowMotion::Quarter => 0.25,
            SlowMotion::Tenth => 0.1,
        }
    }

    /// The label of the slow-motion button, which shows the current speed once it is on.
    fn prompt(self) -> &'static str {
        match self {
            SlowMotion::Off => "Slow",
            SlowMotion::Half => "½ speed",
            SlowMotion::Quarter => "¼ speed",
            SlowMotion::Tenth => "⅒ speed",
        }
    }
}

impl DebugOverlay {
    pub fn new(options: &PlayOptions) -> DebugOverlay {
        DebugOverlay {
            is_on: options.overlay,
            ..DebugOverlay::default()
        }
    }

    /// Seconds of game time that pass in a second of real time.
    pub fn speed(&self) -> f32 {
        if self.frozen {
            0.0
        } else {
            self.slow_motion.speed()
        }
    }

    /// Whether the overlay has changed the enemies' aim, which lasts from one run to the next.
    pub fn is_retuned(&self) -> bool {
        self.aim_offset != AimOffset::default()
    }

    /// Acts on the overlay's buttons, and takes their presses out of `input`. Returns how many
    /// single ticks the player asked to step by. Stepping also freezes the game.
    pub fn handle_input(&mut self, input: &mut Input, round: &mut Round, shell: &mut Shell) -> u32 {
        if input.pressed(Command::Overlay) {
            self.toggle();
        }
        if !self.is_on {
            return 0;
        }
        let tools = OverlayButtons::in_round(round).take_presses(input);
        self.adjust_aim_intensities(&tools, round);
        if tools.contains(&Command::SaveAim) {
            self.save_aim_intensities(round, shell);
        }
        if tools.contains(&Command::Inspect) {
            self.inspect_next(round, shell);
        }
        if tools.contains(&Command::Slow) {
            self.slow_motion = self.slow_motion.next();
        }
        if tools.contains(&Command::Freeze) {
            self.frozen = !self.frozen;
        }
        let single_steps = count(&tools, Command::Step) as u32;
        if single_steps > 0 {
            self.frozen = true;
        }
        single_steps
    }

    /// Shows or hides the overlay. Slow motion, freezing and inspection end, but the aim offset
    /// stays.
    fn toggle(&mut self) {
        *self = DebugOverlay {
            is_on: !self.is_on,
            aim_offset: self.aim_offset,
            ..DebugOverlay::default()
        };
    }

    /// Applies this frame's `tools` to the aim offset, and passes it on to the enemies. The offset
    /// changes how far they aim ahead along a player's velocity, and along the stick (intent).
    fn adjust_aim_intensities(&mut self, tools: &[Command], round: &mut Round) {
        let velocity_steps =
            count(tools, Command::MoreVelocity) - count(tools, Command::LessVelocity);
        let intent_steps = count(tools, Command::MoreIntent) - count(tools, Command::LessIntent);
        self.aim_offset = round.aiming.clamp_offset(AimOffset {
            velocity: self.aim_offset.velocity + velocity_steps,
            intent: self.aim_offset.intent + intent_steps,
        });
        if self.aim_offset != round.minds.aim_offset() {
            round.retune(self.aim_offset);
        }
    }

    /// Saves the enemies' aim settings, with the overlay's offset added, to the player's
    /// `aim.toml`.
    fn save_aim_intensities(&self, round: &Round, shell: &mut Shell) {
        let aiming = round.aiming.offset_by(self.aim_offset);
        match shell.resources.save_aiming(aiming) {
            Ok(path) => {
                let mut message = format!("Saved the intensities to {}", path.display());
                if shell.resources.own_rules.is_some() {
                    message
                        .push_str(". Times under your own rules are kept apart from your medals.");
                }
                shell.notices.tell(message);
            }
            Err(problems) => {
                let warning = format!("Could not save the intensities: {}", problems.headline());
                shell.notices.warn(warning);
            }
        }
    }

    /// Moves the brain panel on to the next ball that has a brain. After the last, closes the
    /// panel.
    fn inspect_next(&mut self, round: &Round, shell: &mut Shell) {
        let next = round
            .world
            .balls_on_board()
            .map(|ball| ball.id)
            .filter(|&id| round.minds.get(id).is_some())
            .find(|&id| self.inspected.is_none_or(|current| id > current));
        if next.is_none() && self.inspected.is_none() {
            shell.notices.tell("There is no computer ball to look into");
        }
        self.inspected = next;
    }

    /// The part of `frame` that is left for the board: all of it, unless the brain panel is open.
    pub fn beside_brain_panel(&self, mut frame: Area) -> Area {
        if self.inspected.is_some() {
            frame.cut_right(brain_panel::WIDTH + 2.0 * PANEL_MARGIN);
        }
        frame
    }

    /// Draws the overlay if it is on, and lets a click choose the ball to inspect. `round` is
    /// mutable only to fill its route caches: play is not affected.
    pub fn show(&mut self, ui: &mut Ui, camera: &Camera, view: &View, round: &mut Round) {
        if !self.is_on {
            return;
        }
        let mut inspected = self.inspected_or_next(view);
        if self.takes_clicks(ui.input, round) {
            inspected = clicked_ball(ui, camera, view).or(inspected);
        }
        self.inspected = inspected.map(|ball| ball.id);

        overlay::draw(ui, camera, view, |ball| {
            round.minds.route(&round.world, ball)
        });
        if let Some(ball) = inspected {
            draw_inspection(ui, camera, ball, round);
        }
    }

    /// Whether a click on a ball inspects it. Where a click fires, that needs the game frozen.
    fn takes_clicks(&self, input: &Input, round: &Round) -> bool {
        let buttons = OverlayButtons::in_round(round);
        let click = Button::Mouse(MouseButton::Left);
        buttons.has_tools() && (self.frozen || !buttons.is_played_with(click, &input.bindings))
    }

    /// The ball being inspected, if any. If it has left the board, the next computer ball takes its
    /// place, wrapping round to the first.
    fn inspected_or_next<'a>(&self, view: &'a View) -> Option<&'a BallView> {
        let id = self.inspected?;
        let same_or_later = view.computer_balls().find(|ball| ball.id >= id);
        same_or_later.or(view.computer_balls().next())
    }

    /// Shows the overlay's buttons along the bottom, with the two aim intensities: how far enemies
    /// aim ahead along a player's velocity, and along the stick (intent). A tool whose button is
    /// kept for play is left out.
    pub fn show_prompts(&self, ui: &mut Ui, view: &View, buttons: &OverlayButtons) {
        let velocity = format!("Velocity {:.2}", view.intensities.velocity_intensity);
        let intent = format!("Intent {:.2}", view.intensities.intent_intensity);
        let freeze = if self.frozen { "Run" } else { "Freeze" };
        let inspect = if self.inspected.is_some() {
            "Next brain"
        } else {
            "Brains"
        };
        let tools = [
            Prompt(&[Command::LessVelocity, Command::MoreVelocity], &velocity),
            Prompt(&[Command::LessIntent, Command::MoreIntent], &intent),
            Prompt(&[Command::Slow], self.slow_motion.prompt()),
            Prompt(&[Command::Freeze], freeze),
            Prompt(&[Command::Step], "Step"),
            Prompt(&[Command::Inspect], inspect),
            Prompt(&[Command::SaveAim], "Save"),
        ];
        let mut prompts = vec![Prompt(&[Command::Overlay], "Hide")];
        for prompt @ Prompt(commands, _) in tools {
            if commands
                .iter()
                .all(|&tool| buttons.prompt_works(tool, ui.input))
            {
                prompts.push(prompt);
            }
        }
        ui.prompts(&prompts);
    }
}

/// How many of `tools` are `wanted`.
fn count(tools: &[Command], wanted: Command) -> i32 {
    tools.iter().filter(|&&tool| tool == wanted).count() as i32
}

/// The computer ball that was just clicked. Each ball's click target is one tile, whatever its
/// size.
fn clicked_ball<'a>(ui: &Ui, camera: &Camera, view: &'a View) -> Option<&'a BallView> {
    view.computer_balls().find(|ball| {
        let target = Area::square(camera.to_screen(ball.pos), camera.zoom);
        ui.clicked(target)
    })
}

/// Marks `ball` and its route on the board, and shows its brain (the scores behind its choice of
/// action) on the right. `round` is mutable only to fill its route caches.
fn draw_inspection(ui: &mut Ui, camera: &Camera, ball: &BallView, round: &mut Round) {
    let route = round.minds.route(&round.world, ball.id);
    overlay::draw_route(ui, camera, ball, &route);
    let ring_radius = ball.radius * camera.zoom + 8.0;
    let ring_width = 3.0;
    ui.ring(
        camera.to_screen(ball.pos),
        ring_radius,
        ring_width,
        Ink::WHITE,
    );

    let board = camera.frame;
    let room = Area::new(
        board.right() + PANEL_MARGIN,
        board.y + PANEL_MARGIN,
        brain_panel::WIDTH,
        board.h - 2.0 * PANEL_MARGIN,
    );
    brain_panel::draw(ui, room, round, ball.id);
}
