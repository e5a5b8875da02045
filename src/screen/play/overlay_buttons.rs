//! Which buttons work the debug overlay while it is on. Some are also bound to play, and each press
//! must have one meaning.

use crate::input::{Bindings, Button, Command, Input};
use crate::round::Round;
use crate::sim::Ball;

/// The overlay's commands. A button that is bound to two of them works the first.
const TOOLS: [Command; 9] = [
    Command::LessVelocity,
    Command::MoreVelocity,
    Command::LessIntent,
    Command::MoreIntent,
    Command::Slow,
    Command::Step,
    Command::Freeze,
    Command::Inspect,
    Command::SaveAim,
];

/// What every player needs, whether or not the overlay is on.
const ESSENTIALS: [Command; 10] = [
    Command::Up,
    Command::Down,
    Command::Left,
    Command::Right,
    Command::Gentle,
    Command::Dash,
    Command::Brake,
    Command::Retry,
    Command::Overlay,
    Command::Pause,
];

pub struct OverlayButtons {
    /// The overlay's commands that are on offer.
    tools: &'static [Command],
    /// The commands that keep their buttons.
    kept: Vec<Command>,
    /// The abilities that the players' balls have.
    abilities: Vec<Command>,
}

impl OverlayButtons {
    /// Shares out the buttons for `round` as it stands. A lone player lends the overlay the buttons
    /// of their abilities. Team-mates keep them, or one's shot would freeze the game for all.
    /// Rivals get no tools at all, since each would hand its user an advantage.
    pub fn in_round(round: &Round) -> OverlayButtons {
        let balls: Vec<&Ball> = round.seats.iter().map(|&id| round.world.ball(id)).collect();
        let abilities = abilities_of(&balls);
        let mut kept = ESSENTIALS.to_vec();
        if balls.len() > 1 {
            kept.extend(&abilities);
        }
        if round.is_over() {
            kept.extend(Command::MENU);
        }
        let are_rivals = balls.iter().any(|ball| ball.side != balls[0].side);
        OverlayButtons {
            tools: if are_rivals { &[] } else { &TOOLS },
            kept,
            abilities,
        }
    }

    pub fn has_tools(&self) -> bool {
        !self.tools.is_empty()
    }

    /// The overlay's command that `button` works, if any.
    fn tool_on(&self, button: Button, bindings: &Bindings) -> Option<Command> {
        if first_bound_to(button, &self.kept, bindings).is_some() {
            return None;
        }
        first_bound_to(button, self.tools, bindings)
    }

    /// Whether the button that a prompt would show for `tool` does work it.
    pub fn prompt_works(&self, tool: Command, input: &Input) -> bool {
        let bindings = &input.bindings;
        let button = bindings.prompt_button(tool, input.last_device.kind());
        button.is_some_and(|button| self.tool_on(button, bindings) == Some(tool))
    }

    /// The abilities' buttons that work the overlay instead.
    pub fn lent_by_abilities(&self, bindings: &Bindings) -> Vec<Button> {
        self.abilities
            .iter()
            .flat_map(|&ability| bindings.buttons(ability))
            .filter(|&button| self.tool_on(button, bindings).is_some())
            .collect()
    }

    /// Whether `button` does something to a player's ball.
    pub fn is_played_with(&self, button: Button, bindings: &Bindings) -> bool {
        self.fires(button, bindings) || first_bound_to(button, &ESSENTIALS, bindings).is_some()
    }

    /// Whether `button` is bound to an ability that a player's ball has.
    fn fires(&self, button: Button, bindings: &Bindings) -> bool {
        first_bound_to(button, &self.abilities, bindings).is_some()
    }

    /// Takes the overlay's presses out of `input`, so that play does not see them, and returns
    /// their commands.
    pub fn take_presses(&self, input: &mut Input) -> Vec<Command> {
        let mut commands = Vec::new();
        for press in std::mem::take(&mut input.events.presses) {
            let Some(tool) = self.tool_on(press.button, &input.bindings) else {
                input.events.presses.push(press);
                continue;
            };
            if !press.repeat || repeats(tool) {
                commands.push(tool);
            }
            // An ability fires for as long as its button is down.
            if self.fires(press.button, &input.bindings) {
                input.release(press.device, press.button);
            }
        }
        commands
    }
}

/// The command for each ability that any of `balls` has.
fn abilities_of(balls: &[&Ball]) -> Vec<Command> {
    let mut commands = Vec::new();
    if balls.iter().any(|ball| ball.spec.abilities.first.is_some()) {
        commands.push(Command::FirstAbility);
    }
    if balls
        .iter()
        .any(|ball| ball.spec.abilities.second.is_some())
    {
        commands.push(Command::SecondAbility);
    }
    commands
}

fn first_bound_to(button: Button, commands: &[Command], bindings: &Bindings) -> Option<Command> {
    let mut commands = commands.iter().copied();
    commands.find(|&command| bindings.triggers(button, command))
}

/// Whether holding the button for `tool` works it again and again.
fn repeats(tool: Command) -> bool {
    !matches!(
        tool,
        Command::Slow | Command::Freeze | Command::Inspect | Command::SaveAim
    )
}
