"""Building and running programs: the language toolchains and the sandbox."""
