//! The pursuit tables as bars, for the manual.

use plotters::prelude::*;

use super::{Row, STYLES};

pub fn draw(tables: &[(&str, Vec<Row>)], path: &str) -> Result<(), Box<dyn std::error::Error>> {
    let colours = [
        (170, 176, 190),
        (196, 140, 240),
        (90, 150, 220),
        (240, 56, 78),
        (30, 30, 40),
    ]
    .map(|(r, g, b)| RGBColor(r, g, b));
    let page = SVGBackend::new(path, (900, 620)).into_drawing_area();
    page.fill(&WHITE)?;
    for (panel, (arena, rows)) in page.split_evenly((tables.len(), 1)).iter().zip(tables) {
        let mut chart = ChartBuilder::on(panel)
            .caption(
                format!("{arena}: mean seconds to first contact, less is better"),
                ("sans-serif", 20),
            )
            .margin(12)
            .x_label_area_size(26)
            .y_label_area_size(36)
            .build_cartesian_2d(-0.5..6.4, (1.0..32.0).log_scale().base(2.0))?;
        let style = |x: &f64| {
            STYLES
                .get(x.round() as usize)
                .map(ToString::to_string)
                .unwrap_or_default()
        };
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh()
            .x_labels(7)
            .x_label_formatter(&style)
            .label_style(("sans-serif", 16))
            .draw()?;
        for (index, ((name, figures), colour)) in rows.iter().zip(colours).enumerate() {
            let left =
                |style: usize| style as f64 + (index as f64 - rows.len() as f64 / 2.0) * 0.16;
            let bar = |(style, seconds): (usize, &Option<f64>)| {
                Some(Rectangle::new(
                    [(left(style), 1.0), (left(style) + 0.145, (*seconds)?)],
                    colour.filled(),
                ))
            };
            let key = move |(x, y)| Rectangle::new([(x, y - 6), (x + 12, y + 6)], colour.filled());
            chart
                .draw_series(figures.iter().enumerate().filter_map(bar))?
                .label(name)
                .legend(key);
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font(("sans-serif", 16))
            .background_style(WHITE)
            .draw()?;
    }
    Ok(page.present()?)
}
