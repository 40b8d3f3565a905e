//! Streams that fail or are cut short, and rings.

use std::io::ErrorKind;
use std::time::Duration;

use braingraph::devtools::{Recording, ops};
use braingraph::recording::Recorder;

use super::{Disk, Taped, open};
use crate::rig::{DT, FIRST};

fn transitions(recording: &mut Recording) -> Vec<(f64, String)> {
    let timeline = recording.ask(ops::GetTimeline::new(FIRST)).unwrap();
    timeline
        .transitions
        .into_iter()
        .map(|it| (it.time, it.to))
        .collect()
}

#[test]
fn a_file_that_is_cut_anywhere_opens_up_to_its_last_whole_frame() {
    let disk = Disk::new();
    let mut taped = Taped::new(1, Recorder::stream(disk.clone()));
    // The length of the file when each frame had been written.
    let lengths = [(); 12].map(|()| {
        taped.run_busy(1);
        disk.bytes().len()
    });
    taped.finish().unwrap();
    let whole = disk.bytes();
    assert!(!disk.open().is_cut_short());

    for cut in (0..lengths[0]).step_by(97) {
        assert_eq!(
            open(&whole[..cut]).unwrap_err().kind(),
            ErrorKind::InvalidData
        );
    }
    for cut in lengths[0]..lengths[11] {
        let frames = lengths.iter().filter(|&&it| it <= cut).count() - 1;
        // After a power cut, what was not yet on the disk can read as zeros.
        for file in [whole[..cut].to_vec(), [&whole[..cut], &[0; 900]].concat()] {
            let recording = open(&file).unwrap();
            assert!(recording.is_cut_short());
            assert_eq!(recording.span()[1], DT * u32::try_from(frames).unwrap());
        }
    }
}

#[test]
fn a_full_disk_stops_the_recording_and_not_the_game() {
    let play = |disk: &Disk| {
        let mut taped = Taped::new(3, Recorder::stream(disk.clone()));
        taped.run_busy(100);
        taped
    };
    let large = Disk::new();
    let whole = play(&large);
    let small = Disk::with_room(large.bytes().len() - 1000);
    let cut = play(&small);
    assert_eq!(
        format!("{:?}", cut.game.bodies),
        format!("{:?}", whole.game.bodies)
    );
    assert_eq!(cut.recorder.error().unwrap().kind(), ErrorKind::StorageFull);
    assert_eq!(cut.finish().unwrap_err().kind(), ErrorKind::StorageFull);

    let (early, all) = (
        transitions(&mut small.open()),
        transitions(&mut large.open()),
    );
    assert!(small.open().is_cut_short());
    assert!(!early.is_empty() && early.len() < all.len() && all.starts_with(&early));
    assert!(Recorder::stream(Disk::with_room(3)).error().is_some());
}

#[test]
fn a_ring_keeps_the_last_seconds_as_a_stream_does() {
    let (recorder, ring) = Recorder::ring(Duration::from_secs(8), 1 << 20);
    let disk = Disk::new();
    let mut games = [recorder, Recorder::stream(disk.clone())].map(|it| Taped::new(3, it));
    for frames in [3, 70, 45, 200] {
        for game in &mut games {
            // A brain whose tables come late.
            game.game.crowd.spawn("statue", 1).unwrap();
            game.run_busy(frames);
        }
        let (mut last, mut whole) = (open(&ring.to_bytes()).unwrap(), disk.open());
        let [start, end] = last.span();
        let length = end.abs_diff(start).as_secs_f64();
        assert_eq!(end, whole.span()[1]);
        assert!(start.is_zero() || (8.0..10.5).contains(&length), "{length}");
        assert!(transitions(&mut whole).ends_with(&transitions(&mut last)));
        for time in [start, end].map(|it| it.as_secs_f64()) {
            let [ours, theirs] = [&mut last, &mut whole].map(|it| {
                let agents = it.ask(ops::ListAgents::new().time(time)).unwrap();
                let report = it.ask(ops::GetAgent::new(FIRST).time(time)).unwrap();
                let scene = it.ask(ops::GetScene::new().time(time)).unwrap();
                (
                    agents,
                    report.blackboard,
                    report.params,
                    format!("{scene:?}"),
                )
            });
            assert_eq!(ours, theirs);
        }
    }
}

#[test]
fn a_ring_stays_within_its_bytes() {
    const BYTES: usize = 30_000;

    let (recorder, ring) = Recorder::ring(Duration::MAX, BYTES);
    let mut taped = Taped::new(3, recorder);
    for _ in 0..40 {
        taped.run_busy(48);
        assert!(ring.to_bytes().len() <= BYTES);
    }
    let [start, end] = open(&ring.to_bytes()).unwrap().span();
    assert!(
        start.as_secs() > 100 && end.abs_diff(start).as_secs() > 10,
        "{start:?} {end:?}"
    );

    let mut taped = Taped::new(3, Recorder::ring(Duration::MAX, 500).0);
    taped.run(2);
    let error = taped.finish().unwrap_err().to_string();
    assert!(
        error.starts_with("a ring of 500 bytes is too small"),
        "{error}"
    );
}

/// The hook is the process's, so the game that panics runs in a process of its own.
#[test]
fn a_panic_saves_the_ring_with_the_frame_that_panicked() {
    const NAME: &str = "recordings::outputs::a_panic_saves_the_ring_with_the_frame_that_panicked";

    if let (Ok(path), Ok(ending)) = (std::env::var("RING_FILE"), std::env::var("RING_ENDING")) {
        if ending == "abort" {
            std::panic::set_hook(Box::new(|_| std::process::exit(3)));
        }
        let (recorder, ring) = Recorder::ring(Duration::from_secs(5), 1 << 20);
        ring.save_on_panic(path);
        let mut taped = Taped::new(2, recorder);
        taped.run(8);
        let Taped { game, recorder } = &mut taped;
        recorder.frame(DT, |tour| game.show(tour));
        // The second fighter's body is then out of bounds.
        game.bodies.truncate(1);
        game.bodies[0].sees = true;
        (game.crowd.with(&mut game.bodies).observe(recorder)).frame(DT);
    }
    let folder = tempfile::tempdir().unwrap();
    for (ending, end, has_transition) in [("unwind", 9, true), ("abort", 8, false)] {
        let path = folder.path().join(ending);
        let mut game = std::process::Command::new(std::env::current_exe().unwrap());
        game.args(["--exact", NAME])
            .env("RING_FILE", &path)
            .env("RING_ENDING", ending);
        assert!(!game.output().unwrap().status.success());
        let mut recording = Recording::open(&path).unwrap();
        assert_eq!(recording.span()[1], end * DT);
        assert_eq!(!transitions(&mut recording).is_empty(), has_transition);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
