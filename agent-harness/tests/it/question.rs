//! Single questions to a model.

use playlab_agent_harness::testing::{Reply, ScriptedModel};
use playlab_agent_harness::*;

fn ask(spec: &AgentSpec, cap: Option<f64>) -> Result<Answer, Halt> {
    let folder = tempfile::tempdir().unwrap();
    let caps = Caps::new(cap.and_then(Usd::new), None);
    let ledger = Ledger::open(&folder.path().join("ledger.db"), caps).unwrap();
    let mut prices = Prices::default();
    let price = Price::new(Usd::new(1000.0).unwrap(), Usd::new(1000.0).unwrap());
    prices.insert(ScriptedModel::MODEL, price);
    let question = Question::new("Be {name} brief.", "Six times seven?");
    Model::with_key(spec, ScriptedModel::KEY)
        .unwrap()
        .ask(&question, &Meter::new(&ledger, &prices, "a", "j"))
}

#[test]
fn every_route_answers_is_charged_and_offers_no_shell() {
    for (kind, api) in
        [("api", Some(Api::Anthropic)), ("api", Some(Api::Openai)), ("claude-code", None)]
    {
        let server = ScriptedModel::start(|_| Reply::say("42")).unwrap();
        let mut spec = server.agent(kind);
        spec.api = api;
        let answer = ask(&spec, None).unwrap();
        assert_eq!((answer.text.as_str(), &answer.finish), ("42", &Finish::Complete));
        assert_eq!(answer.spent.usd, Usd::new(0.11));
        let request = server.requests().pop().unwrap();
        assert!(request.system_prompt().contains("Be {name} brief."));
        assert!(request.latest().contains("Six times seven?"));
        assert!(request.body["tools"].as_array().is_none_or(Vec::is_empty), "{kind}");
    }
}

#[test]
fn a_question_that_could_pass_the_cap_is_not_sent() {
    let server = ScriptedModel::start(|_| Reply::say("42")).unwrap();
    assert_eq!(ask(&server.agent("api"), Some(0.5)).unwrap_err().status, Status::StudyCap);
    assert!(server.requests().is_empty());
}

#[test]
fn a_rejected_question_gives_the_servers_reason() {
    let server = ScriptedModel::start(|_| Reply::error(400, "invalid", "too long")).unwrap();
    let finish = ask(&server.agent("api"), None).unwrap().finish;
    assert!(
        matches!(&finish, Finish::Rejected(reason) if reason.contains("too long")),
        "{finish:?}"
    );
}
