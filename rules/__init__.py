"""The rules, the chips and the SDK's calls, as data."""
