//! An assistant's own log is refused, or becomes a transcript that reads back the same.

use playlab_agent_harness::{AssistantLog, read_transcript};

use super::file_with;

const CLAUDE: &str = r#"{"type":"user","timestamp":"2026-01-01T00:00:00Z","message":{"content":"Begin"}}
{"type":"assistant","timestamp":"2026-01-01T00:00:02Z","message":{"model":"m","content":[{"type":"thinking","thinking":"Hm."},{"type":"tool_use","id":"1","name":"Bash","input":{"command":"ls"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","content":"a"}]}}
"#;
const CODEX: &str = r#"{"type":"turn_context","payload":{"model":"m"}}
{"type":"response_item","timestamp":"2026-01-01T00:00:00Z","payload":{"type":"function_call","call_id":"1","name":"exec_command","arguments":"{\"cmd\":\"ls\"}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"a"}}
{"type":"response_item","payload":{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}}
"#;
const OURS: &str = r#"{"seconds":0.0,"type":"start","version":1,"agent":"Ada","prompt":""}
{"seconds":1.5,"tick":90,"type":"tool_call","id":"1","tool":"shell","input":{"command":"ls"}}
{"seconds":2.0,"type":"end","status":"ok","detail":""}
"#;

pub fn seeds() -> Vec<Vec<u8>> {
    super::texts(&[CLAUDE, CODEX, OURS])
}

pub fn check(input: &[u8]) -> bool {
    let file = file_with(input);
    let is_ours = read_transcript(file.path()).is_ok();
    let Ok(log) = AssistantLog::read(file.path()) else { return is_ours };
    assert!(log.entries.is_sorted_by(|a, b| a.seconds <= b.seconds));
    let mut written = Vec::new();
    log.write_transcript(&mut written).unwrap();
    assert_eq!(read_transcript(file_with(&written).path()).unwrap(), log.entries);
    true
}
