//! Files that are no recordings, are damaged, or are too large. `FUZZ_ROUNDS` makes the fuzzing longer.

use std::io::{ErrorKind, Write};

use braingraph::devtools::{Recording, ops};
use braingraph::recording::Recorder;
use flate2::write::{DeflateDecoder, DeflateEncoder};
use flate2::{Compression, Crc};

use super::{Disk, Taped, open};
use crate::prison::Prison;

const HEADER: usize = 10;

/// The entries of each block.
fn unpack(file: &[u8]) -> Vec<Vec<u8>> {
    let (mut rest, mut blocks) = (&file[HEADER..], Vec::new());
    let mut decoder = DeflateDecoder::new(Vec::new());
    while let length @ 1.. = u32::from_le_bytes(rest[..4].try_into().unwrap()) as usize {
        decoder.write_all(&rest[12..][..length]).unwrap();
        decoder.flush().unwrap();
        blocks.push(std::mem::take(decoder.get_mut()));
        rest = &rest[12 + length..];
    }
    blocks
}

/// A file with right checksums, so that the reader gets to see what is in it.
fn pack(blocks: &[Vec<u8>], level: Compression) -> Vec<u8> {
    let (mut file, mut encoder) = (
        b"BrainRec\x01\x00".to_vec(),
        DeflateEncoder::new(Vec::new(), level),
    );
    for block in blocks {
        encoder.write_all(block).unwrap();
        encoder.flush().unwrap();
        let (compressed, mut checksum) = (std::mem::take(encoder.get_mut()), Crc::new());
        checksum.update(&compressed);
        let length = u32::try_from(compressed.len()).unwrap();
        file.extend(
            [length, !length, checksum.sum()]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        file.extend(compressed);
    }
    file
}

/// Between them, they have every sort of entry, part and event.
fn samples() -> [Vec<u8>; 2] {
    let disk = Disk::new();
    let mut taped = Taped::new(2, Recorder::stream(disk.clone()));
    for state in ["Sleep", "Pick", "Attack", "Busy"] {
        let Taped { game, recorder } = &mut taped;
        let id = game.crowd.agents().next().unwrap().id();
        let mut call = game.crowd.with(&mut game.bodies).observe(recorder);
        call.signal(id, crate::rig::Signal::Wave).unwrap();
        call.force(id, state).unwrap();
        taped.run_busy(3);
    }
    taped.recorder.forget();
    taped.finish().unwrap();

    let (mut prison, other) = (Prison::new(), Disk::new());
    prison
        .devtools
        .set_recorder(Some(Recorder::stream(other.clone())));
    for state in ["Eat", "Search", "Brawl"] {
        prison.ask(ops::ForceState::new("warden", state));
        prison.run(3);
    }
    drop(prison);
    [disk.bytes(), other.bytes()]
}

/// Asks everything. Says whether all was answered.
fn question(recording: &mut Recording, random: &mut fastrand::Rng) -> bool {
    let status = recording.ask(ops::GetStatus::new()).unwrap();
    let [start, end] = recording.span().map(|it| it.as_secs_f64());
    let mut is_whole = true;
    for kind in status.kinds {
        is_whole &= recording.ask(ops::GetChart::new(&kind.kind)).is_ok();
        is_whole &= recording.ask(ops::ExportMermaid::new(&kind.kind)).is_ok();
    }
    for time in [start + random.f64() * (end - start), end] {
        is_whole &= recording.ask(ops::GetScene::new().time(time)).is_ok();
        let _ = recording.ask(ops::GetBlackboard::new().board("east").time(time));
        let Ok(list) = recording.ask(ops::ListAgents::new().time(time)) else {
            return false;
        };
        for row in list.agents {
            is_whole &= recording
                .ask(ops::GetAgent::new(&row.id).time(time))
                .is_ok();
            is_whole &= recording.ask(ops::Explain::new(&row.id).time(time)).is_ok();
            is_whole &= recording
                .ask(ops::GetTimeline::new(&row.id).time(time))
                .is_ok();
            let _ = recording.ask(ops::Explain::new(&row.name).transition(random.u64(..5)));
        }
    }
    is_whole
}

fn mutate(block: &mut Vec<u8>, random: &mut fastrand::Rng) {
    // Most of a block is text, in which a change matters least.
    let candidates = [(); 8].map(|()| random.usize(..block.len()));
    let at = candidates
        .into_iter()
        .find(|&it| block[it] < 32)
        .unwrap_or(candidates[0]);
    match random.u8(..8) {
        0 => block[at] = random.u8(..),
        1 => _ = block.splice(at..=at, [0xFF; 9].into_iter().chain([1])),
        2 => {
            _ = block.splice(
                at..at,
                block[at..(at + random.usize(..9)).min(block.len())].to_vec(),
            );
        }
        3 => block[at] = block[at].wrapping_add(1),
        _ => block[at] = random.u8(..16),
    }
}

#[test]
fn no_entries_can_make_the_reader_or_an_operation_panic() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(1500, |it| it.parse().unwrap());
    let samples = samples().map(|it| unpack(&it));
    let [mut refused, mut partly, mut whole] = [0; 3];
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut blocks = random.choice(&samples).unwrap().clone();
        for _ in 0..random.usize(1..3) {
            // The first has the tables.
            let block = if random.bool() {
                0
            } else {
                random.usize(..blocks.len())
            };
            mutate(&mut blocks[block], &mut random);
        }
        let outcome = std::panic::catch_unwind(move || {
            let recording = open(&pack(&blocks, Compression::none()));
            recording.ok().map(|mut it| question(&mut it, &mut random))
        });
        *match outcome.unwrap_or_else(|_| panic!("seed {seed}")) {
            None => &mut refused,
            Some(false) => &mut partly,
            Some(true) => &mut whole,
        } += 1;
    }
    println!("{refused} refused, {partly} with damage found later, {whole} answered");
    assert!([refused, partly, whole].iter().all(|&it| it > rounds / 50));
}

#[test]
fn every_flipped_bit_is_found_and_its_place_is_named() {
    let [mut file, _] = samples();
    let mut random = fastrand::Rng::with_seed(1);
    // The mark of the end holds no data, and with a bit flipped it looks like a cut.
    for at in (HEADER..file.len() - 12).step_by(7) {
        let bit = 1 << random.u8(..8);
        file[at] ^= bit;
        let message = open(&file).unwrap_err().to_string();
        let byte = message
            .strip_prefix("the recording is damaged at byte ")
            .unwrap();
        let byte: usize = byte.split(':').next().unwrap().parse().unwrap();
        assert!(
            byte <= at && (byte == HEADER || open(&file[..byte]).is_ok()),
            "{at}: {message}"
        );
        file[at] ^= bit;
    }
}

#[test]
fn other_files_are_told_apart() {
    let [file, _] = samples();
    for (bytes, message) in [
        (&b""[..], "the file is empty"),
        (b"melee = 1.5\n", "this is not a BrainGraph recording"),
        (
            b"BrainRec\x02\x00",
            "is of format 2, and this build reads format 1",
        ),
        (
            b"BrainRec\x01\x00",
            "the recording ends before its first frame",
        ),
        (
            &[&file[..], &file[..]].concat(),
            "the recording is damaged at byte",
        ),
    ] {
        let error = open(bytes).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
    let missing = Recording::open("no such.brainrec").unwrap_err();
    assert!(
        missing.kind() == ErrorKind::NotFound
            && missing.to_string().starts_with("no such.brainrec: ")
    );
}

#[test]
fn a_file_that_would_take_too_much_memory_is_refused_within_the_limit() {
    const LIMIT: usize = 4 << 20;

    let [file, _] = samples();
    let start = unpack(&file).swap_remove(0);
    let frame = [0, 9, 9];
    let one_block = [start.clone(), [&frame[..], &vec![0; 4 * LIMIT]].concat()];
    // Each is a `Part` with no items, of the first agent.
    let parts = [&frame[..], &[6, 0, 9, 0].repeat(20_000)].concat();
    let many_blocks: Vec<_> = [start]
        .into_iter()
        .chain(std::iter::repeat_n(parts, 40))
        .collect();
    let mut huge_head = b"BrainRec\x01\x00".to_vec();
    huge_head.extend([u32::MAX - 1, 1, 0].map(u32::to_le_bytes).as_flattened());

    for file in [
        pack(&one_block, Compression::fast()),
        pack(&many_blocks, Compression::fast()),
        huge_head,
    ] {
        let mut error = None;
        let memory =
            allocation_counter::measure(|| error = Recording::read(&file[..], LIMIT).err());
        assert_eq!(
            error.unwrap().to_string(),
            "the recording is too large for the limit of 4 MiB of memory"
        );
        assert!(memory.bytes_max <= LIMIT as u64, "{}", memory.bytes_max);
    }

    let large = tempfile::NamedTempFile::new().unwrap();
    large
        .as_file()
        .set_len(Recording::LIMIT as u64 + 1)
        .unwrap();
    assert_eq!(
        Recording::open(large.path()).unwrap_err().kind(),
        ErrorKind::FileTooLarge
    );
}

#[test]
fn opening_a_games_recordings_again_keeps_no_more_memory() {
    let [file, _] = samples();
    let open_and_ask = || {
        assert!(question(
            &mut open(&file).unwrap(),
            &mut fastrand::Rng::with_seed(0)
        ));
    };
    open_and_ask();
    assert_eq!(allocation_counter::measure(open_and_ask).bytes_current, 0);
}
