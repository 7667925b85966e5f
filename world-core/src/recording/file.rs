//! A recording on disk: a preamble, then blocks whose checksums form a chain.
//!
//! While a world runs, its [`Journal`] only appends, so a crash can at worst cut the last block
//! short. A closed file is written anew and says that it is closed, so there a cut is damage.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::stream::Reader;
use super::{Origin, Recorder, Recording, RecordingError};
use crate::Tick;

const MAGIC: &[u8; 8] = b"PLAYREC\n";
const VERSION: u32 = 1;
const PREAMBLE: usize = 16;
/// Kind, length, ticks, state hash, the payload's checksum, and the checksum of all that.
const HEAD: usize = 1 + 4 + 8 + 8 + 8 + 4;
/// For all blocks together, since a small file can unpack to any size.
const MOST_UNPACKED: u64 = 1 << 30;

const OPEN_ORIGIN: u8 = 1;
const CLOSED_ORIGIN: u8 = 2;
const PLAIN_EVENTS: u8 = 3;
const PACKED_EVENTS: u8 = 4;
const END: u8 = 5;

/// The checksum of all payloads so far.
#[derive(Default)]
struct Chain([u8; 8]);

impl Chain {
    fn link(&mut self, payload: &[u8]) -> [u8; 8] {
        self.0 = checksum(&[&self.0, payload]);
        self.0
    }

    fn block(&mut self, kind: u8, at: (Tick, u64), payload: &[u8]) -> io::Result<Vec<u8>> {
        let length = u32::try_from(payload.len()).map_err(io::Error::other)?.to_le_bytes();
        let (ticks, hash) = (at.0.0.to_le_bytes(), at.1.to_le_bytes());
        let head = [&[kind][..], &length, &ticks, &hash, &self.link(payload)].concat();
        Ok([&head[..], &checksum::<4>(&[&head]), payload].concat())
    }

    fn opening(&mut self, kind: u8, origin: &Origin) -> io::Result<Vec<u8>> {
        let preamble = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        let origin = pack(&postcard::to_stdvec(origin).map_err(io::Error::other)?)?;
        let block = self.block(kind, (Tick(0), 0), &origin)?;
        Ok([&preamble[..], &checksum::<4>(&[&preamble]), &block].concat())
    }
}

/// The file of a world that is still running.
pub struct Journal {
    path: PathBuf,
    file: File,
    chain: Chain,
    /// How much of the stream is on disk, and up to which tick.
    written: (usize, Tick),
}

impl Journal {
    /// Starts a file with all that `recorder` holds. It replaces any other at `path` in one step.
    pub fn create(path: impl Into<PathBuf>, recorder: &Recorder) -> Result<Self, RecordingError> {
        let (path, mut chain) = (path.into(), Chain::default());
        let mut start = || {
            let opening = chain.opening(OPEN_ORIGIN, recorder.origin())?;
            let at = (recorder.ticks(), recorder.hash());
            let events = chain.block(PACKED_EVENTS, at, &pack(recorder.stream())?)?;
            replace(&path, &[opening, events].concat(), false)
        };
        let file = start().map_err(unwritten(&path))?;
        Ok(Self { path, file, chain, written: (recorder.stream().len(), recorder.ticks()) })
    }

    /// Whether `recorder` holds events that are not on disk. Quiet ticks do not count.
    #[doc(hidden)]
    pub fn lacks_events(&self, recorder: &Recorder) -> bool {
        recorder.stream().len() > self.written.0
    }

    /// Appends what is new. It then survives the death of this process.
    pub fn flush(&mut self, recorder: &Recorder) -> Result<(), RecordingError> {
        let now = (recorder.stream().len(), recorder.ticks());
        let news = recorder.stream().get(self.written.0..).filter(|_| now != self.written);
        let Some(news) = news else { return Ok(()) };
        let block = self.chain.block(PLAIN_EVENTS, (recorder.ticks(), recorder.hash()), news);
        block.and_then(|block| self.file.write_all(&block)).map_err(unwritten(&self.path))?;
        self.written = now;
        Ok(())
    }

    /// Replaces the journal by the finished recording.
    pub fn close(self, recording: &Recording) -> Result<(), RecordingError> {
        recording.save(&self.path)
    }
}

pub(super) fn save(recording: &Recording, path: &Path) -> Result<(), RecordingError> {
    let write = || {
        let (mut chain, at) = (Chain::default(), (recording.ticks, recording.hash));
        let opening = chain.opening(CLOSED_ORIGIN, &recording.origin)?;
        let events = chain.block(PACKED_EVENTS, at, &pack(&recording.stream)?)?;
        let end = chain.block(END, at, recording.fault().unwrap_or_default().as_bytes())?;
        replace(path, &[opening, events, end].concat(), true)
    };
    write().map(drop).map_err(unwritten(path))
}

pub(super) fn decode(bytes: &[u8], path: &Path) -> Result<Recording, RecordingError> {
    let damaged = |offset, reason| RecordingError::Damaged { path: path.into(), offset, reason };
    let preamble = bytes.get(..PREAMBLE).filter(|preamble| preamble.starts_with(MAGIC));
    let (preamble, check) =
        preamble.ok_or_else(|| RecordingError::Foreign { path: path.into() })?.split_at(12);
    if checksum::<4>(&[preamble]) != check {
        return Err(damaged(MAGIC.len(), "its version does not match its checksum"));
    }
    let version = number(&preamble[8..]) as u32;
    if version > VERSION {
        return Err(RecordingError::Newer { path: path.into(), version });
    }
    let (mut offset, mut chain, mut ended) = (PREAMBLE, Chain::default(), false);
    let mut recording = None;
    while let Some(head) = bytes.get(offset..offset + HEAD).filter(|_| !ended) {
        if checksum::<4>(&[&head[..HEAD - 4]]) != head[HEAD - 4..] {
            return Err(damaged(offset, "a block's head does not match its checksum"));
        }
        let Some(payload) = bytes[offset + HEAD..].get(..number(&head[1..5]) as usize) else {
            break;
        };
        if chain.link(payload) != head[21..29] {
            return Err(damaged(offset, "a block does not match its checksum"));
        }
        recording = absorb(recording, head, payload);
        if recording.is_none() {
            return Err(damaged(offset, "a block cannot be decoded, or unpacks to over 1 GiB"));
        }
        (offset, ended) = (offset + HEAD + payload.len(), head[0] == END);
    }
    let is_whole = |it: &Recording| !it.stream.is_empty() && it.closed == ended;
    let recording = recording.filter(is_whole).ok_or(damaged(offset, "the file is cut short"))?;
    if ended && offset < bytes.len() {
        return Err(damaged(offset, "something follows the end"));
    }
    if !is_coherent(&recording) {
        return Err(damaged(PREAMBLE, "its events cannot be decoded"));
    }
    Ok(recording)
}

fn absorb(so_far: Option<Recording>, head: &[u8], payload: &[u8]) -> Option<Recording> {
    let (kind, ticks, hash) = (head[0], Tick(number(&head[5..13])), number(&head[13..21]));
    let Some(mut recording) = so_far else {
        let packed = Some(payload).filter(|_| matches!(kind, OPEN_ORIGIN | CLOSED_ORIGIN))?;
        let (origin, closed) =
            (postcard::from_bytes(&unpack(packed, MOST_UNPACKED)?).ok()?, kind == CLOSED_ORIGIN);
        return Some(Recording { origin, stream: Vec::new(), ticks, hash, closed, fault: None });
    };
    match kind {
        PLAIN_EVENTS => recording.stream.extend(payload),
        PACKED_EVENTS => {
            let room = MOST_UNPACKED.saturating_sub(recording.stream.len() as u64);
            recording.stream.extend(unpack(payload, room)?);
        }
        END if payload.is_empty() => {}
        END => recording.fault = Some(String::from_utf8_lossy(payload).into()),
        _ => return None,
    }
    Some(Recording { ticks, hash, ..recording })
}

fn is_coherent(recording: &Recording) -> bool {
    let mut reader = Reader::new(&recording.stream);
    loop {
        match reader.next_record() {
            Ok(Some(_)) => {}
            Ok(None) => return reader.tick <= recording.ticks + Tick(1),
            Err(_) => return false,
        }
    }
}

/// Writes beside `path` and renames, so that no reader sees half a file.
fn replace(path: &Path, bytes: &[u8], durable: bool) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let draft = path.with_added_extension("part");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        if durable {
            file.sync_data()?;
        }
        fs::rename(&draft, path).map(|()| file)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn pack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    zstd::bulk::compress(bytes, 6)
}

fn unpack(packed: &[u8], room: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    zstd::Decoder::new(packed).ok()?.take(room + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() as u64 <= room).then_some(bytes)
}

fn checksum<const N: usize>(pieces: &[&[u8]]) -> [u8; N] {
    let mut hasher = blake3::Hasher::new();
    for piece in pieces {
        hasher.update(piece);
    }
    let hash = hasher.finalize();
    std::array::from_fn(|at| hash.as_bytes()[at])
}

fn number(little_endian: &[u8]) -> u64 {
    little_endian.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn unwritten(path: &Path) -> impl FnOnce(io::Error) -> RecordingError {
    move |cause| RecordingError::Write { path: path.into(), cause }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_unpack_to_a_gibibyte_together() {
        let recording = Recorder::new(Origin::new(Default::default(), 1, 1)).recording(None);
        let (mut head, block) = ([0; HEAD], pack(&[0; 100]).unwrap());
        head[0] = PACKED_EVENTS;
        // Zeroed memory that is never touched costs nothing.
        let mut stream = vec![0; 1 << 30];
        stream.truncate((1 << 30) - 100);
        let full = absorb(Some(Recording { stream, ..recording }), &head, &block);
        assert!(full.is_some() && absorb(full, &head, &pack(&[0]).unwrap()).is_none());
    }

    #[test]
    fn a_newer_recording_is_refused() {
        let preamble = [&MAGIC[..], &(VERSION + 1).to_le_bytes()].concat();
        let file = [&preamble[..], &checksum::<4>(&[&preamble])].concat();
        assert!(matches!(decode(&file, "a.rec".as_ref()), Err(RecordingError::Newer { .. })));
    }
}
