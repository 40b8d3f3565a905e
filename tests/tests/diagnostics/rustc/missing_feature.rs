braingraph::brain! {
    #[brain(serde)] //~ serde: add `features = ["serde"]`
    Grunt(c: &mut u8);
    state Idle;
}

fn main() {}
