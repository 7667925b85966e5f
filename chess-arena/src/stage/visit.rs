//! A session, which is one game to learn from, and a trial, which is a match with a frozen memory.

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::time::Instant;

use playlab_agent_harness::{Fault, Halt, Outcome, Spent, Status};
use playlab_elo::{Decision, Pairs};
use playlab_eval_suite::Visit;
use playlab_memory_store::Snapshot;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use super::{Club, TWIN};
use crate::engine::Yardstick;
use crate::game::outcome_for;
use crate::pgn::Pgn;
use crate::player::{Conditions, Player};
use crate::seat::Seat;
use crate::{Game, MatchGame, PlayerSettings, Tier, openings, seed};

const FORMAT: u32 = 1;
const RECORD: &str = "match.json";
/// The name under which a player meets its twin. It must not give away the arm.
const LEARNER: &str = "learner";

/// What a trial leaves for its score.
#[derive(Serialize, Deserialize)]
pub(super) struct MatchRecord {
    format: u32,
    pub tier: Tier,
    pub has_memory: bool,
    /// All about the player but its memory. Two that share this are twins.
    pub build: String,
    pub pairs: Pairs,
    decision: Option<Decision>,
}

impl MatchRecord {
    pub fn read(artifacts: &Path) -> Result<Self, Fault> {
        let unreadable = |cause: &dyn Display| Fault::new(format!("cannot read {RECORD}: {cause}"));
        let bytes = fs::read(artifacts.join(RECORD)).map_err(|cause| unreadable(&cause))?;
        let record: Self = serde_json::from_slice(&bytes).map_err(|cause| unreadable(&cause))?;
        if record.format > FORMAT {
            Err(unreadable(&"a newer playlab wrote it"))
        } else {
            Ok(record)
        }
    }
}

/// The games of one visit, as they add up.
struct Sitting<'a> {
    club: &'a Club,
    visit: &'a Visit<'a>,
    settings: PlayerSettings,
    games: u64,
    pgn: String,
    turns: String,
    spent: Spent,
}

fn host_fault(cause: impl Display) -> Halt {
    Halt::new(Status::HostFault, cause)
}

pub(super) fn host(club: &Club, visit: &Visit<'_>) -> Result<Outcome, Halt> {
    let (began, arm) = (Instant::now(), club.players.get(&visit.who.arm).zip(visit.spec));
    let (settings, spec) = arm.ok_or_else(|| Fault::new("this arm has no agent"))?;
    let settings = PlayerSettings { agent: spec.clone(), ..settings.clone() };
    let (pgn, turns, spent) = Default::default();
    let mut sitting = Sitting { club, visit, settings, games: 0, pgn, turns, spent };
    let played = match visit.goal {
        Some(goal) => sitting.test(goal.name == TWIN),
        None => sitting.train(),
    };
    fs::write(visit.artifacts.join(MatchGame::FILE), &sitting.pgn).map_err(host_fault)?;
    fs::write(visit.artifacts.join("turns.ndjson"), &sitting.turns).map_err(host_fault)?;

    let mut outcome = Outcome::default();
    (outcome.elapsed, outcome.spent) = (began.elapsed(), sitting.spent);
    if let Err(halt) = played {
        (outcome.status, outcome.detail) = (halt.status, halt.detail);
    }
    Ok(outcome)
}

impl Sitting<'_> {
    fn seat(&self, memory: &Snapshot) -> Result<Player, Halt> {
        let (Club { tools, tries, .. }, plan) = (self.club, &self.visit.plan);
        let conditions =
            Conditions { tools, tries: *tries, patience: plan.patience.outage, stop: &plan.stop };
        Player::seat(&self.settings, memory, self.visit.meter.clone(), &conditions)
    }

    fn learner(&self) -> Result<Player, Halt> {
        self.seat(&Snapshot::read(&self.visit.plan.workspace).map_err(host_fault)?.snapshot)
    }

    fn train(&mut self) -> Result<(), Halt> {
        let (mut learner, mut yardstick) =
            (self.learner()?, Yardstick::start(&self.club.yardstick)?);
        let (side, name) =
            (Color::from_white(self.visit.session % 2 == 1), &self.club.yardstick.name);
        let seats = [Seat::Player(&mut learner), Seat::Yardstick(&mut yardstick)];
        let (game, _) = self.play(Game::default(), seats, name, side)?;
        let lessons = learner.review(&game, side, name)?;
        self.spent = self.spent + lessons.spent;
        lessons.write_into(&self.visit.plan.workspace).map(drop)
    }

    fn test(&mut self, meets_twin: bool) -> Result<(), Halt> {
        let (club, mut learner, mut pairs) = (self.club, self.learner()?, Pairs::default());
        let mut twin = meets_twin.then(|| self.seat(&Snapshot::default())).transpose()?;
        let mut yardstick = Yardstick::start(&club.yardstick)?;
        let name = if meets_twin { TWIN } else { &club.yardstick.name };
        let decide = |pairs| club.sprt.filter(|_| meets_twin).map(|test| test.decide(pairs));
        for opening in 0..club.pairs as usize {
            let mut play = |side| {
                let other = twin.as_mut().map_or(Seat::Yardstick(&mut yardstick), Seat::Player);
                self.play(openings::nth(opening), [Seat::Player(&mut learner), other], name, side)
                    .map(|it| it.1)
            };
            pairs.add([play(Color::White)?, play(Color::Black)?]);
            if decide(pairs).is_some_and(|it| it != Decision::Undecided) {
                break;
            }
        }
        let PlayerSettings { tier, agent, one_call, legal_only, switches: it, .. } = &self.settings;
        let tools = [it.rules, it.material, it.openings, it.endgames, it.engine, it.web_search];
        let build = serde_json::json!([tier, agent.kind, agent.model, one_call, legal_only, tools]);
        let has_memory = self.settings.has_memory() && learner.has_notes();
        let record = MatchRecord {
            format: FORMAT,
            tier: *tier,
            has_memory,
            build: build.to_string(),
            pairs,
            decision: decide(pairs),
        };
        fs::write(
            self.visit.artifacts.join(RECORD),
            serde_json::to_vec(&record).map_err(host_fault)?,
        )
        .map_err(host_fault)
    }

    /// Plays one game, with the learner in the first seat on `side`, and gives its outcome.
    fn play(
        &mut self,
        mut game: Game,
        mut seats: [Seat<'_>; 2],
        opponent: &str,
        side: Color,
    ) -> Result<(Game, playlab_elo::Outcome), Halt> {
        self.games += 1;
        let (plan, names) = (&self.visit.plan, [LEARNER, opponent]);
        let (game_seed, mut reasons) =
            (seed::split(plan.seed, self.games), vec![String::new(); game.plies()]);
        let end = loop {
            if let Some(end) = game.end() {
                break end;
            }
            let (seat, ply) = (usize::from(game.position().turn() != side), game.plies());
            let turn =
                seats[seat].play(&mut game, names[1 - seat], game_seed, &plan.stop, &mut |_| {})?;
            self.spent = self.spent + turn.spent();
            // A scripted turn follows from its seed, and a study has hundreds of thousands.
            if turn.spent().calls > 0 {
                let line = serde_json::json!({"format": FORMAT, "game": self.games, "ply": ply, "turn": turn});
                self.turns += &format!("{line}\n");
            }
            reasons.push(turn.reason);
        };
        let (round, [white, black]) =
            (self.games.to_string(), side.fold_wb(names, [opponent, LEARNER]));
        self.pgn +=
            &Pgn::of(&game, &[("Round", &round), ("White", white), ("Black", black)], reasons)
                .to_string();
        Ok((game, outcome_for(side, end.outcome)))
    }
}
