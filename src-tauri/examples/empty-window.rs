//! The same window with nothing in it: the floor that the benchmark holds launch time and memory against.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut context = tauri::generate_context!();
    for window in &mut context.config_mut().app.windows {
        window.url = tauri::WebviewUrl::External("about:blank".parse()?);
    }
    Ok(tauri::Builder::default().run(context)?)
}
