//! From flags to a Temporal server and its store.

use std::env;

use anyhow::anyhow;
use playlab_scheduler::{Jobs, Settings, Temporal, Tls};

use crate::exit::bad_input;
use crate::output;
use crate::server::ServerFlags;

/// Connects, and from then on prints what a person should hear of.
pub fn temporal(address: &str, flags: &ServerFlags) -> anyhow::Result<Temporal> {
    let (mut settings, mut tls) = (Settings::new(address), Tls::default());
    settings.namespace = flags.namespace.clone().unwrap_or(settings.namespace);
    tls.authority = flags.tls_ca.clone();
    tls.identity = flags.tls_cert.clone().zip(flags.tls_key.clone());
    settings.tls = (flags.tls || tls.authority.is_some() || tls.identity.is_some()).then_some(tls);
    if let Some(name) = &flags.api_key_env {
        let key = env::var(name).ok().filter(|key| !key.trim().is_empty());
        let unset = || bad_input(anyhow!("the variable that --api-key-env names is not set"));
        settings.api_key = Some(key.ok_or_else(unset)?.trim().into());
    }
    Ok(Temporal::connect(&settings, |news| output::remark(news))?)
}

/// Opens a queue of jobs with its store.
pub fn jobs(temporal: &Temporal, store: &str, queue: Option<&str>) -> anyhow::Result<Jobs> {
    let mut jobs = Jobs::open(temporal, store)?;
    jobs.queue = queue.map_or(jobs.queue, Into::into);
    Ok(jobs)
}
