//! Where cards lie on their pages, and how the focus moves among them.

use std::ops::Range;

use crate::input::{Command, Input};
use crate::render::Area;
use crate::ui::cycled_index;

const COLUMNS: usize = 3;
const ROWS: usize = 2;
pub const CARDS_PER_PAGE: usize = COLUMNS * ROWS;
/// The pages that one press of a leap button turns.
pub const PAGES_PER_LEAP: usize = 10;

/// The number of pages that `cards` cards take.
pub fn count(cards: usize) -> usize {
    cards.div_ceil(CARDS_PER_PAGE)
}

/// The indices of the cards on `page`, out of `cards`.
pub fn cards_on(page: usize, cards: usize) -> Range<usize> {
    let first = page * CARDS_PER_PAGE;
    first..cards.min(first + CARDS_PER_PAGE)
}

/// Whether `cards` cards take so many pages that the leap buttons work.
pub fn can_leap(cards: usize) -> bool {
    count(cards) > PAGES_PER_LEAP
}

/// The part of `page` that the card at `index` is drawn in.
pub fn card_area(page: Area, index: usize) -> Area {
    let place = Place::of(index);
    let width = page.w / COLUMNS as f32;
    let height = page.h / ROWS as f32;
    let x = page.x + place.column as f32 * width;
    let y = page.y + place.row as f32 * height;
    Area::new(x, y, width, height).inset(8.0, 8.0)
}

/// The index of the focused card after this frame's input, out of `cards`. Left and right run from
/// one page on to the next, and every direction wraps round.
pub fn moved_focus(focus: usize, cards: usize, input: &Input) -> usize {
    let steps = input.menu_steps();
    // Scrolling down is negative, and turns to the next page.
    let mut pages_turned = input.press_count(Command::NextPage)
        - input.press_count(Command::PreviousPage)
        - input.pointer.wheel as i32;
    if can_leap(cards) {
        let leaps = input.press_count(Command::LeapOn) - input.press_count(Command::LeapBack);
        pages_turned += leaps * PAGES_PER_LEAP as i32;
    }

    // Treat the pages as lying side by side, so that their columns form one wide ring.
    let from = Place::of(focus);
    let ring_column = cycled_index(
        from.page * COLUMNS + from.column,
        pages_turned * COLUMNS as i32 + steps.x,
        count(cards) * COLUMNS,
    );
    let to = Place {
        page: ring_column / COLUMNS,
        column: ring_column % COLUMNS,
        row: cycled_index(from.row, steps.y, ROWS),
    };
    // The last page may not be full.
    to.index().min(cards - 1)
}

/// Where a card is, with each part counted from 0.
struct Place {
    page: usize,
    row: usize,
    column: usize,
}

impl Place {
    /// The page, row and column of the card at `index` in the list.
    fn of(index: usize) -> Place {
        let index_on_page = index % CARDS_PER_PAGE;
        Place {
            page: index / CARDS_PER_PAGE,
            row: index_on_page / COLUMNS,
            column: index_on_page % COLUMNS,
        }
    }

    /// The index in the list of the card at this place.
    fn index(&self) -> usize {
        self.page * CARDS_PER_PAGE + self.row * COLUMNS + self.column
    }
}
