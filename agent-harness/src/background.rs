//! Async work behind a sync API.

use std::io;
use std::net::TcpListener;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::sync::oneshot;

/// How often anything that waits looks at the clock.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A future on a thread of its own. Dropping this ends the future and every task that it spawned.
#[derive(Debug)]
pub(crate) struct Background(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Background {
    pub(crate) fn run(work: impl Future<Output = ()> + Send + 'static) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (alive, dropped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || {
            runtime.spawn(work);
            let _ = runtime.block_on(dropped);
            // A name lookup under way must not hold up the owner.
            runtime.shutdown_background();
        })?;
        Ok(Self(Some((alive, thread))))
    }

    /// Serves `routes` on a free port of loopback.
    pub(crate) fn serve(routes: axum::Router) -> io::Result<(Self, std::net::SocketAddr)> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let server = Self::run(async move {
            if let Ok(listener) = tokio::net::TcpListener::from_std(listener) {
                let _ = axum::serve(listener, routes).await;
            }
        })?;
        Ok((server, address))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.0.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}
