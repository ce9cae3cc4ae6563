//! Each contender's generators, and the nine workloads that are made of them.

mod corosensei;
mod diapause;
#[cfg(nightly)]
mod gen_blocks;
mod genawaiter;
mod hand;
mod unyield;

use std::hint::black_box;

use bench_results::Contender;

use crate::cases::Workload;
use crate::sinks::Sink;

/// Binds `$name` to a new iterator. It is a macro because genawaiter's cannot be returned.
macro_rules! start {
    ($sink:ident, $name:ident = $function:ident($argument:expr)) => {
        let $name = $function($argument).into_iter();
    };
}

/// A workload that is one call of one generator.
macro_rules! single {
    ($start:path, |$inputs:ident| $function:ident($argument:expr)) => {
        |$inputs| {
            let mut sink = S::default();
            $start!(sink, items = $function($argument));
            sink.consume(items);
            sink
        }
    };
}

macro_rules! workloads {
    ($contender:expr, $module:ident, $start:path) => {{
        use self::$module::*;
        let named = |name, run| Workload {
            name,
            contender: $contender,
            run,
        };
        [
            named("evens", single!($start, |inputs| evens(inputs.count))),
            named("nested", single!($start, |inputs| nested(inputs.side))),
            named(
                "words",
                single!($start, |inputs| words(inputs.text.as_str())),
            ),
            named("tree", single!($start, |inputs| tree(&inputs.tree))),
            named("pipeline", |inputs| {
                let mut sink = S::default();
                $start!(sink, first = triples(inputs.count));
                $start!(sink, second = sift(first));
                $start!(sink, third = totals(second));
                sink.consume(third);
                sink
            }),
            named("small", |inputs| {
                let mut sink = S::default();
                for seed in 0..inputs.count / 4 {
                    $start!(sink, items = four(black_box(seed)));
                    sink.consume(items);
                }
                sink
            }),
            named("branches", single!($start, |inputs| branches(inputs.count))),
            named("array", single!($start, |inputs| array(inputs.count))),
            named("struct", single!($start, |inputs| window(inputs.count))),
        ]
    }};
}

pub fn workloads<S: Sink>() -> Vec<Workload<S>> {
    let mut all = Vec::new();
    all.extend(workloads!(Contender::Hand, hand, start));
    all.extend(workloads!(Contender::Unyield, unyield, start));
    all.extend(workloads!(Contender::Diapause, diapause, start));
    all.extend(workloads!(
        Contender::Genawaiter,
        genawaiter,
        self::genawaiter::start
    ));
    all.extend(workloads!(
        Contender::Corosensei,
        corosensei,
        self::corosensei::start
    ));
    #[cfg(nightly)]
    all.extend(workloads!(Contender::Gen, gen_blocks, start));
    all
}
