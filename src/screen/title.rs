//! The first screen.

use super::{Go, Play, PlayOptions, Screen, Shell};
use crate::grid::vec2;
use crate::render::{Area, Ink, Type};
use crate::storage::LevelFile;
use crate::ui::{Item, Menu, Ui};

#[derive(Default)]
pub struct Title {
    menu: Menu,
}

impl Screen for Title {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Go {
        let screen = ui.screen;
        ui.rect(screen, 0.0, shell.resources.tuning.themes[0].sky.into());
        ui.text("Rolly", screen.at(0.5, 0.16), Type::bold(110.0, Ink::ACCENT).centred());
        let levels = [LevelFile::built_in(), LevelFile::under(&shell.folders.levels())].concat();
        let items = levels.iter().enumerate().map(|(index, file)| Item::new(Some(index), file.slug()));
        let items: Vec<_> = items.chain([Item::new(None, "Quit")]).collect();
        let area = Area::around(screen.centre() + vec2(0.0, 70.0), 340.0, 7.0 * Menu::ROW);
        match self.menu.show(ui, area, &items).map(|picked| picked.id) {
            Some(Some(index)) => match Play::open(levels[index].clone(), PlayOptions::default(), shell) {
                Ok(play) => return Go::Push(Box::new(play)),
                Err(problems) => shell.notices.warn(problems.headline()),
            },
            Some(None) => return Go::Quit,
            None => {}
        }
        Go::Stay
    }
}
