//! Finds an agent's program, and gives the sandbox a copy of all that it needs.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::{Container, Launch, OptDir, collect, is_executable, on_path, system_tool};
use crate::spec::Kind;
use crate::{Halt, Limits, NotReady, Sandbox, Status};

const MIN_NODE: [u32; 2] = [22, 19];

/// A coding assistant as npm has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Product {
    pub command: &'static str,
    package: &'static str,
    /// The version that `scripts/install-assistants` installs for the tests.
    tested: &'static str,
}

impl Product {
    pub(crate) fn of(kind: Kind) -> Option<Self> {
        let (command, package, tested) = match kind {
            Kind::ClaudeCode => ("claude", "@anthropic-ai/claude-code", "2.1.358"),
            Kind::Codex => ("codex", "@openai/codex", "0.177.3"),
            Kind::KimiCode => ("kimi", "@moonshot-ai/kimi-code", "2.1.0"),
            Kind::Api | Kind::Command => return None,
        };
        Some(Self { command, package, tested })
    }

    fn install_line(&self) -> String {
        format!("`npm install -g {}@{}`", self.package, self.tested)
    }
}

/// A program that is ready to start.
#[derive(Debug)]
pub(crate) struct Program {
    /// Its first words. A relative path lies in `/opt`.
    command_line: Vec<PathBuf>,
    product: Option<Product>,
    pub version: Option<String>,
}

impl Program {
    /// The program's path on the host.
    pub(crate) fn locate(
        kind: Kind,
        given: Option<&Path>,
        is_sandboxed: bool,
    ) -> Result<PathBuf, NotReady> {
        let product = Product::of(kind);
        let name = given.unwrap_or(Path::new(product.map_or("bash", |product| product.command)));
        let (found, problem) = if name.components().count() > 1 {
            let problem =
                if name.is_file() { "may not be run; use chmod +x" } else { "does not exist" };
            (std::path::absolute(name).ok().filter(|path| is_executable(path)), problem)
        } else {
            // A version manager's python3 would find nothing of its own inside.
            let prefers_system = product.is_none() && is_sandboxed;
            let system = system_tool(name).filter(|_| prefers_system);
            (system.or_else(|| on_path(name)), "is not on PATH")
        };
        found.ok_or_else(|| {
            let hint = product.map_or(String::new(), |product| {
                format!("; install it with {}, or give its path as program", product.install_line())
            });
            NotReady::Program(format!("the program {} {problem}{hint}", name.display()))
        })
    }

    /// Puts the program at `path` into `opt_dir`, and asks an assistant for its version.
    pub(crate) fn install(
        kind: Kind,
        path: &Path,
        sandbox: &Sandbox,
        opt_dir: &OptDir,
    ) -> Result<Self, NotReady> {
        let install = || {
            let product = Product::of(kind);
            let is_system = path
                .file_name()
                .and_then(|name| system_tool(name.as_ref()))
                .is_some_and(|tool| tool == path);
            let command_line = match product {
                Some(product) => stage_assistant(product, path, opt_dir)?,
                None if is_system || !sandbox.is_on() => vec![path.into()],
                None => vec![stage(
                    path,
                    Path::new("bin").join(path.file_name().unwrap_or_default()),
                    opt_dir,
                )?],
            };
            let mut program = Self { command_line, product, version: None };
            if product.is_some() {
                program.version = program.ask_version(path, sandbox, opt_dir)?;
            }
            Ok(program)
        };
        install().map_err(NotReady::program)
    }

    /// The start of the command line in `container`.
    pub(crate) fn launch(&self, container: &Container) -> Launch {
        let opt = PathBuf::from(container.opt());
        Launch::new(
            self.command_line.iter().map(|word| opt.join(word).to_string_lossy().into_owned()),
        )
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let product =
            self.product.filter(|product| self.version.as_deref() != Some(product.tested))?;
        let version = self.version.as_deref().unwrap_or("of an unknown version");
        let (command, line) = (product.command, product.install_line());
        Some(format!("{command} {version} is untested; {line} installs the tested version"))
    }

    fn ask_version(
        &self,
        path: &Path,
        sandbox: &Sandbox,
        opt_dir: &OptDir,
    ) -> Result<Option<String>, Halt> {
        let container = Container::empty(sandbox, opt_dir, Limits::default())?;
        let mut launch = self.launch(&container);
        launch.args(["--version"]);
        let answer =
            collect(&container, &launch, Some(Duration::from_mins(2)), &AtomicBool::new(false))?;
        if answer.code != Some(0) {
            let output = answer.stderr.trim();
            let output = &output[..output.floor_char_boundary(500)];
            let detail = format!("{} --version fails in the sandbox: {output}", path.display());
            return Err(Halt::new(Status::Crashed, detail));
        }
        Ok(answer.stdout.split_whitespace().find(|word| numbers(word).len() >= 2).map(Into::into))
    }
}

fn numbers(version: &str) -> Vec<u32> {
    version.trim().trim_start_matches('v').split('.').map_while(|part| part.parse().ok()).collect()
}

fn stage(from: &Path, name: impl Into<PathBuf>, opt_dir: &OptDir) -> Result<PathBuf, Halt> {
    let name = name.into();
    opt_dir.add(from, &name).map(|()| name)
}

fn stage_assistant(product: Product, path: &Path, opt_dir: &OptDir) -> Result<Vec<PathBuf>, Halt> {
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    let package = real.ancestors().find(|folder| folder.ends_with(product.package));
    // What npm puts on PATH may be a script that starts the program of another package.
    let native =
        package.filter(|_| is_script(&real)).and_then(|package| native_of(product, package));
    if let (Some(package), None, true) = (package, &native, is_script(&real)) {
        let node = stage_node(path, opt_dir)?;
        stage_package(product.package, package, opt_dir, &mut BTreeSet::new())?;
        let entry = real.strip_prefix(package).unwrap_or(&real);
        return Ok(vec![node, Path::new("node_modules").join(product.package).join(entry)]);
    }
    let real = native.unwrap_or(real);
    let bundle =
        real.ancestors().nth(2).filter(|folder| folder.join("codex-package.json").exists());
    Ok(vec![match bundle {
        Some(bundle) => {
            stage(bundle, "codex", opt_dir)?.join(real.strip_prefix(bundle).unwrap_or(&real))
        }
        None => stage(&real, Path::new("bin").join(product.command), opt_dir)?,
    }])
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 4];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start.is_ascii() && start != *b"\x7fELF"
}

fn native_of(product: Product, package: &Path) -> Option<PathBuf> {
    let system = if cfg!(target_os = "macos") { "darwin" } else { "linux" };
    let processor = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    let folder = dependency(package, &format!("{}-{system}-{processor}", product.package))?;
    let targets = fs::read_dir(folder.join("vendor")).into_iter().flatten().flatten();
    let places = targets.map(|target| target.path().join("bin")).chain([folder]);
    places.map(|place| place.join(product.command)).find(|path| is_executable(path))
}

/// The folder in which Node.js would find the package `name`.
fn dependency(package: &Path, name: &str) -> Option<PathBuf> {
    package
        .ancestors()
        .find_map(|folder| folder.join("node_modules").join(name).canonicalize().ok())
}

fn stage_package(
    name: &str,
    folder: &Path,
    opt_dir: &OptDir,
    staged: &mut BTreeSet<String>,
) -> Result<(), Halt> {
    if !staged.insert(name.into()) {
        return Ok(());
    }
    opt_dir.add(folder, Path::new("node_modules").join(name))?;
    let manifest = fs::read(folder.join("package.json")).unwrap_or_default();
    let manifest: Value = serde_json::from_slice(&manifest).unwrap_or_default();
    for needed in manifest["dependencies"].as_object().into_iter().flat_map(|all| all.keys()) {
        if let Some(found) = dependency(folder, needed) {
            stage_package(needed, &found, opt_dir, staged)?;
        }
    }
    Ok(())
}

/// Takes the Node.js beside `program` or on `PATH`, with the libraries that it brings along.
fn stage_node(program: &Path, opt_dir: &OptDir) -> Result<PathBuf, Halt> {
    let output = |command: &mut Command| {
        let output = command.env_clear().env("PATH", "/usr/bin:/bin").output().ok()?;
        String::from_utf8(output.stdout).ok()
    };
    let is_new = |node: &PathBuf| {
        output(Command::new(node).arg("--version"))
            .is_some_and(|output| numbers(&output)[..] >= MIN_NODE[..])
    };
    let candidates = [program.with_file_name("node")].into_iter().chain(on_path("node".as_ref()));
    let node =
        candidates.filter_map(|node| node.canonicalize().ok()).find(is_new).ok_or_else(|| {
            let (program, [major, minor]) = (program.display(), MIN_NODE);
            let detail =
                format!("{program} needs Node.js {major}.{minor} or later, beside it or on PATH");
            Halt::new(Status::Crashed, detail)
        })?;
    let libraries = output(Command::new("ldd").arg(&node)).unwrap_or_default();
    for line in libraries.lines() {
        let library = line.split_once(" => ").and_then(|(_, rest)| rest.rsplit_once(" ("));
        let library = library.map(|(path, _)| Path::new(path));
        let is_own = |path: &&Path| node.parent().is_some_and(|folder| path.starts_with(folder));
        if let Some(library) = library.filter(is_own) {
            opt_dir.add(
                library,
                Path::new("node/lib").join(library.file_name().unwrap_or_default()),
            )?;
        }
    }
    stage(&node, "node/bin/node", opt_dir)
}
