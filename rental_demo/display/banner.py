"""Say which mode is on, and who answers."""

from rental_demo.base.language import tr, translatable
from rental_demo.display.html import View, box, small, stack, words
from rental_demo.display.trace import WEATHER_CREDIT
from rental_demo.settings import Settings

TITLES = {
    "practice": (translatable("Practice mode"), "good"),
    "local": (translatable("Local mode"), "model"),
    "replay": (translatable("Replay mode"), "person"),
    "live": (translatable("Live mode"), "wait"),
}
BANNERS = {
    "practice": translatable(
        "The real SDKs, with a small rule-based model that is not Claude. No key, no network."
    ),
    "local": translatable("{model} answers, at {address}. It is not Claude. No key, no bill."),
    "replay": translatable(
        "Recorded answers. New questions go to the practice model, which is not Claude."
    ),
    "live": translatable("{model}, billed to your key, up to ${cap} in this kernel."),
}
AGENTS = {
    "practice": translatable("The agent is the practice model, not Claude."),
    "local": translatable("The agent is the local model {model}, not Claude."),
    "replay": translatable("The agent is a recording, or the practice model for new questions."),
    "live": translatable("The agent is {model}."),
}


def banner(settings: Settings) -> View:
    cap = f"{settings.budget:.2f}"
    line = tr(BANNERS[settings.mode], model=settings.model, address=settings.local_url, cap=cap)
    if settings.recording and settings.mode in ("live", "local"):
        line += " " + tr("Answers are being recorded.")
    body = stack([words(line), WEATHER_CREDIT]) if settings.mode == "live" else words(line)
    title, tone = TITLES[settings.mode]
    return box(tr(title), body, tone)


def who_answers(settings: Settings) -> View:
    """One line for the top of a conversation, so that nobody mistakes who is talking."""
    return small(tr(AGENTS[settings.mode], model=settings.model))
