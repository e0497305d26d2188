from playwright.sync_api import expect

FILES = {
    "mine.rules": 'expansion mine "Mine" for rivals\ncards Player from "mine.csv" into player_deck\n',
    "mine.csv": "name,position,xp,fee\nFox,attacker,3,4\n",
    "t.yaml": "game: rivals\nwith: [mine.rules]\n",
}


def opened(visitor, place):
    for name, text in FILES.items():
        visitor.write(name, text)
    page = visitor.open(place, game="rivals", expansions=["mine.rules"])
    return page, page.get_by_role("group", name="The last change")


def test_the_open_file_is_renamed_and_moved_by_keyboard_and_all_follows(visitor):
    page, news = opened(visitor, "rules?file=mine.rules")
    editor, picker = page.get_by_role("textbox", name="Rules text"), page.get_by_label("File", exact=True)
    page.get_by_role("button", name="Rename, move or delete this file").press("Enter")
    page.keyboard.type("rivals\n")
    expect(page.get_by_role("alert")).to_contain_text("would hide it")
    visitor.check_accessible()
    page.get_by_label("Name", exact=True).fill("foxes")
    page.keyboard.press("Tab")
    page.keyboard.type("ideas\n")
    expect(news).to_contain_text("mine.rules is now ideas/foxes.rules. References followed in t.yaml")
    expect(picker).to_have_value("ideas/foxes.rules")
    expect(editor).to_contain_text('expansion foxes "Mine" for rivalscards Player from "../mine.csv"')
    expect(page.get_by_role("switch", name="In play")).to_be_checked()
    assert "[ideas/foxes.rules]" in visitor.read("t.yaml")

    editor.press("Control+z")
    expect(picker).to_have_value("mine.rules")
    expect(page.get_by_role("switch", name="In play")).to_be_checked()
    assert {each.name: each.read_text() for each in visitor.folder.iterdir()} == FILES


def test_on_a_phone_a_list_is_moved_and_its_folder_deleted_and_brought_back(phone):
    page, news = opened(phone, "cards?file=mine.csv")
    expect(page.get_by_role("grid")).to_contain_text("Fox")
    page.get_by_role("link", name="Start", exact=True).tap()
    page.get_by_role("button", name="Rename, move or delete mine.csv").tap()
    page.get_by_label("In the folder").fill("lists")
    page.get_by_role("button", name="Move", exact=True).tap()
    page.get_by_role("group", name="Folders").get_by_role("button", name="lists").tap()
    page.get_by_role("button", name="Delete…").tap()
    expect(page.get_by_role("list", name="What refers to it")).to_have_text("mine.rules, line 2")
    phone.check_accessible()
    page.get_by_role("button", name="Delete", exact=True).tap()
    expect(news).to_contain_text("lists is deleted")
    assert not (phone.folder / "lists").exists()
    news.get_by_role("button", name="Undo").tap()
    expect(page.get_by_role("group", name="Folders")).to_be_visible()
    assert phone.read("lists/mine.csv") == FILES["mine.csv"]
    page.get_by_role("link", name="Cards", exact=True).tap()
    expect(page.get_by_role("grid")).to_contain_text("Fox")
    expect(page.get_by_text("Saved", exact=True)).to_be_attached()
    assert "mine.csv" not in page.evaluate(
        "Object.entries(localStorage).filter(([key]) => /draft/.test(key)).join()"
    )
