# The library that `doctor run` preloads.
