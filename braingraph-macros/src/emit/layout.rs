//! The key to an instance, by which tools and saves read it. A brain gets only the parts that it needs.

use proc_macro2::TokenStream;

use super::Emitter;
use super::body::Body;
use super::embed::guest_name;
use super::names::{number, numbered, option};
use super::variables::variant;
use crate::ir::{Piece, Point, Site, Storage};
use crate::model::{Action, StepKind, VariableId};

impl Emitter<'_> {
    pub fn instance_impl(&self) -> TokenStream {
        let (name, layout) = (&self.model.header.name, self.layout());
        let place = self.true_place(&code!(region));
        let methods = self.program.interface.as_ref().map(|_| self.readers());
        let (staged, editable) = (self.staged_method(), self.editable_method());
        code! {
            const __LAYOUT: __runtime::layout::Layout = #layout;

            #[doc(hidden)]
            #[automatically_derived]
            impl __runtime::Instance for #name {
                #[inline]
                fn __layout(&self) -> &'static __runtime::layout::Layout { &__LAYOUT }
                #[inline]
                fn __place(&self, region: usize) -> usize { #place }
                #methods
                #staged
                #editable
            }
        }
    }

    /// Each is `inline`, so that it is compiled only into programs that use it.
    fn readers(&self) -> TokenStream {
        let krate = self.crate_path();
        let shown = code!(::core::option::Option<&dyn ::core::fmt::Debug>);
        let command = code!(__command(&self, slot: usize) -> #shown {
            use __runtime::NotShown as _;
            __runtime::Shown(&self.commands[slot]).__shown()
        });
        let arrays = [
            (
                Storage::Branches,
                code!(__branch(&self, slot: usize) -> usize { self.branches[slot] as usize }),
            ),
            (
                Storage::Clocks,
                code!(__clocks(&self) -> &[__runtime::Clock] { &self.clocks }),
            ),
            (
                Storage::Clocks,
                code!(__clocks_mut(&mut self) -> &mut [__runtime::Clock] { &mut self.clocks }),
            ),
            (
                Storage::Counters,
                code!(__counters(&self) -> &[u32] { &self.counters }),
            ),
            (Storage::Commands, command),
        ];
        let mut methods = TokenStream::new();
        for (storage, method) in arrays {
            if self.length(storage) > 0 {
                methods.extend(code!(#[inline] fn #method));
            }
        }
        if let Some(body) = self.by_cell(|id| self.variable_function(id, "show")) {
            methods.extend(code!(#[inline] fn __variable(&self, cell: usize) -> #shown { #body }));
        }
        if self.has_cooldowns() {
            let body = Body {
                emitter: self,
                is_on_instance: true,
                is_inlined: true,
            };
            let cool = self.when_valid(|interface| body.expr(&interface.cool));
            methods.extend(
                code!(#[inline(always)] fn __cool(&mut self, dt: ::core::time::Duration) { #cool }),
            );
        }
        if !self.program.guests.is_empty() {
            let to_change = self.program.guests.iter().map(|guest| {
                let (id, ty, field) = (guest.id.0, self.guest_type(guest), guest_name(guest.id));
                code!(#id => __Some(<#ty as #krate::Brain>::__instance_mut(&mut self.#field)),)
            });
            let arms = self.program.guests.iter().map(|guest| {
                let (id, ty, field) = (guest.id.0, self.guest_type(guest), guest_name(guest.id));
                code!(#id => __Some(<#ty as #krate::Brain>::__instance(&self.#field)),)
            });
            methods.extend(code! {
                #[inline]
                fn __guest(&self, id: usize) -> ::core::option::Option<&dyn __runtime::Instance> {
                    match id { #(#arms)* _ => __None }
                }
                #[inline]
                fn __guest_mut(&mut self, id: usize) -> ::core::option::Option<&mut dyn __runtime::Instance> {
                    match id { #(#to_change)* _ => __None }
                }
            });
        }
        methods
    }

    /// An option of what a variable's `function` makes of the value in the cell numbered `cell`.
    /// `None` for a brain with no variables.
    pub fn by_cell(&self, function: impl Fn(VariableId) -> TokenStream) -> Option<TokenStream> {
        let mut arms = TokenStream::new();
        for (cell, variables) in self.cells().iter().enumerate() {
            let (field, ty) = (numbered("cell", cell), self.cell_type(cell));
            let variants = variables.iter().map(|&id| variant(id));
            let functions = variables.iter().map(|&id| function(id));
            arms.extend(code! {
                #cell => match &self.#field { #ty::Empty => __None, #(#ty::#variants(value) => __Some(#functions(value)),)* },
            });
        }
        (!arms.is_empty()).then(|| code!(match cell { #arms _ => __None }))
    }

    /// A `Layout`. Its points and roles have the names, and the order, that they have here.
    fn layout(&self) -> TokenStream {
        let (program, mut places) = (self.program, TokenStream::new());
        for (id, place) in program.places.iter().enumerate() {
            if !matches!(place.point, Point::Start | Point::Owed) {
                let (thread, point) = (place.thread.0, written(&place.point));
                places.extend(code!((#id, #thread, Point::#point),));
            }
        }
        let mut slots: Vec<_> = program.slots.iter().collect();
        slots.retain(|slot| {
            let storage = slot.role.storage();
            storage != Storage::Outputs && !Storage::SCRATCH.contains(&storage)
        });
        slots.sort_by_key(|slot| slot.role);
        let slots = slots.iter().map(|slot| {
            let (role, index) = (written(&slot.role), slot.index);
            code!((Role::#role, #index))
        });
        let sites = program.sites.iter().map(|site| self.site_row(site));
        let forks = program.threads.iter().filter_map(|it| Some(it.fork?.0.0));
        code!({
            use ::core::option::Option::{None, Some};
            use __runtime::layout::{Layout, Point, Role, Site};
            Layout { graph: &__GRAPH, places: &[#places], slots: &[#(#slots),*], sites: &[#(#sites),*], forks: &[#(#forks),*] }
        })
    }

    fn site_row(&self, site: &Site) -> TokenStream {
        let (step, thread) = (site.step, site.thread.0);
        let [caller, holder] =
            [site.caller, site.holder].map(|it| option(it.map(|it| number(it.0))));
        let mut names: &[VariableId] = &[];
        if self.is_saved()
            && matches!(
                self.model.steps[step].kind,
                StepKind::Action(Action::Defer(_))
            )
        {
            let fragment = self
                .program
                .fragments
                .iter()
                .find(|it| it.piece == Piece::Step(step));
            names = fragment.map_or(names, |it| &it.variables);
        }
        code!(Site { step: #step, thread: #thread, caller: #caller, holder: #holder, names: &[#(#names),*] })
    }
}

/// A variant whose fields are numbers, as it is written in Rust.
fn written(value: &dyn std::fmt::Debug) -> TokenStream {
    format!("{value:?}").parse().unwrap_or_default()
}
