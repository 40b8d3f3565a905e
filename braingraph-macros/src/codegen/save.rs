//! What `#[brain(serde)]` adds to a brain: a key to its arrays, and the repairs after a load.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;

use super::Generator;
use super::layout::Record;
use super::names::{numbered, report};
use super::record::serde_traits;
use super::sequence::pausing_steps;
use crate::model::{Kind, ROOT};

impl Generator<'_> {
    pub fn is_saved(&self) -> bool {
        self.model.header.serde.is_some()
    }

    pub fn saved_command(&self) -> TokenStream {
        let krate = self.crate_path();
        let command = self
            .model
            .declarations
            .commands
            .as_ref()
            .filter(|_| self.model.usable_context().is_some());
        command.map_or_else(|| code!(#krate::save::NoCommand), |command| code!(#command))
    }

    pub fn save_impls(&self) -> Option<TokenStream> {
        self.model.header.serde?;
        let (krate, name) = (self.crate_path(), &self.model.header.name);
        let (command, places) = (self.saved_command(), self.places());
        let arrays = self
            .arrays()
            .into_iter()
            .map(|array| match (array.name, array.length) {
                (name, 0) => code!(#name: &mut []),
                (name, _) => code!(#name: &mut self.#name),
            });
        let guests = self.model.embeds().map(|(id, embed)| {
            let (brain, guest) = (&embed.brain, numbered("guest", id));
            code!(#id => __Some(visitor.visit::<#brain>(&mut self.#guest)),)
        });
        let traits = serde_traits(
            &self.model.header,
            name,
            &code!(#krate::save::serialize(self, serializer)),
            &code!(#krate::save::deserialize(deserializer)),
        );
        Some(code! {
            #[doc(hidden)]
            #[automatically_derived]
            impl #krate::save::Saved for #name {
                type Command = #command;

                const PLACES: #krate::save::Places = #places;

                fn parts(&mut self) -> #krate::save::Parts<'_, Self> {
                    #krate::save::Parts { #(#arrays,)* repairs: &mut self.repairs }
                }

                fn visit_guest<__V: #krate::save::GuestVisitor>(&mut self, state: usize, visitor: __V) -> ::core::option::Option<__V::Output> {
                    match state { #(#guests)* _ => __None }
                }
            }

            #traits
        })
    }

    fn places(&self) -> TokenStream {
        let (krate, layout) = (self.crate_path(), &self.layout);
        let mut points = BTreeMap::new();
        for &state in layout.cursors.keys() {
            for (step, point) in pausing_steps(self.model, state) {
                points.insert(step, point);
            }
        }
        let maps = [
            (code!(ages), &layout.ages),
            (code!(spans), &layout.spans),
            (code!(waits), &layout.waits),
            (code!(fired), &layout.fired),
            (code!(cursors), &layout.cursors),
            (code!(commands), &layout.commands),
            (code!(counters), &layout.counters),
            (code!(picks), &layout.picks),
            (code!(points), &points),
        ];
        let fields = maps.iter().map(|(name, map)| {
            let (owners, places) = (map.keys(), map.values());
            code!(#name: &[#((#owners, #places)),*])
        });
        let records = layout
            .records
            .iter()
            .map(|Record { state, regions, .. }| code!(#((#state, #regions),)*));
        code!(#krate::save::Places { #(#fields,)* records: &[#(#records)*] })
    }

    /// The method says whether a state was entered.
    pub fn mend(&self) -> Option<TokenStream> {
        self.model.header.serde?;
        let (model, krate, route) = (self.model, self.crate_path(), self.route_to(ROOT));
        let states = || model.states.iter().enumerate().skip(1);

        let arrivals = states()
            .filter(|(_, state)| state.enter.is_some() && !state.children.is_empty())
            .map(|(id, _)| {
                let block = self.method("on_enter", id);
                code!(#id => self.#block(),)
            });
        let descents = states()
            .filter(|(_, state)| matches!(state.kind, Kind::Composite | Kind::Embed(_)))
            .map(|(id, _)| {
                let onward = self.enter_inside(id);
                code!(#id => { #onward })
            });
        let regions = states()
            .filter(|&(id, _)| model.parallel_parent(id).is_some())
            .map(|(id, _)| {
                let enter = self.call_enter(id);
                code!(#id => #enter,)
            });
        let guests = model.embeds().map(|(id, _)| {
            let request = self.request(id, &code!(Mend));
            code!(#id => #request,)
        });
        let cancel = model
            .declarations
            .commands
            .as_ref()
            .map(|_| code!(self.command(state, 0, __runtime::Order::Abandon(command));));
        let entered = report(&code!(entered(state)));
        Some(code! {
            #[inline(always)]
            fn mend(&mut self) -> bool {
                use #krate::save::{Repair, Repairs};

                let (mut changed, route) = (false, #route);
                while Repairs::are_owed(&self.brain.repairs) {
                    let __Some(repair) = Repairs::pop(&mut self.brain.repairs) else { break };
                    changed |= match repair {
                        Repair::Cancel(state, command) => { #cancel false }
                        Repair::Arrive(state) => {
                            #entered
                            match state { #(#arrivals)* _ => {} }
                            true
                        }
                        Repair::Descend(state) => { match state { #(#descents)* _ => {} } true }
                        Repair::Enter(state) => { match state { #(#regions)* _ => {} } true }
                        Repair::Guest(state) => match state { #(#guests)* _ => false },
                    };
                }
                changed
            }
        })
    }
}
