pub(super) fn read(_: &str, path: &std::path::Path) -> super::Result<super::Opened> {
    Err(super::FormatError::new(path, "Tiled maps cannot be read yet"))
}
