//! Lines over the trials of a run.

use maud::{Markup, html};

use crate::display::Axis;
use crate::run::Finished;

const SIZE: (f64, f64) = (440.0, 230.0);
/// The left, right, top and bottom of the plotting area.
const AREA: [f64; 4] = [48.0, 424.0, 12.0, 190.0];

pub(crate) struct Series {
    pub name: String,
    pub class: &'static str,
    pub points: Vec<(f64, f64)>,
}

/// `goals` are drawn as dashed lines.
pub(crate) fn lines(caption: &str, series: &[Series], goals: &[f64]) -> Markup {
    let points = || series.iter().flat_map(|series| &series.points);
    let [left, right, top, bottom] = AREA;
    let across = Axis::around(points().map(|it| it.0).chain([0.0]), (left, right));
    let up = points().map(|it| it.1).chain(goals.iter().copied()).chain([0.0]);
    let up = Axis::around(up, (bottom, top));
    let path = |series: &Series| {
        let pixels = series.points.iter().map(|&(x, y)| format!("{},{}", across.at(x), up.at(y)));
        pixels.collect::<Vec<_>>().join(" ")
    };
    html! {
        figure {
            svg viewBox=(format!("0 0 {} {}", SIZE.0, SIZE.1)) role="img" aria-label=(caption) {
                @for (y, label) in up.ticks() {
                    line x1=(left) x2=(right) y1=(y) y2=(y) {}
                    text x=(left - 6.0) y=(y + 4.0) text-anchor="end" { (label) }
                }
                @for (x, label) in across.ticks() {
                    text x=(x) y=(bottom + 16.0) text-anchor="middle" { (label) }
                }
                text x=(f64::midpoint(left, right)) y=(bottom + 34.0) text-anchor="middle" { "trials" }
                @for &goal in goals { line.goal x1=(left) x2=(right) y1=(up.at(goal)) y2=(up.at(goal)) {} }
                @for series in series {
                    polyline class=(series.class) points=(path(series)) { title { (series.name) } }
                }
            }
            figcaption { (caption) }
        }
    }
}

/// The dollars spent, if any trial reported a cost.
pub(crate) fn spend<A>(trials: &[Finished<A>]) -> Markup {
    let (mut total, step) = (0.0, trials.len().div_ceil(200));
    let mut points = vec![(0.0, 0.0)];
    for (count, trial) in (1..).zip(trials) {
        total += trial.outcome.usd.unwrap_or_default();
        if count % step == 0 || count == trials.len() {
            points.push((count as f64, total));
        }
    }
    let series = Series { name: "dollars".into(), class: "main", points };
    html! { @if total > 0.0 { (lines("The dollars spent.", &[series], &[])) } }
}
