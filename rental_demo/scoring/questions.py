"""The questions that a parameter's name raises, and what counts as an answer to each."""

from dataclasses import dataclass

from rental_demo.base.language import translatable

FIXES = {
    "loose schema": translatable(
        "Give each value a type, a fixed choice an enum, a date a format, and an object properties."
    ),
    "undescribed parameter": translatable(
        "Say it in the parameter's description, with an example."
    ),
}


@dataclass(frozen=True)
class Question:
    kind: str
    detail: str
    types: str
    names: str  # a pattern for the end of the name, whose words have spaces between them
    unless: str = "(?!)"  # a pattern for a word of a name that needs no answer
    answer: str = "(?!)"  # a pattern for an answer anywhere in the tool's text
    settled_by: str = "default format"  # keywords that answer it, besides SETTLE_ALL
    listable: bool = False  # any list in the tool's description may be the answer
    nested: bool = False  # inside an object, the keys around a name mostly explain it
    mild: bool = False  # the usual guess is often right, so only a required parameter counts


UNIT = translatable("Nothing gives the unit of {name}.")
FORM = translatable("Nothing says how to write {name}.")
DATE = translatable("Nothing says how to write the date or time in {name}.")
DATE_FORM = r"yy|\biso|rfc|unix|epoch|hh:mm|\d[-/:]\d|natural|format|\bms\b|millisec"
QUESTIONS = [
    Question(
        "loose schema",
        DATE,
        "string any",
        # A moment may be a number, or need a time zone. A day may be a weekday, or 04/01/2027.
        r"datetime|deadline|expiry|^since|^until|^day|ngay( \w+)?"
        r"|(start|end|due) (time|day|at|on)|(created|updated|modified) (at|after|before)",
        answer=DATE_FORM,
        nested=True,
    ),
    Question(
        "loose schema",
        DATE,
        "string any",
        r"date|date (from|to)",
        answer=DATE_FORM,
        nested=True,
        mild=True,
    ),
    Question(
        "loose schema",
        translatable("Nothing says which values {name} takes."),
        "string integer",
        r"type|kind|status|mode|strategy|severity|^scope|^action|^operation|loai( \w+)?"
        r"|(output|export) format|^sort( by)?|^order by",
        # These are open-ended, or standard.
        unless="mime|content|media|file|data|resource|entity|relation(ship)?|context|message"
        "|http|exit|schema",
        answer=r"namespace|\bdns\b",  # Kubernetes and DNS have standard kinds
        listable=True,
        settled_by="default format maximum",
    ),
    Question(
        "loose schema",
        translatable("Nothing says what goes inside {name}."),
        "object list",
        # The tool defines the keys of these. Those of `headers` or `document` are the caller's.
        r"options|config|configuration|settings|filters?|updates?|changes|patch|spec|rules?|steps"
        r"|operations|ops|instructions|conditions?|criteria|style|address|nodes|series"
        r"|mappings|details|policy|request|configs",
        answer=r"\{",
        listable=True,
    ),
    Question(
        "loose schema",
        translatable("{name} has no type."),
        "any",
        r".+",
        unless="args|arguments|params|payload|body|value|content|data|metadata|default"
        "|path|url|name|limit|id|revision|version|message|text|query|target",
        mild=True,
    ),
    Question(
        "undescribed parameter",
        UNIT,
        "number integer",
        r"timeout|delay|duration|interval|ttl|expiry|expire|time",
        unless="confidence",
        answer=r"second|\b(secs?|ms|days?|gio)\b|minute|hour|year|beats|frames|unix|epoch|giay|phut",
    ),
    Question(
        "undescribed parameter",
        UNIT,
        "number integer",
        r"distance|angle|^amount",
        answer=r"\b(px|mm|cm|km|kg|cents|usd|vnd|dong)\b|pixel|met(er|re)|mile|degree|radian|gram"
        r"|lit(er|re)|unit|currenc|quantity|\d ?=",
        settled_by="default maximum",
    ),
    Question(
        "undescribed parameter",
        translatable("Nothing gives the scale of {name}."),
        "number integer",
        r"priority|rating|opacity|confidence|^(volume|brightness)",
        answer=r"\d ?(-|–|to|and|\.\.) ?\d|\d ?=|percent",
        settled_by="default maximum",
    ),
    Question(
        "undescribed parameter",
        translatable("Nothing says whether {name} counts from 0 or from 1."),
        "number integer",
        r"^(start |end )?(row|col|column)",
        answer=r"based|indexed|\b[01]\b|zero",
        settled_by="default minimum exclusiveMinimum",
    ),
    Question(
        "undescribed parameter", FORM, "string", "colou?r", answer=r"\bhex|rgb|#|css", mild=True
    ),
    Question(
        "undescribed parameter",
        FORM,
        "string",
        r"^filters?",
        answer=r"\{|json|regex|odata|substring",
        mild=True,
    ),
    Question(
        "undescribed parameter",
        FORM,
        "string",
        r"^(duration|period|interval|schedule|options|config|params"
        r"|(arg|param|p) ?\d*|ma \w+|bien so)",
        answer=r"\{|cron|json|regex|odata|yy|\biso",
    ),
]
