# A Gradle between the oldest and the pinned one.
find_gradle-8.11.1() { installed_gradle 8.11.1 f397b287023acdba1e9f6fc5ea72d22dd63669d59ed4a289a29b1a76eee151c6; }
