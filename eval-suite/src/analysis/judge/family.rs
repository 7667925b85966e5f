//! Which maker's family a model belongs to.

/// Each family, and how the names of its models start.
pub(super) const FAMILIES: [(&str, &[&str]); 9] = [
    ("anthropic", &["claude", "opus", "sonnet", "haiku"]),
    ("openai", &["gpt", "chatgpt", "codex", "o1", "o3", "o4"]),
    ("moonshot", &["kimi"]),
    ("google", &["gemini", "gemma"]),
    ("meta", &["llama"]),
    ("alibaba", &["qwen"]),
    ("deepseek", &["deepseek"]),
    ("mistral", &["mistral", "mixtral", "devstral"]),
    ("xai", &["grok"]),
];

/// A model that fits no known family is a family of its own.
pub(super) fn family_of(model: &str) -> String {
    let model = model.to_lowercase();
    // A server may put its own words in front, as in `us.anthropic.claude-…` or `openai/gpt-…`.
    let fits = |start: &&str| model.split(['/', '.', ':', '-']).any(|word| word.starts_with(start));
    let known = FAMILIES.iter().find(|(_, starts)| starts.iter().any(fits));
    known.map_or(model.clone(), |(family, _)| (*family).into())
}
