"""Where some cities are. The practice model and the practice weather both read this table."""

from typing import NamedTuple


class Place(NamedTuple):
    names: list[str]
    latitude: float
    longitude: float
    timezone: str


_TABLE = """
Hà Nội, Hanoi | 21.03 | 105.85 | Asia/Bangkok
Hồ Chí Minh, Ho Chi Minh City, TP Hồ Chí Minh, Sài Gòn, Saigon, TP HCM, TPHCM, HCMC, HCM\
 | 10.82 | 106.63 | Asia/Ho_Chi_Minh
Đà Lạt, Dalat | 11.94 | 108.44 | Asia/Ho_Chi_Minh
Đà Nẵng, Danang | 16.05 | 108.21 | Asia/Ho_Chi_Minh
Huế | 16.46 | 107.59 | Asia/Ho_Chi_Minh
Hội An | 15.88 | 108.33 | Asia/Ho_Chi_Minh
Nha Trang | 12.24 | 109.19 | Asia/Ho_Chi_Minh
Hải Phòng, Haiphong | 20.86 | 106.68 | Asia/Bangkok
Hạ Long, Halong | 20.95 | 107.08 | Asia/Bangkok
Cần Thơ | 10.04 | 105.78 | Asia/Ho_Chi_Minh
Vũng Tàu | 10.35 | 107.08 | Asia/Ho_Chi_Minh
Quy Nhơn, Qui Nhơn | 13.78 | 109.22 | Asia/Ho_Chi_Minh
Phú Quốc | 10.22 | 103.96 | Asia/Ho_Chi_Minh
Phan Thiết | 10.93 | 108.10 | Asia/Ho_Chi_Minh
Buôn Ma Thuột | 12.67 | 108.04 | Asia/Ho_Chi_Minh
Sa Pa, Sapa | 22.34 | 103.84 | Asia/Bangkok
Cà Mau | 9.18 | 105.15 | Asia/Ho_Chi_Minh
Bangkok | 13.76 | 100.50 | Asia/Bangkok
Singapore | 1.35 | 103.82 | Asia/Singapore
Jakarta | -6.21 | 106.85 | Asia/Jakarta
Manila | 14.60 | 120.98 | Asia/Manila
Hong Kong | 22.32 | 114.17 | Asia/Hong_Kong
Beijing, Bắc Kinh | 39.90 | 116.41 | Asia/Shanghai
Seoul | 37.57 | 126.98 | Asia/Seoul
Tokyo | 35.68 | 139.69 | Asia/Tokyo
Delhi, New Delhi | 28.61 | 77.21 | Asia/Kolkata
Mumbai | 19.08 | 72.88 | Asia/Kolkata
Dubai | 25.20 | 55.27 | Asia/Dubai
Sydney | -33.87 | 151.21 | Australia/Sydney
Cairo | 30.04 | 31.24 | Africa/Cairo
Nairobi | -1.29 | 36.82 | Africa/Nairobi
Lagos | 6.52 | 3.38 | Africa/Lagos
London, Luân Đôn | 51.51 | -0.13 | Europe/London
Paris | 48.86 | 2.35 | Europe/Paris
Berlin | 52.52 | 13.41 | Europe/Berlin
Madrid | 40.42 | -3.70 | Europe/Madrid
Rome | 41.90 | 12.50 | Europe/Rome
Amsterdam | 52.37 | 4.90 | Europe/Amsterdam
Oslo | 59.91 | 10.75 | Europe/Oslo
New York, New York City, NYC | 40.71 | -74.01 | America/New_York
Toronto | 43.65 | -79.38 | America/Toronto
Chicago | 41.88 | -87.63 | America/Chicago
San Francisco | 37.77 | -122.42 | America/Los_Angeles
Los Angeles | 34.05 | -118.24 | America/Los_Angeles
Seattle | 47.61 | -122.33 | America/Los_Angeles
Mexico City | 19.43 | -99.13 | America/Mexico_City
São Paulo | -23.55 | -46.63 | America/Sao_Paulo
"""

PLACES = [
    Place(names.split(", "), float(latitude), float(longitude), timezone)
    for names, latitude, longitude, timezone in (
        row.split(" | ") for row in _TABLE.strip().splitlines()
    )
]
