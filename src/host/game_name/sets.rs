//! Listing the moves of the sets that have no largest move: the squares, the primes, the Fibonacci
//! numbers and the powers of 2.

use std::iter::successors;

use crate::console::Error;
use crate::game::subtraction::syntax::EndlessSet;
use crate::host::solver::memory;

pub const TOO_MANY_MOVES: Error =
    Error::new(&"too-big too many moves: over 2^24, with an endless set or heaps past 2^28");

/// Adds the moves of `set` up to `last`, in rising order.
pub fn extend(moves: &mut Vec<u32>, set: EndlessSet, last: u32) -> Result<(), Error> {
    let fits = |&take: &u32| take <= last;
    match set {
        EndlessSet::Squares => memory::extend(moves, (1..=last.isqrt()).map(|root| root * root)),
        EndlessSet::Powers => {
            memory::extend(moves, successors(Some(1_u32), |n| n.checked_mul(2)).take_while(fits))
        }
        EndlessSet::Fibonacci => {
            let pairs = successors(Some((1_u32, 1_u32)), |&(a, b)| Some((b, a.checked_add(b)?)));
            memory::extend(moves, pairs.map(|(_, b)| b).take_while(fits))
        }
        // There are about 2^24 primes below this bound, and no more moves than that are ever listed.
        EndlessSet::Primes if last > 310_000_000 => Err(TOO_MANY_MOVES),
        EndlessSet::Primes => primes(moves, last as usize),
    }
}

/// The sieve of Eratosthenes, over the odd numbers.
fn primes(moves: &mut Vec<u32>, last: usize) -> Result<(), Error> {
    let mut composite: Vec<bool> = memory::zeros(last.div_ceil(2))?;
    for odd in (3..=last.isqrt()).step_by(2) {
        if !composite[odd / 2] {
            composite[odd * odd / 2..]
                .iter_mut()
                .step_by(odd)
                .for_each(|multiple| *multiple = true);
        }
    }
    let odd_primes = (1..).step_by(2).zip(&composite).skip(1).filter(|&(_, &composite)| !composite);
    memory::reserve(moves, odd_primes.clone().count() + 1)?;
    moves.extend((last >= 2).then_some(2).into_iter().chain(odd_primes.map(|(odd, _)| odd)));
    Ok(())
}
