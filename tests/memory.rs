//! The host's solver on a machine that runs out of memory, at each large allocation in turn.
//!
//! An allocation that cannot fail aborts this whole program.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt::Debug;

use kit::brute;
use kit::sets::Set;
use nimrom::host::{Backend, Error, GameName, Problem, Shim};
use nimrom::{Move, Play};

/// Buffers of a fixed size are no larger than this. Whatever grows with a request passes it here.
const LARGE: usize = 4096;

thread_local! {
    /// How many more allocations of over this many bytes succeed, before one fails.
    static FUSE: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
}

struct Failing;

#[expect(unsafe_code, reason = "no safe code can be an allocator")]
// SAFETY: it passes each call on to the system's allocator, or fails as any allocator may.
unsafe impl GlobalAlloc for Failing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if let Some((left, large)) = FUSE.get().filter(|&(_, large)| layout.size() > large) {
            FUSE.set(left.checked_sub(1).map(|left| (left, large)));
            if left == 0 {
                return std::ptr::null_mut();
            }
        }
        // SAFETY: the caller's promises are those that this call needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: every block came from the system's allocator.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Failing = Failing;

/// Each failure must be refused as one, and must leave the shim able to give the `right` answer.
#[track_caller]
fn starve<T: PartialEq + Debug>(
    large: usize,
    right: T,
    ask: impl Fn(&mut Shim) -> Result<T, Error>,
) {
    for allowed in 0.. {
        let mut shim = Shim::new();
        FUSE.set(Some((allowed, large)));
        let answer = ask(&mut shim);
        if FUSE.take().is_some() {
            assert!(allowed > 0, "the request is too small to run out of memory");
            return assert_eq!(answer.unwrap(), right);
        }
        assert_eq!(answer.unwrap_err().to_string(), "err too-big out of memory");
        assert_eq!(ask(&mut shim).unwrap(), right, "after failure {allowed}");
    }
}

fn check_questions(text: &str, heaps: &[u64]) {
    let last = *heaps.iter().max().unwrap();
    let (list, moves): (GameName, _) =
        (text.parse().unwrap(), Set::parse(text).unwrap().up_to(last));
    let (game, values) = (Some(&list), brute::wide_values(&moves, last as usize + 1));
    let value = |heap: u64| values[heap as usize];
    let xor = heaps.iter().fold(0, |xor, &heap| xor ^ value(heap));
    let takes = (0..heaps.len()).flat_map(|heap| {
        moves.iter().map(move |&take| Move { heap, take: take.into(), leave: None })
    });
    let winning = Vec::from_iter(takes.filter(|&Move { heap, take: count, .. }| {
        count <= heaps[heap] && value(heaps[heap] - count) == xor ^ value(heaps[heap])
    }));
    let best = winning.iter().rfind(|take| take.heap == winning[0].heap);
    assert!(best.is_some(), "a lost position would not show a failure that reads as no move");

    starve(LARGE, xor, |shim| shim.value(game, heaps));
    starve(LARGE, best.copied(), |shim| shim.winning_move(game, heaps, Play::Normal));
    starve(LARGE, winning.len() as u128, |shim| {
        Ok(shim.winning_moves(game, heaps, Play::Normal)?.count)
    });
    starve(LARGE, value(last) != 1, |shim| Ok(shim.outcome(game, &[last], Play::Misere)?.is_win()));
    starve(LARGE, values[5..2000].to_vec(), |shim| shim.table(game, 5..=1999));

    // After another request, a failure could be the fault of what that one left.
    for allowed in 0.. {
        let (mut shim, mut table) = (Shim::new(), Vec::with_capacity(values.len()));
        shim.outcome(Some(&"3,5,9,5000".parse().unwrap()), &[9999], Play::Normal).unwrap();
        FUSE.set(Some((allowed, LARGE)));
        let keep = &mut |part: &[u64]| {
            table.extend_from_slice(part);
            Ok(())
        };
        let answer = shim.table_in_parts(game, 0..=last, keep);
        let has_failed = FUSE.take().is_none();
        answer.unwrap();
        assert!(table == values, "after failure {allowed}");
        if !has_failed {
            break;
        }
    }
}

#[test]
fn a_stream() {
    check_questions("42,146,188,247,40000", &[160_258, 50_400, 200_400]);
}

#[test]
fn a_stream_of_many_heaps() {
    check_questions("42,146,188,247", &Vec::from_iter((0..300).map(|n| 101 * n)));
}

#[test]
fn a_sieve() {
    check_questions("2,8,20,70000", &[100_001, 77_777, 2]);
    check_questions("primes", &[9000, 5001]);
}

#[test]
fn a_few_ranges() {
    check_questions("1,3..", &[3000, 2000]);
}

#[test]
fn a_period() {
    for moves in [&[1, 2, 40_001][..], &[3, 12, 28, 37, 40]] {
        let list = kit::join(moves, ",").parse().unwrap();
        let (values, window) = (brute::grundy_values(moves, 125_000), moves[moves.len() - 1]);
        starve(LARGE, brute::least_cycle(&values, window as usize).unwrap(), |shim| {
            shim.period(Some(&list)).map(|cycle| (cycle.preperiod, cycle.period))
        });
    }
}

#[test]
fn a_judge_file_that_must_be_held() {
    let file = format!("20000\n7 11 15\n2 6 3 5\n{}", "7 11 15 2 6 3 5 ".repeat(19_999));
    // One read brings 64 KiB, whose cases and answers take a few times that.
    starve(1 << 18, 20_000, |shim| {
        let mut answers = vec![0; 100_000];
        shim.judge(Problem::Checkers, &mut file.as_bytes(), &mut &mut answers[..])?;
        Ok(answers.chunks(4).filter(|&answer| answer == b"YES\n").count())
    });
}

#[test]
fn a_heap_game() {
    for name in ["0.007", "grundy"] {
        let (game, values) =
            (name.parse().unwrap(), kit::rules::Rule::of(name).unwrap().values(4200));
        starve(LARGE, values.values[5..].to_vec(), |shim| shim.table(Some(&game), 5..=4199));
    }
}

#[test]
fn misere_play_by_a_quotient_and_by_a_search() {
    for (name, heaps) in [("0.07", &[20, 6][..]), ("0.354", &[19])] {
        let rule = kit::rules::Rule::of(name).unwrap();
        let (game, wins) =
            (name.parse().unwrap(), kit::misere::Oracle::searching(&rule).wins(heaps));
        starve(LARGE, wins, |shim| Ok(shim.outcome(Some(&game), heaps, Play::Misere)?.is_win()));
    }
}

/// Each value of this game takes 25 kB of marks, and it has 50,000 values.
#[test]
fn a_small_effort_takes_little_memory() {
    let mut shim = Shim::new().with_effort(0.001);
    FUSE.set(Some((400, 20_000)));
    let refusal = shim.ask("period moves=1,3..100000").unwrap_err().to_string();
    assert!(FUSE.take().is_some() && refusal.contains("limit of work"), "{refusal}");
}
