//! The files of a dump folder as one log.

/// Each file is a path and its text. `--mlir-print-ir-tree-dir` numbers a file by how many dumps each op around it has
/// had, so those numbers give the order. A file without a header gets one with its name.
pub fn joined(mut files: Vec<(String, String)>) -> String {
    let name = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().replace(char::is_control, " ");
    files.retain(|file| !name(&file.0).starts_with('.'));
    files.sort_by_cached_key(|(path, _)| {
        let numbers: Vec<u64> = name(path).split(['_', '-', '.']).map_while(|part| part.parse().ok()).collect();
        (numbers, !name(path).to_ascii_lowercase().contains("before"), path.clone())
    });
    let dump = |(path, text): (String, String)| match text.contains("IR Dump ") {
        true => format!("{}\n\n", text.trim_end()),
        false => format!("// -----// IR Dump After {} //----- //\n{}\n\n", name(&path), text.trim_end()),
    };
    files.into_iter().map(dump).collect()
}
