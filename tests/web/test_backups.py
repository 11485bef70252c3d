"""A backup that is taken on the page."""

from playwright.sync_api import expect

from tests.web.windows import PHONE


def test_a_backup_of_a_damaged_log_is_saved_with_a_warning(crew, window_of, sqlite_store):
    gm = window_of(crew, size=PHONE)
    gm.go("Books", "Audit")
    with gm.page.expect_download():
        gm.tap("Download: Backup")
    gm.sees("are in order")
    expect(gm.notice).not_to_contain_text("may not restore")

    sqlite_store._run("UPDATE entries SET private = private || ' ' WHERE seq = 2")  # No device can see this part.
    with gm.page.expect_download() as download:
        gm.tap("Download: Backup")
    expect(gm.notice).to_contain_text("This backup may not restore, so keep your earlier ones. Entry 2")
    assert download.value.path().read_bytes() == crew.fetch("/export", format="backup").content
