import numpy as np


def batches_of(student, check, labels, count, seed):
    """Call the student's function, and return its batches once they split the rows."""
    result = student.stratified_batches(labels.copy(), count, seed)
    is_list = isinstance(result, list | tuple) or (isinstance(result, np.ndarray) and result.ndim)
    check.that(is_list, "Return a list of batches.")
    check.that(len(result) == count, f"With count = {count}, you returned {len(result)} batches.")
    batches = []
    for batch in result:
        check.that(
            isinstance(batch, list | tuple) or (isinstance(batch, np.ndarray) and batch.ndim),
            "Each batch must be a list or array of row indices.",
        )
        batches.append(check.array(batch, (len(batch),), "A batch"))
    rows = np.sort(np.concatenate(batches))
    check.that(
        len(rows) == len(labels),
        f"There are {len(labels)} rows, but your {count} batches hold {len(rows)} in all. "
        "What happens when a class does not divide evenly?",
    )
    check.that(
        np.array_equal(rows, np.arange(len(labels))),
        f"Together the batches must hold each index from 0 to {len(labels) - 1} once. "
        "Return positions in `labels`, not labels or positions within a class.",
    )
    return [batch.astype(int) for batch in batches]


def check_stratified_batches(student, check):
    cases = [([12, 4], 4), ([17, 6], 4), ([9, 5, 7], 3), ([20, 2], 5), ([4, 3], 1), ([80, 40], 8)]
    for seed, (class_sizes, count) in enumerate(cases):
        labels = check.rng.permutation(np.repeat(np.arange(len(class_sizes)), class_sizes))
        batches = batches_of(student, check, labels, count, seed)
        for label in range(len(class_sizes)):
            shares = [int(np.sum(labels[batch] == label)) for batch in batches]
            check.that(
                max(shares) - min(shares) <= 1,
                f"The rows of class {label} were shared out as {shares}. "
                "Those numbers must differ by at most 1.",
            )

    # Two fair shuffles group these 120 rows alike with a probability below 1e-80.
    labels = np.repeat([0, 1], [80, 40])
    first, again, other = (
        {frozenset(batch.tolist()) for batch in batches_of(student, check, labels, 8, seed)}
        for seed in (1, 1, 2)
    )
    check.that(first == again, "One seed gave two different results. Draw only from that seed.")
    check.that(
        first != other,
        "Two seeds put the same rows together. Shuffle the rows before you share them out.",
    )
