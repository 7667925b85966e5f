//! `/observe` beside a bare axum handler, and thirteen real-time worlds that are being polled.

use std::error::Error;
use std::net::SocketAddr;
use std::thread;
use std::time::{Duration, Instant};

use axum::serve::ListenerExt;
use playlab_benches::race::race;
use playlab_world_lua::World;
use playlab_world_server::{Clock, Options, Server};
use serde_json::json;

const WORLDS: usize = 13;
const POLLED_FOR: Duration = Duration::from_secs(10);

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

struct Client {
    agent: ureq::Agent,
    address: SocketAddr,
    token: String,
}

impl Client {
    fn new(address: SocketAddr, token: String) -> Self {
        Self { agent: ureq::Agent::config_builder().proxy(None).build().into(), address, token }
    }

    fn observe(&self) -> Outcome<Vec<u8>> {
        let request = self.agent.get(format!("http://{}/observe", self.address));
        Ok(request.header("X-Session", &self.token).call()?.body_mut().read_to_vec()?)
    }

    fn walk_to(&self, x: f64) -> Outcome<()> {
        let request = self.agent.post(format!("http://{}/input", self.address));
        let input = json!({ "type": "MoveTo", "data": { "position": [x, 0, 0] } });
        request
            .header("X-Session", &self.token)
            .send(input.to_string())?
            .body_mut()
            .read_to_vec()?;
        Ok(())
    }
}

fn island(options: Options) -> Outcome<(Server, Client)> {
    let server = Server::start(World::new(playlab_island::island(), 1)?, options)?;
    let client = Client::new(server.address(), server.join("Ada")?);
    Ok((server, client))
}

fn bare_axum(reply: &'static [u8]) -> Outcome<SocketAddr> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))?;
    let address = listener.local_addr()?;
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let router =
        axum::Router::new().route("/observe", axum::routing::get(move || async move { reply }));
    thread::spawn(move || runtime.block_on(async { axum::serve(listener, router).await }));
    Ok(address)
}

/// A recorded world whose player walks, and polls without a pause. Gives ticks and polls a second.
fn polled_world() -> Outcome<(f64, f64)> {
    let (folder, mut options) = (tempfile::tempdir()?, Options::new(Clock::Realtime));
    options.record = Some(folder.path().join("world.rec"));
    let (server, client) = island(options)?;
    let (first, began, mut polls) = (server.now()?, Instant::now(), 0.0);
    for turn in 1..=POLLED_FOR.as_secs() {
        client.walk_to(if turn % 2 == 0 { 20.0 } else { -20.0 })?;
        while began.elapsed().as_secs() < turn {
            client.observe()?;
            polls += 1.0;
        }
    }
    let seconds = began.elapsed().as_secs_f64();
    Ok(((server.now()? - first).0 as f64 / seconds, polls / seconds))
}

fn main() -> Outcome<()> {
    let (server, ours) = island(Options::new(Clock::Realtime))?;
    thread::sleep(Duration::from_secs(4));
    let reply = ours.observe()?.leak();
    let bare = Client::new(bare_axum(reply)?, ours.token.clone());
    let poll = |client: &Client| drop(client.observe().expect("the server answers"));
    let observe = race(101, 200, || poll(&ours), || poll(&bare));
    println!(
        "{} bytes: /observe takes {:.1} µs, bare axum {:.1} µs",
        reply.len(),
        observe.ours,
        observe.baseline
    );
    drop(server);

    let worlds: Vec<_> = (0..WORLDS).map(|_| thread::spawn(polled_world)).collect();
    let rates: Vec<_> = worlds
        .into_iter()
        .map(|it| it.join().expect("no poller panics"))
        .collect::<Outcome<_>>()?;
    let slowest = rates.iter().map(|it| it.0).fold(f64::INFINITY, f64::min);
    let polls: f64 = rates.iter().map(|it| it.1).sum();
    println!(
        "{WORLDS} worlds, {polls:.0} polls a second in all: the slowest made {slowest:.1} ticks a second"
    );
    println!(
        "{}",
        json!({ "observe": observe.ratio, "tick_rate": (slowest / 60.0 * 1e3).round() / 1e3 })
    );
    Ok(())
}
