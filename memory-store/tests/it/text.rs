use playlab_memory_store::{decode, decode_lossy};

use crate::memory;

#[test]
fn a_line_in_windows_1252_garbles_no_other_and_survives_an_edit() {
    let bytes = b"- caf\xC3\xA9\r- \x93caf\xE9\x94 \x81\r\n- last";
    assert_eq!(decode(bytes).unwrap(), "- café\n- “café” \u{81}\n- last\n");
    assert_eq!(decode_lossy(bytes), "- café\r- “café” \u{81}\r\n- last");
    let erased = memory("N.md", bytes).erase(|entry| entry.line == 1).snapshot;
    assert_eq!(erased.bytes("N.md").unwrap(), &bytes[8..]);
}

#[test]
fn utf_16_needs_no_mark_and_may_hold_half_a_pair() {
    let units: Vec<u16> = "Use tabs, always 🙂\r\n".encode_utf16().chain([0xD800]).collect();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = units.iter().copied().flat_map(to_bytes).collect();
        assert_eq!(decode(&bytes).unwrap(), "Use tabs, always 🙂\n\u{fffd}\n");
        assert_eq!(decode_lossy(&bytes), "Use tabs, always 🙂\r\n\u{fffd}");
    }
}

#[test]
fn only_the_lossy_decoder_reads_a_binary_file() {
    let bytes = "\u{feff}note\0\n".as_bytes();
    assert_eq!((decode(bytes), decode_lossy(bytes)), (None, "note\0\n".into()));
}
