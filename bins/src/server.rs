//! The flags that say how a Temporal server is reached.

use std::path::PathBuf;
use std::time::Duration;

/// Each needs `--temporal`, which the command itself declares.
#[derive(clap::Args)]
pub struct ServerFlags {
    /// The server's namespace [default: default]
    #[arg(long, value_name = "NAME", requires = "temporal")]
    pub namespace: Option<String>,
    /// Encrypt the connection. Each of the next flags implies it
    #[arg(long, requires = "temporal")]
    pub tls: bool,
    /// The authority that signed the server's certificate [default: the system's]
    #[arg(long, value_name = "PEM", requires = "temporal")]
    pub tls_ca: Option<PathBuf>,
    /// A certificate to show the server
    #[arg(long, value_name = "PEM", requires_all = ["temporal", "tls_key"])]
    pub tls_cert: Option<PathBuf>,
    /// That certificate's private key
    #[arg(long, value_name = "PEM", requires = "tls_cert")]
    pub tls_key: Option<PathBuf>,
    /// The variable that holds the API key of a hosted server
    #[arg(long, value_name = "NAME", requires = "temporal")]
    pub api_key_env: Option<String>,
}

/// Reads the value of `--lost-after`.
pub fn silence(text: &str) -> Result<Duration, &'static str> {
    let span = text.parse::<jiff::SignedDuration>().ok().and_then(|it| it.try_into().ok());
    let allowed = Duration::from_secs(2)..=Duration::from_hours(24);
    span.filter(|span| allowed.contains(span)).ok_or("write a time from 2s to 24h, such as 90s")
}
