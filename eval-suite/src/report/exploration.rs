//! What the agents did all day: the profile's tables, and a grid of agents by activities.

use std::collections::BTreeMap;

use maud::{Markup, html};
use playlab_stats::Estimate;

use crate::analysis::format::{Table, estimate, number};
use crate::analysis::profile::{AgentProfile, Comparison, Novelty, Profile};
use crate::report::table::table;
use crate::report::timeline;

/// For each arm. It keeps the report of a large study small enough to open.
const MOST_LIVES: usize = 40;

pub(super) fn section(profile: &Profile, lives: &[AgentProfile<'_>]) -> Markup {
    let fair = profile.fair();
    let observed = lives.iter().flat_map(AgentProfile::observed).next();
    let kinds = observed.map_or(&[][..], |(_, behaviour)| &behaviour.kinds);
    let numbered: Vec<(usize, &AgentProfile)> = lives.iter().enumerate().collect();
    let arms: Vec<_> = numbered.chunk_by(|a, b| a.1.life.arm == b.1.life.arm).collect();
    let shown = || arms.iter().flat_map(|arm| arm.iter().take(MOST_LIVES));
    html! {
        @for warning in &profile.warnings { p.warning { (warning) } }
        @if !lives.is_empty() {
            @for sentence in fair.sentences() { p { (sentence) } }
            @for comparison in profile.equal_hours.iter().chain([&profile.whole]) {
                h3 { (comparison.scope()) }
                (arms_table(&comparison.arms_table()))
            }
            p.small {
                "Means over agents, with 95% intervals. Thinking counts towards the tool call that it leads to. "
                @if !kinds.is_empty() {
                    "Activities come from the recordings, not from what agents say. The repertoire is the number of kinds seen. "
                    "Divergence is the share of their active time that two lives of one arm spend on different activities."
                }
            }
            details { summary { "Each agent" } (table(&fair.agents_table())) }
            @if !kinds.is_empty() {
                details { summary { "What was new in each session" } (table(&novelty(profile, &arms))) }
                h3 { "Episodes of each activity" }
                (grid(fair, kinds, shown().map(|(index, _)| *index)))
            }
            h3 { "Lives" }
            @for (index, profiled) in shown() {
                @let is_first = arms.iter().any(|arm| arm[0].0 == *index);
                details.agent open[is_first] { (timeline::story(profiled, &profile.records[*index], kinds)) }
            }
        }
    }
}

/// With each interval below its mean, since there are many side by side.
fn arms_table(Table { header, rows, .. }: &Table) -> Markup {
    let cell = |text: &str| match text.split_once(" (") {
        Some((mean, interval)) => html! { (mean) br; small.faint { "(" (interval) } },
        None => html! { (text) },
    };
    html! {
        div.wide { table {
            tr { @for title in header { th { (title) } } }
            @for row in rows { tr { @for text in row { td.whole { (cell(text)) } } } }
        } }
    }
}

fn grid(comparison: &Comparison, kinds: &[&str], shown: impl Iterator<Item = usize>) -> Markup {
    let most = |kind: &str| comparison.agents.iter().filter_map(|it| it.episodes.get(kind)).max();
    html! {
        div.wide { table.heat {
            tr { th { "agent" } @for kind in kinds { th { (kind) } } }
            @for agent in shown.map(|index| &comparison.agents[index]) {
                tr {
                    td { (agent.agent) }
                    @for kind in kinds {
                        @match agent.episodes.get(kind).zip(most(kind)) {
                            Some((count, most)) => td style={ "--heat:" (10 + 45 * count / most) "%" } { (count) },
                            None => td {},
                        }
                    }
                }
            }
        } }
        p.small { (comparison.scope()) ". The shade compares the agents within a column." }
    }
}

fn novelty(profile: &Profile, arms: &[&[(usize, &AgentProfile<'_>)]]) -> Table {
    let mut rows = Vec::new();
    for arm in arms {
        let mut sessions = BTreeMap::<u32, Vec<&Novelty>>::new();
        for novelty in arm.iter().flat_map(|(index, _)| &profile.records[*index].sessions) {
            sessions.entry(novelty.session).or_default().push(novelty);
        }
        for (session, novelties) in sessions {
            let cell = |value: fn(&Novelty) -> f64, unit: &str| {
                let sample: Vec<f64> = novelties.iter().map(|novelty| value(novelty)).collect();
                let show = |value: f64| format!("{}{unit}", number((value * 10.0).round() / 10.0));
                Estimate::of(&sample).map(|it| estimate(&it.within(0.0, 100.0), show))
            };
            let cells = [cell(|it| it.activities.len() as f64, ""), cell(|it| it.ground, "%")];
            let first = [arm[0].1.life.arm.clone(), session.to_string()];
            rows.push(first.into_iter().chain(cells.into_iter().flatten()).collect());
        }
    }
    Table::new(vec!["arm", "session", "new activities", "new ground"], rows)
}
