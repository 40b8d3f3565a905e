//! `__Code`, the `self` of the code that runs, and the scratch that it borrows.
//!
//! It has the fields of `runtime::Run`. A crate cannot give methods to another's type, and a
//! wrapper would cost a debug build a copy in each tick.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::number;

impl Generator<'_> {
    pub fn receiver(&self) -> TokenStream {
        let (name, params) = (&self.model.header.name, self.params_type());
        let fields = code!(
            brain,
            params,
            context,
            scratch,
            queue,
            watch,
            dt,
            after_advance,
            signal
        );
        code! {
            struct __Code<'a, __C: ?::core::marker::Sized, __S, __Q, __W> {
                brain: &'a mut #name,
                params: &'a #params,
                context: &'a mut __C,
                scratch: &'a mut __Scratch,
                queue: &'a mut __Q,
                watch: &'a mut __W,
                dt: ::core::time::Duration,
                after_advance: bool,
                signal: ::core::marker::PhantomData<fn(__S)>,
            }

            impl<'a, __C: ?::core::marker::Sized, __S, __Q, __W> __Code<'a, __C, __S, __Q, __W> {
                #[inline]
                fn from(run: __runtime::Run<'a, #name, __C, __S, __Q, __W>) -> Self {
                    let __runtime::Run { #fields } = run;
                    Self { #fields }
                }

                #[inline]
                fn run(&mut self) -> __runtime::Run<'_, #name, __C, __S, __Q, __W> {
                    __runtime::Run {
                        brain: self.brain, params: self.params, context: self.context,
                        scratch: self.scratch, queue: self.queue, watch: self.watch,
                        dt: self.dt, after_advance: self.after_advance, signal: self.signal,
                    }
                }

                /// A copy for a method that may not be inlined: see `Run::reborrow`.
                #[inline]
                fn fork(&mut self) -> __Code<'_, __C, __S, __Q, __W> {
                    __Code::from(self.run())
                }
            }
        }
    }

    /// What a call remembers between its steps.
    pub fn scratch(&self) -> TokenStream {
        let (gates, entered) = (
            number(self.layout.gates.len()),
            number(self.layout.entered.len()),
        );
        let brains: Vec<_> = self.model.embeds().map(|(_, embed)| &embed.brain).collect();
        code! {
            #[doc(hidden)]
            pub struct __Scratch {
                gates: [::core::option::Option<bool>; #gates],
                entered: [bool; #entered],
                guests: (#(__runtime::embed::Scratch<#brains>,)*),
            }

            impl __Scratch {
                const NEW: Self = Self {
                    gates: [__None; #gates],
                    entered: [false; #entered],
                    guests: (#(__runtime::embed::Scratch::<#brains>::NEW,)*),
                };
            }
        }
    }
}
