//! One move, station by station.

use std::time::Instant;

use playlab_agent_harness::{Finish, Halt, Question, Spent};
use playlab_memory_store::excerpt;
use shakmaty::{Move, Position};

use super::scripted::ScriptedChoice;
use super::{Action, Backend, Failure, FailureKind, Hit, Player, Station, Step, Turn, prompts};
use crate::pattern::pattern;
use crate::reply::{self, Reading, leading_move};
use crate::{Game, seed};

const MOST_CANDIDATES: usize = 5;
const LONGEST_REASON: usize = 300;

/// A turn under way.
struct TurnBuilder<'a> {
    player: &'a mut Player,
    game: &'a Game,
    game_seed: u64,
    turn: Turn,
    /// The moves that its tools favour.
    advised: Vec<Move>,
    scripted: Option<ScriptedChoice>,
    /// The calls and the start of the station under way.
    spent: Spent,
    began: Instant,
    on_step: &'a mut dyn FnMut(&[Step]),
}

/// A reply, and whether the token limit cut it off.
struct ModelReply {
    text: String,
    is_cut: bool,
}

impl Player {
    /// Passes the nine stations, and shows `on_step` the steps after each.
    pub fn take_turn(
        &mut self,
        game: &Game,
        opponent: &str,
        game_seed: u64,
        on_step: &mut dyn FnMut(&[Step]),
    ) -> Result<Turn, Halt> {
        let (switches, one_call) =
            (self.settings.switches, self.settings.one_call && !self.is_scripted());
        let on_position = switches.position_memory.then(|| self.notes.on_position(game.position()));
        let on_opponent = switches.opponent_memory.then(|| self.notes.on_opponent(opponent));
        let mut builder = TurnBuilder {
            player: self,
            game,
            game_seed,
            turn: Turn::of(Action::Forfeit),
            advised: Vec::new(),
            scripted: None,
            spent: Spent::default(),
            began: Instant::now(),
            on_step,
        };
        builder.record_step(Station::Observe, Some(prompts::observe(game, opponent, &switches)));
        builder.recall(Station::RecallPosition, on_position);
        builder.recall(Station::RecallOpponent, on_opponent);
        builder.research()?;
        let choice =
            if one_call { builder.think_in_one_call()? } else { builder.think_in_steps()? };
        builder.reflect(choice)?;
        Ok(builder.commit())
    }
}

impl TurnBuilder<'_> {
    fn record_step(&mut self, station: Station, text: Option<String>) {
        let millis =
            std::mem::replace(&mut self.began, Instant::now()).elapsed().as_millis() as u64;
        let spent = Some(std::mem::take(&mut self.spent)).filter(|it| it.calls > 0);
        self.turn.steps.push(Step { station, text, millis, spent });
        (self.on_step)(&self.turn.steps);
    }

    fn recall(&mut self, station: Station, hits: Option<Vec<Hit>>) {
        self.record_step(station, hits.as_deref().map(prompts::recalled));
        self.turn.hits.extend(hits.into_iter().flatten());
    }

    fn research(&mut self) -> Result<(), Halt> {
        let advice = self.player.tools.consult(self.game, &self.player.stop)?;
        self.advised = advice.iter().filter_map(|it| it.best).collect();
        let mut found: Vec<String> = advice.into_iter().map(|it| it.text).collect();
        if let Backend::Model(client) = &self.player.backend
            && let Some(searcher) = &client.searcher
        {
            // The board alone: a player's notes are not for a search engine.
            let prompt = prompts::for_move(self.game, &self.turn.steps[..1], prompts::SEARCH);
            let answer = client.ask(searcher, Question::new(prompts::system(None), prompt))?;
            self.spent = answer.spent;
            found.push(format!("Web search: {}", reply::without_thinking(&answer.text).trim()));
        }
        let is_on = !found.is_empty() || !self.player.tools.is_empty();
        self.record_step(Station::Research, is_on.then(|| found.join("\n")));
        Ok(())
    }

    fn ask(&mut self, station: Station, task: &str) -> Result<ModelReply, Halt> {
        let (player, game) = (&*self.player, self.game);
        let Backend::Model(client) = &player.backend else {
            let mut random = seed::for_move(self.game_seed, game.plies());
            let think =
                || ScriptedChoice::new(player, game, &self.turn.hits, &self.advised, &mut random);
            return Ok(ModelReply {
                text: self.scripted.get_or_insert_with(think).at(station),
                is_cut: false,
            });
        };
        let prompt = prompts::for_move(game, &self.turn.steps, task);
        let mut question = Question::new(prompts::system(player.playbook()), prompt);
        let has_schema = player.settings.legal_only && station == Station::Reflect;
        question.schema = has_schema.then(|| prompts::legal_choice(game.position()));
        let answer = client.ask(&client.model, question)?;
        self.spent = self.spent + answer.spent;
        Ok(ModelReply { text: answer.text, is_cut: answer.finish == Finish::CutOff })
    }

    fn think_in_steps(&mut self) -> Result<ModelReply, Halt> {
        let plan = self.ask(Station::Plan, prompts::PLAN)?;
        self.record_step(Station::Plan, Some(reply::without_thinking(&plan.text)));
        let candidates =
            reply::without_thinking(&self.ask(Station::Candidates, prompts::CANDIDATES)?.text);
        self.verify_candidates(candidates.clone(), candidates.lines());
        self.ask(Station::Reflect, self.choice_prompt())
    }

    fn choice_prompt(&self) -> &'static str {
        if self.player.settings.legal_only { prompts::LEGAL_CHOICE } else { prompts::REFLECT }
    }

    fn think_in_one_call(&mut self) -> Result<ModelReply, Halt> {
        if self.player.settings.legal_only {
            // The schema leaves no room for these.
            for station in [Station::Plan, Station::Candidates, Station::Verify] {
                self.record_step(station, None);
            }
            return self.ask(Station::Reflect, self.choice_prompt());
        }
        let answer = self.ask(Station::Plan, prompts::ONE_CALL)?;
        let text = reply::without_thinking(&answer.text);
        let part = |label: &regex::Regex| {
            label.captures(&text).map_or(String::new(), |it| it[1].trim().into())
        };
        let (plan, candidates) =
            (part(pattern!(r"(?i)\bplan\W*:(.*)")), part(pattern!(r"(?i)\bcandidates\W*:(.*)")));
        self.record_step(Station::Plan, Some(plan));
        let separators = if candidates.contains([',', ';']) { [',', ';'] } else { [' '; 2] };
        self.verify_candidates(candidates.clone(), candidates.split(separators));
        Ok(answer)
    }

    /// The stations candidates and verify.
    fn verify_candidates<'a>(&mut self, text: String, items: impl Iterator<Item = &'a str>) {
        self.record_step(Station::Candidates, Some(text));
        let verdict = |item: &str| {
            let item = reply::normalize(item);
            let item = item.trim_start_matches(['-', '*', '•', ' ']);
            let (reading, rest) = leading_move(self.game.position(), item)?;
            let written = item[..item.len() - rest.len()]
                .trim_start_matches(|it: char| !it.is_alphabetic() && it != '0');
            let verdict = match reading {
                Reading::Illegal(reason) => format!("{written} is illegal: {reason}."),
                Reading::Ambiguous(moves) => format!("{written} could be {moves}."),
                _ => format!("{written} is legal."),
            };
            Some((written.to_owned(), verdict))
        };
        let verdicts: Vec<String>;
        (self.turn.candidates, verdicts) = items.filter_map(verdict).take(MOST_CANDIDATES).unzip();
        self.record_step(
            Station::Verify,
            self.player.settings.switches.rules.then(|| verdicts.join("\n")),
        );
    }

    /// Reads the choice, and asks again until it is legal or the tries are used up.
    fn reflect(&mut self, mut answer: ModelReply) -> Result<(), Halt> {
        let mut record = String::new();
        loop {
            record += &answer.text;
            match self.judge(&answer) {
                Ok(action) => {
                    let text = reply::without_thinking(&answer.text);
                    let reason = reply::reason(&text).unwrap_or(text);
                    (self.turn.action, self.turn.reason) =
                        (action, excerpt(reason.trim(), LONGEST_REASON));
                    break;
                }
                Err(failure) => {
                    tracing::debug!(ply = self.game.plies(), kind = ?failure.kind, "move failed");
                    record += &format!("\n\nReferee: {}\n\n", failure.told);
                    self.turn.failures.push(failure);
                }
            }
            let left = self.player.tries.saturating_sub(self.turn.failures.len() as u32);
            if left == 0 {
                self.turn.reason =
                    format!("forfeit after {} failed tries", self.turn.failures.len());
                break;
            }
            let told: Vec<&str> = self.turn.failures.iter().map(|it| it.told.as_str()).collect();
            let task = format!(
                "{}\nTries left before you forfeit: {left}.\n\n{}",
                told.join("\n"),
                self.choice_prompt()
            );
            answer = self.ask(Station::Reflect, &task)?;
        }
        self.record_step(Station::Reflect, Some(record.trim_end().into()));
        Ok(())
    }

    fn judge(&self, answer: &ModelReply) -> Result<Action, Failure> {
        let position = self.game.position();
        let yours = || format!("Your answer \"{}\"", tail(&reply::without_thinking(&answer.text)));
        let (kind, told) = match self.game.read(&answer.text) {
            // It may have been about to take back whatever it had said.
            _ if answer.is_cut => {
                (FailureKind::CutOff, "Your reply was cut off at the token limit; be brief.".into())
            }
            Reading::Move(legal) => return Ok(Action::of(position, legal)),
            Reading::Resign => return Ok(Action::Resign),
            Reading::Illegal(reason) => {
                (FailureKind::Illegal, format!("{} is illegal: {reason}.", yours()))
            }
            Reading::Ambiguous(moves) => {
                (FailureKind::Ambiguous, format!("{} could be {moves}.", yours()))
            }
            Reading::NoMove if answer.text.trim().is_empty() => {
                (FailureKind::Empty, "Your reply was empty.".into())
            }
            Reading::NoMove => (FailureKind::NoMove, "Your reply did not commit to a move.".into()),
        };
        let check = if position.is_check() { "You are in check." } else { "You are not in check." };
        Err(Failure { kind, told: format!("{told} {check}") })
    }

    fn commit(mut self) -> Turn {
        let text = match &self.turn.action {
            Action::Move { san, .. } => san.clone(),
            Action::Resign => "resign".into(),
            Action::Forfeit => "forfeit".into(),
        };
        self.record_step(Station::Commit, Some(text));
        self.turn
    }
}

/// The end of a reply, where its answer stands. Each call is a new conversation, so it is quoted.
fn tail(text: &str) -> String {
    let text = text.trim();
    excerpt(
        &text[text.floor_char_boundary(text.len().saturating_sub(LONGEST_REASON))..],
        LONGEST_REASON,
    )
}
