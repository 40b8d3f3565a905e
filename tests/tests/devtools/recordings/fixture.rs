//! A recording of format 1 opens in every later release. Never write the file again.

use std::fmt::Write;

use braingraph::devtools::{Recording, ops};

/// `enemies squad --record`, as it played when the format was released.
pub const SQUAD: &[u8] = include_bytes!("fixtures/squad-v1.brainrec");

#[test]
fn format_1_opens_with_none_of_the_games_code() {
    let mut recording = Recording::read(SQUAD, Recording::LIMIT).unwrap();
    let mut text = format!("{:?}\n", recording.span());
    for time in [3.0, 9.0] {
        for row in recording
            .ask(ops::ListAgents::new().time(time))
            .unwrap()
            .agents
        {
            let report = recording
                .ask(ops::GetAgent::new(&row.id).time(time))
                .unwrap();
            let why = recording
                .ask(ops::Explain::new(&row.id).time(time))
                .unwrap();
            let timeline = recording
                .ask(ops::GetTimeline::new(&row.id).time(time))
                .unwrap();
            let fields = report
                .blackboard
                .fields
                .iter()
                .chain(report.params.fields.first());
            let fields: Vec<_> = fields
                .map(|it| format!("{} = {}", it.name, it.value))
                .collect();
            let counts = (
                timeline.transitions.len(),
                timeline.activity.len(),
                timeline.changes.len(),
            );
            writeln!(
                text,
                "\n{time}s {} {:?} {fields:?} {counts:?}",
                row.name, row.states
            )
            .unwrap();
            writeln!(
                text,
                "  {}: {}",
                report.details[0].name, report.details[0].value
            )
            .unwrap();
            for line in why.summary {
                writeln!(text, "  {line}").unwrap();
            }
        }
        let scene = recording.ask(ops::GetScene::new().time(time)).unwrap();
        writeln!(
            text,
            "\n{} shapes, the last {:?}",
            scene.shapes.len(),
            scene.shapes.last().unwrap()
        )
        .unwrap();
    }
    let diagram = recording
        .ask(ops::ExportMermaid::new("Guard"))
        .unwrap()
        .mermaid;
    assert!(diagram.contains("stateDiagram-v2") && diagram.contains("Patrol"));
    insta::assert_snapshot!(text);
}
