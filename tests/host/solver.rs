//! The host's solver, against brute force, the plain solver and published results.

use std::sync::mpsc;

use kit::sets::Set;
use kit::{brute, join};
use nimrom::host::{Backend, Code, GameName, Shim};
use nimrom::{MoveSet, Periodicity, Play, Workspace};

fn list(moves: &[u32]) -> GameName {
    join(moves, ",").parse().unwrap()
}

fn pair(Periodicity { preperiod, period }: Periodicity) -> (u64, u64) {
    (preperiod, period)
}

/// Checks a game against brute force, and if `len` values prove its period, at any heap too.
/// Tells whether they did.
#[must_use]
fn check(moves: &[u32], len: usize, rng: &mut fastrand::Rng) -> bool {
    let (game, values) = (list(moves), brute::wide_values(moves, len));
    let (game, window) = (Some(&game), *moves.iter().max().unwrap() as usize);
    let wins = Vec::from_iter(values.iter().map(|&value| value != 0));
    let outcomes = Shim::new().outcomes(game, 0..=len as u64 - 1, Play::Normal).unwrap();
    assert!(outcomes.iter().map(|outcome| outcome.is_win()).eq(wins.iter().copied()), "{moves:?}");
    let mut shim = Shim::new();
    assert!(shim.table(game, 0..=len as u64 - 1).unwrap() == values, "{moves:?}");

    let mut plain = Workspace::<[u8; 750_000], 255>::new();
    let recurs =
        values[..len - 1].windows(window).any(|earlier| *earlier == values[len - window..]);
    let Some(Periodicity { preperiod, period }) = recurs
        .then(|| plain.game(&MoveSet::new(moves).unwrap(), u64::MAX).unwrap().period().unwrap())
    else {
        return false;
    };
    assert_eq!(pair(shim.period(game).unwrap()), (preperiod, period), "{moves:?}");
    assert_eq!(Some((preperiod, period)), brute::least_cycle(&values, window), "{moves:?}");
    assert_eq!(
        Some(pair(shim.outcome_period(game).unwrap())),
        brute::least_cycle(&wins, window),
        "{moves:?}"
    );
    let heaps = Vec::from_iter((0..8).map(|_| rng.u64(preperiod..)));
    let value = |heap: &u64| values[(preperiod + (heap - preperiod) % period) as usize];
    assert_eq!(
        shim.value(game, &heaps).unwrap(),
        heaps.iter().map(value).fold(0, |xor, value| xor ^ value)
    );
    let far = u64::MAX - 20_000..=u64::MAX;
    assert!(shim.table(game, far.clone()).unwrap().into_iter().eq(far.map(|heap| value(&heap))));
    assert_eq!(
        Shim::new().outcome(game, &heaps[..1], Play::Misere).unwrap().is_win(),
        value(&heaps[0]) != 1
    );
    true
}

#[test]
fn seeded_sets_around_each_boundary() {
    let (mut rng, mut proved) = (fastrand::Rng::with_seed(1), 0);
    // A word is 64 heaps, a vector two or four words, and a block 256.
    for edge in [32, 64, 128, 192, 256, 512] {
        for _ in 0..25 {
            let mut moves = Vec::from_iter((0..rng.usize(1..4)).map(|_| edge + rng.u32(..5) - 2));
            moves.extend((0..rng.usize(1..4)).map(|_| 1 + (rng.u32(..edge) >> rng.u8(..4))));
            proved += usize::from(check(&moves, 70_000, &mut rng));
        }
    }
    for edge in [16_256, 16_320, 16_384, 16_448] {
        for near in [[1, 4], [63, 65], [5, 8_000]] {
            proved +=
                usize::from(check(&[near[0], near[1], edge + rng.u32(..3) - 1], 150_000, &mut rng));
        }
    }
    assert!(proved > 100, "only {proved} periods were in reach");
}

/// With one move far above the others, the period is close to that move.
#[test]
fn periods_around_each_boundary() {
    let mut rng = fastrand::Rng::with_seed(2);
    for edge in [1024, 4096, 16_384] {
        (edge - 5..edge + 3)
            .for_each(|far| assert!(check(&[1, 2, far], 4 * far as usize, &mut rng)));
    }
}

#[test]
fn many_moves() {
    let mut rng = fastrand::Rng::with_seed(3);
    let sizes = [(31, 70), (33, 200), (64, 100), (100, 5000), (200, 210), (255, 300), (255, 2000)];
    let proved = sizes.map(|(count, top)| {
        check(&Vec::from_iter((0..count).map(|_| rng.u32(1..=top))), 40_000, &mut rng)
    });
    assert_eq!(proved[..3], [true; 3], "brute force reaches the periods of these");
    assert!(check(&Vec::from_iter((1..=254).chain([1000])), 40_000, &mut rng));
}

/// Such moves mark a chunk at a time, in a way that depends on how dense they and the heaps are.
#[test]
fn many_moves_longer_than_a_chunk() {
    let mut rng = fastrand::Rng::with_seed(7);
    for (near, count, top) in
        [(1, 6, 30_000), (40, 20, 60_000), (200, 50, 16_500), (250, 5, 40_000)]
    {
        let moves = Vec::from_iter((1..=near).chain((0..count).map(|_| rng.u32(16_380..top))));
        // A sieve takes the first, and a stream the second.
        for len in [2 * top, 5 * top] {
            let (game, values) = (list(&moves), brute::wide_values(&moves, len as usize));
            assert!(Shim::new().table(Some(&game), 0..=u64::from(len) - 1).unwrap() == values);
        }
    }
}

/// The heaps of one value then share a parity, or nearly do, and the other looks down.
#[test]
fn moves_that_are_nearly_all_odd() {
    let mut rng = fastrand::Rng::with_seed(8);
    for round in 0..40 {
        let mut moves = Vec::from_iter((0..200).map(|_| rng.u32(..20_000) >> rng.u8(..6) | 1));
        moves.extend((0..round % 4).map(|_| 2 + 2 * (rng.u32(..5_000) >> rng.u8(..12))));
        let (game, values) = (list(&moves), brute::wide_values(&moves, 30_000));
        assert!(Shim::new().table(Some(&game), 0..=29_999).unwrap() == values, "{moves:?}");
    }
}

#[test]
fn a_long_preperiod_and_a_common_factor() {
    let mut rng = fastrand::Rng::with_seed(4);
    assert!(check(&[53, 154, 200, 253], 750_000, &mut rng));
    assert!(check(&[300, 1200, 3000], 20_000, &mut rng));
    assert!(check(&[21, 84, 196, 259, 280], 100_000, &mut rng));
}

#[test]
fn named_sets() {
    for name in ["squares", "primes", "fibonacci", "powers", "1,primes", "2..70,squares"] {
        let (game, moves) = (name.parse().unwrap(), Set::parse(name).unwrap().up_to(30_000));
        let values = brute::wide_values(&moves, 30_001);
        let outcomes = Shim::new().outcomes(Some(&game), 0..=30_000, Play::Misere).unwrap();
        let wins = values.iter().map(|&value| value != 1);
        assert!(outcomes.iter().map(|outcome| outcome.is_win()).eq(wins), "{name}");
        assert!(Shim::new().table(Some(&game), 0..=30_000).unwrap() == values, "{name}");
    }
}

#[test]
fn published_results() {
    let mut shim = Shim::new();
    // OEIS A297963.
    let squares = shim.table(Some(&"squares".parse().unwrap()), 0..=500).unwrap();
    let first = Vec::from_iter(
        (6..=12).map(|value| squares.iter().position(|&found| found == value).unwrap()),
    );
    assert_eq!(first, [75, 103, 200, 234, 315, 364, 479]);
    // Flammenkamp 1997.
    assert_eq!(shim.outcome_period(Some(&list(&[1, 3, 12, 21, 23, 24]))).unwrap().period, 1107);
    // Althöfer and Bültermann, through OEIS A389689.
    for s in 1..=26 {
        let found = shim.outcome_period(Some(&list(&[s, 4 * s, 12 * s + 1, 16 * s + 1]))).unwrap();
        assert_eq!(found.period, (56 * s.pow(3) + 52 * s * s + 9 * s + 1).into(), "s = {s}");
    }
}

#[test]
fn the_outcome_period_may_be_half_the_values() {
    assert!(check(&[4, 6, 11, 14], 2000, &mut fastrand::Rng::with_seed(5)));
    let (mut shim, game) = (Shim::new(), list(&[4, 6, 11, 14]));
    assert_eq!(
        shim.period(Some(&game)).unwrap().period,
        2 * shim.outcome_period(Some(&game)).unwrap().period
    );
}

#[test]
fn a_reply_owes_nothing_to_earlier_requests_at_any_effort() {
    let mut requests = vec![
        "grundy 1000000 moves=1,3,200".to_owned(),
        "win 700000000 moves=1000000,3000000,200000000,700000001".to_owned(),
        "grundy 4000 moves=1,3,200".to_owned(),
        "grundy 9000 moves=1,3,200".to_owned(),
    ];
    for game in ["13,24,42,53,66", "26,48,84,106,132", "3,50,9000", "squares", "1,3..", "1..3,900"]
    {
        requests.extend(
            [
                "grundy 2000000",
                "win 4000000",
                "period",
                "move 30000 20000 9000",
                "move 400000 300000 7 all",
                "win 100000",
                "move 90000 misere",
                "period outcome",
                "table 30000 9",
                "grundy 3000",
                "win 1000000000000000000",
            ]
            .map(|request| format!("{request} moves={game}")),
        );
    }
    let (mut rng, mut refusals) = (fastrand::Rng::with_seed(9), Vec::new());
    for effort in [1e-6, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3] {
        let ask = |shim: &mut Shim, request: &str| shim.ask(request).map_err(|e| e.to_string());
        let fresh = |request| (request, ask(&mut Shim::new().with_effort(effort), request));
        let mut replies = Vec::from_iter(requests.iter().map(String::as_str).map(fresh));
        refusals.push(replies.iter().filter(|(_, reply)| reply.is_err()).count());
        let mut used = Shim::new().with_effort(effort);
        for round in 0..4 {
            // Most rounds keep each game's requests together, so that its work is there to reuse.
            replies[4..]
                .chunks_mut(if round < 3 { 11 } else { 99 })
                .for_each(|run| rng.shuffle(run));
            for (request, reply) in &replies {
                assert_eq!(&ask(&mut used, request), reply, "{request} at {effort}");
            }
        }
    }
    assert!(refusals.windows(2).all(|pair| pair[0] > pair[1]), "each effort tells: {refusals:?}");
}

#[test]
fn a_move_that_cannot_be_played_or_a_heap_near_a_limit_refuses_nothing() {
    let mut shim = Shim::new();
    let wins = |moves: &[u32], heap: usize| brute::wins(moves, heap + 1)[heap];
    assert!(wins(&[1, 3, 10_000], 20_000) && wins(&[1, 3, 200], 700));
    assert_eq!(
        shim.ask("win 2000000000 moves=100000,300000,1000000000,2000000001").unwrap(),
        "win"
    );
    shim.ask("grundy 1000000 moves=1,3,200").unwrap();
    assert_eq!(shim.ask("win 700000000 moves=1000000,3000000,200000000,700000001").unwrap(), "win");
    // No move is a multiple of 3, so exactly those heaps lose.
    assert_eq!(shim.ask("win 300000000 moves=1,2,100000000").unwrap(), "lose");
}

#[test]
fn unions_of_a_few_ranges() {
    let mut rng = fastrand::Rng::with_seed(10);
    for round in 0..30 {
        let ends =
            (0..rng.u8(2..5)).map(|_| (1 + (rng.u32(..2000) >> rng.u8(..8)), rng.u32(..700)));
        let text = join(ends.map(|(least, more)| format!("{least}..{}", least + more)), ",");
        let text = text + if round % 2 == 0 { ",2500.." } else { "" };
        let (game, moves) = (text.parse().unwrap(), Set::parse(&text).unwrap().up_to(4000));
        let (mut shim, values) = (Shim::new(), brute::wide_values(&moves, 4001));
        assert!(shim.table(Some(&game), 0..=4000).unwrap() == values, "{text}");
        let heaps = [4000, rng.u64(..4000)];
        let wins = |&take: &u32| values[4000 - take as usize] == values[heaps[1] as usize];
        let all = shim.winning_moves(Some(&game), &heaps, Play::Normal).unwrap().first;
        let found = all.iter().filter(|take| take.heap == 0).map(|take| take.take as u32);
        assert!(found.eq(moves.iter().copied().filter(wins).take(256)), "{text}");
    }
    // Every move but 2: the heaps 4k and 4k + 2 have the value 2k, and the odd ones one more.
    let values = brute::wide_values(&Set::parse("1,3..").unwrap().up_to(99), 100);
    assert!((0..100).all(|heap| values[heap as usize] == heap / 4 * 2 + heap % 2));
    assert_eq!(Shim::new().with_effort(0.01).ask("grundy 1000001 moves=1,3..").unwrap(), "500001");
}

#[test]
fn looking_up_many_heaps_counts_as_work() {
    let game = list(&[42, 146, 188, 247, 200_000]);
    let is_answered = |effort: f64, heaps: &[u64]| {
        Shim::new().with_effort(effort).winning_move(Some(&game), heaps, Play::Normal).is_ok()
    };
    let mut efforts = std::iter::successors(Some(1e-5), |effort| Some(effort * 1.2));
    let least = efforts.find(|&effort| is_answered(effort, &[3_000_000, 5])).unwrap();
    let many = Vec::from_iter((1..=100).map(|n| 30_000 * n));
    assert!(!is_answered(least, &many) && is_answered(3.0 * least, &many));
}

#[test]
fn progress_is_reported_up_to_the_limit() {
    let (sender, reports) = mpsc::channel();
    let mut shim = Shim::new()
        .with_effort(0.002)
        .with_progress(move |progress| sender.send(progress).unwrap());
    assert_eq!(
        shim.period(Some(&list(&[42, 146, 188, 247]))).unwrap_err().code(),
        Some(Code::TooBig)
    );
    let done =
        Vec::from_iter(reports.try_iter().map(|progress| 100 * progress.done / progress.limit));
    assert!(
        done.is_sorted() && done[0] < 20 && (80..=100).contains(&done[done.len() - 1]),
        "{done:?}"
    );
}

/// With next to no effort allowed, only an answer or a refusal that takes no work can come.
#[test]
fn no_work_is_done_for_what_needs_none() {
    let mut shim = Shim::new().with_effort(1e-9);
    assert_eq!(shim.ask("win 100000000 moves=1,2,1000000000").unwrap(), "win");
    let refusal = shim.ask("period moves=1..254,4294967295").unwrap_err().to_string();
    assert!(refusal.contains("no move past 2^27"), "{refusal}");
}

/// Runs whose lengths are powers of two once made every window's hash the same.
#[test]
fn long_runs_cost_no_more_than_their_length() {
    let mut rng = fastrand::Rng::with_seed(6);
    assert!(check(&[64, 192, 4096], 40_000, &mut rng) && check(&[64, 192, 4097], 40_000, &mut rng));
    let period = |moves| pair(Shim::new().with_effort(0.01).period(Some(&list(moves))).unwrap());
    let (preperiod, reduced) = brute::Sequence::new(&[1, 3, 4096], 20_000).cycle.unwrap();
    assert_eq!(period(&[8192, 24_576, 1 << 25]), (8192 * preperiod, 8192 * reduced));
    let (moves, window) = (&[1024, 3072, (1 << 20) + 1], (1 << 20) + 1);
    let values = brute::grundy_values(moves, 4 * window);
    assert_eq!(Some(period(moves)), brute::least_cycle(&values, window));
}
