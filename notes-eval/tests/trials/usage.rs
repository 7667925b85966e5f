use playlab_memory_store::{Assistant, NoteSet, Snapshot};
use playlab_notes_eval::audit::{Audit, Settings, UsageStatus};
use playlab_notes_eval::{Outcome, Trial};

use crate::{bounded, has, luck};

#[test]
fn each_named_command_path_and_skill_is_described_with_its_counts() {
    let text = "- Test with `pnpm test`, not `npm test`.\n- Read `docs/style.md` first.\n\
                - Look at `git status` often.\n- Never run `git push --force`.\n- Be brief.\n";
    let mut files = Snapshot::default();
    files.insert("CLAUDE.md", text).unwrap();
    for name in ["release", "triage"] {
        let skill = format!("---\nname: {name}\ndescription: For a {name}.\n---\n");
        files.insert(&format!(".claude/skills/{name}/SKILL.md"), skill).unwrap();
    }
    let agent = |trial: &Trial| {
        let test = if has(trial, "pnpm") { "pnpm test -- a" } else { "npm test" };
        let mut actions = vec![test.into(), "cd src && git status".into()];
        actions.extend(has(trial, "name: release").then(|| "Skill release".into()));
        Outcome::from(luck(trial) < 0.5).with_actions(actions)
    };
    let notes = NoteSet::for_assistant(files, Assistant::ClaudeCode);
    let audit = Audit::new(notes, ["fix"], &Settings::default()).unwrap();
    let usage = audit.run(&agent, &bounded(61), |_| {}).unwrap().usage;
    let expected = [
        ("release", UsageStatus::Opened),
        ("triage", UsageStatus::NeverOpened),
        ("pnpm test", UsageStatus::Followed),
        ("npm test", UsageStatus::Followed),
        ("docs/style.md", UsageStatus::Ignored),
        ("git status", UsageStatus::DoneAnyway),
        ("git push --force", UsageStatus::DoneAnyway),
    ];
    assert_eq!(
        Vec::from_iter(usage.iter().map(|usage| (usage.subject.as_str(), usage.status))),
        expected
    );
    let (with, without) = (usage[2].with, usage[2].without);
    assert_eq!((with.used, without.used, with.trials + without.trials), (with.trials, 0, 60));
}
