"""The page, in Chromium, against a real server."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WRONG = "😀 I recieved the the letter. It was beautifull."
FOUND = ["recieved", "the the", "beautifull"]
PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}


def check(page, text=WRONG, found=FOUND):
    page.fill("#text", text)
    page.get_by_role("button", name="Check", exact=True).click()
    expect_underlines(page, found)


def expect_underlines(page, found):
    expect(page.locator("mark")).to_have_text(found)


def expect_text(page, text):
    expect(page.locator("#text")).to_have_value(text)


def centre(page, word):
    box = page.locator("mark", has_text=word).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def choose(page, word, action):
    page.mouse.move(*centre(page, word))
    expect(page.locator("mark.active")).to_have_text(word)
    page.locator("#card").get_by_role("button", name=action).first.click()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_check_hover_apply_and_undo(page):
    check(page)
    page.mouse.move(*centre(page, "recieved"))
    expect(page.get_by_role("dialog", name="spelling")).to_contain_text("misspelt")
    choose(page, "recieved", "Change to received")
    fixed = WRONG.replace("recieved", "received")
    expect_text(page, fixed)
    page.locator("#text").press("Control+End")
    page.keyboard.insert_text(" It is intresting.")
    expect_underlines(page, [*FOUND[1:], "intresting"])
    press(page, "Control+z")
    expect_text(page, fixed)
    page.get_by_role("button", name="Undo").click()
    expect_text(page, WRONG)
    expect_underlines(page, FOUND)
    press(page, "Control+Shift+z")
    expect_text(page, fixed)


def test_accept_sure_fixes_see_the_changes_and_undo_them_at_once(page, checker):
    sure = [finding for finding in checker.check(WRONG) if finding.certain]
    assert len(sure) > 1
    check(page)
    page.get_by_role("button", name=f"Accept {len(sure)} sure fixes").click()
    page.get_by_role("button", name=f"See {len(sure)} changes").click()
    expect(page.locator("del")).to_have_text([WRONG[finding.start : finding.end] for finding in sure])
    expect(page.locator("ins")).to_have_text([finding.replacements[0] for finding in sure])
    press(page, "Escape", "Control+z")
    expect_text(page, WRONG)
    expect(page.locator("#show-changes")).to_be_hidden()


def test_keyboard_only(page):
    page.keyboard.insert_text(WRONG)
    press(page, "Control+Enter")
    expect_underlines(page, FOUND)
    press(page, "Control+Home", "F8", "F8", "Enter")
    expect_text(page, WRONG.replace("the the", "the"))
    expect(page.locator("#text")).to_be_focused()
    for _ in range(10):
        if not page.locator(".finding:focus").count():
            press(page, "Tab")
    expect(page.locator("#card")).to_contain_text("recieved")
    press(page, "ArrowDown", "Enter", "Escape")
    expect(page.locator(".finding:focus")).to_contain_text("beautifull")
    press(page, "Enter", "Enter")
    expect_text(page, "😀 I recieved the letter. It was beautiful.")
    expect(page.locator(".finding:focus")).to_contain_text("recieved")


def test_filters_and_pickers(page):
    check(page, "I recieved the the <kbd>recieved</kbd> colour.", ["recieved", "the the", "recieved"])
    page.get_by_label("Format").select_option("HTML")
    page.get_by_label("Dialect").select_option("American")
    expect_underlines(page, ["recieved", "the the", "colour"])
    page.get_by_role("button", name="Spelling 2").click()
    expect_underlines(page, ["recieved", "colour"])
    expect(page.locator(".finding")).to_have_count(2)


def test_draft_dictionary_and_ignored_findings_survive_a_reload_until_cleared(page):
    check(page)
    choose(page, "recieved", "Add to my dictionary")
    choose(page, "the the", "Ignore")
    page.locator("#text").press("Control+Home")
    page.keyboard.insert_text("Hello. ")
    page.reload()
    expect_text(page, f"Hello. {WRONG}")
    expect_underlines(page, ["beautifull"])
    page.get_by_role("button", name="Dictionary and settings").click()
    expect(page.get_by_label("My dictionary", exact=True)).to_have_value("recieved")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear everything").click()
    page.reload()
    expect_text(page, "")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_each_tab_keeps_its_own_draft(page):
    other = page.context.new_page()
    other.goto(page.url)
    page.fill("#text", "The first draft.")
    other.fill("#text", "The second draft.")
    for tab, text in [(page, "The first draft."), (other, "The second draft.")] * 2:
        tab.reload()
        expect_text(tab, text)


def test_a_stale_reply_changes_nothing(page):
    held = []
    page.route("**/api/check", lambda route: held.append(route), times=1)
    page.fill("#text", WRONG)
    with page.expect_request("**/api/check"):
        press(page, "Control+Enter")
    page.fill("#text", newer := "Here is a longer and more intresting sentence than before.")
    expect_underlines(page, ["intresting"])
    held[0].fulfill(response=held[0].fetch())
    page.evaluate("fetch('health').then(reply => reply.text())")  # By its end, the page has had the reply.
    expect_underlines(page, ["intresting"])
    expect_text(page, newer)


@pytest.mark.parametrize(
    ("fail", "cause"),
    [
        (lambda route: route.fulfill(status=500, json={"error": "<i>it broke</i>"}), "<i>it broke</i>"),
        (lambda route: route.fulfill(status=502, body="<html>"), "status 502"),
        (lambda route: route.fulfill(body='{"findings": [], "checked": 1, "total": 2}\n'), "broke off"),
        (lambda route: route.abort(), "cannot be reached"),
    ],
)
def test_a_server_error_is_told_and_costs_no_text(page, fail, cause):
    page.route("**/api/check", fail, times=1)
    check(page, found=[])
    expect(page.get_by_role("alert")).to_contain_text(cause)
    expect(page.locator("#blank")).to_have_text("The text has not been checked.")
    expect_text(page, WRONG)
    press(page, "Control+Enter")
    expect_underlines(page, FOUND)
    expect(page.locator("#notice")).to_be_empty()


def test_the_page_waits_for_the_model(page):
    loading = {"status": "loading", "detail": "Downloading the model", "progress": 0.5}
    page.route("**/health", lambda route: route.fulfill(status=503, json=loading))
    page.route("**/api/check", lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}), times=1)
    page.reload()
    expect(page.locator("#status")).to_have_text("Downloading the model…")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    page.unroute("**/health")
    check(page)
    expect(page.locator("#status")).to_be_empty()


def test_pasted_html_and_script_stay_text(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    text = '<img src=x onerror="document.title=1">\n\nI recieved <script>f()</script> &amp; more.'
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    press(page, "Control+v", "Control+Enter")
    choose(page, "recieved", "Change to received")
    page.get_by_role("button", name="Copy").click()
    page.locator("#show-changes").click()
    expect(page.locator("#change-list")).to_contain_text("<script>")
    assert page.evaluate("navigator.clipboard.readText()") == text.replace("recieved", "received")
    expect(page.locator(":is(main, dialog) :is(img, script)")).to_have_count(0)
    assert page.title().startswith("Corrigo")


def test_an_input_method_is_left_alone_and_undone_as_one(page):
    page.fill("#text", "I recieved it. ")
    press(page, "Control+Enter")
    session = page.context.new_cdp_session(page)
    for draft in ("に", "にほ", "にほん"):
        session.send("Input.imeSetComposition", {"text": draft, "selectionStart": 1, "selectionEnd": 1})
    expect_underlines(page, ["recieved"])  # The reply arrives in the middle of the word.
    session.send("Input.insertText", {"text": "日本"})
    expect_text(page, "I recieved it. 日本")
    press(page, "Control+z")
    expect_text(page, "I recieved it. ")


def test_a_file_comes_back_with_its_name_bom_and_line_ends(page):
    def upload(name, content):
        page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})

    content = "\ufeff# Café 😀\r\n\r\nI recieved `recieved` today.\r\n"
    upload("notes.md", content.encode())
    expect_underlines(page, ["recieved"])
    choose(page, "recieved", "Change to received")
    upload("old.txt", "café".encode("latin-1"))
    expect(page.get_by_role("alert")).to_contain_text("old.txt could not be opened")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "notes.md"
    assert download.value.path().read_bytes() == content.replace("recieved", "received", 1).encode()


def test_tab_accepts_a_completion_and_escape_dismisses_it(page):
    start, suggestion = "Please contact us for further infor", page.locator("#suggestion")
    asked = {"text": start, "offset": len(start)}
    for _ in range(600):  # The first request starts the model loading.
        if page.request.post(f"{page.url}api/complete", data=asked).ok:
            break
        page.wait_for_timeout(500)
    page.fill("#text", f"😀 {start}")
    expect(suggestion).to_contain_text("information")
    press(page, "Tab")
    expect_text(page, f"😀 {start}mation")
    press(page, "Control+z", "m")
    expect(suggestion).to_be_visible()
    press(page, "Escape")
    expect(suggestion).to_be_hidden()
    press(page, "Tab")
    expect(page.locator("#check")).to_be_focused()
    expect_text(page, f"😀 {start}m")


def test_on_a_phone_a_tap_opens_the_card_and_underlines_lie_under_their_words(open_page):
    page = open_page(**PHONE)
    text = "This line has 😀 and a tab\tin it, and is long enough to wrap.\n\n" * 30 + "I recieved it."
    check(page, text, ["recieved"])
    page.locator("mark").evaluate("mark => mark.scrollIntoView({block: 'center'})")
    page.touchscreen.tap(*centre(page, "recieved"))
    expect(page.locator("#card")).to_be_in_viewport(ratio=1)
    assert page.locator("#text").evaluate("area => area.value.length - area.selectionStart") in range(4, 13)
    page.get_by_role("button", name="Change to received").tap()
    expect_text(page, text.replace("recieved", "received"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.parametrize("options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_axe_finds_no_violation(open_page, options):
    def violations():
        found = Axe().run(page).response["violations"]
        return json.dumps({each["id"]: [node["html"] for node in each["nodes"]] for each in found})

    page = open_page(**options)
    assert violations() == "{}"
    page.get_by_role("button", name="Try an example").click()
    page.locator("#accept-certain").click()
    page.locator(".finding").first.click()
    assert violations() == "{}"
    for dialog in ("changes", "settings", "help"):
        page.locator(f"[data-opens={dialog}]").click()
        assert violations() == "{}"
        press(page, "Escape")
