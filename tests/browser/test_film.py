import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import FILMS, WESTERN

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="3"/>'
TITLES = [
    "M",
    "Dr. Strangelove or: How I Learned to Stop Worrying and Love the Bomb",
    "Night of the Day of the Dawn of the Son of the Bride of the Return of the Revenge " * 3,
    "Donaudampfschifffahrtsgesellschaftskapitänswitwe",
    "千と千尋の神隠し",
    "Иди и смотри",
    "وجدة",
    "<img src=x> & “Co”",
]
GENRES = ["", "Western", "Horror", "Science Fiction", "Comedy", "Crime", "Animation", "Romance", "War", "Musical"]


@pytest.fixture(scope="module")
def illustrated(site, tmp_path_factory):
    """The path of a film with a poster, stills, a trailer and a watch link."""
    file = tmp_path_factory.mktemp("film") / "film.csv"
    film = FILMS[120]
    file.write_text(
        "title,movielens_id,poster_url,still_urls,trailer_youtube_id,watch_url\n"
        f"{film.title},{film.movielens_id},{site.url}/pictures/poster,{site.url}/pictures/still|{site.url}/gone,"
        f"abcdefghijk,{site.url}/watch\n"
    )
    site.command("import_films", file)
    return f"/films/{film.id}/"


def test_a_film_opens_over_the_grid_and_back_and_forward_work(visitor):
    page, title = visitor.page, visitor.titles()[0]
    heading = page.get_by_role("dialog").get_by_role("heading", level=1)
    visitor.cards.first.get_by_role("link").click()
    expect(heading).to_have_text(title)
    expect(page).to_have_url(re.compile(r"/films/\d+/$"))
    expect(page.get_by_role("heading", name="People who liked this also liked")).to_be_visible()

    page.locator(".film-section", has_text="Similar story").get_by_role("link").first.click()
    expect(heading).not_to_have_text(title)
    page.go_back()
    expect(heading).to_have_text(title)
    page.go_back()
    expect(heading).to_be_hidden()
    page.go_forward()
    expect(heading).to_have_text(title)

    page.reload()
    expect(page.get_by_role("main").get_by_role("heading", level=1)).to_have_text(title)
    page.go_back()
    expect(visitor.cards.first).to_be_visible()


def test_a_film_is_liked_and_kept_from_its_own_page(visitor):
    visitor.open("/films/1/")
    expect(visitor.page.get_by_role("link", name="Find a trailer")).to_have_attribute("href", re.compile("Dusty.Road"))
    visitor.button(f"Like {WESTERN}").click()
    visitor.button(f"Favourite {WESTERN}").click()
    visitor.settle().open("/favourites/")
    expect(visitor.page.locator("main .card-title")).to_have_text([WESTERN])
    expect(visitor.picks).to_have_text([WESTERN])


def test_images_get_no_referrer_and_youtube_nothing_until_play(arrive, site, illustrated):
    visitor, asked = arrive(site), []
    page = visitor.page
    page.on("request", lambda request: asked.append(request))
    page.route("**/pictures/*", lambda route: route.fulfill(body=PICTURE, content_type="image/svg+xml"))
    page.route(re.compile("^https://"), lambda route: route.fulfill(body="A trailer", content_type="text/html"))
    visitor.open(illustrated)
    page.locator(".film-stills").scroll_into_view_if_needed()
    expect(page.locator(".film-stills img")).to_have_count(1)
    expect(page.locator(".film-poster img")).to_have_js_property("naturalWidth", 2)
    expect(page.get_by_role("link", name="Watch", exact=True)).to_have_attribute("href", f"{site.url}/watch")
    assert {request.headers.get("referer") or None for request in asked if "/pictures/" in request.url} == {None}
    assert all(request.url.startswith(site.url) for request in asked)

    visitor.button("Play the trailer").click()
    expect(page.frame_locator("iframe").locator("body")).to_have_text("A trailer")
    assert asked[-1].url.startswith("https://www.youtube-nocookie.com/embed/abcdefghijk")


def test_a_broken_poster_gives_way_to_a_generated_one(arrive, site, illustrated):
    poster = arrive(site).open(illustrated).page.locator(".film-poster")
    expect(poster.locator("img")).to_have_count(0)
    expect(poster).to_contain_text("Lantern", ignore_case=True)


def test_any_title_fits_its_poster_and_stays_text(visitor):
    films = [
        {"title": title, "year": year, "genres": [genre], "directors": ["Someone With a Very Long Name Indeed"]}
        for title in TITLES
        for genre in GENRES
        for year in (None, 1931, 1999)
    ]
    visitor.page.evaluate(
        """async (films) => {
            const { posterOf } = await import("/static/js/posters/poster.js");
            document.querySelector("main").replaceChildren(...films.map(posterOf));
        }""",
        films,
    )
    expect(visitor.page.locator("main film-poster:has(text)")).to_have_count(len(films))
    overflowing = visitor.page.locator("main text").evaluate_all(
        """lines => lines.filter(line => {
            const { x, width } = line.getBBox(), y = Number(line.getAttribute("y"));
            return !(x > 8 && x + width < 192 && y > 15 && y < 292);
        }).map(line => line.textContent)"""
    )
    assert overflowing == []
    expect(visitor.page.locator("main img")).to_have_count(0)
    assert "NaN" not in visitor.page.inner_html("main")
