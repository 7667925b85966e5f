//! The weeks: champions, brackets and summaries.

use maud::{Markup, html};
use playlab_chess_arena::{GameRecord, Round, WeekSummary};

use super::{Visit, lists, player, turn_to};
use crate::reply::{Ask, Content, Miss};

pub const WEEKS: usize = 10;

pub fn page(visit: &Visit<'_>, page: usize) -> Result<Content, Miss> {
    let (lab, weeks) = (&visit.lab, visit.lab.weeks()?);
    let (before, pager) = turn_to("tournaments", page, weeks as usize, WEEKS)?;
    let champions = lab.champions()?;
    let memory = [("with memory", champions.with_memory), ("without", champions.without_memory)];
    let tallies: [(_, Vec<(String, u32)>); 3] = [
        ("Titles by player", champions.by_player.into_iter().collect()),
        ("By tier", champions.by_tier.iter().map(|(tier, won)| (tier.to_string(), *won)).collect()),
        ("By memory", memory.map(|(name, won)| (name.to_owned(), won)).to_vec()),
    ];
    let body = html! {
        h1 { "Tournaments" }
        @if weeks == 0 { p.faint { "The first week has not begun." } } @else {
            div.tiles { @for (title, tally) in tallies { div {
                small { (title) }
                @for (name, won) in tally { p.tally { span { (name) } b { (won) } } }
            } } }
        }
        @for number in (1..=weeks).rev().skip(before).take(WEEKS) { (week(visit.ask, &lab.summary(number)?)) }
        (pager)
    };
    visit.page("Tournaments", "Tournaments", body)
}

fn week(ask: Ask<'_>, summary: &WeekSummary) -> Markup {
    let is_knockout = |game: &&GameRecord| game.round != Some(Round::Yardstick);
    let (knockout, others): (Vec<&GameRecord>, Vec<&GameRecord>) =
        summary.games.iter().partition(is_knockout);
    let seed = |name: &String| summary.seeds.iter().position(|it| it == name).map(|at| at + 1);
    html! {
        section.card id={ "week-" (summary.week) } {
            h3 { "Week " (summary.week) }
            p.facts {
                @match &summary.champion {
                    Some(name) => span { "champion " b { (player::link(ask, name)) } },
                    None => span { "under way" },
                }
                @if let Some(name) = &summary.most_improved { span { "most improved " (player::link(ask, name)) } }
            }
            div.bracket { @for round in knockout.chunk_by(|a, b| a.round == b.round) { div {
                small { @if let Some(name) = round[0].round { (name) } }
                div { @for game in round { div.tie {
                    div { @for side in [&game.white, &game.black] {
                        p { @if let Some(seed) = seed(&side.name) { small { (seed) } " " } (player::link(ask, &side.name)) }
                    } }
                    (lists::result(ask, game))
                } } }
            } } }
            details {
                summary { "Ratings, and games against the yardstick" }
                @for (name, [before, after]) in &summary.ratings {
                    p { (name) " " small { (lists::points(*before)) " → " (lists::points(*after)) } }
                }
                (lists::games(ask, others))
            }
        }
    }
}
