//! A long transcript in parts that a judge can read.

/// Parts of at most `most` bytes and of about one size, which together are `text`. A cut falls
/// between two steps if it can, or else between two lines.
pub(super) fn split(mut text: &str, most: usize) -> Vec<&str> {
    let mut parts = Vec::new();
    while text.len() > most {
        let even = text.len().div_ceil(text.len().div_ceil(most));
        let room = &text[..text.floor_char_boundary(most.min(even + even / 8))];
        let ends = room.rmatch_indices('\n').map(|(at, _)| at + 1);
        let mut ends = ends.take_while(|end| *end > room.len() / 2);
        let between_steps = ends.clone().find(|end| !text[*end..].starts_with(' '));
        let (part, rest) = text.split_at(between_steps.or(ends.next()).unwrap_or(room.len()));
        parts.push(part);
        text = rest;
    }
    parts.extend((!text.is_empty()).then_some(text));
    parts
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn nothing_is_lost_and_no_part_is_too_long(text in "[a é😀\n]{0,400}", most in 16_usize..90) {
        let parts = split(&text, most);
        assert!(parts.iter().all(|part| (1..=most).contains(&part.len())));
        assert_eq!(parts.concat(), text);
    }
}
