"""Our op graphs against the collectives that XLA compiled for MaxText. See docs/oracle.md."""
import statistics

import pytest

from compiled_steps import records, simulate, traffic_error

SEEN = records("steps-seen")
KEPT_BACK = records("steps-kept-back")

# Small exchanges around routers and tiles make up what is left.
TOLERANCE = 0.03
# The steps of "What differs", each with a bound just over its error.
DIFFERING = {"accumulation": 0.27, "pipeline": 1.3, "pipeline-repeats": 0.25, "gemma2-tied": 0.1,
             "fsdp-transpose": 0.85, "mixtral-fsdp-transpose": 1.25, "mixtral-capacity": 0.65}


def error_of(record):
    result = simulate(record)
    assert " ".join(result["maxtext_flags"]) == record["flags"], "run scripts/oracle steps"
    return traffic_error(record, result)


@pytest.mark.parametrize("name", SEEN)
def test_a_step_moves_the_bytes_that_xla_compiled(name):
    assert error_of(SEEN[name]) < DIFFERING.get(name, TOLERANCE)


def test_the_steps_kept_back_agree_in_the_median():
    assert statistics.median(map(error_of, KEPT_BACK.values())) < 0.1
