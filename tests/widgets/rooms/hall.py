"""A room in this process, with pages that get exactly what a socket would carry."""

import json
from functools import cache
from itertools import count

from cardlab.course import bundled_lessons, read_pages
from cardlab.publish.rooms.lessons import CourseLessons
from cardlab_widgets.rooms.desk import Desk
from tools.member import RoomVisitor

_numbers = count(1)


@cache
def our_lessons():
    return CourseLessons(bundled_lessons(), [page.file for page in read_pages(bundled_lessons())])


class Hall:
    def __init__(self, kind, parts=None):
        self.kind, self.parts, self.pages, self.now = kind, dict(parts or {}), {}, 0.0
        self.desk = Desk(kind, json.loads(json.dumps(self.parts)), our_lessons())

    def deliver(self):
        self.desk.show_changes()
        mail = json.loads(json.dumps(self.desk.take_mail()))
        self.parts = {name: part for name, part in (self.parts | mail["changes"]).items() if part is not None}
        for number, message, _ in mail["messages"]:
            self.pages[number].take(message)

    def enter(self, token=None, **request):
        page = LocalVisitor(self)
        page.token = token or page.token
        self.desk.enter(page.number, {"token": page.token, **request}, {}, is_opening=not self.parts)
        self.deliver()
        return page

    def players(self, *names):
        return [self.enter(role="player", name=name) for name in names]

    def wait(self, seconds=5):
        """Let the room's clock run."""
        room, end = self.desk.room, self.now + seconds
        while (due := room.due(self.now)) is not None and due <= end:
            self.now = max(self.now, due)
            room.advance(self.now)
            self.deliver()
        self.now = end


class LocalVisitor(RoomVisitor):
    def __init__(self, hall):
        super().__init__()
        self.hall, self.number = hall, next(_numbers)
        hall.pages[self.number] = self

    def post(self, message):
        self.hall.desk.hear(self.number, json.loads(json.dumps(message)))
        self.hall.deliver()

    def listen(self):
        raise AssertionError("The room did not answer.")

    def leave(self):
        self.hall.desk.leave(self.number)
        self.hall.deliver()

    def press(self, *names):
        for name in names:
            assert name in json.dumps(self.view["controls"]), name
            self.send("controls", name)
        return self

    @property
    def table(self):
        return self.view["table"]
