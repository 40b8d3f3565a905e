//! Gives each slot an element of an array. Slots that are never alive together get the same one,
//! so an instance is as large as its deepest path needs, however many states it has.

use crate::ir::{LifetimeId, Program, Storage};

/// How many elements of each [`Storage`] are taken.
type Taken = [usize; Storage::COUNT];

pub fn run(program: &mut Program) {
    let mut slots = vec![Vec::new(); program.lifetimes.len()];
    for (id, slot) in program.slots.iter().enumerate() {
        slots[slot.lifetime.0].push(id);
    }
    place(program, &slots, LifetimeId(0), Taken::default());
}

/// Places all that lives within `lifetime` after what is `taken`, and gives the most taken then.
fn place(program: &mut Program, slots: &[Vec<usize>], id: LifetimeId, mut taken: Taken) -> Taken {
    for &slot in &slots[id.0] {
        let slot = &mut program.slots[slot];
        let count = &mut taken[slot.role.storage() as usize];
        slot.index = *count;
        *count += 1;
    }
    let lifetime = &program.lifetimes[id.0];
    let (is_parallel, mut most) = (lifetime.is_parallel, taken);
    for inner in lifetime.inner.clone() {
        let after = place(
            program,
            slots,
            inner,
            if is_parallel { most } else { taken },
        );
        for (most, after) in most.iter_mut().zip(after) {
            *most = after.max(*most);
        }
    }
    most
}
