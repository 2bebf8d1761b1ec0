//! The conformance suite on the board at `NIMROM_PORT`.

use std::io::Write;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use kit::suite;
use kit::wire::{REPLY_TIME, Wire, lines_of};
use nimrom::host::Client;
use serialport::SerialPort;

struct Port {
    port: Box<dyn SerialPort>,
    lines: Receiver<String>,
}

impl Wire for Port {
    fn send(&mut self, bytes: &[u8]) {
        self.port.write_all(bytes).unwrap();
    }

    fn receive(&mut self) -> String {
        self.lines.recv_timeout(REPLY_TIME).expect("no reply from the board")
    }
}

#[test]
#[ignore = "needs a board: NIMROM_PORT=DEV tests/firmware"]
fn the_board_conforms() {
    let path = std::env::var("NIMROM_PORT").expect("set NIMROM_PORT to the board's serial port");
    let mut port = serialport::new(&path, 115_200).timeout(Duration::from_secs(1)).open().unwrap();
    // The client's greeting clears whatever an earlier user left behind.
    Client::new(&mut port).unwrap_or_else(|error| panic!("{path}: {error}"));
    port.set_timeout(REPLY_TIME).unwrap();
    let lines = lines_of(port.try_clone().unwrap());
    let mut board = Port { port, lines };
    // The client stops at the CR of its last reply, so the LF may still be on its way.
    board.send(b"grundy 9\n");
    while board.receive() != "ok 3\r\n" {}
    suite::run(&mut board);
}
