//! `+ Debug` for the default lowering. rustc does not tell which state its machine is in, so each
//! `yield` sends the name along with the item.

use core::fmt;
use core::iter::FusedIterator;

use super::failure::Outcome;

/// The name of a state, and the item that was yielded on reaching it.
pub struct Named<T>(pub &'static str, pub T);

impl<T, E> Outcome<Named<Result<T, E>>> for Result<(), E> {
    fn last_item(self) -> Option<Named<Result<T, E>>> {
        self.err().map(|error| Named("Done", Err(error)))
    }
}

impl<T> Outcome<Named<Option<T>>> for Option<()> {
    fn last_item(self) -> Option<Named<Option<T>>> {
        self.is_none().then_some(Named("Done", None))
    }
}

pub struct NamingStates<Items> {
    pub state: &'static str,
    pub items: Items,
}

impl<T, Items: Iterator<Item = Named<T>>> Iterator for NamingStates<Items> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.state = "Done";
        let Named(state, item) = self.items.next()?;
        self.state = state;
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.items.size_hint()
    }
}

impl<T, Items: FusedIterator<Item = Named<T>>> FusedIterator for NamingStates<Items> {}

impl<Items> fmt::Debug for NamingStates<Items> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.state)
    }
}
