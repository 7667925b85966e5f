//! Whose bill a call goes on.

use super::db::Call;
use super::{Denial, Ledger, LedgerError, Prices, Reservation, Spent, Tokens};

/// Charges the model calls of one job to a [`Ledger`].
#[derive(Clone, Debug)]
pub struct Meter {
    ledger: Ledger,
    prices: Prices,
    agent: String,
    job: String,
}

impl Meter {
    /// `agent` must be unique in the study, since each agent has a cap of its own.
    pub fn new(ledger: &Ledger, prices: &Prices, agent: &str, job: &str) -> Self {
        Self {
            ledger: ledger.clone(),
            prices: prices.clone(),
            agent: agent.into(),
            job: job.into(),
        }
    }

    pub(crate) fn is_capped(&self) -> bool {
        self.ledger.caps().any()
    }

    /// Sets aside the cost of a call that uses at `max` so many tokens.
    pub(crate) async fn reserve(&self, model: &str, max: &Tokens) -> Result<Reservation, Denial> {
        let worst = self.prices.get(model).map(|price| price.worst_case(max));
        let (agent, job) = (self.agent.clone(), self.job.clone());
        self.ledger.reserve(Call { agent, job, model: model.into(), worst }).await
    }

    /// Replaces a reservation by what the call `used`.
    pub(crate) fn settle(
        &self,
        reservation: Reservation,
        model: &str,
        used: Tokens,
    ) -> Result<Spent, LedgerError> {
        let spent = Spent::call(used, self.prices.get(model).map(|price| price.cost(&used)));
        reservation.settle(&spent).map(|()| spent)
    }
}
