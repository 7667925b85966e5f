//! Made-up notes, which share words and sentence forms as real ones do.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// Each row says one thing in three ways.
const FORMS: [[&str; 3]; 5] = [
    [
        "Always check the {0} {1} before you change the {2} {3}.",
        "Before changing the {2} {3}, check the {0} {1}.",
        "Remember to check the {0} {1} before you change a {2} {3}!",
    ],
    [
        "The {0} {1} fails when the {2} {3} is missing.",
        "If the {2} {3} is missing, the {0} {1} fails.",
        "The {0} {1} will fail when a {2} {3} is missing.",
    ],
    [
        "Never use the {0} {1} with a {2} {3}.",
        "Do not use the {0} {1} with the {2} {3}.",
        "Never use {0} {1}s together with {2} {3}s.",
    ],
    [
        "The {0} {1} is faster than the {2} {3}.",
        "A {0} {1} is much faster than a {2} {3}.",
        "Note: the {0} {1} runs faster than the {2} {3}.",
    ],
    [
        "Keep the {0} {1} next to the {2} {3}.",
        "The {0} {1} should be kept next to the {2} {3}.",
        "Keep each {0} {1} right next to its {2} {3}.",
    ],
];

/// One thing that a note can say.
pub struct Fact {
    form: &'static [&'static str; 3],
    words: [String; 4],
}

impl Fact {
    /// A fact about four of 4,900 made-up words, some far commoner than others.
    pub fn random(random: &mut ChaCha8Rng) -> Self {
        let words = [(); 4].map(|()| word((random.random::<f64>().powi(2) * 4900.0) as usize));
        Self { form: FORMS.choose(random).unwrap_or(&FORMS[0]), words }
    }

    /// The fact in one of its three wordings.
    pub fn worded(&self, wording: usize) -> String {
        let fill = |text: String, at: usize| text.replace(&format!("{{{at}}}"), &self.words[at]);
        (0..4).fold(self.form[wording % 3].into(), fill)
    }
}

fn word(number: usize) -> String {
    let syllable = |at: usize| [b"bdfgklmnprstvz"[at % 14], b"aeiou"[at / 14 % 5]];
    let letters = [syllable(number % 70), syllable(number / 70)].concat();
    letters.into_iter().map(char::from).chain(['n']).collect()
}

/// A Markdown list of `notes`.
pub fn list<'a>(notes: impl IntoIterator<Item = &'a String>) -> String {
    notes.into_iter().flat_map(|note| ["- ", note, "\n"]).collect()
}
