"""Settings from arguments, the environment and `.env`."""

import pytest

from rental_demo import SetupError
from rental_demo.settings import read_settings

KEY = "sk-ant-test-AbCdEf0123456789"


@pytest.mark.parametrize(
    "text",
    [
        "RENTAL_DEMO_MODE=replay",
        "\ufeffRENTAL_DEMO_MODE=Replay\r\n",
        "rental_demo_mode=replay\nOTHER_PROGRAM='a b'\n# RENTAL_DEMO_MODE=live",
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
        ({"mode": "lve"}, "Use one of: practice"),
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


@pytest.mark.parametrize(
    "line",
    [
        "RENTAL_DEMO_BUDGET=0.10\r\n".encode("utf-16-le"),
        b"RENTAL_DEMO_RECORDING=b\xe0i",
        b"set RENTAL_DEMO_BUDGET=0.10",
        b'$env:RENTAL_DEMO_BUDGET="0.10"',
        b"RENTAL_DEMO_BUDGET:0.10",
        b'RENTAL_DEMO_BUDGET="0.10',
        b"RENTAL_DEMO_BUDGET=0,10",
        b"RENTAL_DEMO_BUGDET=0.10",
        b"RENTL_DEMO_BUDGET=0.10",
        b"RENTAL_DEMO_LANG=fr",
        b"# my capRENTAL_DEMO_BUDGET=0.10",
        b"OTHER=1RENTAL_DEMO_BUDGET=0.10",
        KEY.encode(),
        f"ANTHROPIC_API_KEY {KEY}".encode(),
        f"ANTHROPIC_API_KEY={KEY}RENTAL_DEMO_BUDGET=0.10".encode(),
        f"RENTAL_DEMO_{KEY}=1".encode(),
        *(
            f"RENTAL_DEMO_{name}=x{joint}{KEY}".encode()
            for name in ("MODE", "MODEL", "BUDGET", "RECORDING", "LOCAL_URL")
            for joint in ("", "ANTHROPIC_API_KEY=")
        ),
    ],
)
def test_a_bad_line_is_named_by_its_number_and_never_repeated(tmp_path, line):
    (tmp_path / ".env").write_bytes(b"# mine\r\nOTHER=1\n\n" + line)
    with pytest.raises(SetupError, match=r"\.env, line 4: ") as error:
        read_settings({}, "")
    assert "abcdef" not in str(error.value).lower()


def test_a_misspelt_variable_is_pointed_out():
    with pytest.raises(SetupError, match="RENTAL_DEMO_BUGDET is not a setting"):
        read_settings({"RENTAL_DEMO_BUGDET": "0.10"}, "")


def test_settings_do_not_show_secrets():
    environ = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_CUSTOM_HEADERS": f"x-api-key: {KEY}"}
    assert KEY not in repr(read_settings(environ, "", mode="live"))


@pytest.mark.parametrize("lock", ["practice", "replay", "local"])
def test_a_locked_mode_beats_every_other_wish(tmp_path, lock):
    (tmp_path / ".env").write_text(f"RENTAL_DEMO_MODE=live\nANTHROPIC_API_KEY={KEY}", "utf-8")
    environ = {"RENTAL_DEMO_LOCK_MODE": lock}
    settings = read_settings(environ, KEY, mode="live", budget=50, recording="mine")
    assert (settings.mode, settings.key, settings.budget) == (lock, "", 1)
    assert settings.recording == (tmp_path / "recording" if lock == "replay" else None)


def test_a_folder_to_replay_from_is_not_recorded_in(tmp_path):
    (tmp_path / ".env").write_text("RENTAL_DEMO_MODE=replay\nRENTAL_DEMO_RECORDING=day", "utf-8")
    assert read_settings({}, "").recording.name == "day"
    assert read_settings({}, KEY, mode="live").recording is None
    assert read_settings({}, KEY, mode="live", recording="day").recording.name == "day"


def test_a_local_models_name_stays_in_local_mode():
    environ = {"RENTAL_DEMO_MODE": "local", "RENTAL_DEMO_MODEL": "qwen3:4b"}
    assert read_settings(environ, "").model == "qwen3:4b"
    assert read_settings(environ, "", mode="practice").model.startswith("claude-")
