from fractions import Fraction

import pytest

from cardlab.spellings.amounts import read_amounts


@pytest.mark.parametrize(
    ("typed", "numbers", "form"),
    [
        (" 12 ", "12", "decimal"),
        ("−0,25", "-1/4", "decimal"),
        (".5", "1/2", "decimal"),
        ("5.", "5", "decimal"),
        ("０．２５", "1/4", "decimal"),
        ("０。５", "1/2", "decimal"),
        ("٣", "3", "decimal"),
        ("2E-3", "1/500", "decimal"),
        ("2,598,960", "2598960", "decimal"),
        ("2 598 960", "2598960", "decimal"),
        ("2.598.960", "2598960", "decimal"),
        ("1.234,5", "2469/2", "decimal"),
        ("1,500", "1500 3/2", "decimal"),
        ("0,125", "1/8", "decimal"),
        ("1.500", "3/2", "decimal"),
        ("２５％", "25", "percent"),
        ("12.5 %", "25/2", "percent"),
        ("33⅓%", "100/3", "percent"),
        ("1 / 4", "1/4", "fraction"),
        ("-1 1/2", "-3/2", "fraction"),
        ("30½", "61/2", "fraction"),
        ("¼", "1/4", "fraction"),
        ("1 in 505", "1/505", "fraction"),
        ("5,148/2,598,960", "33/16660 33/16660000", "fraction"),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, numbers, form):
    assert read_amounts(typed) == [(Fraction(number), form) for number in numbers.split()]


@pytest.mark.parametrize(
    "typed", ["", "%", "-", ".", "many", "1/0", "1/2/3", "1..2", "1 2", "--1", "10²", "nan", "1e999", "9" * 99, "1\n2"]
)
def test_anything_else_is_not_a_number(typed):
    assert read_amounts(typed) == []
