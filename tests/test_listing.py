"""A listing that is brought up to date equals one that is made afresh."""

import os
import random
import shutil
import time

import pytest

from ascend_lint.project import cache
from ascend_lint.project.listing import Listing, updated


def change_at_random(chance, root):
    folders = [root, *sorted(each for each in root.rglob("*") if each.is_dir() and not each.is_symlink())]
    folder, other = chance.choice(folders), chance.choice(folders) / chance.choice("abc")
    is_free = not os.path.lexists(other)
    match chance.randrange(8):
        case 0 | 1 | 2 if is_free:
            (other / "inner").mkdir(parents=True)
            (other / "inner/first.h").touch()
        case 3 | 4:
            file = folder / chance.choice(["x.h", "y.cpp", ".gitignore", "notes.txt"])
            file.unlink() if file.exists() else file.touch()
        case 5 if folder != root:
            shutil.rmtree(folder)
        case 6 | 7 if is_free and folder not in other.parents:
            folder.rename(other)
            if chance.random() < 0.5:
                folder.symlink_to(other)


@pytest.mark.parametrize("seed", range(3))
def test_random_changes(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "SETTLING_NANOSECONDS", 10_000_000)
    chance, listing, sizes = random.Random(seed), Listing(), set()
    for step in range(40):
        change_at_random(chance, tmp_path)
        time.sleep(0.015)
        listing = updated(listing, str(tmp_path))
        walked = [os.path.join(folder, name) for folder, _, names in os.walk(tmp_path) for name in names]
        assert listing.files == sorted(each for each in walked if each.endswith((".h", ".cpp"))), step
        assert listing.ignore_files == sorted(each for each in walked if each.endswith(".gitignore")), step
        assert not listing.unreadable
        sizes.add(len(listing.files))
    assert len(sizes) > 3
