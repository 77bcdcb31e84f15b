"""Everyday words in English and Vietnamese, so that a question can differ from a description.

Each entry is `term: other ways to say it`. A spelling may stand under several terms, and the
longest spelling wins: "đặt" is to book, but "đặt cọc" is a deposit.
"""

SYNONYMS = """
account: tài khoản | add: plus, put, cộng, thêm | address: địa chỉ | advice: tip, lời khuyên, mẹo
afternoon: buổi chiều | age: old, aged, tuổi | alarm: wake, wake up, báo thức | amount: sum, số tiền
animal: động vật | answer: reply, trả lời | appointment: lịch hẹn, lịch khám, cuộc hẹn
archive: lưu trữ | area: diện tích | article: bài báo, bài viết | artist: singer, band, ca sĩ
author: writer, written, wrote, tác giả | available: free, vacant, availability, trống, rảnh, sẵn
average: avg, mean, trung bình | balance: số dư | bank: ngân hàng | bathroom: phòng tắm
battery: pin | bedroom: phòng ngủ | bill: invoice, hóa đơn, hoá đơn | birthday: sinh nhật
black: đen | blue: xanh dương | book: read, novel, sách, cuốn sách | branch: chi nhánh
breakfast: bữa sáng, ăn sáng | bus: coach, xe buýt, xe khách | buy: bought, purchase, mua
calculate: calculator, compute, math, arithmetic, evaluate, solve, work out, tính, tính toán
cancel: delete, remove, erase, cancellation, hủy, huỷ, xóa, xoá | car: vehicle, xe, ô tô, oto
care: look after, looking after, take care, chăm sóc | chance: probability, likely, odds, khả năng
change: update, edit, modify, rename, reschedule, move, adjust, cập nhật, sửa, đổi, chỉnh
character: letter, ký tự | chart: graph, plot, biểu đồ, đồ thị | cheapest: lowest price, rẻ nhất
child: children, kid, trẻ em | city: town, thành phố | class: lesson, lớp | close: shut, đóng
code: id, identifier, mã | coffee: cà phê | coin: đồng xu | color: colour, màu
conditioner: aircon, ac, air conditioning, điều hòa, máy lạnh
convert: conversion, exchange, change, turn, đổi, chuyển đổi, quy đổi
count: how many, đếm, có bao nhiêu | country: quốc gia, nước
create: add, generate, make, new, schedule, set up, tạo | current: latest, hiện tại, mới nhất
customer: client, khách hàng, khách | cycling: bike, bicycle, ride, rode, đạp xe, xe đạp
data: dữ liệu | date: day, ngày | define: definition, meaning, mean, nghĩa, định nghĩa
delivery: deliver, shipping, ship, giao hàng | deposit: đặt cọc, tiền cọc, cọc | detail: chi tiết
dice: die, xúc xắc | dinner: bữa tối | discount: giảm giá | distance: far, away, khoảng cách, bao xa
divide: split, chia | doctor: bác sĩ | door: cửa | drink: drank, uống | driver: tài xế
duration: long, period, length, thời gian, bao lâu | easy: dễ | electricity: electric, điện
email: mail, e mail, thư | end: until, till, return, drop off, check out, extend, finish, trả, hết
evening: buổi tối | event: meeting, calendar, agenda, schedule, sự kiện, lịch, lịch họp, cuộc họp
exam: quiz, test, bài thi, kỳ thi | exercise: workout, thể dục
expense: spend, spent, spending, chi tiêu, chi | export: xuất | fan: quạt
feed: fed, give, hungry, cho ăn | fetch: download, load, tải, tải về | file: tệp, tập tin
flight: fly, plane, chuyến bay, máy bay, bay | flip: toss, tung
food: meal, dish, eat, ate, món, thức ăn, đồ ăn | football: soccer, bóng đá
fuel: petrol, gas, xăng | game: match, trận, trò chơi | garden: vườn | gold: vàng | green: xanh lá
grocery: shopping, đi chợ, mua sắm | hard: difficult, khó | height: tall, high, cao, chiều cao
high: urgent, cao | history: lịch sử | holiday: ngày lễ | homework: bài tập | hotel: khách sạn
hour: hourly, hr, giờ, tiếng | house: home, nhà | humidity: humid, độ ẩm
image: picture, photo, hình ảnh, hình, ảnh, bức ảnh | insurance: bảo hiểm | interest: lãi suất, lãi
joke: funny, laugh, chuyện cười | key: chìa khóa | kitchen: bếp, nhà bếp, phòng bếp
language: ngôn ngữ | large: big, lớn | length: long, dài, chiều dài, độ dài | library: thư viện
light: lamp, đèn | list: ds, danh sách, liệt kê | living room: phòng khách, lounge
loan: borrow, mortgage, vay, mượn | location: place, where, nơi, địa điểm, vị trí | lock: khóa, khoá
low: thấp | lunar: âm lịch | lunch: bữa trưa | mass: weigh, weight
max: maximum, longest, at most, under, below, less than, no more than, up to, within, tối đa, dưới
medicine: pill, medication, thuốc | medium: vừa | message: sms, text, tin nhắn, nhắn, nhắn tin
milk: sữa | minimum: min, at least, above, more than, tối thiểu, ít nhất | minute: min, phút
money: tiền, bao nhiêu tiền | month: monthly, tháng | morning: buổi sáng | movie: film, cinema, phim
multiply: times, product, nhân | name: tên | near: nearby, nearest, closest, gần
news: headline, tin tức | night: đêm | note: ghi chú | off: disable, tắt | on: enable, bật
open: mở, mở cửa | order: đơn, đơn hàng, đặt, gọi | package: parcel, bưu kiện | page: site, trang
password: mật khẩu | pay: paid, payment, thanh toán
people: person, guest, passenger, adult, friend, of us, serving, người
percent: %, percentage, phần trăm | pet: dog, cat, chó, mèo
phone: telephone, mobile, số điện thoại, điện thoại, sđt | pick: choose, select, draw, chọn
plant: cây | plate: biển số | play: put on, listen, hear, phát, nghe, mở bài, mở nhạc
precipitation: rain, rainy, umbrella, mưa
price: cost, quote, how much, fee, fare, worth, giá, báo giá, bao nhiêu, bao nhiêu tiền, phí
quantity: số lượng | random: ngẫu nhiên | rate: tỷ giá, tỉ giá | recipe: cook, nấu, công thức
red: đỏ | refund: hoàn tiền | region: zone, khu vực | remind: reminder, nhắc, nhắc nhở
rent: rental, hire, thuê | report: báo cáo
reserve: book, reservation, ll take, will take, ll go with, đặt, giữ chỗ, chốt, đơn, đơn đặt
reserve: lấy chiếc, lấy con, lấy cái, make a booking, make a reservation | restaurant: nhà hàng
result: score, win, won, kết quả, tỉ số, tỷ số | review: đánh giá | road: đường, đèo
roll: throw, gieo, tung, đổ | room: phòng | running: ran, jog, chạy, chạy bộ | salary: lương
save: log, record, store, lưu, ghi, ghi lại | score: grade, mark, điểm
search: find, look for, looking for, look up, lookup, locate, tìm, tìm kiếm, tra, tra cứu
seat: seater, chỗ, ghế, chỗ ngồi | second: sec, giây | send: sent, text, email, message, gửi, nhắn
show: display, view, see, xem | size: cỡ, kích thước | sleep: slept, ngủ | small: nhỏ
song: music, track, bài hát, nhạc | speed: velocity, fast, tốc độ
start: begin, pick up, collect, check in, nhận, bắt đầu
status: state, track, where, tình trạng, trạng thái, tới đâu, đến đâu
stock: share, trading, cổ phiếu, tồn kho | student: học sinh, sinh viên | subtract: minus, trừ
swimming: swam, swim, bơi | switch: turn, bật, tắt | table: bàn | task: todo, to do, công việc, việc
tax: thuế | tea: trà | team: đội, đội bóng
temperature: temp, hot, cold, warm, warmer, colder, hotter, cooler, degree, nhiệt độ, bao nhiêu độ
temperature: nóng, lạnh, ấm, nóng hơn, lạnh hơn, ấm hơn | ticket: vé | time: giờ, mấy giờ
timer: countdown, hẹn giờ | total: sum, tổng | train: tàu, tàu hỏa
transfer: send, move, chuyển, chuyển khoản, chuyển tiền | translate: say, dịch | type: kind, loại
unit: đơn vị | user: người dùng | volume: loud, âm lượng, thể tích | walk: đi bộ | water: nước, tưới
weather: forecast, thời tiết, dự báo | web: internet, online, mạng | week: weekly, tuần
weight: weigh, heavy, cân nặng, nặng, khối lượng | white: trắng | width: wide, rộng, chiều rộng
wind: windy, gió | word: từ | year: yearly, annual, annually, năm
"""

# Asking about the first term is a way to ask about the second, but not the other way round.
PART_OF = {"precipitation": "weather", "temperature": "weather", "wind": "weather"}

# What a word does in a sentence. These terms are in capitals, so no stem can be taken for one.
CLASSES = """
FILLER: a, an, the, this, that, these, those, some, any, my, our, your, his, her, its, their, s, i
FILLER: me, we, us, you, he, she, it, him, they, them, there, here, myself, someone, something, one
FILLER: anything, thing, am, is, are, was, were, be, been, being, do, does, did, doing, has, have
FILLER: had, having, can, could, will, would, should, shall, must, d, ll, m, re, ve, let, lets, and
FILLER: or, but, so, then, also, too, as well, as, of, in, on, at, to, for, from, by, with, into, up
FILLER: out, about, around, over, between, among, during, per, regarding, via, when, where, while
FILLER: what, whats, which, who, whose, how, how much, how many, please, pls, plz, kindly, hi, hello
FILLER: hey, good morning, good afternoon, good evening, thanks, thank, thx, cheers, bye, goodbye
FILLER: ok, okay, oke, yes, yeah, yep, sure, great, good, fine, nice, perfect, cool, well, oh, hmm
FILLER: um, just, really, very, quite, quick, quickly, simply, exactly, again, still, right, now
FILLER: currently, current, at the moment, today, ahead, go ahead, that is all, that s all, want
FILLER: wanted, wanna, need, needed, like, love, wish, prefer, help, tell, give, get, got, know, go
FILLER: going, went, come, take, takes, make, made, use, using, used, try, trying, look, looking
FILLER: find, search, look for, looking for, look up, show, see, check, fetch, retrieve, provide
FILLER: display, list, pull up, bring up, obtain, determine, identify, calculate, compute, work out
FILLER: figure out, estimate, perform, run, set, generate, compare, suggest, recommend, assist, say
FILLER: says, ask, curious, interested, wondering, planning, given, assuming, assume, suppose, based
FILLER: considering, consider, following, follows, namely, specifically, specific, particular, named
FILLER: called, titled, known, located, equal, equals, value, number, amount, total, information
FILLER: info, details, detail, data, result, function, tool, both, each, additionally, finally
FILLER: lastly, mind, able, possible, sounds, looks, works, outside, units, according, alright
FILLER: associated, including, related, offer, offers, serve, serves, respectively, if, taking, gets
FILLER: coming, actually, hết, bị, bao giờ, khi nào, à, ạ, ai, anh, ấy, bạn, bao nhiêu, bằng
FILLER: bây giờ, biết, các, cái, cảm ơn, cám ơn, cần, chào, chị, chiếc, cho, chút, có, có bao nhiêu
FILLER: có thể, con, còn, của, cùng, dạ, dùm, dùng, đang, đâu, đây, để, đến, đi, đó, được, em, gì
FILLER: giùm, giúp, hay, hãy, hỏi, hộ, hiện, hiện tại, hiện giờ, hôm nay, kiểm tra, là, lại, làm
FILLER: làm ơn, lấy, lên, lòng, luôn, lúc, mấy, mình, một, muốn, nào, này, nha, nhé, nhe, nhỉ, như
FILLER: những, ở, ơi, ra, ra sao, rồi, sang, sẽ, shop, số, tại, thành, thế, thế nào, thì, thông tin
FILLER: tìm, tính, tôi, tớ, tới, tra, tra cứu, trên, trong, trời, từ, ừ, và, vào, vâng, vậy, vẽ, về
FILLER: với, vui lòng, xem, xin, ngay, mà, nhờ, chúng tôi
QUESTION: what, whats, which, who, whose, when, where, why, how, how much, how many, whether
QUESTION: wondering, ai, bao nhiêu, bao nhiêu tiền, có bao nhiêu, đâu, gì, mấy, nào, sao, thế nào
LOOKING: show, see, check, find, search, look, look up, look for, looking for, list, view, tell
LOOKING: know, xem, tìm, tra, tra cứu, kiểm tra, hỏi
HEDGE: if, whether, maybe, perhaps, might, may, probably, think, thinking, considering, wondering
HEDGE: all, tất cả, should, planning, suppose, nếu, có lẽ, chắc, định, đã, đặt rồi
WAIT: wait, hold on, hold off, later, yet, stop, think about, let me think, khoan, từ từ, để sau
WAIT: suy nghĩ, nữa
NEGATION: no, not, t, never, nope, dont, cannot, without, except, excluding, neither, nor, don
NEGATION: doesn, didn, isn, won t, can t, không, ko, chưa, đừng, chẳng, khỏi, ngoại trừ, thôi
QUALIFIER: thanks for, only, every, most, least, more, less, fewer, other, another, else, different
QUALIFIER: same, best, worst, highest, lowest, cheaper, cheapest, expensive, average, half, twice
QUALIFIER: double, than, under, below, above, within, at least, at most, unless, instead, why, off
QUALIFIER: chỉ, hơn, nhất, khác, mỗi, dưới, nửa, tại sao
TIME: ago, before, after, since, until, till, next, last, past, previous, earlier, later, soon
TIME: tomorrow, yesterday, tonight, morning, afternoon, evening, night, week, weekend, month, year
TIME: trước, sau, sáng, trưa, chiều, tối, đêm, tuần, tháng, năm, mai, hôm qua
CORRECTION: actually, sorry, instead, rather, change, switch, move, meant, mean, no, oops, wait
CORRECTION: only, too expensive, too much, too big, too small, đổi, chuyển, thôi, không, nhầm
CORRECTION: xin lỗi, chỉ, đắt quá, mắc quá
DISMISSAL: never mind, nevermind, forget it, forget that, ignore that, anyway, bỏ qua, kệ đi
"""

# family: its units, each as `usual name/short form/other spellings=size`. Size 0 does not convert.
UNITS = """
length: kilometers/km/kilometres/cây số/ki lô mét=1000, miles/mi/dặm=0, meters/m/metres/mét=1
length: feet/ft/foot=0, centimeters/cm/centimetres=0.01, inches/in/inch=0, yards/yd=0
length: millimeters/mm/millimetres=0.001, nautical miles/nmi/hải lý=0, light years/ly=0
area: square meters/m2/m²/square metres/mét vuông=1, square feet/sq ft/square foot=0, acres/ac=0
area: square kilometers/km2/km²=1000000, square miles/sq mi=0, hectares/ha=10000
temperature: celsius/c/°c/độ c/centigrade/degrees celsius/degrees c=0, kelvin/k/độ k=0
temperature: fahrenheit/f/°f/độ f/degrees fahrenheit/degrees f=0
weight: kilograms/kg/kilos/ký/cân/ki lô gam=1000, pounds/lb/lbs=0, grams/g/gam=1, ounces/oz=0
weight: stones/st=0, tonnes/t/tấn=1000000, milligrams/mg=0.001
volume: liters/l/litres/lít=1, milliliters/ml/millilitres=0.001, gallons/gal=0, pints/pt=0
volume: cups/cup=0, tablespoons/tbsp=0, teaspoons/tsp=0, fluid ounces/fl oz=0
speed: km/h=0, mph/miles per hour=0, m/s=0, meters per second=0, knots=0
acceleration: m/s^2=0, m/s²=0, m/s2=0 | energy: kwh=0, joules/j=0, calories/kcal=0
time: seconds/s/sec/giây=1, minutes/min/mins/phút=60, hours/h/hr/hrs/giờ/tiếng=3600
time: days/d/ngày=86400, weeks/wk/tuần=604800 | calendar: months/mo/tháng=1, years/yr/năm=12
percent: percent/%/per cent/phần trăm=0 | degree: degrees/°/độ=0
currency: USD/$/us dollars/dollars/bucks/đô la/đô/đô la mỹ=0, EUR/€/euros=0, VND/₫/đồng/tiền việt=0
currency: GBP/£/british pounds/pounds sterling/bảng anh=0, JPY/¥/japanese yen/yen/yên nhật=0
currency: CNY/yuan=0, INR/rupees=0, THB/baht=0, CAD/canadian dollars=0, AUD/australian dollars=0
currency: CHF/swiss francs=0, KRW=0, SGD/singapore dollars=0, NZD=0, HKD=0, SEK=0, MXN=0, BRL=0
language: English/en/tiếng anh=0, Vietnamese/vi/tiếng việt=0, French/fr/tiếng pháp=0, Spanish/es=0
language: German/de/tiếng đức=0, Italian/it=0, Japanese/ja/tiếng nhật=0, Korean/ko/tiếng hàn=0
language: Chinese/zh/tiếng trung=0, Portuguese/pt=0, Russian/ru=0, Thai/th=0, Hindi/hi=0
"""

# family: words that name a parameter measured in it
MEASURES = """
length: length, distance, height, width, radius, depth, base, side, diameter | area: area, size
weight: weight, mass | temperature: temperature | volume: volume | speed: speed
time: time, duration | calendar: time, duration, age, term | degree: temperature, angle
currency: price, amount, bill, total, money, budget, income, salary, investment, principal, loan
percent: percent, rate, discount, ratio, yield, level, chance, volume, brightness
"""


def entries(table: str) -> list[tuple[str, list[str]]]:
    """The rows of one of the tables above."""
    cells = (cell.split(": ") for row in table.strip().splitlines() for cell in row.split(" | "))
    return [(term, others.split(", ")) for term, others in cells]
