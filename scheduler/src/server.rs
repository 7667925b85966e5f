//! The connection to a Temporal server.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;
use std::{fmt, fs};

use futures::TryFutureExt;
use temporalio_client::errors::ClientConnectError;
use temporalio_client::tonic::{Code, IntoRequest, Status};
use temporalio_client::{
    Client, ClientOptions, ClientTlsOptions, Connection, ConnectionOptions, TlsOptions, Url,
};
use temporalio_common::protos::temporal::api::workflowservice::v1::DescribeNamespaceRequest;
use tokio::runtime::Runtime;
use tokio::time::{sleep, timeout};

use crate::Error;
use crate::error::root_cause;
use crate::notifier::{Notifier, Outage};

/// How long a server or a store may take to answer at the start.
pub(crate) const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const HEALTH_CHECK_INTERVAL: Duration = Duration::from_secs(2);
const DEFAULT_PORT: u16 = 7233;

/// How to reach a Temporal server.
#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    /// `host:port`.
    pub address: String,
    /// `default` unless changed.
    pub namespace: String,
    /// Without it and without an API key, the connection is not encrypted.
    pub tls: Option<Tls>,
    /// For a hosted server. It is only ever sent over TLS.
    pub api_key: Option<String>,
}

/// The files of a TLS connection, all in PEM form.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tls {
    /// Who signed the server's certificate, in place of the system's authorities.
    pub authority: Option<PathBuf>,
    /// A certificate and its private key, for a server that asks for one.
    pub identity: Option<(PathBuf, PathBuf)>,
}

impl Settings {
    /// A server without TLS, and its namespace `default`.
    pub fn new(address: &str) -> Self {
        Self { address: address.into(), namespace: "default".into(), tls: None, api_key: None }
    }

    fn options(&self, identity: &str) -> Result<ConnectionOptions, Error> {
        let (scheme, place) = self.address.split_once("://").unwrap_or(("", &self.address));
        let is_secret = scheme == "https" || self.api_key.is_some();
        let tls = self.tls.clone().or(is_secret.then(Tls::default));
        let port = match place.rsplit_once(':') {
            Some((_, port)) if !port.contains(']') => String::new(),
            _ => format!(":{DEFAULT_PORT}"),
        };
        let url = format!("{}://{place}{port}", if tls.is_some() { "https" } else { "http" });
        let url = Url::parse(&url).map_err(|cause| {
            let fix = "write one such as 127.0.0.1:7233";
            Error::Setting(format!("{:?} is not an address: {cause}; {fix}", self.address))
        })?;
        Ok(ConnectionOptions::new(url)
            .identity(identity.to_owned())
            .maybe_tls_options(tls.map(Tls::read).transpose()?)
            .maybe_api_key(self.api_key.clone())
            .dns_load_balancing(None)
            .build())
    }
}

impl Tls {
    fn read(self) -> Result<TlsOptions, Error> {
        let pem = |path: &Path| match fs::read_to_string(path) {
            Ok(text) if text.contains("-----BEGIN") => Ok(text.into_bytes()),
            Ok(_) => Err(Error::Setting(format!("{} is not in PEM form", path.display()))),
            Err(cause) => Err(Error::Setting(format!("cannot read {}: {cause}", path.display()))),
        };
        let identity = self.identity.map(|(certificate, key)| {
            let options = ClientTlsOptions::builder().client_cert(pem(&certificate)?);
            Ok::<_, Error>(options.client_private_key(pem(&key)?).build())
        });
        Ok(TlsOptions::builder()
            .maybe_server_root_ca_cert(self.authority.as_deref().map(pem).transpose()?)
            .maybe_client_tls_options(identity.transpose()?)
            .build())
    }
}

/// A connection to one namespace. Clones share it, and it survives a restart of the server.
#[derive(Clone)]
pub struct Temporal(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub client: Client,
    pub runtime: &'static Runtime,
    pub notifier: Notifier,
    address: String,
}

impl Temporal {
    /// Connects to the server. Later outages are waited out, and `listener` gets a line about each.
    ///
    /// # Errors
    ///
    /// If the address or a TLS file is wrong, or the server refuses, lacks the namespace or does
    /// not answer within five seconds.
    pub fn connect(
        settings: &Settings,
        listener: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        // Fails only if the program has chosen a provider, which then serves.
        #[allow(deprecated, reason = "the other provider takes minutes to compile")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let (runtime, address) = (runtime()?, settings.address.clone());
        let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
        let options = settings.options(&format!("{}@{host}", std::process::id()))?;
        let failed = |cause| Error::Server { address: address.clone(), cause };
        let connect = async {
            let connection = Connection::connect(options).await.map_err(|error| match error {
                ClientConnectError::SystemInfoCallError(status) => failed(explain(&status)),
                other => failed(root_cause(&other)),
            })?;
            let client = Client::new(connection, ClientOptions::new(&settings.namespace).build());
            let client = client.map_err(|cause| failed(cause.to_string()))?;
            check(&client).await.map(|()| client).map_err(|status| match status.code() {
                Code::NotFound => Error::Namespace {
                    address: address.clone(),
                    namespace: settings.namespace.clone(),
                },
                _ => failed(explain(&status)),
            })
        };
        let silent = |_| failed(format!("no answer in {CONNECT_TIMEOUT:?}"));
        let client = runtime.block_on(async { timeout(CONNECT_TIMEOUT, connect).await });
        let (client, notifier) = (client.map_err(silent)??, Notifier::new(listener));
        let outage = Outage::new(format!("the Temporal server at {address}"), &notifier);
        let shared = Arc::new(Shared { client, runtime, notifier, address });
        runtime.spawn(watch(Arc::downgrade(&shared), outage));
        Ok(Self(shared))
    }

    /// The name under which the server knows this process.
    pub fn identity(&self) -> &str {
        self.0.client.connection().identity()
    }

    pub(crate) fn failed(&self, cause: impl fmt::Display) -> Error {
        Error::Server { address: self.0.address.clone(), cause: cause.to_string() }
    }
}

impl fmt::Debug for Temporal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Temporal").field(&self.0.address).finish()
    }
}

/// Never dropped, since its own tasks may hold the last clone of a connection.
fn runtime() -> Result<&'static Runtime, Error> {
    static RUNTIME: OnceLock<Runtime> = OnceLock::new();
    if let Some(runtime) = RUNTIME.get() {
        return Ok(runtime);
    }
    // Each job of a worker takes one blocking thread.
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.worker_threads(2).max_blocking_threads(1 << 16).enable_all().build()?;
    Ok(RUNTIME.get_or_init(|| runtime))
}

async fn check(client: &Client) -> Result<(), Status> {
    let namespace = client.options().namespace.clone();
    let request = DescribeNamespaceRequest { namespace, ..Default::default() }.into_request();
    client.connection().workflow_service().describe_namespace(request).await.map(drop)
}

/// The SDK waits out an outage silently.
async fn watch(shared: Weak<Shared>, outage: Outage) {
    loop {
        sleep(HEALTH_CHECK_INTERVAL).await;
        let Some(client) = shared.upgrade().map(|it| it.client.clone()) else { return };
        // A server closes each connection after some minutes, so one failure is no outage.
        let twice = check(&client).or_else(|_| async {
            // At once, the second call could still meet the connection that is closing.
            sleep(Duration::from_millis(500)).await;
            check(&client).await
        });
        match timeout(CONNECT_TIMEOUT, twice).await {
            Ok(Ok(())) => outage.end(),
            Ok(Err(status)) => outage.begin(explain(&status)),
            Err(_) => outage.begin("no answer"),
        }
    }
}

pub(crate) fn explain(status: &Status) -> String {
    match (status.code(), std::error::Error::source(status)) {
        (Code::Unauthenticated | Code::PermissionDenied, _) => {
            format!("access is denied ({}); check the API key and the namespace", status.message())
        }
        (_, Some(cause)) => root_cause(cause),
        (_, None) => status.message().into(),
    }
}
