"""Everyday words in English and Vietnamese, so that a question can differ from a description."""

# term: other ways to say it. Typed without accents, a spelling means the first term that has it.
_SYNONYMS = """
add: plus, sum, cộng, thêm | afternoon: chiều, buổi chiều | alarm: wake, báo thức | animal: động vật
answer: reply, trả lời | appointment: lịch hẹn, lịch khám | area: diện tích | article: bài báo
artist: singer, band, ca sĩ | author: writer, tác giả
available: free, vacant, còn trống, trống, availability | average: avg, trung bình | balance: số dư
bank: ngân hàng | bathroom: phòng tắm | battery: pin | bedroom: phòng ngủ | bill: invoice, hóa đơn
biology: sinh học | birthday: sinh nhật | black: màu đen | blue: xanh dương
book: reserve, reservation, đặt, giữ chỗ, ll take, i will take, lấy chiếc, sách, cuốn sách
branch: chi nhánh
breakfast: bữa sáng, ăn sáng | bus: coach, xe buýt, xe khách
calculate: compute, math, arithmetic, evaluate, work out, tính, tính toán
cancel: delete, remove, drop, erase, cancellation, hủy, xóa | car: vehicle, xe, ô tô, oto
cat: kitten, mèo | change: update, edit, modify, rename, reschedule, move, cập nhật, sửa đổi
character: letter, ký tự | chart: graph, plot, biểu đồ | cheap: rẻ | check: kiểm tra
chemistry: hóa học | city: town, thành phố | class: lesson, lớp | coffee: cà phê | coin: đồng xu
color: colour, màu | conditioner: aircon, ac, air conditioning, điều hòa, máy lạnh
convert: conversion, exchange, đổi, chuyển đổi, quy đổi | count: đếm | country: quốc gia
create: generate, schedule, tạo | current: bây giờ, hiện tại | customer: client, khách hàng, khách
cycling: bike, bicycle, cycled, đạp xe, xe đạp | day: ngày
define: definition, meaning, mean, nghĩa | delivery: deliver, shipping, giao hàng, phí ship
dentist: nha khoa, nha sĩ | dice: die, xúc xắc | dinner: bữa tối | discount: giảm giá
distance: far, khoảng cách | divide: divided, chia | doctor: bác sĩ | dog: puppy, chó | door: cửa
drink: drank, uống | easy: dễ | electric: electricity, điện | email: mail, e mail
evening: buổi tối | event: meeting, calendar, agenda, sự kiện, lịch họp, cuộc họp
exam: quiz, bài thi, kỳ thi | exercise: workout, thể dục | expense: spend, spent, spending, chi tiêu
fan: quạt | feed: fed, hungry, cho ăn | fetch: download, load, tải về
flight: fly, chuyến bay, máy bay | flip: toss, tung | food: meal, thức ăn, đồ ăn
football: soccer, bóng đá | fuel: petrol, gas, xăng | game: trò chơi | garden: vườn | get: lấy
gold: vàng | grocery: shopping, đi chợ, mua sắm | hard: difficult, khó | height: tall, chiều cao
high: urgent, cao | history: past, previous, lịch sử | holiday: ngày lễ | homework: bài tập
hotel: khách sạn | hour: hourly, hr, giờ, tiếng | house: home, nhà
image: picture, photo, png, jpg, hình ảnh, hình, ảnh | interest: lãi suất | joke: funny, chuyện cười
kitchen: bếp, nhà bếp, phòng bếp | large: big, lớn | library: thư viện | light: lamp, đèn
list: ds, danh sách, liệt kê | living: phòng khách | loan: borrow, mortgage, vay | lock: khóa
log: record, track down, ghi, ghi lại | lookup: look up, tra cứu, tra | low: thấp | lunar: âm lịch
lunch: bữa trưa | max: maximum, at most, under, below, less than, up to, within, tối đa, dưới
medicine: pill, medication, thuốc | medium: vừa | message: sms, tin nhắn, nhắn, nhắn tin | milk: sữa
minute: min, phút | money: tiền | month: monthly, tháng | morning: buổi sáng
movie: film, cinema, phim | multiply: times, multiplied | name: tên | news: headline, tin tức
night: đêm | note: ghi chú | off: tắt | on: bật | open: mở | order: đơn hàng
package: parcel, bưu kiện | page: trang | password: mật khẩu | pay: paid, payment, thanh toán
people: person, guest, passenger, of us, người | percent: %, percentage, phần trăm
phone: telephone, số điện thoại, điện thoại, sdt | physics: vật lý | pickup: pick up truck, bán tải
place: nơi, địa điểm | plant: cây | plate: biển số
play: put on, listen, hear, phát, nghe, mở bài, mở nhạc
precipitation: rain, raining, rainy, snow, umbrella, mưa
price: cost, quote, how much, fee, worth, giá, báo giá, bao nhiêu tiền | random: ngẫu nhiên
recipe: cook, nấu, công thức | red: đỏ | remind: nhắc, nhắc nhở | rent: rental, hire, thuê
restaurant: nhà hàng | result: kết quả | roll: gieo | room: phòng
running: ran, jog, jogged, jogging, chạy, chạy bộ | salary: lương | save: lưu
score: grade, điểm, tỉ số, tỷ số | search: find, look for, looking for, tìm, tìm kiếm
seat: seater, chỗ, ghế | second: sec, giây | semester: term, học kỳ | send: gửi | show: xem
sleep: slept, ngủ | small: nhỏ | song: music, bài hát, nhạc | status: tình trạng, trạng thái
stock: share, cổ phiếu, tồn kho | student: học sinh | subtract: minus, trừ
swimming: swam, swim, bơi | table: bàn | task: todo, to do list, công việc, việc | tax: thuế
tea: trà | team: đội, đội bóng
temperature: temp, hot, cold, warm, nhiệt độ, bao nhiêu độ, nóng, lạnh | ticket: vé
timer: countdown, hẹn giờ | train: tàu, tàu hỏa | transfer: chuyển khoản, chuyển tiền
translate: dịch, do you say | volume: loud, âm lượng | walk: đi bộ | water: nước, tưới
weather: forecast, thời tiết, dự báo | week: weekly, tuần | weight: weigh, heavy, cân nặng, nặng
year: yearly, annual | zone: khu vực | buy: bought, purchase, mua | by: của
"""
SYNONYMS = [
    (term, others.split(", "))
    for line in _SYNONYMS.strip().splitlines()
    for term, others in (entry.split(": ") for entry in line.split(" | "))
]
# A question with the first term is also a little about the second.
RELATED_TO = {
    "precipitation": "weather", "temperature": "weather", "weather": "temperature", "add": "create",
    "create": "add", "book": "order", "buy": "order", "search": "lookup", "lookup": "search",
    "calculate": "add", "multiply": "calculate", "divide": "calculate", "put": "add",
    "make": "create", "play": "song", "song": "play", "define": "average", "log": "save",
    "save": "log", "appointment": "event", "event": "appointment", "win": "score",
    "score": "result", "result": "score", "match": "result", "message": "text", "text": "message",
    "remind": "task", "read": "book",
}  # fmt: skip
FILLER = """
a about actually again all also am an and any anything are as at be been but by can could d did do
does else for from give go going got had has have hello help here hey hi how i if in into is it its
just kindly know let like ll m many me much more my need next no not now of ok okay on one only or
our out please re right s should so some something t tell than thank thanks that the their them
then there these they thing this those to today too up us use using ve very want wanted was we were
what when where which who why will with would yes you your anh bạn bao các cái cảm chị chiếc cho có
còn của đâu để đến đi được em gì giúp hay không là lên mình một muốn nào này nay nhé nhiêu những ở
ơi ra rồi sang sẽ thì tôi tới từ và vào về với vui lòng xin cần hôm à ạ luôn thôi vậy
""".split()  # noqa: SIM905
