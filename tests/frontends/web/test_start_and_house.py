from playwright.sync_api import expect

MARKUP = "<img src=x onerror=window.ran=1>"


def test_a_newcomer_starts_an_expansion_from_a_recipe(visitor):
    page = visitor.open("rules")
    page.get_by_role("link", name="Start an expansion").click()
    page.get_by_role("button", name="Superclub", exact=True).click()
    expect(page.get_by_role("list", name="Games")).to_contain_text("2 to 6 players")
    expect(page.get_by_role("button", name="Bargains")).to_be_visible()
    expect(page.get_by_role("button", name="Characters")).to_have_count(0)  # it is for Rivals only
    visitor.check_accessible()
    page.get_by_role("button", name="Bargains").click()
    page.get_by_label("Title").fill("Close marking")
    page.keyboard.press("Enter")
    expect(page.locator(".rules-verdict")).to_have_text("No mistakes · 1 example passes")
    expect(page.get_by_role("switch", name="In play")).to_be_checked()
    assert visitor.read("close_marking.rules").startswith('expansion close_marking "Close marking" for')

    page.get_by_role("link", name="Start", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download close_marking.rules").click()
    assert download.value.path().read_text(encoding="utf-8") == visitor.read("close_marking.rules")
    page.get_by_role("button", name="The starter").click()
    page.get_by_label("Title").fill("Close marking")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is there already")


def test_a_game_of_ones_own_and_a_picked_file(visitor):
    page = visitor.open()
    page.get_by_role("button", name="Deck builder").click()
    page.keyboard.type("Лес\n")
    expect(page.get_by_role("grid")).to_contain_text("Draw 2 cards. +1 coin.")
    assert visitor.read("лес.rules").startswith('game лес "Лес" for')
    page.get_by_role("link", name="Start", exact=True).click()
    page.get_by_role("button", name="A game of your own").click()
    page.keyboard.type("Joust\n")
    expect(page.locator(".rules-verdict")).to_contain_text("No mistakes")
    expect(page.get_by_role("combobox", name="Game", exact=True)).to_have_value("joust.rules")
    page.get_by_role("link", name="Start", exact=True).click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open files").click()
    chooser.value.set_files({"name": "long.yaml", "mimeType": "", "buffer": b"variants: {rounds: 5}"})
    expect(page.get_by_role("spinbutton", name="Rounds")).to_have_value("5")


def test_dropped_files_are_added_or_refused_with_the_reason(visitor):
    visitor.write("old.rules", "module old\n")
    page = visitor.open("house")
    visitor.drop(
        {
            "new.rules": b"expansion new_one for rivals\n",
            "old.rules": b"module other\n",
            "photo.png": b"\x89PNG",
            "big.rules": b"#" * 2_000_001,
        }
    )
    dialog = page.get_by_role("dialog", name="3 files were not added")
    expect(dialog).to_contain_text("photo.png is not a picture")
    expect(dialog).to_contain_text("past the limit of 2 MB")
    assert sorted(each.name for each in visitor.folder.iterdir()) == ["new.rules", "old.rules"]
    assert visitor.read("old.rules") == "module old\n"
    visitor.check_accessible()
    page.get_by_role("button", name="Replace old.rules").click()
    page.get_by_role("dialog", name="2 files were not added").get_by_role("button", name="Close").click()
    expect(page.get_by_role("textbox", name="Rules text")).to_have_text("module other")


def test_house_rules_are_set_kept_and_brought_back(visitor):
    page = visitor.open("house", game="superclub")
    expansion, calm = (
        page.get_by_role("switch", name="House rules"),
        page.get_by_role("switch", name="Calm dice"),
    )
    expansion.check()
    calm.check()
    expect(page.get_by_role("listitem").filter(has=calm)).to_contain_text("assumed")
    points = page.get_by_role("spinbutton", name="Points to win")
    points.fill("5")
    points.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("300")
    points.fill("50")
    points.press("Enter")
    expect(page.get_by_role("button", name="Changed (2)")).to_be_visible()
    page.reload()
    expect(points).to_have_value("50")
    visitor.check_accessible()

    page.get_by_role("button", name="Keep as a house file").click()
    page.keyboard.type("Friday night\n")
    kept = page.get_by_role("button", name="Friday night")
    kept.wait_for()
    assert "points_to_win: 50" in visitor.read("friday_night.yaml")
    expansion.uncheck()
    expect(page.get_by_role("button", name="Changed (1)")).to_be_visible()
    page.reload()
    expansion.check()  # its settings come back with it
    expect(calm).to_be_checked()
    expect(points).to_have_value("50")
    expansion.uncheck()
    expect(page.get_by_role("button", name="Changed (1)")).to_be_visible()
    page.get_by_role("button", name="Reset all").click()
    expect(points).to_have_value("100")
    kept.click()
    expect(calm).to_be_checked()
    expect(points).to_have_value("50")
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    visitor.check_accessible()


def test_a_strangers_markup_stays_text(visitor):
    visitor.write(
        "theirs.rules",
        f'expansion theirs "{MARKUP}" for rivals\n# {MARKUP}\nvariant loud "{MARKUP}" = 1\n'
        f'example "{MARKUP}" {{ expect "{MARKUP}" == "{{loud}}" }}\n',
    )
    page = visitor.open("start", game="rivals", expansions=["theirs.rules"])

    def shows_it(place):
        expect(place).to_contain_text(MARKUP)
        assert page.evaluate("[window.ran, document.images.length]") == [None, 0]

    shows_it(page.get_by_role("region", name="Your work"))
    page.get_by_role("link", name="House rules", exact=True).click()
    shows_it(page.get_by_role("region", name="Variants"))
    page.get_by_role("link", name="Loud", exact=True).click()
    shows_it(page.locator(".rules-expectation"))
    page.locator(".rules-declaration", has_text="loud").hover()
    shows_it(page.locator(".rules-tip"))
    page.get_by_role("button", name="Names").click()
    page.get_by_label("Search the names").fill("loud")
    shows_it(page.get_by_role("list", name="Names"))
