//! Draws a breakdown as SVG: a panel for each column, and in it a series for each predicted file.

use std::collections::BTreeSet;

use quick_xml::escape::escape;

use super::report::{Breakdown, Report};

const PANEL_WIDTH: usize = 400;
const PANEL_HEIGHT: usize = 260;
// The plotting area within a panel.
const LEFT: f64 = 44.0;
const TOP: f64 = 30.0;
const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 180.0;
const LEGEND_COLUMNS: usize = 4;
const LEGEND_ROW: usize = 20;
const MOST_LABELS: usize = 12;
/// Okabe and Ito's, which colour-blind readers can tell apart, with grey for their yellow.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"];

/// `None` if no group is big enough.
pub fn svg(kind: &Breakdown, reports: &[Report]) -> Option<String> {
    let all = reports.iter().filter_map(|report| report.groups(kind)).flatten();
    let groups: BTreeSet<usize> =
        all.filter(|(_, group)| group.is_sizeable()).map(|(&number, _)| number).collect();
    let groups: Vec<usize> = (*groups.first()?..=*groups.last()?).collect();
    let legend_height = reports.len().div_ceil(LEGEND_COLUMNS) * LEGEND_ROW + 10;
    let (width, height) = (2 * PANEL_WIDTH, legend_height + kind.columns.len().div_ceil(2) * PANEL_HEIGHT);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" text-anchor="middle">"#
        ),
        format!("<title>{}</title>", kind.name.replace('_', " ")),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
    ];
    for (series, report) in reports.iter().enumerate() {
        let x = LEFT as usize + series % LEGEND_COLUMNS * (width / LEGEND_COLUMNS - 10);
        let y = (series / LEGEND_COLUMNS + 1) * LEGEND_ROW;
        lines.push(format!(
            r#"<path d="M{x} {}h24" stroke-width="3" {}/><text x="{}" y="{y}" text-anchor="start">{}</text>"#,
            y - 4,
            stroke(series),
            x + 30,
            escape(&report.name)
        ));
    }
    for column in 0..kind.columns.len() {
        let (x, y) = (column % 2 * PANEL_WIDTH, legend_height + column / 2 * PANEL_HEIGHT);
        lines.push(format!(r#"<g transform="translate({x} {y})">"#));
        lines.extend(axes(kind, column, &groups));
        lines.extend((0..reports.len()).map(|series| series_marks(kind, column, &groups, reports, series)));
        lines.push("</g>".into());
    }
    Some(lines.join("\n") + "\n</svg>\n")
}

/// Dashed once the colours have run out.
fn stroke(series: usize) -> String {
    let dashes = if series < COLOURS.len() { "" } else { r#" stroke-dasharray="5 3""# };
    format!(r#"stroke="{}"{dashes}"#, COLOURS[series % COLOURS.len()])
}

/// `place` counts groups from the left edge.
fn x(place: f64, groups: &[usize]) -> f64 {
    LEFT + WIDTH * place / groups.len() as f64
}

fn y(percent: f64) -> f64 {
    TOP + HEIGHT * (1.0 - percent / 100.0)
}

fn axes(kind: &Breakdown, column: usize, groups: &[usize]) -> Vec<String> {
    let (middle, title) = (LEFT + WIDTH / 2.0, kind.columns[column].replace('_', " "));
    let mut lines = vec![
        format!(r#"<text x="{middle}" y="{}" font-weight="bold">{title} (%)</text>"#, TOP - 12.0),
        format!(r#"<text x="{middle}" y="{}">{}</text>"#, y(0.0) + 36.0, kind.axis),
    ];
    for percent in (0..=100).step_by(20) {
        let y = y(percent.into());
        lines.push(format!(
            r##"<path d="M{LEFT} {y:.0}h{WIDTH}" stroke="#ddd"/><text x="{}" y="{:.0}" text-anchor="end">{percent}</text>"##,
            LEFT - 6.0,
            y + 4.0
        ));
    }
    for (place, &group) in groups.iter().enumerate().step_by(groups.len().div_ceil(MOST_LABELS)) {
        let x = x(place as f64 + 0.5, groups);
        lines.push(format!(r#"<text x="{x:.1}" y="{}">{}</text>"#, y(0.0) + 17.0, (kind.label)(group)));
    }
    lines
}

/// A line with dots along a scale, and otherwise bars.
fn series_marks(
    kind: &Breakdown,
    column: usize,
    groups: &[usize],
    reports: &[Report],
    series: usize,
) -> String {
    let percent = |group: &usize| {
        let group = reports[series].groups(kind)?.get(group).filter(|group| group.is_sizeable())?;
        group.shares[column].percent()
    };
    let points =
        groups.iter().enumerate().filter_map(|(place, group)| Some((place as f64, y(percent(group)?))));
    if kind.is_scale {
        let points: Vec<String> =
            points.map(|(place, y)| format!("{:.1} {y:.1}", x(place + 0.5, groups))).collect();
        let dots: String = points.iter().map(|point| format!("M{point}h0")).collect();
        format!(
            r#"<g fill="none" {}><polyline points="{}" stroke-width="1.5"/><path d="{dots}" stroke-width="5" stroke-linecap="round"/></g>"#,
            stroke(series),
            points.join(" ")
        )
    } else {
        let share = 0.8 / reports.len() as f64;
        let offset = 0.1 + share * (series as f64 + 0.5);
        let bars: String = points
            .map(|(place, top)| format!("M{:.1} {}V{top:.1}", x(place + offset, groups), y(0.0)))
            .collect();
        format!(r#"<path d="{bars}" stroke-width="{:.1}" {}/>"#, x(share, groups) - LEFT, stroke(series))
    }
}
