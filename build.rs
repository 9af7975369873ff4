//! Gives the Windows program its icon, its manifest and as much stack as it has elsewhere.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    #[cfg(feature = "editor")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        for_windows();
    }
}

#[cfg(feature = "editor")]
fn for_windows() {
    /// The limits on nesting in files count on this much. Windows gives an eighth of it.
    const STACK: u32 = 8 << 20;
    /// From Windows 11 24H2 on, a double-click then opens no console at all.
    const MANIFEST: &str = r#"<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
<application xmlns="urn:schemas-microsoft-com:asm.v3"><windowsSettings>
<consoleAllocationPolicy xmlns="http://schemas.microsoft.com/SMI/2024/WindowsSettings">detached</consoleAllocationPolicy>
</windowsSettings></application>
</assembly>"#;

    let is_msvc = std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|env| env == "msvc");
    println!("cargo::rustc-link-arg-bins={}{STACK}", if is_msvc { "/STACK:" } else { "-Wl,--stack," });
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("assets/icon.ico").set_manifest(MANIFEST);
    if let Err(error) = resource.set("ProductName", "Snagless").set("FileDescription", "Snagless").compile() {
        println!("cargo::warning=the program will have no icon: {error}");
    }
}
