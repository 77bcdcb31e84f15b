"""`rental-demo doctor`."""

import pytest
from click.testing import CliRunner
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

import rental_demo.lab
from rental_demo.commands import doctor
from rental_demo.commands.cli import main
from rental_demo.gateway.server import Server
from rental_demo.practice import api


def failures(report):
    return [(check.name, check.advice) for check in report.checks if check.problem]


def test_every_check_passes_and_the_key_is_tried_in_live_mode(upstream, monkeypatch):
    monkeypatch.setenv("RENTAL_DEMO_MODE", "live")
    result = CliRunner().invoke(main, ["doctor"])
    rental_demo.lab.current().stop()
    assert (result.exit_code, result.output.count("OK: ")) == (0, 8)
    assert len(upstream.seen) == 1  # the other calls are staged, and cost nothing


def test_a_wrong_key_and_a_missing_cli_each_fail_once(upstream, monkeypatch):
    monkeypatch.setenv("RENTAL_DEMO_MODE", "live")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-test-wrong")
    monkeypatch.setattr(doctor, "check_kernel", lambda: doctor.Check("A kernel"))
    monkeypatch.setattr(doctor, "has_bundled_cli", lambda: False)
    result = CliRunner().invoke(main, ["doctor"])
    rental_demo.lab.current().stop()
    assert (result.exit_code, result.output.count("FAILED: ")) == (1, 2)
    assert "refused your key" in result.output and "On ARM Windows" in result.output


@pytest.mark.usefixtures("lab")
async def test_no_bash_points_to_git_bash(monkeypatch):
    from rental_demo.scoring import attempts

    attempt = attempts.attempt
    monkeypatch.setattr(attempts, "attempt", lambda call, **_: attempt(call, tools=[]))
    ((name, advice),) = failures(await doctor.check_setup())
    assert "Bash" in name and "Git for Windows" in advice


@pytest.mark.parametrize(("models", "said"), [(["small"], "OK: small answers"), ([], "Error: ")])
def test_local_mode(monkeypatch, models, said):
    async def messages(http):
        words = [{"type": "text", "text": "Hello"}]
        return JSONResponse(api.message(await http.json(), words, "end_turn"))

    listing = Route("/v1/models", lambda _: JSONResponse({"data": [{"id": m} for m in models]}))
    server = Server(Starlette(routes=[listing, Route("/v1/messages", messages, methods=["POST"])]))
    monkeypatch.setenv("RENTAL_DEMO_MODE", "local")
    monkeypatch.setenv("RENTAL_DEMO_LOCAL_URL", server.url)
    monkeypatch.setattr(doctor, "check_kernel", lambda: doctor.Check("A kernel"))
    result = CliRunner().invoke(main, ["doctor"])
    if models:
        rental_demo.lab.current().stop()
    server.stop()
    assert said in result.output and result.exit_code == (not models)
