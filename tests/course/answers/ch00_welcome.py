"""Answers that learners might give to the welcome's practice exercise."""

WRONG = {
    "midpoint": [
        lambda a, b: (b - a) / 2,
        lambda a, b: a + b / 2,
        lambda a, b: ((a.x + b.x) // 2, (a.y + b.y) // 2),
    ],
}

RIGHT = {"midpoint": [lambda a, b: ((a.x + b.x) / 2, (a.y + b.y) / 2)]}
