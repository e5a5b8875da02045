//! Button prompts, which show the device last used and can be clicked.

use super::Ui;
use crate::grid::{Vec2, vec2};
use crate::input::{Button, Command};
use crate::render::{Area, Ink, TextStyle};

/// The height of a button's cap when there is room, in points.
const FULL_SIZE: f32 = 24.0;
/// The height of the strip that takes a click, in points.
const CLICK_HEIGHT: f32 = 32.0;

/// The commands whose buttons to show, and a label that says what they do.
pub struct Prompt<'a>(pub &'a [Command], pub &'a str);

/// A prompt with the buttons that the device in use has for it.
struct PromptWithButtons<'a> {
    buttons: Vec<(Command, Button)>,
    label: &'a str,
}

/// The gaps in a row of prompts, in points. They shrink with the caps.
struct Spacing {
    after_cap: f32,
    /// Left of a label, and taken out of the gap that follows it.
    label_indent: f32,
    after_label: f32,
}

impl Spacing {
    /// The gaps for a row whose button pictures are `size` points high.
    fn for_size(size: f32) -> Spacing {
        Spacing {
            after_cap: size / 6.0,
            label_indent: size / 8.0,
            after_label: size,
        }
    }
}

impl Ui<'_> {
    /// Draws a row of button prompts along the bottom of the screen, shrunk if it would not fit.
    /// Clicking a prompt presses its button, so that the mouse can do whatever the prompts offer.
    pub fn prompts(&mut self, prompts: &[Prompt]) {
        /// Points between the row and each side of the screen.
        const MARGIN: f32 = 32.0;
        /// Points by which the row may run into the margin, since it ends in a gap.
        const OVERHANG: f32 = 20.0;
        /// Points from the bottom of the screen to the middle of the row.
        const RISE: f32 = 25.0;

        self.new_layer();
        let row: Vec<PromptWithButtons> = prompts
            .iter()
            .map(|prompt| self.with_buttons(prompt))
            .filter(|prompt| !prompt.buttons.is_empty())
            .collect();

        let room = self.screen.w - 2.0 * MARGIN + OVERHANG;
        let wanted: f32 = row.iter().map(|prompt| self.full_width(prompt)).sum();
        let size = (FULL_SIZE * room / wanted).min(FULL_SIZE).floor();

        let mut at = vec2(MARGIN, self.screen.h - RISE);
        for prompt in &row {
            at = self.show_prompt(prompt, at, size);
        }
    }

    /// Looks up the button for each of a prompt's commands on the device last used. A command with
    /// no button there is left out.
    fn with_buttons<'a>(&self, prompt: &Prompt<'a>) -> PromptWithButtons<'a> {
        let Prompt(commands, label) = *prompt;
        let device_kind = self.input.last_device.kind();
        let mut buttons = Vec::new();
        for &command in commands {
            if let Some(button) = self.input.bindings.prompt_button(command, device_kind) {
                buttons.push((command, button));
            }
        }
        PromptWithButtons { buttons, label }
    }

    /// The width in points that `prompt` needs at full size: its caps (the pictures of its
    /// buttons), its label and their gaps.
    fn full_width(&self, prompt: &PromptWithButtons) -> f32 {
        let spacing = Spacing::for_size(FULL_SIZE);
        let caps: f32 = prompt
            .buttons
            .iter()
            .map(|&(_, button)| self.button_cap_width(button, FULL_SIZE) + spacing.after_cap)
            .sum();
        let label = self.text_width(prompt.label, label_style(FULL_SIZE));
        caps + label + (spacing.label_indent + spacing.after_label)
    }

    /// Draws a prompt's buttons, `size` points high, and its label, from `at` rightwards. A click
    /// on a button sends its command next frame. Returns where the next prompt starts.
    fn show_prompt(&mut self, prompt: &PromptWithButtons, mut at: Vec2, size: f32) -> Vec2 {
        let spacing = Spacing::for_size(size);
        for (index, &(command, button)) in prompt.buttons.iter().enumerate() {
            let left = at.x;
            at.x += self.button_cap(button, at, size) + spacing.after_cap;
            // A click on the label counts as one on the last button.
            if index + 1 == prompt.buttons.len() {
                let label_at = at + vec2(spacing.label_indent, 0.0);
                at.x += self.text(prompt.label, label_at, label_style(size)) + spacing.after_label;
            }
            let target = Area::new(left, at.y - CLICK_HEIGHT / 2.0, at.x - left, CLICK_HEIGHT);
            if self.clicked(target) {
                self.input.press_next_frame(command);
            }
        }
        at
    }
}

/// The style of the words beside a button's picture that is `cap_size` points high.
fn label_style(cap_size: f32) -> TextStyle {
    TextStyle::plain(cap_size * 0.72, Ink::TEXT.mix(Ink::DIM, 0.4))
}
