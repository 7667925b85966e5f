//! One move, station by station.

use std::time::Instant;

use playlab_agent_harness::{Finish, Halt, Question, Spent};
use playlab_memory_store::excerpt;
use shakmaty::{Move, Position};

use super::scripted::Thought;
use super::{Action, Failure, FailureKind, Hit, Mind, Player, Station, Step, Turn, prompts};
use crate::reply::{self, Reading, leading, pattern};
use crate::{Game, seed};

const MOST_CANDIDATES: usize = 5;
const LONGEST_REASON: usize = 300;

/// A turn under way.
struct Passage<'a> {
    player: &'a mut Player,
    game: &'a Game,
    game_seed: u64,
    turn: Turn,
    /// The moves that its tools favour.
    advised: Vec<Move>,
    thought: Option<Thought>,
    /// The calls and the start of the station under way.
    spent: Spent,
    began: Instant,
    watcher: &'a mut dyn FnMut(&[Step]),
}

/// A mind's words, and whether the token limit ended them.
struct Said {
    text: String,
    is_cut: bool,
}

impl Player {
    /// Passes the nine stations, and shows `watcher` the steps after each.
    pub fn take_turn(
        &mut self,
        game: &Game,
        opponent: &str,
        game_seed: u64,
        watcher: &mut dyn FnMut(&[Step]),
    ) -> Result<Turn, Halt> {
        let (switches, one_call) =
            (self.settings.switches, self.settings.one_call && !self.is_scripted());
        let on_position = switches.position_memory.then(|| self.notes.on_position(game.position()));
        let on_opponent = switches.opponent_memory.then(|| self.notes.on_opponent(opponent));
        let mut passage = Passage {
            player: self,
            game,
            game_seed,
            turn: Turn::of(Action::Forfeit),
            advised: Vec::new(),
            thought: None,
            spent: Spent::default(),
            began: Instant::now(),
            watcher,
        };
        passage.leave(Station::Observe, Some(prompts::observe(game, opponent, &switches)));
        passage.recall(Station::RecallPosition, on_position);
        passage.recall(Station::RecallOpponent, on_opponent);
        passage.research()?;
        let choice = if one_call { passage.think_at_once()? } else { passage.think_in_steps()? };
        passage.reflect(choice)?;
        Ok(passage.commit())
    }
}

impl Passage<'_> {
    fn leave(&mut self, station: Station, text: Option<String>) {
        let millis =
            std::mem::replace(&mut self.began, Instant::now()).elapsed().as_millis() as u64;
        let spent = Some(std::mem::take(&mut self.spent)).filter(|it| it.calls > 0);
        self.turn.steps.push(Step { station, text, millis, spent });
        (self.watcher)(&self.turn.steps);
    }

    fn recall(&mut self, station: Station, hits: Option<Vec<Hit>>) {
        self.leave(station, hits.as_deref().map(prompts::recalled));
        self.turn.hits.extend(hits.into_iter().flatten());
    }

    fn research(&mut self) -> Result<(), Halt> {
        let advice = self.player.tools.consult(self.game, &self.player.stop)?;
        self.advised = advice.iter().filter_map(|it| it.best).collect();
        let mut found: Vec<String> = advice.into_iter().map(|it| it.text).collect();
        if let Mind::Model(line) = &self.player.mind
            && let Some(searcher) = &line.searcher
        {
            // The board alone: a player's notes are not for a search engine.
            let prompt = prompts::for_move(self.game, &self.turn.steps[..1], prompts::SEARCH);
            let answer = line.ask(searcher, Question::new(prompts::system(None), prompt))?;
            self.spent = answer.spent;
            found.push(format!("Web search: {}", reply::without_thinking(&answer.text).trim()));
        }
        let is_on = !found.is_empty() || !self.player.tools.is_empty();
        self.leave(Station::Research, is_on.then(|| found.join("\n")));
        Ok(())
    }

    fn ask(&mut self, station: Station, task: &str) -> Result<Said, Halt> {
        let (player, game) = (&*self.player, self.game);
        let Mind::Model(line) = &player.mind else {
            let mut random = seed::for_move(self.game_seed, game.plies());
            let think = || Thought::new(player, game, &self.turn.hits, &self.advised, &mut random);
            return Ok(Said {
                text: self.thought.get_or_insert_with(think).at(station),
                is_cut: false,
            });
        };
        let prompt = prompts::for_move(game, &self.turn.steps, task);
        let mut question = Question::new(prompts::system(player.playbook()), prompt);
        let is_held = player.settings.legal_only && station == Station::Reflect;
        question.schema = is_held.then(|| prompts::legal_choice(game.position()));
        let answer = line.ask(&line.model, question)?;
        self.spent = self.spent + answer.spent;
        Ok(Said { text: answer.text, is_cut: answer.finish == Finish::CutOff })
    }

    fn think_in_steps(&mut self) -> Result<Said, Halt> {
        let plan = self.ask(Station::Plan, prompts::PLAN)?;
        self.leave(Station::Plan, Some(reply::without_thinking(&plan.text)));
        let candidates =
            reply::without_thinking(&self.ask(Station::Candidates, prompts::CANDIDATES)?.text);
        self.weigh(candidates.clone(), candidates.lines());
        self.ask(Station::Reflect, self.choosing())
    }

    fn choosing(&self) -> &'static str {
        if self.player.settings.legal_only { prompts::LEGAL_CHOICE } else { prompts::REFLECT }
    }

    fn think_at_once(&mut self) -> Result<Said, Halt> {
        if self.player.settings.legal_only {
            // The schema leaves no room for these.
            for station in [Station::Plan, Station::Candidates, Station::Verify] {
                self.leave(station, None);
            }
            return self.ask(Station::Reflect, self.choosing());
        }
        let said = self.ask(Station::Plan, prompts::ONE_CALL)?;
        let text = reply::without_thinking(&said.text);
        let part = |label: &regex::Regex| {
            label.captures(&text).map_or(String::new(), |it| it[1].trim().into())
        };
        let (plan, candidates) =
            (part(pattern!(r"(?i)\bplan\W*:(.*)")), part(pattern!(r"(?i)\bcandidates\W*:(.*)")));
        self.leave(Station::Plan, Some(plan));
        let separators = if candidates.contains([',', ';']) { [',', ';'] } else { [' '; 2] };
        self.weigh(candidates.clone(), candidates.split(separators));
        Ok(said)
    }

    /// The stations candidates and verify.
    fn weigh<'a>(&mut self, text: String, items: impl Iterator<Item = &'a str>) {
        self.leave(Station::Candidates, Some(text));
        let verdict = |item: &str| {
            let item = reply::plain(item);
            let item = item.trim_start_matches(['-', '*', '•', ' ']);
            let (reading, rest) = leading(self.game.position(), item)?;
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
        self.leave(
            Station::Verify,
            self.player.settings.switches.rules.then(|| verdicts.join("\n")),
        );
    }

    /// Reads the choice, and asks again until it is legal or the tries are used up.
    fn reflect(&mut self, mut said: Said) -> Result<(), Halt> {
        let mut record = String::new();
        loop {
            record += &said.text;
            match self.judge(&said) {
                Ok(action) => {
                    let text = reply::without_thinking(&said.text);
                    let reason = reply::reason(&text).unwrap_or(text);
                    (self.turn.action, self.turn.reason) =
                        (action, excerpt(reason.trim(), LONGEST_REASON));
                    break;
                }
                Err(failure) => {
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
                self.choosing()
            );
            said = self.ask(Station::Reflect, &task)?;
        }
        self.leave(Station::Reflect, Some(record.trim_end().into()));
        Ok(())
    }

    fn judge(&self, said: &Said) -> Result<Action, Failure> {
        let position = self.game.position();
        let yours =
            || format!("Your answer \"{}\"", ending_of(&reply::without_thinking(&said.text)));
        let (kind, told) = match self.game.read(&said.text) {
            // It may have been about to take back whatever it had said.
            _ if said.is_cut => {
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
            Reading::NoMove if said.text.trim().is_empty() => {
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
        self.leave(Station::Commit, Some(text));
        self.turn
    }
}

/// The end of a reply, where its answer stands. Each call is a new conversation, so it is quoted.
fn ending_of(text: &str) -> String {
    let text = text.trim();
    excerpt(
        &text[text.floor_char_boundary(text.len().saturating_sub(LONGEST_REASON))..],
        LONGEST_REASON,
    )
}
