use std::path::Path;

use playlab_eval_suite::Study;
use proptest::prelude::*;

use crate::toy::*;

fn fault(text: &str) -> Option<String> {
    Study::parse(text, Path::new("study.toml"), STAGES).err().map(|error| error.to_string())
}

#[test]
fn a_mistake_is_named_with_its_line_and_its_mend() {
    let mistakes = [
        ("seed", "sead", r#"3: unknown key "sead"; did you mean "seed"?"#),
        ("seed = 7", "soill = 'x'", r#"3: unknown key "soill"; did you mean "soil"?"#),
        ("seed = 7", "seed = -7", "3: seed: found integer -7; write a whole number that is not"),
        ("stage =", "stag =", r#"2: unknown key "stag"; did you mean "stage"?"#),
        (
            "stage = \"garden",
            "stage = \"gardn",
            r#"2: unknown stage "gardn"; did you mean "garden"?"#,
        ),
        ("[play]", "[plays]", r#"5: unknown key "plays"; did you mean "play"?"#),
        ("sessions", "session", r#"6: unknown key "session"; did you mean "sessions"?"#),
        ("\"1m\"", "\"1 fortnight\"", r#"7: length = "1 fortnight" is not a duration"#),
        ("\"1m\"", "60", "7: length = 60 is not a duration"),
        ("\"1m\"", "\"0s\"", "7: length must be more than zero"),
        ("\"1m\"", "\"1m\"\nwarning = \"5m\"", "8: warning must be shorter than the length of 1m"),
        ("\"sprint\"", "\n\"sprnt\"", r#"11: unknown goal "sprnt"; did you mean "sprint"?"#),
        ("\"sprint\"", "\"plants\"", r#"10: goals lists "plants" twice"#),
        ("agents = 6", "agents = 0", "15: agents must be a whole number from 1 to"),
        ("agents = 6", "", "13: agents is missing; add a line such as agents = 13"),
        ("agent = { kind = \"gardener\" }", "", "13: agent is missing"),
        ("\"fresh\"", "\"Played\"", r#"19: two arms are named "played"; rename one"#),
        ("\"gardener\"", "\"gardner\"", r#"16: unknown kind "gardner"; did you mean "gardener"?"#),
        ("\"gardener\"", "\"codex\"", r#"16: an agent of kind "codex" needs model"#),
        (
            "\"gardener\"",
            "\"api\", modle = \"m\"",
            r#"16: unknown key "modle"; did you mean "model"?"#,
        ),
        (
            "\"gardener\"",
            "\"gardener\", model = \"m\"",
            "16: an agent of kind \"gardener\" has no settings",
        ),
        ("seed = 7", "budget = { usd = -1 }", "3: usd: -1 is no amount of dollars"),
        ("seed = 7", "template = \"nowhere\"", "3: cannot read ./nowhere"),
        ("seed = 7", "briefing.prompt = \"{gaol}\"", "3: unknown placeholder {gaol}"),
        ("seed = 7", "seed = ", "3: this line is not TOML"),
        ("seed = 7", "seed\u{a0}= 7", "3: this line is not TOML: it has a no-break space"),
        ("\"1m\"", "“1m”", "7: this line is not TOML: it has curly quotes"),
    ];
    for (right, wrong, expected) in mistakes {
        let found = fault(&STUDY.replacen(right, wrong, 1)).unwrap_or_default();
        assert!(found.starts_with(&format!("study.toml:{expected}")), "{wrong}: {found}");
    }
}

#[test]
fn a_mistake_in_an_edit_is_named_too() {
    let ablation = "[[ablation]]\nname = 'a'\nfrom.arm = 'played'\n";
    let mistakes = [
        (format!("{ablation}erase = '('"), "26: erase is not a regular expression"),
        (ablation.to_owned(), "23: erase is missing"),
        (format!("{ablation}add = 'x'\nadd_to = '../x'"), "27: \"../x\" cannot name a file"),
        (format!("{ablation}add = 'x'\nfrom.best = 'plant'"), "27: unknown goal \"plant\""),
        (
            format!("{ablation}add = 'x'\nfrom.agent = 7"),
            "27: agent must be a whole number from 1 to 6",
        ),
        ("[[curve]]\narm = 'fresh'\nafter = [1]".into(), "25: arm \"fresh\" has no session 1"),
        ("notes_from.arm = 'fresh'".into(), "23: unknown arm \"fresh\""),
    ];
    for (addition, expected) in mistakes {
        let found = fault(&format!("{STUDY}{addition}")).unwrap_or_default();
        assert!(found.starts_with(&format!("study.toml:{expected}")), "{addition}: {found}");
    }
}

#[test]
fn a_study_needs_an_arm_and_a_cap_needs_a_price() {
    assert!(fault(STUDY.split("[[arm]]").next().unwrap()).unwrap().contains("arm is missing"));
    let capped = STUDY.replace("\"gardener\"", "\"api\", model = \"m\"") + "[budget]\nusd = 5";
    assert!(fault(&capped).unwrap().starts_with("study.toml:16: the price of \"m\" is unknown"));
    assert_eq!(fault(&(capped + "\n[prices.m]\ninput = 1\noutput = 2.5")), None);
}

#[test]
fn a_file_from_windows_gives_the_same_design() {
    let (lab, text) = (Lab::new(), format!("\u{feff}{}", STUDY.replace('\n', "\r\n")));
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        let path = lab.0.path().join("study.toml");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Study::read(&path, STAGES).unwrap().design(), lab.study(STUDY).design());
    }
}

proptest! {
    #[test]
    fn every_fault_in_a_mangled_file_has_a_line(
        from in 0..STUDY.len(), length in 0..12_usize, junk in "[\\[\\]\"=.{}a-z0-9é\n -]{0,6}",
    ) {
        let text = [&STUDY[..from], &junk, &STUDY[(from + length).min(STUDY.len())..]].concat();
        if let Err(error) = Study::parse(&text, Path::new("study.toml"), STAGES) {
            prop_assert!(error.line.is_some_and(|line| line <= text.lines().count() + 1));
        }
    }
}
