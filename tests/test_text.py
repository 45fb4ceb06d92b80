import pytest

from swimtracker.errors import UserError
from swimtracker.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "Zoë", "Name,HP\r\nBjørn,12\r\n", "Init –1; Con —", 'name = "Renée d’Arc"', "ÀÉÎÕÜ,3"]
)
def test_short_text_comes_out_as_it_was_typed(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_any_script_survives_in_unicode():
    assert decode("龍, Иван and 🐙".encode()) == "龍, Иван and 🐙"


def test_binary_data_is_refused():
    with pytest.raises(UserError, match="isn't text"):
        decode(bytes(range(256)))


@pytest.mark.parametrize("name", ["黑控德讣" * 4, "河童", "Ã la mer", "ñ"])
def test_valid_utf8_is_never_taken_for_a_code_page(name):
    text = f'title = "{name}"\n' + "steps = [{ do = 'end' }, { do = 'end' }]\n" * 30
    assert decode(text.encode()) == text
