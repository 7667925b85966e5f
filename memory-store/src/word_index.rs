//! Finds the notes that may resemble a note, without looking at all of them.

use crate::vocabulary::WordSet;

/// Bounds on the notes that one note is compared with, which keep the work linear.
const PROBED_WORDS: usize = 6;
const PROBED_NOTES: usize = 12;
const COMPARED_NOTES: usize = 8;
/// A word in more notes than this loses weight: it belongs to a template or to the language.
const RARE: f64 = 5.0;
/// Sums of weights are only bounds here, and must not fail by a rounding error.
const SLACK: f32 = 1.001;

/// For each word, its weight and the latest notes that hold it.
pub(crate) struct WordIndex(Vec<Word>);

#[derive(Clone)]
struct Word {
    /// Among all notes, whether or not they have been added yet.
    note_count: usize,
    weight: f64,
    added: usize,
    /// A ring.
    latest: Vec<Sketch>,
}

/// Enough of a note to rule most notes out. Fetching one from a large memory misses the cache,
/// and costs more than reading its words did.
#[derive(Clone, Copy)]
struct Sketch {
    at: u32,
    weight: f32,
    /// A Bloom filter.
    words: Bits,
}

type Bits = [u64; 2];

fn bits(word: usize) -> Bits {
    [1 << (word % 64), 1 << (word % 61)]
}

impl WordIndex {
    /// An empty index, in which the words that few of `notes` hold weigh most.
    pub fn weighted_by<'a>(notes: impl IntoIterator<Item = &'a WordSet>) -> Self {
        let (mut words, unseen) =
            (Vec::new(), Word { note_count: 0, weight: 1.0, added: 0, latest: Vec::new() });
        for &word in notes.into_iter().flat_map(|note| &note.words) {
            if word >= words.len() {
                words.resize(word + 1, unseen.clone());
            }
            words[word].note_count += 1;
        }
        words.iter_mut().for_each(|word| word.weight = (RARE / word.note_count as f64).min(1.0));
        Self(words)
    }

    pub fn note_count(&self, word: usize) -> usize {
        self.0.get(word).map_or(0, |word| word.note_count)
    }

    pub fn weight(&self, word: usize) -> f64 {
        self.0.get(word).map_or(1.0, |word| word.weight)
    }

    /// Adds one of the notes that were weighed.
    pub fn add(&mut self, at: usize, note: &WordSet) {
        let sketch = Sketch {
            at: at as u32,
            weight: note.words.iter().map(|&word| self.weight(word) as f32).sum(),
            words: note
                .words
                .iter()
                .map(|&word| bits(word))
                .fold([0; 2], |[a, b], [c, d]| [a | c, b | d]),
        };
        for &word in &note.words {
            let Word { added, latest, .. } = &mut self.0[word];
            match latest.get_mut(*added % PROBED_NOTES) {
                Some(oldest) => *oldest = sketch,
                None => latest.push(sketch),
            }
            *added += 1;
        }
    }

    /// The few notes that hold most of this note's rarest words, among each word's latest notes
    /// that could share `min_share` with it.
    pub fn candidates(
        &self,
        note: &WordSet,
        min_share: f64,
    ) -> impl Iterator<Item = usize> + use<> {
        let min_share = min_share as f32 / SLACK;
        let weighed = |&word: &usize| (word, self.weight(word) as f32, bits(word));
        let mut words: Vec<_> = note.words.iter().map(weighed).collect();
        words.sort_by_key(|&(word, ..)| self.note_count(word));
        let own: f32 = words.iter().map(|(_, weight, _)| weight).sum();
        let could_fit = |other: &&Sketch| {
            let held = |&(_, weight, [a, b]): &(usize, f32, Bits)| {
                weight * f32::from((other.words[0] & a != 0) & (other.words[1] & b != 0))
            };
            let shared = words.iter().map(held).sum::<f32>().min(other.weight);
            2.0 * shared >= min_share * (own + other.weight)
        };

        // What a note with no words of its own would have to cover.
        let needed = own * min_share / (2.0 - min_share);
        let (mut votes, mut unprobed) = (Vec::new(), own);
        let mut rarities = (1..=PROBED_WORDS).rev();
        for &(word, weight, _) in &words {
            if let Some(word) = self.0.get(word).filter(|word| word.added > 0) {
                // A note that has none of the words so far cannot cover enough with the rest.
                let Some(rarity) = rarities.next().filter(|_| unprobed >= needed) else { break };
                votes
                    .extend(word.latest.iter().filter(could_fit).map(|sketch| (sketch.at, rarity)));
            }
            unprobed -= weight;
        }
        votes.sort_unstable_by_key(|&(at, _)| at);
        let total = |votes: &[(u32, usize)]| (votes.iter().map(|vote| vote.1).sum(), votes[0].0);
        let mut totals: Vec<(usize, u32)> = votes.chunk_by(|a, b| a.0 == b.0).map(total).collect();
        if totals.len() > COMPARED_NOTES {
            totals.select_nth_unstable_by(COMPARED_NOTES, |a, b| b.cmp(a));
        }
        totals.into_iter().take(COMPARED_NOTES).map(|(_, at)| at as usize)
    }
}
