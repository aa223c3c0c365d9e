"""Sorts the tests into the tiers of scripts/test by the names of their files, and orders them."""

import os

import pytest

FAST = (
    "test_corpus",
    "test_edit",
    "test_field_names",
    "test_knowledge",
    "test_manual",
    "test_layers",
    "test_kept_reports",
    "test_fake_log_",
    "test_fake_show",
)
TIERS = {
    "fast": FAST,
    "sanitized": ("test_fake_", "test_run_failures", "test_corpus", "test_knowledge", "test_kept_"),
    # A sanitizer has its own signal handlers and stacks, so it changes how a crash is captured.
    "both_builds": ("test_fake_stacks", "test_run_failures"),
}
# These start first, so that no core idles while the last test ends.
LONGEST = (
    "test_windows_",
    "test_real_",
    "test_toolchain",
    "test_hardship",
    "test_fake_compiling",
    "test_fake_faults",
    "test_fake_memory",
    "test_validation",
)


# pytest's own hook selects by the marks, and xdist's reads the groups.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not os.environ.get("DOCTOR_TEST_ALL"):
        config.hook.pytest_deselected(items=[item for item in items if "slow" in item.keywords])
        items[:] = [item for item in items if "slow" not in item.keywords]
    for item in items:
        for tier, beginnings in TIERS.items():
            if item.path.name.startswith(beginnings):
                item.add_marker(tier)
        # Each worker that ran one would have to install Windows.
        if "wine_prefix" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("wine"))
    items.sort(key=lambda item: [not item.path.name.startswith(name) for name in LONGEST])
