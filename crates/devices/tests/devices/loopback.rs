//! A mock network printer on the loopback interface.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use roshid_devices::Connection;

/// Returns the bytes that the printer receives while `job` runs. Like some real printers, it sends an unsolicited
/// status.
pub fn capture_job(job: impl FnOnce(Connection)) -> Vec<u8> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let printer = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        stream.write_all(&[0x14, 0, 0, 0x0f]).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        bytes
    });
    job(Connection::Network { address });
    printer.join().unwrap()
}
