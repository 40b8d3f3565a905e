//! `__Code`, the `self` of the code that runs: all that one call works on.

use proc_macro2::TokenStream;

use super::Emitter;

impl Emitter<'_> {
    pub fn receiver(&self) -> TokenStream {
        let name = &self.model.header.name;
        let generics =
            code!(<'a, __C: ?::core::marker::Sized, __S, __Q, __O, __A: ::core::marker::Copy>);
        let ty = code!(__Code<'a, __C, __S, __Q, __O, __A>);
        code! {
            struct __Code<'a, __C: ?::core::marker::Sized, __S, __Q, __O, __A> {
                brain: &'a mut #name,
                params: __A,
                context: &'a mut __C,
                scratch: &'a mut __Scratch,
                queue: &'a mut __Q,
                observation: &'a mut __O,
                dt: ::core::time::Duration,
                has_advanced: bool,
                signal: ::core::marker::PhantomData<fn(__S)>,
            }

            impl #generics #ty {
                #[inline]
                fn fork(&mut self) -> __Code<'_, __C, __S, __Q, __O, __A> {
                    __Code {
                        brain: self.brain, params: self.params, context: self.context,
                        scratch: self.scratch, queue: self.queue, observation: self.observation,
                        dt: self.dt, has_advanced: self.has_advanced, signal: self.signal,
                    }
                }
            }

            impl #generics ::core::convert::AsRef<__C> for #ty {
                #[inline(always)]
                fn as_ref(&self) -> &__C { self.context }
            }
        }
    }

    /// Declares the local `code`, for a call from the game. Only a tick has a `dt`.
    pub fn new_code(&self, signal: &TokenStream, is_tick: bool) -> TokenStream {
        let queue = self.queue_for(signal);
        let dt = if is_tick {
            code!(dt)
        } else {
            code!(::core::time::Duration::ZERO)
        };
        code! {
            let mut code = __Code::<_, #signal, _, _, _> {
                brain: self, params, context, scratch: &mut { __Scratch::NEW },
                queue: &mut { <#queue as __runtime::Queue<#signal>>::EMPTY },
                observation: &mut observation, dt: #dt, has_advanced: #is_tick,
                signal: ::core::marker::PhantomData,
            };
        }
    }
}
