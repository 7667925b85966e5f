//! A line over games or weeks.

use maud::{Markup, html};

use crate::layout::number;

const LEFT: f64 = 46.0;
const RIGHT: f64 = 510.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 170.0;
const MOST_POINTS: usize = 500;

/// `points` are in the order of their x, which counts `unit`s. `band` spans the whole width.
pub fn line(title: &str, unit: &str, points: &[(f64, f64)], band: Option<[f64; 2]>) -> Markup {
    let [(first, _), .., (last, _)] = *points else { return Markup::default() };
    let values = || points.iter().map(|point| point.1).chain(band.into_iter().flatten());
    let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let span = (most - least).max(1.0);
    let steps = [1.0, 2.0, 5.0].map(|it| it * 10_f64.powf((span / 4.0).log10().floor()));
    let step = steps.into_iter().find(|step| span / step <= 5.0).unwrap_or(steps[0] * 10.0);
    let low = (least / step).floor() * step;
    let rules = ((most - low) / step).ceil().max(1.0);
    let y = |value: f64| BOTTOM - (value - low) / (rules * step) * (BOTTOM - TOP);
    let x = |at: f64| LEFT + (at - first) / (last - first) * (RIGHT - LEFT);
    let shown = points.iter().step_by(points.len().div_ceil(MOST_POINTS)).chain(points.last());
    let path: String = shown.map(|&(at, value)| format!("{:.1},{:.1} ", x(at), y(value))).collect();
    html! {
        figure.card {
            figcaption { (title) }
            svg.chart viewBox="0 0 520 195" role="img" aria-label=(title) {
                @if let Some([bottom, top]) = band {
                    rect x=(LEFT) y=(y(top)) width=(RIGHT - LEFT) height=(y(bottom) - y(top)) {}
                }
                @for value in (0..=rules as u32).map(|rule| low + f64::from(rule) * step) {
                    line x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) {}
                    text x=(LEFT - 6.0) y=(y(value) + 4.0) text-anchor="end" { (number(value)) }
                }
                polyline points=(path) {}
                text x=(LEFT) y="190" { (unit) " " (first) }
                text x=(RIGHT) y="190" text-anchor="end" { (unit) " " (last) }
            }
        }
    }
}

#[test]
fn a_line_has_500_points_at_most_and_its_last() {
    let points: Vec<_> = (0..10_000).map(|at| (f64::from(at), 1000.0)).collect();
    assert_eq!(line("", "", &points, None).0.matches(',').count(), 501);
}
