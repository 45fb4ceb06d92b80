# A one-folder bundle: uv run --group bundle pyinstaller packaging/swimtracker.spec
import plistlib
import re
import sys
from pathlib import Path

from PySide6.QtGui import QImage

from swimtracker import __version__

sys.path.insert(0, SPECPATH)
from licences import write_licences

ROOT = Path(SPECPATH).parent
RESOURCES = ROOT / "resources"
DOCS = ROOT / "docs"

UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Sql", "Designer", "UiTools", "Test")),
    "pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter",
    "tkinter", "setuptools", "pytest", "hypothesis", "mypy", "pygments", "rich",
    "readline",  # it would bring libreadline, which is under the GPL
]  # fmt: skip
UNUSED_FILES = re.compile(
    r"Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs)|opengl32sw"
    r"|[\\/](translations|tls|networkinformation|generic|egldeviceintegrations)[\\/]"
    r"|q(eglfs|linuxfb|minimal|vnc|vkkhrdisplay|pdf|tiff|webp|tga|wbmp|icns|gif|jpeg|tvirtualkeyboard)"
)

# The resources are a package only once installed, so the bundle takes them as a folder beside the code.
resources = [
    (str(path), str("swimtracker" / path.parent.relative_to(ROOT)))
    for path in RESOURCES.rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
]
# Likewise the pages that Help shows.
manual = [
    (str(path), str("swimtracker/manual" / path.parent.relative_to(DOCS)))
    for pattern in ("__init__.py", "*.md", "images/*", "reference/*")
    for path in DOCS.glob(pattern)
]
analysis = Analysis(
    [str(ROOT / "swimtracker" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[*resources, *manual, (str(ROOT / "LICENSE"), "."), (str(ROOT / "NOTICE"), ".")],
    # A game's rules and importer are found by name, so no import statement leads to them.
    hiddenimports=[
        f"swimtracker.{layer}.{path.parent.name}"
        for layer in ("rules", "importers")
        for path in ROOT.glob(f"swimtracker/{layer}/*/__init__.py")
    ],
    excludes=UNUSED_MODULES,
)
binaries, datas = (
    [entry for entry in entries if not UNUSED_FILES.search(entry[0])]
    for entries in (analysis.binaries, analysis.datas)
)

licences = Path(workpath, "licences")
write_licences(
    licences,
    libraries={name: Path(source) for name, source, kind in binaries if kind != "SYMLINK"},
    # A namespace package has no file.
    modules=[Path(source) for _, source, _ in analysis.pure + analysis.scripts if source != "-"],
)
datas += Tree(str(licences), prefix="licences")

icon = None
if sys.platform in ("win32", "darwin"):
    icon = str(Path(workpath, "icon.ico" if sys.platform == "win32" else "icon.icns"))
    QImage(str(RESOURCES / "icon.svg")).save(icon)

code = PYZ(analysis.pure)


def program(name, *, console):
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, icon=icon, console=console)


programs = [program("swimtracker", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("console", console=True))
folder = COLLECT(*programs, binaries, datas, name="swimtracker")

if sys.platform == "win32":
    # A Windows program either has a console or can't print. So swimtracker.exe has none, for a double-click,
    # and swimtracker.com has one. A terminal prefers .com to .exe, so "swimtracker run" prints.
    Path(folder.name, "console.exe").replace(Path(folder.name, "swimtracker.com"))
if sys.platform == "darwin":
    file_types = plistlib.loads(Path(SPECPATH, "Info.plist").read_bytes())
    BUNDLE(folder, name="swimtracker.app", icon=icon, version=__version__, info_plist=file_types)
