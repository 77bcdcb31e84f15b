"""The made-up facts that a new rental business starts from."""

from datetime import date

TODAY = date(2027, 1, 4)  # a Monday. It is fixed, so every run gives the same results

# code: (city, the start of its number plates)
BRANCHES = {
    "DL01": ("Đà Lạt", 49), "HN01": ("Hà Nội", 30), "SG01": ("Hồ Chí Minh", 51),
    "DN01": ("Đà Nẵng", 43), "HU01": ("Huế", 75), "HA01": ("Hội An", 92),
    "NT01": ("Nha Trang", 79), "HP01": ("Hải Phòng", 15), "HL01": ("Hạ Long", 14),
    "CT01": ("Cần Thơ", 65), "VT01": ("Vũng Tàu", 72), "QN01": ("Quy Nhơn", 77),
    "PQ01": ("Phú Quốc", 68), "PT01": ("Phan Thiết", 86), "BM01": ("Buôn Ma Thuột", 47),
}  # fmt: skip
OTHER_NAMES = {"Sài Gòn": "SG01", "TP HCM": "SG01", "Ho Chi Minh City": "SG01", "Qui Nhơn": "QN01"}

# for each type: {model: VND a day}
CAR_TYPES = {
    "4_cho": {"Kia Morning": 550_000, "Toyota Vios": 700_000, "Mazda 3": 850_000},
    "7_cho": {"Mitsubishi Xpander": 900_000, "Toyota Innova": 1_000_000, "Kia Sorento": 1_300_000},
    "ban_tai": {"Mitsubishi Triton": 950_000, "Ford Ranger": 1_100_000},
}
TYPE_GUIDE = "4_cho (4 seats, sedan), 7_cho (7 seats, SUV, MPV), ban_tai (pickup truck)"
USUAL_STOCK = {"4_cho": 4, "7_cho": 4, "ban_tai": 1}
LARGER_STOCK = {("HN01", "4_cho"): 12, ("SG01", "4_cho"): 13}

CUSTOMERS = {
    "0900000001": "Nguyễn Thị Lan", "0900000002": "Trần Văn Minh", "0900000003": "Lê Thu Hà",
    "0900000004": "Phạm Quốc Bảo", "0900000005": "Võ Ngọc Anh", "0900000006": "Đặng Gia Huy",
}  # fmt: skip

SYSTEM = (
    f"You take bookings for a self-drive car rental firm in Vietnam. Today is Monday {TODAY}. "
    "Dates such as 8/1 have the day first. Ask for any missing detail; never guess one. "
    "When a customer asks to book and names no car, take the cheapest. "
    "Say that a car is booked only after a tool confirms it. Answer briefly, in plain text."
)
