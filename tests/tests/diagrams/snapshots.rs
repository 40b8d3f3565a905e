use insta::assert_snapshot;

use crate::brains::{Elite, Frames, Guard, Keeper, Labels, Names, Villager};

#[test]
fn every_feature_in_mermaid() {
    assert_snapshot!(Keeper::GRAPH.mermaid());
}

#[test]
fn every_feature_in_dot() {
    assert_snapshot!(Keeper::GRAPH.dot());
}

#[test]
fn frames_in_mermaid() {
    assert_snapshot!(Frames::GRAPH.mermaid().expanded());
}

#[test]
fn frames_in_dot() {
    assert_snapshot!(Frames::GRAPH.dot().expanded());
}

#[test]
fn states_with_data_in_mermaid() {
    assert_snapshot!(Guard::GRAPH.mermaid());
}

#[test]
fn a_large_brain_as_a_page() {
    assert_snapshot!(crate::page_of(Guard::GRAPH));
}

#[test]
fn a_best_rule_in_mermaid() {
    assert_snapshot!(Villager::GRAPH.mermaid());
}

#[test]
fn a_best_rule_in_dot() {
    assert_snapshot!(Villager::GRAPH.dot());
}

#[test]
fn a_variant_is_drawn_whole() {
    let diagram = Elite::GRAPH.mermaid();
    crate::assert_has_line(&diagram, r#"state "› run Cmd::Play(Act::Roar)" as Hurt"#);
    crate::assert_has_line(&diagram, "Hurt --> Chase : done");
    crate::assert_has_line(&diagram, "Burst --> Chase : done");
    assert!(!diagram.to_string().contains("FindCover"));
}

#[test]
fn awkward_names() {
    assert_snapshot!(Names::GRAPH.mermaid());
}

#[test]
fn awkward_labels() {
    assert_snapshot!(Labels::GRAPH.mermaid());
}
