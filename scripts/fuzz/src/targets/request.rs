//! No request breaks the island, a refused one changes nothing, and the session replays exactly.
//!
//! Each line of an input is a method, a route and a body, sent by a player who has joined.

use std::io::{Read, Write};
use std::net::TcpStream;

use playlab_world_core::Tick;
use playlab_world_lua::World;
use playlab_world_server::{Clock, Options, Server};

const MAX_REQUESTS: usize = 12;

pub fn seeds() -> Vec<Vec<u8>> {
    let world = World::new(playlab_island::island(), 1).unwrap();
    let scene = world.scene();
    let cube = scene.parts().find(|(_, placed)| placed.part().tags.contains("Cube")).unwrap().1;
    let [x, y, z] = cube.pose().translation.to_array();
    let carry = format!(
        r#"POST /input {{"type":"MoveTo","data":{{"position":[{x},{y},{z}]}}}}
POST /wait {{"seconds":2}}
POST /input {{"type":"Pickup","data":{{"position":[{x},{y},{z}]}}}}
POST /input {{"type":"Place","data":{{"position":[{x},3,{z}],"rotation":{{"yaw":45}}}}}}
POST /input {{"type":"Pickup","data":{{"position":[{x},3,{z}]}}}}
POST /input?view=compact {{"type":"Throw","data":{{"direction":[1,1e2,0],"speed":10}}}}
POST /input {{"type":"Jump"}}"#
    );
    let talk = r#"POST /chat {"content":"Hé"}
GET /chat/messages?limit=5&after=2026-01-01T00:00:00Z
GET /observe?view=full
POST /wait {"ticks":"3"}
POST /leave
POST /join?name=B%C3%B6
GET /api.md"#;
    super::texts(&[&carry, talk])
}

pub fn check(input: &[u8]) -> bool {
    let mut options = Options::new(Clock::Stepped);
    options.end = Some(Tick(300));
    let server = Server::start(World::new(playlab_island::island(), 1).unwrap(), options).unwrap();
    let token = server.join("Ada").unwrap();
    let mut accepted = true;
    for line in input.split(|&byte| byte == b'\n').take(MAX_REQUESTS) {
        let before = server.with_world(World::recording);
        let reply = send(&server, &token, line);
        if !reply.starts_with("HTTP/1.1 200") {
            assert!(
                reply.starts_with("HTTP/1.1 4") && !reply.starts_with("HTTP/1.1 410"),
                "{reply}"
            );
            assert!(server.with_world(World::recording) == before, "{reply}");
            accepted = false;
        }
    }
    let recording = server.finish().unwrap();
    assert_eq!(World::resume(&recording).unwrap().hash(), recording.hash());
    accepted
}

fn send(server: &Server, token: &str, line: &[u8]) -> String {
    let mut words = line.splitn(3, |&byte| byte == b' ');
    let [method, route, body] = std::array::from_fn(|_| words.next().unwrap_or_default());
    let head = format!(
        " HTTP/1.1\r\nConnection: close\r\nX-Session: {token}\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.write_all(&[method, b" ", route, head.as_bytes(), body].concat()).unwrap();
    let mut reply = Vec::new();
    // A server that refuses a head unread may reset the connection after its reply.
    let _ = stream.read_to_end(&mut reply);
    String::from_utf8_lossy(&reply).into()
}
