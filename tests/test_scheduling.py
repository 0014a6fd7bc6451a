from ascend_lint.engine.jobs import Job
from ascend_lint.engine.scheduling import batches, is_worth_sharing
from ascend_lint.project.platforms import Target


def jobs(*weights):
    """Two passes over each file."""
    return {
        Job(f"{index}.cpp", Target(("a2",), ""), frozenset([kind])): weight
        for index, weight in enumerate(weights)
        for kind in ("flag-set", "copy")
    }


def test_the_heaviest_file_goes_first_and_the_light_ones_keep_their_order():
    found = batches(jobs(10, 500_000, 10, 10, 900_000))
    assert [[each.path[0] for each in batch] for batch in found] == [
        list(each) for each in ("44", "11", "0022", "33")
    ]


def test_the_passes_over_one_file_are_shared_out_only_if_it_is_heavy():
    assert not is_worth_sharing(jobs(10))
    assert is_worth_sharing(jobs(500_000))
    assert list(map(len, batches(jobs(500_000)))) == [1, 1]
