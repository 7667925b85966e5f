//! What is wrong at the start is named at the start.

use std::net::TcpListener;

use crate::site::{PLAYLAB, Site, WORKER, ends, free_port};

#[test]
fn a_wrong_server_namespace_or_store_is_named_and_nothing_is_created() {
    let mut site = Site::new();
    let (real, closed) = (site.address.clone(), format!("127.0.0.1:{}", free_port()));
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let silent = silent.local_addr().unwrap().to_string();
    let refuses = |site: &Site, code, flags: &str, (name, value): (&str, &str), words: &[&str]| {
        for (program, line) in [(PLAYLAB, "demo --out out"), (WORKER, "jobs --folder out")] {
            let mut command = site.command(program, &format!("{line} --temporal {flags}"));
            let error = ends(
                code,
                if value.is_empty() { command.env_remove(name) } else { command.env(name, value) },
            );
            assert!(words.iter().all(|word| error.contains(word)), "{flags}: {error}");
            assert!(!site.path("home/out").exists());
        }
    };
    let usual = ("UNSET", "");
    refuses(&site, 1, &format!("{closed} --store s"), usual, &[&closed, "refused"]);
    refuses(&site, 1, &format!("{silent} --store s"), usual, &[&silent, "no answer"]);
    refuses(&site, 2, "127.0.0.1:port --store s", usual, &["not an address"]);
    refuses(
        &site,
        2,
        &format!("{real} --store s --namespace nope"),
        usual,
        &["no namespace \"nope\""],
    );
    refuses(&site, 2, &format!("{real} --store s --api-key-env UNSET"), usual, &["is not set"]);
    refuses(&site, 2, &format!("{real} --store s --tls-ca no.pem"), usual, &["no.pem"]);
    refuses(&site, 1, &format!("{real} --store s --tls"), usual, &[&real]);
    refuses(&site, 1, &format!("{real} --store no/such"), usual, &["the store no/such"]);
    refuses(&site, 2, &format!("{real} --store ftp://x"), usual, &["no kind of store"]);

    let bucket = format!("{real} --store s3://studies");
    refuses(&site, 1, &bucket, usual, &["s3://studies", "refused"]);
    site.start_s3();
    refuses(&site, 1, &format!("{bucket}-typo"), usual, &["no such bucket"]);
    refuses(&site, 1, &bucket, ("AWS_SECRET_ACCESS_KEY", "wrong"), &["access is denied"]);

    site.write("home/mine/a.txt", "");
    let error = ends(2, &mut site.playlab_worker("jobs --store s --folder mine"));
    assert!(error.contains("mine is in the way"), "{error}");
}

#[test]
fn every_help_of_the_worker_has_an_example() {
    let schedule =
        ["set", "list", "pause", "resume", "trigger", "delete"].map(|it| format!("schedule {it}"));
    for line in schedule.iter().map(String::as_str).chain(["", "jobs", "lab", "schedule"]) {
        let mut command = std::process::Command::new(WORKER);
        assert!(ends(0, command.args(line.split_whitespace()).arg("--help")).contains("\nExample"));
    }
}
