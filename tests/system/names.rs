//! A user's program, in which every name that a macro might use means something else. It prints the
//! winning take from 7, and the value of 300 or of 18, in each game.

#![allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]

#[no_implicit_prelude]
mod theirs {
    use ::nimrom::rule::Options as Moves;
    use ::nimrom::{
        bake as list, bake_octal as code, bake_rule as rule, baked as saved, Game as Any,
    };

    macro_rules! own_macros {
        ($($name:ident)*) => { $(macro_rules! $name { () => {}; })* };
    }
    own_macros!(assert compile_error concat env include panic stringify);
    own_macros!(bake bake_octal bake_rule baked);

    mod core {}
    mod nimrom {}
    mod std {}
    type u32 = ();
    type u64 = u8;
    type usize = u8;
    struct Option;
    struct Some;
    struct None;
    struct Law;
    struct HeapTable;
    static heap: u8 = 0;
    const draft: u8 = 0;
    const Packed: ::core::primitive::u32 = 2;

    /// A method that takes `self` is found before a type's own method that takes a reference.
    trait Methods: ::core::marker::Sized {
        fn expect(self) {}
        fn game(self) {}
        fn last(self) {}
        fn move_count(self) {}
        fn moves(self) {}
        fn next_heap(self) {}
        fn options(self) {}
        fn packed(self) {}
        fn packed_len(self) {}
        fn settle(self) {}
        fn splits(self) {}
        fn splits_len(self) {}
        fn table(self) {}
        fn unwrap(self) {}
    }
    impl<T> Methods for T {}

    /// Each of these functions is the rule "take 1 or 2".
    macro_rules! own_rules {
        ($($name:ident)*) => {
            $(const fn $name(size: ::core::primitive::u64, to: &mut Moves) {
                if size >= 1 {
                    to.leave(size - 1);
                }
                if size >= 2 {
                    to.leave(size - 2);
                }
            })*
        };
    }
    own_rules!(find_game find_table game grundy octal quotient table);

    pub static TAKE_1_OR_2: [&(dyn Any + ::core::marker::Sync); 15] = [
        &saved!("house", find_game),
        &saved!("house", find_table),
        &saved!("house", game),
        &saved!("house", grundy),
        &saved!("house", octal),
        &saved!("house", quotient),
        &saved!("house", table),
        &saved!("0.33"),
        &saved!([1, Packed]),
        &rule!(table, 300),
        &rule!(self::grundy as "house", 300),
        &code!("0.33"),
        &code!("0.33", 300),
        &list!(1, Packed),
        &list!(1..=2),
    ];
    pub static NIM: ::nimrom::MoveRange = list!(1..);
}

fn main() {
    let games = theirs::TAKE_1_OR_2.iter().map(|&game| (game as &dyn nimrom::Game, 18));
    for (game, heap) in games.chain([(&theirs::NIM as &dyn nimrom::Game, 300)]) {
        let best = nimrom::Sum::new(game, &[7], nimrom::Play::Normal).unwrap().winning_move();
        println!("{} {}", best.unwrap().take, game.value(heap).unwrap());
    }
}
