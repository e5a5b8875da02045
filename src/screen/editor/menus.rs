//! What opens over the editor's board: its menu, its sheets of settings, and its questions.

use super::keeper::Question;
use super::rating::Rating;
use super::sheets::{self, Change};
use super::{Command, Editor};
use crate::input::Action;
use crate::level::MAX_TEXT;
use crate::render::{Area, Ink, Type};
use crate::screen::{Go, Shell};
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

    pub(super) fn show_popup(&mut self, shell: &mut Shell, ui: &mut Ui, side: Area) -> Go {
        if let Some(question) = self.keeper.question.clone() {
            self.ask(&question, shell, ui);
            return Go::Stay;
        }
        let back = ui.input.pressed(Action::Back);
        let go = match &mut self.popup {
            None => return Go::Stay,
            Some(Popup::Text(key, text_box)) => {
                let Some(typed) = text_box.show(ui) else { return Go::Stay };
                if let Typed::Done(text) = typed {
                    shell.report(self.draft.set(None, &[(key, (!text.is_empty()).then(|| text.into()))]));
                }
                self.popup = Some(Popup::Sheet(None));
                return Go::Stay;
            }
            Some(Popup::Rating(rating)) => {
                let area = side_panel(ui, side, "How hard is it?");
                rating.draw_table(ui, area);
                ui.prompts(&[Prompt(&[Action::Back], "Close")]);
                Go::Stay
            }
            Some(Popup::Main) => self.show_main(shell, ui, side),
            Some(Popup::Sheet(glyph)) => {
                let glyph = *glyph;
                self.show_sheet(glyph, shell, ui, side);
                Go::Stay
            }
            Some(Popup::Leave { quits }) => {
                let way_out = if *quits { Go::Quit } else { Go::Back };
                self.confirm_leaving(way_out, shell, ui)
            }
        };
        if back || ui.input.pressed(Action::Pause) {
            self.popup = None;
        }
        go
    }

    fn show_main(&mut self, shell: &mut Shell, ui: &mut Ui, side: Area) -> Go {
        let glyph = self.draft.reading().legend.get(&self.canvas.glyph).map(|glyph| glyph.name());
        let mut items = vec![
            Item::new(Command::Test, "Test play"),
            Item::new(Command::Save, "Save"),
            Item::new(Command::NextTool, "Tool").stepping(self.canvas.tool),
            Item::new(Command::Mirror, "Mirror").stepping(self.canvas.mirror),
            Item::new(Command::Settings, "Level settings and size"),
        ];
        items.push(Item::new(Command::Rate, "Rate the difficulty"));
        items.extend(glyph.map(|name| Item::new(Command::Tune, format!("Tune {name}"))));
        items.extend(
            self.draft
                .reading()
                .findings()
                .next()
                .map(|_| Item::new(Command::NextProblem, "Go to a problem")),
        );
        items.push(Item::new(Command::Leave, "Leave the editor"));
        let area = side_panel(ui, side, "Editor");
        ui.prompts(&[Prompt(&[Action::Confirm], "Select"), Prompt(&[Action::Back], "Close")]);
        let Some(picked) = self.menu.show_rows(ui, area, &items, 40.0) else { return Go::Stay };
        if !matches!(picked.id, Command::NextTool | Command::Mirror) {
            self.popup = None;
        }
        self.run(picked.id, picked.steps, shell)
    }

    fn show_sheet(&mut self, key: Option<char>, shell: &mut Shell, ui: &mut Ui, side: Area) {
        let tuning = shell.resources.tuning.clone();
        let glyph = key.and_then(|key| self.draft.reading().legend.get(&key)).cloned();
        let (title, rows) = match (key, &glyph) {
            (Some(key), Some(glyph)) => (format!("{key}  {}", glyph.name()), sheets::glyph(glyph, &tuning)),
            _ => ("Level".into(), sheets::level(&self.draft, &tuning)),
        };
        let item = |(index, row): (usize, &sheets::Row)| match row.change {
            Change::Twin => Item::new(index, &row.label),
            Change::Text(_) => Item::new(index, &row.label).showing(&row.value),
            _ => Item::new(index, &row.label).stepping(&row.value),
        };
        let mut area = side_panel(ui, side, &title);
        let mut foot = area.cut_bottom(40.0);
        let picked =
            self.menu.show_rows(ui, area, &rows.iter().enumerate().map(item).collect::<Vec<_>>(), 34.0);
        let focused = &rows[self.menu.focus];
        ui.paragraph(focused.meaning.trim(), &mut foot, Type::plain(15.0, Ink::DIM));
        ui.prompts(&[
            Prompt(&[Action::MenuLeft, Action::MenuRight], "Change"),
            Prompt(&[Action::Reset], "Default"),
            Prompt(&[Action::Back], "Close"),
        ]);

        let key = key.filter(|_| glyph.is_some());
        let result = match (&focused.change, picked.map(|picked| picked.steps > 0), &glyph) {
            // `ball` may be all that defines the glyph.
            (Change::Key(name, _) | Change::Text(name), None, _)
                if ui.input.pressed(Action::Reset) && *name != "ball" =>
            {
                self.draft.set(key, &[(name, None)])
            }
            (Change::Key(name, values), Some(on), _) => {
                self.draft.set(key, &[(name, Some(values[usize::from(on)].clone()))])
            }
            (Change::Edge(side), Some(grows), _) => sheets::move_edge(&mut self.draft, *side, grows),
            (Change::Text(name), Some(_), _) => {
                self.popup = Some(Popup::Text(name, TextBox::new(name, &focused.value, MAX_TEXT)));
                Ok(())
            }
            (Change::Twin, Some(_), Some(glyph)) => sheets::add_twin(&mut self.draft, glyph).map(|twin| {
                self.canvas.glyph = twin;
                self.open_popup(Popup::Sheet(Some(twin)));
            }),
            _ => Ok(()),
        };
        shell.report(result);
    }

    fn confirm_leaving(&mut self, way_out: Go, shell: &mut Shell, ui: &mut Ui) -> Go {
        let items =
            [(Some(true), "Save and leave"), (Some(false), "Leave without saving"), (None, "Keep editing")];
        let items = items.map(|(saves, label)| Item::new(saves, label));
        let Some(saves) = self.menu.dialog(ui, ("Unsaved work", Ink::TEXT), "", &items) else {
            return Go::Stay;
        };
        self.popup = None;
        match saves {
            Some(true) if self.keeper.save(&mut self.draft, shell) => way_out,
            Some(false) => {
                self.keeper.forget();
                way_out
            }
            _ => Go::Stay,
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
    ui.text_within(title, inside.cut_top(42.0).at(0.0, 0.42), inside.w, Type::bold(25.0, Ink::TEXT));
    inside
}
