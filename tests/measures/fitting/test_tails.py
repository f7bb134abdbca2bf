import numpy as np
import powerlaw
import pytest
from scipy import stats

from collabplex.measures.fitting.likelihood import Sample, fit_lognormal
from collabplex.measures.fitting.tails import FORMS, Tail, judge_tail, tail_start

DRAWS = {
    "power_law": lambda rng, n: rng.zipf(2.3, n),
    "exponential": lambda rng, n: rng.geometric(0.15, n),
    "lognormal": lambda rng, n: np.round(rng.lognormal(2, 0.8, n)).astype(int),
}
HOLDS = ("favoured", "plausible")


def from_its_own_start(form, values):
    return judge_tail(form, Sample.of(values, tail_start(values, form)))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("truth", FORMS)
def test_fits_and_ratios_agree_with_the_package_powerlaw(truth):
    values = DRAWS[truth](np.random.default_rng(0), 5000)
    theirs = powerlaw.Fit(values, xmin=4, discrete=True, estimate_discrete=False, verbose=0)
    ours = {form: judge_tail(form, Sample.of(values, 4)) for form in FORMS}
    assert ours["power_law"]["gamma"] == pytest.approx(theirs.power_law.alpha, abs=1e-3)
    assert ours["exponential"]["scale"] == pytest.approx(1 / theirs.exponential.Lambda, rel=1e-3)
    pairs = [("power_law", "exponential")]
    # On a power law, a lognormal's likelihood has no peak for two optimisers to agree on.
    if truth != "power_law":
        found = ours["lognormal"]["mu"], ours["lognormal"]["sigma"]
        assert found == pytest.approx((theirs.lognormal.mu, theirs.lognormal.sigma), abs=1e-3)
        pairs += [("power_law", "lognormal"), ("lognormal", "exponential")]
    for form, rival in pairs:
        expected = theirs.distribution_compare(form, rival, normalized_ratio=True)
        found = ours[form][f"ratio_{rival}"], ours[form][f"p_{rival}"]
        assert found == pytest.approx(expected, abs=0.01)


def test_the_distance_counts_the_numbers_between_observed_values():
    values = np.repeat([1, 2, 30], [60, 20, 40])
    tail = Tail.fit("power_law", Sample.of(values, 1))
    k = np.arange(1, 31)
    gaps = stats.ecdf(values).cdf.evaluate(k) - stats.zipf.cdf(k, *tail.parameters)
    assert tail.ks_distance() == pytest.approx(np.abs(gaps).max())

    # Here the widest gap follows an observed value, and precedes none.
    values = np.repeat([1, 2, 3, 40], [50, 30, 20, 1])
    tail = Tail.fit("power_law", Sample.of(values, 1))
    k = np.arange(1, 41)
    gaps = np.abs(stats.ecdf(values).cdf.evaluate(k) - stats.zipf.cdf(k, *tail.parameters))
    assert tail.ks_distance() == pytest.approx(gaps.max())


@pytest.mark.parametrize("k_max", [None, 15])
def test_a_planted_lognormal_comes_back(k_max):
    values = DRAWS["lognormal"](np.random.default_rng(0), 50_000)
    assert fit_lognormal(Sample.of(values, 3, k_max)) == pytest.approx((2, 0.8), abs=0.05)


def test_each_form_finds_a_start_of_its_own():
    values = DRAWS["exponential"](np.random.default_rng(0), 20_000)
    assert tail_start(values, "exponential") < tail_start(values, "power_law")


@pytest.mark.parametrize("truth", FORMS)
def test_the_true_form_is_seldom_rejected_and_no_other_is_favoured(truth):
    verdicts = {form: [] for form in FORMS}
    for seed in range(20):
        values = DRAWS[truth](np.random.default_rng(seed), 5000)
        for form in FORMS:
            verdicts[form].append(from_its_own_start(form, values)["verdict"])
    # At a level of 5%, four or more of 20 have a chance of under 2%.
    assert sum(verdict not in HOLDS for verdict in verdicts.pop(truth)) <= 3
    assert not any("favoured" in others for others in verdicts.values())
    assert not set(HOLDS) & set(verdicts.get("power_law", []))


@pytest.mark.parametrize("form", FORMS)
def test_a_tail_does_not_start_just_below_a_cut(form):
    values = np.random.default_rng(0).poisson(5, 100_000)
    assert tail_start(values[values <= 12], form, k_max=12) <= 6


def test_no_form_holds_on_values_in_two_flat_blocks():
    rng = np.random.default_rng(0)
    values = np.concatenate([rng.integers(1, 10, 5000), rng.integers(60, 120, 3000)])
    assert {from_its_own_start(form, values)["verdict"] for form in FORMS} == {"rejected"}


def test_one_outlier_does_not_make_a_steep_decay_a_power_law():
    values = np.append(np.random.default_rng(0).zipf(5, 3000), 3000)
    assert judge_tail("power_law", Sample.of(values, 1))["verdict"] == "too_short"


@pytest.mark.parametrize("values", [[1, 2, 3], [2] * 100, [0] * 100])
def test_too_few_values_are_not_tested(values):
    assert {from_its_own_start(form, np.array(values))["verdict"] for form in FORMS} == {"untested"}
