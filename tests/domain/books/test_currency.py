import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from sixone_domain.books.coins import PRESETS, Coins
from sixone_domain.core.refusal import Refusal
from sixone_events.values import MAX_AMOUNT, Coin

CURRENCIES = PRESETS | {
    name: Coins.own([Coin(symbol=symbol, worth=worth) for symbol, worth in coins.items()])
    for name, coins in {
        "crowns": {"d": 1, "crown": 240, "s": 12},
        "signs": {"£": 100, "gold mark": 7, "e": 1},
        "one": {"Рубль": 1},
    }.items()
}
currencies = st.sampled_from(list(CURRENCIES))


def display(amount, currency):
    return CURRENCIES[currency].display(amount)


def parse_amount(text, currency, **options):
    return CURRENCIES[currency].parse(text, **options)


@pytest.mark.parametrize(
    ("text", "currency", "amount"),
    [
        ("1ep 1sp 1cp", "gold", 61),
        ("410gp 1ep 4sp 9cp", "gold", 41_099),
        ("10GP", "gold", 1000),
        ("2.5 gp", "gold", 250),
        ("2,5 gp", "gold", 250),
        (".5gp", "gold", 50),
        ("0.29 gp", "gold", 29),
        ("12", "gold", 1200),
        ("1,234 gp", "gold", 123_400),
        ("1,500 cp", "gold", 1500),
        ("1,250", "gold", 125_000),
        ("1.1250 pp", "gold", 1125),
        ("150g 23s 4c", "gold", 15_234),
        ("+5gp", "gold", 500),
        ("2Kgp 5 sp", "gold", 200_050),
        ("10k", "credits", 10_000),
        ("1.5k cr", "credits", 1500),
        ("1,500.25 gp", "gold", 150_025),
        ("1.500,25 gp", "gold", 150_025),
        ("1 500 gp 3 sp", "gold", 150_030),
        ("1pp, 4 gold pieces and 3 Silver", "gold", 1430),
        ("4gp3sp", "gold", 430),
        ("1,500 cr", "credits", 1500),
        ("1,000", "credits", 1000),
        ("1 500", "credits", 1500),
        ("1\u202f500\u00a0credits", "credits", 1500),
        ("1.500.000", "credits", 1_500_000),
        ("150.00", "credits", 150),
        ("0", "credits", 0),
        ("2 crown 3s 4d", "crowns", 520),
        ("2 Crowns, 3 s and 4 D", "crowns", 520),
        ("1.5 crown", "crowns", 360),
        ("0", "crowns", 0),
        ("£2 1 gold mark 3e", "signs", 210),
        ("1,500 рубль", "one", 1500),
    ],
)
def test_amounts_are_read_exactly(text, currency, amount):
    assert parse_amount(text, currency) == amount


@pytest.mark.parametrize(
    ("text", "currency", "cause"),
    [
        ("0.001 gp", "gold", "whole number of cp"),
        ("2.5", "credits", "whole number of cr"),
        ("-5", "gold", "negative"),
        ("1e3", "credits", "exponent"),
        ("5 zorkmids", "gold", "'zorkmids' is not a coin"),
        ("1.500 gp", "gold", "point can be read two ways; write 1500 gp or 1.5 gp"),
        ("1.500", "credits", "point can be read two ways; write 1500 cr.$"),
        ("1.125 pp", "gold", "write 1125 pp or 1.1250 pp"),
        ("1.250k", "credits", "write 1250k cr or 1.25k cr"),
        ("5 kegs", "gold", "'kegs' is not a coin"),
        ("5 gp", "credits", "never converted"),
        ("5 cr", "gold", "never converted"),
        ("4 gp 3", "gold", "needs its coin"),
        ("1 50", "credits", "threes"),
        ("1,500,00", "credits", "threes"),
        ("", "gold", "write a number and its coin, such as 4 gp 3 sp[.]"),
        ("5", "crowns", "name its coin: crown, s, d"),
        ("5 gp", "crowns", "never converted"),
        ("1000000000001", "credits", "the most is"),
        ("9" * 5000, "credits", "at most 100 characters"),
    ],
)
def test_a_refusal_names_the_cause(text, currency, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        parse_amount(text, currency)
    assert refused.value.code == "malformed"


def test_a_bare_number_can_count_another_coin():
    assert parse_amount("7", "gold", bare="sp") == 70
    assert parse_amount("7 gp", "gold", bare="sp") == 700


@pytest.mark.parametrize(
    ("amount", "currency", "text"),
    [
        (430, "gold", "4 gp 3 sp"),
        (150_001, "gold", "1,500 gp 1 cp"),
        (123_456_789, "gold", "1,234,567 gp 8 sp 9 cp"),
        (0, "gold", "0 gp"),
        (520, "crowns", "2 crown 3 s 4 d"),
        (-430, "gold", "-4 gp 3 sp"),
        (1500, "credits", "1,500 cr"),
        (0, "credits", "0 cr"),
        (-1500, "credits", "-1,500 cr"),
    ],
)
def test_display(amount, currency, text):
    assert display(amount, currency) == text


@seed(1)
@settings(deadline=None, database=None)
@given(st.integers(0, MAX_AMOUNT), currencies)
def test_what_is_displayed_can_be_typed_back(amount, currency):
    assert parse_amount(display(amount, currency), currency) == amount


@seed(2)
@settings(max_examples=500, deadline=None, database=None)
@given(st.text() | st.text("0123456789.,' -+egpscr²٣"), currencies)
def test_any_text_gives_an_amount_or_a_refusal(text, currency):
    try:
        assert 0 <= parse_amount(text, currency) <= MAX_AMOUNT
    except Refusal as refusal:
        assert refusal.code == "malformed"
