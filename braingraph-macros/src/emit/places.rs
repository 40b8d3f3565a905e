//! A region's tag: its type, and how it is read and written.

use std::ops::Range;

use proc_macro2::{Ident, TokenStream};
use quote::format_ident;

use super::Emitter;
use super::attributes::{ENUM_TRAITS, passed_on};
use super::body::{Body, range};
use super::names::{number, unsigned};
use crate::ir::{Expr, Op, Place, PlaceId, Point, Tag};
use crate::model::{Kind, ROOT};

impl Emitter<'_> {
    fn place_enum_name(&self) -> Ident {
        format_ident!("__{}Place", self.model.header.name)
    }

    pub fn place_type(&self) -> TokenStream {
        if !self.program.has_named_places {
            return unsigned(self.program.places.len() - 1);
        }
        let name = self.place_enum_name();
        code!(#name)
    }

    /// It is part of the instance, and so takes the header's derives.
    pub fn place_enum(&self) -> Option<TokenStream> {
        let places = 0..self.program.places.len();
        let variants = places.map(|id| format_ident!("P{id}"));
        let attributes = passed_on(&self.model.header, ENUM_TRAITS);
        let name = self.place_enum_name();
        self.program.has_named_places.then(|| {
            code! {
                #[derive(
                    ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug,
                    ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash,
                )]
                #attributes
                enum #name { #(#variants,)* }
            }
        })
    }

    /// A place, as a value or a pattern.
    pub fn place(&self, PlaceId(id): PlaceId) -> TokenStream {
        if !self.program.has_named_places {
            let id = number(id);
            return code!(#id);
        }
        let (ty, variant) = (self.place_enum_name(), format_ident!("P{id}"));
        code!(#ty::#variant)
    }

    /// The place with the number that `id` gives.
    pub fn place_numbered(&self, id: &TokenStream) -> TokenStream {
        if !self.program.has_named_places {
            return code!(#id as _);
        }
        code!(__PLACES[#id])
    }

    /// The first place of the state with the index that `state` gives.
    pub fn first_place(&self, state: &TokenStream) -> TokenStream {
        if self.places_are_states() {
            return self.place_numbered(state);
        }
        code!(__FIRST_PLACES[#state])
    }

    /// The places of states, which come before those of branches.
    fn state_places(&self) -> &[Place] {
        let (places, states) = (&self.program.places, self.model.states.len());
        &places[..places.partition_point(|it| it.thread.0 < states && it.point != Point::Owed)]
    }

    fn places_are_states(&self) -> bool {
        self.state_places().len() == self.model.states.len()
    }

    /// The tables behind [`Self::place_numbered`] and [`Self::first_place`].
    pub fn place_tables(&self) -> TokenStream {
        let (ty, places) = (self.place_type(), &self.program.places);
        let list = |keep: fn(Point) -> bool| {
            let ids = (0..places.len()).filter(|&id| keep(places[id].point));
            let ids = ids.map(|id| self.place(PlaceId(id)));
            code!(&[#ty] = &[#(#ids),*])
        };
        let all = self.program.has_named_places.then(|| list(|_| true));
        let first = (!self.places_are_states()).then(|| list(|point| point == Point::Start));
        let (all, first) = (all.into_iter(), first.into_iter());
        code!(#(const __PLACES: #all;)* #(const __FIRST_PLACES: #first;)*)
    }

    /// The number of a region's place in `self`, which may be owed repairs.
    pub fn true_place(&self, region: &TokenStream) -> TokenStream {
        let Some(owed) = self.program.owed_place().map(|owed| self.place(owed)) else {
            return code!((self.places[#region] as usize));
        };
        let krate = self.crate_path();
        code! {
            (match self.places[#region] {
                #owed => #krate::save::Repairs::place(&self.repairs),
                place => place as usize,
            })
        }
    }

    /// The body of `Brain::innermost`. Between two sequences, states and places count alike.
    pub fn innermost(&self) -> TokenStream {
        let (place, places) = (self.true_place(&code!(region)), self.state_places());
        let (mut arms, mut start, mut counted) = (Vec::new(), 0, 0);
        for own in places.chunk_by(|one, next| one.thread == next.thread) {
            let end = start + own.len();
            if own.len() > 1 {
                let (before, offset) = (range(&(counted..start + 1)), start - own[0].thread.0);
                let (inside, state) = (range(&(start + 1..end)), own[0].thread.0);
                arms.push(code!(place @ #before => place - #offset, #inside => #state,));
                counted = end;
            }
            start = end;
        }
        let offset = places.len() - self.model.states.len();
        code!(match #place { #(#arms)* place => place - #offset })
    }

    /// `Brain::is_innermost`, as a test of the range of places that a state has.
    pub fn is_innermost_method(&self) -> Option<TokenStream> {
        let (place, last) = (self.true_place(&code!(0)), self.state_places().len());
        (!self.places_are_states()).then(|| {
            code! {
                #[inline(always)]
                fn is_innermost(&self, state: usize) -> bool {
                    let end = if state + 1 < __FIRST_PLACES.len() { __FIRST_PLACES[state + 1] as usize } else { #last };
                    (__FIRST_PLACES[state] as usize..end).contains(&#place)
                }
            }
        })
    }

    /// `Brain::phase`, by which a crowd tells apart the agents in one place.
    pub fn phase_method(&self) -> Option<TokenStream> {
        let (krate, model) = (self.crate_path(), self.model);
        let mut arms = Vec::new();
        for (id, place) in self.state_places().iter().enumerate() {
            let (state, index) = (&model.states[place.thread.0], place.thread.0);
            let phase = match &state.kind {
                _ if state.region != 0 || index == ROOT => continue,
                Kind::Embed(_) => code!(#krate::Brain::innermost_inside(self, &[#index], 0)),
                Kind::Parallel => {
                    let region = model.states[*state.children.first()?].region;
                    code!(#krate::Brain::innermost(self, #region))
                }
                _ => continue,
            };
            arms.push(code!(#id => #phase,));
        }
        (!arms.is_empty()).then(|| {
            code! {
                #[inline(always)]
                fn phase(&self) -> usize {
                    match self.places[0] as usize { #(#arms)* _ => 0 }
                }
            }
        })
    }
}

impl Body<'_> {
    pub fn tag(&self, tag: Tag) -> TokenStream {
        match tag {
            Tag::Region(region) => {
                let (brain, region) = (self.brain(), number(region));
                code!(#brain.places[#region])
            }
            Tag::Branch(slot) => self.slot(slot),
        }
    }

    pub fn by_place(&self, tag: Tag, arms: &[(Range<PlaceId>, Expr)], rest: &Expr) -> TokenStream {
        // The instance's own methods may be called before its repairs are made.
        let place = if let (true, Tag::Region(region)) = (self.is_on_instance, tag) {
            let region = number(region);
            self.emitter.true_place(&code!(#region))
        } else {
            let tag = self.tag(tag);
            code!(#tag as usize)
        };
        let patterns = arms.iter().map(|(it, _)| range(&(it.start.0..it.end.0)));
        let (values, rest) = (arms.iter().map(|arm| self.expr(&arm.1)), self.expr(rest));
        code!((match #place { #(#patterns => #values,)* _ => #rest }))
    }

    /// With every place named, the jump needs no test of its range.
    pub fn dispatch(
        &self,
        tag: Tag,
        arms: &[(Range<PlaceId>, Vec<Op>)],
        rest: &[Op],
    ) -> TokenStream {
        let (emitter, program, rest) = (self.emitter, self.emitter.program, self.ops(rest));
        if arms.is_empty() {
            return rest;
        }
        let (tag, bodies) = (self.tag(tag), arms.iter().map(|arm| self.ops(&arm.1)));
        if !program.has_named_places {
            let patterns = arms.iter().map(|(it, _)| range(&(it.start.0..it.end.0)));
            return code!(match #tag { #(#patterns => { #bodies })* _ => { #rest } });
        }
        let pattern = |has: &dyn Fn(&PlaceId) -> bool| {
            let places = (0..program.places.len()).map(PlaceId).filter(has);
            let places = places.map(|place| emitter.place(place));
            code!(#(#places)|*)
        };
        let patterns = arms.iter().map(|arm| pattern(&|it| arm.0.contains(it)));
        let others = pattern(&|it| !arms.iter().any(|arm| arm.0.contains(it)));
        let others = (!others.is_empty()).then(|| code!(#others => { #rest }));
        code!(match #tag { #(#patterns => { #bodies })* #others })
    }
}
