"""Have an open model answer, through a server such as Ollama. No key is ever sent from here."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

import httpx2
from starlette.requests import Request

from rental_demo.base.exchange import Exchange
from rental_demo.base.language import tr
from rental_demo.base.wire import ApiError, Json
from rental_demo.display.notice import passing_line
from rental_demo.gateway import dialect
from rental_demo.gateway.failures import MISWRITTEN, NETWORK
from rental_demo.practice import api
from rental_demo.settings import Settings, SetupError

RECOMMENDED = "qwen3.5:4b"
TIMEOUT = 570  # seconds. The SDKs give up at 600, and would then show no advice
QUIET = 5  # seconds before a wait is shown
MALFORMED = (ValueError, LookupError, TypeError, AttributeError)


def choose_model(settings: Settings) -> Settings:
    """Check the model that was named, or pick an installed one that takes tools."""
    wanted, address = settings.model.lower(), settings.local_url
    try:
        with httpx2.Client(base_url=address, timeout=5, trust_env=False) as http:
            installed = [str(model["id"]) for model in http.get("/v1/models").json()["data"] or []]
            if wanted:
                names = [n for n in installed if n.lower() in (wanted, f"{wanted}:latest")]
            else:
                names = sorted(installed, key=lambda name: name != RECOMMENDED)
            for name in names:
                about = _about(http, name)
                abilities = about.get("capabilities", ["tools"])
                if "tools" in abilities and not about.get("remote_host"):
                    return replace(settings, model=name, sees_images="vision" in abilities)
    except NETWORK as error:
        raise SetupError(_absent(address, error)) from None
    except MALFORMED:
        raise SetupError(_odd(address)) from None
    if wanted and not names:
        problem = tr("The server has no {model}. Run: ollama pull {model}", model=wanted)
    else:
        problem = tr(
            "Local mode needs a model that takes tools and does not run in the cloud. "
            "Run: ollama pull {model}",
            model=RECOMMENDED,
        )
    listed = tr("Installed: {models}.", models=", ".join(installed)) if installed else ""
    raise SetupError(f"{problem}\n{listed}".strip())


def _about(http: httpx2.Client, model: str) -> Json:
    """Only Ollama says what a model can do. Another server's model gets the benefit of doubt."""
    reply = http.post("/api/show", json={"model": model})
    return dict(reply.json()) if reply.is_success else {}


def _absent(address: str, error: Exception) -> str:
    return tr(
        "No model server answers at {address} ({reason}). Start Ollama, check "
        "RENTAL_DEMO_LOCAL_URL, or go on in practice mode.",
        address=address,
        reason=type(error).__name__,
    )


def _odd(address: str) -> str:
    return tr(
        "The server at {address} does not speak the Messages API. Update Ollama, or check "
        "RENTAL_DEMO_LOCAL_URL.",
        address=address,
    )


async def answer(settings: Settings, http: Request, exchange: Exchange) -> Json:
    """The local model's reply to a request that has passed the API's rules."""
    task, began = asyncio.create_task(_ask(settings, exchange)), time.monotonic()
    try:
        with passing_line() as say:
            while not (await asyncio.wait([task], timeout=1))[0]:
                if await http.is_disconnected():  # free the machine for the next question
                    raise ApiError("The client left before the reply was ready.", 499)
                if (seconds := round(time.monotonic() - began)) >= QUIET:
                    say(
                        tr("{model} is working: {seconds} s", model=settings.model, seconds=seconds)
                    )
        return task.result()
    finally:
        task.cancel()


async def _ask(settings: Settings, exchange: Exchange) -> Json:
    address, request = settings.local_url, dialect.request_for(exchange, settings)
    timeout = httpx2.Timeout(TIMEOUT, connect=5)
    # A server in the same room is not behind the proxy that leads to the internet.
    async with httpx2.AsyncClient(base_url=address, timeout=timeout, trust_env=False) as http:
        try:
            reply = await http.post("/v1/messages", json=request)
            if reply.is_error:
                said = reply.json()["error"]["message"]
                problem = tr("The local server says: {message}", message=said)
                raise ApiError(problem, reply.status_code, retry=reply.status_code == 503)
            message = dialect.message_from(reply.json(), exchange)
        except httpx2.ReadTimeout:
            problem = tr(
                "{model} gave no reply in {seconds} s. Choose a smaller model with "
                "RENTAL_DEMO_MODEL, or go on in practice mode.",
                model=settings.model,
                seconds=TIMEOUT,
            )
            raise ApiError(problem, 504) from None
        except NETWORK as error:
            retry = not isinstance(error, MISWRITTEN)
            raise ApiError(_absent(address, error), 502, retry=retry) from None
        except MALFORMED:
            raise ApiError(_odd(address), 502) from None
        if 0 < (room := await _context(http, message["model"])) < api.input_tokens(request):
            exchange.notes.append(
                tr(
                    "The request is longer than the local model's context of {room:,} tokens, so "
                    "the model did not read all of it. Raise OLLAMA_CONTEXT_LENGTH.",
                    room=room,
                )
            )
    return message


async def _context(http: httpx2.AsyncClient, model: str) -> int:
    """How many tokens the loaded model reads, or 0. Ollama cuts a longer prompt in silence."""
    with suppress(*NETWORK, *MALFORMED):
        loaded = (await http.get("/api/ps", timeout=2)).json()["models"]
        return int({entry["name"]: entry for entry in loaded}[model]["context_length"])
    return 0
