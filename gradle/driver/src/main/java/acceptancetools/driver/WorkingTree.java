package acceptancetools.driver;

import java.util.List;

/**
 * What a command changed in the work folder, apart from git's own files: sorted, relative paths with forward slashes. A
 * folder is listed only if it is empty, with a slash at its end.
 */
public record WorkingTree(List<String> created, List<String> modified, List<String> deleted) {
    /** Tells whether nothing changed. */
    public boolean isUnchanged() {
        return created.isEmpty() && modified.isEmpty() && deleted.isEmpty();
    }
}
