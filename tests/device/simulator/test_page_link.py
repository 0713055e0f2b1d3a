"""What a user has done on the page stands, however late or broken the link. In real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.device.simulator.session import SlowLink, centre

pytestmark = pytest.mark.long

SPEEDWAY = ("--game", "speedway")


def switch_at_the_box(user):
    """How the switch stands for a page that has just come and remembers nothing."""
    return user.page.evaluate(
        """() => new Promise(done => {
            const socket = new WebSocket(`ws://${location.host}/socket`);
            socket.onmessage = ({data}) => {
                socket.close();
                done(JSON.parse(data).table.self_moving);
            };
        })"""
    )


def stays_off(user):
    """The box answers a button only after all that the page sent before it."""
    user.answers("◉ Rzuć", "back")
    expect(user.caption).not_to_contain_text("Rzuć")
    assert (user.switch.is_checked(), switch_at_the_box(user)) == (False, False)


def test_late_news_does_not_put_a_pawn_back_where_it_was(start_sim, visit):
    sim = start_sim(*SPEEDWAY)
    user, onlooker = visit(sim), visit(sim)
    user.switch.uncheck()
    user.drag("2-1", centre(user.page.locator('[data-story="22/1"]')))
    onlooker.sees_pawn("2-1", "22/1")
    link = SlowLink(user)
    user.pawn("2-1").press("Enter")
    user.pawn("2-1").press("Delete")
    link.deliver_one()
    assert user.pawn("2-1").get_attribute("data-spot") == ""
    user.pawn("2-1").press("Enter")
    user.pawn("2-1").press("Enter")
    link.catch_up()
    onlooker.sees_pawn("2-1", "0/2")


def test_late_news_does_not_undo_a_click_on_the_switch(start_sim, visit):
    user = visit(start_sim(*SPEEDWAY))
    link = SlowLink(user)
    user.drag("2-1", centre(user.pawn("2-1")))
    user.switch.click()
    link.deliver_one()
    assert not user.switch.is_checked()
    link.catch_up()
    stays_off(user)


def test_the_switch_outlasts_a_restart_of_the_box(start_sim, visit):
    sim = start_sim(*SPEEDWAY)
    user = visit(sim)
    user.switch.click()
    stays_off(user)
    user.switches_off(sim)
    start_sim(*SPEEDWAY, port=sim.port)
    expect(user.page.locator("#link")).to_be_empty()
    stays_off(user)


def test_the_switch_is_remembered_for_the_next_evening(start_sim, visit):
    sim = start_sim(*SPEEDWAY)
    user = visit(sim)
    user.switch.click()
    user.page.goto("about:blank")
    sim.stop()
    user.page.goto(start_sim(*SPEEDWAY, port=sim.port).address)
    stays_off(user)


def test_a_click_that_was_lost_with_the_link_is_sent_again(start_sim, visit):
    user = visit(start_sim(*SPEEDWAY))
    user.switch.click(click_count=2)
    user.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function () {
                WebSocket.prototype.send = send;
                this.close();
            };
        }"""
    )
    user.switch.click()
    expect(user.page.locator("#link")).not_to_be_empty()
    expect(user.page.locator("#link")).to_be_empty()
    stays_off(user)


def test_another_page_follows_the_switch_and_does_not_reset_it_by_coming(start_sim, visit):
    sim = start_sim(*SPEEDWAY)
    user, other = visit(sim), visit(sim)
    other.switch.click(click_count=2)
    other.answers("◉ Rzuć", "back")
    expect(other.caption).not_to_contain_text("Rzuć")
    # With an arrow in between, the second BACK is no double tap.
    other.press("next", "back")
    other.reads("◉ Rzuć")
    other.page.goto("about:blank")
    user.switch.uncheck()
    other.page.goto(sim.address)
    stays_off(other)
    assert not user.switch.is_checked()


def test_the_space_bar_throws_however_soon_after_a_click_on_the_switch(start_sim, visit):
    user = visit(start_sim(*SPEEDWAY))
    # A busy browser handles keys before timers.
    user.page.evaluate("() => { window.setTimeout = () => {}; }")
    user.switch.click()
    user.answers("CZERWONY · ◉ Rzuć", "roll")
    assert not user.switch.is_checked()
    expect(user.page.locator(".mark")).to_have_count(1)


def test_the_switch_can_be_worked_by_keyboard(start_sim, visit):
    user = visit(start_sim(*SPEEDWAY))
    user.switch.press("Space")
    expect(user.switch).to_be_focused()
    stays_off(user)
