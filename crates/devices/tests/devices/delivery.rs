//! Sending bytes to a printer, and reporting failures.

use roshid_devices::{Connection, Printer, send_job};
use roshid_documents::{DRAWER_KICK, Formatter, Language, Paper, layout_test_page, render_escpos};
use roshid_domain::{ErrorCode, country};

use crate::loopback::capture_job;

#[test]
fn the_drawer_kick_arrives_alone() {
    let job = capture_job(|connection| Printer { connection, paper: Paper::Mm80, cut: true }.open_drawer().unwrap());
    // ESC p, pin 2, 25 × 2 ms on, 250 × 2 ms off.
    assert_eq!(job, [0x1b, b'p', 0, 25, 250]);
}

#[test]
fn documents_arrive_in_order_as_one_job_with_the_printers_settings() {
    let settings = &country::build_country_settings("Shop", "BD").unwrap();
    let documents = [Language::En, Language::Bn].map(|language| layout_test_page(Formatter { settings, language }));
    for (paper, cut) in [(Paper::Mm58, false), (Paper::Mm80, true)] {
        let job = capture_job(|connection| Printer { connection, paper, cut }.print_documents(&documents).unwrap());
        let expected = documents.each_ref().map(|document| render_escpos(document, paper, cut).unwrap()).concat();
        assert!(job == expected, "{paper:?}");
    }
}

#[test]
fn a_job_larger_than_the_sockets_buffers_arrives_whole() {
    let job = vec![0x55; 8 << 20];
    assert!(capture_job(|printer| send_job(&printer, &job).unwrap()) == job);
}

#[test]
fn a_printer_that_is_off_is_named_in_the_error() {
    // The client end of an open connection reserves a port on which nothing listens.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let connection = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let address = connection.local_addr().unwrap().to_string();
    let error = send_job(&Connection::Network { address: address.clone() }, DRAWER_KICK).unwrap_err();
    assert_eq!((error.code, error.subject), (ErrorCode::Printer, Some(address)));
}

#[test]
fn an_empty_address_path_or_name_is_rejected() {
    let empty = String::new;
    for connection in [
        Connection::Network { address: empty() },
        Connection::Device { path: empty() },
        Connection::Queue { name: empty() },
    ] {
        assert_eq!(send_job(&connection, DRAWER_KICK).unwrap_err().code, ErrorCode::Printer);
    }
}

#[test]
fn a_device_path_never_creates_or_overwrites_a_file() {
    let directory = tempfile::tempdir().unwrap();
    let (existing_file, missing) = (directory.path().join("data.db"), directory.path().join("lp0"));
    std::fs::write(&existing_file, "sales").unwrap();
    for path in [&existing_file, &missing] {
        let device = Connection::Device { path: path.display().to_string() };
        assert_eq!(send_job(&device, DRAWER_KICK).unwrap_err().code, ErrorCode::Printer);
    }
    assert_eq!(std::fs::read_to_string(existing_file).unwrap(), "sales");
    assert!(!missing.exists());
}

#[cfg(unix)]
#[test]
fn a_serial_port_receives_every_byte_unchanged() {
    use std::io::Read;

    use rustix::pty;

    let port = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&port).and_then(|()| pty::unlockpt(&port)).unwrap();
    let path = pty::ptsname(&port, Vec::new()).unwrap().into_string().unwrap();
    let job: Vec<u8> = (0..=u8::MAX).cycle().take(50_000).collect();
    let (port, mut received) = (std::fs::File::from(port), vec![0; job.len()]);
    std::thread::scope(|scope| {
        scope.spawn(|| send_job(&Connection::Device { path }, &job).unwrap());
        (&port).read_exact(&mut received).unwrap();
    });
    assert!(received == job);
}

#[cfg(not(unix))]
#[test]
#[ignore = "the mock serial port is a Unix pseudo-terminal"]
fn a_serial_port_receives_every_byte_unchanged() {}
