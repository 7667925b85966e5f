mod folders;
mod recordings;

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::Value;

fn playlab_world(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_playlab"));
    command.current_dir(folder).arg("world").args(args.split(' '));
    command
}

/// Runs a command, checks its exit code, and gives its stdout and stderr.
#[track_caller]
fn world(folder: &Path, code: i32, args: &str) -> (String, String) {
    crate::study::ends(code, &mut playlab_world(folder, args))
}

#[track_caller]
fn replay(folder: &Path, file: &str) -> Value {
    serde_json::from_str(&world(folder, 0, &format!("replay {file} --json")).0).unwrap()
}

/// `playlab world serve`, with one player.
struct Serving {
    child: Child,
    stderr: BufReader<ChildStderr>,
    agent: ureq::Agent,
    url: String,
    token: String,
}

impl Serving {
    fn start(folder: &Path, args: &str) -> Self {
        let mut command = playlab_world(folder, &format!("serve --port 0 {args}"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let (mut stderr, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        stderr.read_line(&mut line).unwrap();
        let url = line.split([' ', ';']).nth(1).unwrap().into();
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build();
        let mut serving = Self { child, stderr, agent: agent.into(), url, token: "none".into() };
        serving.token =
            serving.post("/join?name=Ada", &Value::Null)["session"].as_str().unwrap().into();
        serving
    }

    fn post(&self, route: &str, body: &Value) -> Value {
        let request =
            self.agent.post(format!("{}{route}", self.url)).header("X-Session", &self.token);
        let text = request.send(body.to_string()).unwrap().body_mut().read_to_string().unwrap();
        serde_json::from_str(&text).unwrap()
    }

    fn end(self, signal: &str) -> (Option<i32>, String) {
        assert!(
            Command::new("kill")
                .args([signal, &self.child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
        self.wait()
    }

    fn wait(mut self) -> (Option<i32>, String) {
        let mut said = String::new();
        self.stderr.read_to_string(&mut said).unwrap();
        (self.child.wait().unwrap().code(), said)
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
