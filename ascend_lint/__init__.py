"""A static linter for Huawei Ascend C kernels."""

__version__ = "0.1.0"

GC_THRESHOLDS = (4_000_000, 50, 20)
"""Most of what a run makes stays, so the collector seldom need look."""
