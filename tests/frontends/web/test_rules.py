from playwright.sync_api import expect

# The die is two units long in the page and one in Python, which every offset after it must allow for.
RULES = """expansion mine "Mine 🎲🎲" for rivals
cards Player from "mine.csv" into player_deck

trait poacher "Stronger in attack." for Player {
  add 2 to strength(self) when self.zone == attack
}

example "Up front" {
  let fox = new Player { position: attacker, xp: 3, traits: [poacher] } into A.attack
  expect fox.strength == 5
}
"""
CARDS = "name,position,xp,fee,traits\nFox,attacker,3,4,poacher\n"


def opened(visitor, text=RULES, place=""):
    visitor.write("mine.rules", text)
    visitor.write("mine.csv", CARDS)
    page = visitor.open(f"rules?file=mine.rules{place}")
    editor = page.get_by_role("textbox", name="Rules text")
    editor.wait_for()
    return page, editor, page.locator(".rules-verdict")


def saved(page):
    expect(page.locator(".rules-saved")).to_have_text("Saved")


def put_cursor(page, line, column):
    page.evaluate(f"location.hash = '#/rules?file=mine.rules&line={line}&column={column}'")
    expect(page.locator(".cm-focused .cm-lineNumbers .cm-activeLineGutter")).to_have_text(str(line))


def test_a_broken_file_opens_and_is_mended_with_completion(visitor):
    page, editor, verdict = opened(visitor, RULES.replace("strength(self)", "stren(self)"))
    expect(page.locator(".cm-lintRange-error")).to_have_text("stren")
    expect(page.locator(".rules-declaration").first).to_have_text("mine")
    expect(page.locator(".rules-keyword", has_text="trait")).to_have_text("trait")
    visitor.check_accessible()

    page.get_by_role("link", name="mine.rules, line 5").click()
    expect(editor).to_be_focused()
    for _ in "stren":
        page.keyboard.press("ArrowRight")
    page.keyboard.type("g")
    page.get_by_role("option", name="strength").first.wait_for()
    page.locator(".cm-completionLabel").get_by_text("strength", exact=True).click()
    expect(verdict).to_have_text("No mistakes · 1 example passes")
    expect(page.get_by_role("list", name="Examples")).to_contain_text("+ 2 by fox's poacher")
    saved(page)
    assert visitor.read("mine.rules") == RULES

    editor.press("Control+End")
    page.keyboard.type('example "Sums" {\nexpect count(A.attack) == 5')
    expect(page.get_by_role("list", name="Examples")).to_contain_text("But count(A.attack) is 0.")
    saved(page)
    assert visitor.read("mine.rules") == RULES + 'example "Sums" {\n  expect count(A.attack) == 5\n}'
    page.emulate_media(color_scheme="dark")
    visitor.check_accessible()


def test_several_lines_typed_at_once_leave_the_others_alone(visitor):
    text = RULES + "".join(f"\nvalue spare_{number} = {number}\n" for number in range(100))
    page, editor, _ = opened(visitor, text)
    editor.press("Control+End")
    page.keyboard.insert_text("\n# dictated\n# words")
    expect(editor).to_contain_text("# words")
    saved(page)
    assert visitor.read("mine.rules") == text + "\n# dictated\n# words"


def test_respelling_hover_rename_tidy_and_definition(visitor):
    page, editor, _ = opened(visitor, RULES.replace("add 2", "add    2").replace("self.zone", "self.zoen"))
    page.locator(".cm-lintRange-error").hover()
    page.get_by_role("button", name="Use zone").click()
    expect(page.locator(".rules-verdict")).to_contain_text("No mistakes")
    page.locator(".rules-declaration", has_text="poacher").hover()
    expect(page.locator(".rules-tip")).to_contain_text("trait poacher for Player")

    put_cursor(page, 4, 7)
    page.keyboard.press("F2")
    page.get_by_label("New name").fill("if")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("reserved word")
    page.get_by_label("New name").fill("finisher")
    page.keyboard.press("Enter")
    expect(editor).to_contain_text("traits: [finisher]")
    assert visitor.read("mine.csv") == CARDS.replace("poacher", "finisher")

    # One Undo takes back the whole renaming, and leaves what another program has written since.
    renamed = visitor.read("mine.rules")
    visitor.write("mine.rules", f"{renamed}# Theirs.\n")
    expect(editor).to_contain_text("# Theirs.")
    editor.press("Control+z")
    expect(page.get_by_role("group", name="The last change")).to_contain_text("Undone")
    expect(editor).to_contain_text("traits: [poacher]")
    assert visitor.read("mine.csv") == CARDS
    assert visitor.read("mine.rules") == renamed.replace("finisher", "poacher") + "# Theirs.\n"
    expect(page.get_by_role("group", name="The last change").locator(".spinner")).to_have_count(0)
    page.get_by_role("group", name="Editing").get_by_role("button", name="Redo").click()
    expect(editor).to_contain_text("traits: [finisher]")
    visitor.write("mine.rules", renamed)
    expect(editor).not_to_contain_text("# Theirs.")

    page.get_by_role("button", name="Tidy").click()
    page.wait_for_function("() => !document.querySelector('.cm-content').textContent.includes('add  ')")
    saved(page)
    assert visitor.read("mine.rules") == RULES.replace("poacher", "finisher")

    put_cursor(page, 5, 12)
    page.keyboard.press("F12")
    expect(page.get_by_text("Read only")).to_be_visible()
    expect(editor).to_contain_text("value strength(")
    page.go_back()
    expect(editor).to_contain_text("trait finisher")


def test_on_a_phone_a_name_starts_a_rule_and_the_manual_is_searched(visitor):
    visitor.page.set_viewport_size({"width": 390, "height": 800})
    page, editor, _ = opened(visitor)
    page.get_by_role("button", name="Names").click()
    page.get_by_label("Search the names").fill("stadium income")
    visitor.check_accessible()
    page.get_by_role("button", name="Add a rule on stadium_income").click()
    expect(editor).to_be_focused()
    page.keyboard.type("A bigger gate.")
    saved(page)
    assert '"A bigger gate." {\n  add 1 to stadium_income(any' in visitor.read("mine.rules")

    page.get_by_role("button", name="Manual").click()
    page.get_by_label("Search the manual").fill("disabling")
    page.get_by_role("list", name="Sections found").get_by_role("button").first.click()
    expect(page.get_by_role("heading", name="Disabling")).to_be_in_viewport()
    page.get_by_role("link", name="tutorial").first.click()
    expect(page.get_by_label("Page", exact=True)).to_have_value("tutorial")
    visitor.check_accessible()


def test_a_rule_that_never_ends_costs_an_error(visitor):
    page, _, _ = opened(visitor, RULES.replace("  expect", "  while true { fox.xp = 3 }\n  expect"))
    expect(page.get_by_role("list", name="Problems")).to_contain_text("limit of 1,000,000", timeout=120_000)
    expect(page.get_by_role("button", name="Up front fails")).to_be_visible()


def test_unsaved_text_outlives_the_server_and_the_page(visitor):
    page, editor, verdict = opened(visitor)
    visitor.server.kill()
    expect(page.get_by_text("The server is away")).to_be_visible()
    editor.press("Control+End")
    page.keyboard.type("# one\n")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    visitor.server.start()
    saved(page)
    expect(verdict).to_contain_text("No mistakes")
    assert visitor.read("mine.rules") == RULES + "# one\n"

    visitor.server.kill()
    page.keyboard.type("# two\n")
    page.goto("about:blank")
    visitor.server.start()
    visitor.open("start").get_by_role("link", name="Rules", exact=True).click()
    expect(editor).to_contain_text("# two")
    saved(page)
    assert visitor.read("mine.rules") == RULES + "# one\n# two\n"

    editor.press("Control+End")
    page.keyboard.type("#")
    page.reload()
    saved(page)
    assert visitor.read("mine.rules") == RULES + "# one\n# two\n#"


def test_a_file_changed_outside_is_reloaded_or_asked_about(visitor):
    page, editor, verdict = opened(visitor)
    visitor.write("mine.rules", RULES + "# outside\n")
    expect(editor).to_contain_text("# outside")
    visitor.write("mine.csv", CARDS.replace(",3,", ",three hundred?,"))
    expect(verdict).to_contain_text("1 mistake")

    def clash(theirs):
        visitor.server.kill()
        editor.press("Control+End")
        page.keyboard.type("# mine")
        visitor.write("mine.rules", theirs)
        visitor.server.start()
        expect(page.get_by_text("Another program changed this file")).to_be_visible()
        assert visitor.read("mine.rules") == theirs

    clash(RULES + "# theirs\n")
    page.reload()
    page.get_by_role("button", name="Keep my text").click()
    saved(page)
    assert visitor.read("mine.rules") == RULES + "# outside\n# mine"
    clash(RULES)
    page.get_by_role("button", name="Take theirs").click()
    expect(editor).not_to_contain_text("# mine")

    (visitor.folder / "mine.rules").unlink()
    page.get_by_role("button", name="Write it again").click()
    expect(page.get_by_role("switch", name="In play")).to_be_visible()
    saved(page)
    assert visitor.read("mine.rules") == RULES
