//! The weeks: champions, brackets and summaries.

use maud::{Markup, html};
use playlab_chess_arena::{GameRecord, Round, WeekSummary};

use super::{PageContext, lists, paginate};
use crate::reply::{Content, PageError, Request};

pub const WEEKS: usize = 10;

pub fn page(context: &PageContext<'_>, page: usize) -> Result<Content, PageError> {
    let (lab, weeks) = (&context.lab, context.lab.weeks()?);
    let (before, pager) = paginate("tournaments", page, weeks as usize, WEEKS)?;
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
        @for number in (1..=weeks).rev().skip(before).take(WEEKS) { (week(context.request, &lab.summary(number)?)) }
        (pager)
    };
    context.page("Tournaments", "Tournaments", body)
}

fn week(request: Request<'_>, summary: &WeekSummary) -> Markup {
    let is_knockout = |game: &&GameRecord| game.round != Some(Round::Yardstick);
    let (knockout, others): (Vec<&GameRecord>, Vec<&GameRecord>) =
        summary.games.iter().partition(is_knockout);
    let seed = |name: &String| summary.seeds.iter().position(|it| it == name).map(|at| at + 1);
    html! {
        section.card id={ "week-" (summary.week) } {
            h3 { "Week " (summary.week) }
            p.facts {
                @match &summary.champion {
                    Some(name) => span { "champion " b { (lists::player_link(request, name)) } },
                    None => span { "under way" },
                }
                @if let Some(name) = &summary.most_improved { span { "most improved " (lists::player_link(request, name)) } }
            }
            div.bracket { @for round in knockout.chunk_by(|a, b| a.round == b.round) { div {
                small { @if let Some(name) = round[0].round { (name) } }
                div { @for game in round { div.tie {
                    div { @for side in [&game.white, &game.black] {
                        p { @if let Some(seed) = seed(&side.name) { small { (seed) } " " } (lists::player_link(request, &side.name)) }
                    } }
                    (lists::result(request, game))
                } } }
            } } }
            details {
                summary { "Ratings, and games against the yardstick" }
                @for (name, [before, after]) in &summary.ratings {
                    p { (name) " " small { (lists::points(*before)) " → " (lists::points(*after)) } }
                }
                (lists::games(request, others))
            }
        }
    }
}
