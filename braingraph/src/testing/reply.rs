//! A command's result, of whatever type the test gave.

use alloc::boxed::Box;
use core::any::{Any, type_name};
use core::fmt::Debug;

pub(super) trait Reply: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Reply>;
    fn type_name(&self) -> &'static str;
}

impl<R: Any + Clone + Debug + Send + Sync> Reply for R {
    fn boxed_clone(&self) -> Box<dyn Reply> {
        Box::new(self.clone())
    }

    fn type_name(&self) -> &'static str {
        type_name::<R>()
    }
}

#[derive(Debug)]
pub(super) struct AnyReply(pub Box<dyn Reply>);

impl AnyReply {
    /// The value, or the name of its type if that is not `R`.
    pub fn take<R: Any>(self) -> Result<R, &'static str> {
        let name = self.0.type_name();
        let value: Box<dyn Any> = self.0;
        value.downcast().map(|value| *value).map_err(|_| name)
    }
}

impl Clone for AnyReply {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.boxed_clone())
    }
}
