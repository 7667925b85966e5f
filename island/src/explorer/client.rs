//! The explorer's HTTP connection to the world.

use std::error::Error;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use playlab_agent_harness::{Access, Fault, Halt};

/// The server closes a connection that has been idle for twice as long.
const MAX_IDLE: Duration = Duration::from_secs(30);

/// One kept-alive connection. A general HTTP client makes a study measurably slower, since it
/// probes the socket before each request and sends the head and the body in separate writes.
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
    pub fn post(&mut self, route: &str, body: &str) -> Result<(u16, &str), Box<dyn Error>> {
        let (Access { address, token, .. }, length) = (&self.access, body.len());
        let request = format!(
            "POST {route}?view=compact HTTP/1.1\r\nHost: localhost\r\nX-Session: {token}\r\n\
             Content-Length: {length}\r\n\r\n{body}"
        );
        let stream = match self.connection.take() {
            Some((stream, used)) if used.elapsed() < MAX_IDLE => stream,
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
