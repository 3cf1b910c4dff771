import gc
import weakref


class Answer:
    pass


def test_an_answer_is_freed_without_a_garbage_collection(newcomer):
    seen = []
    gc.disable()
    try:
        newcomer.session.compute(Answer, lambda answer: seen.append(weakref.ref(answer)))
        newcomer.until(lambda: seen and seen[0]() is None)
    finally:
        gc.enable()
    assert [each() for each in seen] == [None]
