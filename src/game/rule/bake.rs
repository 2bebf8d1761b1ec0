//! Solving named games at compile time.

use super::named::Law;
use super::octal::{LEAVES_TWO, NAMED, Octal};
use super::options::{Job, Known, Reached};
use super::values::{HeapTable, Numbers};
use super::{HeapGame, Options, period};
use crate::game::packing;

/// Solves a rule of your own at compile time, for the heaps 0 to a bound, giving its
/// [`HeapGame`](crate::rule::HeapGame).
///
/// The rule is a `const fn` that is given a heap, and tells an [`Options`](crate::rule::Options) each
/// thing that one move can leave of it. The game takes the function's name, or the one after `as`.
///
/// ```
/// use nimrom::Game;
/// use nimrom::rule::{HeapGame, Options};
///
/// const fn squares(heap: u64, to: &mut Options) {
///     let mut root = 1;
///     while root * root <= heap {
///         to.leave(heap - root * root);
///         root += 1;
///     }
/// }
///
/// static GAME: HeapGame = nimrom::bake_rule!(squares as "take-a-square", 1000);
/// assert_eq!(GAME.value(34), Some(0));
/// ```
///
/// An option that is not smaller than its heap stops the build, as does a value above 65,535.
///
/// ```compile_fail,E0080
/// const fn pass(heap: u64, to: &mut nimrom::rule::Options) {
///     to.leave(heap);
/// }
/// let endless = nimrom::bake_rule!(pass, 10);
/// ```
///
/// Solving at compile time is slow. Count the options of all the heaps up to the bound, and allow one
/// or two seconds for each 100,000.
#[macro_export]
macro_rules! bake_rule {
    (@solved $len:expr, $draft:expr) => {
        const {
            #[allow(long_running_const_eval)]
            const __NIMROM_DRAFT: &$crate::rule::__Draft<{ $len }> = &$draft;
            __NIMROM_DRAFT.game(
                &const { __NIMROM_DRAFT.packed::<{ __NIMROM_DRAFT.packed_len() }>() },
                &const { __NIMROM_DRAFT.splits::<{ __NIMROM_DRAFT.splits_len() }>() },
            )
        }
    };
    (@up_to $bound:expr, $draft:expr) => {
        $crate::bake_rule!(@solved $bound as $crate::__core::primitive::usize + 1, $draft)
    };
    ($($rule:ident)::+ as $name:expr, $bound:expr $(,)?) => {
        $crate::bake_rule!(@up_to $bound, {
            let mut __nimrom_draft = $crate::rule::__Draft::new($name, $($rule)::+);
            while let $crate::__core::option::Option::Some(__nimrom_heap) =
                $crate::rule::__Draft::next_heap(&__nimrom_draft)
            {
                $($rule)::+(__nimrom_heap, &mut $crate::rule::__Draft::options(&mut __nimrom_draft));
                $crate::rule::__Draft::settle(&mut __nimrom_draft);
            }
            __nimrom_draft
        })
    };
    ($($rule:ident)::+, $bound:expr $(,)?) => {
        $crate::bake_rule!(
            $($rule)::+ as $crate::rule::__Draft::last(&[$($crate::__core::stringify!($rule)),+]),
            $bound
        )
    };
}

/// Solves an octal game at compile time, giving its [`HeapGame`](crate::rule::HeapGame).
///
/// It takes an [octal code](crate::rule) of up to 32 digits, or one of the names `kayles`,
/// `dawsons-kayles`, `dawsons-chess`, `officers` and `treblecross`. It proves that the Grundy values
/// repeat, and so answers for any heap.
///
/// ```
/// use nimrom::Game;
///
/// const KAYLES: nimrom::rule::HeapGame = nimrom::bake_octal!("0.77");
/// assert_eq!(KAYLES.period().unwrap().period, 12);
/// assert_eq!(KAYLES.value(u64::MAX), Some(8));
/// ```
///
/// The build stops if that proof needs the values of over 1,200 heaps. The limit is lower if more than
/// three digits allow a split, as the digits 4 to 7 do. For such a game, give the largest heap to
/// solve:
///
/// ```
/// # use nimrom::Game;
/// let officers = nimrom::bake_octal!("officers", 100);
/// assert!(officers.period().is_none() && officers.value(101).is_none());
/// ```
#[macro_export]
macro_rules! bake_octal {
    ($code:expr $(,)?) => {
        $crate::bake_rule!(
            @solved $crate::rule::__Draft::PROOF, $crate::rule::__Draft::periodic($code)
        )
    };
    ($code:expr, $bound:expr $(,)?) => {
        $crate::bake_rule!(@up_to $bound, $crate::rule::__Draft::bounded($code))
    };
}

/// A game while it is being solved, with room for `N` values. The macros solve into a draft, ask it how
/// long the final arrays must be, and then copy it into arrays of just those lengths. It exists only
/// during const evaluation, where a panic is a compile error.
#[derive(Debug)]
pub struct Draft<const N: usize = 0> {
    name: &'static str,
    law: Law<'static>,
    known: [Known; N],
    len: usize,
    period: usize,
    marks: Reached,
}

impl Draft {
    /// The most values that are computed in search of a period.
    pub const PROOF: usize = 1200;

    /// The last word of a `path`, such as `divisors` in `rules::divisors`.
    pub const fn last(path: &[&'static str]) -> &'static str {
        path[path.len() - 1]
    }
}

#[doc(hidden)]
impl<const N: usize> Draft<N> {
    pub const fn new(name: &'static str, rule: fn(u64, &mut Options<'_>)) -> Self {
        let mut rest = name.as_bytes();
        while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_', after @ ..] = rest {
            rest = after;
        }
        assert!(
            matches!(name.as_bytes(), [b'a'..=b'z', ..]) && rest.is_empty(),
            "bake_rule!: a game's name starts with a letter, and has only a to z, digits, - and _"
        );
        Self::empty(name, Law::Function(rule, &[]))
    }

    const fn empty(name: &'static str, law: Law<'static>) -> Self {
        let known = [Known { value: 0, splits: 0 }; N];
        Self { name, law, known, len: 0, period: 0, marks: Reached::NONE }
    }

    pub const fn bounded(text: &'static str) -> Self {
        let (name, code) = look_up(text);
        let mut draft = Self::empty(name, Law::octal(code));
        while draft.len < N {
            draft.solve_next(code);
        }
        draft
    }

    pub const fn periodic(text: &'static str) -> Self {
        let (name, code) = look_up(text);
        let mut draft = Self::empty(name, Law::octal(code));
        let capacity = N / splitting_digits(code).isqrt();
        let (mut values, mut len) = ([0; N], 0);
        while draft.len < capacity {
            while draft.len < len && draft.len < capacity {
                let heap = draft.len;
                values[heap] = draft.solve_next(code);
            }
            match period::prove(values.split_at(draft.len).0, code.most()) {
                Ok(cycle) => {
                    (draft.len, draft.period) = (cycle.len(), cycle.period);
                    return draft;
                }
                Err(more) => len = more,
            }
        }
        panic!(
            "bake_octal!: no period is proved in the values that const evaluation can afford; \
             give a bound, as in bake_octal!(\"0.6\", 500)"
        )
    }

    /// Solves the next heap of an octal game, and gives its value.
    const fn solve_next(&mut self, code: Octal<'_>) -> u16 {
        Options::of_code::<true>(code, self.len as u64, &mut self.options());
        self.settle();
        self.known[self.len - 1].value
    }

    pub const fn next_heap(&self) -> Option<u64> {
        if self.len < N { Some(self.len as u64) } else { None }
    }

    /// The [`Options`] to which the rule reports the next heap's options. Call `settle` once it has.
    pub const fn options(&mut self) -> Options<'_> {
        self.marks = Reached::NONE;
        Options::new(Job::Mark { known: self.known.split_at(self.len).0, marks: &mut self.marks })
    }

    /// Gives the next heap the least value that none of its options has.
    pub const fn settle(&mut self) {
        if self.marks.too_large {
            stop("names an option that is not smaller than its heap, at heap ", self.len);
        }
        let mut value = 0;
        while self.marks.reached[value] {
            value += 1;
        }
        if value > u16::MAX as usize {
            stop("has a value above 65535, which does not fit; keep the bound below ", self.len);
        }
        self.known[self.len] = Known { value: value as u16, splits: self.marks.most_splits };
        self.len += 1;
    }

    pub const fn packed_len(&self) -> usize {
        packing::bytes_for(self.len, self.bits())
    }

    pub const fn packed<const LEN: usize>(&self) -> [u8; LEN] {
        let (mut packed, mut heap, bits) = ([0; LEN], 0, self.bits());
        while heap < self.len {
            packing::store(&mut packed, bits, heap, self.known[heap].value as u64);
            heap += 1;
        }
        packed
    }

    /// How long the table of splits for `Law::Function` must be. Its last entry holds for every larger
    /// heap too, so equal entries at the end are stored once.
    pub const fn splits_len(&self) -> usize {
        let mut len = self.len;
        while len > 1 && self.known[len - 1].splits == self.known[len - 2].splits {
            len -= 1;
        }
        len
    }

    pub const fn splits<const LEN: usize>(&self) -> [u8; LEN] {
        let (mut splits, mut heap) = ([0; LEN], 0);
        while heap < LEN {
            splits[heap] = self.known[heap].splits;
            heap += 1;
        }
        splits
    }

    pub const fn game(&self, packed: &'static [u8], splits: &'static [u8]) -> HeapGame<'static> {
        let Self { name, len, period, .. } = *self;
        let law = if let Law::Function(rule, _) = self.law {
            Law::Function(rule, splits)
        } else {
            self.law
        };
        let numbers = Numbers::Packed(packed, self.bits());
        HeapGame { name, law, values: HeapTable { numbers, len, period }, quotient: None }
    }

    const fn bits(&self) -> usize {
        let (mut used, mut heap) = (0, 0);
        while heap < self.len {
            used |= self.known[heap].value;
            heap += 1;
        }
        packing::bits_for(used as u64)
    }
}

/// The name and the code of an octal game, where `text` is either one. A game that has no name gets its
/// code as its name.
const fn look_up(text: &'static str) -> (&'static str, Octal<'static>) {
    let (given, mut named) = (Octal::parse(text), NAMED.as_slice());
    while let [(name, code), rest @ ..] = named {
        if is_same(name, text) || matches!(given, Some(given) if is_same(given.text(), code)) {
            return (name, Octal::parse(code).expect("each name has a code"));
        }
        named = rest;
    }
    let Some(code) = given else {
        panic!(
            "bake_octal!: write a code such as \"0.77\", with up to 32 digits from 0 to 7, or a name \
             such as \"kayles\"; Grundy's game is bake_rule!(nimrom::rule::grundy, 500)"
        )
    };
    (code.text(), code)
}

pub(crate) const fn is_same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b)
        && x.eq_ignore_ascii_case(y)
    {
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}

/// How many of the digits allow a split, or 1 if none does.
const fn splitting_digits(code: Octal<'_>) -> usize {
    let (mut count, mut take) = (0, 0);
    while take <= code.most() {
        count += code.allows(take, LEAVES_TWO) as usize;
        take += 1;
    }
    if count == 0 { 1 } else { count }
}

/// Stops the build with a message that ends in `heap`. A const panic cannot format a number.
const fn stop(fault: &str, mut heap: usize) -> ! {
    const START: &[u8] = b"bake_rule!: the rule ";
    let mut buffer = [0; 128];
    let digits = if heap == 0 { 1 } else { heap.ilog10() as usize + 1 };
    let message = buffer.split_at_mut(START.len() + fault.len() + digits).0;
    let (start, rest) = message.split_at_mut(START.len());
    let (middle, mut number) = rest.split_at_mut(fault.len());
    start.copy_from_slice(START);
    middle.copy_from_slice(fault.as_bytes());
    while let [higher @ .., digit] = number {
        *digit = b'0' + (heap % 10) as u8;
        (number, heap) = (higher, heap / 10);
    }
    match str::from_utf8(message) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}
