"""Say which mode is on, and who answers."""

from rental_demo.display.html import View, box, small, stack, words
from rental_demo.display.trace import WEATHER_CREDIT
from rental_demo.settings import Settings


def banner(settings: Settings) -> View:
    if settings.mode == "practice":
        line = (
            "The real SDKs, with a small rule-based model that is not Claude. No key, no network."
        )
        return box("Practice mode", words(line), "good")
    if settings.mode == "replay":
        line = "Recorded answers. New questions go to the practice model, which is not Claude."
        return box("Replay mode", stack([words(line), WEATHER_CREDIT]), "person")
    line = f"{settings.model}, billed to your key, up to ${settings.budget:.2f} in this kernel."
    line += " Answers are being recorded." if settings.recording else ""
    return box("Live mode", stack([words(line), WEATHER_CREDIT]), "wait")


def who_answers(settings: Settings) -> View:
    """One line for the top of a conversation, so that nobody mistakes who is talking."""
    lines = {
        "practice": "The agent is the practice model, not Claude.",
        "replay": "The agent is a recording, or the practice model for new questions.",
        "live": f"The agent is {settings.model}.",
    }
    return small(lines[settings.mode])
