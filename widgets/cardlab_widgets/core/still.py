"""A scene without Python behind it: a picture for GitHub and for pages still loading, and the same as plain text."""

from cardlab.art import table_picture
from cardlab.text.messages import Voice, dotted, in_words, say, without_joker_signs
from cardlab_widgets.core.scene import Scene, rows_of


def _summary(scene: Scene, language: str) -> tuple[str, list[str], list[tuple[str, list[str | None]]]]:
    """The prompt, the remarks under it, and each row of cards with its label. The scene is already in words."""
    answers = [
        say("words.labelled", label=column["title"], words=column["headline"])
        for column in scene.get("columns", scene.get("verdicts", ()))
    ]
    links = [link["label"] for link in scene.get("links", ())]
    remarks = [*scene.get("story", ()), *scene.get("steps", ()), *answers, *links]
    rows = [(row["label"], [face["card"] for face in row["cards"]]) for row in rows_of(scene) if row["cards"]]
    if stock := scene.get("board", {}).get("stock"):
        rows.append((dotted([say("view.stock"), str(stock)]), [None]))
    voice = Voice(language=language)
    return in_words(scene.get("prompt", ""), voice), in_words(remarks, voice), in_words(rows, voice)


def describe(scene: Scene, language: str) -> str:
    """The scene as plain text, with nothing in it that differs from run to run."""
    prompt, remarks, rows = _summary(scene, language)
    lines = [" ".join(filter(None, (scene["kind"], scene.get("key")))), prompt, *remarks]
    lines += [f"{label}: {' '.join(card or '??' for card in cards)}" for label, cards in rows]
    lines.append(" | ".join(str(button["label"]) for button in scene.get("actions", ())))
    return "<" + "\n ".join(filter(None, lines)) + ">"


def picture(scene: Scene, language: str) -> str:
    prompt, remarks, rows = _summary(scene, language)
    if not rows:  # with no cards to look at, the options are most of the question
        remarks += [f"○ {button['label']}" for button in scene.get("actions", ()) if button.get("role") == "answer"]
    prompt, *remarks = (without_joker_signs(words, language) for words in (prompt, *remarks))
    return table_picture(prompt, remarks, rows)
