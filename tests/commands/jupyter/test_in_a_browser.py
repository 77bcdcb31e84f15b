"""A learner's way through lesson 08 in real JupyterLab, with a reload and a lost kernel."""

import pytest
from helpers import eventually
from jupyterlab_driver import CHROMIUM, jupyterlab
from playwright.sync_api import expect

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="this test needs `chromium` on the PATH")


def test_work_outlasts_the_page_and_a_lost_kernel_says_so(tmp_path):
    with jupyterlab(tmp_path) as server:
        notebook = server.open("08_permissions.ipynb")
        page = notebook.page
        page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        assert not page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty")
        expect(page.locator(".jp-OutputArea-output")).to_have_count(0)

        notebook.run("rental_demo.start()")
        eventually(lambda: notebook.value("'lab' in dir()") == "True")
        page.reload()
        notebook.connect()
        assert notebook.value("'lab' in dir()") == "True"

        notebook.run("await playground()")
        allowed = page.get_by_label("allowed_tools", exact=True)
        outcome = page.locator(".jp-OutputArea .widget-vbox").first
        expect(outcome).to_contain_text("denied")
        allowed.select_option(index=1)
        expect(outcome).to_contain_text("07:00 to 21:00")

        server.stop_kernels()
        notebook.wait_for_no_kernel()
        allowed.select_option(index=0)
        expect(outcome).to_contain_text("run the cells above")
        expect(outcome).not_to_contain_text("07:00")

        notebook.run("await playground()")
        expect(page.get_by_text("Run the cells above first")).to_be_visible()
