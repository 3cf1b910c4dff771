from clipferry.domain.value import Value


class Pair(Value):
    left: int = 0
    right: int = 0


def test_values_share_their_given_fields_and_a_copy_leaves_them_alone():
    one, other = Pair(left=1), Pair(left=2)
    copied = one.model_copy(update={"right": 3})

    assert one.model_fields_set is other.model_fields_set
    assert one.model_fields_set == {"left"}
    assert copied.model_fields_set is Pair(left=0, right=0).model_fields_set
    assert copied == Pair(left=1, right=3)
