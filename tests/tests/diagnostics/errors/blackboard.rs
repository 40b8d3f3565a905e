braingraph::blackboard! {
    #[brain(id = "level")]
    pub Level { alarm: bool lull: std::time::Duration = 2 }
    pub Other {}
}

fn main() {
    assert!(!Level::default().alarm);
}
