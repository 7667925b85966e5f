//! The messages that the user gets when the server fails.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use playlab_scheduler::{Settings, Temporal};
use temporalio_client::tonic::Code;
use tokio::net::{TcpListener, TcpStream};

use crate::reply;

/// The answers to the checks of the namespace, in order. `None` closes the connection.
type Script = Arc<Mutex<std::vec::IntoIter<Option<Code>>>>;

async fn follow(script: Script, stream: TcpStream) -> Option<()> {
    let mut connection = h2::server::handshake(stream).await.ok()?;
    let mut open = Vec::new();
    loop {
        let (request, respond) = connection.accept().await?.ok()?;
        let is_check = request.uri().path().ends_with("/DescribeNamespace");
        let scripted = is_check.then(|| script.lock().unwrap().next()).flatten();
        reply(respond, scripted.unwrap_or(Some(Code::Ok))?)?;
        open.push(request);
    }
}

#[test]
fn one_closed_connection_is_no_outage_and_two_refusals_are() {
    let (fine, closed, refused) = (Some(Code::Ok), None, Some(Code::PermissionDenied));
    let script = Arc::new(Mutex::new(vec![fine, closed, fine, refused, refused].into_iter()));
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap().to_string();
    runtime.spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(follow(script.clone(), stream));
        }
    });

    let (sender, messages) = mpsc::channel();
    let pass_on = move |line: &str| drop(sender.send(line.to_owned()));
    let _temporal = Temporal::connect(&Settings::new(&address), pass_on).unwrap();
    let [first, second] =
        [(); 2].map(|()| messages.recv_timeout(Duration::from_secs(120)).unwrap());
    assert!(first.starts_with("waiting for") && first.contains("access is denied"), "{first}");
    assert_eq!(second, format!("the Temporal server at {address} is back"));
}
