"""The take-home module, which is generated from the lessons and a learner's answers."""
