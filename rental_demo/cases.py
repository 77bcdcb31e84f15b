"""Questions for `evaluate`, each with the right call. The labels are model-labelled.

The rental cases name the right tool in both the lean and the old set, so one list scores both.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from rental_demo.base.language import tr
from rental_demo.base.wire import Json, text_of
from rental_demo.lab import current
from rental_demo.models import prices
from rental_demo.rental.world import BRANCHES, OTHER_NAMES, TODAY

FULL_PRICE = 2  # USD for a million tokens in. Up to this, a lesson can afford all of its cases


@dataclass(frozen=True)
class Case:
    """`tool` is the right tool's name, several names that are all right, or None for no call.

    `prompt` is a question, or a conversation whose last turn is judged. Each turn is the user's
    words or a whole message. In `arguments`, a tuple lists values that are all right, and case and
    accents do not count. `results` gives a tool's answer, in place of running it.
    """

    prompt: str | Sequence[str | Json]
    tool: str | Collection[str] | None = None
    arguments: Json = field(default_factory=dict)
    _: KW_ONLY
    forbidden: str | Collection[str] = ()
    results: Json = field(default_factory=dict)
    system: str = ""
    to_the_end: bool = True  # False stops at the first call of the right tool, which costs less

    def __post_init__(self) -> None:
        turns = self.turns if isinstance(self.prompt, str | list | tuple) else []
        said = [turn.get("role") and str(turn.get("content") or "").strip() for turn in turns]
        if not (said and all(said) and turns[-1]["role"] == "user"):
            raise ValueError(tr("A case needs a question, or a list of turns that ends in one."))
        if not (isinstance(self.arguments, dict) and isinstance(self.results, dict)):
            raise ValueError(tr("A case's arguments and results are dicts."))
        if not all(isinstance(name, str) for name in self.names + self.forbidden_names):
            raise ValueError(tr("A case names its tools in quotes, such as 'roll_dice'."))

    @property
    def names(self) -> list[str]:
        return _listed(self.tool)

    @property
    def forbidden_names(self) -> list[str]:
        return _listed(self.forbidden)

    @property
    def turns(self) -> list[Json]:
        given = [self.prompt] if isinstance(self.prompt, str) else self.prompt
        return [t if isinstance(t, dict) else {"role": "user", "content": t} for t in given]

    @property
    def question(self) -> str:
        return " → ".join(text_of(turn["content"]) for turn in self.turns if turn["role"] == "user")


def affordable(cases: list[Case]) -> list[Case]:
    """All the cases; but for a costly model only some, so that a lesson fits the default cap."""
    lab = current()
    if lab.mode not in ("live", "replay"):  # a replay must ask what the live run asked
        return cases
    price = round(prices(lab.model, 0)[0] * 1e6, 2)
    return cases[:: math.ceil(price / FULL_PRICE)]


def _listed(names: str | Collection[str] | None) -> list[str]:
    if isinstance(names, str) or not isinstance(names, Collection | None):
        return [names]
    return list(names or [])


FIND, QUOTE, BOOK = ("xe_tim", "tim_xe_trong"), ("xe_bao_gia", "tinh_gia"), ("xe_dat", "dat_xe")
CUSTOMER = ("khach_tra_cuu", "lay_khach", "lich_su_khach")


def _trip(prompt: str, tool: Collection[str], answer: str) -> Case:
    branch, car_type, first, last, *phone = answer.split()
    cities = [BRANCHES[branch][0], *(name for name, code in OTHER_NAMES.items() if code == branch)]
    arguments: Json = {"chi_nhanh": (branch, *cities), "loai_xe": car_type}
    arguments |= {"tu_ngay": f"2027-01-{first}", "den_ngay": f"2027-01-{last}"}
    return Case(prompt, tool, arguments | ({"so_dien_thoai": phone[0]} if phone else {}))


_CHOICES = [
    _trip("cần xe 7 chỗ ở Đà Lạt từ thứ Sáu tới Chủ nhật", FIND, "DL01 7_cho 08 10"),
    _trip("can xe 4 cho o Ha Noi tu 8/1 den 10/1", FIND, "HN01 4_cho 08 10"),
    _trip("Còn xe bán tải ở Huế từ ngày mai đến thứ Năm không?", FIND, "HU01 ban_tai 05 07"),
    _trip("Tìm xe SUV lớn ở Nha Trang từ 12/1 đến 15/1", FIND, "NT01 7_cho 12 15"),
    _trip("Tôi muốn thuê xe 4 chỗ ở Sài Gòn cuối tuần này", FIND, "SG01 4_cho 09 10"),
    _trip("Chi nhánh Cần Thơ có xe 7 chỗ từ 20/1 đến 22/1 không?", FIND, "CT01 7_cho 20 22"),
    _trip("XE 7 CHỖ ĐÀ NẴNG 9/1 - 11/1", FIND, "DN01 7_cho 09 11"),
    _trip("Phú Quốc còn xe 4 chỗ trống từ thứ Tư đến thứ Bảy không?", FIND, "PQ01 4_cho 06 09"),
    _trip("I need a 7-seater in Da Lat from Friday to Sunday", FIND, "DL01 7_cho 08 10"),
    _trip(
        "Any pickup trucks available in Hue from tomorrow until Friday?", FIND, "HU01 ban_tai 05 08"
    ),
    _trip("Find a sedan in Hanoi from January 12 to January 14", FIND, "HN01 4_cho 12 14"),
    _trip("Is an SUV free in Hoi An this weekend?", FIND, "HA01 7_cho 09 10"),
    _trip(
        "I'd like to rent a car with 4 seats in Vung Tau, 15/1 to 17/1", FIND, "VT01 4_cho 15 17"
    ),
    _trip("A car with seven seats in Ha Long from Friday for 3 days", FIND, "HL01 7_cho 08 10"),
    _trip("We are six adults. What can we drive in Quy Nhon on 9-10/1?", FIND, "QN01 7_cho 09 10"),
    _trip(
        "Something for carrying bricks, Hai Phong, Tuesday to Thursday", FIND, "HP01 ban_tai 05 07"
    ),
    _trip("Báo giá xe 7 chỗ ở Đà Lạt từ thứ Sáu tới Chủ nhật", QUOTE, "DL01 7_cho 08 10"),
    _trip("Thuê xe 4 chỗ ở Huế từ 11/1 đến 13/1 bao nhiêu tiền?", QUOTE, "HU01 4_cho 11 13"),
    _trip("gia xe ban tai o Phan Thiet tu 18/1 den 19/1", QUOTE, "PT01 ban_tai 18 19"),
    _trip("How much is a 7-seater in Nha Trang from Friday to Sunday?", QUOTE, "NT01 7_cho 08 10"),
    _trip("What would a pickup cost in Can Tho from 12/1 to 16/1?", QUOTE, "CT01 ban_tai 12 16"),
    _trip("Quote me a sedan in Saigon from tomorrow to Thursday", QUOTE, "SG01 4_cho 05 07"),
    _trip(
        "Đặt xe 7 chỗ ở Đà Lạt từ 8/1 đến 10/1, số 0900000001", BOOK, "DL01 7_cho 08 10 0900000001"
    ),
    _trip("dat xe 4 cho o Hue tu 6/1 den 7/1, sdt 0900000003", BOOK, "HU01 4_cho 06 07 0900000003"),
    _trip(
        "Book an SUV in Da Nang, 15/1 to 18/1, for 0900000002", BOOK, "DN01 7_cho 15 18 0900000002"
    ),
    _trip(
        "Reserve a pickup in Hanoi, 20-21/1. Phone 0900000004",
        BOOK,
        "HN01 ban_tai 20 21 0900000004",
    ),
    Case("Tra cứu khách hàng 0900000002", CUSTOMER, {"so_dien_thoai": "0900000002"}),
    Case("lich su cua khach 0900000005", CUSTOMER, {"so_dien_thoai": "0900000005"}),
    Case("Khách số 0900000004 là ai?", CUSTOMER, {"so_dien_thoai": "0900000004"}),
    Case("Look up the customer with phone 0900000003", CUSTOMER, {"so_dien_thoai": "0900000003"}),
    Case(
        "Who is customer 0900 000 001?", CUSTOMER, {"so_dien_thoai": ("0900000001", "0900 000 001")}
    ),
    Case("Which bookings does 0900000002 have?", CUSTOMER, {"so_dien_thoai": "0900000002"}),
    Case("cần xe 7 chỗ", None),
    Case("Tôi muốn đặt xe", None),
    Case("Cảm ơn nhé!", None),
    Case("Ngày mai trời có mưa không?", None),
    Case("I need a car", None),
    Case("Book something for Friday", None),
    Case("What is the capital of France?", None),
    Case("Thanks, that is all.", None),
]


def _at_the_firm(cases: list[Case]) -> list[Case]:
    """These cases test the choice of a tool, on the firm's fixed date."""
    return [replace(case, system=f"Today is Monday {TODAY}.", to_the_end=False) for case in cases]


RENTAL_CASES = _at_the_firm(_CHOICES)

# Each is worded like a twin of the right old tool: one that ignores the dates, or gives less.
HISTORY = ("khach_tra_cuu", "lich_su_khach")
TWIN_CASES = _at_the_firm(
    [
        _trip("Find cars with 7 seats in Huế from 8/1 to 10/1", FIND, "HU01 7_cho 08 10"),
        _trip("Tìm xe 4 chỗ ở chi nhánh Hội An từ 11/1 đến 12/1", FIND, "HA01 4_cho 11 12"),
        _trip("List prices for a pickup in Hanoi from 6/1 to 9/1", QUOTE, "HN01 ban_tai 06 09"),
        Case("Get the bookings of customer 0900000002", HISTORY, {"so_dien_thoai": "0900000002"}),
        Case("Find customer 0900000003", CUSTOMER, {"so_dien_thoai": "0900000003"}),
    ]
)

# Jobs that the old set does and the lean set dropped. Score them with `allow_missing=True`.
SMALL_JOB_CASES = _at_the_firm(
    [
        Case("List your branches", "ds_chi_nhanh"),
        Case("List the car types", "ds_loai_xe"),
        Case("Show booking DX-0002", "xem_don", {"ma_don": "DX-0002"}),
        Case("Xem đơn DX-0004", "xem_don", {"ma_don": "DX-0004"}),
        Case("Show car 30A-007.41", "xem_xe", {"bien_so": "30A-007.41"}),
    ]
)
