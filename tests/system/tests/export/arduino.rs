//! Sketches, built with the Arduino core and run in simavr.

use std::fs;
use std::path::PathBuf;

use kit::brute;
use kit::firmware::{succeed, tool};

use crate::{Folder, answers, simulate};

pub const UNO: &str = "arduino:avr:uno";
const MEGA: &str = "arduino:avr:mega:cpu=atmega2560";
/// This ends a simulation.
const STOP: &str = "Serial.flush(); noInterrupts(); SMCR = 1; asm(\"sleep\");";

/// Builds the sketch in `folder`, whose main file is `sketch.ino`.
pub fn build(folder: &Folder, board: &str) -> PathBuf {
    let built = tempfile::TempDir::new().unwrap();
    let mut builder = tool("arduino-builder");
    builder.args([
        "-hardware",
        "/usr/share/arduino/hardware",
        "-hardware",
        "/usr/share/arduino-builder",
    ]);
    builder.args(["-tools", "/usr/bin", "-fqbn", board, "-warnings", "all"]);
    // Debian's ctags and compiler are not the ones that the core expects.
    builder.args([
        "-prefs=tools.ctags.path=/usr/bin",
        "-prefs=tools.ctags.cmd.path=/usr/bin/arduino-ctags",
        "-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__",
    ]);
    succeed(builder.arg("-build-path").arg(built.path()).arg(folder.path("sketch.ino")));
    fs::copy(built.path().join("sketch.ino.elf"), folder.path("sketch.elf")).unwrap();
    folder.path("sketch.elf")
}

#[test]
fn three_large_tables_on_a_mega() {
    let (folder, games) = (Folder::with(""), [[1, 4, 10], [2, 5, 7], [3, 4, 9]]);
    for (name, moves) in ["a", "b", "c"].iter().zip(games) {
        let moves = kit::join(moves, ",");
        folder.export(&format!("c --name {name} --output {name}.h moves={moves} --upto 120002"));
    }
    // The core's own tables and `F` must stay within reach too.
    let sketch = format!(
        r#"#include "a.h"
        #include "b.h"
        #include "c.h"
        void setup() {{
            Serial.begin(115200);
            pinMode(13, OUTPUT);
            digitalWrite(13, HIGH);
            for (uint32_t heap = 2; heap <= 120002; heap += 1000) {{
                Serial.print(F("="));
                Serial.print(1000 * digitalRead(13) + 100 * a_grundy(heap) + 10 * b_grundy(heap) + c_grundy(heap));
                Serial.print(' ');
                Serial.print(c_move(heap));
                Serial.println(F(";"));
            }}
            {STOP}
        }}
        void loop() {{}}"#
    );
    folder.write("sketch.ino", &sketch);
    let program = build(&folder, MEGA);
    assert!(folder.size(&program).0 > 90_000);
    let [a, b, c] = games.map(|moves| brute::grundy_values(&moves, 120_003));
    let expected = (2..=120_002_usize).step_by(1000).map(|heap| {
        let take = [9, 4, 3].into_iter().find(|&take| take <= heap && c[heap - take] == 0);
        format!("1{}{}{} {}", a[heap], b[heap], c[heap], take.unwrap_or(0))
    });
    assert_eq!(answers(&simulate("atmega2560", &program)), Vec::from_iter(expected));
}

#[test]
fn two_files_of_a_sketch_share_one_table() {
    let folder = Folder::with("--upto 65535");
    let sketch = format!(
        r#"#define game_TABLES_HERE
        #include "game.h"
        extern "C" int other(uint16_t heap);
        void setup() {{
            Serial.begin(115200);
            for (volatile uint16_t heap = 65520; heap != 0; heap++) {{
                Serial.println(String("=") + game_grundy(heap) + other(heap) + ";");
            }}
            {STOP}
        }}
        void loop() {{}}"#
    );
    folder.write("sketch.ino", &sketch);
    let other = "#define game_TABLES_ELSEWHERE\n#include \"game.h\"\n\
                 int other(uint16_t heap) { return game_grundy(heap); }\n";
    folder.write("other.c", other);
    let program = build(&folder, UNO);
    assert!((16_384..24_000).contains(&folder.size(&program).0));
    let values = brute::grundy_values(&[1, 3, 7, 8], 65_536);
    let expected = values[65_520..].iter().map(|value| format!("{value}{value}"));
    assert_eq!(answers(&simulate("atmega328p", &program)), Vec::from_iter(expected));
}
