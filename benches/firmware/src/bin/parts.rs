//! A console with `win`, and the one part more that `PART` names when this is built.

#![no_std]
#![no_main]

use nimrom::Workspace;
use nimrom::console::{Console, Serve};
use nimrom::protocol::Engine;
use nimrom::verbs::{
    Baked, CatalogOnly, Checkers, ClosedForms, FindMove, Games, Grundy, ListGames, ListValues,
    MakeMove, NewGame, OneGame, Period, PlayVerbs, Playing, ShowBoard, Stock, Summer, Win,
};

/// Serves a console in a `static`, as firmware would.
macro_rules! serve {
    ($type:ty = $console:expr) => {{
        static mut CONSOLE: $type = $console;
        // SAFETY: `main` runs once, and nothing else can name this.
        serve(unsafe { &mut *core::hint::black_box(&raw mut CONSOLE) })
    }};
    ($games:ty $(, $verb:ident)?) => {
        serve!(Console<$games, (Win, $($verb)?)> =
            Console::serving(Games::new(), (Win::new(), $($verb::new())?)))
    };
}

type OneTable = OneGame<Baked>;
type Player<V> = Console<Playing<Baked, CatalogOnly, (), 16, 0>, V>;
type Three = (Win, NewGame, MakeMove, ShowBoard);
const THREE: Three = (Win::new(), NewGame::new(), MakeMove::new(), ShowBoard::new());
const PLAY: (Win, PlayVerbs) = (Win::new(), PlayVerbs::new());

#[cortex_m_rt::entry]
fn main() -> ! {
    // The choice is made by the compiler, so that only one console is linked.
    const CONSOLE: fn() -> ! = match option_env!("PART") {
        None => || serve!(OneTable),
        Some(part) => match part.as_bytes() {
            b"grundy" => || serve!(OneTable, Grundy),
            b"move" => || serve!(OneTable, FindMove),
            b"table" => || serve!(OneTable, ListValues),
            b"period" => || serve!(OneTable, Period),
            b"games" => || serve!(OneTable, ListGames),
            b"summer" => || serve!(OneTable, Summer),
            b"checkers" => || serve!(OneTable, Checkers),
            b"baked" => || serve!(Games<Baked>),
            b"closed" => || serve!(Games<Baked, ClosedForms>),
            b"workspace" => || serve!(Games<Baked, Workspace>),
            b"classics" => || serve!(Games<Stock>),
            b"three" => || serve!(Player<Three> = Console::serving(Playing::new(), THREE)),
            b"play" => || serve!(Player<(Win, PlayVerbs)> = Console::serving(Playing::new(), PLAY)),
            b"engine" => || serve!(Engine = Engine::new()),
            _ => || serve!(OneTable),
        },
    };
    CONSOLE()
}

fn serve(console: &mut impl Serve) -> ! {
    let mut uart = rig::Uart::start();
    rig::slices(|mut bytes| {
        while !bytes.is_empty() {
            bytes = console.feed(bytes);
            console.drain(|bytes| uart.send(bytes));
        }
    })
}
