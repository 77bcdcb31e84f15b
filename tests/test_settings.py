"""Settings from arguments, the environment and `.env`."""

import pytest

from rental_demo import SetupError
from rental_demo.settings import read_settings


@pytest.mark.parametrize(
    "text",
    [
        "RENTAL_DEMO_MODE=replay",
        "\ufeffRENTAL_DEMO_MODE=Replay\r\n",
        '# mine\n\nexport RENTAL_DEMO_MODE = " REPLAY "\n',
    ],
)
def test_dotenv_as_people_save_it(tmp_path, text):
    (tmp_path / ".env").write_bytes(text.encode())
    assert read_settings({}, "").mode == "replay"
    assert read_settings({"RENTAL_DEMO_MODE": "practice"}, "").mode == "practice"


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"mode": "lve"}, "not a mode"),
        ({"budget": "lots"}, "not an amount"),
        ({"budget": float("nan")}, "not an amount"),
        ({"mode": "live"}, "needs a key"),
    ],
)
def test_bad_settings_say_what_is_wrong(choice, message):
    with pytest.raises(SetupError, match=message):
        read_settings({}, "", **choice)


def test_practice_mode_never_reads_the_key():
    assert read_settings({"ANTHROPIC_API_KEY": "secret"}, "").key == ""
