"""The public functions. They read their arguments, pick an algorithm, and wrap its answer."""
