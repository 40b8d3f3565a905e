use braingraph::prelude::*;

brain! {
    Queries(c: &mut Option<u8>);
    initial Calm;
    state Calm {
        when in Clam => Alert;
        when ready Alert => Alert;
        when in Alert == true => Alert;
    }
    state Alert;
}

brain! {
    Bindings(c: &mut Option<u8>);
    gate let Some(_) = *c;
    state Calm {
        when c.is_none() || let Some(x) = *c => { *c = Some(x); }
        when !(let Some(_) = *c) => Calm;
        when let Some(x) => Calm;
        sequence { wait until let Some(_) = *c; }
    }
}

routine! {
    Exported(c: &mut u8);
    sequence { wait until in Calm; }
}

fn main() {}
