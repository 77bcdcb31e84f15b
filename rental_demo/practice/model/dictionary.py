"""Everyday words in English and Vietnamese, so that a question can differ from a description.

Each entry is `term: other ways to say it`. A spelling may stand under several terms, and the
longest spelling wins: "đặt" is to book, but "đặt cọc" is a deposit.
"""

SYNONYMS = """
account: tài khoản | add: plus, put, cộng, thêm | address: địa chỉ | advice: tip, lời khuyên, mẹo
afternoon: buổi chiều | age: old, aged, tuổi | air: pollution, polluted, smog, không khí
alarm: clock, wake, wake up, báo thức | amount: sum, số tiền | analyze: analysis, analyse
animal: động vật | answer: reply, trả lời | appointment: lịch hẹn, lịch khám, cuộc hẹn
archive: lưu trữ | area: diện tích | arrive: come, land, tới | article: bài báo, bài viết
artist: singer, band, ca sĩ | author: writer, written, wrote, tác giả
available: free, vacant, availability, còn trống, trống, rảnh, sẵn | average: avg, mean, trung bình
balance: left, remaining, số dư | bank: ngân hàng | bathroom: phòng tắm | battery: charge, pin
bedroom: phòng ngủ | bill: price, cost, tiền, invoice, hóa đơn, hoá đơn | biology: sinh học
birthday: sinh nhật | black: đen | blue: xanh dương
book: title, copy, read, novel, sách, cuốn sách | branch: chi nhánh | breakfast: bữa sáng, ăn sáng
bus: coach, xe buýt, xe khách | buy: bought, purchase, mua
calculate: calculator, compute, math, arithmetic, evaluate, solve, work out, tính, tính toán
cancel: delete, remove, erase, cancellation, hủy, huỷ, xóa, xoá
car: vehicle, xe, xe khách, xe buýt, ô tô, oto
care: look after, looking after, take care, chăm sóc | chance: probability, likely, odds, khả năng
change: lower, raise, increase, reduce, decrease, update, edit, modify, rename, reschedule, move
change: adjust, cập nhật, sửa, đổi, chỉnh | character: letter, ký tự
chart: graph, plot, biểu đồ, đồ thị | cheapest: lowest price, rẻ nhất | chemistry: hóa học
child: children, kid, trẻ em | city: town, thành phố | class: lesson, lớp | close: shut, đóng
code: id, identifier, mã | coffee: cà phê | coin: đồng xu | color: colour, màu
conditioner: aircon, ac, air conditioning, điều hòa, máy lạnh
convert: equal, bằng, chuyển, conversion, exchange, change, turn, đổi, chuyển đổi, quy đổi
copy: copies, bản | count: times, lần, number of, how many, đếm, có bao nhiêu
country: citizen, nation, quốc gia, nước | create: add, generate, make, new, schedule, set up, tạo
currency: ngoại tệ, tiền tệ | current: gần đây, last, recent, gần nhất, latest, hiện tại, mới nhất
customer: client, khách hàng, khách | cycling: bike, bicycle, ride, rode, đạp xe, xe đạp
data: dữ liệu | date: how long, day, ngày
define: explain, synonym, definition, meaning, mean, nghĩa, định nghĩa
delivery: deliver, shipping, ship, giao hàng | deposit: đặt cọc, tiền cọc, cọc | detail: chi tiết
dice: die, xúc xắc | dinner: bữa tối | discount: off, sale, giảm giá
distance: far, away, khoảng cách, bao xa | divide: each pay, share, split, chia
doctor: dentist, clinic, khám, bác sĩ | door: cửa | drink: drank, uống | driver: tài xế
due: deadline, hạn, hạn nộp | duration: how long, long, period, length, thời gian, bao lâu
easy: simple, dễ | electricity: electric, điện | email: inbox, mail, e mail, thư
end: until, till, return, drop off, drop it off, bring it back, give it back, check out, extend
end: finish, trả, hết | evening: buổi tối
event: appointment, calendar, plan, busy, meeting, agenda, schedule, sự kiện, lịch, lịch họp
event: cuộc họp | exam: quiz, test, bài thi, kỳ thi | exercise: workout, thể dục
expense: payment, pay, paid, cost, bought, spend, spent, spending, chi tiêu, chi | export: xuất
fan: quạt | feed: fed, give, hungry, cho ăn | fetch: download, load, tải, tải về
file: tệp, tập tin | flight: trip, travel, fly, plane, chuyến bay, máy bay, bay | flip: toss, tung
food: meal, dish, eat, ate, món, thức ăn, đồ ăn | football: soccer, bóng đá
fuel: petrol, gas, xăng | game: match, trận, trò chơi | garden: vườn | gold: vàng | green: xanh lá
grocery: shopping, đi chợ, mua sắm | hard: difficult, khó | height: tall, high, cao, chiều cao
high: urgent, cao | history: lịch sử | holiday: ngày lễ | homework: assignment, bài tập
hotel: room, stay, phòng, khách sạn | hour: hourly, hr, giờ, tiếng | house: home, nhà
humidity: humid, độ ẩm | image: picture, photo, hình ảnh, hình, ảnh, bức ảnh | insurance: bảo hiểm
interest: lãi suất, lãi | joke: pun, funny, laugh, chuyện cười | key: chìa khóa
kitchen: bếp, nhà bếp, phòng bếp | language: ngôn ngữ | large: big, lớn
length: long, dài, chiều dài, độ dài | level: left, remaining, còn lại | library: thư viện
light: brightness, dim, độ sáng, bulb, lamp, đèn | list: ds, danh sách, liệt kê
living room: phòng khách, lounge | loan: borrow, mortgage, vay, mượn
location: place, where, nơi, địa điểm, vị trí | lock: khóa, khoá | low: thấp | lunar: âm lịch
lunch: bữa trưa | man: men, male | mass: weigh, weight | math: toán
max: maximum, longest, at most, under, below, less than, no more than, up to, within, tối đa, dưới
medicine: pill, medication, thuốc | medium: vừa | message: sms, text, tin nhắn, nhắn, nhắn tin
milk: sữa | minimum: min, at least, above, more than, tối thiểu, ít nhất | minute: min, phút
money: tiền, bao nhiêu tiền | month: monthly, tháng | morning: buổi sáng
movie: watch, showing, film, cinema, phim | multiply: times, product, nhân | name: tên
near: nearby, nearest, closest, gần | news: happening, article, story, headline, tin tức
night: đêm | note: ghi chú | off: disable, tắt | on: enable, bật | open: mở, mở cửa
order: purchase, đơn, đơn hàng, đặt, gọi | package: parcel, bưu kiện | page: site, trang
password: mật khẩu | past: last, previous, recent, historical, qua
pay: owe, trả, paid, payment, thanh toán
people: individual, diner, traveller, person, guest, passenger, adult, friend, of us, serving, người
percent: %, percentage, phần trăm | pet: dog, cat, chó, mèo
phone: telephone, mobile, số điện thoại, điện thoại, sđt | physics: vật lý
pick: lucky, winner, choose, select, draw, chọn | plant: flower, garden, cây | plate: biển số
play: put on, listen, hear, phát, nghe, mở bài, mở nhạc
precipitation: shower, wet, rain, rainy, umbrella, mưa
price: bill, pay, cost, quote, how much, fee, fare, worth, giá, báo giá, bao nhiêu, bao nhiêu tiền
price: phí | profile: hồ sơ | program: cycle, mode | quantity: số lượng | random: ngẫu nhiên
rate: rating, star, tỷ giá, tỉ giá | recipe: dish, meal, bake, cách làm, cook, nấu, công thức
red: đỏ | refund: hoàn tiền | region: khu, zone, khu vực
remind: don t forget, reminder, nhắc, nhắc nhở | renew: extend, gia hạn | rent: rental, hire, thuê
report: báo cáo
reserve: book, reservation, ll take, will take, ll go with, đặt, giữ chỗ, chốt, đơn, đơn đặt
reserve: lấy chiếc, lấy con, lấy cái, make a booking, make a reservation, lấy xe này, lấy xe đó
reserve: confirm the booking
restaurant: dinner, lunch, meal, eat, nhà hàng
result: match, game, beat, trận, score, win, won, kết quả, tỉ số, tỷ số
reverse: backwards, đảo ngược | review: đánh giá | road: đường, đèo | roll: throw, gieo, tung, đổ
room: phòng | round: decimal, precision | route: way, directions, drive, tuyến
running: ran, jog, chạy, chạy bộ | salary: lương | save: add, log, record, store, lưu, ghi, ghi lại
score: exam, test, quiz, grade, mark, điểm
search: discover, find, look for, looking for, look up, lookup, locate, tìm, tìm kiếm, tra, tra cứu
seat: seater, chỗ, ghế, chỗ ngồi | second: sec, giây | semester: term, học kỳ
send: sent, text, email, message, gửi, nhắn | set: đặt, cài, turn, chỉnh
show: display, view, see, xem | size: cỡ, kích thước | sleep: slept, ngủ | small: nhỏ
song: playlist, album, tune, music, track, bài hát, nhạc | speed: velocity, fast, tốc độ
start: arrive, arrival, begin, pick up, pick it up, pickup date, collect, check in, nhận, bắt đầu
statistic: stats, thống kê
status: delay, delayed, late, state, track, where, tình trạng, trạng thái, tới đâu, đến đâu
stock: left, inventory, in store, share, trading, cổ phiếu, tồn kho | store: shop, cửa hàng
student: học sinh, sinh viên | subtract: minus, trừ | swimming: swam, swim, bơi
switch: turn, bật, tắt | table: seat, bàn | task: chore, todo, to do, công việc, việc | tax: thuế
taxi: cab, ride | tea: trà | team: đội, đội bóng
temperature: chilly, freezing, heat, temp, hot, cold, warm, warmer, colder, hotter, cooler, degree
temperature: nhiệt độ, bao nhiêu độ, nóng, lạnh, ấm, nóng hơn, lạnh hơn, ấm hơn
text: word, string, từ, sentence, phrase, paragraph, câu, đoạn, văn bản | ticket: seat, vé
time: giờ, mấy giờ | timer: time, countdown, hẹn giờ | total: sum, tổng | train: tàu, tàu hỏa
transfer: send, move, chuyển, chuyển khoản, chuyển tiền | translate: translation, mean, say, dịch
type: kind, loại | unit: đơn vị | user: người dùng | volume: loud, âm lượng, thể tích | walk: đi bộ
water: nước, tưới | weather: sunny, cloudy, climate, condition, nắng, forecast, thời tiết, dự báo
web: internet, online, mạng | week: weekly, tuần | weight: weigh, heavy, cân nặng, nặng, khối lượng
white: trắng | width: wide, rộng, chiều rộng | wind: windy, gió | woman: women, female | word: từ
year: yearly, annual, annually, năm
"""

# Asking about the first term is a way to ask about the second, but not the other way round.
PART_OF = dict.fromkeys(("precipitation", "temperature", "wind"), "weather")
PART_OF["weather"] = "temperature"

# What a word does in a sentence. These terms are in capitals, so no stem can be taken for one.
CLASSES = """
FILLER: pretty, bring, carry, near, vs, versus, liệu, sắp, sao, a, an, the, this, that, these, those
FILLER: some, any, my, our, your, his, her, its, their, s, i, me, we, us, you, he, she, it, him
FILLER: they, them, there, here, myself, someone, something, one, anything, thing, am, is, are, was
FILLER: were, be, been, being, do, does, did, doing, has, have, had, having, can, could, will, would
FILLER: should, shall, must, d, ll, m, re, ve, let, lets, and, or, but, so, then, also, too, as well
FILLER: as, of, in, on, at, to, for, from, by, with, into, up, out, about, around, over, between
FILLER: among, during, per, regarding, via, when, where, while, what, whats, which, who, whose, how
FILLER: how much, how many, please, pls, plz, kindly, hi, hello, hey, good morning, good afternoon
FILLER: good evening, thanks, thank, thx, cheers, bye, goodbye, ok, okay, oke, yes, yeah, yep, sure
FILLER: great, good, fine, nice, perfect, cool, well, oh, hmm, um, just, really, very, quite, quick
FILLER: quickly, simply, exactly, again, still, right, now, currently, current, at the moment, today
FILLER: ahead, go ahead, that is all, that s all, want, wanted, wanna, need, needed, like, love
FILLER: wish, prefer, help, tell, give, get, got, know, go, going, went, come, take, takes, make
FILLER: made, use, using, used, try, trying, look, looking, find, search, look for, looking for
FILLER: look up, show, see, check, fetch, retrieve, provide, display, list, pull up, bring up
FILLER: obtain, determine, identify, calculate, compute, work out, figure out, estimate, perform
FILLER: run, set, generate, compare, suggest, recommend, assist, say, says, ask, curious, interested
FILLER: wondering, planning, given, assuming, assume, suppose, based, considering, consider
FILLER: following, follows, namely, specifically, specific, particular, named, called, titled, known
FILLER: located, equal, equals, value, number, amount, total, information, info, details, detail
FILLER: data, result, function, tool, both, each, additionally, finally, lastly, mind, able
FILLER: possible, sounds, looks, works, outside, units, according, alright, latest, upcoming, expect
FILLER: expected, analyze, preferably, suggestion, idea, bit, little, kind of, sort of, basically
FILLER: approximately, roughly, exact, actual, real, certain, respective, corresponding, resulting
FILLER: whereas, through, across, along, onto, upon, containing, contains, consisting, involving
FILLER: featuring, made up, put, read me, happen, happening, happened, feel, feels, stand, stands
FILLER: worth, become, becomes, remains, make sure, appreciate, grateful, hoping, hope, dear, sir
FILLER: guys, mate, haha, lol, wow, awesome, excellent, lovely, yo, hiya, anyone, somebody
FILLER: somewhere, mine, ones, lot, thanks a lot, so much, very much, right away, asap, these days
FILLER: anyway, item, cuốn, quyển, bài, ly, cốc, bộ, khoảng, tầm, nhiều, lắm, quá, ấy nhỉ, nhá
FILLER: nghen, hen, hở, ha, alo, ê, nè, dạ vâng, ừm, uh, thử, tui, tao, bọn mình, tụi mình, đấy, nó
FILLER: ở đâu, associated, including, related, offer, offers, serve, serves, respectively, if
FILLER: taking, gets, coming, actually, hết, bị, bao giờ, khi nào, à, ạ, ai, anh, ấy, bạn, bao nhiêu
FILLER: bằng, bây giờ, biết, các, cái, cảm ơn, cám ơn, cần, chào, chị, chiếc, cho, chút, có
FILLER: có bao nhiêu, có thể, con, còn, của, cùng, dạ, dùm, dùng, đang, đâu, đây, để, đến, đi, đó
FILLER: được, em, gì, giùm, giúp, hay, hãy, hỏi, hộ, hiện, hiện tại, hiện giờ, hôm nay, kiểm tra, là
FILLER: lại, làm, làm ơn, lấy, lên, lòng, luôn, lúc, mấy, mình, một, muốn, nào, này, nha, nhé, nhe
FILLER: nhỉ, như, những, ở, ơi, ra, ra sao, rồi, sang, sẽ, shop, số, tại, thành, thế, thế nào, thì
FILLER: thông tin, tìm, tính, tôi, tớ, tới, tra, tra cứu, trên, trong, trời, từ, ừ, và, vào, vâng
FILLER: vậy, vẽ, về, với, vui lòng, xem, xin, ngay, mà, nhờ, chúng tôi
FILLER: ổn, chỗ nào, nhưng, cả, lẫn, at present, by the way, btw, quick question
FILLER: out of curiosity
QUESTION: how long, what, whats, which, who, whose, when, where, why, how, how much, how many
QUESTION: whether, wondering, ai, bao nhiêu, bao nhiêu tiền, có bao nhiêu, đâu, gì, mấy, nào, sao
QUESTION: thế nào
LOOKING: show, see, check, find, search, look, look up, look for, looking for, list, view, tell
LOOKING: know, xem, tìm, tra, tra cứu, kiểm tra, hỏi
HEDGE: if, whether, maybe, perhaps, might, may, probably, think, thinking, considering, wondering
HEDGE: all, tất cả, should, planning, suppose, nếu, có lẽ, chắc, định, đã, đặt rồi
WAIT: before i, vội, wait, hold on, hold off, later, yet, stop, think about, let me think, khoan
WAIT: từ từ, để sau, suy nghĩ, nữa
NEGATION: anything but, anywhere but, all but, any but, no, not, t, never, nope, dont, cannot
NEGATION: without, except, excluding, neither, nor, don t, doesn, didn, isn, won t, can t, không, ko
NEGATION: chưa, đừng, chẳng, khỏi, ngoại trừ, thôi
QUALIFIER: thanks for, only, every, most, least, more, less, fewer, other, another, else, different
QUALIFIER: same, best, worst, highest, lowest, cheaper, cheapest, expensive, average, half, twice
QUALIFIER: double, than, under, below, above, within, at least, at most, unless, instead, why, off
QUALIFIER: chỉ, hơn, nhất, khác, mỗi, dưới, nửa, tại sao
TIME: ago, before, after, since, until, till, next, last, past, previous, earlier, later, soon
TIME: tomorrow, yesterday, tonight, morning, afternoon, evening, night, week, weekend, month, year
TIME: trước, sau, sáng, trưa, chiều, tối, đêm, tuần, tháng, năm, mai, hôm qua
CORRECTION: đắt thế, đắt vậy, đắt lắm, đắt nhỉ, actually, sorry, instead, rather, change, switch
CORRECTION: move, meant, mean, no, oops, wait, only, too expensive, too much, too big, too small
CORRECTION: đổi, chuyển, thôi, không, nhầm, xin lỗi, chỉ, đắt quá, mắc quá
CORRECTION: same, after all, second thought, second thoughts, changed my mind, pricey, too pricey
CORRECTION: bit expensive, my mistake, my bad, push, shift, dời, như cũ, đổi ý, hơi đắt, hơi mắc
CORRECTION: mới, thay
DISMISSAL: never mind, nevermind, forget it, forget that, ignore that, anyway, bỏ qua, kệ đi
"""

# family: its units, each as `usual name/short form/other spellings=size`. Size 0 does not convert.
UNITS = """
length: kilometers/km/kilometres/cây số/ki lô mét/ki-lô-mét/kilômét=1000, miles/mi/dặm=0
length: meters/m/metres/mét=1, feet/ft/foot/bộ=0, centimeters/cm/centimetres=0.01, inches/in/inch=0
length: yards/yd=0, millimeters/mm/millimetres=0.001, nautical miles/nmi/hải lý=0, light years=0
area: square meters/m2/m²/square metres/mét vuông=1, square feet/sq ft/square foot=0, acres/ac=0
area: square kilometers/km2/km²=1000000, square miles/sq mi=0, hectares/ha=10000
temperature: celsius/c/°c/độ c/centigrade/degrees celsius/degrees c=0, kelvin/k/độ k=0
temperature: fahrenheit/f/°f/độ f/degrees fahrenheit/degrees f=0
weight: kilograms/kg/kilos/ký/cân/ki lô gam/ki-lô-gam/kilôgam/kí=1000, pounds/lb/lbs=0
weight: grams/g/gam=1, ounces/oz=0, stones/st=0, tonnes/t/tấn/metric tons=1000000
weight: milligrams/mg=0.001
volume: liters/l/litres/lít=1, milliliters/ml/millilitres=0.001, gallons/gal=0, pints/pt=0
volume: cups/cup=0, tablespoons/tbsp=0, teaspoons/tsp=0, fluid ounces/fl oz=0
speed: km/h=0, mph/miles per hour=0, m/s=0, meters per second=0, knots=0
acceleration: m/s^2=0, m/s²=0, m/s2=0
physics: hertz/hz=0, volts/v=0, watts/w=0, newtons/n=0, ohms/ω=0, amperes/amps=0, coulombs=0
energy: kwh=0, joules/j=0, calories/kcal=0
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
