//! A parsed request together with the back end that is to answer it: this computer's solver, or a
//! board.

use nimrom::host::{Backend, Error, GameName};

use crate::args::Cli;
use crate::explain;
use crate::request::Request;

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
