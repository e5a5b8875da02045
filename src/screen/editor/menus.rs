//! What opens over the editor's board: its menu, its sheets of settings, and its questions.

use super::file_sync::Question;
use super::rating::Rating;
use super::sheets::{self, Change};
use super::{Editor, EditorChoice};
use crate::input::Command;
use crate::level::MAX_TEXT;
use crate::render::{Area, Ink, TextStyle};
use crate::screen::{Shell, Transition};
use crate::ui::{Item, Menu, Prompt, TextBox, Typed, Ui};

pub enum Popup {
    Main,
    /// The settings of a glyph, or else of the level.
    Sheet(Option<char>),
    Text(&'static str, TextBox),
    Rating(Rating),
    /// Asks about unsaved work, on the way out of the editor or of the whole game.
    Leave {
        quits: bool,
    },
}

impl Editor {
    /// Points that a side panel takes from the right of the board.
    pub(super) const SIDE: f32 = 380.0;

    pub(super) fn open_popup(&mut self, popup: Popup) {
        self.canvas.end_stroke(&mut self.draft);
        (self.popup, self.menu) = (Some(popup), Menu::default());
    }

    pub(super) fn show_popup(&mut self, shell: &mut Shell, ui: &mut Ui, side: Area) -> Transition {
        if let Some(question) = self.keeper.question.clone() {
            self.ask(&question, shell, ui);
            return Transition::Stay;
        }
        let back = ui.input.pressed(Command::Back);
        let go = match &mut self.popup {
            None => return Transition::Stay,
            Some(Popup::Text(key, text_box)) => {
                let Some(typed) = text_box.show(ui) else {
                    return Transition::Stay;
                };
                if let Typed::Done(text) = typed {
                    shell.report(
                        self.draft
                            .set(None, &[(key, (!text.is_empty()).then(|| text.into()))]),
                    );
                }
                self.popup = Some(Popup::Sheet(None));
                return Transition::Stay;
            }
            Some(Popup::Rating(rating)) => {
                let area = side_panel(ui, side, "How hard is it?");
                rating.draw_table(ui, area);
                ui.prompts(&[Prompt(&[Command::Back], "Close")]);
                Transition::Stay
            }
            Some(Popup::Main) => self.show_main(shell, ui, side),
            Some(Popup::Sheet(glyph)) => {
                let glyph = *glyph;
                self.show_sheet(glyph, shell, ui, side);
                Transition::Stay
            }
            Some(Popup::Leave { quits }) => {
                let way_out = if *quits {
                    Transition::Quit
                } else {
                    Transition::Back
                };
                self.confirm_leaving(way_out, shell, ui)
            }
        };
        if back || ui.input.pressed(Command::Pause) {
            self.popup = None;
        }
        go
    }

    fn show_main(&mut self, shell: &mut Shell, ui: &mut Ui, side: Area) -> Transition {
        let glyph = self
            .draft
            .reading()
            .legend
            .get(&self.canvas.glyph)
            .map(|glyph| glyph.name());
        let mut items = vec![
            Item::new(EditorChoice::Test, "Test play"),
            Item::new(EditorChoice::Save, "Save"),
            Item::new(EditorChoice::NextTool, "Tool").stepping(self.canvas.tool),
            Item::new(EditorChoice::Mirror, "Mirror").stepping(self.canvas.mirror),
            Item::new(EditorChoice::Settings, "Level settings and size"),
        ];
        items.push(Item::new(EditorChoice::Rate, "Rate the difficulty"));
        items.extend(glyph.map(|name| Item::new(EditorChoice::Tune, format!("Tune {name}"))));
        items.extend(
            self.draft
                .reading()
                .findings()
                .next()
                .map(|_| Item::new(EditorChoice::NextProblem, "Go to a problem")),
        );
        items.push(Item::new(EditorChoice::Leave, "Leave the editor"));
        let area = side_panel(ui, side, "Editor");
        ui.prompts(&[
            Prompt(&[Command::Confirm], "Select"),
            Prompt(&[Command::Back], "Close"),
        ]);
        let Some(picked) = self.menu.show_rows(ui, area, &items, 40.0) else {
            return Transition::Stay;
        };
        if !matches!(picked.id, EditorChoice::NextTool | EditorChoice::Mirror) {
            self.popup = None;
        }
        self.run(picked.id, picked.steps, shell)
    }

    fn show_sheet(&mut self, key: Option<char>, shell: &mut Shell, ui: &mut Ui, side: Area) {
        let tuning = shell.resources.tuning.clone();
        let glyph = key
            .and_then(|key| self.draft.reading().legend.get(&key))
            .cloned();
        let (title, rows) = match (key, &glyph) {
            (Some(key), Some(glyph)) => (
                format!("{key}  {}", glyph.name()),
                sheets::glyph(glyph, &tuning),
            ),
            _ => ("Level".into(), sheets::level(&self.draft, &tuning)),
        };
        let item = |(index, row): (usize, &sheets::Row)| match row.change {
            Change::Twin => Item::new(index, &row.label),
            Change::Text(_) => Item::new(index, &row.label).showing(&row.value),
            _ => Item::new(index, &row.label).stepping(&row.value),
        };
        let mut area = side_panel(ui, side, &title);
        let mut foot = area.cut_bottom(40.0);
        let picked = self.menu.show_rows(
            ui,
            area,
            &rows.iter().enumerate().map(item).collect::<Vec<_>>(),
            34.0,
        );
        let focused = &rows[self.menu.focus];
        ui.paragraph(
            focused.meaning.trim(),
            &mut foot,
            TextStyle::plain(15.0, Ink::DIM),
        );
        ui.prompts(&[
            Prompt(&[Command::MenuLeft, Command::MenuRight], "Change"),
            Prompt(&[Command::Reset], "Default"),
            Prompt(&[Command::Back], "Close"),
        ]);

        let key = key.filter(|_| glyph.is_some());
        let result = match (
            &focused.change,
            picked.map(|picked| picked.steps > 0),
            &glyph,
        ) {
            // `ball` may be all that defines the glyph.
            (Change::Key(name, _) | Change::Text(name), None, _)
                if ui.input.pressed(Command::Reset) && *name != "ball" =>
            {
                self.draft.set(key, &[(name, None)])
            }
            (Change::Key(name, values), Some(on), _) => self
                .draft
                .set(key, &[(name, Some(values[usize::from(on)].clone()))]),
            (Change::Edge(side), Some(grows), _) => {
                sheets::move_edge(&mut self.draft, *side, grows)
            }
            (Change::Text(name), Some(_), _) => {
                self.popup = Some(Popup::Text(
                    name,
                    TextBox::new(name, &focused.value, MAX_TEXT),
                ));
                Ok(())
            }
            (Change::Twin, Some(_), Some(glyph)) => {
                sheets::add_twin(&mut self.draft, glyph).map(|twin| {
                    self.canvas.glyph = twin;
                    self.open_popup(Popup::Sheet(Some(twin)));
                })
            }
            _ => Ok(()),
        };
        shell.report(result);
    }

    fn confirm_leaving(
        &mut self,
        way_out: Transition,
        shell: &mut Shell,
        ui: &mut Ui,
    ) -> Transition {
        let items = [
            (Some(true), "Save and leave"),
            (Some(false), "Leave without saving"),
            (None, "Keep editing"),
        ];
        let items = items.map(|(saves, label)| Item::new(saves, label));
        let Some(saves) = self
            .menu
            .dialog(ui, ("Unsaved work", Ink::TEXT), "", &items)
        else {
            return Transition::Stay;
        };
        self.popup = None;
        match saves {
            Some(true) if self.keeper.save(&mut self.draft, shell) => way_out,
            Some(false) => {
                self.keeper.forget();
                way_out
            }
            _ => Transition::Stay,
        }
    }

    fn ask(&mut self, question: &Question, shell: &mut Shell, ui: &mut Ui) {
        let (title, words, answers) = match question {
            Question::Restore(_) => (
                "Unsaved work found",
                "The editor last closed before this level was saved.",
                [(true, "Restore my work"), (false, "Discard it")],
            ),
            Question::Conflict(_) => (
                "The file has changed",
                "Another program saved it while you had unsaved work here. If you load it, undo brings yours back.",
                [(true, "Keep mine"), (false, "Load the file")],
            ),
            Question::Overwrite => (
                "Replace the file?",
                "Another program has saved changes to it that the editor cannot read. They would be lost.",
                [(false, "Do not save"), (true, "Replace it")],
            ),
        };
        let items = answers.map(|(mine, label)| Item::new(mine, label));
        if let Some(mine) = self.answers.dialog(ui, (title, Ink::TEXT), words, &items) {
            self.answers = Menu::default();
            self.keeper.answer(mine, &mut self.draft, shell);
        }
    }
}

/// Draws a titled panel, and returns the room inside it.
fn side_panel(ui: &mut Ui, area: Area, title: &str) -> Area {
    ui.panel(area.inset(8.0, 8.0));
    let mut inside = area.inset(26.0, 18.0);
    ui.text_within(
        title,
        inside.cut_top(42.0).at(0.0, 0.42),
        inside.w,
        TextStyle::bold(25.0, Ink::TEXT),
    );
    inside
}
