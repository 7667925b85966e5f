//! TLS and an API key, against a server on loopback that asks for both.

use std::sync::Arc;

use playlab_scheduler::{Settings, Temporal, Tls};
use rcgen::generate_simple_self_signed;
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use temporalio_client::tonic::Code;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;

use crate::reply;

const KEY: &str = "dummy-api-key";

/// Lets every call with the key succeed.
async fn answer(acceptor: TlsAcceptor, stream: TcpStream) -> Option<()> {
    let mut connection = h2::server::handshake(acceptor.accept(stream).await.ok()?).await.ok()?;
    let mut open = Vec::new();
    loop {
        let (request, respond) = connection.accept().await?.ok()?;
        let has_key = request.headers()["authorization"] == format!("Bearer {KEY}");
        reply(respond, if has_key { Code::Ok } else { Code::Unauthenticated })?;
        open.push(request);
    }
}

#[test]
fn a_hosted_server_is_checked_and_gets_our_certificate_and_key() {
    #[allow(deprecated, reason = "the other provider takes minutes to compile")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let [server, client] =
        [(); 2].map(|()| generate_simple_self_signed(["127.0.0.1".into()]).unwrap());
    let mut clients = RootCertStore::empty();
    clients.add(client.cert.der().clone()).unwrap();
    let verifier = WebPkiClientVerifier::builder_with_provider(clients.into(), provider.clone());
    let mut config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(verifier.build().unwrap())
        .with_single_cert(
            vec![server.cert.der().clone()],
            server.signing_key.serialize_der().try_into().unwrap(),
        )
        .unwrap();
    config.alpn_protocols = vec![b"h2".into()];
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let acceptor = TlsAcceptor::from(Arc::new(config));
    runtime.spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(answer(acceptor.clone(), stream));
        }
    });

    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, pem: String| {
        std::fs::write(folder.path().join(name), pem).unwrap();
        folder.path().join(name)
    };
    let mut tls = Tls::default();
    tls.authority = Some(file("ca.pem", server.cert.pem()));
    tls.identity = Some((
        file("cert.pem", client.cert.pem()),
        file("key.pem", client.signing_key.serialize_pem()),
    ));
    let connect = |key: &str, change: fn(&mut Tls)| {
        let mut settings = Settings::new(&address);
        settings.api_key = Some(key.into());
        change(settings.tls.insert(tls.clone()));
        Temporal::connect(&settings, |_| {}).map(drop).map_err(|error| error.to_string())
    };

    assert_eq!(connect(KEY, |_| {}), Ok(()));
    let denied = connect("wrong-key", |_| {}).unwrap_err();
    assert!(denied.contains("check the API key") && !denied.contains("wrong-key"), "{denied}");
    assert!(connect(KEY, |tls| tls.identity = None).is_err());
    let stranger = connect(KEY, |tls| tls.authority = tls.identity.clone().map(|it| it.0));
    assert!(stranger.as_ref().unwrap_err().contains("certificate"), "{stranger:?}");
}
