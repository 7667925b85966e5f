//! Leads connections from ports inside the sandbox to servers on the host's loopback.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use crate::background::Background;
use crate::session::POLL;

/// For each port, so that an agent cannot use up the host's file descriptors. Further ones wait.
const MOST_CONNECTIONS: usize = 64;

pub(super) fn start(routes: Vec<(std::net::TcpListener, SocketAddr)>) -> io::Result<Background> {
    routes.iter().try_for_each(|(listener, _)| listener.set_nonblocking(true))?;
    Background::run(async {
        for (listener, server) in routes {
            tokio::spawn(forward(listener, server));
        }
    })
}

async fn forward(listener: std::net::TcpListener, server: SocketAddr) -> io::Result<()> {
    let listener = TcpListener::from_std(listener)?;
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((mut inside, _)) = listener.accept().await else {
            tokio::time::sleep(POLL).await;
            continue;
        };
        tokio::spawn(async move {
            let _place = place;
            let mut outside = TcpStream::connect(server).await?;
            inside.set_nodelay(true)?;
            outside.set_nodelay(true)?;
            tokio::io::copy_bidirectional(&mut inside, &mut outside).await
        });
    }
    Ok(())
}
