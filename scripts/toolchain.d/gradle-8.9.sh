# The oldest Gradle that the plugin supports.
find_gradle-8.9() { installed_gradle 8.9 d725d707bfabd4dfdc958c624003b3c80accc03f7037b5122c4b1d0ef15cecab; }
