"""What review() says about tool definitions."""

import anthropic
import pytest
from helpers import DICE, throw_dice

from rental_demo import review
from rental_demo.rental.old import old_tools
from rental_demo.scoring.reviewing import ADVICE


def test_review_tells_the_old_set_from_the_lean(lab, fleet, tools):
    findings = review(old_tools(fleet, lab.quote_url)).findings
    assert {finding.kind for finding in findings} == set(ADVICE)
    twins = {finding.tool for finding in findings if finding.kind == "near twins"}
    assert {"tim_xe_trong", "tra_xe_chi_nhanh"} <= twins and "xem_chi_nhanh" not in twins
    assert review(tools).findings == []


def test_review_takes_any_kind_of_tool():
    @anthropic.beta_tool
    def flip(count: int) -> str:
        """Flip."""

    assert review([throw_dice]).findings == review([DICE]).findings
    assert review([flip]).findings[0].tool == "flip"
    with pytest.raises(TypeError, match="list of tools"):
        review(DICE)
