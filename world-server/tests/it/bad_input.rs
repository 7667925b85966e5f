use std::io::{Read, Write};
use std::net::TcpStream;

use crate::{Client, stepped};

#[test]
fn a_malformed_request_is_refused_with_a_reason_and_changes_nothing() {
    let server = stepped(1);
    let ada = Client::join(&server, "Ada");
    let before = ada.get("/observe");
    let deep =
        format!(r#"{{"type": "Jump", "data": {{"a": {}{}}}}}"#, "[".repeat(500), "]".repeat(500));
    let huge = vec![b' '; 5 << 20];
    let cases: [(&str, &[u8], u16); 21] = [
        ("/input", b"", 400),
        ("/input", b"{", 400),
        ("/input", b"[]", 400),
        ("/input", b"\xff\xfe", 400),
        ("/input", br#"{"type": 3}"#, 400),
        ("/input", br#"{"type": "Jump", "data": 3}"#, 400),
        ("/input", br#"{"type": "MoveTo", "data": {"position": [NaN, 0, 0]}}"#, 400),
        ("/input", deep.as_bytes(), 400),
        ("/input", &huge, 413),
        ("/input?view=tiny", br#"{"type": "Jump"}"#, 400),
        ("/wait", b"{}", 400),
        ("/wait", br#"{"seconds": 3601}"#, 400),
        ("/wait", br#"{"seconds": "NaN"}"#, 400),
        ("/wait", br#"{"ticks": -1}"#, 400),
        ("/wait", br#"{"ticks": 1e39}"#, 400),
        ("/wait", br#"{"ticks": 1, "seconds": 1}"#, 400),
        ("/chat", br#"{"content": ""}"#, 400),
        ("/chat", br#"{"content": 5}"#, 400),
        ("/chat", b"{\"content\": \"caf\xe9\"}", 400),
        ("/observe", b"", 405),
        ("/nowhere", b"", 404),
    ];
    for (index, (route, body, expected)) in cases.into_iter().enumerate() {
        let (status, reply) = ada.post(route, body);
        assert!(status == expected && reply["error"].is_string(), "case {index}: {status} {reply}");
    }
    assert_eq!(ada.get("/chat/messages?after=soon").0, 400);
    assert_eq!(ada.get("/chat/messages?limit=-1").0, 400);
    assert_eq!(ada.get("/observe"), before);
}

#[test]
fn a_body_may_start_with_a_byte_order_mark() {
    let server = stepped(1);
    let (status, reply) = Client::join(&server, "Ada").post("/wait", "\u{feff}{\"ticks\": 3}");
    assert_eq!((status, reply["tick"].as_u64()), (200, Some(3)));
}

#[test]
fn clients_that_stall_or_hang_up_hold_nobody_up() {
    let server = stepped(1);
    let ada = Client::join(&server, "Ada");
    let send = |text: &str| {
        let mut stream = TcpStream::connect(server.address()).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    };
    let head =
        format!("POST /wait HTTP/1.1\r\nX-Session: {}\r\nContent-Length: 16\r\n\r\n", ada.token);
    let _stalled = [send("GET /obs"), send(&head), send("\0\0\0\r\n\r\n")];
    drop(send(&format!(r#"{head}{{"seconds":3600}}"#)));
    assert_eq!(ada.post("/input", r#"{"type": "Jump"}"#).0, 200);
}

#[test]
fn a_request_may_reach_each_limit_and_not_pass_it() {
    let server = stepped(2);
    let (ada, stranger) = (Client::join(&server, "Ada"), Client::stranger(&server));
    let statuses = |more: usize| {
        let lists = "[".repeat(126 + more) + &"]".repeat(126 + more);
        let requests = [
            (&ada, "/wait".into(), format!("{:1$}", r#"{"ticks": 0}"#, 16_384 + more)),
            (&ada, "/wait".into(), format!(r#"{{"ticks": 0, "a": {lists}}}"#)),
            (&ada, "/chat".into(), format!(r#"{{"content": "{}"}}"#, "é".repeat(500 + more))),
            (&stranger, format!("/join?name={}", "x".repeat(64 + more)), String::new()),
        ];
        requests.map(|(client, route, body)| client.post(&route, body).0)
    };
    assert_eq!([statuses(1), statuses(0)], [[413, 400, 400, 400], [200; 4]]);

    for (headers, status) in [(100, b"HTTP/1.1 200"), (101, b"HTTP/1.1 431")] {
        let (mut stream, mut reply) = (TcpStream::connect(server.address()).unwrap(), [0; 12]);
        let request = format!("GET /api.md HTTP/1.1\r\n{}\r\n", "A: b\r\n".repeat(headers));
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_exact(&mut reply).unwrap();
        assert_eq!(&reply, status);
    }
}
