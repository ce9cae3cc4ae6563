use unyield::generator;

use crate::log::{Guard, consume, note, pull};

#[test]
fn it_runs_once_on_each_way_out() {
    generator!(
        fn leave(by: &str) -> impl Iterator<Item = Option<u8>> {
            for round in 1..3 {
                try {
                    yield Some(round);
                    match by {
                        "break" => break,
                        "continue" => continue,
                        "return" => return,
                        "?" => None?,
                        "panic" => panic!("on purpose"),
                        _ => note("rest"),
                    }
                } finally {
                    note(format!("f{round}"));
                }
            }
            note("after");
        }
    );
    assert_eq!(pull(0, leave("end")), "|");
    assert_eq!(pull(1, leave("end")), "Some(1) | f1");
    assert_eq!(
        pull(3, leave("end")),
        "Some(1) rest f1 Some(2) rest f2 after end |"
    );
    assert_eq!(pull(3, leave("break")), "Some(1) f1 after end end |");
    assert_eq!(
        pull(3, leave("continue")),
        "Some(1) f1 Some(2) f2 after end |"
    );
    assert_eq!(pull(3, leave("return")), "Some(1) f1 end end |");
    assert_eq!(pull(3, leave("panic")), "Some(1) f1 panic end |");
    assert_eq!(pull(3, leave("?")), "Some(1) None f1 end |");
    assert_eq!(pull(2, leave("?")), "Some(1) None | f1");
}

#[test]
fn it_runs_between_the_locals_inside_and_those_outside() {
    generator!(
        fn nested(fails: bool) -> impl Iterator<Item = u8> {
            let _a = Guard("a");
            try {
                let _b = Guard("b");
                try {
                    let _c = Guard("c");
                    yield 1;
                } finally {
                    note("inner");
                    assert!(!fails);
                }
            } finally {
                note("outer");
            }
        }
    );
    assert_eq!(pull(1, nested(false)), "1 | ~c inner ~b outer ~a");
    assert_eq!(pull(2, nested(true)), "1 ~c inner ~b outer ~a panic |");
}

#[test]
fn it_reads_writes_and_consumes_locals() {
    generator!(
        fn shares() -> impl Iterator<Item = usize> {
            let mut seen = Vec::new();
            let mut count = 0;
            let (connection, spare) = (Guard("connection"), Some(Guard("spare")));
            let last = try {
                seen.push(seen.len() + connection.0.len());
                yield count;
                count = 1;
                seen[0]
            } finally {
                count += 10;
                consume(connection);
                if let Some(spare) = spare {
                    note(spare.0);
                }
                note(seen.len());
            };
            yield count + last;
        }
    );
    assert_eq!(pull(1, shares()), "0 | ~connection spare ~spare 1");
    assert_eq!(pull(2, shares()), "0 ~connection spare ~spare 1 21 |");
}

#[test]
fn it_needs_no_yield_and_runs_under_fold_too() {
    generator!(
        fn plain() -> impl Iterator<Item = u8> {
            try {
                note("body");
            } finally {
                note("finally");
            }
            yield 1;
        }
    );
    plain().for_each(note);
    assert_eq!(pull(1, plain()), "body finally 1 body finally 1 |");
}
