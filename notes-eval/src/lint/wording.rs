//! Tells a claim that something exists from an example, an output or a piece of history.

/// Anywhere in a sentence, these say that a name is an example, is optional, or is gone.
const HYPOTHETICAL: &str = "e.g|eg|example|examples|such as|for instance|planned|future|todo|proposed|\
    will be|would|optional|optionally|present|exist|exists|available|no longer|not yet|there is no|\
    there are no|removed|deleted|renamed|replaced|replaces|former|formerly|previously|deprecated|\
    used to|upstream|their|sibling|naming";
/// Just before a name, these say that it is not the one to use.
const NEGATIONS: &str = "no|not|never|nor|avoid|not use|don't use|never use|not run|don't run|\
    never run|instead of|rather than|like|say|old|was|bad|wrong|good";
/// Anywhere in a sentence, these say that a file is made later, or lies somewhere else.
const MADE: &str = "creates|created|generates|generated|writes|written|saves|saved|output|outputs|\
    produces|produced|emits|copies|copied|moved|legacy|gitignored|ignored|untracked|at runtime|\
    managed|cached|temporary|branch|etc";
/// A few words before a path, these ask for it to be made.
const TO_MAKE: &str = "create|creating|generate|write|writing|save|add|adding|new|copy|place|\
    put|drop|if|unless|may|might|will";
const MARKERS: [&str; 14] = [
    "❌", "→", "->", "例", "如", "作成", "生成", "创建", "削除", "删除", "예:", "예시", "생성",
    "삭제",
];
/// Words that stand for a name of the reader's choice.
const PLACEHOLDERS: &str = "foo bar baz qux xxx xx xyz abc my your yyyy nnn nnnn name some \
    example sample x y n filename something";
/// The same, but only as a whole name or folder: `file_store.py` is no placeholder.
const GENERIC: &str = "path to new file folder dir target script command feature module \
    component domain entity resource";

/// The words around a name, without the code among them.
#[derive(Default)]
pub(super) struct Wording {
    before: Vec<String>,
    after: Vec<String>,
    /// The heading, and the sentence that introduces its list or its block of code.
    above: Vec<String>,
    has_marker: bool,
    /// Whether another name says where it is, as in "`seed.sh` in `backend/`".
    is_placed: bool,
}

impl Wording {
    /// The name starts at byte `at` of `sentence`.
    pub fn new(sentence: &str, at: usize, above: &str) -> Self {
        let (before, after) = sentence.split_at(at);
        let is_in_code = before.matches('`').count() % 2 == 1;
        let texts = [prose(before, false), prose(after, is_in_code), prose(above, false)];
        let has_marker =
            texts.iter().any(|text| MARKERS.iter().any(|marker| text.contains(marker)));
        let is_placed = after.split_once('`').is_some_and(|(_, rest)| rest.starts_with(" in `"));
        let [before, after, above] = texts.map(|text| words(&text));
        Self { before, after, above, has_marker, is_placed: is_in_code && is_placed }
    }

    /// Whether a command need not exist.
    pub fn command_may_be_absent(&self) -> bool {
        let is_refused = (1..=2).any(|count| is_among(NEGATIONS, self.last_words(count)));
        let near = [self.last_words(6), &self.after[..self.after.len().min(4)], &self.above];
        self.has_marker
            || self.is_placed
            || is_refused
            || self.holds(HYPOTHETICAL)
            || near.into_iter().any(names_another_repository)
    }

    /// Whether a path need not exist.
    pub fn path_may_be_absent(&self) -> bool {
        self.command_may_be_absent()
            || self.holds(MADE)
            || has_any(TO_MAKE, self.last_words(6))
            || has_any(TO_MAKE, &self.above)
    }

    /// Whether the reader is sent to the name, as in "see `SETUP.md`".
    pub fn is_pointer(&self) -> bool {
        is_among("see|read|follow|consult", self.last_words(1))
            || is_among(
                "refer to|defined in|documented in|lives in|live in|is in|are in",
                self.last_words(2),
            )
    }

    fn last_words(&self, count: usize) -> &[String] {
        &self.before[self.before.len().saturating_sub(count)..]
    }

    fn holds(&self, phrases: &str) -> bool {
        [&self.before, &self.after, &self.above].iter().any(|words| has_any(phrases, words))
    }
}

fn prose(text: &str, starts_in_code: bool) -> String {
    let parts: Vec<&str> = text.split('`').skip(starts_in_code.into()).step_by(2).collect();
    parts.join(" ").replace("-->", " ").to_lowercase().replace('’', "'")
}

fn words(prose: &str) -> Vec<String> {
    let words = prose.split(|c: char| !c.is_alphanumeric() && !".'/_".contains(c));
    let words = words.map(|word| word.trim_matches(['.', '\'', '_']));
    words.filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// As in "in the operator repo", but not "in this repo", "the repo root" or "Repository layout".
fn names_another_repository(words: &[String]) -> bool {
    (1..words.len()).any(|at| {
        is_among("repo|repository|repos|repositories", &words[at..=at])
            && !is_among("this|the|our|from|at|in", &words[at - 1..at])
            && words.get(at + 1).is_none_or(|next| next != "root")
    })
}

fn is_among(phrases: &str, words: &[String]) -> bool {
    phrases.split('|').any(|phrase| phrase.split(' ').eq(words))
}

fn has_any(phrases: &str, words: &[String]) -> bool {
    let text = format!(" {} ", words.join(" "));
    phrases.split('|').any(|phrase| text.contains(&format!(" {phrase} ")))
}

/// Whether `name` is a pattern, or holds a word such as `foo` or `your`.
pub(super) fn is_placeholder(name: &str) -> bool {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let lower = spaced.to_lowercase();
    let is_in = |list: &str, word: &str| list.split_whitespace().any(|known| known == word);
    name.contains(['*', '<', '>', '{', '}', '[', ']', '$', '…', '%'])
        || name.contains("...")
        || lower.split(|c: char| !c.is_alphabetic()).any(|word| is_in(PLACEHOLDERS, word))
        || lower.split(['/', '.']).any(|part| is_in(GENERIC, part))
        || lower
            .split('/')
            .any(|part| part.starts_with("new") && part[3..].starts_with(['-', '_', ' ']))
}
