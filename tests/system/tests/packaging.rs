//! The crate as its users get it: installed, depended on, and built with their own games.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use kit::brute;
use kit::elf::Elf;
use kit::firmware::{cargo, fail, succeed, tool};
use kit::misere::{Oracle, positions};
use kit::rules::{Rule, short_codes};
use kit::wire::{Process, Wire};
use nimrom::host::Shim;
use tempfile::TempDir;

fn target_dir(name: &str) -> PathBuf {
    kit::root().join("target/packaging").join(name)
}

/// The output of `cargo package`, unpacked outside the checkout.
fn unpack(into: &Path) -> PathBuf {
    static ARCHIVE: LazyLock<PathBuf> = LazyLock::new(|| {
        let target = target_dir("package");
        let mut package = cargo(kit::root());
        package
            .args(["package", "--locked", "--allow-dirty", "--no-verify", "--target-dir"])
            .arg(&target);
        succeed(&mut package);
        let id = succeed(cargo(kit::root()).arg("pkgid"));
        target
            .join(format!("package/nimrom-{}.crate", id.trim().rsplit(['@', '#']).next().unwrap()))
    });
    let folder = into.join("nimrom");
    fs::create_dir(&folder).unwrap();
    // With -m the files are new, so cargo cannot take an earlier build for theirs.
    succeed(
        Command::new("tar")
            .args(["-xmz", "--strip-components=1", "-f"])
            .arg(&*ARCHIVE)
            .current_dir(&folder),
    );
    folder
}

#[test]
fn installs_from_git_and_from_the_package() {
    let folder = TempDir::new().unwrap();
    let (url, package) = (format!("file://{}", kit::root().display()), unpack(folder.path()));
    for source in [&["--git", &url, "nimrom"][..], &["--path", package.to_str().unwrap()]] {
        let root = TempDir::new().unwrap();
        let mut install = cargo(folder.path());
        install
            .args(["install", "--debug", "--locked"])
            .args(source)
            .arg("--root")
            .arg(root.path());
        // In a folder that outlived the test, Cargo would keep an older commit's build script.
        succeed(install.arg("--target-dir").arg(folder.path().join("target")));
        assert_eq!(
            succeed(Command::new(root.path().join("bin/nimrom")).args(["grundy", "9"])),
            "3\n"
        );
    }
}

/// As on Windows, where git changes line ends and there is no `sh`.
#[test]
fn the_drag_and_drop_files_need_only_rust_and_a_linker() {
    let folder = TempDir::new().unwrap();
    let [clone, path] = ["clone", "path"].map(|name| folder.path().join(name));
    succeed(
        tool("git").args(["clone", "--config=core.autocrlf=true"]).arg(kit::root()).arg(&clone),
    );
    fs::create_dir(&path).unwrap();
    let sysroot = succeed(tool("rustc").args(["--print", "sysroot"]));
    let rust = ["cargo", "rustc"].map(|name| format!("{}/bin/{name}", sysroot.trim()));
    for program in rust.iter().map(Path::new).chain(["/usr/bin/cc", "/usr/bin/ld"].map(Path::new)) {
        std::os::unix::fs::symlink(program, path.join(program.file_name().unwrap())).unwrap();
    }
    let target = target_dir("clone");
    for (board, alias, file) in [
        ("microbit", "hex", clone.join("examples/microbit/nimrom.hex")),
        ("microbit-v2", "hex", clone.join("examples/microbit-v2/nimrom.hex")),
        ("pico", "uf2", target.join("thumbv6m-none-eabi/release/nimrom-pico.uf2")),
        ("pico2", "uf2", clone.join("examples/pico2/nimrom-pico2.uf2")),
    ] {
        let mut cargo = cargo(&clone.join("examples").join(board));
        succeed(cargo.arg(alias).env("PATH", &path).env("CARGO_TARGET_DIR", &target));
        assert!(fs::metadata(&file).unwrap().len() > 50_000, "{board}");
        fs::remove_file(file).unwrap();
    }
}

/// A crate outside the checkout that depends on the package.
struct User {
    folder: TempDir,
    name: &'static str,
}

impl User {
    fn new(name: &'static str, file: &str) -> Self {
        let folder = TempDir::new().unwrap();
        unpack(folder.path());
        let manifest = format!(
            r#"package = {{ name = "{name}", edition = "2021" }}
            dependencies.nimrom = {{ path = "nimrom", default-features = false }}
            {file}"#
        );
        fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
        Self { folder, name }
    }

    /// A cargo command on this `source`.
    fn cargo(&self, source: &str, args: &[&str]) -> Command {
        fs::write(self.folder.path().join("source.rs"), source).unwrap();
        let mut cargo = cargo(self.folder.path());
        cargo.env("CARGO_TARGET_DIR", target_dir(self.name)).args(args);
        cargo
    }
}

#[test]
fn a_no_std_crate_bakes_its_games_or_is_told_why_not() {
    let user = User::new("firmware", r#"lib.path = "source.rs""#);
    let build = |item: &str| {
        let source = format!("#![no_std]\n#![forbid(warnings, long_running_const_eval)]\n{item}");
        user.cargo(&source, &["build", "--target", "thumbv6m-none-eabi"])
    };
    succeed(&mut build(
        "const _: () = assert!(nimrom::bake!(1, 4, 10).grundy(16) == 0);
         const _: () = assert!(nimrom::bake!(5, 8, 17, 20, 25).periodicity().period == 1036);
         pub fn grundy(heap: u64) -> u8 { nimrom::bake!(3, 12, 28, 37, 40).grundy(heap) }
         const _: () = assert!(nimrom::bake!(4294967295).grundy(1 << 32) == 1);
         const _: () = assert!(nimrom::bake!(1..=600).grundy(602) == 1);",
    ));
    for (usage, message) in [
        ("Light", "starts with a lower-case letter"),
        ("light!", "only a to z"),
        ("info N", "the console's own"),
        ("win N - again", "the same name"),
    ] {
        let errors = fail(&mut build(&format!(
            "use nimrom::{{console::*, verbs::*}};
             pub struct Own;
             impl<S> Verb<S> for Own {{
                 const USAGE: &'static str = {usage:?};
                 fn answer(&mut self, _: &mut S, words: &mut Words) -> Result<(), Error> {{ words.end() }}
             }}
             pub static CONSOLE: Console<Games<Baked>, (Win, Own)> =
                 Console::serving(Games::new(), (Win::new(), Own));"
        )));
        assert!(errors.contains(message), "{errors}");
    }

    let with_starts = |names: &[&str]| {
        let starts = names.iter().map(|name| format!("Start::new({name:?}, Self::GAMES[0], &[5])"));
        build(&format!(
            "use nimrom::{{console::*, verbs::*}};
             pub struct Own;
             impl Catalog for Own {{
                 const GAMES: &'static [&'static dyn nimrom::Game] = &[&nimrom::bake!(1..=3)];
                 const STARTS: &'static [Start] = &[{}];
             }}
             pub static CONSOLE: Console<Playing<Own>, (PlayVerbs,), 32> =
                 Console::serving(Playing::new(), (PlayVerbs::new(),));",
            kit::join(starts, ",")
        ))
    };
    succeed(&mut with_starts(&["One", "one-2", "harder", "level", "id", "again"]));
    for (names, message) in [
        (&["hard"][..], "which new reads as the level"),
        (&["one", "PERFECT"], "which new reads as the level"),
        (&["Misere"], "which new reads as the kind of play"),
        (&["one", "two", "ONE"], "two starts have the same name"),
        (&["21"], "must be one word"),
        (&["my game"], "must be one word"),
        (&["moves=1"], "must be one word"),
        (&["misère"], "must be one word"),
        (&[""], "must be one word"),
        (&["a-name-that-takes-29-of-bytes"], "too long for new to read"),
    ] {
        let errors = fail(&mut with_starts(names));
        assert!(errors.contains(message), "{errors}");
    }

    let many = |count: u32| kit::join((1..count).chain([1_000_000]), ",");
    for (moves, message) in [
        (String::new(), "no moves; list them"),
        ("1, 0".to_owned(), "a move is 0"),
        (many(256), "at most 255"),
        ("10, 13, 47, 50, 60".to_owned(), "too long for const evaluation; name it in NIMROM_GAMES"),
        ("4,22,31,62,79,80,84,88".to_owned(), "too long for const evaluation"),
        (many(31), "too long for const evaluation"),
        (many(40), "too long for const evaluation"),
        (many(255), "too long for const evaluation"),
    ] {
        let errors =
            fail(&mut build(&format!("pub static GAME: nimrom::Table = nimrom::bake!({moves});")));
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn a_no_std_crate_bakes_a_rule_or_is_told_why_not() {
    let user = User::new("rules", r#"lib.path = "source.rs""#);
    let build = |body: &str, game: &str| {
        let source = format!(
            "#![no_std]\n#![deny(warnings)]
             pub const fn own(heap: u64, to: &mut nimrom::rule::Options) {{ if heap > 16 {{ {body} }} }}
             pub static GAME: nimrom::rule::HeapGame = nimrom::{game};"
        );
        user.cargo(&source, &["build", "--target", "thumbv6m-none-eabi"])
    };
    let fine = "to.leave(heap - 1)";
    succeed(&mut build(fine, "bake_rule!(own, 1000)"));
    // Its proof takes 1,038 values.
    succeed(&mut build(fine, r#"bake_octal!("0.45")"#));
    let not_smaller = "an option that is not smaller than its heap, at heap 17";
    for (body, game, message) in [
        ("to.leave(heap)", "bake_rule!(own, 20)", not_smaller),
        ("to.split(heap + 1, 1)", "bake_rule!(own, 20)", not_smaller),
        ("to.split(u64::MAX, u64::MAX)", "bake_rule!(own, 20)", not_smaller),
        ("to.split(1, heap)", "bake_rule!(own, 20)", not_smaller),
        ("nimrom::rule::grundy(heap + 1, to)", "bake_rule!(own, 20)", not_smaller),
        ("nimrom::rule::grundy(u64::MAX, to)", "bake_rule!(own, 20)", not_smaller),
        ("nimrom::rule::grundy(heap + (1 << 33), to)", "bake_rule!(own, 20)", not_smaller),
        (fine, r#"bake_rule!(own as "My game", 20)"#, "starts with a letter"),
        (fine, r#"bake_octal!("0.8")"#, r#"write a code such as "0.77""#),
        (fine, r#"bake_octal!("grundy")"#, "bake_rule!(nimrom::rule::grundy, 500)"),
        (fine, r#"bake_octal!("officers")"#, r#"give a bound, as in bake_octal!("0.6", 500)"#),
    ] {
        let errors = fail(&mut build(body, game));
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn the_build_script_bakes_what_the_variable_names() {
    let user = User::new("host", r#"bin = [{ name = "host", path = "source.rs" }]"#);
    // A board's console: a long game that it answers can only have been baked.
    let source = r#"fn main() {
        use nimrom::{Workspace, console::*, verbs::*};
        let mut engine: Console<Games<Baked, Workspace>, _> = Console::serving(Games::new(), ALL);
        engine.answer(std::env::args().nth(1).unwrap().as_bytes());
        engine.drain(|bytes| print!("{}", String::from_utf8_lossy(bytes)));
    }"#;
    let run = |games: &str, request: &str| {
        let mut run = user.cargo(source, &["run", "--", request]);
        run.env("NIMROM_GAMES", games);
        run
    };
    assert_eq!(succeed(&mut run("", "games")), "ok 1,3,7,8\r\n");
    assert_eq!(succeed(&mut run("7, 2,5 ; 8,7,3,1;2,5,7,7;4;", "games")), "ok 1,3,7,8 2,5,7 4\r\n");
    let closed = "4294967295;1..600;nim;{1, 2}";
    assert_eq!(succeed(&mut run(closed, "games")), "ok 1,3,7,8 4294967295 1..600 1.. 1,2\r\n");
    assert_eq!(succeed(&mut run(closed, "grundy 4294967296 moves=4294967295")), "ok 1\r\n");

    let named = "Dawson's chess; .123; game=0.77; grundy; 0.6";
    let listed = "ok 1,3,7,8 dawsons-chess 0.123 kayles grundy officers\r\n";
    assert_eq!(succeed(&mut run(named, "games")), listed);
    for (spelling, name) in
        [("Grundy's game", "grundy"), ("grundys-game", "grundy"), ("0.(3)", "1..")]
    {
        assert_eq!(succeed(&mut run(spelling, "games")), format!("ok 1,3,7,8 {name}\r\n"));
    }
    for (name, heaps) in [("0.123", [4, 9, 3]), ("grundy", [13, 6, 3]), ("officers", [7, 5, 1])] {
        let wins = Oracle::searching(&Rule::of(name).unwrap()).wins(&heaps);
        let request = format!("win {} game={name} misere", kit::join(heaps, " "));
        assert_eq!(
            succeed(&mut run(named, &request)),
            if wins { "ok win\r\n" } else { "ok lose\r\n" }
        );
    }
    let value = Rule::Grundy.values(1024).values[1023];
    assert_eq!(succeed(&mut run(named, "grundy 1023 game=grundy")), format!("ok {value}\r\n"));

    let (preperiod, period) = (776, 1_477_328);
    let values = brute::grundy_values(&[10, 13, 47, 50, 60], 1_480_000);
    for from in [0, 700, 1_478_000, 10_u64.pow(18), u64::MAX - 255] {
        let index = |heap: u64| {
            if heap < 1_480_000 { heap } else { preperiod + (heap - preperiod) % period }
        };
        let expected = kit::join((from..=from + 255).map(|heap| values[index(heap) as usize]), " ");
        let request = format!("table {from} 256 moves=10,13,47,50,60");
        assert_eq!(succeed(&mut run("10,13,47,50,60", &request)), format!("ok {expected}\r\n"));
    }

    for set in [
        "2,x",
        "2,0",
        "2,,5",
        "2 5",
        "-1",
        "4294967296",
        "squares",
        "0.8",
        "kales",
        "42,146,188,247",
    ] {
        let errors = fail(&mut run(&format!("2,5,7;{set}"), "games"));
        assert!(
            errors.contains("NIMROM_GAMES: ") && errors.contains(&format!("\"{set}\"")),
            "{errors}"
        );
    }
}

/// The files are those of docs/rules.md, with more games.
#[test]
fn a_build_script_bakes_codes_and_a_rule_in_both_kinds_of_play() {
    let manifest = r#"bin = [{ name = "baked", path = "source.rs" }]
        build-dependencies.nimrom = { path = "nimrom", default-features = false, features = ["std"] }"#;
    let user = User::new("baked", manifest);
    let manual = fs::read_to_string(kit::root().join("docs/rules.md")).unwrap();
    let block = |start: &str| {
        let blocks = manual.split("```").filter_map(|block| Some(block.split_once('\n')?.1));
        blocks.into_iter().find(|code| code.starts_with(start)).expect(start).to_owned()
    };
    let is_quick = |code: &String| {
        Shim::new().with_effort(5e-4).misere_game(&code.parse().unwrap(), 12).is_ok()
    };
    let codes = short_codes().step_by(29).filter_map(|code| kit::rules::code(&code));
    let codes = Vec::from_iter(codes.filter(is_quick).chain(["grundy".to_owned()]));
    assert!(codes.len() > 10);
    let more =
        format!("for code in {codes:?} {{ shim.bake(&code.parse()?, 40, Some(12))?; }} Ok(())");
    fs::create_dir(user.folder.path().join("src")).unwrap();
    fs::write(user.folder.path().join("src/rules.rs"), block("// src/rules.rs")).unwrap();
    fs::write(user.folder.path().join("build.rs"), block("// build.rs").replace("Ok(())", &more))
        .unwrap();

    let games = kit::join(codes.iter().map(|code| format!("nimrom::baked!({code:?})")), ",");
    let source = format!(
        r#"{}
        fn main() {{
            use nimrom::{{Game, Play, Sum}};
            println!("{{:?}} {{:?}}", DIVISORS.value(98_304), TAME.quotient().unwrap().order());
            println!("{{}} {{}}", nimrom::baked!("0.1230").name(), LONG.periodicity().period);
            let positions: &[&[u64]] = &[{}];
            for game in [{games}] {{
                for heaps in positions {{
                    let sum = Sum::new(&game, heaps, Play::Misere).unwrap();
                    let best = sum.winning_move().map(|best| (best.heap, best.leave.unwrap()));
                    println!("{{}} {{:?}}", sum.outcome().is_win(), best.map(|(n, to)| (n, (to.left, to.right))));
                }}
            }}
        }}"#,
        block("// src/main.rs").replace("mod rules;", "#[path = \"src/rules.rs\"] mod rules;"),
        kit::join(positions(12).iter().map(|heaps| format!("&{heaps:?}")), ",")
    );
    // In the divisor game a heap's value is the number of times that 2 divides it.
    let mut expected = "Some(15) 20\n0.123 10191\n".to_owned();
    for code in &codes {
        let mut oracle = Oracle::searching(&Rule::of(code).unwrap());
        for heaps in positions(12) {
            expected +=
                &format!("{} {:?}\n", oracle.wins(&heaps), oracle.winning_moves(&heaps).first());
        }
    }
    assert!(succeed(&mut user.cargo(&source, &["run"])) == expected);

    for (game, message) in [
        (r#""0.124""#, "build.rs has baked no such game"),
        (r#""divisors""#, "give a rule of your own its function"),
        ("[3, 12, 28, 37]", "no game with these moves"),
    ] {
        let source = format!("fn main() {{ nimrom::baked!({game}); }}");
        let errors = fail(&mut user.cargo(&source, &["build"]));
        assert!(errors.contains(message), "{errors}");
    }
}

/// A crate with this build `script`, whose `main` has a `shim`.
fn with_script(name: &'static str, script: &str) -> User {
    let manifest = format!(
        r#"bin = [{{ name = "{name}", path = "source.rs" }}]
        build-dependencies.nimrom = {{ path = "nimrom", default-features = false, features = ["std"] }}"#
    );
    let user = User::new(name, &manifest);
    let main = format!("fn main() {{ let mut shim = nimrom::host::Shim::new(); {script} }}");
    fs::write(user.folder.path().join("build.rs"), main).unwrap();
    user
}

#[test]
fn a_users_names_and_the_macros_leave_each_other_alone() {
    let user = with_script(
        "names",
        r#"const fn rule(heap: u64, to: &mut nimrom::rule::Options) {
            if heap >= 1 { to.leave(heap - 1) }
            if heap >= 2 { to.leave(heap - 2) }
        }
        let house = nimrom::host::GameName::with_rule("house", rule).unwrap();
        for game in [house, "1,2".parse().unwrap(), "0.33".parse().unwrap()] {
            shim.bake(&game, 20, Some(8)).unwrap();
        }"#,
    );
    let source = fs::read_to_string(kit::root().join("tests/system/names.rs")).unwrap();
    // A player who may take 1 or 2 leaves a multiple of 3. In Nim the player takes all.
    let expected = "1 0\n".repeat(15) + "7 300\n";
    assert_eq!(succeed(&mut user.cargo(&source, &["run"])), expected);
}

#[test]
fn a_build_script_bakes_hundreds_of_games_and_clippy_finds_no_fault() {
    let lists = (3..=300).map(|most| format!("1,2,{most}"));
    let codes = short_codes().filter_map(|code| kit::rules::code(&code)).take(200);
    let games = Vec::from_iter(
        ["1,4,10", "kayles"].map(String::from).into_iter().chain(lists).chain(codes),
    );
    let user = with_script(
        "hundreds",
        &format!(
            r#"for game in {games:?} {{ shim.bake(&game.parse().unwrap(), 20, None).unwrap(); }}
            for game in ["10,13,47,50,60", "4294967295", "grundy"] {{
                shim.bake(&game.parse().unwrap(), 1_000, Some(8)).unwrap();
            }}"#
        ),
    );
    let source = r#"#![forbid(clippy::pedantic)]
        #![deny(warnings)]
        use nimrom::{Game, bake, bake_octal, bake_rule, baked, rule::grundy};
        fn main() {
            let games: [&dyn Game; 7] = [
                &baked!([10, 4, 1]), &bake!(1, 4, 10), &baked!("kayles"), &bake_octal!("kayles", 20),
                &baked!("grundy"), &bake_rule!(grundy, 20), &bake!(1..),
            ];
            print!("{:?}", games.map(|game| game.value(15).unwrap()));
        }"#;
    succeed(&mut user.cargo(source, &["clippy"]));
    let list = u64::from(brute::grundy_values(&[1, 4, 10], 16)[15]);
    let [kayles, grundy] =
        ["kayles", "grundy"].map(|name| Rule::of(name).unwrap().values(16).get(15).unwrap());
    let expected = [list, list, kayles, kayles, grundy, grundy, 15];
    assert_eq!(succeed(&mut user.cargo(source, &["run"])), format!("{expected:?}"));
}

#[test]
fn the_manuals_steps_lead_from_an_empty_folder_to_a_reply() {
    let manual = fs::read_to_string(kit::root().join("docs/start.md")).unwrap();
    let blocks = manual.split("```").skip(1).step_by(2);
    let mut blocks = blocks.map(|block| block.split_once('\n').unwrap().1);
    let (folder, target) = (TempDir::new().unwrap(), target_dir("start"));
    let shell = |script: &str, folder: &Path| {
        let mut shell = tool("sh");
        shell.args(["-ec", script]).current_dir(folder).env("NIMROM", kit::root());
        shell.env("CARGO_TARGET_DIR", &target).env_remove("RUSTFLAGS");
        shell
    };
    // The target is there already, though perhaps not by way of rustup.
    let steps = blocks.next().unwrap().strip_prefix("rustup target add thumbv6m-none-eabi");
    succeed(&mut shell(steps.unwrap(), folder.path()));
    let save = |file: &str| {
        fs::write(folder.path().join(file.split_whitespace().nth(1).unwrap()), file).unwrap();
    };
    blocks.by_ref().take(4).for_each(save);
    let rows = manual.lines().filter(|line| line.starts_with("| `")).map(|row| {
        let cells = Vec::from_iter(row.split('`'));
        (folder.path().join(cells[1]), cells[3])
    });
    let [(firmware, boot), (host, test), (same_host, talk)] =
        Vec::from_iter(rows).try_into().unwrap();

    assert!(succeed(&mut shell(test, &host)).contains("it_conforms ... ok"));
    let typed = format!("echo 'move 10 25' | {talk}");
    assert_eq!(succeed(&mut shell(&typed, &same_host)), "ok heap=1 take=4\n");

    let boot_within = |budget: u64| {
        // Built first, so that the wait for the banner is only for the boot.
        succeed(&mut shell(&boot.replace("run", "build"), &firmware));
        let flash =
            Elf(fs::read(target.join("thumbv6m-none-eabi/release/firmware")).unwrap()).flash();
        println!("The firmware takes {flash} B of flash.");
        assert!(flash <= budget, "{flash} B");
        let mut board = Process::spawn(&mut shell(&format!("exec {boot}"), &firmware), "\r\n");
        while !board.receive().starts_with("# nimrom") {}
        board
    };
    let mut board = boot_within(7_424);
    assert_eq!(board.ask("move 10 25"), "ok heap=1 take=4");
    assert!(system::conforms(&mut board).contains("ok: each table and quotient"));

    save(blocks.next().unwrap());
    let (main, greet) = (firmware.join("src/main.rs"), "    console.greet();");
    let stirred = fs::read_to_string(&main)
        .unwrap()
        .replace(greet, &[blocks.next().unwrap(), greet].concat());
    fs::write(main, stirred).unwrap();
    assert!(succeed(&mut shell(test, &host)).contains("it_conforms ... ok"));
    let [first, second] = [(); 2].map(|()| {
        let mut board = boot_within(16_640);
        Vec::from_iter(["new stones easy", "pass"].repeat(20).iter().map(|line| board.ask(line)))
    });
    assert!(first[1].starts_with("ok heaps=") && first != second, "{first:?}");
}
