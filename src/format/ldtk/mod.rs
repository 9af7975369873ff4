pub(super) fn read(_: &str, path: &std::path::Path, _: Option<&str>) -> super::Result<super::Opened> {
    Err(super::FormatError::new(path, "LDtk projects cannot be read yet"))
}
pub(super) fn level_names(_: &str, path: &std::path::Path) -> super::Result<Vec<String>> {
    Err(super::FormatError::new(path, "LDtk projects cannot be read yet"))
}
