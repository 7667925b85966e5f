//! `/observe` at rest and in motion beside bare axum handlers, and thirteen polled real-time worlds.

use std::error::Error;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use axum::routing::{MethodRouter, get};
use axum::serve::ListenerExt;
use playlab_benches::finish;
use playlab_benches::timing::{Timing, alternate, time, time_both};
use playlab_world_core::Tick;
use playlab_world_lua::{Folder, World};
use playlab_world_server::{Clock, Options, Server};
use serde_json::{Value, json};

const WORLDS: usize = 13;
const POLLED_FOR: Duration = Duration::from_secs(10);
/// Moves every part in every tick, so that no part's cached text can be used.
const DRIFT: &str = "
RunService.Heartbeat:Connect(function()
    for _, part in workspace:GetChildren() do part.Position += Vector3.xAxis * 0.01 end
end)";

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

    fn poll(&self) {
        self.observe().expect("the server answers");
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

fn serve(folder: Folder, options: Options) -> Outcome<(Server, Client)> {
    let server = Server::start(World::new(folder, 1)?, options)?;
    let client = Client::new(server.address(), server.join("Ada")?);
    Ok((server, client))
}

fn bare_axum(handler: MethodRouter) -> Outcome<SocketAddr> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))?;
    let address = listener.local_addr()?;
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let router = axum::Router::new().route("/observe", handler);
    thread::spawn(move || runtime.block_on(async { axum::serve(listener, router).await }));
    Ok(address)
}

/// A recorded world whose player walks, and polls without a pause. Gives ticks and polls a second.
fn polled_world() -> Outcome<(f64, f64)> {
    let (folder, mut options) = (tempfile::tempdir()?, Options::new(Clock::Realtime));
    options.record = Some(folder.path().join("world.rec"));
    let (server, client) = serve(playlab_island::island(), options)?;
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

/// The baseline sends the same bytes from memory.
fn at_rest() -> Outcome<Timing> {
    let (_server, ours) = serve(playlab_island::island(), Options::new(Clock::Realtime))?;
    thread::sleep(Duration::from_secs(4));
    let reply: &[u8] = ours.observe()?.leak();
    println!("an observation has {} bytes", reply.len());
    let bare = Client::new(bare_axum(get(move || async move { reply }))?, ours.token.clone());
    Ok(time_both(101, 200, || ours.poll(), || bare.poll()))
}

/// Each request follows a tick, which is not timed. The baseline serialises a ready-made value.
fn in_motion() -> Outcome<Timing> {
    let island = playlab_island::island();
    let main = island.files().find(|(name, _)| *name == "main.luau").unwrap_or_default();
    let main = (main.0, &*[main.1, DRIFT].concat());
    let (server, ours) =
        serve(Folder::new(island.files().chain([main]))?, Options::new(Clock::Stepped))?;
    server.advance(Tick(60))?;
    let value: &'static Value = Box::leak(Box::new(serde_json::from_slice(&ours.observe()?)?));
    let handler = get(move || async move {
        let mut reply = Vec::with_capacity(32 << 10);
        serde_json::to_writer(&mut reply, value).expect("a value serialises");
        reply
    });
    let bare = Client::new(bare_axum(handler)?, ours.token.clone());
    let after_a_tick = |client: &Client| {
        server.advance(Tick(1)).expect("the world does not fault");
        time(1, || client.poll())
    };
    Ok(alternate(2001, || after_a_tick(&ours), || after_a_tick(&bare)))
}

fn main() -> Outcome<ExitCode> {
    let (resting, moving) = (at_rest()?, in_motion()?);
    for (name, Timing { ours, baseline, .. }) in [("at rest", resting), ("in motion", moving)] {
        println!("{name}: /observe takes {ours:.1} µs, bare axum {baseline:.1} µs");
    }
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
    // The tick under way at the end is not counted, so even a perfect clock gives just under 60.
    let tick_rate = (slowest.round() / 60.0 * 1e3).round() / 1e3;
    let figures =
        json!({ "observe": resting.ratio, "observe_moving": moving.ratio, "tick_rate": tick_rate });
    let bounds =
        [("observe", 0.0..=2.0), ("observe_moving", 0.0..=2.0), ("tick_rate", 1.0..=f64::INFINITY)];
    Ok(finish(&figures, &bounds))
}
