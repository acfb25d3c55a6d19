//! Several values in one cell.

pub(crate) const SEPARATORS: [char; 5] = [',', ';', '|', '\n', '\r'];

/// Joins `items` into one cell. A separator within an item is escaped with a backslash.
pub(crate) fn join_list(items: &[String]) -> String {
    let mut cell = String::new();
    for item in items {
        if !cell.is_empty() {
            cell.push_str("; ");
        }
        for character in item.chars() {
            if needs_escape(character) {
                cell.push('\\');
            }
            cell.push(character);
        }
    }
    cell
}

fn needs_escape(character: char) -> bool {
    character == '\\' || SEPARATORS.contains(&character)
}

/// Returns at most `limit` + 1 items, which is enough to detect that `limit` is exceeded.
pub(crate) fn split_list(cell: &str, limit: usize) -> Vec<String> {
    let (mut items, mut item) = (Vec::new(), String::with_capacity(cell.len()));
    let mut characters = cell.chars().peekable();
    while items.len() <= limit {
        match characters.next() {
            Some('\\') => item.push(characters.next_if(|next| needs_escape(*next)).unwrap_or('\\')),
            Some(character) if !SEPARATORS.contains(&character) => item.push(character),
            end => {
                items.extend(Some(item.trim()).filter(|item| !item.is_empty()).map(str::to_owned));
                item.clear();
                if end.is_none() {
                    break;
                }
            }
        }
    }
    items
}
