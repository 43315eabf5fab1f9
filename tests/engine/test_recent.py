from nightdeck.engine.recent import Recent


def test_a_result_is_kept_by_the_content_of_its_arguments_until_newer_ones_push_it_out():
    recent, numbers = Recent(2), [2, 1]
    first = recent(sorted, numbers)
    assert recent(sorted, [2, 1]) is first
    numbers.append(0)
    assert recent(sorted, numbers) == [0, 1, 2]
    assert recent(list, [2, 1]) == [2, 1]
    assert recent(sorted, [2, 1]) is not first


def test_only_the_part_that_is_named_tells_two_calls_apart():
    recent = Recent(2)
    assert recent(len, "abc", of="a") == recent(len, "abcdef", of="a") == 3
