//! The differential test, and tests that it can fail.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use differential::{Case, Judge, Profile, Report, Verdict, program};
use syn::visit_mut::VisitMut;

const SEEDS: u64 = 320;

static JUDGE: LazyLock<Judge> = LazyLock::new(|| Judge::new(Profile::Debug).unwrap());

fn cache(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("differential")
        .join(name)
}

fn case_with(parameters: &str, body: &str) -> Case {
    let program = format!("fn program({parameters}) -> impl Iterator<Item = u32> {{ {body} }}");
    Case::new(&program).unwrap()
}

#[test]
fn generators_behave_as_their_oracles_do() {
    let mut report = Report::default();
    report.add(&JUDGE, 0..SEEDS, Some(&cache("seeds"))).unwrap();
    println!("{}{report}", report.details);
    assert_eq!(report.failed, [0; 0], "these seeds failed");
    assert!(
        report.agreed as u64 >= SEEDS * 2 / 3,
        "too many programs were refused"
    );
}

/// Shrunk from programs that once mismatched. They stay here if the seeds come to mean others.
#[test]
fn past_mismatches_stay_mended() {
    let programs = [
        ("(g1, g2): (Guard, Guard), _: Guard", "yield 1;"),
        (
            "",
            "if let Some(g1) = maybe(1) && let Some(g1) = maybe(2) { yield 3; }",
        ),
        (
            "o1: Option<Guard>",
            "let g2 = guard(2); yield 1;
             match o1 { Some(g3) if flip() => yield 3, Some(g4) => {} None => {} }",
        ),
    ];
    let cases = programs.map(|(parameters, body)| case_with(parameters, body));
    let verdicts = JUDGE.verdicts(&cases, Some(&cache("past"))).unwrap();
    for (program, verdict) in programs.iter().zip(verdicts) {
        let sound = matches!(verdict, Verdict::Agreed | Verdict::Refused { .. });
        assert!(sound, "{program:?}\n{verdict}");
    }
}

#[test]
fn the_programs_use_every_construct() {
    let text: String = (0..SEEDS).map(program::generate).collect();
    let constructs = [
        "if let",
        "&& let",
        "else if",
        ") if flip() =>",
        "=> yield",
        ") else {",
        "loop {",
        "while let",
        "while flip",
        "for (",
        "'b",
        "continue 'l",
        "break guard",
        "return;",
        ")?",
        "panic!",
        "        } finally {",
        "take(p",
        "Pair { left: _",
        "into_label",
        "move ||",
        ": Guard;",
        "}: Pair,",
        "= &mut ",
        ".view()",
        "format!(\"{n",
        "yield g",
    ];
    let missing: Vec<_> = constructs
        .into_iter()
        .filter(|part| !text.contains(part))
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn a_bad_program_does_not_hide_the_rest_of_its_batch() {
    let case = |body| case_with("", body);
    let with_generator = |old: &str, new: &str| {
        let mut case = case("see(1); yield 2;");
        case.generator = case.generator.replace(old, new);
        case
    };
    let fails_late = "fn late<T>() { const { assert!(size_of::<T>() == 0) } } late::<u8>();";
    let cases = [
        case("let g = guard(1); let r = &g; yield 2; r.touch();"),
        with_generator("see(1);", fails_late),
        with_generator("see(1);", "std::process::abort();"),
        with_generator("yield 2", "yield 3"),
        case("let g = guard(1); take(g); yield g.touch();"),
        case("let g = guard(1); yield 2;"),
    ];
    let verdicts = JUDGE.verdicts(&cases, Some(&cache("bad"))).unwrap();
    use Verdict::*;
    assert!(
        matches!(
            verdicts[..],
            [
                Refused { .. },
                Refused { .. },
                Crashed(_),
                Mismatch(_),
                Invalid(_),
                Agreed
            ]
        ),
        "{verdicts:#?}"
    );
}

/// The planted bug is to drop saved locals oldest first, and it is planted in the expansion.
#[test]
fn a_planted_drop_order_bug_is_caught() {
    let (mut sound, mut planted) = (Vec::new(), Vec::new());
    for seed in 0..16 {
        let case = Case::new(&program::generate(seed)).unwrap();
        let expansion = unyield_lower::view::expand_in_file(&case.generator, None).unwrap();
        let mut file = syn::parse_file(&expansion).unwrap();
        let mut with = |edit: fn(&mut syn::File)| {
            edit(&mut file);
            Case {
                generator: quote::quote!(#file).to_string(),
                ..case.clone()
            }
        };
        sound.push(with(|_| {}));
        planted.push(with(|file| ReverseFields.visit_file_mut(file)));
    }
    let sound = JUDGE.verdicts(&sound, Some(&cache("sound"))).unwrap();
    let planted = JUDGE.verdicts(&planted, Some(&cache("planted"))).unwrap();
    let caught = |pair: &(_, _)| matches!(pair, (Verdict::Agreed, Verdict::Mismatch(_)));
    let caught = sound.into_iter().zip(planted).filter(caught).count();
    assert!(caught >= 3, "only {caught} programs showed the bug");
}

/// The fields of a struct are dropped in the order in which they are declared.
struct ReverseFields;

impl VisitMut for ReverseFields {
    fn visit_fields_named_mut(&mut self, fields: &mut syn::FieldsNamed) {
        fields.named = fields.named.iter().rev().cloned().collect();
    }
}
