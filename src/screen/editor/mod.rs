//! The level editor.

mod canvas;
mod choice;
mod file_sync;
mod loss;
mod palette;
mod popups;
mod properties;
mod rating;
mod resizing;
mod status_bar;
mod toolbar;

use canvas::Canvas;
use choice::EditorChoice;
use file_sync::FileSync;
use palette::Palette;
use popups::{Leaving, Popup};
use rating::Rating;
use resizing::Resizing;

use super::{CloseReply, Play, PlayOptions, Screen, Shell, Transition};
use crate::grid::Cell;
use crate::input::{Command, Device};
use crate::level::{Draft, KeyOwner};
use crate::render::Area;
use crate::storage::LevelFile;
use crate::text::Problems;
use crate::ui::{Menu, Prompt, Ui, cycled};

const BOARD_PROMPTS: &[Prompt] = &[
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
];

pub struct Editor {
    draft: Draft,
    file_sync: FileSync,
    canvas: Canvas,
    palette: Palette,
    popup: Option<Popup>,
    popup_menu: Menu,
    /// There for as long as the level's panel is open.
    resizing: Option<Resizing>,
    /// Separate from `popup_menu`, since a question about the file can open over a popup.
    question_menu: Menu,
    /// The device that the author last used, which gets the ball in a test.
    device: Device,
}

/// The part of the editor that takes a frame's input.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Board,
    /// A panel beside the board. The toolbar still works.
    SidePanel,
    /// A dialog over everything else.
    Dialog,
}

/// Where the parts of the editor lie on the screen.
struct Layout {
    toolbar: Area,
    status_bar: Area,
    palette: Area,
    /// It has no width unless a side panel is open.
    side_panel: Area,
    board: Area,
}

impl Layout {
    /// Points that a side panel takes from the right of the board.
    const SIDE_PANEL_WIDTH: f32 = 380.0;

    /// Divides `screen` among the parts of the editor.
    fn new(mut screen: Area, focus: Focus) -> Layout {
        let toolbar = screen.cut_top(toolbar::HEIGHT);
        let status_bar = screen.cut_bottom(status_bar::HEIGHT);
        // The palette overlaps both bars by a point, so that no seam shows between them.
        let palette = screen.cut_left(palette::WIDTH).inset(0.0, -1.0);
        let side_panel = screen.cut_right(match focus {
            Focus::SidePanel => Self::SIDE_PANEL_WIDTH,
            Focus::Board | Focus::Dialog => 0.0,
        });
        Layout {
            toolbar,
            status_bar,
            palette,
            side_panel,
            board: screen,
        }
    }
}

impl Editor {
    /// Opens `file` for editing. A built-in level is opened as a copy in the player's own folder.
    pub fn open(file: LevelFile, shell: &mut Shell) -> Result<Editor, Problems> {
        let is_built_in = matches!(file, LevelFile::BuiltIn(_));
        let (mut file_sync, draft) = FileSync::open(file, shell)?;
        if is_built_in && file_sync.write(&draft, shell) {
            let name = file_sync.level_file().name();
            shell.notices.tell(format!("This is your own copy: {name}"));
        }
        Ok(Editor {
            canvas: Canvas::new(draft.parsed()),
            draft,
            file_sync,
            palette: Palette::default(),
            popup: None,
            popup_menu: Menu::default(),
            resizing: None,
            question_menu: Menu::default(),
            device: Device::Keyboard,
        })
    }

    /// The part of the editor that gets this frame's input.
    fn focus(&self) -> Focus {
        if self.file_sync.question().is_some() {
            return Focus::Dialog;
        }
        match self.popup {
            None => Focus::Board,
            Some(Popup::MainMenu | Popup::Properties(_) | Popup::Rating(_)) => Focus::SidePanel,
            Some(Popup::TextEntry { .. } | Popup::ConfirmLeaving(_)) => Focus::Dialog,
        }
    }

    /// Carries out `choice`, after ending any stroke (a drag of a drawing tool) in progress.
    /// `steps` is how far to cycle the tool or the mirror, and is negative to go backwards.
    fn act_on(&mut self, choice: EditorChoice, steps: i32, shell: &mut Shell) -> Transition {
        self.canvas.end_stroke(&mut self.draft);
        match choice {
            EditorChoice::UseTool(tool) => self.canvas.tool = tool,
            EditorChoice::NextTool => self.canvas.tool = cycled(self.canvas.tool, steps),
            EditorChoice::NextMirror => self.canvas.mirror = cycled(self.canvas.mirror, steps),
            EditorChoice::Undo => report_step(self.draft.undo(), "undo", shell),
            EditorChoice::Redo => report_step(self.draft.redo(), "redo", shell),
            EditorChoice::Save => {
                self.file_sync.save(&mut self.draft, shell);
            }
            EditorChoice::TestPlay => return self.test_play(shell),
            EditorChoice::Rate => self.start_rating(shell),
            EditorChoice::LevelProperties => self.open_popup(Popup::Properties(KeyOwner::Level)),
            EditorChoice::TuneGlyph => self.tune_glyph(shell),
            EditorChoice::NextProblem => self.go_to_next_problem(),
            EditorChoice::OpenMenu => self.open_popup(Popup::MainMenu),
            EditorChoice::Leave => return self.leave(shell),
        }
        Transition::Stay
    }

    /// Opens the panel of the glyph that is chosen to draw with.
    fn tune_glyph(&mut self, shell: &mut Shell) {
        let glyph = self.canvas.glyph;
        if self.draft.parsed().legend.contains_key(&glyph) {
            self.open_popup(Popup::Properties(KeyOwner::Glyph(glyph)));
        } else {
            shell.notices.tell("Void has nothing to tune");
        }
    }

    /// Starts or keeps up the moving of edges while the level's panel is open. Once that has
    /// closed, tells the author of anything that stayed cut off.
    fn update_resizing(&mut self, shell: &mut Shell) {
        if let Some(resizing) = &mut self.resizing {
            resizing.follow(&self.draft);
        }
        let panel_is_open = matches!(
            self.popup,
            Some(Popup::Properties(KeyOwner::Level) | Popup::TextEntry { .. })
        );
        if panel_is_open {
            self.resizing
                .get_or_insert_with(|| Resizing::new(&self.draft));
        } else if let Some(resizing) = self.resizing.take()
            && !resizing.loss().is_nothing()
        {
            let loss = resizing.loss();
            let message = format!("Cut off {loss}. Undo brings that back.");
            shell.notices.tell(message);
        }
    }

    /// Opens the draft (the level as edited so far) for a test play. It may be half built. If it
    /// cannot run at all, shows the author why instead.
    fn test_play(&mut self, shell: &mut Shell) -> Transition {
        let obstacles = self.draft.parsed().obstacles_to_testing();
        if !self.check_clear_of(&obstacles, shell) {
            return Transition::Stay;
        }
        // The editor does not run during the test, so back up the unsaved work now.
        self.file_sync.update_backup(&self.draft, shell);
        let options = PlayOptions {
            draft: Some(self.draft.source().clone()),
            chosen_with: Some(self.device),
            ..PlayOptions::default()
        };
        shell.try_open(|shell| Play::open(self.file_sync.level_file(), options, shell))
    }

    /// Sets the autopilot playing the draft to rate its difficulty, and opens the panel for the
    /// results.
    fn start_rating(&mut self, shell: &mut Shell) {
        let obstacles = self.draft.parsed().problems.clone();
        if self.check_clear_of(&obstacles, shell) {
            let rating = Rating::start(&self.draft, shell.resources.data.clone());
            self.open_popup(Popup::Rating(rating));
        }
    }

    /// Returns whether there are no `obstacles`. If there is one, tells the author of it, and moves
    /// the cursor to a problem.
    fn check_clear_of(&mut self, obstacles: &Problems, shell: &mut Shell) -> bool {
        let Some(first) = obstacles.list.first() else {
            return true;
        };
        let cause = &first.problem.cause;
        shell.notices.tell(format!("Not playable yet: {cause}"));
        self.go_to_next_problem();
        false
    }

    /// Moves the cursor to the next problem that has a place on the map, wrapping round. From a
    /// cell with no problem, it goes to the first.
    fn go_to_next_problem(&mut self) {
        let findings = self.draft.parsed().findings();
        let places: Vec<Cell> = findings
            .filter_map(|finding| finding.problem.cells.first().copied())
            .collect();
        let next = match places.iter().position(|&at| at == self.canvas.cursor()) {
            Some(current) => (current + 1) % places.len(),
            None => 0,
        };
        if let Some(&at) = places.get(next) {
            self.canvas.go_to(at);
        }
    }

    /// Closes the editor and deletes its backup copy, or asks first if there is unsaved work.
    fn leave(&mut self, shell: &mut Shell) -> Transition {
        if self.file_sync.has_unsaved(&self.draft) {
            self.open_popup(Popup::ConfirmLeaving(Leaving::Editor));
            return Transition::Stay;
        }
        self.file_sync.discard_backup(shell);
        Transition::Back
    }

    /// While the difficulty rating is open, collects its results and draws its heat map of where
    /// the autopilot went. Closes the rating if the level has been edited since it began.
    fn show_rating_heat(&mut self, ui: &mut Ui) {
        let Some(Popup::Rating(rating)) = &mut self.popup else {
            return;
        };
        if rating.is_current_for(&self.draft) {
            rating.collect_results();
            rating.draw_heat(ui, self.canvas.camera());
        } else {
            self.popup = None;
        }
    }

    /// Shows the palette, the toolbar and the status bar, and returns the choice clicked on either
    /// bar. The palette changes the glyph to draw with directly.
    fn show_bars(&mut self, ui: &mut Ui, layout: &Layout, focus: Focus) -> Option<EditorChoice> {
        let parsed = self.draft.parsed();
        ui.new_layer();
        let glyph = &mut self.canvas.glyph;
        self.palette.show(ui, layout.palette, parsed, glyph, focus);
        let on_toolbar = self.show_toolbar(ui, layout.toolbar);
        let on_status_bar = status_bar::show(ui, layout.status_bar, parsed, self.canvas.cursor());
        on_toolbar.or(on_status_bar)
    }

    fn draw_file_problems(&self, ui: &mut Ui, area: Area) {
        let problems = self.file_sync.problems();
        if !problems.is_empty() {
            let heading = "Another program saved the file, and it cannot be read.";
            ui.problem_card(area, heading, problems);
        }
    }
}

/// Tells the author if an undo or a redo, which `verb` names, did not happen.
fn report_step(result: Result<bool, Problems>, verb: &str, shell: &mut Shell) {
    match result {
        Ok(true) => {}
        Ok(false) => shell.notices.tell(format!("Nothing to {verb}")),
        Err(problems) => {
            let warning = format!("Could not {verb}: {}", problems.headline());
            shell.notices.warn(warning);
        }
    }
}

impl Screen for Editor {
    /// Runs one frame of the editor: keeps up with the file, gives the input to the board or to an
    /// open popup, draws, and then acts on the toolbar and the shortcuts.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        self.device = ui.input.last_device;
        // Do not reload the file in the middle of a stroke.
        if !self.canvas.is_drawing() {
            self.file_sync.update(&mut self.draft, shell);
        }
        let focus = self.focus();
        let layout = Layout::new(ui.screen, focus);
        match focus {
            Focus::Board => shell.report(self.canvas.handle_input(ui, &mut self.draft)),
            // A click on the board closes a side panel, and draws nothing.
            Focus::SidePanel if ui.clicked(layout.board) => self.popup = None,
            Focus::SidePanel | Focus::Dialog => {}
        }
        self.update_resizing(shell);

        self.canvas.draw(ui, layout.board, &self.draft);
        if let Some(resizing) = &self.resizing {
            resizing.draw_marks(ui, self.canvas.camera());
        }
        self.show_rating_heat(ui);
        let clicked = self.show_bars(ui, &layout, focus);
        self.draw_file_problems(ui, layout.board);

        let mut transition = Transition::Stay;
        if focus == Focus::Board {
            ui.prompts(BOARD_PROMPTS);
        } else {
            transition = self.show_popup(shell, ui, layout.side_panel);
        }
        // Act on clicks and shortcuts in order, until one of them changes the screen.
        for choice in choice::requested(ui.input, clicked, focus) {
            if !matches!(transition, Transition::Stay) {
                break;
            }
            let one_step_forward = 1;
            transition = self.act_on(choice, one_step_forward, shell);
        }
        transition
    }

    /// Keeps the window open if there is unsaved work, and asks the author what to do with it.
    fn request_close(&mut self) -> CloseReply {
        if self.file_sync.has_unsaved(&self.draft) {
            self.open_popup(Popup::ConfirmLeaving(Leaving::Game));
            return CloseReply::StayOpen;
        }
        CloseReply::Close
    }
}
