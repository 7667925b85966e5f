//! What this machine has and lacks for running agents, with a self-test of the sandbox.

use std::net::TcpListener;
use std::time::Duration;
use std::{env, fs, io};

use serde::Serialize;

use crate::gateway::key_variables;
use crate::program::{Product, Program};
use crate::sandbox::{OptDir, system_tool};
use crate::spec::Kind;
use crate::{AgentSpec, NotReady, Sandbox, SandboxCommand, Template};

/// What should hold inside, and a script that succeeds if it does. `$HOST_FOLDER` is the
/// workspace's real path, and `$HOST_SERVER` a port that we have opened on the host.
const PROBES: [(&str, &str); 6] = [
    ("the host's files are hidden", r#"test ! -e "$HOST_FOLDER" && test ! -e /root"#),
    (
        "mounts name no folder of a study",
        r#"test -r /proc/self/mountinfo && ! grep -q "${HOST_FOLDER##*/}" /proc/self/mountinfo"#,
    ),
    (
        "the host's variables are hidden",
        r#"test -r /proc/1/environ && test -z "$(tr -d '\0' </proc/1/environ)""#,
    ),
    (
        "the host's network is out of reach",
        r#"bash -c true && ! bash -c "exec 3<>/dev/tcp/127.0.0.1/$HOST_SERVER""#,
    ),
    (
        "no privileges are left",
        r#"test "$(id -u)" = 1000 && grep -Eq '^CapEff:\s+0+$' /proc/self/status"#,
    ),
    ("SOUL.md is read-only", "touch other && ! (echo >>SOUL.md) && ! rm -f SOUL.md"),
];

/// How one [`Check`] came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Health {
    /// As it should be.
    Ok,
    /// Usable, with a caveat.
    Warning,
    /// Not there. Only the agents that need it are affected.
    Missing,
    /// The sandbox runs and does not keep its promise.
    Failed,
}

impl Health {
    /// The name in tables and JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Warning => "warning",
            Self::Missing => "missing",
            Self::Failed => "failed",
        }
    }
}

/// One thing that was looked at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// What it is.
    pub name: String,
    /// How it came out.
    pub status: Health,
    /// What was found, or how to get it.
    pub detail: String,
}

impl Check {
    /// What was found of `name`.
    pub fn new(name: impl Into<String>, status: Health, detail: impl ToString) -> Self {
        Self { name: name.into(), status, detail: detail.to_string() }
    }
}

/// Looks at the sandbox, the assistants on `PATH` and the variables for their keys. An assistant
/// is run only in the sandbox, to ask its version, and no server is called.
pub fn check_host() -> Vec<Check> {
    let found = Sandbox::find();
    let mut checks = match &found {
        Ok(sandbox) => check_sandbox(sandbox),
        Err(error) => vec![Check::new("bubblewrap", Health::Missing, error)],
    };
    checks.extend(["bash", "curl", "python3"].map(|tool| match system_tool(tool.as_ref()) {
        Some(path) => Check::new(tool, Health::Ok, path.display()),
        None => Check::new(
            tool,
            Health::Missing,
            format!("agents look in /usr/bin; install the package {tool}"),
        ),
    }));
    let assistants =
        AgentSpec::KINDS.iter().zip(Kind::ALL).filter(|(_, kind)| Product::of(*kind).is_some());
    for (name, kind) in assistants {
        let check = check_assistant(kind, found.as_ref().ok());
        let (health, detail) = check.unwrap_or_else(|error| (Health::Missing, error.to_string()));
        checks.extend([Check::new(*name, health, detail), check_key(name, kind)]);
    }
    checks
}

fn check_sandbox(sandbox: &Sandbox) -> Vec<Check> {
    let mut checks = vec![Check::new("bubblewrap", Health::Ok, "it runs")];
    checks.extend(PROBES.map(|(promise, script)| match probe(sandbox, script) {
        Ok(true) => Check::new("sandbox", Health::Ok, promise),
        Ok(false) => Check::new("sandbox", Health::Failed, format!("not true: {promise}")),
        Err(cause) => {
            Check::new("sandbox", Health::Failed, format!("cannot test that {promise}: {cause}"))
        }
    }));
    let gaps = sandbox.gaps();
    if gaps.is_empty() {
        checks.push(Check::new(
            "limits",
            Health::Ok,
            "memory, processes, workspace and output are all enforced",
        ));
    }
    checks.extend(gaps.into_iter().map(|gap| Check::new("limits", Health::Warning, gap)));
    checks
}

fn probe(sandbox: &Sandbox, script: &str) -> io::Result<bool> {
    let (folder, server) = (tempfile::tempdir()?, TcpListener::bind("127.0.0.1:0")?);
    Template::standard().install(folder.path())?;
    let mut command = SandboxCommand::shell(folder.path(), script);
    command.timeout = Some(Duration::from_secs(30));
    command.env.insert("HOST_FOLDER".into(), fs::canonicalize(&folder)?.to_string_lossy().into());
    command.env.insert("HOST_SERVER".into(), server.local_addr()?.port().to_string());
    Ok(sandbox.run(&command).map_err(io::Error::other)?.code == Some(0))
}

fn check_assistant(kind: Kind, sandbox: Option<&Sandbox>) -> Result<(Health, String), NotReady> {
    let path = Program::locate(kind, None, true)?;
    let Some(sandbox) = sandbox else {
        return Ok((Health::Warning, format!("{}, not tried without the sandbox", path.display())));
    };
    let program =
        Program::install(kind, &path, sandbox, &OptDir::new(sandbox).map_err(NotReady::program)?)?;
    Ok(match program.warning() {
        Some(warning) => (Health::Warning, warning),
        None => {
            (Health::Ok, format!("{} at {}", program.version.unwrap_or_default(), path.display()))
        }
    })
}

fn check_key(name: &str, kind: Kind) -> Check {
    let variables = key_variables(kind, AgentSpec::new(name).wire_format(kind));
    let is_set = |variable: &&&str| env::var_os(variable).is_some_and(|key| !key.is_empty());
    let name = format!("{name} key");
    match variables.iter().find(is_set) {
        Some(variable) => Check::new(name, Health::Ok, format!("{variable} is set")),
        None => Check::new(name, Health::Missing, format!("set {}", variables.join(" or "))),
    }
}
