//! Calls the whole `no_std` API with arguments that the optimiser cannot see. The panic handler
//! needs a symbol that does not exist, so this links only if no panic is left. It is never run.

#![no_std]
#![no_main]

mod driver;

use core::hint::black_box;
use core::num::NonZero;
use core::pin::pin;
use core::task::{Context, Waker};

use driver::Driver;
use nimrom::console::{Comments, Console, Error, Serve, Verb, Words, Writer};
use nimrom::protocol::Engine;
use nimrom::puzzles::{Checkers, Friend, Summer};
use nimrom::rule::Options;
use nimrom::serial::{RxQueue, VerdictLed, asynch, blocking, nb};
use nimrom::verbs::{ALL, Catalog, Games, Question, Source, Win};
use nimrom::{
    DEFAULT_GAME, Duel, Game, Heap, Leave, Level, Match, Move, MoveRange, MoveSet, Play, Rule, Sum,
    Workspace, bake, bake_octal, bake_rule,
};

#[unsafe(no_mangle)]
extern "C" fn _start() {
    games();
    puzzles();
    console::<1>(black_box(&mut <Engine>::new()));
    console::<2>(black_box(&mut Console::<Games<Mine>, _>::serving(Games::new(), ALL)));
    let own = (Win::new(), Everything);
    console::<3>(black_box(&mut Console::<Games<Mine, Workspace<[u8; 0]>>, _>::serving(
        Games::new(),
        own,
    )));
    #[cfg(feature = "canary")]
    assert!(black_box(true));
}

fn games() {
    let table = black_box(&DEFAULT_GAME);
    black_box((table.grundy(black_box(0)), table.periodicity(), table.packed_len()));
    black_box((table.wins(black_box(0)), table.winning_take(black_box(0))));
    let range = black_box(nimrom::MoveRange::NIM);
    black_box((range.wins(black_box(0)), range.winning_take(black_box(0))));

    let Ok(moves) = MoveSet::new(black_box(table.moves())) else { return };
    let mut workspace: Workspace = black_box(Workspace::new());
    black_box(black_box("").parse::<MoveSet>().ok());
    black_box((black_box("").parse::<Level>().ok(), black_box(Level::Easy).name()));
    black_box(Mine::GAMES).iter().copied().for_each(any_game);
    black_box(workspace.game(black_box(&moves), black_box(0)).map(any_game).ok());
    if let Some(range) = MoveRange::new(black_box(0), black_box(0)) {
        any_game(black_box(&range));
    }
}

fn any_game(game: &dyn Game) {
    let (sizes, play, number) = black_box((&[0][..], Play::Normal, 0));
    let leave = Leave::two(black_box(0), black_box(0));
    black_box((game.period(), leave.taken_from(number)));
    match game.rule() {
        Rule::Take(moves) => {
            _ = black_box((moves.contains(number), moves.up_to(number).next_back()))
        }
        Rule::Named(game) => {
            black_box((game.name(), game.code(), game.packed_len()));
            let (Some(quotient), element) = black_box((game.quotient(), 0)) else { return };
            black_box((
                quotient.with(element, number),
                quotient.is_lost(element),
                quotient.period(),
            ));
        }
    }
    black_box(
        Sum::new(game, sizes, play)
            .map(|sum| (sum.value(), sum.outcome(), sum.winning_move()))
            .ok(),
    );
    black_box(Match::<4>::new(game, sizes, play).ok());

    let (mut duel, made) = black_box((Duel::<4>::new(), Move { heap: 0, take: 0, leave: None }));
    black_box(duel.start(game, sizes, play, black_box(Level::Easy)).ok());
    black_box((duel.make(game, made).ok(), duel.choose_knowing(game, black_box(None))));
    black_box((
        duel.taking(game, black_box(0..1)).ok(),
        duel.allows(game, made),
        duel.places().last(),
    ));

    let Ok(heap) = black_box(Heap::new(game, number)) else { return };
    black_box((heap.value(), heap.move_to(number), heap.allows(leave), heap.moves().last()));
    let heaps = black_box(core::slice::from_ref(&heap));
    black_box(Sum::mixed(heaps, play).map(|sum| (sum.outcome(), sum.winning_move())).ok());

    let Ok(mut game) = black_box(Match::<4>::mixed(heaps.iter().copied(), play)) else { return };
    black_box((game.taking(black_box(0..1)).ok(), game.taken_by(made).ok(), game.make(made).ok()));
    black_box((game.legal_moves().last(), game.winner()));
    black_box(game.choose(black_box(Level::Easy), black_box(0)).ok());
}

struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] = &[
        &bake!(2, 5, 7),
        &bake!(1..),
        &bake!(4294967295),
        &nimrom::rule::KAYLES,
        &bake_octal!("4.3"),
        &bake_rule!(own_rule, 9),
        &bake_rule!(nimrom::rule::grundy, 9),
    ];
}

/// Names its options in both ways.
const fn own_rule(heap: u64, to: &mut Options<'_>) {
    if heap > 1 {
        to.leave(heap / 2);
        to.split(heap / 4, heap - 1);
    }
}

/// Reads and writes in every way that a verb can.
struct Everything;

impl<G: Source> Verb<G> for Everything {
    const USAGE: &str = "everything";

    fn answer(&mut self, games: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        black_box((words.keyword(black_box("")), words.key(black_box("")), words.word()));
        black_box((
            words.number()?,
            words.signed()?,
            words.switch()?,
            words.rest(),
            words.initial(),
        ));
        black_box(games.read_sum(words, black_box(Question::WINNER))?);
        black_box(games.read_with(words, black_box(Question::WINNER), |_| black_box(Ok(true)))?);
        words.end()
    }

    fn comment(&self, _: &G, comments: &mut Comments<'_, '_>) {
        black_box(comments.has_verb(black_box("")));
        comments.text(black_box(""));
    }

    fn write(&self, games: &G, reply: &mut Writer<'_>) {
        black_box(reply.part(black_box(0)));
        reply.quote(black_box(b""));
        reply.number(black_box(""), black_box(0));
        reply.signed(black_box(""), black_box(0));
        games.write_game(reply);
    }
}

fn console<const ID: u8>(console: &mut impl Serve) {
    let (mut input, mut packet) = ([0; 8], [0; 8]);
    let input = black_box(&mut input[..]);
    black_box(&mut *console).greet();
    black_box(black_box(&mut *console).feed(input));
    black_box(&mut *console).answer(input);
    black_box(black_box(&mut *console).fill(input));
    black_box(
        blocking::serve(black_box(&mut *console), &mut Driver::<ID>, input, &mut packet).ok(),
    );
    black_box(nb::serve(black_box(&mut *console), &mut Driver::<ID>).ok());

    let verdict = black_box(console.verdict());
    black_box(black_box(VerdictLed::active_low(Driver::<ID>)).show(verdict).ok());

    let queue: RxQueue = RxQueue::new();
    nb::enqueue(&mut Driver::<ID>, black_box(&queue));
    black_box(black_box(&queue).feed(black_box(&mut *console)));
    poll_once(asynch::serve(black_box(console), &mut Driver::<ID>, input, &mut packet));
}

fn puzzles() {
    let summer = Summer { gallons: NonZero::<u64>::MIN, friend: Friend::Boy };
    let checkers = Checkers { squares: [summer.gallons; 3], steps: [NonZero::<u32>::MIN; 4] };
    black_box((black_box(summer).outcome(), black_box(checkers).bosses().outcome()));
}

/// The compiler gives every `async fn` a panic for a poll after its end. A first poll cannot reach
/// that, yet reaches all of the adapter's own code, since the driver may be ready.
fn poll_once(future: impl Future) {
    let _ = black_box(pin!(future).poll(&mut Context::from_waker(Waker::noop())));
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_can_be_reached() -> !;
    }
    a_panic_can_be_reached()
}
