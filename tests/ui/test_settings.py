from PySide6.QtCore import QByteArray

from swimtracker.ui.settings import WindowSettings
from tests.storage.test_trouble import no_room_beyond, posix


def test_settings_come_back_and_two_windows_keep_each_others(qapp):
    one, two = WindowSettings(), WindowSettings()
    one.setValue("layout", QByteArray(b"\0\xff[zz]"))
    one.setValue("gone", "soon")
    two.setValue("keys/End turn", "/settings Zoë")
    one.remove("gone")
    again = WindowSettings()
    assert again.value("layout") == QByteArray(b"\0\xff[zz]")
    assert (again.value("keys/End turn"), again.value("gone", "none")) == ("/settings Zoë", "none")


@posix
def test_a_full_disk_spares_the_settings(qapp, home):
    settings = WindowSettings()
    settings.setValue("theme", "dark")
    before = (home / "window.ini").read_bytes()
    with no_room_beyond(5):
        settings.setValue("theme", "light")
        settings.sync()
    assert (home / "window.ini").read_bytes() == before
    assert settings.value("theme") == "light"
