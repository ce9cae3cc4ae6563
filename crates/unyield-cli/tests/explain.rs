//! What `unyield explain` prints, pinned. After a change, rewrite a snapshot with `unyield explain`, and read it.

use std::fs;
use std::process::Command;

#[test]
fn it_prints_what_each_state_saves() {
    for name in ["paged", "cleanup"] {
        let output = Command::new(env!("CARGO_BIN_EXE_unyield"))
            .args(["explain", "tests/snapshots/generators.rs", name])
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        let expected = fs::read_to_string(format!("tests/snapshots/{name}.txt")).unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    }
}
