//! Adds a player of one's own to a chess lab. Any server that speaks OpenAI's chat format can play.

use std::{fs, thread};

use axum::routing::post;
use axum::{Json, Router};
use playlab_chess_arena::{Cast, Lab, result_text};
use serde_json::{Value, json};

const PLAYER: &str = r#"
[[player]]
name = "greedy"
tier = "small"
agent = { kind = "api", model = "greedy", base_url = "http://ADDRESS" }
one_call = true
legal_only = true
switches = { lessons = false }
"#;

/// Mates, takes or checks where it can. With `legal_only`, the request lists the legal moves.
async fn choose(Json(request): Json<Value>) -> Json<Value> {
    let schema = &request["response_format"]["json_schema"]["schema"];
    let legal = schema["properties"]["move"]["enum"].as_array().into_iter().flatten();
    let priority = |san: &&str| ['#', 'x', '+'].map(|mark| san.contains(mark));
    let choice = json!({"move": legal.filter_map(Value::as_str).max_by_key(priority)});
    Json(
        json!({"choices": [{"message": {"content": choice.to_string()}, "finish_reason": "stop"}]}),
    )
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))?;
    let player = PLAYER.replace("ADDRESS", &listener.local_addr()?.to_string());
    let routes = Router::new().route("/v1/chat/completions", post(choose));
    thread::spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()));

    let folder = tempfile::tempdir()?;
    Lab::create(folder.path(), Cast::Offline, jiff::Timestamp::now())?;
    let settings = folder.path().join("lab.toml");
    fs::write(&settings, fs::read_to_string(&settings)? + &player)?;

    let lab = Lab::open(folder.path())?;
    lab.league(Default::default())?.season(1, |_| {})?;
    for game in lab.summary(1)?.games {
        let (white, black) = (game.white.name, game.black.name);
        if let Some(ending) = game.ending.filter(|_| white == "greedy" || black == "greedy") {
            println!("{white} {} {black}, by {ending}", result_text(game.outcome));
        }
    }
    Ok(())
}
