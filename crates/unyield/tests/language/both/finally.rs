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
fn it_runs_as_a_destructor_does() {
    generator!(
        fn failing(log: &mut Vec<bool>) -> impl Iterator<Item = u8> {
            try {
                log.push(std::thread::panicking());
                panic!("on purpose");
            } finally {
                log.push(std::thread::panicking());
            }
        }
    );
    let mut log = Vec::new();
    assert_eq!(pull(1, failing(&mut log)), "panic |");
    assert_eq!(log, [false, true]);
}

#[test]
fn a_shared_local_keeps_its_meaning() {
    struct Point {
        x: u8,
    }
    generator!(
           fn counting() -> impl Iterator<Item = u8> {
    let mut x = 1_u8;
    for _ in 0..1 {
                   try {
                       try {
                           yield x + 10;
                           x += 1;
                           yield Point { x }.x;
                           let x = x * 2;
                           yield x;
                       } finally {
                           x += 1;
                           note(format!("{x:>x$}", x = x as usize).len());
                       }
                       assert!(matches!(x, 3));
                   } finally {
                       note(format_args!("{x}"));
                       consume(x);
                       x += 1;
                   }
               }
               yield x;
           }
       );
    assert_eq!(pull(5, counting()), "11 2 4 3 3 4 end |");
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

#[test]
fn an_assertion_quotes_what_was_written() {
    generator!(
        fn asserting(mut count: u8) -> impl Iterator<Item = u8> {
            try {
                assert!(count > 0);
            } finally {
                count += 1;
            }
            yield count;
        }
    );
    let panic = std::panic::catch_unwind(|| asserting(0).next()).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"assertion failed: count > 0"));
}

#[test]
fn a_local_that_the_try_has_not_yet_moved_outlives_the_finally() {
    generator!(
        fn late(guard: Guard) -> impl Iterator<Item = u8> {
            let mut number = 1;
            try {
                yield 1;
                consume(guard);
                number += 1;
            } finally {
                note("finally");
            }
            yield number;
        }
    );
    assert_eq!(pull(1, late(Guard("a"))), "1 | finally ~a");
    assert_eq!(pull(2, late(Guard("a"))), "1 ~a finally 2 |");
}
