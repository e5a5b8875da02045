//! The level editor.

mod canvas;
mod keeper;
mod menus;
mod palette;
mod rating;
mod sheets;

use canvas::Canvas;
use ggez::input::keyboard::KeyCode;
use keeper::Keeper;
use menus::Popup;
use palette::Palette;
use rating::Rating;
use strum::IntoEnumIterator;

use super::{Go, Play, PlayOptions, Screen, Shell};
use crate::grid::vec2;
use crate::input::{Action, Button};
use crate::level::{Draft, Mirror, Tool};
use crate::render::{Area, Ink, Type};
use crate::storage::LevelFile;
use crate::text::Problems;
use crate::ui::{Menu, Prompt, Ui, cycled};

pub struct Editor {
    draft: Draft,
    keeper: Keeper,
    canvas: Canvas,
    palette: Palette,
    popup: Option<Popup>,
    /// The focus in the popup, and in a question over it.
    menu: Menu,
    answers: Menu,
}

/// What a button, a key and a menu item can each ask for.
#[derive(Clone, Copy, PartialEq)]
enum Command {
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
        let (keeper, draft) = Keeper::open(file, shell)?;
        if built_in {
            shell.notices.tell(format!("This is your own copy: {}", keeper.desk.file().name()));
        }
        let (canvas, (palette, menu, answers)) = (Canvas::new(draft.reading()), Default::default());
        Ok(Editor { draft, keeper, canvas, palette, popup: None, menu, answers })
    }

    /// `steps` is how far to go, for a command that goes round a list.
    fn run(&mut self, command: Command, steps: i32, shell: &mut Shell) -> Go {
        self.canvas.end_stroke(&mut self.draft);
        match command {
            Command::Use(tool) => self.canvas.tool = tool,
            Command::NextTool => self.canvas.tool = cycled(self.canvas.tool, steps),
            Command::Mirror => self.canvas.mirror = cycled(self.canvas.mirror, steps),
            Command::Undo if !self.draft.undo() => shell.notices.tell("Nothing to undo"),
            Command::Redo if !self.draft.redo() => shell.notices.tell("Nothing to redo"),
            Command::Undo | Command::Redo => {}
            Command::Save => _ = self.keeper.save(&mut self.draft, shell),
            Command::Test | Command::Rate if !self.draft.reading().problems.is_empty() => {
                shell.notices.tell(format!(
                    "Not playable yet: {}",
                    self.draft.reading().problems.list[0].problem.cause
                ));
                self.go_to_problem();
            }
            Command::Test => return self.test(shell),
            Command::Rate => {
                self.open_popup(Popup::Rating(Rating::start(&self.draft, shell.resources.tuning.clone())))
            }
            Command::Settings => self.open_popup(Popup::Sheet(None)),
            Command::Tune => self.open_popup(Popup::Sheet(Some(self.canvas.glyph))),
            Command::NextProblem => self.go_to_problem(),
            Command::Menu => self.open_popup(Popup::Main),
            Command::Leave if self.keeper.has_unsaved(&self.draft) => {
                self.open_popup(Popup::Leave { quits: false })
            }
            Command::Leave => {
                self.keeper.forget();
                return Go::Back;
            }
        }
        Go::Stay
    }

    fn test(&mut self, shell: &mut Shell) -> Go {
        self.keeper.spare(&self.draft, shell);
        let options = PlayOptions { draft: Some(self.draft.source().clone()), ..PlayOptions::default() };
        shell.visit(|shell| Play::open(self.keeper.desk.file(), options, shell))
    }

    fn go_to_problem(&mut self) {
        let places: Vec<_> =
            self.draft.reading().findings().filter_map(|it| it.problem.cells.first()).collect();
        let next = places.iter().position(|&&at| at == self.canvas.cursor).map_or(0, |index| index + 1);
        if let Some(&&at) = places.get(next).or(places.first()) {
            self.canvas.go_to(at);
        }
    }

    /// The commands that keys and pad buttons have asked for.
    fn shortcuts(ui: &Ui) -> Vec<Command> {
        use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6};
        let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6].into_iter().zip(Tool::iter());
        let tools = digits
            .filter(|(key, _)| ui.input.went_down(Button::Key(*key)))
            .map(|(_, tool)| Command::Use(tool));
        let repeating = [(Action::Undo, Command::Undo), (Action::Redo, Command::Redo)];
        let repeating =
            repeating.map(|(action, command)| std::iter::repeat_n(command, ui.input.taps(action) as usize));
        let single = [
            (Action::NextTool, Command::NextTool),
            (Action::Mirror, Command::Mirror),
            (Action::Save, Command::Save),
            (Action::Tune, Command::Tune),
            (Action::Rate, Command::Rate),
            (Action::Test, Command::Test),
            (Action::Pause, Command::Menu),
        ];
        let single =
            single.into_iter().filter(|(action, _)| ui.input.pressed(*action)).map(|(_, command)| command);
        tools.chain(repeating.into_iter().flatten()).chain(single).collect()
    }

    fn toolbar(&self, ui: &mut Ui, area: Area) -> Option<Command> {
        ui.rect(area.inset(-2.0, 0.0), 0.0, Ink::PANEL);
        let (mut area, mut clicked) = (area.inset(12.0, 9.0), None);
        let mut button = |ui: &mut Ui, place: Area, label: &str, on: bool, command: Command| {
            clicked = clicked.or(ui.button(place.inset(2.0, 0.0), label, on).then_some(command));
        };
        let unit = (area.w / 16.2).min(66.0);
        for tool in Tool::iter() {
            button(ui, area.cut_left(unit), &tool.to_string(), tool == self.canvas.tool, Command::Use(tool));
        }
        area.cut_left(unit * 0.2);
        let mirrored = self.canvas.mirror != Mirror::Off;
        let label = if mirrored { self.canvas.mirror.to_string() } else { "Mirror".into() };
        button(ui, area.cut_left(unit), &label, mirrored, Command::Mirror);
        button(ui, area.cut_left(unit), "Undo", false, Command::Undo);
        button(ui, area.cut_left(unit), "Redo", false, Command::Redo);
        let unsaved = self.keeper.has_unsaved(&self.draft);
        let right = [
            ("Menu", Command::Menu),
            ("Test", Command::Test),
            (if unsaved { "Save •" } else { "Save" }, Command::Save),
            ("Rate", Command::Rate),
            ("Tune", Command::Tune),
            ("Level", Command::Settings),
        ];
        for (label, command) in right {
            button(ui, area.cut_right(unit), label, false, command);
        }
        let name = &self.draft.reading().level.name;
        if area.w > 80.0 {
            ui.text_within(name, area.centre(), area.w - 20.0, Type::bold(19.0, Ink::TEXT).centred());
        }
        clicked
    }

    /// The problem under the cursor or else the first, or that there is none. Returns whether it was clicked.
    fn status(&self, ui: &mut Ui, mut area: Area) -> bool {
        ui.rect(area.inset(-2.0, 0.0).moved(vec2(0.0, 1.0)), 0.0, Ink::PANEL);
        let (reading, cursor) = (self.draft.reading(), self.canvas.cursor);
        let mut line = area.cut_top(34.0).inset(32.0, 0.0);
        let (size, quiet) = (reading.glyphs().size(), Type::plain(15.0, Ink::DIM).right());
        let place = format!("{}, {} of {} × {}", cursor.x + 1, cursor.y + 1, size.x, size.y);
        ui.text(&place, line.cut_right(150.0).at(1.0, 0.6), quiet);

        let here = reading.findings().find(|found| found.problem.cells.contains(&cursor));
        let Some(found) = here.or(reading.findings().next()) else {
            let text = format!("✓  Ready to play: {} tiles to paint", reading.level.paintable());
            ui.text(&text, line.at(0.0, 0.6), Type::bold(16.0, Ink::GOOD));
            return false;
        };
        let count = reading.findings().count();
        let cause = format!(
            "{}{}",
            if count > 1 { format!("{count} problems: ") } else { String::new() },
            found.problem.cause
        );
        let used = ui.text_within(&cause, line.at(0.0, 0.6), line.w, Type::bold(16.0, Ink::BAD)) + 14.0;
        if let Some(fix) = found.problem.fix.as_ref().filter(|_| line.w - used > 60.0) {
            ui.text_within(
                fix,
                line.at(0.0, 0.6) + vec2(used, 0.0),
                line.w - used,
                Type::plain(16.0, Ink::DIM),
            );
        }
        ui.clicked(line)
    }
}

impl Screen for Editor {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Go {
        if !self.canvas.is_drawing() {
            self.keeper.tend(&mut self.draft, shell);
        }
        let mut area = ui.screen;
        let (top, bottom, left) = (area.cut_top(50.0), area.cut_bottom(80.0), area.cut_left(Palette::WIDTH));
        let beside = self.keeper.question.is_none()
            && matches!(self.popup, Some(Popup::Main | Popup::Sheet(_) | Popup::Rating(_)));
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
        self.palette.show(ui, left.inset(0.0, -1.0), self.draft.reading(), &mut self.canvas.glyph, free);
        let clicked = self.toolbar(ui, top).or(self.status(ui, bottom).then_some(Command::NextProblem));
        if !self.keeper.problems.is_empty() {
            ui.problems(
                area,
                "Another program saved the file, and it cannot be read.",
                &self.keeper.problems,
            );
        }
        let (mut go, mut commands) = (Go::Stay, Vec::from_iter(clicked.filter(|_| free || beside)));
        if free {
            commands.extend(Editor::shortcuts(ui));
            ui.prompts(&[
                Prompt(&[Action::Draw], "Draw"),
                Prompt(&[Action::Erase], "Erase"),
                Prompt(&[Action::PreviousGlyph, Action::NextGlyph], "Palette"),
                Prompt(&[Action::NextTool], "Tool"),
                Prompt(&[Action::Pick], "Pick"),
                Prompt(&[Action::Undo], "Undo"),
                Prompt(&[Action::Redo], "Redo"),
                Prompt(&[Action::ZoomOut, Action::ZoomIn], "Zoom"),
                Prompt(&[Action::Test], "Test"),
                Prompt(&[Action::Pause], "Menu"),
            ]);
        } else {
            // Save, undo and redo work beside a panel too.
            commands.extend(Editor::shortcuts(ui).into_iter().filter(|_| beside && ui.input.is_commanding()));
            go = self.show_popup(shell, ui, side);
        }
        commands
            .into_iter()
            .fold(go, |go, command| if matches!(go, Go::Stay) { self.run(command, 1, shell) } else { go })
    }

    fn may_close(&mut self) -> bool {
        let unsaved = self.keeper.has_unsaved(&self.draft);
        if unsaved {
            self.open_popup(Popup::Leave { quits: true });
        }
        !unsaved
    }
}
