//! Reads a judge's reply, and holds its quotes against the transcript.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::TOP_SCORE;
use super::rubric::Mark;

/// A shorter quote is found in any transcript.
const SHORTEST_QUOTE: usize = 8;
const MOST_QUOTES: usize = 3;
/// Bounds the search through a reply that is full of braces.
const MOST_STARTS: usize = 200;

/// What a judge made of one part of a transcript.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Reading {
    /// In the order of the rubric's marks. `None` is missing.
    pub marks: Vec<Option<Scored>>,
    pub dropped_quotes: u64,
    /// Why the first missing mark is missing.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Scored {
    pub score: f64,
    pub quotes: Vec<String>,
}

impl Reading {
    pub fn missing(marks: &[Mark], fault: impl Into<String>) -> Self {
        Self { marks: vec![None; marks.len()], dropped_quotes: 0, fault: Some(fault.into()) }
    }

    pub fn of(reply: &str, part: &str, marks: &[Mark]) -> Self {
        let part = plain(part);
        let Some(answer) = answer_in(reply, &part, marks) else {
            return Self::missing(marks, "the reply holds no JSON object with the marks");
        };
        let mut reading = Self::default();
        for Mark { name, .. } in marks {
            let scored = reading.scored(&answer[name], &part);
            if let Err(fault) = &scored {
                reading.fault.get_or_insert(format!("{name} has {fault}"));
            }
            reading.marks.push(scored.ok());
        }
        reading
    }

    fn scored(&mut self, given: &Value, part: &str) -> Result<Scored, &'static str> {
        let score =
            given["score"].as_f64().or_else(|| given["score"].as_str()?.trim().parse().ok());
        let score = score.filter(|score| (0.0..=TOP_SCORE).contains(score));
        let score = score.ok_or("no score from 0 to 4")?;
        let quotes = given["quotes"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let is_real = |quote: &String| quote.len() >= SHORTEST_QUOTE && part.contains(quote);
        let (mut quotes, dropped): (Vec<_>, Vec<_>) = quotes.map(plain).partition(is_real);
        self.dropped_quotes += dropped.len() as u64;
        quotes.truncate(MOST_QUOTES);
        // What is absent cannot be quoted.
        let is_supported = score == 0.0 || !quotes.is_empty();
        is_supported.then_some(Scored { score, quotes }).ok_or("no quote that is in the transcript")
    }

    pub fn scores(&self) -> usize {
        self.marks.iter().flatten().count()
    }
}

/// The last object that names a mark. One that the judge only repeats from the transcript is not
/// its answer.
fn answer_in(reply: &str, part: &str, marks: &[Mark]) -> Option<Value> {
    reply.rmatch_indices('{').take(MOST_STARTS).find_map(|(start, _)| {
        let mut values = serde_json::Deserializer::from_str(&reply[start..]).into_iter::<Value>();
        let value = values.next()?.ok()?;
        let is_echo = || part.contains(&plain(&reply[start..start + values.byte_offset()]));
        (marks.iter().any(|mark| value[&mark.name].is_object()) && !is_echo()).then_some(value)
    })
}

/// With one space between words, and straight quotation marks.
fn plain(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::super::rubric::Rubric;
    use super::*;

    const PART: &str = "agent: I’ll build a  tower, für no reason.";

    fn marks() -> Vec<Mark> {
        Rubric::read(None).unwrap().marks
    }

    #[test]
    fn a_score_keeps_three_quotes_and_an_answer_is_among_the_last_200_braces() {
        let marks = marks();
        let quotes = ["I'll build", "build a tower", "a tower, für", "no reason"];
        let answer = json!({&marks[0].name: {"score": 2, "quotes": quotes}});
        // The answer has two braces of its own.
        let first = |braces| {
            Reading::of(&format!("{answer}{}", "{".repeat(braces)), PART, &marks).marks.remove(0)
        };
        assert_eq!(first(198).unwrap().quotes, quotes[..3]);
        assert_eq!(first(199), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_reply_gives_a_score_off_the_scale_or_without_a_real_quote(
            around in ["[{}\\[\\]\":,é\\\\ \n]{0,8}", "[{}\\[\\]\":,é\\\\ \n]{0,8}"],
            score in r#"-?[0-9](\.5|e[0-9]{1,3})?|" ?(NaN|inf|[0-9])"|null|\{\}"#,
            quotes in r#"\[("(I'll|I’ll|We) build( +a)?( towers?)?",){0,4}(0|""|\{\})\]|"für no reason""#,
        ) {
            let marks = marks();
            let ([before, after], name) = (around, &marks[0].name);
            let reply = format!(r#"{before}{{"{name}":{{"score":{score},"quotes":{quotes}}}}}{after}"#);
            let reading = Reading::of(&reply, PART, &marks);
            prop_assert!(reading.marks.len() == marks.len() && reading.fault.is_some());
            for Scored { score, quotes } in reading.marks.iter().flatten() {
                prop_assert!((0.0..=TOP_SCORE).contains(score));
                prop_assert!(*score == 0.0 || !quotes.is_empty());
                prop_assert!(quotes.iter().all(|quote| "I'll build a tower".starts_with(quote)));
            }
        }
    }
}
