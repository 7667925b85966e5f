//! The explorer's only way to the world.

use std::error::Error;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use playlab_agent_harness::{Access, Event, Fault, Halt};
use serde_json::{Value, json};

use super::{Done, Life, Stop};

/// The server closes a connection that has been idle for twice as long.
const LONGEST_IDLE: Duration = Duration::from_secs(30);

/// One kept-alive connection. A general HTTP client costs more per request than the ticks that it
/// asks for, since it probes the socket and sends the head and the body apart.
pub(super) struct Client {
    access: Access,
    /// With the time of its last request.
    connection: Option<(TcpStream, Instant)>,
    buffer: Vec<u8>,
}

impl Client {
    pub fn new(access: Option<&Access>) -> Result<Self, Halt> {
        let access = access.ok_or_else(|| Fault::new("the explorer needs a world"))?.clone();
        Ok(Self { access, connection: None, buffer: Vec::new() })
    }

    /// Gives the reply's status and body.
    fn post(&mut self, route: &str, body: &str) -> Result<(u16, &str), Box<dyn Error>> {
        let (Access { address, token, .. }, length) = (&self.access, body.len());
        let request = format!(
            "POST {route}?view=compact HTTP/1.1\r\nHost: localhost\r\nX-Session: {token}\r\n\
             Content-Length: {length}\r\n\r\n{body}"
        );
        let stream = match self.connection.take() {
            Some((stream, used)) if used.elapsed() < LONGEST_IDLE => stream,
            _ => TcpStream::connect(address)?,
        };
        let (stream, _) = self.connection.insert((stream, Instant::now()));
        stream.write_all(request.as_bytes())?;
        let mut filled = 0;
        let (status, body) = loop {
            self.buffer.resize(self.buffer.len().max(filled + (16 << 10)), 0);
            filled += match stream.read(&mut self.buffer[filled..]) {
                Ok(0) => return Err("the world closed the connection".into()),
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            let mut headers = [httparse::EMPTY_HEADER; 16];
            let mut head = httparse::Response::new(&mut headers);
            if let httparse::Status::Complete(start) = head.parse(&self.buffer[..filled])? {
                let length =
                    head.headers.iter().find(|it| it.name.eq_ignore_ascii_case("content-length"));
                let length = length.ok_or("the world's reply has no Content-Length")?.value;
                let length: usize = str::from_utf8(length)?.parse()?;
                if filled - start >= length {
                    break (head.code.unwrap_or_default(), start..start + length);
                }
            }
        };
        Ok((status, str::from_utf8(&self.buffer[body])?))
    }
}

impl Life<'_, '_> {
    /// Says whether the world reported success.
    pub(super) fn act(&mut self, kind: &str, data: Value) -> Done<bool> {
        self.actions += 1;
        let (id, input) = (self.actions.to_string(), json!({ "type": kind, "data": data }));
        self.request("/input", &input.to_string())?;
        self.session.log(Event::ToolCall { id: id.clone(), tool: "input".into(), input })?;
        let output = self.sight.result.clone();
        self.session.log(Event::ToolResult { id, output, is_error: false })?;
        Ok(self.sight.result.strip_prefix(kind) == Some("Success"))
    }

    pub(super) fn wait(&mut self, ticks: u64) -> Done {
        self.wait_until(self.sight.tick + ticks)
    }

    pub(super) fn wait_until(&mut self, tick: u64) -> Done {
        // A wait may end early, at the warning.
        while self.sight.tick < tick {
            self.request("/wait", &format!(r#"{{"ticks":{}}}"#, tick - self.sight.tick))?;
        }
        Ok(())
    }

    fn request(&mut self, route: &str, body: &str) -> Done {
        let failed = |cause: &dyn ToString| Stop::Halt(Fault::new(cause.to_string()).into());
        match self.client.post(route, body).map_err(|cause| failed(&cause))? {
            (200, text) => self.sight.update(text).map_err(|cause| failed(&cause)),
            (409, _) => Err(Stop::TimeIsUp),
            (_, text) => Err(failed(&text)),
        }
    }
}
