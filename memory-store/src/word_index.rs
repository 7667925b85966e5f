//! Finds the notes that may resemble a note, without looking at all of them.

use crate::resemblance::Wording;

/// Bounds on the notes that one note is compared with, which keep the work linear.
const PROBED_WORDS: usize = 6;
const PROBED_NOTES: usize = 12;
const COMPARED_NOTES: usize = 8;

/// For each word, the latest notes that hold it.
#[derive(Default)]
pub(crate) struct WordIndex(Vec<Holders>);

#[derive(Clone, Default)]
struct Holders {
    count: usize,
    /// A ring of notes, each with a bit for each of its words. That rules most of them out
    /// without fetching them.
    latest: Vec<(usize, u64)>,
}

fn bit(word: usize) -> u64 {
    1 << (word % 64)
}

impl WordIndex {
    pub fn add(&mut self, at: usize, note: &Wording) {
        let needed = note.words.last().map_or(0, |word| word + 1);
        self.0.resize_with(self.0.len().max(needed), Holders::default);
        let sketch = note.words.iter().fold(0, |sketch, &word| sketch | bit(word));
        for &word in &note.words {
            let Holders { count, latest } = &mut self.0[word];
            match latest.get_mut(*count % PROBED_NOTES) {
                Some(oldest) => *oldest = (at, sketch),
                None => latest.push((at, sketch)),
            }
            *count += 1;
        }
    }

    /// How many notes hold a word.
    pub fn count(&self, word: usize) -> usize {
        self.0.get(word).map_or(0, |holders| holders.count)
    }

    /// The few notes that hold most of this note's rarest words, among each word's latest holders
    /// that could share `least` with it.
    pub fn candidates(
        &self,
        note: &Wording,
        weight: impl Fn(usize) -> f64,
        least: f64,
    ) -> std::vec::IntoIter<usize> {
        let bits: Vec<_> = note.words.iter().map(|&word| (bit(word), weight(word))).collect();
        let covered = |sketch: u64| -> f64 {
            bits.iter().map(|(bit, weight)| weight * f64::from(sketch & bit != 0)).sum()
        };
        // What a note with no words of its own would have to cover, less rounding error.
        let needed = covered(u64::MAX) * least / (2.0 - least) - 1e-9;

        let mut words = note.words.clone();
        words.sort_by_key(|&word| self.count(word));
        let (mut votes, mut unprobed) = (Vec::new(), covered(u64::MAX));
        let mut rarities = (1..=PROBED_WORDS).rev();
        for word in words {
            if self.count(word) > 0 {
                // A note that has none of the words so far cannot cover enough with the rest.
                let Some(rarity) = rarities.next().filter(|_| unprobed >= needed) else { break };
                let fitting = self.0[word].latest.iter().filter(|it| covered(it.1) >= needed);
                votes.extend(fitting.map(|&(at, _)| (at, rarity)));
            }
            unprobed -= weight(word);
        }
        votes.sort_unstable_by_key(|&(at, _)| at);
        let total = |votes: &[(usize, usize)]| (votes.iter().map(|it| it.1).sum(), votes[0].0);
        let mut totals: Vec<(usize, usize)> =
            votes.chunk_by(|a, b| a.0 == b.0).map(total).collect();
        if totals.len() > COMPARED_NOTES {
            totals.select_nth_unstable_by(COMPARED_NOTES, |a, b| b.cmp(a));
        }
        totals.into_iter().take(COMPARED_NOTES).map(|(_, at)| at).collect::<Vec<_>>().into_iter()
    }
}
