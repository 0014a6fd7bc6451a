"""A static linter for Huawei Ascend C kernels."""

__version__ = "0.1.0"
