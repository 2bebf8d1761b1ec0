//! Sums of heaps: who wins, and with which move.

use core::ptr;

use super::heap::{Heaps, move_to};
use super::product::Product;
use super::rule::HeapGame;
use super::tally::Tally;
use super::{Game, Heap, Move, Outcome, Play, Rule, Unsolved};

/// Any number of heaps, of one [`Game`] or of several. A move is made in one of them.
///
/// ```
/// use nimrom::{Heap, Outcome, Play, Sum, bake, bake_octal};
///
/// let (up_to_three, kayles) = (bake!(1..=3), bake_octal!("kayles"));
/// assert_eq!(Sum::new(&up_to_three, &[21], Play::Misere)?.outcome(), Outcome::Lose);
///
/// let heaps = [Heap::new(&up_to_three, 4)?, Heap::new(&kayles, 5)?];
/// let best = Sum::mixed(&heaps, Play::Normal)?.winning_move().unwrap();
/// assert_eq!(best.to_string(), "heap=2 take=1 leave=2,2");
/// # Ok::<(), nimrom::Unsolved>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sum<H> {
    heaps: H,
    play: Play,
    tally: Tally,
}

impl<'a, G: Game + ?Sized> Sum<(&'a G, &'a [u64])> {
    /// Heaps of these `sizes`, all in one game.
    ///
    /// # Errors
    /// If a heap lies past what is solved of the game, in this `play`.
    pub fn new(game: &'a G, sizes: &'a [u64], play: Play) -> Result<Self, Unsolved> {
        Self::of((game, sizes), play)
    }
}

impl<'a, 'g> Sum<&'a [Heap<'g>]> {
    /// Heaps that each have a game of their own.
    ///
    /// # Errors
    /// If a heap lies past what is solved of its game. In misère play it also fails if any heap is of a
    /// named game, unless all the heaps refer to the very same `HeapGame`, and that has a
    /// [`Quotient`](crate::rule::Quotient).
    pub fn mixed(heaps: &'a [Heap<'g>], play: Play) -> Result<Self, Unsolved> {
        Self::of(heaps, play)
    }
}

impl<H: Heaps> Sum<H> {
    #[inline(always)] // Copying a sum out of a call costs a Cortex-M0 140 instructions.
    fn of(heaps: H, play: Play) -> Result<Self, Unsolved> {
        let (mut tally, mut index) = (Tally::EMPTY, 0);
        while let Some((game, size)) = heaps.get(index) {
            if play == Play::Misere {
                match (game.rule(), first_named(&heaps)) {
                    (Rule::Take(_), None) => {}
                    (Rule::Named(game), Some(first)) if ptr::eq(game, first) => {
                        let quotient = game.quotient().ok_or(Unsolved::NoMisere)?;
                        quotient.with(0, size).ok_or(Unsolved::TooBig)?;
                    }
                    _ => return Err(Unsolved::NoMisere),
                }
            }
            tally = tally.with(game.value(size).ok_or(Unsolved::TooBig)?);
            index += 1;
        }
        Ok(Self { heaps, play, tally })
    }

    /// The Grundy value of the sum: the XOR of the heaps' values.
    pub fn value(&self) -> u64 {
        self.tally.value()
    }

    /// Whether the player to move wins.
    pub fn outcome(&self) -> Outcome {
        match self.as_product() {
            Some(product) => Outcome::win_if(!product.is_lost()),
            None => self.tally.outcome(self.play),
        }
    }

    /// A move after which the opponent loses. Of several, it picks the first heap that has one, then
    /// the move that takes the most, and then the most uneven split.
    ///
    /// It is `None` if the player to move loses, and also in misère play if that player has won by
    /// having no move.
    pub fn winning_move(&self) -> Option<Move> {
        if let Some(product) = self.as_product() {
            let (heap, size, leave) = product.winning_move()?;
            return Some(Move { heap, take: leave.taken_from(size), leave: Some(leave) });
        }
        let mut heap = 0;
        while let Some((game, size)) = self.heaps.get(heap) {
            let value = game.value(size)?;
            let target = self.tally.target(value, self.play);
            // No move leaves a heap's value as it was, so there is no need to search for one that does.
            if target != value
                && let Some((take, leave)) = move_to(game, size, target)
            {
                return Some(Move { heap, take, leave });
            }
            heap += 1;
        }
        None
    }

    /// The sum as a [`Product`], if it is misère play in a named game. Grundy values do not decide that
    /// case, and the game's misère quotient does.
    #[inline(always)] // Lets firmware with no named game drop 1,400 bytes of code for quotients.
    fn as_product(&self) -> Option<Product<'_, H>> {
        if self.play == Play::Normal {
            return None;
        }
        let game = first_named(&self.heaps)?;
        Some(Product { heaps: self.heaps, game, quotient: game.quotient()? })
    }
}

/// The first heap's game, if it is a named one.
#[inline(always)] // Lets firmware with no named game drop the code that decides their misère play.
fn first_named(heaps: &impl Heaps) -> Option<&HeapGame<'_>> {
    if let Rule::Named(game) = heaps.get(0)?.0.rule() { Some(game) } else { None }
}
