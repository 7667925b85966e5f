//! Leads connections from ports inside the sandbox to servers on the host's loopback.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use crate::background::{Background, POLL_INTERVAL};

/// For each port, so that an agent cannot use up the host's file descriptors. Further ones wait.
const MAX_CONNECTIONS: usize = 64;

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
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(permit) = permits.clone().acquire_owned().await {
        let Ok((mut inside, _)) = listener.accept().await else {
            tokio::time::sleep(POLL_INTERVAL).await;
            continue;
        };
        tokio::spawn(async move {
            let _permit = permit;
            let mut outside = TcpStream::connect(server).await?;
            inside.set_nodelay(true)?;
            outside.set_nodelay(true)?;
            tokio::io::copy_bidirectional(&mut inside, &mut outside).await
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::net::{TcpListener, TcpStream};
    use std::time::Duration;

    #[test]
    fn a_connection_past_the_limit_waits_for_another_to_end() {
        let [inside, server] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let port = inside.local_addr().unwrap();
        let _forwarding = super::start(vec![(inside, server.local_addr().unwrap())]).unwrap();
        let connect = |_| (TcpStream::connect(port).unwrap(), server.accept().unwrap());
        let mut open: Vec<_> = (0..64).map(connect).collect();
        let _waiting = TcpStream::connect(port).unwrap();
        std::thread::sleep(Duration::from_millis(100));
        server.set_nonblocking(true).unwrap();
        assert!(server.accept().is_err());
        open.pop();
        server.set_nonblocking(false).unwrap();
        assert!(server.accept().is_ok());
    }
}
