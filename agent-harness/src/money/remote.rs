//! The client and the server for a ledger that another process keeps.

use std::hash::{BuildHasher, RandomState};
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::Denial;
use super::db::{Call, Ending, LedgerDb};

/// A message costs far more than a query of a local ledger.
const BETWEEN_REQUESTS: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
enum Message {
    Reserve(i64, Call),
    End(i64, Ending),
}

enum Request {
    Reserve(Call, oneshot::Sender<Result<i64, Denial>>),
    End(i64, Ending),
    Flush(mpsc::Sender<()>),
}

/// Delivers messages in order, on a thread that ends with the last clone.
#[derive(Clone, Debug)]
pub(super) struct RemoteLedger(mpsc::Sender<Request>);

impl RemoteLedger {
    pub fn open(transport: impl Fn(&str) -> Option<String> + Send + 'static) -> io::Result<Self> {
        let send = move |message: Message| -> Result<(), Denial> {
            let reply = serde_json::to_string(&message).ok().and_then(|text| transport(&text));
            reply.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or(Err(unanswered()))
        };
        let (sender, requests) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || requests.iter().for_each(|request| deliver(request, &send)))?;
        Ok(Self(sender))
    }

    pub async fn reserve(&self, call: Call) -> Result<i64, Denial> {
        let (caller, reply) = oneshot::channel();
        let _ = self.0.send(Request::Reserve(call, caller));
        let reply = reply.await.unwrap_or(Err(unanswered()));
        if matches!(reply, Err(Denial::BudgetReserved)) {
            tokio::time::sleep(BETWEEN_REQUESTS).await;
        }
        reply
    }

    /// Does not wait: an ending that never arrives leaves the call at its worst case.
    pub fn end(&self, row: i64, ending: Ending) {
        let _ = self.0.send(Request::End(row, ending));
    }

    pub fn flush(&self) {
        let (done, delivered) = mpsc::channel();
        let _ = self.0.send(Request::Flush(done));
        let _ = delivered.recv();
    }
}

fn deliver(request: Request, send: &impl Fn(Message) -> Result<(), Denial>) {
    match request {
        Request::Reserve(call, caller) => {
            // 62 bits leave SQLite room to count on from the highest row.
            let row = (RandomState::new().hash_one(()) >> 2).cast_signed();
            let reply = send(Message::Reserve(row, call)).map(|()| row);
            if let Err(Ok(unused)) = caller.send(reply) {
                let _ = send(Message::End(unused, Ending::Released));
            }
        }
        Request::End(row, ending) => drop(send(Message::End(row, ending))),
        Request::Flush(done) => drop(done),
    }
}

fn unanswered() -> Denial {
    Denial::Ledger("the process that keeps the ledger gave no answer".into())
}

pub(super) fn answer(db: &mut LedgerDb, message: &str) -> String {
    let reply: Result<(), Denial> = match serde_json::from_str(message) {
        Ok(Message::Reserve(row, call)) => db.reserve(Some(row), call).map(drop),
        Ok(Message::End(row, ending)) => db.end(row, ending).map_err(Denial::from),
        Err(cause) => Err(Denial::Ledger(format!("the ledger cannot read a message: {cause}"))),
    };
    serde_json::to_string(&reply).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Caps, Ledger, Spent, Tokens, Usd};

    #[test]
    fn messages_may_come_twice_and_after_their_job_was_written_off() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ledger.sqlite");
        let ledger = Ledger::open(&path, Caps::new(Usd::new(5.0), None)).unwrap();
        let send = |message: Message| -> Result<(), Denial> {
            let text = serde_json::to_string(&message).unwrap();
            assert_eq!(ledger.answer(&text), ledger.answer(&text));
            serde_json::from_str(&ledger.answer(&text)).unwrap()
        };
        let reserve = |row, job: &str| {
            let (agent, model) = ("ada".into(), "m".into());
            send(Message::Reserve(
                row,
                Call { agent, job: job.into(), model, worst: Usd::new(3.0) },
            ))
        };

        reserve(7, "first").unwrap();
        assert!(matches!(reserve(8, "second"), Err(Denial::BudgetReserved)));
        ledger.write_off("first");
        assert!(matches!(reserve(8, "second"), Err(Denial::StudyCap { .. })));
        let spent = Spent::call(Tokens::new(1, 1), Usd::new(2.0));
        send(Message::End(7, Ending::Settled(spent))).unwrap();
        reserve(8, "second").unwrap();

        let accounts = Ledger::read(&path).unwrap();
        let bill: Vec<_> =
            accounts.iter().map(|account| (account.spent.calls, account.spent.usd)).collect();
        assert_eq!(bill, [(1, Usd::new(2.0)), (1, Usd::new(3.0))]);
        assert!(ledger.answer("{").contains("cannot read"));
    }
}
