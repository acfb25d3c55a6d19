# Tenders and units.

tender-cash = নগদ
tender-card = কার্ড
tender-credit = বাকি
tender-exchange = পণ্য বদল
unit-piece = পিস
unit-kilogram = কেজি
unit-pound = পাউন্ড
unit-litre = লিটার
unit-metre = মিটার
