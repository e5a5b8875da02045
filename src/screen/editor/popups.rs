//! What opens beside or over the editor's board: its menu, its panels, and its questions.

use super::Editor;
use super::choice::EditorChoice;
use super::file_sync::{Keep, Question};
use super::properties::{self, Change, Property};
use super::rating::Rating;
use crate::input::Command;
use crate::level::{KeyOwner, MAX_TEXT_CHARS};
use crate::render::{Area, Ink, TextStyle};
use crate::screen::{Shell, Transition};
use crate::text::Problems;
use crate::ui::{DialogTitle, Item, Menu, Prompt, TextBox, Typed, Ui};

/// Points from one row to the next, in the main menu and in the longer lists of properties.
const MENU_ROW_HEIGHT: f32 = 40.0;
const PROPERTY_ROW_HEIGHT: f32 = 34.0;
/// Points under a list of properties, for its help. The level's has room for warnings too.
const GLYPH_FOOTER_HEIGHT: f32 = 40.0;
const LEVEL_FOOTER_HEIGHT: f32 = 110.0;

const CLOSE_PROMPT: Prompt = Prompt(&[Command::Back], "Close");

pub enum Popup {
    MainMenu,
    Properties(KeyOwner),
    /// Typing the text of one of the level's keys.
    TextEntry {
        key: &'static str,
        text_box: TextBox,
    },
    Rating(Rating),
    /// Asks about unsaved work.
    ConfirmLeaving(Leaving),
}

/// What the author is on the way out of.
#[derive(Clone, Copy)]
pub enum Leaving {
    Editor,
    Game,
}

#[derive(Clone, Copy)]
enum UnsavedWork {
    Save,
    Discard,
    KeepEditing,
}

impl Editor {
    /// Opens `popup` in place of any other, with the focus on its first row. Ends any drawing
    /// stroke in progress.
    pub(super) fn open_popup(&mut self, popup: Popup) {
        self.canvas.end_stroke(&mut self.draft);
        self.popup = Some(popup);
        self.popup_menu = Menu::default();
    }

    /// Shows any open question about the file, or else the open popup, which Back or Pause closes.
    /// Side panels are drawn in `panel_area`.
    pub(super) fn show_popup(
        &mut self,
        shell: &mut Shell,
        ui: &mut Ui,
        panel_area: Area,
    ) -> Transition {
        if let Some(question) = self.file_sync.question() {
            if let Some(keep) = ask(question, &mut self.question_menu, ui) {
                self.question_menu = Menu::default();
                self.file_sync.answer(keep, &mut self.draft, shell);
            }
            return Transition::Stay;
        }

        let mut transition = Transition::Stay;
        match self.popup {
            None => {}
            Some(Popup::MainMenu) => transition = self.show_main_menu(shell, ui, panel_area),
            Some(Popup::Properties(owner)) => self.show_properties(owner, shell, ui, panel_area),
            Some(Popup::Rating(ref rating)) => show_rating(rating, ui, panel_area),
            Some(Popup::ConfirmLeaving(leaving)) => {
                transition = self.confirm_leaving(leaving, shell, ui);
            }
            Some(Popup::TextEntry {
                key,
                ref mut text_box,
            }) => {
                if let Some(typed) = text_box.show(ui) {
                    self.finish_text_entry(key, typed, shell);
                }
                // Return early: the text box handles Back and Pause itself.
                return Transition::Stay;
            }
        }
        if ui.input.pressed(Command::Back) || ui.input.pressed(Command::Pause) {
            self.popup = None;
        }
        transition
    }

    /// Shows the editor's menu in a side panel, and carries out what the author picks.
    fn show_main_menu(&mut self, shell: &mut Shell, ui: &mut Ui, panel_area: Area) -> Transition {
        let items = self.main_menu_items();
        let area = draw_side_panel(ui, panel_area, "Editor");
        ui.prompts(&[Prompt(&[Command::Confirm], "Select"), CLOSE_PROMPT]);
        let Some(picked) = self.popup_menu.show_rows(ui, area, &items, MENU_ROW_HEIGHT) else {
            return Transition::Stay;
        };
        // These two rows cycle through values in place, so the author may want another step.
        let stays_open = matches!(picked.id, EditorChoice::NextTool | EditorChoice::NextMirror);
        if !stays_open {
            self.popup = None;
        }
        self.act_on(picked.id, picked.steps, shell)
    }

    fn main_menu_items(&self) -> Vec<Item<EditorChoice>> {
        let parsed = self.draft.parsed();
        let mut items = vec![
            Item::new(EditorChoice::TestPlay, "Test play"),
            Item::new(EditorChoice::Save, "Save"),
            Item::new(EditorChoice::NextTool, "Tool").stepping(self.canvas.tool),
            Item::new(EditorChoice::NextMirror, "Mirror").stepping(self.canvas.mirror),
            Item::new(EditorChoice::LevelProperties, "Level settings and size"),
            Item::new(EditorChoice::Rate, "Rate the difficulty"),
        ];
        if let Some(glyph) = parsed.legend.get(&self.canvas.glyph) {
            let label = format!("Tune {}", glyph.name());
            items.push(Item::new(EditorChoice::TuneGlyph, label));
        }
        if parsed.findings().next().is_some() {
            items.push(Item::new(EditorChoice::NextProblem, "Go to a problem"));
        }
        items.push(Item::new(EditorChoice::Leave, "Leave the editor"));
        items
    }

    /// Shows the settings of `owner` (the level, or the tile and ball that one character of its map
    /// stands for) in a side panel, and applies any change or reset that the author makes.
    fn show_properties(
        &mut self,
        owner: KeyOwner,
        shell: &mut Shell,
        ui: &mut Ui,
        panel_area: Area,
    ) {
        let tuning = &shell.resources.data.tuning;
        let Some(list) = properties::list(owner, self.draft.parsed(), tuning) else {
            // An undo or a reload has taken the glyph away.
            self.popup = None;
            return;
        };
        let items = list.menu_items();
        let mut area = draw_side_panel(ui, panel_area, &list.title);
        let footer = area.cut_bottom(match owner {
            KeyOwner::Level => LEVEL_FOOTER_HEIGHT,
            KeyOwner::Glyph(_) => GLYPH_FOOTER_HEIGHT,
        });
        let menu = &mut self.popup_menu;
        let picked = menu.show_rows(ui, area, &items, PROPERTY_ROW_HEIGHT);

        let focused = &list.properties[menu.focus];
        let mut warnings = Vec::new();
        if let Some(resizing) = &mut self.resizing {
            resizing.look_ahead(focused.edge());
            warnings = resizing.warnings();
        }
        draw_footer(ui, footer, focused.help, &warnings);
        ui.prompts(&[
            Prompt(&[Command::MenuLeft, Command::MenuRight], "Change"),
            Prompt(&[Command::Reset], "Default"),
            CLOSE_PROMPT,
        ]);

        if let Some(picked) = picked {
            shell.report(self.change_property(owner, focused, picked.steps));
        } else if ui.input.pressed(Command::Reset)
            && let Some(key) = focused.resettable_key
        {
            // Removing the key from the file restores its default.
            shell.report(self.draft.set_keys(owner, &[(key, None)]));
        }
    }

    /// Makes the change that a picked row of the properties panel stands for. Only the sign of
    /// `steps` counts: it chooses the next or the previous value.
    fn change_property(
        &mut self,
        owner: KeyOwner,
        property: &Property,
        steps: i32,
    ) -> Result<(), Problems> {
        match property.change {
            Change::Step { key, ref values } => {
                let value = if steps > 0 {
                    &values.next
                } else {
                    &values.previous
                };
                self.draft.set_keys(owner, &[(key, Some(value.clone()))])?;
            }
            Change::MoveEdge { side } => {
                if let Some(resizing) = &mut self.resizing {
                    resizing.move_edge(&mut self.draft, side, steps.signum())?;
                }
            }
            Change::Type { key } => {
                let text_box = TextBox::new(key, &property.value, MAX_TEXT_CHARS);
                // Not `open_popup`, which resets the focus: it must be on this row after typing.
                self.popup = Some(Popup::TextEntry { key, text_box });
            }
            Change::AddGlyph { ref template } => {
                let added = properties::add_glyph(&mut self.draft, template)?;
                self.canvas.glyph = added;
                self.open_popup(Popup::Properties(KeyOwner::Glyph(added)));
            }
        }
        Ok(())
    }

    /// Sets the level's `key` to the typed text, unless the typing was cancelled, and goes back to
    /// the level's properties. Empty text removes the key.
    fn finish_text_entry(&mut self, key: &str, typed: Typed, shell: &mut Shell) {
        if let Typed::Done(text) = typed {
            let value = if text.is_empty() {
                None
            } else {
                Some(text.into())
            };
            shell.report(self.draft.set_keys(KeyOwner::Level, &[(key, value)]));
        }
        self.popup = Some(Popup::Properties(KeyOwner::Level));
    }

    /// Asks what to do with unsaved work, and then leaves the editor or the game. Stays if the
    /// author cancels, or if saving fails.
    fn confirm_leaving(&mut self, leaving: Leaving, shell: &mut Shell, ui: &mut Ui) -> Transition {
        let items = [
            Item::new(UnsavedWork::Save, "Save and leave"),
            Item::new(UnsavedWork::Discard, "Leave without saving"),
            Item::new(UnsavedWork::KeepEditing, "Keep editing"),
        ];
        let title = DialogTitle::plain("Unsaved work");
        let Some(answer) = self.popup_menu.dialog(ui, title, "", &items) else {
            return Transition::Stay;
        };
        self.popup = None;
        match answer {
            UnsavedWork::Save => {
                if !self.file_sync.save(&mut self.draft, shell) {
                    return Transition::Stay;
                }
            }
            UnsavedWork::Discard => self.file_sync.discard_backup(shell),
            UnsavedWork::KeepEditing => return Transition::Stay,
        }
        match leaving {
            Leaving::Editor => Transition::Back,
            Leaving::Game => Transition::Quit,
        }
    }
}

fn show_rating(rating: &Rating, ui: &mut Ui, panel_area: Area) {
    let area = draw_side_panel(ui, panel_area, "How hard is it?");
    rating.draw_report(ui, area);
    ui.prompts(&[CLOSE_PROMPT]);
}

/// Shows a question about the file, and returns the answer once it is given. The first answer
/// offered is always the one that loses no work.
fn ask(question: &Question, menu: &mut Menu, ui: &mut Ui) -> Option<Keep> {
    match question {
        Question::Restore { .. } => menu.dialog(
            ui,
            DialogTitle::plain("Unsaved work found"),
            "The editor last closed before this level was saved.",
            &[
                Item::new(Keep::Mine, "Restore my work"),
                Item::new(Keep::File, "Discard it"),
            ],
        ),
        Question::Conflict { .. } => menu.dialog(
            ui,
            DialogTitle::plain("The file has changed"),
            "Another program saved it while you had unsaved work here. \
             If you load it, undo brings yours back.",
            &[
                Item::new(Keep::Mine, "Keep mine"),
                Item::new(Keep::File, "Load the file"),
            ],
        ),
        Question::Overwrite => menu.dialog(
            ui,
            DialogTitle::plain("Replace the file?"),
            "Another program has saved changes to it that the editor cannot read. \
             They would be lost.",
            &[
                Item::new(Keep::File, "Do not save"),
                Item::new(Keep::Mine, "Replace it"),
            ],
        ),
    }
}

/// Draws the `warnings` under a list of properties or, if there are none, the `help`.
fn draw_footer(ui: &mut Ui, mut area: Area, help: &str, warnings: &[String]) {
    const TEXT_SIZE: f32 = 15.0;
    if warnings.is_empty() {
        ui.paragraph(
            help.trim(),
            &mut area,
            TextStyle::plain(TEXT_SIZE, Ink::DIM),
        );
    }
    for warning in warnings {
        ui.paragraph(warning, &mut area, TextStyle::bold(TEXT_SIZE, Ink::BAD));
    }
}

/// Draws a titled panel, and returns the room inside it.
fn draw_side_panel(ui: &mut Ui, area: Area, title: &str) -> Area {
    ui.panel(area.inset(8.0, 8.0));
    let mut inside = area.inset(26.0, 18.0);
    let title_at = inside.cut_top(42.0).at(0.0, 0.42);
    ui.text_within(title, title_at, inside.w, TextStyle::bold(25.0, Ink::TEXT));
    inside
}
