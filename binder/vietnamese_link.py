"""A server extension for `?urlpath=vi`. No address of JupyterLab's own can choose its language."""

from pathlib import Path

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_path_join
from jupyterlab.commands import get_user_settings_dir
from tornado.web import authenticated

SETTING = "@jupyterlab/translation-extension/plugin.jupyterlab-settings"


class Vietnamese(JupyterHandler):
    @authenticated
    def get(self):
        setting = Path(get_user_settings_dir(), SETTING)
        setting.parent.mkdir(parents=True, exist_ok=True)
        setting.write_text('{"locale": "vi_VN"}', encoding="utf-8")
        self.redirect(url_path_join(self.base_url, "lab/tree/notebooks/vi/00_start_here.ipynb"))


def _load_jupyter_server_extension(server):
    server.web_app.add_handlers(".*$", [(url_path_join(server.base_url, "vi"), Vietnamese)])
