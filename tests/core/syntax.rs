//! Lists of moves as people type them.

use nimrom::{MoveSet, MoveSetError};

fn parse(text: &str) -> Result<String, MoveSetError> {
    text.parse::<MoveSet<4>>().map(|set| set.to_string())
}

#[test]
fn every_spelling_gives_the_same_set() {
    for text in [
        "1,2,3",
        " 3 , 1,2,2 ",
        "{1, 2, 3}",
        "[1,2,3]",
        "1..3",
        "1..=3",
        "1-3",
        "1 - 3",
        "1..2,3",
        "001,2e0,3^1",
    ] {
        assert_eq!(parse(text).as_deref(), Ok("1,2,3"), "{text}");
    }
    for text in ["1000", "1_000", "1e3", "1E+3", "0.1e4", "1.000e3", "10^3"] {
        assert_eq!(parse(text).as_deref(), Ok("1000"), "{text}");
    }
}

#[test]
fn a_bad_list_is_refused_for_its_cause() {
    for (texts, error) in [
        (
            &[
                "", "1,", "1,,2", "1 2", "-1", "+1", "1-", "..3", "{1,2", "1.5", "1.25e1", "1e-3",
                "1__0", "_1", "x",
            ][..],
            MoveSetError::Malformed,
        ),
        (&["0", "1,0", "0..3", "0e99"], MoveSetError::Zero),
        (&["3..1", "3-2"], MoveSetError::Backwards),
        (&["4294967296", "2^32", "1e20", "1..1e10", "2^99999999999"], MoveSetError::TooLarge),
        (&["1..5", "1..", "nim", "squares"], MoveSetError::TooMany),
    ] {
        texts.iter().for_each(|text| assert_eq!(parse(text), Err(error), "{text}"));
    }
}
