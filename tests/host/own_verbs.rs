//! The host beside a firmware's own verbs and words: it repeats none, and reads no sentence.

use nimrom::Duel;
use nimrom::console::{Comments, Console, Error, Serve, Verb, Words, Writer};
use nimrom::host::{Backend, Client, Shim};
use nimrom::verbs::{CatalogOnly, MakeMove, NewGame, PlayVerbs, Playing, Stock, Watcher};

use crate::port::Device;
use crate::run;

const USAGES: [&str; 5] = [
    "feed - gives a portion",
    "take - takes a photograph",
    "board - lowers the ramp",
    "pass - opens the gate",
    "hint - blinks",
];

/// The verb with this line of [`USAGES`]. It counts its runs, and writes a `#` line.
struct Counted<const LINE: usize>(u64);

impl<S, const LINE: usize> Verb<S> for Counted<LINE> {
    const USAGE: &str = USAGES[LINE];

    fn answer(&mut self, _: &mut S, _: &mut Words<'_>) -> Result<(), Error> {
        self.0 += 1;
        Ok(())
    }

    fn comment(&self, _: &S, comments: &mut Comments<'_, '_>) {
        comments.text("Done.");
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        reply.number(" runs=", self.0);
    }
}

/// A `console` behind a port, which leaves out each line of output that `is_lost`.
fn device(mut console: impl Serve + Send + 'static, is_lost: fn(&str) -> bool) -> Device {
    Device::new(move |byte, sent| {
        let mut said = Vec::new();
        assert_eq!(console.feed(&[byte]), []);
        console.drain(|bytes| said.extend_from_slice(bytes));
        let said = String::from_utf8(said).unwrap();
        sent.extend(said.split_inclusive('\n').filter(|line| !is_lost(line)).flat_map(str::bytes));
        true
    })
}

#[test]
fn a_firmwares_own_verb_runs_once_whatever_its_name_and_even_if_help_is_lost() {
    let losses: [fn(&str) -> bool; 2] = [|_| false, |line| line.contains(" - ")];
    for is_lost in losses {
        let verbs =
            (Counted::<0>(0), Counted::<1>(0), Counted::<2>(0), Counted::<3>(0), Counted::<4>(0));
        let board = device(Console::<(), _>::serving((), verbs), is_lost);
        let ran = run(&format!("--port {}", board.path), "feed\ntake\nboard\npass id=1\nhint\n");
        assert_eq!(ran.out, "# Done.\nok runs=1\n".repeat(5));
    }
}

#[test]
fn the_engine_starts_on_a_board_that_writes_no_sentences() {
    struct Quiet;

    impl Watcher for Quiet {
        const COMMENTS: bool = false;

        fn follow<const ROOM: usize>(&mut self, _: &Duel<ROOM>, _: bool) {}
    }
    let playing: Playing<Stock, CatalogOnly, _> = Playing::watched_by(Quiet);
    let board = device(Console::<_, _>::serving(playing, (PlayVerbs::new(),)), |_| false);
    let there = |words: &str| run(&format!("--port {} {words}", board.path), "");
    assert_eq!(there("play 8 --engine-first").status, 0);
    assert_eq!(there("board").out, "heaps=0 winner=board\n");
}

#[test]
fn a_firmwares_own_pass_is_no_verb_of_play() {
    let verbs = (NewGame::new(), MakeMove::new(), Counted::<3>(0));
    let console = Console::<Playing<Stock>, _>::serving(Playing::new(), verbs);
    let board = device(console, |line| line.contains("Your move"));
    let there = |words: &str| run(&format!("--port {} {words}", board.path), "");
    there("play --engine-first").assert_failed("this board has no pass");
    assert_eq!(there("pass").out, "runs=1\n");

    let names = |backend: &mut dyn Backend| {
        let lines = backend.verbs_of_play().unwrap();
        kit::join(lines.iter().flat_map(|line| line.split(' ').next()), " ")
    };
    assert_eq!(names(&mut Client::open(&board.path, 115_200).unwrap()), "new take");
    assert!(names(&mut Shim::new()).starts_with("new take board pins hint pass"));
}

/// The check learns a board's starts from these lines, so they are as fixed as those of the verbs.
#[test]
fn the_starts_lines_in_help_are_those_of_the_released_boards() {
    let help = run("", "help\n").out;
    for line in ["sticks, which is 21 moves=1..3 misere", "kayles, which is 12 game=kayles"] {
        assert!(help.contains(&format!("\n# Try new {line}\n")), "{help}");
    }
}
