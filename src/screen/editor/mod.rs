//! The level editor.

mod canvas;
mod file_sync;
mod menus;
mod palette;
mod rating;
mod sheets;

use canvas::Canvas;
use file_sync::FileSync;
use ggez::input::keyboard::KeyCode;
use menus::Popup;
use palette::Palette;
use rating::Rating;
use strum::IntoEnumIterator;

use super::{Play, PlayOptions, Screen, Shell, Transition};
use crate::grid::vec2;
use crate::input::{Button, Command};
use crate::level::{Draft, Mirror, Tool};
use crate::render::{Area, Ink, TextStyle};
use crate::storage::LevelFile;
use crate::text::Problems;
use crate::ui::{Menu, Prompt, Ui, cycled};

pub struct Editor {
    draft: Draft,
    keeper: FileSync,
    canvas: Canvas,
    palette: Palette,
    popup: Option<Popup>,
    /// The focus in the popup, and in a question over it.
    menu: Menu,
    answers: Menu,
}

/// What a button, a key and a menu item can each ask for.
#[derive(Clone, Copy, PartialEq)]
enum EditorChoice {
    Use(Tool),
    NextTool,
    Mirror,
    Undo,
    Redo,
    Save,
    Test,
    Settings,
    Tune,
    Rate,
    NextProblem,
    Menu,
    Leave,
}

impl Editor {
    pub fn open(file: LevelFile, shell: &mut Shell) -> Result<Editor, Problems> {
        let built_in = matches!(file, LevelFile::BuiltIn(_));
        let (keeper, draft) = FileSync::open(file, shell)?;
        if built_in {
            shell.notices.tell(format!(
                "This is your own copy: {}",
                keeper.desk.file().name()
            ));
        }
        let (canvas, (palette, menu, answers)) = (Canvas::new(draft.reading()), Default::default());
        Ok(Editor {
            draft,
            keeper,
            canvas,
            palette,
            popup: None,
            menu,
            answers,
        })
    }

    /// `steps` is how far to go, for a command that goes round a list.
    fn run(&mut self, command: EditorChoice, steps: i32, shell: &mut Shell) -> Transition {
        self.canvas.end_stroke(&mut self.draft);
        match command {
            EditorChoice::Use(tool) => self.canvas.tool = tool,
            EditorChoice::NextTool => self.canvas.tool = cycled(self.canvas.tool, steps),
            EditorChoice::Mirror => self.canvas.mirror = cycled(self.canvas.mirror, steps),
            EditorChoice::Undo if !self.draft.undo() => shell.notices.tell("Nothing to undo"),
            EditorChoice::Redo if !self.draft.redo() => shell.notices.tell("Nothing to redo"),
            EditorChoice::Undo | EditorChoice::Redo => {}
            EditorChoice::Save => _ = self.keeper.save(&mut self.draft, shell),
            EditorChoice::Test | EditorChoice::Rate
                if !self.draft.reading().problems.is_empty() =>
            {
                shell.notices.tell(format!(
                    "Not playable yet: {}",
                    self.draft.reading().problems.list[0].problem.cause
                ));
                self.go_to_problem();
            }
            EditorChoice::Test => return self.test(shell),
            EditorChoice::Rate => self.open_popup(Popup::Rating(Rating::start(
                &self.draft,
                shell.resources.tuning.clone(),
            ))),
            EditorChoice::Settings => self.open_popup(Popup::Sheet(None)),
            EditorChoice::Tune => self.open_popup(Popup::Sheet(Some(self.canvas.glyph))),
            EditorChoice::NextProblem => self.go_to_problem(),
            EditorChoice::Menu => self.open_popup(Popup::Main),
            EditorChoice::Leave if self.keeper.has_unsaved(&self.draft) => {
                self.open_popup(Popup::Leave { quits: false })
            }
            EditorChoice::Leave => {
                self.keeper.forget();
                return Transition::Back;
            }
        }
        Transition::Stay
    }

    fn test(&mut self, shell: &mut Shell) -> Transition {
        self.keeper.spare(&self.draft, shell);
        let options = PlayOptions {
            draft: Some(self.draft.source().clone()),
            ..PlayOptions::default()
        };
        shell.visit(|shell| Play::open(self.keeper.desk.file(), options, shell))
    }

    fn go_to_problem(&mut self) {
        let places: Vec<_> = self
            .draft
            .reading()
            .findings()
            .filter_map(|it| it.problem.cells.first())
            .collect();
        let next = places
            .iter()
            .position(|&&at| at == self.canvas.cursor)
            .map_or(0, |index| index + 1);
        if let Some(&&at) = places.get(next).or(places.first()) {
            self.canvas.go_to(at);
        }
    }

    /// The commands that keys and pad buttons have asked for.
    fn shortcuts(ui: &Ui) -> Vec<EditorChoice> {
        use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6};
        let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6]
            .into_iter()
            .zip(Tool::iter());
        let tools = digits
            .filter(|(key, _)| ui.input.went_down(Button::Key(*key)))
            .map(|(_, tool)| EditorChoice::Use(tool));
        let repeating = [
            (Command::Undo, EditorChoice::Undo),
            (Command::Redo, EditorChoice::Redo),
        ];
        let repeating = repeating
            .map(|(action, command)| std::iter::repeat_n(command, ui.input.taps(action) as usize));
        let single = [
            (Command::NextTool, EditorChoice::NextTool),
            (Command::Mirror, EditorChoice::Mirror),
            (Command::Save, EditorChoice::Save),
            (Command::Tune, EditorChoice::Tune),
            (Command::Rate, EditorChoice::Rate),
            (Command::Test, EditorChoice::Test),
            (Command::Pause, EditorChoice::Menu),
        ];
        let single = single
            .into_iter()
            .filter(|(action, _)| ui.input.pressed(*action))
            .map(|(_, command)| command);
        tools
            .chain(repeating.into_iter().flatten())
            .chain(single)
            .collect()
    }

    fn toolbar(&self, ui: &mut Ui, area: Area) -> Option<EditorChoice> {
        ui.rect(area.inset(-2.0, 0.0), 0.0, Ink::PANEL);
        let (mut area, mut clicked) = (area.inset(12.0, 9.0), None);
        let mut button =
            |ui: &mut Ui, place: Area, label: &str, on: bool, command: EditorChoice| {
                clicked = clicked.or(ui
                    .button(place.inset(2.0, 0.0), label, on)
                    .then_some(command));
            };
        let unit = (area.w / 16.2).min(66.0);
        for tool in Tool::iter() {
            button(
                ui,
                area.cut_left(unit),
                &tool.to_string(),
                tool == self.canvas.tool,
                EditorChoice::Use(tool),
            );
        }
        area.cut_left(unit * 0.2);
        let mirrored = self.canvas.mirror != Mirror::Off;
        let label = if mirrored {
            self.canvas.mirror.to_string()
        } else {
            "Mirror".into()
        };
        button(
            ui,
            area.cut_left(unit),
            &label,
            mirrored,
            EditorChoice::Mirror,
        );
        button(ui, area.cut_left(unit), "Undo", false, EditorChoice::Undo);
        button(ui, area.cut_left(unit), "Redo", false, EditorChoice::Redo);
        let unsaved = self.keeper.has_unsaved(&self.draft);
        let right = [
            ("Menu", EditorChoice::Menu),
            ("Test", EditorChoice::Test),
            (if unsaved { "Save •" } else { "Save" }, EditorChoice::Save),
            ("Rate", EditorChoice::Rate),
            ("Tune", EditorChoice::Tune),
            ("Level", EditorChoice::Settings),
        ];
        for (label, command) in right {
            button(ui, area.cut_right(unit), label, false, command);
        }
        let name = &self.draft.reading().level.name;
        if area.w > 80.0 {
            ui.text_within(
                name,
                area.centre(),
                area.w - 20.0,
                TextStyle::bold(19.0, Ink::TEXT).centred(),
            );
        }
        clicked
    }

    /// The problem under the cursor or else the first, or that there is none. Returns whether it was clicked.
    fn status(&self, ui: &mut Ui, mut area: Area) -> bool {
        ui.rect(area.inset(-2.0, 0.0).moved(vec2(0.0, 1.0)), 0.0, Ink::PANEL);
        let (reading, cursor) = (self.draft.reading(), self.canvas.cursor);
        let mut line = area.cut_top(34.0).inset(32.0, 0.0);
        let (size, quiet) = (
            reading.glyphs().size(),
            TextStyle::plain(15.0, Ink::DIM).right(),
        );
        let place = format!(
            "{}, {} of {} × {}",
            cursor.x + 1,
            cursor.y + 1,
            size.x,
            size.y
        );
        ui.text(&place, line.cut_right(150.0).at(1.0, 0.6), quiet);

        let here = reading
            .findings()
            .find(|found| found.problem.cells.contains(&cursor));
        let Some(found) = here.or(reading.findings().next()) else {
            let text = format!(
                "✓  Ready to play: {} tiles to paint",
                reading.level.paintable()
            );
            ui.text(&text, line.at(0.0, 0.6), TextStyle::bold(16.0, Ink::GOOD));
            return false;
        };
        let count = reading.findings().count();
        let cause = format!(
            "{}{}",
            if count > 1 {
                format!("{count} problems: ")
            } else {
                String::new()
            },
            found.problem.cause
        );
        let used = ui.text_within(
            &cause,
            line.at(0.0, 0.6),
            line.w,
            TextStyle::bold(16.0, Ink::BAD),
        ) + 14.0;
        if let Some(fix) = found.problem.fix.as_ref().filter(|_| line.w - used > 60.0) {
            ui.text_within(
                fix,
                line.at(0.0, 0.6) + vec2(used, 0.0),
                line.w - used,
                TextStyle::plain(16.0, Ink::DIM),
            );
        }
        ui.clicked(line)
    }
}

impl Screen for Editor {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        if !self.canvas.is_drawing() {
            self.keeper.tend(&mut self.draft, shell);
        }
        let mut area = ui.screen;
        let (top, bottom, left) = (
            area.cut_top(50.0),
            area.cut_bottom(80.0),
            area.cut_left(Palette::WIDTH),
        );
        let beside = self.keeper.question.is_none()
            && matches!(
                self.popup,
                Some(Popup::Main | Popup::Sheet(_) | Popup::Rating(_))
            );
        let side = area.cut_right(if beside { Self::SIDE } else { 0.0 });
        // A click on the board closes a side panel.
        self.popup.take_if(|_| beside && ui.clicked(area));
        let free = !beside && self.popup.is_none() && self.keeper.question.is_none();
        if free {
            shell.report(self.canvas.operate(ui, &mut self.draft));
        }

        self.canvas.draw(ui, area, &self.draft);
        self.popup.take_if(
            |popup| matches!(popup, Popup::Rating(rating) if rating.version != self.draft.version()),
        );
        if let Some(Popup::Rating(rating)) = &mut self.popup {
            rating.draw_heat(ui, &self.canvas.camera);
        }
        ui.layer();
        self.palette.show(
            ui,
            left.inset(0.0, -1.0),
            self.draft.reading(),
            &mut self.canvas.glyph,
            free,
        );
        let clicked = self
            .toolbar(ui, top)
            .or(self.status(ui, bottom).then_some(EditorChoice::NextProblem));
        if !self.keeper.problems.is_empty() {
            ui.problems(
                area,
                "Another program saved the file, and it cannot be read.",
                &self.keeper.problems,
            );
        }
        let (mut go, mut commands) = (
            Transition::Stay,
            Vec::from_iter(clicked.filter(|_| free || beside)),
        );
        if free {
            commands.extend(Editor::shortcuts(ui));
            ui.prompts(&[
                Prompt(&[Command::Draw], "Draw"),
                Prompt(&[Command::Erase], "Erase"),
                Prompt(&[Command::PreviousGlyph, Command::NextGlyph], "Palette"),
                Prompt(&[Command::NextTool], "Tool"),
                Prompt(&[Command::Pick], "Pick"),
                Prompt(&[Command::Undo], "Undo"),
                Prompt(&[Command::Redo], "Redo"),
                Prompt(&[Command::ZoomOut, Command::ZoomIn], "Zoom"),
                Prompt(&[Command::Test], "Test"),
                Prompt(&[Command::Pause], "Menu"),
            ]);
        } else {
            // Save, undo and redo work beside a panel too.
            commands.extend(
                Editor::shortcuts(ui)
                    .into_iter()
                    .filter(|_| beside && ui.input.is_commanding()),
            );
            go = self.show_popup(shell, ui, side);
        }
        commands.into_iter().fold(go, |go, command| {
            if matches!(go, Transition::Stay) {
                self.run(command, 1, shell)
            } else {
                go
            }
        })
    }

    fn may_close(&mut self) -> bool {
        let unsaved = self.keeper.has_unsaved(&self.draft);
        if unsaved {
            self.open_popup(Popup::Leave { quits: true });
        }
        !unsaved
    }
}
