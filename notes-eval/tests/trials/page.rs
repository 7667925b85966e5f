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
