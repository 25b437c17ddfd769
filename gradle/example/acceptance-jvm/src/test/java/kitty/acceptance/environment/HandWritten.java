package kitty.acceptance.environment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** All that a builder writes itself: what a person would, since the CLI has no command for it. */
enum HandWritten {
    SPECIFICATION("kitty-specs/{mission}/spec.md", """
            # Specification

            ## Functional Requirements

            | ID | Title | Description | Priority | Status |
            |----|-------|-------------|----------|--------|
            | FR-001 | First part | A shopper can use the first part. | High | Open |
            | FR-002 | Second part | A shopper can use the second part. | High | Open |
            """),
    PLAN("kitty-specs/{mission}/plan.md", """
            # Plan

            ## Technical Context

            **Language/Version**: Plain text, UTF-8
            **Primary Dependencies**: None beyond git
            **Testing**: Read by a reviewer
            """),
    TASKS("kitty-specs/{mission}/tasks.md", """
            # Tasks

            ## WP01: First part

            **Dependencies**: None
            **Requirement Refs**: FR-001

            - [ ] T001 Write the first part

            ## WP02: Second part

            **Dependencies**: WP01
            **Requirement Refs**: FR-002

            - [ ] T002 Write the second part
            """),
    WORK_PACKAGE("kitty-specs/{mission}/tasks/{wp}-part.md", """
            ---
            work_package_id: {wp}
            title: Part {wp}
            dependencies: [{dependency}]
            requirement_refs: [{requirement}]
            subtasks: [{subtask}]
            execution_mode: code_change
            owned_files: ["src/{wp}/**"]
            authoritative_surface: src/{wp}/
            ---

            # Part {wp}
            """),
    CODE("src/{wp}/part.txt", "This is {version} of {wp}.\n"),
    FEEDBACK("feedback-{wp}.md", "The part does not say what it costs.\n");

    private final String path;
    private final String text;

    HandWritten(String path, String text) {
        this.path = path;
        this.text = text;
    }

    /** Writes the document below a folder, and returns its file. The blanks are names and values, in turn. */
    Path writeIn(Path folder, String... blanks) {
        Path file = folder.resolve(fill(path, blanks));
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, fill(text, blanks));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String fill(String form, String[] blanks) {
        String filled = form;
        for (int i = 0; i < blanks.length; i += 2) {
            filled = filled.replace("{" + blanks[i] + "}", blanks[i + 1]);
        }
        return filled;
    }
}
