//! A parsed request together with the back end that is to answer it: this computer's solver, or a
//! board.

use nimrom::Play;
use nimrom::host::{Backend, Error, GameName, Shim};

use crate::args::Cli;
use crate::explain;
use crate::request::Request;

/// How many heaps a board is asked about, to see whether its game is the one that nimrom knows.
const COMPARED: u64 = 32;

pub struct Session {
    pub backend: Box<dyn Backend>,
    pub request: Request,
    pub on_a_board: bool,
}

impl Session {
    pub fn open(cli: &Cli, request: Request) -> Result<Self, Error> {
        Ok(Self { backend: cli.open()?, request, on_a_board: cli.port.is_some() })
    }

    /// The game that the request names. If it names none, this asks the back end for its default game.
    pub fn game(&mut self) -> Result<GameName, Error> {
        let none = || Error::Refused("err unknown-game this board plays no game".to_owned());
        self.request.game.clone().map_or_else(|| self.backend.limits()?.game.ok_or_else(none), Ok)
    }

    /// [`Self::game`], for a command such as `why` that also needs the game's rule. A board cannot send
    /// its rule, so such a command uses the one that this computer knows under the same name. If the
    /// board shows that it means another game by that name, this refuses.
    pub fn game_with_rule(&mut self) -> Result<GameName, Error> {
        let game = self.game()?;
        match game.name() {
            Some(name) if self.on_a_board && game.rules(0).is_ok() && self.is_namesake(&game) => {
                Err(Error::Refused(format!(
                    "err unknown-game this board's {name} is a rule of its own, not nimrom's game of that \
                     name; ask about it with win, move or chart, or give it another name"
                )))
            }
            _ => Ok(game),
        }
    }

    /// Whether the board's `game` shows that it is not the one that nimrom knows by that name: it does not
    /// answer to the octal code, or it gives some small heap another value or another winning move.
    fn is_namesake(&mut self, game: &GameName) -> bool {
        let named = self.request.game.as_ref();
        let answers = |backend: &mut dyn Backend, game: Option<&GameName>, heap: u64| {
            (
                backend.value(game, &[heap]).ok(),
                backend.winning_move(game, &[heap], Play::Normal).ok(),
            )
        };
        let (board, shim) = (&mut *self.backend, &mut Shim::new());
        let by_code: Option<GameName> =
            game.code().and_then(|code| format!("game={code}").parse().ok());
        let by_name = answers(board, Some(game), 0);
        if by_code.is_some_and(|code| answers(board, Some(&code), 0) != by_name) {
            return true;
        }
        (0..COMPARED).any(|heap| {
            let (theirs, ours) = (answers(board, named, heap), answers(shim, Some(game), heap));
            // Only the answers that the board gave are compared, since it may lack a verb or have baked
            // fewer heaps.
            theirs.0.is_some_and(|value| Some(value) != ours.0)
                || theirs.1.is_some_and(|best| Some(best) != ours.1)
        })
    }

    /// Runs `call` with the back end, the request's game and the request. If the back end refuses, the
    /// likely cause is added to the error where one is known.
    pub fn explained<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Backend, Option<&GameName>, &Request) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Self { backend, request, on_a_board } = self;
        call(&mut **backend, request.game.as_ref(), request)
            .map_err(|error| explain::refusal(error, &mut **backend, request, *on_a_board))
    }
}
