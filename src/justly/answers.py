"""A function's recent answers as a mapping, which the kernel can read without making a call."""

from collections.abc import Callable, Sized
from typing import TypeVar

Question = TypeVar("Question", bound=Sized)
Answer = TypeVar("Answer")

# Only so many short questions are remembered, which bounds the memory.
_MOST = 1 << 16
_LONGEST = 100


class Answers(dict[Question, Answer]):
    """Looking up a question that is not yet here asks the function."""

    def __init__(self, ask: Callable[[Question], Answer]) -> None:
        self._ask = ask

    def __missing__(self, question: Question) -> Answer:
        answer = self._ask(question)
        if len(self) >= _MOST:
            self.clear()
        if len(question) <= _LONGEST:
            self[question] = answer
        return answer
