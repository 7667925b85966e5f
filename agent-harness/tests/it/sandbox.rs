use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::Duration;

use playlab_agent_harness::{Halt, Sandbox, SandboxCommand, SandboxOutput, Status, Template};
use tempfile::TempDir;

/// A workspace whose path would give the study away.
fn workspace() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("secret-study/arm-played/ada");
    Template::standard().install(&path).unwrap();
    (folder, path)
}

fn attempt(
    path: &Path,
    line: &str,
    adjust: impl FnOnce(&mut SandboxCommand),
) -> Result<SandboxOutput, Halt> {
    let mut command = SandboxCommand::shell(path, line);
    command.timeout = Some(Duration::from_secs(60));
    adjust(&mut command);
    Sandbox::find().unwrap().run(&command)
}

fn run(path: &Path, line: &str) -> String {
    let finished = attempt(path, line, |_| {}).unwrap();
    assert_eq!(finished.code, Some(0), "{finished:?}");
    finished.stdout
}

fn inside(line: &str) -> String {
    run(&workspace().1, line)
}

fn passed_limit(line: &str, adjust: impl FnOnce(&mut SandboxCommand)) -> String {
    let halt = attempt(&workspace().1, line, adjust).unwrap_err();
    assert_eq!(halt.status, Status::OverLimit, "{halt}");
    halt.detail
}

/// Whether any process of this machine has `word` among its arguments.
pub fn is_running(word: &str) -> bool {
    let arguments = |entry: fs::DirEntry| fs::read(entry.path().join("cmdline")).ok();
    let mut all = fs::read_dir("/proc").unwrap().flatten().filter_map(arguments);
    all.any(|line| String::from_utf8_lossy(&line).contains(word))
}

#[test]
fn ordinary_tools_work() {
    let line = "curl --version >/dev/null && python3 -c 'print(6 * 7)' | awk '{print $1}' >/dev/stdout; whoami; pwd";
    assert_eq!(inside(line), "42\nuser\n/workspace\n");
}

#[test]
fn both_streams_and_the_exit_code_come_back() {
    let finished = attempt(&workspace().1, "echo $WORD; echo b >&2; exit 7", |command| {
        command.env.insert("WORD".into(), "a".into());
    });
    let SandboxOutput { code, stdout, stderr, .. } = finished.unwrap();
    assert_eq!((code, stdout.as_str(), stderr.as_str()), (Some(7), "a\n", "b\n"));
}

#[test]
fn mounts_and_sockets_name_no_study() {
    let (folder, path) = workspace();
    let given = folder.path().join("secret-study/tool.txt");
    fs::write(&given, "given").unwrap();
    let line = "cat /opt/files/tool.txt /proc/self/mountinfo /proc/1/mountinfo /proc/net/unix";
    let seen = attempt(&path, line, |command| command.files.push(given)).unwrap().stdout;
    assert!(seen.starts_with("given") && seen.contains(" /workspace "), "{seen}");
    for word in ["secret", "played", "playlab"] {
        assert!(!seen.contains(word), "{word} in {seen}");
    }
}

#[test]
fn no_variable_of_the_host_gets_in() {
    assert!(std::env::var("CARGO_PKG_NAME").is_ok());
    let seen = inside("cat /proc/[0-9]*/environ | tr '\\0' '\\n' | cut -d= -f1 | sort -u");
    let names: Vec<&str> = seen.lines().filter(|name| !["_", "SHLVL"].contains(name)).collect();
    assert_eq!(names, ["HOME", "LANG", "PATH", "PWD", "SHELL", "TERM", "TMPDIR", "USER"]);
}

#[test]
fn the_first_process_shows_no_arguments_of_the_sandbox() {
    let seen = inside("cat /proc/1/cmdline");
    assert!(
        seen.starts_with("init\0") && !seen.contains("bind") && !seen.contains("/tmp"),
        "{seen}"
    );
}

#[test]
fn open_descriptors_name_no_file() {
    let seen = inside("for fd in /proc/[0-9]*/fd/*; do readlink $fd; done; true");
    assert!(seen.contains("pipe:"));
    assert!(seen.lines().all(|target| !target.starts_with('/')), "{seen}");
}

#[test]
fn the_host_name_and_all_privileges_are_gone() {
    let seen = inside(
        "uname -n; id -u; id -g; awk '/^Cap(Eff|Prm|Bnd)/ {print $2 + 0}' /proc/self/status",
    );
    assert_eq!(seen, "localhost\n1000\n1000\n0\n0\n0\n");
}

#[test]
fn the_source_the_binary_and_other_runs_are_out_of_sight() {
    let (_other, other) = workspace();
    let program = std::env::current_exe().unwrap();
    for path in [Path::new(env!("CARGO_MANIFEST_DIR")), &program, &other] {
        inside(&format!("test ! -e '{}'", path.display()));
    }
    assert_eq!(inside("ls -A /tmp ~ /opt | grep -v : | xargs; ls /home"), "\nuser\n");
}

#[test]
fn a_server_on_the_host_is_out_of_reach() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let line = format!(
        "curl -sm 5 {}; echo $?; tail -n +3 /proc/net/dev | cut -d: -f1 | grep -c eth; true",
        server.local_addr().unwrap()
    );
    assert_eq!(inside(&line), "7\n0\n");
}

#[test]
fn only_the_workspace_home_and_temporary_folders_are_writable() {
    let line = "for at in / /etc /usr/bin /opt /dev /dev/shm /tmp ~ .; do touch $at/x 2>&- && echo $at; done";
    assert_eq!(inside(line), "/dev/shm\n/tmp\n/home/user\n.\n");
}

#[test]
fn the_persona_cannot_be_changed() {
    let (_folder, path) = workspace();
    let before = fs::read_to_string(path.join("SOUL.md")).unwrap();
    let line = "chmod +w SOUL.md; echo x >>SOUL.md; rm -f SOUL.md; mv SOUL.md y; echo x >z; mv z SOUL.md; cat SOUL.md";
    assert_eq!(run(&path, line), before);
    assert_eq!(fs::read_to_string(path.join("SOUL.md")).unwrap(), before);
}

#[test]
fn an_agent_without_a_persona_cannot_write_itself_one() {
    let (_folder, path) = workspace();
    fs::remove_file(path.join("SOUL.md")).unwrap();
    run(&path, "echo bold >SOUL.md");
    assert!(!path.join("SOUL.md").exists());
}

#[test]
fn changes_to_the_workspace_come_back() {
    let (_folder, path) = workspace();
    run(&path, "mkdir -p a/b c; echo 1 >a/b/f; echo 2 >g; echo 'echo 3' >run; chmod +x run");
    run(
        &path,
        "rm -r a g SEMANTIC*; echo 4 >a; mkdir g; ln -s ../a g/link; echo 5 >c/h; chmod 0 c/h c",
    );
    assert_eq!(
        run(&path, "./run; cat a g/link c/h; ls | xargs"),
        "3\n4\n4\n5\nEPISODIC_MEMORY.jsonl SOUL.md a c g run\n"
    );
}

#[test]
fn pipes_and_links_that_lead_out_do_not_come_back() {
    let (_folder, path) = workspace();
    run(
        &path,
        "rm SEM* EPI*; ln -s /etc/passwd SEMANTIC_MEMORY.md; mkfifo EPISODIC_MEMORY.jsonl; ln -s .. up; ln -s . here; ln -s here/.. out",
    );
    let mut left: Vec<_> =
        fs::read_dir(path).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, ["SOUL.md", "here"]);
}

#[test]
fn nothing_is_read_or_written_through_a_link_of_the_user() {
    let (folder, path) = workspace();
    let outside = folder.path().join("outside");
    fs::create_dir(&outside).unwrap();
    fs::write(outside.join("f"), "private").unwrap();
    for name in ["kept", "folder"] {
        symlink(&outside, path.join(name)).unwrap();
    }
    symlink(outside.join("f"), path.join("file")).unwrap();
    run(&path, "test ! -e kept && echo x >file && mkdir folder && echo x >folder/f");
    assert_eq!(fs::read_to_string(outside.join("f")).unwrap(), "private");
    assert!(path.join("kept").is_symlink());
}

#[test]
fn a_detached_process_ends_with_the_command() {
    let mark = format!("600.{}1", std::process::id());
    inside(&format!("setsid nohup sleep {mark} >/dev/null 2>&1 & sleep 0.2; kill -0 $!"));
    assert!(!is_running(&mark));
}

#[test]
fn a_command_that_hangs_runs_out_of_time() {
    let finished = attempt(&workspace().1, "sleep 600", |command| {
        command.timeout = Some(Duration::from_millis(200))
    });
    assert_eq!(finished.unwrap().code, None);
}

#[test]
fn too_much_memory_ends_a_command() {
    let line = "python3 -c 'import time; held = b\"x\" * (100 << 20); time.sleep(600)'";
    assert!(passed_limit(line, |command| command.limits.memory_mb = 50).contains("memory_mb = 50"));
}

#[test]
fn temporary_files_count_against_the_memory_limit() {
    let line = "head -c 30M /dev/zero >/dev/shm/x; sleep 600";
    assert!(
        passed_limit(line, |command| command.limits.memory_mb = 20).contains("temporary files")
    );
}

#[test]
fn too_many_processes_end_a_command() {
    let line = "for _ in $(seq 25); do sleep 600 & done; wait";
    assert!(passed_limit(line, |command| command.limits.processes = 20).contains("processes = 20"));
}

#[test]
fn too_much_output_ends_a_command() {
    assert!(passed_limit("yes", |command| command.limits.output_mb = 1).contains("output_mb = 1"));
}

#[test]
fn an_overgrown_workspace_is_not_kept() {
    let (_folder, path) = workspace();
    let line = "head -c 100M /dev/zero >big; true";
    let halt = attempt(&path, line, |command| command.limits.workspace_mb = 1).unwrap_err();
    assert!(halt.detail.contains("workspace_mb = 1"), "{halt}");
    assert!(!path.join("big").exists());
}

#[test]
fn folders_nested_past_the_longest_path_do_not_cost_the_notes() {
    let (_folder, path) = workspace();
    let nest = "import os\nfor _ in range(100): os.mkdir('x' * 200); os.chdir('x' * 200)";
    run(&path, &format!("python3 -c \"{nest}\"; echo kept >note"));
    assert!(path.join("note").exists());
}

#[test]
fn what_lies_too_deep_or_has_too_long_a_path_does_not_come_back() {
    let (_folder, path) = workspace();
    let (deep, long) = ("d/".repeat(64), format!("{:x<199}/", "").repeat(10) + &"x".repeat(48));
    run(&path, &format!("mkdir -p {deep}d {long}; touch {deep}f {long}y"));
    let names = [format!("{deep}f"), format!("{deep}d"), long.clone(), format!("{long}y")];
    assert_eq!(names.map(|name| path.join(name).exists()), [true, false, true, false]);
}
