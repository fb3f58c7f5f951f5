from tests.publish.pages.published import Published


def test_cards_in_a_lessons_words_are_chips_with_names(tmp_path):
    page = Published(tmp_path, "With A♠ 10♥, a joker is **Q♦**. Type `2♣` <i title='3♣'>here</i>, not 110♥.")
    assert page.all(".site-chip", "data-suit") == ["S", "H", "D"]
    assert page.all(".site-chip", "aria-label") == ["ace of spades", "10 of hearts", "queen of diamonds"]
    assert (len(page.all("path[d]")), len(page.all(".site-hand"))) == (3, 2)


def test_a_pictures_description_stays_plain_words(tmp_path):
    assert Published(tmp_path, "![The Q♥ and more](data:image/png,)").all("img", "alt") == ["The Q♥ and more"]
