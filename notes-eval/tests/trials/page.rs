use std::fs;

use playlab_notes_eval::prune::Pruning;
use playlab_notes_eval::{Folder, Outcome, Trial};

use crate::{NOTES, agent, audit_of, stored};

#[test]
fn a_page_reloads_only_while_the_run_goes_on_and_keeps_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let page = || fs::read_to_string(folder.path().join(Folder::PAGE)).unwrap();
    let agent = |trial: &Trial| {
        assert!(page().contains("http-equiv=\"refresh\"") || trial.number < 20);
        Outcome::from(agent(trial)).with_transcript(format!("</pre><script>{}", agent(trial)))
    };
    let audit = audit_of(&format!("{NOTES}- Mind <script>alert(1)</script> tags.\n"));
    audit.run(&agent, &stored(200, folder.path()), |_| {}).unwrap();
    let audited = page();
    Pruning::new(audit, 10.0).unwrap().run(&agent, &stored(600, folder.path()), |_| {}).unwrap();
    for page in [audited, page()] {
        assert!(!page.contains("<script") && !page.contains("http-equiv=\"refresh\""));
        for part in
            ["Mind &lt;script&gt;", "&lt;script&gt;true", "&lt;script&gt;false", "Notes by tasks"]
        {
            assert!(page.contains(part), "{part}");
        }
    }
}

#[test]
fn a_page_shows_30_notes_in_its_grid_and_both_ends_of_a_transcript() {
    let folder = tempfile::tempdir().unwrap();
    let more =
        String::from_iter((0..30).map(|at| format!("- {}\n", playlab_runner::seed::digest(&at))));
    let agent = |trial: &Trial| Outcome::from(agent(trial)).with_transcript("é".repeat(8005));
    audit_of(&format!("{NOTES}{more}")).run(&agent, &stored(100, folder.path()), |_| {}).unwrap();
    let page = fs::read_to_string(folder.path().join(Folder::PAGE)).unwrap();
    assert!(page.contains("Not shown are 5 notes") && page.contains("[10 bytes are left out"));
}
