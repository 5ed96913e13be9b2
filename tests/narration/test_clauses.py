import pytest

from oracle.narration.clauses import ended


@pytest.mark.parametrize(
    "rest", [", and as you finish, you see", " and when you stop, the", ", but then it", " as you go"]
)
def test_a_sentence_is_cut_where_it_turns_with_no_clause_left_hanging(rest):
    starter = "Your words hang in the air like"
    assert ended(f"{starter} a banner{rest}", starter) == f"{starter} a banner."
