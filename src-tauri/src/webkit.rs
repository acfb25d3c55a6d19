//! What WebKitGTK needs in order to be light on a shop's computer.

use gtk::prelude::GtkSettingsExt;

const DEFAULTS: [(&str, &str); 2] = [
    // Compositing redraws the whole window, which with a weak or missing graphics driver slows every scan.
    ("WEBKIT_DISABLE_COMPOSITING_MODE", "1"),
    // The screens calculate nothing, so optimising their scripts costs 30 MB for very little.
    ("JSC_useDFGJIT", "0"),
];

/// Sets those of WebKit's variables that the user has not. Call it before any thread is started.
pub fn set_defaults() {
    for (variable, value) in DEFAULTS.into_iter().filter(|(variable, _)| std::env::var_os(variable).is_none()) {
        #[expect(unsafe_code, reason = "no other thread is there to read the environment")]
        unsafe {
            std::env::set_var(variable, value);
        }
    }
}

/// WebKit blinks the caret for as long as a field has the keyboard, which on a till is all day. Turning the blink off
/// has it wake for every frame instead, so the blink is made weeks long.
pub fn slow_caret_blink() {
    if let Some(settings) = gtk::Settings::default() {
        settings.set_gtk_cursor_blink_time(i32::MAX);
    }
}
