//! Each contender's generators, and the nine workloads that are made of them.

mod corosensei;
mod diapause;
#[cfg(nightly)]
mod gen_blocks;
mod genawaiter;
mod hand;
mod unyield;

use std::hint::black_box;

use bench_results::{Consumer, Contender};

use crate::inputs::Inputs;
use crate::sinks::{Census, DynLoop, Fold, ForLoop, Sink};

/// One workload of one contender, with one consumer.
pub struct Case {
    pub workload: &'static str,
    pub contender: Contender,
    pub consumer: Consumer,
    /// Returns a checksum of the items.
    pub run: fn(&'static Inputs) -> u64,
    pub census: fn(&'static Inputs) -> Census,
}

/// Binds `$name` to a new iterator. It is a macro because genawaiter's cannot be returned.
macro_rules! start {
    ($sink:ident, $name:ident = $function:ident($argument:expr)) => {
        let $name = $function($argument).into_iter();
    };
}

macro_rules! workload {
    ($cases:ident, $who:expr, $title:literal, |$inputs:ident, $sink:ident| $body:block) => {{
        // Never inlined, so that no case changes the code of another.
        #[inline(never)]
        fn run<S: Sink>($inputs: &'static Inputs) -> S {
            let mut $sink = S::default();
            $body
            $sink
        }
        let mut add = |consumer, checksum| {
            $cases.push(Case { workload: $title, contender: $who, consumer, run: checksum, census: run });
        };
        add(Consumer::For, |inputs| run::<ForLoop>(inputs).0);
        add(Consumer::Dyn, |inputs| run::<DynLoop>(inputs).0);
        add(Consumer::Fold, |inputs| run::<Fold>(inputs).0);
    }};
}

/// A workload that is one call of one generator.
macro_rules! single {
    ($cases:ident, $who:expr, $start:path, $title:literal, |$inputs:ident| $function:ident($argument:expr)) => {
        workload!($cases, $who, $title, |$inputs, sink| {
            $start!(sink, items = $function($argument));
            sink.consume(items);
        })
    };
}

macro_rules! workloads {
    ($cases:ident, $who:expr, $module:ident, $start:path) => {{
        use self::$module::*;
        single!($cases, $who, $start, "evens", |inputs| evens(inputs.count));
        single!($cases, $who, $start, "nested", |inputs| nested(inputs.side));
        single!($cases, $who, $start, "words", |inputs| words(
            inputs.text.as_str()
        ));
        single!($cases, $who, $start, "tree", |inputs| tree(&inputs.tree));
        workload!($cases, $who, "pipeline", |inputs, sink| {
            $start!(sink, first = evens(inputs.count));
            $start!(sink, second = sift(first));
            $start!(sink, third = totals(second));
            sink.consume(third);
        });
        workload!($cases, $who, "small", |inputs, sink| {
            for seed in 0..inputs.count / 4 {
                $start!(sink, items = four(black_box(seed)));
                sink.consume(items);
            }
        });
        single!($cases, $who, $start, "branches", |inputs| branches(
            inputs.count
        ));
        single!($cases, $who, $start, "array", |inputs| array(inputs.count));
        single!($cases, $who, $start, "struct", |inputs| window(
            inputs.count
        ));
    }};
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    workloads!(cases, Contender::Hand, hand, start);
    workloads!(cases, Contender::Unyield, unyield, start);
    workloads!(cases, Contender::Diapause, diapause, start);
    workloads!(
        cases,
        Contender::Genawaiter,
        genawaiter,
        self::genawaiter::start
    );
    workloads!(
        cases,
        Contender::Corosensei,
        corosensei,
        self::corosensei::start
    );
    #[cfg(nightly)]
    workloads!(cases, Contender::Gen, gen_blocks, start);
    cases
}
