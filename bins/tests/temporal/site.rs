//! Servers on loopback, and the folder in which a test's commands run.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use playlab_agent_harness::testing::ScriptedModel;

pub const PLAYLAB: &str = env!("CARGO_BIN_EXE_playlab");
pub const WORKER: &str = env!("CARGO_BIN_EXE_playlab-worker");
const S3_PARTS: [&str; 4] = ["master", "volume", "filer", "s3"];
const TOOLS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../.tools/temporal/bin");

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(180), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Below the ports that the system hands out, so that it is still free when a server restarts.
pub fn free_port() -> u32 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next =
        || 20_000 + (std::process::id() * 200 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 12_000;
    let is_free = |port: &u32| TcpListener::bind(format!("127.0.0.1:{port}")).is_ok();
    std::iter::repeat_with(next).find(is_free).unwrap()
}

/// Killed when dropped.
pub struct Process {
    child: Child,
    log: PathBuf,
}

impl Process {
    pub fn said(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into()
    }

    #[track_caller]
    pub fn says(&self, words: &str) {
        wait_until(words, || self.said().contains(words));
    }

    pub fn signal(&self, name: &str) {
        let sent = Command::new("kill").args(["-s", name, &self.child.id().to_string()]).status();
        assert!(sent.unwrap().success());
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }

    #[track_caller]
    pub fn ends(&mut self, code: i32) -> String {
        wait_until("a process to end", || self.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{}", self.said());
        self.said()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let said = self.said();
            eprintln!(
                "{:?}:\n{}",
                self.log,
                &said[said.ceil_char_boundary(said.len().saturating_sub(1500))..]
            );
        }
    }
}

pub struct Site {
    pub temporal: Option<Process>,
    pub s3: Option<Process>,
    pub address: String,
    /// A folder, until [`start_s3`](Self::start_s3).
    pub store: String,
    s3_ports: [u32; 8],
    folder: tempfile::TempDir,
}

impl Site {
    pub fn new() -> Self {
        let (folder, s3_ports) = (tempfile::tempdir().unwrap(), [(); 8].map(|()| free_port()));
        let store = folder.path().join("store").to_str().unwrap().into();
        let address = format!("127.0.0.1:{}", free_port());
        let mut site = Self { temporal: None, s3: None, address, store, s3_ports, folder };
        for name in ["tmp", "home", "servers"] {
            fs::create_dir(site.path(name)).unwrap();
        }
        site.start_temporal();
        site
    }

    pub fn start_temporal(&mut self) {
        let port = self.address.rsplit(':').next().unwrap();
        let line = format!(
            "server start-dev --ip 127.0.0.1 --port {port} --headless --db-filename temporal.db"
        );
        self.temporal = Some(self.start(&mut self.tool("temporal", &line)));
        let mut probe = self.temporal_command("operator namespace describe --namespace default");
        wait_until("Temporal", || probe.output().unwrap().status.success());
    }

    pub fn start_s3(&mut self) {
        let ports = S3_PARTS.iter().zip(self.s3_ports.chunks(2));
        let ports: String = ports
            .map(|(part, it)| format!(" -{part}.port={} -{part}.port.grpc={}", it[0], it[1]))
            .collect();
        let line = "server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none \
                    -master.volumeSizeLimitMB=64 -volume.max=40 -volume.minFreeSpace=0 -s3 -s3.port.iceberg=0 \
                    -filer.localSocket=filer.sock -s3.localSocket=s3.sock";
        self.s3 = Some(self.start(&mut self.tool("weed", &(line.to_owned() + &ports))));
        wait_until("S3", || std::net::TcpStream::connect(self.s3_address()).is_ok());
        if !self.store.starts_with("s3:") {
            let [master, grpc, ..] = self.s3_ports;
            let mut shell = self.tool("weed", &format!("shell -master=127.0.0.1:{master}.{grpc}"));
            self.write("servers/script", "s3.bucket.create -name studies\n");
            shell.stdin(File::open(self.path("servers/script")).unwrap());
            assert!(ends(0, &mut shell).contains("created bucket"));
            self.store = "s3://studies/team".into();
        }
    }

    fn s3_address(&self) -> String {
        format!("127.0.0.1:{}", self.s3_ports[6])
    }

    fn tool(&self, name: &str, line: &str) -> Command {
        let program = Path::new(TOOLS).join(name);
        assert!(program.exists(), "run scripts/install-temporal first");
        let mut command = self.command(program.to_str().unwrap(), line);
        command.current_dir(self.path("servers"));
        command
    }

    pub fn temporal_command(&self, line: &str) -> Command {
        self.tool("temporal", &format!("{line} --address {}", self.address))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Runs in `home`, with no model key.
    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).current_dir(self.path("home")).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap()).env("SITE", self.path(""));
        command.env("TMPDIR", self.path("tmp")).env("HOME", self.path("tmp")).stdin(Stdio::null());
        command.env("AWS_ACCESS_KEY_ID", "playlab").env("AWS_SECRET_ACCESS_KEY", "dummy-secret");
        command.env("AWS_ENDPOINT_URL", format!("http://{}", self.s3_address()));
        command
    }

    pub fn here(&self, line: &str) -> Command {
        let mut command = self.command(PLAYLAB, line);
        command.env(ScriptedModel::KEY_ENV, ScriptedModel::KEY);
        command
    }

    pub fn on_workers(&self, line: &str) -> Command {
        let (address, store) = (&self.address, &self.store);
        self.command(
            PLAYLAB,
            &format!("{line} --temporal {address} --store {store} --lost-after 6s"),
        )
    }

    pub fn playlab_worker(&self, line: &str) -> Command {
        let mut command = self.command(WORKER, &format!("{line} --temporal {}", self.address));
        command.env(ScriptedModel::KEY_ENV, ScriptedModel::KEY);
        command
    }

    /// It runs in a folder of its own, where none of the study's files are.
    pub fn worker_command(&self, name: &str, slots: usize) -> Command {
        fs::create_dir_all(self.path(name)).unwrap();
        let mut command = self
            .playlab_worker(&format!("jobs --store {} --slots {slots} --folder files", self.store));
        command.current_dir(self.path(name)).env("WORKER", name);
        command
    }

    pub fn worker(&self, name: &str, slots: usize) -> Process {
        let worker = self.start(&mut self.worker_command(name, slots));
        worker.says("takes jobs");
        worker
    }

    pub fn start(&self, command: &mut Command) -> Process {
        let (file, log) =
            tempfile::NamedTempFile::new_in(self.path("servers")).unwrap().keep().unwrap();
        Process {
            child: command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap(),
            log,
        }
    }

    /// Whether the text has reached Temporal's database, which stores payloads as they come.
    pub fn temporal_has_seen(&self, text: &str) -> bool {
        let mut grep = self.command("grep", "-r -q -F --include temporal.db*");
        grep.arg(text).arg(self.path("servers")).status().unwrap().success()
    }
}

impl Drop for Site {
    /// SeaweedFS puts these in /tmp, whatever it is told.
    fn drop(&mut self) {
        for (part, ports) in S3_PARTS.iter().zip(self.s3_ports.chunks(2)) {
            let _ = fs::remove_file(format!("/tmp/seaweedfs-{part}-grpc-{}.sock", ports[1]));
        }
    }
}

/// Gives stdout after a success, and otherwise stderr.
#[track_caller]
pub fn ends(code: i32, command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(if code == 0 { output.stdout } else { output.stderr }).unwrap()
}
