# A one-folder bundle: uv run --group bundle pyinstaller packaging/swimtracker.spec
import re
import sys
from pathlib import Path

from PySide6.QtGui import QImage

ROOT = Path(SPECPATH).parent
RESOURCES = ROOT / "resources"

UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Sql", "Designer", "UiTools", "Test")),
    "pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter",
    "tkinter", "setuptools", "pytest", "hypothesis", "mypy", "pygments", "rich",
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
analysis = Analysis(
    [str(ROOT / "swimtracker" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[*resources, (str(ROOT / "LICENSE"), "."), (str(ROOT / "NOTICE"), ".")],
    excludes=UNUSED_MODULES,
)
binaries, datas = (
    [entry for entry in entries if not UNUSED_FILES.search(entry[0])]
    for entries in (analysis.binaries, analysis.datas)
)

icon = None
if sys.platform in ("win32", "darwin"):
    icon = str(Path(workpath, "icon.ico" if sys.platform == "win32" else "icon.icns"))
    Path(workpath).mkdir(parents=True, exist_ok=True)
    QImage(str(RESOURCES / "icon.svg")).save(icon)

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="swimtracker",
    icon=icon,
    # The commands print to a console. On Windows, one opened only for the window is hidden.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, binaries, datas, name="swimtracker")
if sys.platform == "darwin":
    BUNDLE(folder, name="swimtracker.app", icon=icon)
