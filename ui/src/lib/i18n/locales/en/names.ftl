# Tenders and units.

tender-cash = Cash
tender-card = Card
tender-credit = Credit
tender-exchange = Exchange
unit-piece = pc
unit-kilogram = kg
unit-pound = lb
unit-litre = L
unit-metre = m
