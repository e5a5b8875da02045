//! Loading levels, and the editor's work on a large one.

use rolly::grid::cell;
use rolly::level::{Draft, Mirror, ParsedLevel, Tool};
use rolly::render::BoardPicture;
use rolly::sim::Board;
use rolly::text::Source;
use rolly::tuning::Tuning;

use crate::{boards, micros, percentile};

fn median(mut work: impl FnMut(i32)) -> f64 {
    percentile(
        &(0..21)
            .map(|turn| micros(|| work(turn)))
            .collect::<Vec<_>>(),
        0.5,
    )
}

pub fn run() {
    let tuning = Tuning::built_in();
    println!("| Maze | Load and check, ms | ns a tile |\n|---|--:|--:|");
    for side in [16, 32, 64, 128, 256, 512] {
        let text = boards::text(side, true, "HBCD", (side * side / 64) as usize);
        let took = median(|_| drop(boards::parse(&text, &tuning)));
        println!(
            "| {side}² | {:.3} | {:.0} |",
            took / 1e3,
            took * 1e3 / f64::from(side * side)
        );
    }

    let text = boards::text(256, true, "HBCD", 1000);
    let reader = Box::new(move |source: &Source| ParsedLevel::new(source, &tuning, &|_| None));
    let mut draft = Draft::new(Source::new("bench.toml", &text), reader).unwrap();
    println!(
        "\n| On a 256² board, with the check and the new picture | ms | Share of a 60 Hz frame |\n|---|--:|--:|"
    );
    let mut report = |name: &str, edit: &dyn Fn(&mut Draft, i32)| {
        let took = median(|turn| {
            edit(&mut draft, turn);
            let level = &draft.reading().level;
            std::hint::black_box(BoardPicture::new(
                &Board::new(level.tiles.clone(), Vec::new()),
                &level.theme,
            ));
        });
        println!("| {name} | {:.1} | {:.0}% |", took / 1e3, took * 60.0 / 1e4);
    };
    let stroke = |tool: Tool| {
        move |draft: &mut Draft, turn: i32| {
            let map = draft.reading().glyphs();
            let cells = tool.cells(map, &[cell(1, 1), cell(200, 40 + turn * 9)]);
            draft
                .draw(&Mirror::Both.draw(map, &cells, ['=', '.'][turn as usize % 2]))
                .unwrap();
            draft.lift();
        }
    };
    report("A long mirrored stroke", &stroke(Tool::Brush));
    report("A fill", &stroke(Tool::Fill));
    report("An undo", &|draft, _| assert!(draft.undo()));
    report("A reload", &|draft, turn| {
        draft.replace(format!("{text}# {turn}")).unwrap()
    });
}
