braingraph::brain! {
    Thief(c: &mut Vec<u8>);
    params p { least: u8 }
    blackboard bb { loot: Vec<u8> }
    state Look {
        exit { c.clear(); }
        when let Some(coin) = c.first() => Look { bb.loot.push(*coin); } //~ coin: lifetime
        when let Some(gem) = bb.loot.last() && *gem > p.least => { c.push(*gem); } //~ gem: lifetime
    }
}

fn main() {}
