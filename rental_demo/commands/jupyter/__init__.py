"""What the course adds to Jupyter: settings, and parts for its server and its kernels."""
