import os


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser test spends much of its time waiting."""
    return (os.cpu_count() or 1) + 1
