"""Someone at a browser, in the words of the product."""

import json
import re
import secrets

from playwright.sync_api import expect

from tests import planted

PASSWORD = "popcorn-at-nine"
FILMS = {film.id: film for film in planted.films()}
WESTERN, HORROR, ROMANCE = (FILMS[planted.ids_of(genre)[0]].title for genre in ("Western", "Horror", "Romance"))


class Visitor:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.cards = page.locator("#feed > .card")
        self.picks = page.locator("#picks .ticket-name")

    def open(self, path="/"):
        self.page.goto(self.site.url + path)
        return self.settle()

    def settle(self):
        """Wait until every click has been answered."""
        self.page.wait_for_selector("#dock[data-connection=open]:not([data-waiting])")
        return self

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def card(self, title):
        return self.page.locator(f'#feed > .card[data-title="{title}"]')

    def titles(self):
        return self.cards.locator(".card-title").all_text_contents()

    def film_ids(self):
        return self.cards.evaluate_all("cards => cards.map(card => Number(card.dataset.film))")

    def pick(self, name, verdict="Like"):
        """Find a film or a tag in the search box, and like or dislike it."""
        self.page.get_by_role("searchbox").fill(name)
        self.button(f"{verdict} {name}", self.page.get_by_role("search")).click()
        self.page.mouse.move(0, 0)
        return self.settle()

    def expect_feed_of(self, genre):
        for place in range(3):
            expect(self.cards.nth(place).locator(".facts")).to_contain_text(genre)

    def sign_up(self, path="/account/signup/"):
        self.page.goto(self.site.url + path)
        self.page.fill("#id_username", f"member-{secrets.token_hex(4)}")
        self.page.fill("#id_password1", PASSWORD)
        self.page.fill("#id_password2", PASSWORD)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        return self

    def rate(self, control, stars):
        width = control.bounding_box()["width"]
        with self.page.expect_response(re.compile("/me/ratings")) as saved:
            control.click(position={"x": width * (stars - 0.25) / 5, "y": 10})
        assert saved.value.ok


class Wire:
    """Stands between a page and its socket, to lose, hold or repeat what passes."""

    def __init__(self, page):
        self.down = self.deaf = False
        self.sent, self.received = [], []
        page.route_web_socket(re.compile("/ws/session/"), self._join)

    def cut(self):
        self.down = True
        self.server.close()
        self.page.close()

    def mend(self):
        self.down = self.deaf = False

    def push(self, message):
        self.page.send(json.dumps(message))

    def _join(self, page):
        if self.down:
            page.close()
            return
        self.page, self.server = page, page.connect_to_server()
        self.page.on_message(self._to_server)
        self.server.on_message(self._to_page)

    def _to_server(self, text):
        self.sent.append(json.loads(text))
        self.server.send(text)

    def _to_page(self, text):
        self.received.append(json.loads(text))
        if not self.deaf:
            self.page.send(text)
