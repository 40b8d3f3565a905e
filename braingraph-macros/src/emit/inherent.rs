//! The calls again as inherent methods, which need no trait in scope, and which the brain's own
//! page of docs lists.

use proc_macro2::TokenStream;

use super::Emitter;

impl Emitter<'_> {
    pub fn inherent_impl(&self) -> TokenStream {
        let (krate, name, state) = (
            self.crate_path(),
            &self.model.header.name,
            self.type_name("State"),
        );
        let (params, blackboard, runs) = (
            self.params_type(),
            self.blackboard_type(),
            self.running_methods(),
        );
        code! {
            #[allow(dead_code)]
            impl #name {
                /// The static tables: states, rules, steps, labels, docs and source lines.
                pub const GRAPH: &'static __graph::Graph = &__GRAPH;

                /// A brain that has not started. No block runs.
                #[inline]
                #[must_use]
                pub fn new() -> Self { ::core::default::Default::default() }

                /// Lends the brain its params, for a call that runs it.
                #[inline(always)]
                pub fn with<'a>(&'a mut self, params: &'a #params) -> #krate::Call<'a, Self> {
                    #krate::Brain::with(self, params)
                }

                #runs

                /// Makes it equal to a new brain. No block runs, and nothing is cancelled.
                #[inline]
                pub fn reset(&mut self) { #krate::Brain::reset(self); }

                /// The active leaf, or the outermost active parallel state. `None` before the start.
                #[inline]
                #[must_use]
                pub fn state(&self) -> ::core::option::Option<#state> { #krate::Brain::state(self) }

                /// Whether `state` is active.
                #[inline]
                #[must_use]
                pub fn is_in(&self, state: #state) -> bool { #krate::Brain::is_in(self, state) }

                /// All the active states, in written order.
                #[inline]
                pub fn active(&self) -> #krate::Active<'_, Self> { #krate::Brain::active(self) }

                /// Whether a final state directly under the root is active.
                #[inline]
                #[must_use]
                pub fn is_finished(&self) -> bool { #krate::Brain::is_finished(self) }

                /// This instance's own memory.
                #[inline]
                #[must_use]
                pub fn blackboard(&self) -> &#blackboard { &self.blackboard }

                /// This instance's own memory, to change.
                #[inline]
                pub fn blackboard_mut(&mut self) -> &mut #blackboard { &mut self.blackboard }
            }
        }
    }

    /// A brain with params has these too, but hidden: using one says that `.with` is missing.
    fn running_methods(&self) -> TokenStream {
        let (krate, state, params) = (
            self.crate_path(),
            self.type_name("State"),
            self.params_type(),
        );
        let has_params = self.model.declarations.params.is_some();
        let hidden = has_params.then(|| code!(#[doc(hidden)]));
        let context = code!(__Context: ?::core::marker::Sized);
        let omitted = code!(#params: __runtime::ParamsOmitted<__Context>);
        let thinks = code!(-> #krate::Report where Self: #krate::Think<__Context>, #omitted);
        let call = code!((&mut self.with(<#params as __runtime::ParamsOmitted<__Context>>::NONE)));
        code! {
            /// Lets `dt` pass: advances the clocks, searches the polled rules, and acts.
            #hidden
            #[inline(always)]
            pub fn tick<#context>(&mut self, context: &mut __Context, dt: ::core::time::Duration) #thinks {
                #call.tick(context, dt)
            }

            /// Searches the `on` rules at once, whatever the gates say.
            #hidden
            #[inline]
            pub fn signal<#context, __Signal>(&mut self, context: &mut __Context, signal: __Signal) -> #krate::Report
            where
                Self: #krate::Listen<__Context, __Signal>,
                #omitted,
            {
                #call.signal(context, signal)
            }

            /// Enters the root and goes on through `initial`, whatever the gate says.
            #hidden
            #[inline]
            pub fn start<#context>(&mut self, context: &mut __Context) #thinks { #call.start(context) }

            /// Cancels running commands and leaves every active state, then resets the brain.
            #hidden
            #[inline]
            pub fn stop<#context>(&mut self, context: &mut __Context) #thinks { #call.stop(context) }

            /// Makes a transition to `state`, even from a final one.
            #hidden
            #[inline]
            pub fn force<#context>(&mut self, context: &mut __Context, state: #state) #thinks {
                #call.force(context, state)
            }

            /// Tells `observer` of everything that the next call does.
            #hidden
            #[inline]
            pub fn observe<'a>(
                &'a mut self,
                observer: &'a mut dyn #krate::Observer,
            ) -> #krate::Call<'a, Self, #krate::Observed<'a>>
            where
                #params: __runtime::ParamsOmitted<&'a ()>,
            {
                self.with(<#params as __runtime::ParamsOmitted<&'a ()>>::NONE).observe(observer)
            }
        }
    }
}
