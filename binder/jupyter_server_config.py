"""What Binder needs beyond the settings of `rental-demo lab`."""

c = get_config()  # noqa: F821
c.Kernels.budget_mb = 1000  # Binder may allow more, but it promises only this
c.LabApp.default_url = "/lab/tree/notebooks/00_start_here.ipynb"
c.ServerApp.jpserver_extensions = {"vietnamese_link": True}
