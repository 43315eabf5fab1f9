import pytest

from nightdeck.sim.statistics import Measure, Share


@pytest.mark.parametrize(
    ("count", "runs", "low", "high"),
    # Newcombe, "Two-sided confidence intervals for the single proportion" (1998), method 3.
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_a_share_has_wilsons_interval(count, runs, low, high):
    share = Share.of(count, runs)
    assert (share.low, share.high) == pytest.approx((low, high), abs=5e-5)


def test_a_mean_has_students_interval():
    # 1 to 10: the standard error is sqrt(55/6 / 10) = 0.9574, and t for 9 degrees is 2.262.
    measure = Measure.of(dict.fromkeys(range(10, 0, -1), 1))
    assert (measure.low, measure.mean, measure.high) == pytest.approx(
        (3.334, 5.5, 7.666), abs=0.005
    )
    assert (measure.least, measure.median, measure.p90, measure.most) == (1, 5, 9, 10)


@pytest.mark.parametrize(
    ("runs", "t"), [(2, 12.706), (3, 4.303), (4, 3.182), (5, 2.776), (6, 2.571), (31, 2.042)]
)
def test_a_few_plays_get_as_wide_an_interval_as_the_printed_table(runs, t):
    # One play of `runs` and the rest of 0 have a mean of 1, and a standard error of 1.
    assert Measure.of({0: runs - 1, runs: 1}).high == pytest.approx(1 + t, abs=0.005)
