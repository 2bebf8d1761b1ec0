//! Results that other people published, each with its source.

use nimrom::{MoveSet, Periodicity, Play, Workspace};

fn values(moves: &[u32], count: u64) -> Vec<u8> {
    let (mut workspace, set): (Workspace, _) = (Workspace::new(), MoveSet::new(moves).unwrap());
    (0..count).map(|heap| workspace.game(&set, heap).unwrap().value(heap).unwrap() as u8).collect()
}

/// W or L for the player to move.
fn outcomes(moves: &[u32], play: Play, heaps: impl IntoIterator<Item = u64>) -> String {
    let (mut workspace, set): (Workspace, _) = (Workspace::new(), MoveSet::new(moves).unwrap());
    let wins = |heap| {
        nimrom::Sum::new(workspace.game(&set, heap).unwrap(), &[heap], play)
            .unwrap()
            .outcome()
            .is_win()
    };
    heaps.into_iter().map(wins).map(|wins| if wins { 'W' } else { 'L' }).collect()
}

fn cycle(moves: &[u32]) -> (u64, u64) {
    let mut workspace: Workspace = Workspace::new();
    let Periodicity { preperiod, period } =
        workspace.game(&MoveSet::new(moves).unwrap(), u64::MAX).unwrap().period().unwrap();
    (preperiod, period)
}

/// Aaron Siegel's CGSuite, commit e909ab8, `GameHeapTest.scala`.
#[test]
fn cgsuite() {
    assert_eq!(
        values(&[2, 3, 7], 21),
        [0, 0, 1, 1, 2, 0, 0, 1, 1, 2, 0, 0, 1, 1, 2, 0, 0, 1, 1, 2, 0]
    );
    assert_eq!(cycle(&[2, 3, 7]), (0, 5));
    assert_eq!(outcomes(&[2, 3, 7], Play::Misere, 0..=20), "WWLLWWWLLWWWLLWWWLLWW");
}

#[test]
fn oeis_a389690() {
    assert_eq!((values(&[2, 3], 5), cycle(&[2, 3])), (vec![0, 0, 1, 1, 2], (0, 5)));
    assert_eq!((values(&[1, 3], 2), cycle(&[1, 3])), (vec![0, 1], (0, 2)));
    assert_eq!((values(&[3], 6), cycle(&[3])), (vec![0, 0, 0, 1, 1, 1], (0, 6)));
    let start = [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 3, 0, 1, 0, 1, 2, 0, 1, 2, 0, 1, 2];
    assert_eq!((values(&[1, 4, 10], 27), cycle(&[1, 4, 10])), (start.to_vec(), (16, 11)));
    // a(7) and a(10) are published; the sets that reach them are not.
    assert_eq!(cycle(&[2, 5, 7]).1, 22);
    assert_eq!(cycle(&[2, 3, 6, 7, 9, 10]).1, 58);
}

#[test]
fn oeis_a389689() {
    assert_eq!(outcomes(&[1, 4, 10], Play::Normal, 0..=21), "LWLWWLWLWWWWWLWWLWLWWL");
}

/// The samples of AtCoder's Educational DP Contest, problem K.
#[test]
fn atcoder_stones() {
    assert_eq!(outcomes(&[2, 3], Play::Normal, [4, 5, 7]), "WLW");
    assert_eq!(outcomes(&[1, 2, 3], Play::Normal, [20, 21]), "LW");
    assert_eq!(outcomes(&[1], Play::Normal, [100_000]), "L");
}

/// The sample of HackerRank's Game of Stones.
#[test]
fn hackerrank_game_of_stones() {
    assert_eq!(outcomes(&[2, 3, 5], Play::Normal, [1, 2, 3, 4, 5, 6, 7, 10]), "LWWWWWLW");
}
