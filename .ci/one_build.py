"""Fails if the tests would compile a dependency that the editor has compiled, or if the physics tests need the window."""

import json
import subprocess
import sys


def cargo(*args):
    return subprocess.run(["cargo", *args, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def dependencies(*args):
    """The files that a build makes or reuses, by package. One that is built another way has other files."""
    files = {}
    for message in map(json.loads, cargo(*args, "--message-format=json-render-diagnostics").splitlines()):
        if message["reason"] == "compiler-artifact" and not message["package_id"].startswith("path+"):
            files.setdefault(message["package_id"], set()).update(message["filenames"])
    return files


editor = dependencies("build")
tests = dependencies("test", "--no-run")
again = [package for package, files in editor.items() if tests[package] - files]
if again:
    sys.exit("cargo test compiles these again:\n" + "\n".join(again))

physics = cargo("tree", "--no-default-features", "--features=box2d,rapier", "--edges=normal,build,dev", "--prefix=none")
window = [line for line in physics.splitlines() if line.startswith(("egui", "eframe", "winit"))]
if window:
    sys.exit("the physics tests depend on these:\n" + "\n".join(window))
print(f"The tests share all {len(editor)} of the editor's dependencies.")
