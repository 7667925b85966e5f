//! The report's two kinds of chart.

use std::collections::BTreeMap;

use maud::{Markup, html};
use playlab_notes_eval::display::Axis;
use playlab_stats::{Interval, mean_interval};

use crate::analysis::compare::Sample;
use crate::analysis::format::{measure, number};
use crate::model::Goal;

const WIDTH: f64 = 480.0;
const ROW: f64 = 68.0;
const DOT: f64 = 4.0;

/// A row for each sample, with a dot for each of its agents and a bar at their mean.
pub(super) fn dots(samples: &[&Sample], goal: &Goal) -> Markup {
    let scores = samples.iter().flat_map(|sample| &sample.agents).map(|agent| agent.score);
    let axis = Axis::around(scores, (112.0, WIDTH - 20.0));
    let bottom = ROW * samples.len() as f64;
    html! {
        svg.chart viewBox={ "0 0 " (WIDTH) " " (bottom + 20.0) } role="img" aria-label={ "Scores on " (goal.name) } {
            @for (x, label) in axis.ticks() {
                line.rule x1=(x) x2=(x) y1="0" y2=(bottom) {}
                text x=(x) y=(bottom + 15.0) text-anchor="middle" { (label) }
            }
            @for (row, sample) in samples.iter().enumerate() {
                g class={ "c" (row % 6) } transform={ "translate(0 " (ROW * (row as f64 + 0.5)) ")" } {
                    (swarm(sample, &axis, goal))
                }
            }
        }
    }
}

fn swarm(sample: &Sample, axis: &Axis, goal: &Goal) -> Markup {
    let mut piles = BTreeMap::<i64, Vec<_>>::new();
    for agent in &sample.agents {
        piles.entry((axis.at(agent.score) / (2.0 * DOT)) as i64).or_default().push(agent);
    }
    let label: String = match sample.arm.chars().count() {
        ..=13 => sample.arm.clone(),
        _ => sample.arm.chars().take(12).chain(['…']).collect(),
    };
    html! {
        text.label y="-2" { (label) title { (sample.arm) } }
        text y="14" { @if let Some(mean) = sample.mean { "mean " (number(mean)) } @else { "no score" } }
        @if let Some(x) = sample.mean.map(|mean| axis.at(mean)) {
            line.mean x1=(x) x2=(x) y1="-24" y2="24" {}
        }
        @for pile in piles.values() {
            @let gap = ((ROW - 3.0 * DOT) / pile.len() as f64).min(2.0 * DOT + 1.0);
            @for (place, agent) in pile.iter().enumerate() {
                @let y = ((place as f64 - (pile.len() - 1) as f64 / 2.0) * gap * 10.0).round() / 10.0;
                circle.censored[agent.censored] cx=(axis.at(agent.score)) cy=(y) r=(DOT) {
                    title {
                        @if let Some(name) = &agent.agent { (name) ": " }
                        @if agent.censored { "not within " }
                        (measure(agent.score, goal))
                    }
                }
            }
        }
    }
}

/// The mean after each of some sessions, in a band of its interval.
pub(super) fn curve(points: &[(u32, &Sample)], goal: &Goal) -> Markup {
    const HEIGHT: f64 = 170.0;
    let summary = |&(session, sample): &(u32, &Sample)| {
        let scores: Vec<f64> = sample.agents.iter().map(|agent| agent.score).collect();
        let mean = sample.mean?;
        let band = mean_interval(&scores).unwrap_or(Interval { low: mean, high: mean });
        // A mean lies among the scores, however wide the interval of a few is.
        let within = |end: f64| {
            end.clamp(
                scores.iter().copied().fold(mean, f64::min),
                scores.iter().copied().fold(mean, f64::max),
            )
        };
        Some((f64::from(session), mean, within(band.low), within(band.high)))
    };
    let points: Vec<_> = points.iter().filter_map(summary).collect();
    let across = Axis::around(points.iter().map(|point| point.0), (52.0, WIDTH - 20.0));
    let up = Axis::around(points.iter().flat_map(|point| [point.2, point.3]), (HEIGHT, 10.0));
    let at = |session: f64, value: f64| format!("{},{} ", across.at(session), up.at(value));
    let line: String = points.iter().map(|point| at(point.0, point.1)).collect();
    let highs = points.iter().rev().map(|point| at(point.0, point.3));
    let band: String = points.iter().map(|point| at(point.0, point.2)).chain(highs).collect();
    html! {
        svg.chart.c0 viewBox={ "0 0 " (WIDTH) " " (HEIGHT + 38.0) } role="img" aria-label={ "Learning curve on " (goal.name) } {
            @for (y, label) in up.ticks() {
                line.rule x1="52" x2=(WIDTH - 20.0) y1=(y) y2=(y) {}
                text x="44" y=(y + 4.0) text-anchor="end" { (label) }
            }
            @for (x, label) in across.ticks() { text x=(x) y=(HEIGHT + 17.0) text-anchor="middle" { (label) } }
            text x=(WIDTH / 2.0 + 16.0) y=(HEIGHT + 34.0) text-anchor="middle" { "sessions played" }
            polygon points=(band) {}
            polyline points=(line) {}
            @for (session, mean, ..) in &points {
                circle cx=(across.at(*session)) cy=(up.at(*mean)) r=(DOT) {
                    title { "after " (session) ": " (measure(*mean, goal)) }
                }
            }
        }
    }
}
