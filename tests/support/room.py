"""Several browsers at one table."""

import re

from playwright.sync_api import expect

from tests.support import browser
from tests.support.browser import beside, open_page
from tests.support.program import wait_for


class Room:
    def __init__(self, device):
        self._device, self.phones = device, []

    def open(self, address):
        phone = self._device()
        phone.clock.install()
        self.phones.append(phone)
        return open_page(phone, address)

    def seat_all(self, address, names):
        """All send their names at the same moment."""
        phones = [self.open(beside(address, "/players")) for _ in names]
        self.together(
            *(browser.filled_in(phone, "Take a seat", name=name) for phone, name in zip(phones, names, strict=True)),
            leaves=True,
        )
        for phone, name in zip(phones, names, strict=True):
            expect(phone).to_have_title(re.compile(f"^{name}:"))
            expect(phone.locator("#listening")).to_have_text("Not listening")
        return phones

    def tap(self, phone, label, *choices, **typed):
        self.together(browser.filled_in(phone, label, *choices, **typed))

    def together(self, *buttons, leaves=False):
        """Each tap is held on its way until all have been made, so all are made on one drawing of the game."""
        held, receipts, before = [], [], max(one.evaluate("page.edition") for one in self.phones)
        for one in buttons:
            one.page.route(re.compile("/(tap|say)\\?"), lambda route: held.append(route), times=1)
            one.click()
        wait_for(lambda: buttons[0].page.evaluate("0") or len(held) == len(buttons))
        for route in held:
            response = route.fetch()
            receipts.append(response.json())
            route.fulfill(response=response)
        assert all(one["is_taken"] for one in receipts), receipts
        if not leaves:
            wait_for(lambda: self._all_show_one_after(before))
            for phone in self.phones:
                phone.clock.run_for(500)

    def _all_show_one_after(self, before):
        editions = {one.evaluate("!page.sending && page.edition") for one in self.phones}
        return len(editions) == 1 and min(editions) > before


def main_action(phone):
    """What a player in a hurry would tap: the highest die, or the main button with the choice that has most dice."""
    return phone.evaluate(
        """() => {
            const main = document.querySelector("#now .main, #now .dice button");
            const dice = (one) => parseInt(one.lastChild.textContent) || 0;
            const best = (set) => all("span", set).sort((a, b) => dice(b) - dice(a))[0].firstChild.data;
            const unchosen = main ? all("fieldset:not(:has(:checked))", main.form) : [];
            return main && [main.ariaLabel ?? main.firstChild.data, ...unchosen.map(best)].map((one) => one.trim());
        }"""
    )
