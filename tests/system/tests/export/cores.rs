//! Tables in flash, with stand-ins for the headers of toolchains that Debian does not have.

use std::fs;

use kit::brute;
use kit::firmware::{succeed, tool};

use crate::{C, CPP, Folder, answers, simulate};

#[test]
fn a_mega_reads_past_64_kib_when_pgmspace_does_not_include_io() {
    let folder = Folder::with("");
    // So it is since avr-libc 2.3.
    fs::create_dir(folder.path("avr")).unwrap();
    folder.write(
        "avr/pgmspace.h",
        "#pragma GCC system_header\n#ifdef _AVR_IO_H_\n#include_next <avr/pgmspace.h>\n#else\n\
         #define _AVR_IO_H_\n#include_next <avr/pgmspace.h>\n#undef _AVR_IO_H_\n#endif\n",
    );
    let games = [[1, 4, 10], [2, 5, 7], [3, 4, 9]];
    for (name, moves) in ["a", "b", "c"].iter().zip(games) {
        let moves = kit::join(moves, ",");
        folder.export(&format!("c --name {name} --output {name}.h moves={moves} --upto 120000"));
    }
    succeed(&mut folder.compiler(&["avr-gcc", "-std=c99", "-mmcu=atmega2560"], "far.c", 64));
    let [a, b, c] = games.map(|moves| brute::grundy_values(&moves, 120_001));
    let expected =
        (0..=120_000).step_by(997).map(|heap| format!("{} {} {}", a[heap], b[heap], c[heap]));
    assert_eq!(answers(&simulate("atmega2560", &folder.path("a.out"))), Vec::from_iter(expected));
}

#[test]
fn an_esp8266_keeps_its_tables_in_flash_and_reads_them_through_its_core() {
    let folder = Folder::with("--upto 99999");
    // As in the core, each use of PROGMEM names a section of its own.
    folder.write(
        "pgmspace.h",
        "#define TEXT(line) #line\n#define AT(line) \".irom.text.\" TEXT(line)\n\
         #define PROGMEM __attribute__((section(AT(__LINE__))))\n\
         static int reads;\n#define pgm_read_byte(address) (reads++, *(address))\n",
    );
    let value = brute::grundy_values(&[1, 3, 7, 8], 100_000)[99_999];
    for (compiler, tables) in [(C, "ALONE"), (C, "game_TABLES_HERE"), (CPP, "game_TABLES_HERE")] {
        let call = "CALL=game_move(99999)&&reads?game_grundy(99999):-1";
        let macros = ["ESP8266", tables, call].map(str::to_owned);
        assert_eq!(folder.run_c(compiler, "evaluate.c", 32, &macros), [value.to_string()]);
        let sections = succeed(tool("size").arg("-A").arg(folder.path("a.out")));
        let in_flash = sections.lines().filter(|line| line.starts_with(".irom.text."));
        let sizes =
            in_flash.map(|line| line.split_whitespace().nth(1).unwrap().parse::<u32>().unwrap());
        assert_eq!(sizes.sum::<u32>(), 25_000 + 4, "{sections}");
    }
}
