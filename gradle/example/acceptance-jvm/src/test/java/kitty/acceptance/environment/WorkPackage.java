package kitty.acceptance.environment;

/** The two work packages of every mission that the builders plan. The second depends on the first. */
public enum WorkPackage {
    WP01("", "FR-001", "T001", "lane-a"),
    WP02("WP01", "FR-002", "T002", "lane-b");

    final String dependency;
    final String requirement;
    final String subtask;
    /** The end of its worktree's name. */
    final String worktree;

    WorkPackage(String dependency, String requirement, String subtask, String worktree) {
        this.dependency = dependency;
        this.requirement = requirement;
        this.subtask = subtask;
        this.worktree = worktree;
    }
}
