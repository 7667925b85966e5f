//! Keeps tokens, keys and this machine's paths out of what is published.

use std::borrow::Cow;
use std::env;
use std::path::{Path, PathBuf};

use maud::html;
use regex::Regex;

/// Bearer tokens, the keys of well-known services, and the 32 hex digits of a world's token.
const SECRETS: &str = concat!(
    r"(?-u:\b)(?:Bearer [A-Za-z0-9._~+/=-]{16,}|sk-[A-Za-z0-9_-]{16,}|AIza[A-Za-z0-9_-]{30,}",
    r"|(?:gh[pousr]|github_pat|hf)_[A-Za-z0-9_]{20,}|AKIA[A-Z0-9]{16}|[0-9a-f]{32}(?-u:\b))",
);
const PERSONAL_FOLDERS: &str = r"/(?:home|Users)/[A-Za-z0-9._-]+|/root";
/// What cannot come before an absolute path: the rest of a relative one, or the start of a tag.
const BEFORE_A_PATH: &str = r"(^|[^A-Za-z0-9_.<-])";

/// Replaces secrets by `[secret]`, and the private start of a path by `[path]`.
pub struct Redactor {
    secrets: Regex,
    paths: Regex,
}

impl Redactor {
    /// Hides these folders and those above them, the home folders and the jobs' workspaces.
    pub fn new(folders: impl IntoIterator<Item = PathBuf>) -> Result<Self, regex::Error> {
        let folders: Vec<PathBuf> = folders.into_iter().chain(env::home_dir()).collect();
        // `/tmp` or `/srv` alone gives nothing away, and is common in what agents write.
        let is_private = |path: &&Path| path.components().count() > 2;
        let above = folders.iter().flat_map(|folder| folder.ancestors().filter(is_private));
        let own = folders.iter().map(PathBuf::as_path).filter(|it| it.parent().is_some());
        let known = above.chain(own).filter(|path| path.is_absolute());
        let known = known.map(|path| path.display().to_string());
        let mut known: Vec<String> = known.flat_map(|it| [html!((it)).into_string(), it]).collect();
        known.sort_by_key(|path| std::cmp::Reverse(path.len()));

        let workspaces = regex::escape(&env::temp_dir().join("playlab-").to_string_lossy());
        let mut patterns = vec![workspaces + "[0-9a-f]{16}"];
        patterns.extend(known.iter().map(|path| regex::escape(path)));
        patterns.push(PERSONAL_FOLDERS.into());
        let paths = format!(r"{BEFORE_A_PATH}(?:{})(?-u:\b{{end-half}})", patterns.join("|"));
        Ok(Self { secrets: Regex::new(SECRETS)?, paths: Regex::new(&paths)? })
    }

    /// For plain text or HTML.
    pub fn redact<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.secrets.replace_all(text, "[secret]") {
            Cow::Borrowed(text) => self.paths.replace_all(text, "${1}[path]"),
            Cow::Owned(text) => self.paths.replace_all(&text, "${1}[path]").into_owned().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_and_private_folders_go_and_the_rest_stays() {
        let redactor = Redactor::new(["/srv/r&d/results".into(), "/a".into()]).unwrap();
        let (token, hash) = ("0a".repeat(16), "0a".repeat(32));
        for (text, published) in [
            ("see /srv/r&d/results/runs", "see [path]/runs"),
            ("<p>/srv/r&amp;d/other</p>", "<p>[path]/other</p>"),
            ("cd /home/ada/lab", "cd [path]/lab"),
            ("file:///home/ada", "file://[path]"),
            ("KEY=sk-made-up-0123456789abcdef", "KEY=[secret]"),
            (&format!("X-Session: {token}"), "X-Session: [secret]"),
        ] {
            assert_eq!(redactor.redact(text), published);
        }
        for text in [r#"<a href="../a/index.html">a</a>"#, "/rooted /srv/x /about", &hash] {
            assert_eq!(redactor.redact(text), text);
        }
    }
}
