from playwright.sync_api import expect


def test_the_choice_of_game_survives_a_reload_and_colours_can_be_dark(visitor):
    page = visitor.open(game="superclub")
    game = page.get_by_role("combobox", name="Game", exact=True)
    expect(game).to_have_value("superclub")
    game.select_option("rivals")
    page.reload()
    expect(game).to_have_value("rivals")
    page.locator(".card-face .printed").first.wait_for()
    visitor.check_accessible()
    page.get_by_role("button", name="Use dark colours").click()
    expect(page.locator("html > body").first).to_have_css("background-color", "rgb(18, 26, 25)")
