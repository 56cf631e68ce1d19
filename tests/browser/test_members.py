from playwright.sync_api import expect

from tests.browser.visitor import WESTERN, Visitor


def mark(member, title, kind):
    member.card(title).locator("summary").click()
    member.button(kind, member.card(title)).click()
    member.page.mouse.move(0, 0)


def test_not_interested_takes_a_film_away_and_undo_brings_it_back(arrive, site):
    member = arrive(site).sign_up().open()
    title = member.titles()[0]
    mark(member, title, "Not interested")
    expect(member.card(title)).to_have_count(0)
    member.button("Undo", member.page.locator("#toasts")).click()
    expect(member.card(title)).to_have_count(1)


def test_the_feed_can_be_held_to_the_watchlist(arrive, site):
    member = arrive(site).sign_up().open()
    title = member.titles()[1]
    mark(member, title, "Watchlist")
    expect(member.page.locator("#toasts")).to_contain_text("is on your watchlist")
    expect(member.open("/?watchlist=1").cards.locator(".card-title")).to_have_text([title])


def test_stars_are_given_and_taken_back_with_keys(arrive, site):
    member = arrive(site).sign_up().open("/films/1/")
    stars, said = member.page.get_by_role("slider", name="Your rating"), member.page.locator("#toasts")
    stars.press("End")
    stars.press("ArrowLeft")
    expect(said).to_contain_text(f"{WESTERN}: 4.5 of 5 stars")
    member.open("/films/1/")
    expect(stars).to_have_attribute("aria-valuenow", "4.5")
    stars.press("Home")
    expect(said).to_contain_text("rating removed")


def test_undoing_stars_brings_back_the_thumb_that_they_replaced(arrive, site):
    member = arrive(site).sign_up().open().pick(WESTERN, "Dislike").open("/films/1/")
    member.rate(member.page.get_by_role("slider", name="Your rating"), 4)
    with member.page.expect_response(lambda reply: reply.request.method == "DELETE"):
        member.button("Undo", member.page.locator("#toasts")).click()
    latest_members = (
        "SELECT film_id, liked, stars FROM ratings_rating WHERE member_id = (SELECT max(id) FROM auth_user)"
    )
    assert site.query(latest_members) == [(1, False, None)]


def test_the_taste_page_stays_put_without_the_sessions_cookie(arrive, site):
    member = arrive(site).sign_up().open("/films/1/")
    page, loads = member.page, []
    member.rate(page.get_by_role("slider", name="Your rating"), 4)
    page.goto("about:blank")
    page.context.clear_cookies(name="matinee")
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request.url))
    with page.expect_websocket() as opened:
        page.goto(f"{site.url}/me/taste/")
    page.wait_for_timeout(1000)
    assert opened.value.is_closed()
    assert len(loads) == 1


def test_logging_in_elsewhere_reloads_an_open_page(visitor):
    visitor.pick(WESTERN)
    Visitor(visitor.page.context.new_page(), visitor.site).sign_up()
    expect(visitor.page.get_by_role("link", name="Log in")).to_have_count(0)
    expect(visitor.picks).to_have_text([WESTERN])
