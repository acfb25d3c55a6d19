//! Raw jobs for the Windows spooler. Every call's result is checked, so that a rejected job is an error.

#![allow(unsafe_code, reason = "the spooler has only a C interface")]

use std::io;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Graphics::Printing::{
    AbortPrinter, ClosePrinter, DOC_INFO_1W, EndDocPrinter, EndPagePrinter, EnumPrintersW, OpenPrinterW,
    PRINTER_ENUM_CONNECTIONS, PRINTER_ENUM_LOCAL, PRINTER_HANDLE, PRINTER_INFO_4W, StartDocPrinterW, StartPagePrinter,
    WritePrinter,
};

struct PrinterHandle(PRINTER_HANDLE);

impl Drop for PrinterHandle {
    fn drop(&mut self) {
        // SAFETY: the handle came from `OpenPrinterW`, and is closed only here.
        unsafe { ClosePrinter(self.0) };
    }
}

fn to_wide_string(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

fn check_result(result: impl Into<i64>) -> io::Result<()> {
    if result.into() == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub(crate) fn submit_job(name: &str, bytes: &[u8]) -> io::Result<()> {
    let (name, mut title, mut raw) = (to_wide_string(name), to_wide_string("Roshid"), to_wide_string("RAW"));
    let mut handle = PRINTER_HANDLE { Value: null_mut() };
    // SAFETY: `name` is null-terminated, and both pointers outlive the call.
    check_result(unsafe { OpenPrinterW(name.as_ptr(), &raw mut handle, null()) })?;
    let printer = PrinterHandle(handle);
    let job = DOC_INFO_1W { pDocName: title.as_mut_ptr(), pOutputFile: null_mut(), pDatatype: raw.as_mut_ptr() };
    // SAFETY: the handle is open, and `job` is the level 1 structure, with null-terminated strings.
    check_result(unsafe { StartDocPrinterW(printer.0, 1, &raw const job) })?;
    // SAFETY: the handle is open. Aborting drops the unfinished job, so that half a receipt never prints.
    write_job(&printer, bytes).inspect_err(|_| _ = unsafe { AbortPrinter(printer.0) })
}

fn write_job(printer: &PrinterHandle, mut bytes: &[u8]) -> io::Result<()> {
    // SAFETY: the handle is open.
    check_result(unsafe { StartPagePrinter(printer.0) })?;
    while !bytes.is_empty() {
        let (length, mut written) = (u32::try_from(bytes.len()).unwrap_or(u32::MAX), 0);
        // SAFETY: the handle is open, and `bytes` holds at least `length` bytes.
        check_result(unsafe { WritePrinter(printer.0, bytes.as_ptr().cast(), length, &raw mut written) })?;
        bytes = bytes.get(written as usize..).filter(|_| written > 0).ok_or(io::ErrorKind::WriteZero)?;
    }
    // SAFETY: the handle is open.
    check_result(unsafe { EndPagePrinter(printer.0) })?;
    // SAFETY: the handle is open.
    check_result(unsafe { EndDocPrinter(printer.0) })
}

pub(crate) fn list_queues() -> io::Result<Vec<String>> {
    let flags = PRINTER_ENUM_LOCAL | PRINTER_ENUM_CONNECTIONS;
    let (mut size, mut count) = (0, 0);
    // SAFETY: with no buffer, the call only reports the size that it needs. It fails unless that is zero.
    let size_result =
        check_result(unsafe { EnumPrintersW(flags, null(), 4, null_mut(), 0, &raw mut size, &raw mut count) });
    if size == 0 {
        return size_result.map(|()| Vec::new());
    }
    // The elements are `u64` so that the structures in the buffer are aligned.
    let mut buffer = vec![0_u64; (size as usize).div_ceil(size_of::<u64>())];
    // SAFETY: the buffer holds at least `size` bytes.
    check_result(unsafe {
        EnumPrintersW(flags, null(), 4, buffer.as_mut_ptr().cast(), size, &raw mut size, &raw mut count)
    })?;
    // SAFETY: the call put `count` level 4 structures at the start of the buffer.
    let printers = unsafe { std::slice::from_raw_parts(buffer.as_ptr().cast::<PRINTER_INFO_4W>(), count as usize) };
    let names = printers.iter().map(|printer| printer.pPrinterName).filter(|name| !name.is_null()).map(|name| {
        // SAFETY: each name lies in the buffer and is null-terminated.
        let units = (0..).map(|index| unsafe { *name.add(index) }).take_while(|unit| *unit != 0);
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    });
    Ok(names.collect())
}
