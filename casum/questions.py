"""What counts as a question. It is checked before anything heavy is loaded."""

from casum.errors import InputError

LONGEST = 500  # characters


def checked_question(question: object) -> str:
    if not isinstance(question, str) or not any(map(str.isalnum, question)):
        raise InputError("The question is empty. Ask something, such as: How many were hurt?")
    if len(plain := " ".join(question.split())) > LONGEST:
        raise InputError(
            f"The question has {len(plain):,} characters, and the limit is {LONGEST}. Ask one "
            "thing at a time."
        )
    return plain.encode(errors="replace").decode()
