//! `export --output`, where the path is no plain file or someone else writes there too.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::{Ran, finish, nimrom, run};

/// Runs a shell `script`, in which `$0` is nimrom, in a new folder.
fn shell(script: &str) -> (Ran, TempDir) {
    let folder = TempDir::new().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).arg(nimrom("").get_program()).current_dir(&folder);
    (finish(&mut shell, ""), folder)
}

#[test]
fn a_stream_keeps_what_others_write_to_it() {
    let export = run("export python", "").out;
    for (path, number) in [("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3), ("link", 1)] {
        for (before, text) in [("true", ""), ("echo BEFORE", "BEFORE\n")] {
            let (ran, folder) = shell(&format!(
                r#"ln -s /dev/stdout link
                {{ {before} >&{number}; "$0" export python --output {path}; echo AFTER >&{number}; }} {number}> f"#
            ));
            assert_eq!(ran, Ran::ok(""), "{path}");
            let written = fs::read_to_string(folder.path().join("f")).unwrap();
            assert!(written == format!("{text}{export}AFTER\n"), "{path}");
        }
    }
    assert_eq!(run("export python --output /dev/stdout", ""), Ran::ok(&export));
}

#[test]
fn links_lead_to_a_whole_file_or_to_none() {
    let links = "mkdir in; ln -s in/near far; ln -s g.h in/near";
    let (ran, _folder) = shell(&format!(r#"{links}; "$0" export c --output far; cat in/g.h"#));
    assert_eq!(ran, run("export c", ""));

    let (ran, folder) =
        shell(&format!(r#"{links}; trap "" XFSZ; ulimit -f 2; "$0" export c --output far"#));
    ran.assert_failed("cannot write");
    assert_eq!(fs::read_dir(folder.path().join("in")).unwrap().count(), 1);

    let (ran, folder) = shell(r#"ln -s a b; ln -s b a; "$0" export c --output a"#);
    ran.assert_failed("cannot write");
    assert!(folder.path().join("a").is_symlink());
}

#[test]
fn an_edit_that_is_saved_while_the_disk_is_busy_is_kept() {
    // This stands in for the C library's `fsync`, and makes the edit.
    let editor = r#"#include <stdio.h>
        int fsync(int fd) { FILE *g = fopen("g.h", "a"); fputs("// mine", g); return fclose(g); }"#;
    for before in [r#""$0" export c --output g.h"#, "true"] {
        let (ran, folder) = shell(&format!(
            r#"{before}; echo '{editor}' | cc -shared -fPIC -o editor.so -xc -
            LD_PRELOAD=./editor.so "$0" export c moves=nim --output g.h"#
        ));
        ran.assert_failed("has been edited");
        assert!(fs::read_to_string(folder.path().join("g.h")).unwrap().ends_with("// mine"));
    }
}
