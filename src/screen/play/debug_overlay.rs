//! The overlay's controls: turning the intensities, slowing time, and looking inside a brain.

use crate::grid::vec2;
use crate::input::{Command, Input};
use crate::render::{Area, Camera, Ink, TextStyle, overlay};
use crate::round::{Round, View};
use crate::screen::Shell;
use crate::sim::{BallId, Needs};
use crate::tuning::{AimOffset, Aiming, Tunables};
use crate::ui::{Prompt, Ui};

#[derive(Default)]
pub struct DebugOverlay {
    pub on: bool,
    pub trim: AimOffset,
    /// An index into [`DebugOverlay::PACES`].
    slowness: usize,
    frozen: bool,
    /// The ball whose brain is on show, which is the overlay's second page.
    inspected: Option<BallId>,
}

impl DebugOverlay {
    const PACES: [(f32, &str); 4] = [
        (1.0, "Slow"),
        (0.5, "½ speed"),
        (0.25, "¼ speed"),
        (0.1, "⅒ speed"),
    ];
    /// Points that the brain's panel takes from the right of the board.
    const PANEL: f32 = 290.0;

    pub fn new(on: bool) -> DebugOverlay {
        DebugOverlay {
            on,
            ..DebugOverlay::default()
        }
    }

    /// Seconds of play to a second of real time.
    pub fn pace(&self) -> f32 {
        if self.frozen {
            0.0
        } else {
            Self::PACES[self.slowness].0
        }
    }

    /// Whether the game differs from the one that records are for.
    pub fn tampers(&self) -> bool {
        self.pace() != 1.0 || self.trim != AimOffset::default()
    }

    /// Acts on the overlay's buttons, and returns the number of single ticks asked for.
    pub fn operate(&mut self, input: &Input, round: &mut Round, shell: &mut Shell) -> u32 {
        if input.pressed(Command::Overlay) {
            *self = DebugOverlay {
                on: !self.on,
                trim: self.trim,
                ..DebugOverlay::default()
            };
        }
        if !self.on {
            return 0;
        }
        self.turn_intensities(input, round);
        if input.pressed(Command::SaveAim) {
            match shell.resources.save_aiming(round.aiming.trimmed(self.trim)) {
                Ok(path) => shell
                    .notices
                    .tell(format!("Saved the intensities to {}", path.display())),
                Err(error) => shell
                    .notices
                    .warn(format!("Could not save the intensities: {error}")),
            }
        }
        if input.pressed(Command::Inspect) {
            let thinkers = round
                .world
                .on_board()
                .map(|ball| ball.id)
                .filter(|&id| round.minds.get(id).is_some());
            let next = thinkers.into_iter().find(|&id| Some(id) > self.inspected);
            if next.or(self.inspected).is_none() {
                shell.notices.tell("There is no computer ball to look into");
            }
            self.inspected = next;
        }
        self.slowness =
            (self.slowness + usize::from(input.pressed(Command::Slow))) % Self::PACES.len();
        let steps = input.taps(Command::Step) as u32;
        self.frozen = steps > 0 || self.frozen != input.pressed(Command::Freeze);
        steps
    }

    fn turn_intensities(&mut self, input: &Input, round: &mut Round) {
        let velocity = input.taps(Command::MoreVelocity) - input.taps(Command::LessVelocity);
        let intent = input.taps(Command::MoreIntent) - input.taps(Command::LessIntent);
        // Steps past either end of the range would only have to be taken back.
        let bound = |field: usize, steps: i32| {
            let field = &Aiming::FIELDS[field];
            let to = |end: f32| (end - (field.get)(&round.aiming)) / field.step;
            steps.clamp(
                to(*field.range.start()).floor() as i32,
                to(*field.range.end()).ceil() as i32,
            )
        };
        self.trim = AimOffset {
            velocity: bound(0, self.trim.velocity + velocity),
            intent: bound(1, self.trim.intent + intent),
        };
        if self.trim != round.minds.trim() {
            round.minds.set_trim(&round.world, self.trim);
        }
    }

    /// What is left of `frame` beside the brain's panel.
    pub fn beside_panel(&self, frame: Area) -> Area {
        Area {
            w: frame.w - self.inspected.map_or(0.0, |_| Self::PANEL + 12.0),
            ..frame
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, camera: &Camera, view: &View, round: &mut Round) {
        if !self.on {
            return;
        }
        let thinkers = || view.balls.iter().filter(|ball| ball.seat.is_none());
        let clicked = thinkers().find(|ball| {
            ui.clicked(Area::around(
                camera.to_screen(ball.pos),
                camera.zoom,
                camera.zoom,
            ))
        });
        // When the ball on show is gone, the next takes its place.
        let kept = self
            .inspected
            .and_then(|id| thinkers().find(|ball| ball.id >= id).or(thinkers().next()));
        let inspected = clicked.or(kept);
        self.inspected = inspected.map(|ball| ball.id);

        overlay::draw(ui, camera, view, |ball| {
            round.minds.route(&round.world, ball)
        });
        if let Some(ball) = inspected {
            overlay::draw_route(ui, camera, ball, &round.minds.route(&round.world, ball.id));
            ui.ring(
                camera.to_screen(ball.pos),
                ball.radius * camera.zoom + 8.0,
                3.0,
                Ink::WHITE,
            );
            let frame = camera.frame;
            draw_brain(
                ui,
                Area::new(
                    frame.right() + 6.0,
                    frame.y + 6.0,
                    Self::PANEL,
                    frame.h - 12.0,
                ),
                round,
                ball.id,
            );
        }
    }

    pub fn prompts(&self, ui: &mut Ui, view: &View) {
        let [velocity, intent] = view.intensities;
        ui.prompts(&[
            Prompt(&[Command::Overlay], "Hide"),
            Prompt(
                &[Command::LessVelocity, Command::MoreVelocity],
                &format!("Velocity {velocity:.2}"),
            ),
            Prompt(
                &[Command::LessIntent, Command::MoreIntent],
                &format!("Intent {intent:.2}"),
            ),
            Prompt(&[Command::Slow], Self::PACES[self.slowness].1),
            Prompt(
                &[Command::Freeze],
                if self.frozen { "Run" } else { "Freeze" },
            ),
            Prompt(&[Command::Step], "Step"),
            Prompt(
                &[Command::Inspect],
                if self.inspected.is_some() {
                    "Next brain"
                } else {
                    "Brains"
                },
            ),
            Prompt(&[Command::SaveAim], "Save"),
        ]);
    }
}

/// A ball's action, each of its scores as a bar, and its needs.
fn draw_brain(ui: &mut Ui, room: Area, round: &mut Round, id: BallId) {
    let scores = round.minds.scores(&round.world, id);
    let (ball, Some(mind)) = (&round.world.balls[id], round.minds.get(id)) else {
        return;
    };
    let needs = ball.needs.iter().flat_map(|it| {
        [
            ("play", it.play),
            ("food", it.food),
            ("breeding", it.breeding),
        ]
    });
    let vitals: Vec<_> = needs
        .chain([("health", ball.health() * Needs::FULL)])
        .collect();
    let rows = (scores.len() + vitals.len()) as f32;
    let row = ((room.h - 150.0) / rows).min(26.0);
    let panel = Area {
        h: 150.0 + row * rows,
        ..room
    };
    ui.panel(panel);

    let (mut inside, small) = (panel.inset(18.0, 14.0), TextStyle::plain(14.0, Ink::DIM));
    let title = format!(
        "{} {id} · {}",
        ball.spec.look.kind,
        mind.action.to_string().replace('_', " ")
    );
    let ink = Ink::from(ball.spec.look.colour).mix(Ink::WHITE, 0.4);
    ui.text_within(
        &title,
        inside.cut_top(30.0).at(0.0, 0.5),
        inside.w,
        TextStyle::bold(22.0, ink),
    );
    let brain = format!(
        "brain {}, aim {}",
        ball.spec.brain_name.as_deref().unwrap_or_default(),
        ball.spec.aim
    );
    ui.text_within(&brain, inside.cut_top(22.0).at(0.0, 0.5), inside.w, small);

    let bar = |ui: &mut Ui, mut area: Area, label: &str, share: f32, figure: String, ink: Ink| {
        let style = TextStyle::bold((row * 0.62).max(4.0), ink);
        ui.text(label, area.cut_left(100.0).at(0.0, 0.5), style);
        ui.text(
            &figure,
            area.cut_right(44.0).at(1.0, 0.5),
            TextStyle {
                bold: false,
                ..style
            }
            .right(),
        );
        ui.bar(area.inset(0.0, row * 0.3), share, ink);
    };
    ui.text(
        "rank, action and score",
        inside.cut_top(34.0).at(0.0, 0.7),
        small,
    );
    let top = scores.iter().map(|(_, score)| *score).fold(1.0, f32::max);
    for (index, (choice, score)) in scores.iter().enumerate() {
        let ink = if mind.choice == Some(index) {
            Ink::ACCENT
        } else if *score > 0.0 {
            Ink::TEXT
        } else {
            Ink::DIM.faded(0.5)
        };
        let label = format!(
            "{}  {}",
            choice.rank,
            choice.action.to_string().replace('_', " ")
        );
        bar(
            ui,
            inside.cut_top(row),
            &label,
            score / top,
            format!("{score:.2}"),
            ink,
        );
    }
    ui.text(
        if ball.needs.is_some() {
            "needs"
        } else {
            "no needs"
        },
        inside.cut_top(34.0).at(0.0, 0.5) + vec2(0.0, 7.0),
        small,
    );
    for (name, level) in vitals {
        let ink = if level < 35.0 { Ink::BAD } else { Ink::GOOD };
        bar(
            ui,
            inside.cut_top(row),
            name,
            level / Needs::FULL,
            format!("{level:.0}"),
            ink,
        );
    }
}
