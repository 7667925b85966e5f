//! The findings as a picture: each effect with its interval.

use maud::{Markup, html};
use playlab_memory_store::excerpt;

use super::{Finding, Measure, Report, Verdict};
use crate::display::Axis;

const WIDTH: f64 = 960.0;
const PLOT: (f64, f64) = (560.0, 930.0);
const ROW: f64 = 44.0;
const TOP: f64 = 48.0;
const GREY: &str = "#59636e";

impl Report {
    /// An SVG document.
    pub fn plot(&self) -> String {
        let (mut panels, mut height) = (Vec::new(), TOP);
        for measure in [Measure::Score, Measure::Completion] {
            let findings: Vec<_> =
                self.findings.iter().filter(|it| it.measure == measure).collect();
            if measure == Measure::Score || !findings.is_empty() {
                panels.push(self.panel(measure, &findings, height));
                height += ROW * (findings.len().max(1) as f64 + 1.5);
            }
        }
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={"0 0 " (WIDTH) " " (height)}
                font-family="system-ui, sans-serif" font-size="13" {
                rect width=(WIDTH) height=(height) fill="white" {}
                text x="16" y="26" font-weight="600" { (self.summary()) }
                @for panel in panels { (panel) }
            }
        };
        picture.into_string()
    }

    fn panel(&self, measure: Measure, findings: &[&Finding], top: f64) -> Markup {
        let (undetectable, title) = match measure {
            Measure::Completion => (0.0, "effect on the share of trials that give a score"),
            _ => (self.detectable.unwrap_or(0.0), "effect on the score"),
        };
        let ends =
            findings.iter().flat_map(|finding| [finding.interval.low, finding.interval.high]);
        let axis = Axis::around(ends.chain([-undetectable, undetectable]), PLOT);
        let bottom = top + ROW * findings.len().max(1) as f64;
        html! {
            rect x=(axis.at(-undetectable)) y=(top) width=(axis.at(undetectable) - axis.at(-undetectable))
                height=(bottom - top) fill="#eceff2" {}
            line x1=(axis.at(0.0)) x2=(axis.at(0.0)) y1=(top) y2=(bottom) stroke=(GREY) {}
            line x1=(PLOT.0) x2=(PLOT.1) y1=(bottom) y2=(bottom) stroke=(GREY) {}
            g fill=(GREY) text-anchor="middle" font-size="12" {
                @for (x, label) in axis.ticks() { text x=(x) y=(bottom + 16.0) { (label) } }
                text x=(PLOT.0.midpoint(PLOT.1)) y=(bottom + 36.0) {
                    (title) @if undetectable > 0.0 { "; grey could have been missed" }
                }
            }
            @for (at, finding) in findings.iter().enumerate() {
                (row(finding, &axis, top + ROW * (at as f64 + 0.5)))
            }
        }
    }
}

fn row(finding: &Finding, axis: &Axis, y: f64) -> Markup {
    let colour = if finding.verdict == Verdict::Hurts { "#c2410c" } else { "#1d6fb8" };
    html! {
        @if let [first, others @ ..] = &finding.entries[..] {
            text x="16" y=(y - 3.0) { (excerpt(&first.text, 72)) }
            text x="16" y=(y + 13.0) fill=(GREY) font-size="12" {
                tspan fill=(colour) { (finding.verdict_in_words()) ", " (finding.amount(finding.effect)) }
                " · " (first.place())
                @if !others.is_empty() { " and " (others.len()) " more" }
            }
        }
        line x1=(axis.at(finding.interval.low)) x2=(axis.at(finding.interval.high)) y1=(y) y2=(y)
            stroke=(colour) stroke-width="2" {}
        circle cx=(axis.at(finding.effect)) cy=(y) r="5" fill=(colour) {}
    }
}
