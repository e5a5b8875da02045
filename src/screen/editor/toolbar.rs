//! The row of buttons along the top of the editor.

use strum::IntoEnumIterator;

use super::Editor;
use super::choice::EditorChoice;
use crate::level::{Mirror, Tool};
use crate::render::{Area, Ink, TextStyle};
use crate::ui::Ui;

/// In points.
pub const HEIGHT: f32 = 50.0;

struct ToolbarButton {
    label: String,
    choice: EditorChoice,
    lit: bool,
}

impl ToolbarButton {
    fn unlit(label: &str, choice: EditorChoice) -> ToolbarButton {
        ToolbarButton {
            label: label.into(),
            choice,
            lit: false,
        }
    }
}

impl Editor {
    /// Draws the toolbar, and returns the choice that was clicked.
    pub(super) fn show_toolbar(&self, ui: &mut Ui, area: Area) -> Option<EditorChoice> {
        /// The widest that a button gets, in points.
        const MAX_BUTTON_WIDTH: f32 = 66.0;
        /// The gap after the tools, in button widths.
        const GAP_AFTER_TOOLS: f32 = 0.2;
        /// The button widths that a narrow bar is divided into: 15 buttons, the gap, and one to
        /// spare.
        const WIDTH_IN_BUTTONS: f32 = 16.2;
        /// The level's name is left out unless the buttons leave it more points than this.
        const MIN_NAME_WIDTH: f32 = 80.0;

        // Overlap the window's sides, so that the rectangle's soft edge does not show.
        ui.rect(area.inset(-2.0, 0.0), 0.0, Ink::PANEL);
        let mut free = area.inset(12.0, 9.0);
        let width = (free.w / WIDTH_IN_BUTTONS).min(MAX_BUTTON_WIDTH);

        let mut placed = Vec::new();
        for tool in Tool::iter() {
            placed.push((self.tool_button(tool), free.cut_left(width)));
        }
        free.cut_left(width * GAP_AFTER_TOOLS);
        for button in self.edit_buttons() {
            placed.push((button, free.cut_left(width)));
        }
        for button in self.level_buttons() {
            placed.push((button, free.cut_right(width)));
        }

        let mut clicked = None;
        for (button, place) in placed {
            if ui.button(place.inset(2.0, 0.0), &button.label, button.lit) {
                clicked = Some(button.choice);
            }
        }
        if free.w > MIN_NAME_WIDTH {
            let name = &self.draft.parsed().level.name;
            let style = TextStyle::bold(19.0, Ink::TEXT).centred();
            ui.text_within(name, free.centre(), free.w - 20.0, style);
        }
        clicked
    }

    fn tool_button(&self, tool: Tool) -> ToolbarButton {
        ToolbarButton {
            label: tool.to_string(),
            choice: EditorChoice::UseTool(tool),
            lit: tool == self.canvas.tool,
        }
    }

    /// The mirror, undo and redo buttons, which follow the tools.
    fn edit_buttons(&self) -> [ToolbarButton; 3] {
        let mirror = match self.canvas.mirror {
            Mirror::Off => ToolbarButton::unlit("Mirror", EditorChoice::NextMirror),
            axes => ToolbarButton {
                label: axes.to_string(),
                choice: EditorChoice::NextMirror,
                lit: true,
            },
        };
        [
            mirror,
            ToolbarButton::unlit("Undo", EditorChoice::Undo),
            ToolbarButton::unlit("Redo", EditorChoice::Redo),
        ]
    }

    /// The buttons at the right end of the toolbar, from right to left. A dot on Save marks unsaved
    /// work.
    fn level_buttons(&self) -> [ToolbarButton; 6] {
        let save_label = if self.file_sync.has_unsaved(&self.draft) {
            "Save •"
        } else {
            "Save"
        };
        [
            ToolbarButton::unlit("Menu", EditorChoice::OpenMenu),
            ToolbarButton::unlit("Test", EditorChoice::TestPlay),
            ToolbarButton::unlit(save_label, EditorChoice::Save),
            ToolbarButton::unlit("Rate", EditorChoice::Rate),
            ToolbarButton::unlit("Tune", EditorChoice::TuneGlyph),
            ToolbarButton::unlit("Level", EditorChoice::LevelProperties),
        ]
    }
}
