//! Lichess's `/masters` and `/standard` on loopback, after its OpenAPI description
//! (lichess-org/api, doc/specs). It refuses whatever that does not allow. Its figures are made up.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use shakmaty::fen::Fen;
use shakmaty::san::San;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Move, Position};

/// Cargo sets this variable for every test, so its value serves as the one valid token.
pub const TOKEN_ENV: &str = "CARGO_PKG_NAME";
const TOKEN: &str = env!("CARGO_PKG_NAME");

/// What happens to a request before the API sees it.
#[derive(Clone, Copy)]
pub enum Fault {
    Status(u16),
    Silence,
    /// A good answer, after so many spaces.
    Padding(usize),
}

#[derive(Clone)]
pub struct Request {
    pub path: String,
    pub query: BTreeMap<String, String>,
    pub authorization: Option<String>,
    pub time: Instant,
    /// Whether another request was being answered.
    pub overlaps: bool,
}

pub struct Mock {
    pub url: String,
    state: Arc<State>,
}

struct State {
    /// One for each of the first requests.
    faults: Vec<Fault>,
    category: &'static str,
    requests: Mutex<Vec<Request>>,
    under_way: AtomicUsize,
}

impl Mock {
    /// The tablebase gives every position the same `category`.
    pub fn start(faults: &[Fault], category: &'static str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (requests, under_way) = Default::default();
        let state = Arc::new(State { faults: faults.into(), category, requests, under_way });
        let mock = Self { url: format!("http://{}", listener.local_addr().unwrap()), state };
        let state = Arc::clone(&mock.state);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = Arc::clone(&state);
                thread::spawn(move || state.serve(stream));
            }
        });
        mock
    }

    pub fn requests(&self) -> Vec<Request> {
        self.state.requests.lock().unwrap().clone()
    }
}

impl State {
    fn serve(&self, mut stream: TcpStream) {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let request = Request::read(&head, self.under_way.fetch_add(1, Ordering::SeqCst) > 0);
        let mut log = self.requests.lock().unwrap();
        let fault = self.faults.get(log.len()).copied();
        log.push(request.clone());
        drop(log);

        thread::sleep(Duration::from_millis(5));
        let (status, body) = match (fault, self.answer(&request)) {
            (Some(Fault::Silence), _) => return drop(std::io::read_to_string(stream)),
            (Some(Fault::Status(status)), _) | (_, Err(status)) => (status, String::new()),
            (Some(Fault::Padding(spaces)), Ok(body)) => {
                (200, " ".repeat(spaces) + &body.to_string())
            }
            (None, Ok(body)) => (200, body.to_string()),
        };
        self.under_way.fetch_sub(1, Ordering::SeqCst);
        let head = format!("HTTP/1.1 {status} -\r\ncontent-type: application/json");
        let length = body.len();
        let _ =
            write!(stream, "{head}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}");
    }

    fn answer(&self, request: &Request) -> Result<Value, u16> {
        match request.path.as_str() {
            "/masters" if request.authorization != Some(format!("Bearer {TOKEN}")) => Err(401),
            "/masters" => masters(request).ok_or(400),
            "/standard" => standard(request, self.category).ok_or(400),
            _ => Err(404),
        }
    }
}

impl Request {
    fn read(head: &[String], overlaps: bool) -> Self {
        let target = head[0].strip_prefix("GET ").unwrap().split(' ').next().unwrap();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        let query = pairs.map(|(name, value)| (name.into(), unescaped(value))).collect();
        let authorization = head.iter().find_map(|line| line.strip_prefix("authorization: "));
        let (authorization, time) = (authorization.map(Into::into), Instant::now());
        Self { path: path.into(), query, authorization, time, overlaps }
    }

    fn has_only(&self, names: &[&str]) -> Option<()> {
        self.query.keys().all(|name| names.contains(&name.as_str())).then_some(())
    }

    fn number(&self, name: &str, default: usize) -> Option<usize> {
        self.query.get(name).map_or(Some(default), |text| text.parse().ok())
    }

    /// `fen`, and then the moves of `play`.
    pub fn position(&self) -> Option<Chess> {
        let root = |fen: &String| {
            fen.replace('_', " ").parse::<Fen>().ok()?.into_position(CastlingMode::Standard).ok()
        };
        let mut position = self.query.get("fen").map_or(Some(Chess::default()), root)?;
        for played in self.query.get("play").iter().flat_map(|it| it.split_terminator(',')) {
            position.play_unchecked(played.parse::<UciMove>().ok()?.to_move(&position).ok()?);
        }
        Some(position)
    }
}

fn unescaped(text: &str) -> String {
    let mut parts = text.split('%');
    let normalize = parts.next().unwrap().to_owned();
    let byte = |part: &str| char::from(u8::from_str_radix(&part[..2], 16).unwrap());
    parts.fold(normalize, |all, part| format!("{all}{}{}", byte(part), &part[2..]))
}

/// Castling comes first, and the rest by their squares from h8 down.
fn moves(position: &Chess) -> impl Iterator<Item = (String, String)> {
    let mut moves = position.legal_moves();
    moves.sort_by_key(|it| std::cmp::Reverse((it.is_castle(), it.from(), it.to())));
    let names = |legal: Move| {
        (UciMove::from_chess960(legal).to_string(), San::from_move(position, legal).to_string())
    };
    moves.into_iter().map(names)
}

/// Only a position that was reached by `play` has a name.
fn masters(request: &Request) -> Option<Value> {
    request.has_only(&["fen", "play", "since", "until", "moves", "topGames"])?;
    request.number("topGames", 15).filter(|&games| games <= 15)?;
    let entry = |(uci, san)| {
        json!({"uci": uci, "san": san, "averageRating": 2400, "white": 3, "draws": 2, "black": 1,
            "game": null, "opening": null})
    };
    let moves: Vec<_> =
        moves(&request.position()?).take(request.number("moves", 12)?).map(entry).collect();
    let has_name = request.query.get("play").is_some_and(|play| !play.is_empty());
    let opening = has_name.then(|| json!({"eco": "A00", "name": "Made-up Opening"}));
    Some(
        json!({"opening": opening, "white": 15, "draws": 10, "black": 5, "moves": moves, "topGames": []}),
    )
}

fn standard(request: &Request, category: &str) -> Option<Value> {
    request.has_only(&["fen", "dtc"]).and(request.query.get("fen"))?;
    let probe = |category: &str| {
        let dtz = (category != "unknown").then_some(99);
        json!({"category": category, "dtz": dtz, "precise_dtz": null, "dtc": null, "dtm": null,
            "dtw": null, "checkmate": false, "stalemate": false, "variant_win": false,
            "variant_loss": false, "insufficient_material": false})
    };
    let entry = |(uci, san): (String, String)| {
        let mut entry = probe("unknown");
        (entry["uci"], entry["san"], entry["zeroing"]) = (uci.into(), san.into(), false.into());
        entry
    };
    let mut found = probe(category);
    found["moves"] = moves(&request.position()?).map(entry).collect();
    Some(found)
}
