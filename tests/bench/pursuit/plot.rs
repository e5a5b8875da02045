//! The pursuit tables as bars, for the manual.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::table::{Row, STYLES, Table};

/// In pixels.
const PAGE_SIZE: (u32, u32) = (900, 620);
const FONT: &str = "sans-serif";

/// One for each row of a table.
const COLOURS: [RGBColor; 5] = [
    RGBColor(170, 176, 190),
    RGBColor(196, 140, 240),
    RGBColor(90, 150, 220),
    RGBColor(240, 56, 78),
    RGBColor(30, 30, 40),
];

/// On the x axis, where each style's group of bars is centred on the style's index.
const BAR_PITCH: f64 = 0.16;
const BAR_WIDTH: f64 = 0.145;
/// The ends of the y axis, which is logarithmic.
const MIN_SECONDS: f64 = 1.0;
const MAX_SECONDS: f64 = 32.0;

/// Draws a chart for each table, one above another.
pub fn draw(tables: &[Table], path: &str) -> Result<(), Box<dyn Error>> {
    let page = SVGBackend::new(path, PAGE_SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let panels = page.split_evenly((tables.len(), 1));
    for (panel, table) in panels.iter().zip(tables) {
        draw_chart(panel, table)?;
    }
    page.present()?;
    Ok(())
}

/// Draws `table` as a bar chart: a group of bars for each style of player, with a bar for each
/// pursuit method.
fn draw_chart(panel: &DrawingArea<SVGBackend, Shift>, table: &Table) -> Result<(), Box<dyn Error>> {
    let caption = format!(
        "{}: mean seconds to first contact, less is better",
        table.arena
    );
    // The six groups are centred on 0 to 5. The space for a seventh holds the legend.
    let x_axis = -0.5..6.4;
    let y_axis = (MIN_SECONDS..MAX_SECONDS).log_scale().base(2.0);
    let mut chart = ChartBuilder::on(panel)
        .caption(caption, (FONT, 20))
        .margin(12)
        .x_label_area_size(26)
        .y_label_area_size(36)
        .build_cartesian_2d(x_axis, y_axis)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .x_labels(STYLES.len() + 1)
        .x_label_formatter(&|&x| style_label(x))
        .label_style((FONT, 16))
        .draw()?;

    for (index, (row, colour)) in table.rows.iter().zip(COLOURS).enumerate() {
        // Sets the methods' bars side by side, centred on their group.
        let offset = (index as f64 - table.rows.len() as f64 / 2.0) * BAR_PITCH;
        chart
            .draw_series(bars(row, offset, colour))?
            .label(row.method.name())
            // A swatch 12 pixels square.
            .legend(move |(x, y)| Rectangle::new([(x, y - 6), (x + 12, y + 6)], colour.filled()));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font((FONT, 16))
        .background_style(WHITE)
        .draw()?;
    Ok(())
}

/// The axis label at `x`: the name of the player style with that index, or nothing past the last.
fn style_label(x: f64) -> String {
    match STYLES.get(x.round() as usize) {
        Some(style) => style.to_string(),
        None => String::new(),
    }
}

/// The bars for one pursuit method, one in each player style's group where `row` has a figure. Each
/// bar's left edge is `offset` from its group's centre.
fn bars(row: &Row, offset: f64, colour: RGBColor) -> Vec<Rectangle<(f64, f64)>> {
    let mut bars = Vec::new();
    for (group, figure) in row.seconds.iter().enumerate() {
        if let Some(seconds) = *figure {
            let left = group as f64 + offset;
            let corners = [(left, MIN_SECONDS), (left + BAR_WIDTH, seconds)];
            bars.push(Rectangle::new(corners, colour.filled()));
        }
    }
    bars
}
