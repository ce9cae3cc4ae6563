//! That the tester can fail, and cleans up after itself.

use differential::Verdict::{self, Agreed, Crashed, Differed, Invalid, Refused};
use differential::program;
use differential_runtime::ABANDONED;

use crate::COMPILER;

/// A program whose generator has one body, and whose oracle has another.
fn planted(generator: &str, oracle: &str) -> String {
    let function = |body| format!("fn program() -> impl Iterator<Item = u32> {{ {body} }}\n");
    function(generator) + "// Behaves as:\n" + &function(oracle)
}

#[test]
fn a_bad_program_does_not_hide_the_rest_of_its_batch() {
    let programs = [
        planted("yield \"two\";", "yield 2;"),
        planted("std::process::abort(); yield 2;", "yield 2;"),
        planted("yield 3;", "yield 2;"),
        planted("yield 2;", "yield missing;"),
        planted("yield 2;", "yield 2;"),
    ];
    let judged = program::judge(&COMPILER, "bad", &programs).unwrap();
    let (default, heapless): (Vec<Verdict>, Vec<Verdict>) = judged
        .into_iter()
        .map(|verdicts| (verdicts.default, verdicts.heapless))
        .unzip();
    for verdicts in [default, heapless] {
        let is_right = matches!(
            verdicts[..],
            [Refused(_), Crashed(_), Differed(_), Invalid(_), Agreed]
        );
        assert!(is_right, "{verdicts:#?}");
    }
}

/// Each pair yields the same items, and differs only in what a faulty macro might get wrong.
#[test]
fn planted_faults_are_caught() {
    let programs = [
        // The order of drops.
        planted(
            "let (b, a) = { let a = guard(1); (guard(2), a) }; yield 1;",
            "let a = guard(1); let b = guard(2); yield 1;",
        ),
        // Only when the machine is dropped early.
        planted(
            "let a = std::mem::ManuallyDrop::new(guard(1)); yield 1; \
             drop(std::mem::ManuallyDrop::into_inner(a));",
            "let a = guard(1); yield 1; drop(a);",
        ),
        // Only after a panic.
        planted(
            "yield 1; see(1); see(2);",
            "yield 1; try { see(1); } finally { see(2); }",
        ),
        // The type of a number.
        planted("yield 1; measure(&1);", "yield 1; measure(&1u8);"),
    ];
    let judged = program::judge(&COMPILER, "planted", &programs).unwrap();
    for (program, verdicts) in programs.iter().zip(judged) {
        let both = [&verdicts.default, &verdicts.heapless];
        assert!(
            matches!(both, [Differed(_), Differed(_)]),
            "{program}{verdicts}"
        );
    }
}

#[test]
fn a_program_that_hangs_ends_with_its_runner() {
    let hangs = planted("while true { std::thread::park(); } yield 2;", "yield 2;");
    let units = [program::unit(&hangs).unwrap()];
    let judged = COMPILER.judge("hangs", &units, |_, generator| {
        let mut child = generator.start("")?;
        // This is all that a program sees of its runner's death.
        drop((child.stdin.take(), child.stdout.take(), child.stderr.take()));
        assert_eq!(child.wait()?.code(), Some(ABANDONED));
        Ok(Agreed)
    });
    assert!(judged.unwrap()[0].both_agree());
}
